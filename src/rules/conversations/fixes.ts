// Picks, among the commands that worked after a failure, the one that did the same job.

import { posix } from 'node:path';
import type { Failure } from '../../model/conversations/digest.ts';
import { type Command, failedCommandOf, isSetUp, likenessOf, onlyLooks } from './command-lines.ts';
import { type Folders, keptCommand } from './kept-text.ts';

export const MIN_LIKENESS = 0.4;

/** The usual jobs of a project's tasks. */
const JOBS = [
  /test|spec/,
  /lint/,
  /build|compile/,
  /clean|reset|drop/,
  /format|fmt/,
  /\b(?:install|ci)\b/,
  /deploy|publish|release/,
  /\b(?:dev|start|serve)\b/,
  /migrat/,
];

/** Whether two commands are known to do different jobs, as `make lint` and `make clean` do. */
function differInJob(a: Command, b: Command): boolean {
  const [ours = [], theirs = []] = [a, b].map(({ words }) =>
    JOBS.filter((job) => job.test(words.slice(0, 4).join(' '))),
  );
  return ours.length > 0 && theirs.length > 0 && !ours.some((job) => theirs.includes(job));
}

const namesProgram = ({ cause, subject }: Failure, { words }: Command): boolean =>
  cause === 'program' && words.some((word) => posix.basename(word).startsWith(posix.basename(subject)));

function canMend(failure: Failure, candidate: Command, hasSetUp: boolean): boolean {
  const { cause, subject } = failure;
  const failed = failedCommandOf(failure);
  const upToSubject = ({ words }: Command) => words.slice(0, words.indexOf(subject) + 1).join(' ');
  // A command that only looks around is the fix only of one like it.
  if (onlyLooks(candidate) && !(onlyLooks(failed) && failed.program === candidate.program)) return false;
  if (differInJob(failed, candidate) || /^sudo /.test(candidate.source)) return false;
  if (cause === 'word')
    return hasSetUp || upToSubject(candidate) !== upToSubject(failed) || !failed.words.includes(subject);
  if (cause === 'denied') {
    const task = failed.words.slice(1).find((word) => !word.startsWith('-')) ?? failed.words[0];
    return candidate.words.some((word) => task?.endsWith(word));
  }
  // An added flag, such as `--force`, mostly silences such an error. Only what comes before the command mends it.
  return cause !== 'other' || ` ${candidate.words.join(' ')}`.endsWith(` ${failed.words.join(' ')}`);
}

/** How well a command answers a failure, from 0 to 1. An unlike one gets 0, and counts only if other conversations bear it out. */
function fitOf(failure: Failure, candidate: Command): number {
  const failed = failedCommandOf(failure);
  const bonus = namesProgram(failure, candidate)
    ? MIN_LIKENESS
    : failed.program === candidate.program
      ? MIN_LIKENESS / 2
      : 0;
  const fit = Math.min(1, likenessOf(failed.source, candidate.source) + bonus);
  return fit < MIN_LIKENESS ? 0 : fit;
}

/** Updates a failure with a line that has worked after it. */
export function offerFix(
  failure: Failure,
  commands: readonly Command[],
  line: number,
  folders: Folders,
): void {
  for (const candidate of commands.filter((command) => !isSetUp(command))) {
    const command = keptCommand(commands, candidate, folders);
    if (command === failure.command) {
      // It works as it is now, so the commands in between only prepared it.
      Object.assign(failure, { wait: 0, fix: undefined, isOver: true });
      return;
    }
    const likeness = fitOf(failure, candidate);
    if (likeness > (failure.fix?.likeness ?? -1) && canMend(failure, candidate, command.includes(' && ')))
      failure.fix = { line, command, likeness };
  }
}
