// Reads a command's output for why it failed. A usage error names a word of the command, which test output does not.

import { stripVTControlCharacters } from 'node:util';
import type { Failure } from '../../model/conversations/digest.ts';
import type { CommandEvent } from '../../model/conversations/events.ts';
import { type Command, isSetUp, onlyLooks } from './command-lines.ts';

export type Diagnosis = Pick<Failure, 'cause' | 'subject' | 'signature' | 'error'> & { culprit: Command };

/** An error comes at the start or the end of a long output. */
const EDGE = 1500;
const MAX_ERROR = 400;
const NOT_FOUND_CODE = 127;

const NO_PROGRAM =
  /(?:command not found|^fish: Unknown command): (\S+)|([^\s:]+): (?:command )?not found$|no such file or directory: (\S+)|(?:sh|env): (?:line \d+: )?'?([^\s:']+)'?: No such file|'(\S+)' is not recognized as/;
const NO_WORD =
  /\b(?:unknown|unrecogni[sz]ed|unexpected|unsupported|invalid|illegal|missing|no such|bad) (?:\w+ )?(?:sub-?)?(?:command|flag|option|argument|switch|script|target|task|recipe|field|choice|parameter|phase|service)|\b(?:command|script|task|target|option)\b.{0,60}\b(?:not found|does not exist|not recognized|not supported|not be found|not defined)|no command named|does not contain this feature|did not match any packages|failed to spawn|no rule to make target|is not an? \w+ command|does not contain recipe|provided but not defined|find (?:a script named|(?:sub-?)?command|task)|how to build task|no module named|can't open file|cannot find module/i;
