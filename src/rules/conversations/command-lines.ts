// Takes an agent's command line apart.

import { posix } from 'node:path';
import { memoize } from '../../lib/base/memo.ts';
import { commandsIn, type ShellCommand } from '../../lib/shell/commands.ts';
import { REDACTED } from '../../lib/text/secrets.ts';
import type { Failure } from '../../model/conversations/digest.ts';
import { packageChosenBy } from '../grounding/task-calls.ts';

export interface Command {
  /** The program's name, without its folder. */
  program: string;
  /** The program as written, and its arguments. */
  words: string[];
  /** As written, with the variables that are set before it. */
  source: string;
  /** The package that its own options choose, as `-w web` does. */
  chosen?: string;
}

const MAX_LINE = 4000;
const WRAPPER = /^(?:sudo|time|timeout|env|nohup|\d+[sm]?|\w+=.*)$/;

export function commandOf(line: string, command: ShellCommand): Command {
  const values = command.map(({ value }) => value);
  const words = values.slice(
    Math.max(
      0,
      values.findIndex((value) => !WRAPPER.test(value)),
    ),
  );
  const from = command[0].from;
  const variables = /(?<=^|\s)(?:\w+=\S+ +)+$/.exec(line.slice(Math.max(0, from - 200), from))?.[0] ?? '';
  return {
    program: words[0]?.split('/').at(-1) ?? '',
    words,
    source: variables + line.slice(from, command.at(-1)?.to),
    chosen: packageChosenBy(command),
  };
}

export function commandsOfLine(whole: string): Command[] {
  const line = whole.slice(0, MAX_LINE);
  return commandsIn(line).map((command) => commandOf(line, command));
}

/** The command of a failure, without those that set the shell up for it. */
export const failedCommandOf = memoize(
  ({ command }: Failure): Command =>
    commandsOfLine(command).at(-1) ?? { program: '', words: [], source: command },
);

/** The folder into which a line changes before its last command. Empty if it stays. */
export function folderOf(commands: readonly Command[]): string {
  const targets = commands.flatMap(({ program, words }) => (program === 'cd' ? (words[1] ?? '~') : []));
  const folder = targets.reduce((from, to) => (/^[/~]/.test(to) ? to : posix.join(from, to)), '.');
  return folder.replace(/^\.$|\/$/, '');
}

/** The package whose tasks a line runs. Empty for the root. */
export const packageOf = (commands: readonly Command[]): string =>
  commands.at(-1)?.chosen ?? folderOf(commands);

/** It sets the shell up for the commands after it. */
export const isSetUp = ({ program }: Command): boolean => /^(?:cd|export|source|\.|nvm)$/.test(program);

const LOOKS =
  /^(?:cat|sed|head|tail|nl|awk|rg|grep|ls|find|echo|printf|pwd|wc|sort|jq|which|type|command|test|\[|sleep|true|diff|tee)$|^git (?:diff|show|log|grep|status|branch|remote)$/;

/** It only looks around, so that its failure is an answer and its output may hold any words. */
export const onlyLooks = ({ program, words }: Command): boolean =>
  LOOKS.test(program) ||
  LOOKS.test(`${program} ${words[1]}`) ||
  /^(?:npm|pnpm|yarn|bun) run$/.test(words.join(' ')) ||
  words.slice(1).some((word) => /^(?:--help|help|-h|--version|version|--list)$/.test(word));

/** A number, a commit, a phrase or a secret, which the next run of its command will not have. */
export const isOfOneOccasion = (word: string): boolean =>
  /^\d+$|\b(?=[a-f]*\d)[\da-f]{7,40}\b|\s/.test(word) || word.includes(REDACTED);

/** The same for spellings of one word, such as `type-checks` and `typecheck`. */
export const stemOf = (word: string): string => word.toLowerCase().replace(/s?(?:[:_-]|$)/g, '');

const pairsOf = (text: string): Set<string> =>
  new Set(Array.from({ length: Math.min(text.length - 1, 120) }, (_, at) => text.slice(at, at + 2)));

/** The share of their pairs of characters that two commands have in common, from 0 to 1. */
export function likenessOf(a: string, b: string): number {
  const [ours, theirs] = [pairsOf(a), pairsOf(b)];
  return (2 * [...ours].filter((pair) => theirs.has(pair)).length) / (ours.size + theirs.size || 1);
}

const MIN_RESPELLING = 0.5;

/** Whether a word is another spelling of `subject`, mends a typo in it, or puts it in a namespace, as `db:migrate` does. */
export const respells = (word: string, subject: string): boolean =>
  stemOf(word) === stemOf(subject) ||
  word.endsWith(`:${subject}`) ||
  (Math.abs(word.length - subject.length) <= 1 && likenessOf(word, subject) >= MIN_RESPELLING);
