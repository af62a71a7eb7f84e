// Text that was rejected, and has come back: written again by an agent, or brought in by a merge.

import { addTo } from '../../../lib/base/groups.ts';
import { memoize, memoizeOnDisk } from '../../../lib/base/memo.ts';
import { withoutLeadingHeading } from '../../../lib/markdown/title.ts';
import type { Entry } from '../../../model/lessons/entry.ts';
import { detailsOf, rejectionReasonOf, wasDuplicate } from '../../../model/lessons/entry-details.ts';
import { contentHashOf } from '../../../model/lessons/essence.ts';
import { wholeTextOf } from '../../../model/lessons/lesson.ts';
import { isVouchedFor } from '../../../model/lessons/vouching.ts';
import { withEntries } from '../../../snapshot/indexes.ts';
import type { Item, Knowledge, Snapshot } from '../../../snapshot/snapshot.ts';
import { conflictBetween } from '../../relations/likeness.ts';
import { profileOf } from '../../relations/profile.ts';
import { stoodElsewhere } from '../../relations/rule-copies.ts';
import { isLesson } from '../../scoring/assessment.ts';
import type { AlertKind } from '../kind.ts';

/** These reasons concern score or age, not the text, so it may come back without an alert. */
const NON_TEXT_REASONS = ['low_score', 'stale_decay', 'expired'];

export const isTextRejected = (entry: Entry): boolean =>
  !wasDuplicate(entry) && !NON_TEXT_REASONS.includes(detailsOf(entry).rejection?.reason ?? '');

/** Returns hashes of the item's text with and without its title. Empty if it was rejected, but not for its text. */
export const wordHashesOf = memoizeOnDisk('words', (item: Knowledge): string[] => {
  if (item.status === 'rejected' && !isTextRejected(item)) return [];
  const whole = item.kind === 'lesson' ? wholeTextOf(item) : item.body;
  return [...new Set([whole, withoutLeadingHeading(item.body)])].map(contentHashOf);
});

/** With different titles, the body must be a lesson by itself and the two must not conflict. */
const isSameLesson = (item: Knowledge, rejected: Entry): boolean =>
  wordHashesOf(item)[0] === wordHashesOf(rejected)[0] ||
  (isLesson(withoutLeadingHeading(rejected.body)) && !conflictBetween(profileOf(item), profileOf(rejected)));

const rejectedByWords = memoize((entries: readonly Entry[]) => {
  const index = new Map<string, Entry[]>();
  for (const entry of entries)
    if (entry.status === 'rejected') for (const hash of wordHashesOf(entry)) addTo(index, hash, entry);
  return index;
});

/** Whether a person's keep or approval overrides the rejection. Only a later rejection of the same lesson wins. */
function isVouchedAgainst(item: Knowledge, rejected: Entry): boolean {
  if (item.kind === 'entry' || !isVouchedFor(item)) return isVouchedFor(item);
  const isItself = rejected.original?.path === item.path && (rejected.original.id ?? item.id) === item.id;
  return !isItself || (item.mark?.reviewed_at ?? 0) >= (detailsOf(rejected).rejection?.rejected_at ?? 0);
}

/** Returns the rejection that applies to the item. Only identical text counts: finding rewordings is too slow for a hook. */
export function rejectionAgainst(item: Knowledge, { entries }: Snapshot): Entry | undefined {
  const rejected = rejectedByWords(entries);
  if (rejected.size === 0) return undefined;
  return wordHashesOf(item)
    .flatMap((hash) => rejected.get(hash) ?? [])
    .find(
      (entry) => !isVouchedAgainst(item, entry) && isSameLesson(item, entry) && !stoodElsewhere(entry, item),
    );
}

/** Returns a suffix for a restore's summary if another rejection still blocks a restored lesson. */
export function stillRejectedNote(snapshot: Snapshot, items: readonly Item[]): string {
  const restored = items.filter((item) => item.kind === 'entry');
  const lessons = restored.filter(({ original }) => original);
  if (lessons.length === 0) return '';
  const after = withEntries(snapshot, new Set(restored), []);
  return lessons.some((entry) => rejectionAgainst(entry, after))
    ? '; keep it to have it served, as a copy is still rejected'
    : '';
}

export const REJECTED_BEFORE: AlertKind = {
  name: 'rejected-before',
  holds: true,
  amongOthers(item, { rejectedBefore }, snapshot) {
    const earlier =
      rejectedBefore.get(item.id) ?? (item.kind === 'lesson' ? rejectionAgainst(item, snapshot) : null);
    return earlier && `as ${earlier.id}: ${rejectionReasonOf(detailsOf(earlier)) || 'no reason was given'}`;
  },
  overview: {
    words: ['text says what you rejected', 'texts say what you rejected'],
    onlyUnreviewed: true,
  },
};
