// Reads a run's arguments, so that different spellings of one command compare as equal.

import type { Run } from '../../lib/shell/runs.ts';

export interface Operand {
  word: string;
  /** It follows a long option or `--`, so it may belong to that. */
  mayBeValue: boolean;
}

export interface Arguments {
  program: string;
  options: string[];
  operands: Operand[];
}

/** Before a subcommand, these take the next word. */
const LEADING_VALUED =
  /^(?:-[CcFfnpw]|--(?:git-dir|work-tree|prefix|filter|dir|cwd|workspace|directory|project|context|namespace|file|profile))$/;
/** These programs have no subcommands. */
const TAKES_LIST =
  /^(?:rm|mv|cp|cat|chmod|chown|kill|pkill|killall|make|gradlew?|mvnw?|rake|sed|grep|pytest|source)$/;
/** Their long options have one dash, so `-race` is not four options. */
const ONE_DASH = /^(?:go|find|java|terraform|tofu|xcodebuild|swiftc?|gcc|clang|ffmpeg|dotnet|openssl)$/;

/** Other names of an option or a subcommand, by the start of the command. */
const ALIASES: Record<string, Record<string, string>> = {
  'git push': { '-f': '--force', '-d': '--delete' },
  'git commit': { '-n': '--no-verify', '-a': '--all' },
  'git add': { '-A': '--all', '-f': '--force' },
  'git clean': { '-f': '--force' },
  'git rebase': { '-i': '--interactive' },
  'docker compose': { '-v': '--volumes' },
  rm: { '--recursive': '-r', '-R': '-r', '--force': '-f' },
  npm: { i: 'install', add: 'install', t: 'test', 'run-script': 'run', '-g': '--global' },
  pnpm: { i: 'install', '-g': '--global' },
  bun: { i: 'install', '-g': '--global' },
};

const aliasIn = (start: string, word: string): string | undefined =>
  Object.hasOwn(ALIASES, start) && Object.hasOwn(ALIASES[start] ?? {}, word)
    ? ALIASES[start]?.[word]
    : undefined;

const isOption = (word: string): boolean => /^--?[^-\s]/.test(word);

export const hasSubcommands = (program: string): boolean => !TAKES_LIST.test(program);

/** `-rf` is `-r` and `-f`. */
const unbundled = (program: string, option: string): string[] =>
  /^-[a-zA-Z]{2,5}$/.test(option) && !ONE_DASH.test(program)
    ? [...option.slice(1)].map((letter) => `-${letter}`)
    : [option];

export function argumentsOf([program, ...args]: Run): Arguments {
  const [written, operands]: [string[], Operand[]] = [[], []];
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  for (const [at, word] of args.entries()) {
    const before = args[at - 1] ?? '';
    const isMessage = program === 'git' && /^(?:-[a-z]*m|--message)$/.test(before);
    const isLeading = operands.length === 0 && hasSubcommands(program) && !isOption(word);
    const isValue = isMessage || (isLeading && LEADING_VALUED.test(before));
    if (isValue) written.push(`${before}=${word}`);
    else if (at < end && isOption(word)) written.push(...unbundled(program, word));
    else if (at !== end) operands.push({ word, mayBeValue: at > end || /^--[^=]+$/.test(before) });
  }
  const [first] = operands;
  if (first && hasSubcommands(program)) first.word = aliasIn(program, first.word) ?? first.word;
  const options = written.map(
    (option) => aliasIn(`${program} ${first?.word}`, option) ?? aliasIn(program, option) ?? option,
  );
  return { program, options, operands };
}

const LEAVES_BRANCH = /^(?:cd|pushd|git (?:.* )?(?:checkout|switch|-C)|gh pr checkout)(?: |$)/;

/** A `git push` with the branches that it writes to spelled out. `current` is the one that is checked out. */
function spelledOutPush(run: Run, current: string): Run[] {
  const { options, operands } = argumentsOf(run);
  const [verb, remote = 'origin', ...refspecs] = operands.map(({ word }) => word);
  if (verb !== 'push' || (refspecs.length === 0 && options.includes('--tags'))) return [];
  const targets = (refspecs.length > 0 ? refspecs : ['HEAD']).map((refspec) =>
    refspec.replace(/^\+?(?:.*:)?(?:refs\/heads\/)?/, '').replace(/^HEAD$/, current),
  );
  const force = refspecs.some((refspec) => refspec.startsWith('+')) ? ['--force'] : [];
  return [['git', verb, remote, ...targets, ...options, ...force]];
}

/** Adds the spelled-out form after each `git push`. `branch` is checked out when the line starts. */
export const withPushedBranches = (runs: readonly Run[], branch = 'HEAD'): Run[] =>
  runs.flatMap((run, at) => {
    if (run[0] !== 'git' || !run.includes('push')) return [run];
    const hasLeft = runs.slice(0, at + 1).some((each) => LEAVES_BRANCH.test(each.join(' ')));
    return [run, ...spelledOutPush(run, hasLeft ? 'HEAD' : branch)];
  });
