// How often agents broke a rule in past conversations, by its constraint or by the check that its words suggest.

import { memoizeWithArgs } from '../../lib/base/memo.ts';
import { plural } from '../../lib/text/words.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { signatureIn } from '../../model/lessons/mark.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { canReplay, type Replay, replayOf } from '../detectors/replay.ts';
import { describeTrackRecord, trackRecordOf } from '../detectors/stops.ts';
import { reviewKeyOf } from './lifecycle.ts';
import { constraintsFrom } from './sources.ts';
import { type SuggestedDraft, undecided } from './suggested-drafts.ts';

export function replayOfRule(snapshot: Snapshot, rule: Lesson): Replay | null {
  const { conversations } = snapshot;
  const check =
    constraintsFrom(snapshot, rule).findLast(canReplay) ?? conversations?.suggestedChecks.get(rule.id);
  return check ? replayOf(conversations, check) : null;
}

export const timesBroken = ({ conversations }: Snapshot, { check }: SuggestedDraft): number =>
  replayOf(conversations, check)?.breaks.length ?? 0;

/** For an active constraint: how often it was broken before, and what it has stopped since. */
export function describeEnforcement(snapshot: Snapshot, constraint: Constraint, now: number): string {
  const since = signatureIn(snapshot.marks.acts[reviewKeyOf(constraint)]).reviewed_at ?? constraint.date ?? 0;
  const before = replayOf(snapshot.conversations, constraint)?.breaks.filter(({ at }) => at <= since);
  const stopped = describeTrackRecord(trackRecordOf(snapshot, constraint), now);
  return before
    ? `${before.length > 0 ? `broken ${plural(before.length, 'time')}` : 'not seen broken'} before it was activated, and has stopped ${stopped}`
    : `it has stopped ${stopped}`;
}

/** The drafts that wait for a person, those broken most first. */
export const waitingDrafts = memoizeWithArgs(
  (drafts: readonly SuggestedDraft[], snapshot: Snapshot): SuggestedDraft[] =>
    undecided(snapshot, drafts).sort((a, b) => timesBroken(snapshot, b) - timesBroken(snapshot, a)),
);
