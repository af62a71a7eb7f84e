// Turns the commands that a rule forbids into patterns.

import { posix } from 'node:path';
import { alternativesOf } from '../../lib/base/literal.ts';
import { whyNotOneCommand } from '../../lib/shell/runs.ts';
import { NODE_LOCKS, PYTHON_LOCKS } from '../../model/manifests/lock-files.ts';
import { wordSet } from '../search/terms.ts';
import type { Ban } from './bans.ts';

const MANAGERS = wordSet('npm npx pnpm yarn bun pip pip3 poetry pipenv conda uv');
const TOOLS =
  wordSet(`git gh docker docker-compose kubectl helm terraform cargo go make gradle mvn dotnet xcodebuild swift
  flutter python python3 node deno ts-node tsc jest vitest pytest black flake8 isort mypy pylint ruff eslint prettier rm sudo
  chmod kill killall pkill brew apt apt-get bundle rails rake composer php mix alembic prisma vercel wrangler supabase`);
/** Scripts and pipes need these, whatever a rule says of them. */
const BASIC = wordSet('cat cd echo find grep head ls sed tail awk curl sleep git go');

/** Whether the code is a command, by its program or by the words before it. */
export function isCommand(code: string, { before }: Pick<Ban, 'before'>): boolean {
  const [program = ''] = code.split(' ');
  if (/import/i.test(before)) return false;
  if (
    /^\.\/[\w./-]+$|^--no-verify$/.test(program) ||
    [MANAGERS, TOOLS, BASIC].some((set) => set.has(program))
  )
    return true;
  return /\b(?:run|execut)/i.test(before) && /^[a-z][\w.-]*$/.test(program);
}

function spellingsOf(command: string): string[] {
  if (command === '--no-verify') return ['git commit --no-verify', 'git push --no-verify'];
  const [, pipArgs] = /^pip3?( .*|)$/.exec(command) ?? [];
  if (pipArgs !== undefined) return ['pip', 'pip3*', 'python* -m pip'].map((program) => program + pipArgs);
  if (command === 'python') return ['python', 'python3*'];
  const [, manager, script] =
    /^(pnpm|yarn) (?:run )?((?:dev|build|start|test|lint|deploy)\S*)$/.exec(command) ?? [];
  return manager ? [`${manager} ${script}`, `${manager} run ${script}`] : [command];
}

export function commandPatternsOf(code: string): string[] {
  const command = code
    .replace(/^\$ |(?: (?:<[^>]*>|\.\.\.|…))+$/g, '')
    .replace(/<[^>]*>/g, '*')
    .trim();
  return spellingsOf(command).filter((pattern) => whyNotOneCommand(pattern) === null);
}

/** Forms that a rule against a command does not mean, as they change nothing in the project. */
const HARMLESS_FORMS = new Map([
  ['npm', ['npm -g', 'npm --version', 'npm view', 'npm pack', 'npm publish']],
  ['npm install', ['npm -g']],
  ['git stash', ['git stash list', 'git stash show']],
]);

export const harmlessFormsOf = (patterns: readonly string[]): string[] => [
  ...new Set(patterns.flatMap((pattern) => HARMLESS_FORMS.get(pattern) ?? [])),
];

const NODE_TOOL = /^(?:tsc|ts-node|jest|vitest|eslint|prettier|prisma|vercel|wrangler|supabase)\b/;
const PYTHON_TOOL = /^(?:black|flake8|isort|mypy|pylint|ruff|pytest|alembic)\b/;
const RUNNERS = [
  { locks: NODE_LOCKS.pnpm, runners: ['pnpm', 'pnpm exec'] },
  { locks: NODE_LOCKS.yarn, runners: ['yarn'] },
  { locks: NODE_LOCKS.bun, runners: ['bunx'] },
];

/** How such a tool is usually started in this project. None if the rule is only against running it bare. */
export function runnerFormsOf(
  code: string,
  { before, after }: Ban,
  recommended: readonly string[],
  files: readonly string[],
): string[] {
  const isOnlyBare =
    /\b(?:bare|plain|directly|just)\b/i.test(`${before} ${after}`) ||
    recommended.some((line) => /^\w+ (?:run|exec)$|^npx$/.test(line) || line.includes(code));
  if (isOnlyBare) return [];
  const ofNode = [
    'npx',
    ...RUNNERS.flatMap(({ locks, runners }) => (locks.some((lock) => files.includes(lock)) ? runners : [])),
  ];
  const runners = NODE_TOOL.test(code) ? ofNode : PYTHON_TOOL.test(code) ? ['uv run'] : [];
  return runners.map((runner) => `${runner} ${code}`);
}

