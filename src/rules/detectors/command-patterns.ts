// Whether a line of shell runs a forbidden command. A pattern is that command as one would type it.

import { escapeRegex } from '../../lib/base/literal.ts';
import { memoize, memoizeRecent } from '../../lib/base/memo.ts';
import { type Run, runsIn, whyNotOneCommand } from '../../lib/shell/runs.ts';
import type { Detector } from '../../model/constraints/check.ts';
import {
  type Arguments,
  argumentsOf,
  hasSubcommands,
  type Operand,
  withPushedBranches,
} from './command-spellings.ts';

/** Each line of a detector's field is one pattern. */
export const patternsIn = (field: string): string[] =>
  field.split('\n').flatMap((pattern) => pattern.trim() || []);

function patternFault(pattern: string): string | null {
  const cause =
    whyNotOneCommand(pattern) ??
    (/^[^\w.~/'"]/.test(pattern) ? 'does not start with a program' : null) ??
    (/\\[bsdw]|\.[*+][\s-]|\[\^/.test(pattern)
      ? 'looks like a regular expression (only * is special)'
      : null);
  return cause && `the command \`${pattern}\` ${cause}`;
}

export function commandPatternFault({ pattern, exclude }: Detector): string | null {
  const [forbidden, allowed] = [patternsIn(pattern), patternsIn(exclude)];
  if (forbidden.length === 0) return 'it names no command';
  const unquoted = (each: string) => each.replace(/["']/g, '');
  const both = allowed.find((each) => forbidden.map(unquoted).includes(unquoted(each)));
  if (both)
    return `it allows \`${both}\`, the very command that it forbids${forbidden.includes(both) ? '' : ', as a check does not see quotes'}`;
  return [...forbidden, ...allowed].map(patternFault).find(Boolean) ?? null;
}

/** Most patterns are only words between spaces. The parser would add a tenth to the hook's time for those. */
const PLAIN_WORDS = /^[\w-]+(?: [\w./:=*-]+)*$/;

const parsePattern = memoizeRecent((pattern: string): Arguments | null => {
  const [program = '', ...args] = PLAIN_WORDS.test(pattern) ? pattern.split(' ') : (runsIn(pattern)[0] ?? []);
  return program ? argumentsOf([program, ...args]) : null;
});

const isLike = (wanted: string, word: string): boolean =>
  wanted.includes('*')
    ? new RegExp(`^${wanted.split(/\*+/).map(escapeRegex).join('.*')}$`, 's').test(word.slice(0, 500))
    : wanted === word || `${wanted}/` === word;

function hasOption({ options, operands }: Arguments, wanted: string): boolean {
  const [name, value] = wanted.split(/=(.*)/s);
  return (
    options.some((option) => isLike(wanted, option) || option.startsWith(`${wanted}=`)) ||
    (options.includes(name ?? '') && operands.some(({ word }) => word === value))
  );
}

/** The operands must come in order. Others may lie between them, but not before a subcommand. */
function hasOperands(operands: readonly Operand[], wanted: readonly Operand[], isAnchored: boolean): boolean {
  const [first, ...rest] = wanted;
  if (!first) return true;
  const at = operands.findIndex(
    ({ word, mayBeValue }, index) =>
      isLike(first.word, word) && (index === 0 || !(isAnchored || (mayBeValue && !first.mayBeValue))),
  );
  // What follows `run` is a task's name, as much a subcommand as the first.
  return at >= 0 && hasOperands(operands.slice(at + 1), rest, first.word === 'run');
}

const argumentsOfRun = memoize(argumentsOf);

/** With these, a command does nothing. */
const HARMLESS = ['--dry-run', '--help'];

/** A quick test: a text that holds a matching pattern names the program, or has a wildcard within a word. */
export const mayForbid = (text: string, runs: readonly Run[]): boolean =>
  /\S\*/.test(text) || runs.some(([program]) => text.includes(program));

function matches(run: Run, pattern: string): boolean {
  const wanted = mayForbid(pattern, [run]) ? parsePattern(pattern) : null;
  if (!wanted || !isLike(wanted.program, run[0])) return false;
  const given = argumentsOfRun(run);
  // `*text*` is looked for in every argument, also in a commit's message.
  const anywhere = wanted.operands.filter(({ word }) => /^\*[^*]+\*$/.test(word));
  const inOrder = wanted.operands.filter((operand) => !anywhere.includes(operand));
  return (
    !HARMLESS.some((option) => given.options.includes(option) && !wanted.options.includes(option)) &&
    wanted.options.every((option) => hasOption(given, option)) &&
    anywhere.every(({ word }) => run.slice(1).some((argument) => argument.includes(word.slice(1, -1)))) &&
    hasOperands(given.operands, inOrder, hasSubcommands(given.program)) &&
    patternFault(pattern) === null
  );
}

/** The runs of a line, as they are judged. `branch` is the one that is checked out, if that is known. */
export const judgedRunsIn = (line: string, branch?: string): Run[] =>
  withPushedBranches(runsIn(line), branch);

/** The first run that the detector forbids and does not allow, with the pattern that it matches. */
export function forbiddenAmong(
  runs: readonly Run[],
  detector: Detector,
): { run: Run; pattern: string } | null {
  for (const run of runs) {
    const matching = (field: string) => patternsIn(field).find((each) => matches(run, each));
    const pattern = matching(detector.pattern);
    if (pattern && !matching(detector.exclude)) return { run, pattern };
  }
  return null;
}
