// A repository as a team that works with agents has one.

import { execSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { writeConversations } from './conversation-files.js';
import { bundle, sandbox } from './harness.js';
import { lessonMaker } from './lessons.js';

const { BLANK_FORM, checkOf } = await import(await bundle('src/rules/constraints/form.ts'));
const { constraintJson, lesson } = await import(await bundle('test/support/builders.ts'));

export const SIZE = {
  rules: 400,
  skills: 60,
  lessons: 200,
  constraints: 20,
  commits: 5000,
  files: 1000,
  megabytes: 100,
};
/** This many rules name a file that a later commit moves. */
export const MOVED = 25;

export const range = (length, make) => Array.from({ length }, (_, at) => make(at));
export const fileCommand = (path, text) => `M 644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`;
export const commitCommand = (at) =>
  `commit refs/heads/main\ncommitter a <a@example.com> ${1e9 + at} +0000\ndata 6\nchange\n`;

/** A new checkout of these `git fast-import` commands. */
export function imported(commands) {
  const root = fs.realpathSync(fs.mkdtempSync(join(sandbox, 'history-')));
  execSync('git init --quiet -b main && git fast-import --quiet && git reset --quiet --hard', {
    cwd: root,
    input: commands.flat().join(''),
  });
  return root;
}

const next = lessonMaker(3);
const pathOf = (number) => `src/part${number % 40}/file${number}.ts`;
const sourceOf = (number, version) =>
  `export function handler${number}(dock) {\n  return ${version};\n}\n${`const filler${number} = other(dock);\n`.repeat(100)}`;

function rule(at) {
  const words = `${next().title}, in case ${at}`;
  if (at % (SIZE.rules / MOVED) === 0) return `${words}. See \`lib/moved${at}.ts\`.`;
  return at % 3 === 0 ? `${words}. Call \`handler${at}()\` of \`${pathOf(at)}\`.` : `${words}.`;
}

const instructions = () =>
  range(SIZE.rules, (at) => `${at % 20 === 0 ? `\n## Part ${at / 20}\n\n` : ''}- ${rule(at)}\n`).join('');

const skill = (at) =>
  `---\nname: task-${at}\ndescription: Use it when ${next().title.replace(/[^\w ]/g, '')}\n---\n\n${range(40, () => `- ${next().title}\n`).join('')}`;

function constraint(at) {
  const form =
    at % 2 === 0
      ? { pattern: `old${at}(`, globs: 'src/*.ts' }
      : { kind: 'forbid-command', pattern: `${['git', 'npm', 'make'][at % 3]} old${at} --force` };
  return constraintJson(`c${at}`, { status: 'active', ...checkOf({ ...BLANK_FORM, ...form }).record });
}

const movedRules = range(MOVED, (at) => (at * SIZE.rules) / MOVED);

const firstFiles = () => [
  ['CLAUDE.md', `# Shop\n${instructions()}`],
  ['.agents/constraints/index.json', JSON.stringify({ constraints: range(SIZE.constraints, constraint) })],
  ...range(SIZE.skills, (at) => [`.claude/skills/task-${at}/SKILL.md`, skill(at)]),
  ...range(SIZE.lessons, (at) => {
    const { title, body } = next();
    return Object.entries(lesson(`e${at}`, `${body} Also see ${pathOf(at)}.`, { title }))[0];
  }),
  ...range(SIZE.files, (at) => [pathOf(at), sourceOf(at, 0)]),
  ...movedRules.map((at) => [`lib/moved${at}.ts`, sourceOf(SIZE.files + at, 0)]),
];

/** Each commit after the first changes one file, and some also move one that a rule names. */
function commit(at) {
  const changes = at === 0 ? firstFiles() : [[pathOf(at % SIZE.files), sourceOf(at % SIZE.files, at)]];
  const moved = at % 100 === 50 ? movedRules[Math.floor(at / 100)] : undefined;
  return [
    commitCommand(at),
    ...changes.map(([path, text]) => fileCommand(path, text)),
    moved === undefined ? '' : `R lib/moved${moved}.ts src/moved${moved}.ts\n`,
  ];
}

export function ordinaryRepository() {
  const root = imported(range(SIZE.commits, commit));
  writeConversations(root, SIZE.megabytes);
  return { root, withLesson: pathOf(0), withoutLesson: pathOf(SIZE.files - 1) };
}
