// The commands that fail the same way in several conversations, and what worked in their place.

import { groupsOf } from '../../lib/base/groups.ts';
import { memoize } from '../../lib/base/memo.ts';
import { REDACTED } from '../../lib/text/secrets.ts';
import type { Conversations, Failure } from '../../model/conversations/digest.ts';
import { commandsOfLine, failedCommandOf, isOfOneOccasion, packageOf } from './command-lines.ts';
import { isAboutTask } from './errors.ts';
import { conversationsAmong, type Located, locatedIn } from './families.ts';
import { keepsPurpose, MIN_LIKENESS } from './fixes.ts';

/** What was changed in a command to make it work. */
export interface CommandChange {
  /** The words that went, with the one that the error names, and those that came. */
  from: string;
  to: string;
  /** Both commands, up to the end of the change. */
  failing: string;
  working: string;
  /** The latest failure that it mended. */
  example: Failure;
  /** In how many conversations this was what worked. */
  conversations: number;
}

export interface FailureGroup {
  id: string;
  /** The oldest first. */
  failures: [Located<Failure>, ...Located<Failure>[]];
  conversations: number;
  change?: CommandChange;
}

/** Cuts two commands off where the mending of the word at `named` ends. What a retry adds after that, such as `-v`, is no part of it. */
function upToMend(before: string[], after: string[], named: number): [string[], string[]] {
  const subject = before[named];
  if (subject === undefined || subject.startsWith('-')) return [before, after];
  const from = after.lastIndexOf('&&') + 1;
  const shared = before.findIndex((word, at) => at > named && after.includes(word, from));
  if (shared >= 0)
    return [before.slice(0, shared + 1), after.slice(0, after.indexOf(before[shared] ?? '', from) + 1)];
  const mend = after.findLastIndex((word) => word.includes(subject));
  const option = after.findIndex((word, at) => at > Math.max(mend, named) && word.startsWith('-'));
  return option < 0 || mend < 0 ? [before, after] : [before.slice(0, named + 1), after.slice(0, option)];
}

function changeIn(example: Failure): Omit<CommandChange, 'conversations'> {
  const { command, subject, fix } = example;
  const [failed = [], worked = []] = [command, fix?.command ?? ''].map((each) => each.split(' && '));
  // What set the shell up for the failure is no part of the change.
  const failing = failed.at(-1)?.split(' ') ?? [];
  const working = worked
    .filter((step, at) => at === worked.length - 1 || !failed.includes(step))
    .join(' && ')
    .split(' ');
  const named = failing.findIndex((word) => subject !== '' && word.includes(subject));
  const [before, after] = upToMend(failing, working, named);
  let [start, end] = [0, 0];
  while (start !== named && start < before.length - 1 && before[start] === after[start]) start++;
  // Without a word that the error names, the program and its subcommand say which command is meant.
  const kept = Math.max(named + 1, start + 1, named < 0 ? 2 : 0);
  const shared = Math.min(before.length - kept, after.length - Math.max(start, 1));
  while (end < shared && before.at(-1 - end) === after.at(-1 - end)) end++;
  const part = (words: string[], from: number) => words.slice(from, words.length - end).join(' ');
  return {
    example,
    from: part(before, start),
    to: part(after, start),
    failing: part(before, 0),
    working: part(after, 0),
  };
}

const MAX_WORKING = 80;

/** Whether a change can be advice: it is short and whole, and keeps nothing of one occasion. */
const isGeneral = ({ failing, working }: Pick<CommandChange, 'failing' | 'working'>): boolean =>
  working.length <= MAX_WORKING &&
  [`"`, "'"].every((mark) => working.split(mark).length % 2 === 1) &&
  !['…', REDACTED, '/tmp/'].some((part) => working.includes(part)) &&
  // A number that the change brings, as in `nvm use 20`, is part of it.
  !working
    .split(' ')
    .some((word) => isOfOneOccasion(word) && (/\D/.test(word) || failing.split(' ').includes(word)));

/** The change that worked in the most conversations. One that worked just once has to be a command like the failed one. */
function bestChangeAmong(failures: readonly Located<Failure>[]): CommandChange | undefined {
  const fixed = failures
    .flatMap((failure) =>
      failure.fix && keepsPurpose(failure)
        ? { ...failure, likeness: failure.fix.likeness, change: changeIn(failure) }
        : [],
    )
    .filter(({ change }) => isGeneral(change));
  const [best] = [...groupsOf(fixed, ({ change }) => `${change.from}\n${change.to}`).values()]
    .map((same) => ({
      ...(same.at(-1) as (typeof same)[number]).change,
      conversations: conversationsAmong(same),
      likeness: Math.max(...same.map(({ likeness }) => likeness)),
    }))
    .filter(({ conversations, likeness }) => conversations > 1 || likeness >= MIN_LIKENESS)
    .sort((a, b) => b.conversations - a.conversations || b.likeness - a.likeness);
  return best;
}

/** Whether the command has worked without its first word. */
export const isUnwrapped = ({ failing, working }: CommandChange): boolean =>
  failing.replace(/^\S+ /, '') === working && failing !== working;

/** The program that was put before a command, where the command has worked without it. */
export const wrapperOf = ({ change }: FailureGroup): string | undefined =>
  change && isUnwrapped(change) ? change.failing.split(' ', 1)[0] : undefined;

/** The package to which a failure and its fix are bound. A task belongs to one, and so does a launcher or a relative path. */
export function placeOf(failure: Failure, change?: CommandChange): string {
  const isLocal =
    failure.cause === 'program' && /^\.|^(?!cd |export )\S+ (?:run|exec) /.test(change?.working ?? '');
  return isLocal || isAboutTask(failure) ? packageOf(commandsOfLine(failure.command)) : '';
}

/** All failures, by their signature. */
export const failureGroupsOf = memoize(({ all }: Conversations): FailureGroup[] => {
  const failures = locatedIn(
    all,
    (digest) => digest.failures,
    ({ id }) => id,
  );
  return [...groupsOf(failures, ({ signature }) => signature)].map(([signature, same]) => ({
    id: `command-${signature}`,
    failures: same as FailureGroup['failures'],
    conversations: conversationsAmong(same),
    change: same.length > 1 ? bestChangeAmong(same) : undefined,
  }));
});

/** Whether a script lacked a program only until the next commands had installed it. */
const wasOnlyUnprepared = (failure: Failure): boolean =>
  failure.isOver === true && !failedCommandOf(failure).words.includes(failure.subject);

/** A usage error that several conversations have, or any other error that one change has mended in several. */
const isRecurring = ({ failures, change }: FailureGroup): boolean =>
  failures[0].cause === 'other'
    ? (change?.conversations ?? 0) > 1
    : conversationsAmong(
        failures.filter((failure) => failure.cause !== 'program' || !wasOnlyUnprepared(failure)),
      ) > 1;

/** The recurring failures, apart from those whose command has worked as it is in a later conversation. */
export const recurringFailuresOf = memoize((conversations: Conversations): FailureGroup[] =>
  failureGroupsOf(conversations)
    .filter(isRecurring)
    .filter(({ failures }) => {
      const { conversation, signature } = failures.at(-1) as Located<Failure>;
      const later = conversations.all.slice(conversations.all.indexOf(conversation) + 1);
      return !later.some(({ digests }) => digests.some(({ disproved }) => disproved.includes(signature)));
    }),
);
