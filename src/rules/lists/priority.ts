import { groupsOf } from '../../lib/base/groups.ts';
import { lazy, memoize } from '../../lib/base/memo.ts';
import { byId } from '../../lib/base/order.ts';
import { dateOf } from '../../model/grounding/codebase.ts';
import { isUnscored } from '../../model/lessons/lesson.ts';
import { inReadingOrder } from '../../model/lessons/reading-order.ts';
import { hasAgentsVerdict, isVouchedFor } from '../../model/lessons/vouching.ts';
import { type Item, isKnowledge, type Knowledge, type Snapshot } from '../../snapshot/snapshot.ts';
import { isProvedWrong } from '../alerts/alerts.ts';
import { needsApproval } from '../review/pool.ts';
import type { Preferences } from '../scoring/preferences.ts';
import {
  MAX_SORTED_BY_PREFERENCES,
  NO_PREFERENCES,
  preferencesOf,
  rejectionRisk,
} from '../scoring/preferences.ts';

export type Comparator = (a: Item, b: Item) => number;

export function needsPerson(item: Item): boolean {
  if (item.kind === 'constraint') return item.status === 'draft';
  if (item.kind === 'lesson')
    return item.review === 'unreviewed' || item.review === 'changed' || hasAgentsVerdict(item);
  return isUnreviewed(item) && (item.awaitsPerson === true || needsApproval(item));
}

/** Whether no person has reviewed the item. Unlike `needsPerson`, this includes entries that go live automatically. */
export const isUnreviewed = (item: Item): boolean =>
  item.kind === 'entry'
    ? item.status !== 'rejected' && !isVouchedFor(item) && item.objectedAt === null
    : needsPerson(item);

const scoreOf = (item: Item): number | null => (item.kind === 'constraint' ? null : item.score);

const newestFirst: Comparator = (a, b) => (dateOf(b) ?? 0) - (dateOf(a) ?? 0) || byId(a, b);
const bestFirst: Comparator = (a, b) => (scoreOf(b) ?? -1) - (scoreOf(a) ?? -1) || byId(a, b);

const worstFirst: Comparator = (a, b) => (scoreOf(a) ?? 2) - (scoreOf(b) ?? 2) || inReadingOrder(a, b);

const ENTRY_BANDS = { pending: 0, staged: 10, rejected: 20 };
const LESSON_BANDS = { changed: 30, unreviewed: 31, objected: 32, kept: 33 };
const CONSTRAINT_BANDS = { draft: 40, active: 41, retired: 42 };

function bandOf(item: Item): number {
  if (item.kind === 'lesson') return LESSON_BANDS[item.review];
  if (item.kind === 'constraint') return CONSTRAINT_BANDS[item.status];
  const band = ENTRY_BANDS[item.status];
  if (item.status === 'rejected' || needsPerson(item)) return band;
  if (item.objectedAt !== null) return band + 4;
  if (item.approved) return band + 3;
  return band + (item.tier === 'silver' ? 1 : 2);
}

function withinBand(a: Item, b: Item): number {
  if (a.kind === 'entry' && b.kind === 'entry') {
    if (a.status === 'rejected') return (b.updatedAt ?? 0) - (a.updatedAt ?? 0) || byId(a, b);
    return (a.objectedAt ?? 0) - (b.objectedAt ?? 0) || bestFirst(a, b);
  }
  if (a.kind === 'lesson' && b.kind === 'lesson' && a.review === 'objected') {
    return (a.mark?.reviewed_at ?? 0) - (b.mark?.reviewed_at ?? 0) || byId(a, b);
  }
  // Outdated and weak lessons come first: they are live, and the likeliest to be rejected.
  if (a.kind === 'constraint' || b.kind === 'constraint') return byId(a, b);
  return Number(isProvedWrong(b)) - Number(isProvedWrong(a)) || worstFirst(a, b);
}

/** Sorts likely rejections first in the Library and last in the pool. Rules keep their file order. */
function byPreferences(preferences: Preferences, a: Item, b: Item): number {
  const isWaiting = (item: Item): item is Knowledge =>
    isKnowledge(item) && !isUnscored(item) && needsPerson(item);
  if (preferences === NO_PREFERENCES || !isWaiting(a) || !isWaiting(b)) return 0;
  if (a.kind === 'lesson' && isProvedWrong(a) !== isProvedWrong(b)) return 0;
  return (rejectionRisk(a, preferences) - rejectionRisk(b, preferences)) * (a.kind === 'lesson' ? -1 : 1);
}

export const preferencesForSorting = (snapshot: Snapshot): Preferences =>
  snapshot.entries.length + snapshot.lessons.length > MAX_SORTED_BY_PREFERENCES
    ? NO_PREFERENCES
    : preferencesOf(snapshot);

export const priorityBy = memoize(
  (preferences: Preferences): Comparator =>
    (a, b) =>
      bandOf(a) - bandOf(b) || byPreferences(preferences, a, b) || withinBand(a, b),
);

/** Sorts like `priorityBy`, but computes each item's band only once. */
export function inPriorityOrder(items: readonly Item[], preferences = NO_PREFERENCES): Item[] {
  return [...groupsOf(items, bandOf)]
    .sort(([a], [b]) => a - b)
    .flatMap(([, band]) => band.sort((a, b) => byPreferences(preferences, a, b) || withinBand(a, b)));
}

const collator = lazy(() => new Intl.Collator('en', { numeric: true }));

export const SORTS = {
  priority: { label: 'what is not reviewed first', compare: priorityBy(NO_PREFERENCES) },
  best: { label: 'highest score first', compare: bestFirst },
  worst: { label: 'lowest score first', compare: worstFirst },
  newest: { label: 'newest first', compare: newestFirst },
  oldest: { label: 'oldest first', compare: (a, b) => newestFirst(b, a) },
  title: { label: 'by title', compare: (a, b) => collator().compare(a.title, b.title) || byId(a, b) },
} satisfies Record<string, { label: string; compare: Comparator }>;

export type SortName = keyof typeof SORTS;
