// Replays what agents did in past conversations against checks.

import { groupsOf } from '../../lib/base/groups.ts';
import { shortHash } from '../../lib/base/hash.ts';
import { lazy, memoize } from '../../lib/base/memo.ts';
import { asShellWord } from '../../lib/shell/quoting.ts';
import type { Run } from '../../lib/shell/runs.ts';
import { ago, capitalize, count, firstFew, indented, plural } from '../../lib/text/words.ts';
import type { Check } from '../../model/constraints/check.ts';
import type { Break, Conversations } from '../../model/conversations/digest.ts';
import type { ConversationEvent } from '../../model/conversations/events.ts';
import { conversationsAmong, type Located, locatedIn } from '../conversations/families.ts';
import { forbiddenAmong, judgedRunsIn } from './command-patterns.ts';
import { detectorFaults } from './detector.ts';
import { detectorKindOf } from './detector-kinds.ts';
import { checkEdit } from './edits.ts';

/** Whether the hook would judge an agent's edit or command by it. */
export function canReplay(check: Check): boolean {
  const kind = detectorKindOf(check.detector);
  // A hook does not know the task's type.
  if (check.appliesTo?.issue_types.length) return false;
  return Boolean(kind?.atEdit ?? kind?.isForShell) && detectorFaults(check).length === 0;
}

/** The same for checks that judge every edit and command alike. */
export const replayKeyOf = memoize(({ detector, appliesTo }: Check): string => {
  const { kind, mode, pattern, exclude, regex, in_code: inCode } = detector ?? {};
  const { path_globs: globs, languages, except = [] } = appliesTo ?? {};
  return shortHash(
    JSON.stringify([kind, mode, pattern, exclude, !regex, !inCode, globs, languages, except]),
    8,
  );
});

/** The value of any long option may be a password of plain words, which no mask would catch. */
const withoutValues = (run: Run, pattern: string): string =>
  run
    .map((word, at) => {
      if (pattern.split(' ').includes(word)) return word;
      const isValue = /^--[\w-]+$/.test(run[at - 1] ?? '') && !word.startsWith('-');
      return isValue ? '…' : word.startsWith('--') ? word.replace(/=.*/s, '=…') : asShellWord(word);
    })
    .join(' ');

/** Each check that the event breaks, with the offending words, unmasked. An edit's path is from the root. */
export function breaksIn(
  event: ConversationEvent,
  checks: readonly Check[],
): { check: Check; text: string }[] {
  if (event.kind === 'edit') {
    const { violations } = checkEdit(checks, event.edit, () => null);
    return checks.flatMap((check) => {
      const found = violations.find((each) => replayKeyOf(each.check) === replayKeyOf(check));
      return found ? { check, text: `${found.path}  ${found.text}`.trim() } : [];
    });
  }
  if (event.kind !== 'command') return [];
  const runs = lazy(() => judgedRunsIn(event.command));
  return checks.flatMap((check) => {
    const found =
      check.detector && detectorKindOf(check.detector)?.isForShell && forbiddenAmong(runs(), check.detector);
    return found ? { check, text: withoutValues(found.run, found.pattern) } : [];
  });
}

const breaksByKey = memoize(({ all }: Conversations) =>
  groupsOf(
    locatedIn(
      all,
      ({ replay }) => replay.breaks,
      ({ id, key }) => id + key,
    ).sort((a, b) => b.at - a.at),
    ({ key }) => key,
  ),
);

const keysMet = memoize(
  ({ all }: Conversations) =>
    new Set(all.flatMap(({ digests }) => digests.flatMap(({ replay }) => replay.keys))),
);

/** The times that agents broke a check, the newest first, and in how many conversations it was looked for. */
export interface Replay {
  breaks: Located<Break>[];
  conversations: number;
}

/** Null if no conversation was replayed against the check. */
export function replayOf(conversations: Conversations | null, check: Check): Replay | null {
  const key = replayKeyOf(check);
  if (!conversations || !keysMet(conversations).has(key)) return null;
  return { breaks: breaksByKey(conversations).get(key) ?? [], conversations: conversations.all.length };
}

export const describeBreaks = ({ breaks, conversations }: Replay): string =>
  breaks.length === 0
    ? `not broken in ${plural(conversations, 'conversation')}`
    : `broken ${plural(breaks.length, 'time')}, in ${count(conversationsAmong(breaks))} of ${plural(conversations, 'conversation')}`;

/** A headline, with up to `max` indented excerpts. */
export function replayLines(replay: Replay | null | undefined, max: number, now: number): string[] {
  if (!replay) return [];
  const excerpts = firstFew(replay.breaks, max, ({ text, at }) => `${ago(at, now)}  ${text}`);
  return [capitalize(describeBreaks(replay)), ...(max > 0 ? indented(excerpts) : [])];
}