const FAILED_CD = /\bcd:(?:\d+:)? /;
const NO_MATCH = /no matches found: (.+)/;
const DENIED =
  /Permission denied \(publickey|externally-managed-environment|^\S*sh: (?:line \d+: )?\.\/\S+: Permission denied|This project is configured to use/;
/** What these start runs on another machine, with programs of its own. */
const RUNS_ELSEWHERE = /^(?:ssh|docker(?:-compose)?|podman|kubectl|vagrant|adb)$/;
const ANY_ERROR = /error|fatal|fail|denied|cannot|could not|can't|not found|no such|unable|\*\*\*/i;
const ANY_USAGE_ERROR = new RegExp(
  [NO_PROGRAM, NO_WORD, NO_MATCH].map(({ source }) => source).join('|'),
  'i',
);

/** The signature of an error about this word of a command, or about its program. */
export const signatureOf = (program: string, word = ''): string => `${program} ${word}`.trim();

/** The signature of an error about a task of this package. */
export const inPackage = (signature: string, name: string): string =>
  name ? `${signature} in ${name}` : signature;

/** Which tasks there are depends on the folder. */
export const isAboutTask = ({
  cause,
  subject,
  error,
}: Pick<Failure, 'cause' | 'subject' | 'error'>): boolean =>
  cause === 'word' && !subject.startsWith('-') && /script|target|task|recipe|PNPM/i.test(error);

type Finder = (
  line: string,
  commands: readonly Command[],
  exitCode: number | null,
) => Omit<Diagnosis, 'error'> | undefined;

const doesWork = (command: Command) => !isSetUp(command) && !onlyLooks(command);

const missingProgram: Finder = (line, commands, exitCode) => {
  // The exit code says the same in every language.
  const inAnyLanguage = commands.find(
    ({ words }) => exitCode === NOT_FOUND_CODE && line.replace(/\s:/g, ':').includes(`: ${words[0]}: `),
  );
  const subject = NO_PROGRAM.exec(line)?.slice(1).find(Boolean) ?? inAnyLanguage?.words[0];
  if (!subject) return undefined;
  const remote = commands.find(
    ({ program, words }) => RUNS_ELSEWHERE.test(program) && words.indexOf(subject) > 0,
  );
  if (remote)
    return { cause: 'word', subject, signature: signatureOf(remote.program, subject), culprit: remote };
  // A script may be what calls it.
  const isCalledWithin = exitCode === NOT_FOUND_CODE && /^[\w.+-]{1,30}$/.test(subject);
  const culprit =
    commands.find(
      ({ words }) => words[0] === subject || (/^\w*sh$/.test(words[0] ?? '') && words[1] === subject),
    ) ??
    (isCalledWithin
      ? commands.find((each) => doesWork(each) && !RUNS_ELSEWHERE.test(each.program))
      : undefined);
  return culprit && { cause: 'program', subject, signature: signatureOf(subject), culprit };
};

const unknownWord: Finder = (line, commands, exitCode) => {
  if (!NO_WORD.test(line)) return undefined;
  const quoted = [...line.matchAll(/(?<!\w)["'`‘]([^\s"'`’]+)["'`’]/g)].map(([, word = '']) => word);
  const flags = line.match(/(?<![\w-])--?\w[\w-]*/g) ?? [];
  const last =
    line
      .replace(/\.?\s*(?:Stop\.)?$/, '')
      .split(/\s/)
      .at(-1) ?? '';
  // As in "go lint: unknown command".
  const beforeColon = /^\S+ (\S+): unknown/.exec(line)?.[1] ?? '';
  for (const named of [...quoted.slice(0, 1), ...flags, last, beforeColon])
    for (const culprit of commands.filter((command) => exitCode || doesWork(command))) {
      const subject = culprit.words
        .slice(1)
        .flatMap((word) => [word, ...word.split(/[=,]/)])
        .find(
          (word) =>
            word.replace(/^-+/, '') &&
            (word.replace(/^-+/, '') === named.replace(/^-+/, '') || named.endsWith(`/${word}`)),
        );
      if (subject)
        return { cause: 'word', subject, signature: signatureOf(culprit.program, subject), culprit };
    }
  return undefined;
};

/** zsh stops at a pattern that matches no file, also where it is only a path with brackets. */
const unmatchedPattern: Finder = (line, commands) => {
  const pattern = NO_MATCH.exec(line)?.[1];
  const culprit = pattern && commands.find(({ source }) => source.includes(pattern));
  const subject = pattern?.includes('*') ? '*' : pattern?.includes('[') ? '[' : '?';
  return culprit ? { cause: 'pattern', subject, signature: subject, culprit } : undefined;
};

const denial: Finder = (line, commands, exitCode) => {
  const [subject] = (exitCode && DENIED.exec(line)) || [];
  const culprit = commands.find(doesWork);
  return subject && culprit
    ? { cause: 'denied', subject: '', signature: signatureOf(culprit.program, subject), culprit }
    : undefined;
};

const otherError: Finder = (line, commands, exitCode) => {
  const [culprit, rival] = commands.filter(doesWork);
  if (!exitCode || !culprit || rival || !ANY_ERROR.test(line)) return undefined;
  const wording = line.replace(/["'`][^"'`]*["'`]|\S*[\d/]\S*/g, '…').slice(0, 100);
  return { cause: 'other', subject: '', signature: signatureOf(culprit.program, wording), culprit };
};

const edgesOf = (output: string): string =>
  output.length > 2 * EDGE
    ? `${output.slice(0, EDGE).replace(/.*$/, '')}${output.slice(-EDGE).replace(/^.*/, '')}`
    : output;

/** A pipe or a later command hides a failure behind the exit code 0, but not its short message. */
export const mayHaveFailed = ({ command, exitCode, output }: CommandEvent): boolean =>
  Boolean(exitCode) ||
  ((exitCode === null || /[|;\n]/.test(command)) && output.length < EDGE && ANY_USAGE_ERROR.test(output));

/** Whether a hook put another program before the command, as "Usage: rtk git" shows after `git …`. The error is then that program's. */
function wasWrapped(line: string, commands: readonly Command[]): boolean {
  const [, wrapper = '', wrapped] = /^usage: (\w+) (\w+)/i.exec(line) ?? [];
  return (
    commands.some(({ program }) => program === wrapped) &&
    !commands.some(({ words }) => words.includes(wrapper))
  );
}

export function diagnose({ exitCode, output }: CommandEvent, commands: readonly Command[]): Diagnosis | null {
  const lines = stripVTControlCharacters(edgesOf(output))
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && line.length <= MAX_ERROR);
  // The agent was mistaken about its folder, which says nothing of the command.
  if (lines.some((line) => FAILED_CD.test(line))) return null;
  if (lines.some((line) => wasWrapped(line, commands))) return null;
  for (const find of [unmatchedPattern, missingProgram, unknownWord, denial, otherError])
    for (const error of lines) {
      const found = find(error, commands, exitCode);
      if (found) return { ...found, error };
    }
  return null;
}
