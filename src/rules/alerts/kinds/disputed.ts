// Opposite decisions on one item, made on two branches. Such an item is not served until a person has decided again.

import { groupsOf } from '../../../lib/base/groups.ts';
import { memoize } from '../../../lib/base/memo.ts';
import { isObject, toList, toText } from '../../../lib/formats/lenient-fields.ts';
import { commitAt, eventsByPath } from '../../../model/grounding/git-history.ts';
import type { Entry } from '../../../model/lessons/entry.ts';
import { detailsOf, rejectionReasonOf } from '../../../model/lessons/entry-details.ts';
import { type Lesson, placeKeyOf } from '../../../model/lessons/lesson.ts';
import { hashOfMark, signatureIn } from '../../../model/lessons/mark.ts';
import { isVouchedFor } from '../../../model/lessons/vouching.ts';
import { withinAgentsFolder } from '../../../model/paths.ts';
import type { Step } from '../../../model/plan/plan.ts';
import { lessonsKeyed } from '../../../snapshot/indexes.ts';
import { markSteps } from '../../../snapshot/marks.ts';
import type { Item, Snapshot } from '../../../snapshot/snapshot.ts';
import { profileOf } from '../../relations/profile.ts';
import { similarity } from '../../search/similarity.ts';
import type { AlertKind } from '../kind.ts';
import { isTextRejected, wordHashesOf } from './rejected-before.ts';

/** From this similarity, a text in the same file counts as an edit of the rejected one. */
const SAME_LESSON = 0.5;

export const disputeKeyOf = (item: Item): string =>
  item.kind === 'lesson' ? placeKeyOf(item) : item.kind === 'entry' ? item.id : `constraints/${item.id}`;

export const formerKeyOf = ({ takenFrom, original, id }: Entry): string =>
  takenFrom?.key ?? (original ? (original.id ?? withinAgentsFolder(original.path)) : id);

const rejectedByKey = memoize((entries: readonly Entry[]) =>
  groupsOf(
    entries.filter(({ status, scope }) => status === 'rejected' && scope === 'team'),
    formerKeyOf,
  ),
);

/** Returns the team's rejections of an earlier lesson at this location, or of the entry that it was promoted from. */
export function rejectionsOf(lesson: Lesson, { entries }: Snapshot): Entry[] {
  const rejected = rejectedByKey(entries);
  return rejected.size === 0
    ? []
    : [placeKeyOf(lesson), lesson.fields.id].flatMap((key) => rejected.get(key) ?? []);
}

const rejectedAt = (entry: Entry) => detailsOf(entry).rejection?.rejected_at ?? 0;

export const rejectorOf = (entry: Entry): string => detailsOf(entry).human_review?.reviewer || 'someone';

export const describeDispute = (who: string, did: string, rejected: Entry): string =>
  `${who || 'someone'} ${did} it, and ${rejectorOf(rejected)} rejected it (${rejectionReasonOf(detailsOf(rejected)) || 'no reason was given'})`;

function editorOf(lesson: Lesson, { marks, codebase }: Snapshot): string {
  const events = (codebase && eventsByPath(codebase.history).get(lesson.path)) ?? [];
  const latest = events.find(({ kind }) => kind === 'changed');
  const author = codebase && commitAt(codebase.history, latest?.age)?.author;
  return signatureIn(marks.acts[placeKeyOf(lesson)]).reviewer || author || '';
}

function lessonDispute(lesson: Lesson, snapshot: Snapshot): string | null {
  if (lesson.part) return null;
  const mark = isVouchedFor(lesson) ? lesson.mark : null;
  for (const rejected of rejectionsOf(lesson, snapshot).filter(isTextRejected)) {
    // Promotion does not check the rejected entries, so its time proves nothing.
    const isOverruled =
      mark?.overrules?.includes(rejected.id) ??
      (rejected.original && (mark?.reviewed_at ?? -1) >= rejectedAt(rejected));
    if (isOverruled) continue;
    if (!rejected.original)
      return describeDispute(lesson.mark?.reviewer ?? 'a tidy-up', 'promoted', rejected);
    if (wordHashesOf(lesson)[0] === wordHashesOf(rejected)[0]) continue;
    if (similarity(profileOf(lesson).terms, profileOf(rejected).terms) >= SAME_LESSON)
      return describeDispute(editorOf(lesson, snapshot), 'edited', rejected);
  }
  return null;
}

/** Returns the key of a person's "kept" mark that the entry's rejector had not seen, or null. */
export function unseenKeepOf(entry: Entry, snapshot: Snapshot): string | null {
  const key = formerKeyOf(entry);
  const mark = entry.original && snapshot.marks.reviews[key];
  if (!isObject(mark) || lessonsKeyed(snapshot, key).length > 0 || !isTextRejected(entry)) return null;
  const { verdict, via, reviewed_at: at } = signatureIn(mark);
  const isUnseen = entry.takenFrom
    ? entry.takenFrom.mark !== hashOfMark(mark)
    : (at ?? 0) > rejectedAt(entry);
  const isOverruled = toList(mark.overrules).includes(entry.id);
  return verdict === 'kept' && via !== 'agent' && isUnseen && !isOverruled ? key : null;
}

/** Describes who decided what. Null if there is no dispute. */
export function disputeOf(item: Item, snapshot: Snapshot): string | null {
  const marked = snapshot.marks.disputes[disputeKeyOf(item)];
  if (isObject(marked)) return toText(marked.says);
  if (item.kind !== 'entry') return item.kind === 'lesson' ? lessonDispute(item, snapshot) : null;
  const key = item.status === 'rejected' && unseenKeepOf(item, snapshot);
  return key ? describeDispute(signatureIn(snapshot.marks.reviews[key]).reviewer, 'kept', item) : null;
}

export const disputeSteps = (snapshot: Snapshot, key: string, says: string | null): Step[] =>
  markSteps(snapshot, 'disputes', key, says === null ? null : { says });

export const DISPUTED: AlertKind = {
  name: 'disputed',
  holds: true,
  inStore: disputeOf,
  overview: {
    words: ['item was decided both ways', 'items were decided both ways'],
    advice:
      'Two branches disagree, so agents get neither. r restores a rejected one, and a keeps a live one. x rejects either.',
    coversAllLists: true,
  },
};
