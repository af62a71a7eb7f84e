// Text that was rejected, and has come back: written again by an agent, or brought in by a merge.

import type { Entry } from '../model/entry.ts';
import { detailsOf, wasOnlyACopy } from '../model/entry-details.ts';
import { contentHashOf } from '../model/essence.ts';
import { wholeTextOf } from '../model/lesson.ts';
import { listGroups, listView } from '../model/list-view.ts';
import { memoize } from '../model/memo.ts';
import type { Knowledge, Snapshot } from '../model/snapshot.ts';

/** Its score or its time was against it, so learning it anew earns it another hearing. */
const PASSING_REASONS = ['low_score', 'stale_decay', 'expired'];

/** A lesson's title and description go into the rejected entry with it, so it is known with and without them. */
export const wordHashesOf = memoize((item: Knowledge): string[] =>
  [...new Set([item.body, item.kind === 'lesson' ? wholeTextOf(item) : item.body])].map(contentHashOf),
);

const rejectedAmong = listView<Entry>(({ status }) => status === 'rejected');
const byWords = listGroups<Entry>((entry) => wordHashesOf(entry).join());

/**
 * The rejection that stands against this item's words, unless a person has said yes to them since.
 * Only the same words count: finding reworded ones takes longer than a hook may.
 */
export function rejectionAgainst(item: Knowledge, { entries }: Snapshot): Entry | undefined {
  const rejected = byWords(rejectedAmong(entries));
  if (rejected.size === 0 || (item.kind === 'entry' && item.approved)) return undefined;
  const keptAt = item.kind === 'lesson' && item.review === 'kept' ? (item.mark?.reviewed_at ?? 0) : -1;
  const stands = (entry: Entry) => {
    const { reason = '', rejected_at: rejectedAt } = detailsOf(entry).rejection ?? {};
    return !wasOnlyACopy(entry) && !PASSING_REASONS.includes(reason) && keptAt < (rejectedAt ?? 0);
  };
  return wordHashesOf(item)
    .flatMap((hash) => rejected.get(hash) ?? [])
    .find(stands);
}
