// Actions on lessons that share a subject.

import type { JobOptions } from '../../lib/base/job.ts';
import { plural } from '../../lib/text/words.ts';
import { isVouchedFor } from '../../model/lessons/vouching.ts';
import { slug } from '../../model/paths.ts';
import { type Plan, subjectOf } from '../../model/plan/plan.ts';
import { isHolding, ownAlertsOf } from '../../rules/alerts/alerts.ts';
import type { Analysis } from '../../rules/relations/analysis.ts';
import { lossesOfReach } from '../../rules/relations/audience.ts';
import { groupOverlaps, type OverlapGroup } from '../../rules/relations/overlap-groups.ts';
import { MIN_OVERLAP, type Overlap, overlapOf, overlapsIn } from '../../rules/relations/overlaps.ts';
import { pairKeyOf, profileOf } from '../../rules/relations/profile.ts';
import { SubjectIndex } from '../../rules/relations/subjects.ts';
import {
  assertDraftKeepsMeaning,
  draftOfMerge,
  inMergingOrder,
  planMerge,
} from '../../rules/review/merging.ts';
import {
  combinePlans,
  planBothStand,
  planKeepingSide,
  planSuperseding,
  sideOf,
} from '../../rules/review/supersession.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { runJob } from '../../workspace/system/slices.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf, withLosses } from '../change.ts';
import type { Editable } from '../editable.ts';
import { askAlways } from '../questions.ts';
import { keepingNewText } from '../review/vouching.ts';

export async function findOverlapGroups(caller: Caller, options?: JobOptions): Promise<OverlapGroup[]> {
  const analysis = await caller.analyze();
  return groupOverlaps(await runJob(overlapsIn(analysis, caller.snapshot), options), analysis);
}

/** Keeps one of a pair, and rejects the other with its copies. */
export function keepOfPair(caller: Caller, analysis: Analysis, overlap: Overlap, kept: Knowledge): Change {
  const { sides, hint } = overlap;
  const other = sides[0].id === kept.id ? sides[1] : sides[0];
  const losers = sideOf(analysis, other).includes(kept) ? [other] : sideOf(analysis, other);
  const plan = hint === 'says the same' || hint === 'same subject' ? planSuperseding : planKeepingSide;
  return changeOf(
    caller,
    plan(caller.snapshot, kept, losers, caller.actor),
    withLosses(lossesOfReach(caller.snapshot.lessons, kept, losers)),
  );
}

/** Lets every two of the items stand. */
export function allowAll(caller: Caller, items: readonly Knowledge[]): Change {
  const pairs = items.flatMap((a, at) => items.slice(at + 1).map((b): Overlap['sides'] => [a, b]));
  const [first, ...more] = pairs.map((sides) =>
    planBothStand(caller.snapshot, { sides, reason: '', keys: [pairKeyOf(...sides)] }, caller.actor),
  ) as [Plan, ...Plan[]];
  if (more.length === 0) return changeOf(caller, first);
  const plan = combinePlans(first, more, `Let ${plural(items.length, 'item')} on one subject stand`);
  return changeOf(caller, { ...plan, subjects: items.map(subjectOf) });
}

/** Merges the items into one lesson with `text`, or else with the generated draft. */
export function merge(caller: Caller, items: readonly Knowledge[], text?: string): Change {
  const ordered = inMergingOrder(items);
  const { snapshot, actor } = caller;
  const isChosen = text !== undefined;
  if (!isChosen) assertDraftKeepsMeaning(ordered);
  const plan = { ...planMerge(snapshot, ordered, text ?? draftOfMerge(ordered), actor), isChosen };
  const losses = lossesOfReach(caller.snapshot.lessons, ordered[0], ordered.slice(1));
  // On screen, the reviewer has just read or written the text.
  if (actor.via === 'screen')
    return changeOf(caller, keepingNewText(caller, plan, ordered[0].path), withLosses(losses));
  const unread = isChosen ? [] : ordered.slice(1).filter((item) => !isVouchedFor(item));
  const lines = unread.flatMap((item) =>
    ownAlertsOf(item)
      .filter(isHolding)
      .map(({ name, evidence }) => `${item.id} is flagged ${name}: ${evidence}`),
  );
  return changeOf(caller, plan, { questions: askAlways('flags', lines), warnings: losses });
}

export function editableMerge(caller: Caller, items: readonly Knowledge[]): Editable {
  const ordered = inMergingOrder(items);
  return {
    fileName: `merged-${slug(ordered[0].id)}.md`,
    text: draftOfMerge(ordered),
    isDraft: true,
    changeTo: (text) => merge(caller, items, text),
  };
}

const NEAREST = 3;

/** Returns the stored items closest in subject to a new entry. Personal ones are left out, as an agent may be asking. */
export async function nearestTo({ snapshot }: Caller, entry: Knowledge): Promise<Overlap[]> {
  const stored = [...snapshot.lessons, ...snapshot.entries].filter(
    ({ id, status, scope }) => id !== entry.id && status !== 'rejected' && scope === 'team',
  );
  const index = await runJob(SubjectIndex.of(stored));
  return index
    .near(profileOf(entry), MIN_OVERLAP)
    .slice(0, NEAREST)
    .map(({ item, similarity }) => overlapOf(entry, item, similarity));
}