const COMMON_BAN = /^(?:--no-verify$|git (?:push .|add (?:-A|\.|--all)|reset --hard|commit .*--no-verify))/;

/** A ban that many teams have, or one on going around a wrapper that the rule names. */
export const isWellKnownBan = (
  code: string,
  { before, after }: Ban,
  recommended: readonly string[],
): boolean =>
  COMMON_BAN.test(code) ||
  MANAGERS.has(code) ||
  (recommended.length > 0 && /\b(?:directly|bare|just)\b/i.test(`${before} ${after}`));

/** "Bare `pytest`" is the command without arguments, unless the rule wants it run through another. */
export const isOnlyAlone = (code: string, { before }: Ban, recommended: readonly string[]): boolean =>
  /\b(?:bare|plain) $/i.test(before) &&
  !MANAGERS.has(code) &&
  !recommended.some((line) => `${line} `.includes(` ${code} `) || /^\w+ run$/.test(line));

/** A place or a purpose limits a ban, unless it is on going around a wrapper. A package manager has only one purpose. */
export function holdsAlways(code: string, { hasPurpose, before, after, places }: Ban): boolean {
  if (MANAGERS.has(code.split(' ')[0] ?? '')) return places.length === 0;
  return !BASIC.has(code) && (/directly/i.test(before + after) || !(hasPurpose || places.length > 0));
}

/** The commands by which each manager changes the dependencies, and its lock files. */
const INSTALLERS: Record<string, { installs: string[]; locks: string[] }>[] = [
  {
    npm: { installs: ['npm install', 'npm ci'], locks: NODE_LOCKS.npm },
    pnpm: { installs: ['pnpm install', 'pnpm add'], locks: NODE_LOCKS.pnpm },
    yarn: { installs: ['yarn install', 'yarn add'], locks: NODE_LOCKS.yarn },
    bun: { installs: ['bun install', 'bun add'], locks: NODE_LOCKS.bun },
  },
  {
    uv: { installs: ['uv add', 'uv sync'], locks: PYTHON_LOCKS.uv },
    poetry: { installs: ['poetry add', 'poetry install'], locks: PYTHON_LOCKS.poetry },
    pip: { installs: ['pip install'], locks: ['requirements.txt'] },
  },
];
/** A manager that is banned only "to install" may still run scripts. */
export function narrowedToInstalls(code: string, sentences: readonly string[]): string[] {
  const isForInstalls = sentences.some((each) =>
    /\b(?:to|for|when) install\w*\b(?!.*\b(?:run|script))/i.test(each),
  );
  const manager = INSTALLERS.find((family) => Object.hasOwn(family, code))?.[code];
  return isForInstalls && manager ? manager.installs : [code];
}

/** The ways to say which manager a project has. */
const CHOICE = new RegExp(
  alternativesOf(
    /(?:^\W*|[:;—-] |\b(?:always|only|we|must|project|repo|repository) )uses? (?:only )?`(\w+)`(?=[.;]|$| (?:only|exclusively|(?:as|for) (?:the |our |all )?(?:\w+ )?(?:package|dependenc)))/,
    /\bpackage manage(?:r|ment)(?: is|:| \||:? [—–·-]) (?:always )?`(\w+)`/,
    /\bmanaged (?:by|via|with) `(\w+)`/,
    /^install(?: dep\w+)?(?::| with) `(\w+) (?:install|sync)`/,
  ),
  'i',
);

const hasOneOf = (files: readonly string[], names: readonly string[]): boolean =>
  files.some((path) => names.includes(posix.basename(path)));

/** For "Use pnpm": what the other managers would install with. Empty if one of those has a lock file. */
export function rivalsOfChosenManager(sentence: string, files: readonly string[]): string[] {
  const chosen = CHOICE.exec(sentence)?.slice(1).find(Boolean) ?? '';
  const family = Object.entries(INSTALLERS.find((each) => Object.hasOwn(each, chosen)) ?? {});
  const rivals = family.flatMap(([name, rival]) => (name === chosen ? [] : rival));
  return rivals.some(({ locks }) => hasOneOf(files, locks)) ? [] : rivals.flatMap(({ installs }) => installs);
}

/** Whether this is the manager whose lock file alone the project has, so that the code speaks against a ban on it. */
export function isOwnManager(code: string, files: readonly string[]): boolean {
  const [forNode = {}] = INSTALLERS;
  const inUse = Object.entries(forNode).filter(([, { locks }]) => hasOneOf(files, locks));
  return inUse.length === 1 && inUse[0]?.[0] === code;
}
