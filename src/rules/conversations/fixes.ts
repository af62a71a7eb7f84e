// Picks, among the commands that worked after a failure, the one that did the same job.

import { posix } from 'node:path';
import type { Failure } from '../../model/conversations/digest.ts';
import {
  type Command,
  commandsOfLine,
  failedCommandOf,
  isSetUp,
  likenessOf,
  onlyLooks,
  packageOf,
  respells,
  stemOf,
} from './command-lines.ts';
import { isAboutTask } from './errors.ts';
import { type Folders, keptCommand } from './kept-text.ts';

export const MIN_LIKENESS = 0.4;

/** The usual jobs of a project's tasks. */
const JOBS = [
  /test|spec/,
  /lint|\bvet\b/,
  /type-?check|\btsc\b/,
  /build|compile/,
  /clean|reset|drop/,
  /format|fmt/,
  /\b(?:install|ci)\b/,
  /deploy|publish|release/,
  /\b(?:dev|start|serve)\b/,
  /migrat/,
];

const jobsOf = ({ words }: Command) => JOBS.filter((job) => job.test(words.slice(0, 4).join(' ')));

/** Whether two commands are known to do different jobs, as `make lint` and `make clean` do. */
function differInJob(a: Command, b: Command): boolean {
  const [ours, theirs] = [jobsOf(a), jobsOf(b)];
  return ours.length > 0 && theirs.length > 0 && !ours.some((job) => theirs.includes(job));
}

/** These change things or switch a safeguard off. */
const DOES_MORE =
  /(?<![\w./])(?:sudo|rm|delete|destroy|drop|prune|reset|apply|deploy|publish|push|install|add|--write|--force)(?![\w./-])|\b\w*(?:SKIP|DISABLE|IGNORE|INSECURE|UNSAFE|FORCE)\w*=|\b[A-Z_]+=(?:0|false|off)\b/g;
const DOES_LESS = /--(?:dry-?run|check|preview|noop|simulate)\b/g;

const PRODUCTION = /\bprod(?:uction)?\b/i;

/** Whether a command does more than the failed one was meant to. It may work, and is still no advice. */
function goesFurther(failed: Command, candidate: Command): boolean {
  const onlyIn = (pattern: RegExp, one: Command, other: Command) =>
    (one.source.match(pattern) ?? []).some(
      (word) => !other.source.match(pattern)?.map(stemOf).includes(stemOf(word)),
    );
  return onlyIn(DOES_MORE, candidate, failed) || onlyIn(DOES_LESS, failed, candidate);
}

/** After a task's name, these only say how much of it runs. Any other part may turn it round, as in `migrate:down`. */
const PLAIN_VARIANT = /^(?:all|ci|once|run|unit)$/;

/** Whether a command runs another variant of a task than the failed one asked for. */
function isOtherVariant(failure: Failure, failed: Command, candidate: Command): boolean {
  const { subject } = failure;
  const task = candidate.words
    .slice(1)
    .find((word) => /^(?!run$)\w/.test(word) && !failed.words.includes(word));
  if (!task || candidate.words.includes(subject) || !(isAboutTask(failure) || subject.includes(':')))
    return false;
  const addsTo = (one: string, other: string) =>
    one
      .split(/[:_-]/)
      .slice(1)
      .some((part) => !PLAIN_VARIANT.test(part) && !stemOf(other).includes(stemOf(part)));
  return addsTo(task, subject) || addsTo(subject, task);
}

const namesProgram = ({ cause, subject }: Failure, { words }: Command): boolean =>
  cause === 'program' && words.some((word) => posix.basename(word).startsWith(posix.basename(subject)));

/** Another program stands in for a missing one only by its name, its job or its subcommand. A file in common is not enough. */
function standsIn(failure: Failure, failed: Command, candidate: Command): boolean {
  const [, subcommand = ''] = failed.words;
  return (
    namesProgram(failure, candidate) ||
    !failed.words.includes(failure.subject) ||
    failed.program.startsWith(candidate.program) ||
    jobsOf(failed).some((job) => jobsOf(candidate).includes(job)) ||
    (/^[a-z:-]+$/.test(subcommand) && candidate.words.includes(subcommand))
  );
}

const TURNING_PREFIX = /(?<![a-z])(?:un|de|dis|en|in|ex|im|no-?)/;

/** Whether two words differ only in a prefix that turns them round, as `lock` and `unlock` do. */
function areOpposites(a: string, b: string): boolean {
  const formsOf = (word: string) => {
    const last = word.split(':').at(-1) ?? '';
    return [last, last.replace(TURNING_PREFIX, '')].map(stemOf);
  };
  const [ours, theirs] = [formsOf(a), formsOf(b)];
  return ours[0] !== theirs[0] && ours.some((form) => theirs.includes(form));
}

/**
 * Whether a fix is known to do what the unknown word was to do: it has that word in some spelling, or does its job.
 * Any other may be a command that changes things, where the failed one was only to look.
 */
export function keepsPurpose({ cause, subject, fix }: Failure): boolean {
  if (cause !== 'word') return true;
  const words = commandsOfLine(fix?.command ?? '').at(-1)?.words ?? [];
  if (words.some((word) => areOpposites(word, subject))) return false;
  const jobs = JOBS.filter((job) => job.test(subject));
  const isRelated = (word: string) =>
    (subject.length > 2 && word.includes(subject)) || jobs.some((job) => job.test(word));
  // A longer option is another one.
  return words.some((word) => respells(word, subject) || (!subject.startsWith('-') && isRelated(word)));
}

/** `line` is the candidate with what set the shell up for it. */
function canMend(failure: Failure, candidate: Command, line: string): boolean {
  const { cause, subject } = failure;
  const failed = failedCommandOf(failure);
  const upToSubject = ({ words }: Command) => words.slice(0, words.indexOf(subject) + 1).join(' ');
  // A command that only looks around is the fix only of one like it.
  if (onlyLooks(candidate) && !(onlyLooks(failed) && failed.program === candidate.program)) return false;
  if (differInJob(failed, candidate) || goesFurther(failed, candidate)) return false;
  if (PRODUCTION.test(line) && !PRODUCTION.test(failure.command)) return false;
  if (cause === 'program') return standsIn(failure, failed, candidate);
  if (cause === 'word' && isOtherVariant(failure, failed, candidate)) return false;
  if (isAboutTask(failure) && failed.chosen && failed.chosen !== candidate.chosen) return false;
  // Advice for a package cannot be a command that ran at the root.
  const isAtRoot = (text: string) => packageOf(commandsOfLine(text)) === '';
  if (isAboutTask(failure) && !isAtRoot(failure.command) && isAtRoot(line)) return false;
  if (cause === 'word')
    return (
      line.includes(' && ') ||
      upToSubject(candidate) !== upToSubject(failed) ||
      !failed.words.includes(subject)
    );
  if (cause === 'denied') {
    const task = failed.words.slice(1).find((word) => !word.startsWith('-')) ?? failed.words[0];
    return candidate.words.some((word) => task?.endsWith(word));
  }
  // An added flag, such as `--force`, mostly silences such an error. Only what comes before the command fixes it.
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
    if (likeness > (failure.fix?.likeness ?? -1) && canMend(failure, candidate, command))
      failure.fix = { line, command, likeness };
  }
}
