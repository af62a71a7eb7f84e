import { isUnscored } from '../../model/lessons/lesson.ts';
import { inPriorityOrder, needsPerson, preferencesForSorting } from '../../rules/lists/priority.ts';
import { MIN_REJECTIONS } from '../../rules/scoring/preferences.ts';
import type { Item } from '../../snapshot/snapshot.ts';
import type { Caller } from '../caller.ts';

export interface ItemFilter {
  status?: string;
  tier?: string;
  store?: string;
  unreviewed?: boolean;
}

const LISTS = { pool: 'entries', library: 'lessons', constraints: 'constraints' } as const;

/** Whether there are enough rejections to learn preferences from. Reads none of them. */
export const mayHavePreferences = ({ workspace }: Caller): boolean =>
  workspace.pathsIn('rejected').length >= MIN_REJECTIONS;

/** An area's items that pass the filter, in priority order, and the unfiltered total. */
export async function listItems(
  caller: Caller,
  area: keyof typeof LISTS,
  { status, tier, store, unreviewed }: ItemFilter,
): Promise<{ items: Item[]; total: number }> {
  // The order depends on the team's decisions in both the pool and the Library.
  const usesPreferences = area !== 'constraints' && mayHavePreferences(caller);
  await caller.read(area, ...(usesPreferences ? (['pool', 'library'] as const) : []));
  // What is proved wrong comes first. For a store of lessons alone, the dead paths in the index will do.
  const checks = caller.snapshot.lessons.some(isUnscored) ? { isThorough: true } : { onlyDead: true };
  const snapshot = area === 'library' ? await caller.checkAgainstCode(checks) : caller.snapshot;
  const all: readonly Item[] = snapshot[LISTS[area]];
  const wanted = all.filter(
    (item) =>
      (!status || item.status === status) &&
      (!tier || (item.kind !== 'constraint' && item.tier === tier)) &&
      (!store || (item.kind === 'lesson' && item.store === store)) &&
      (!unreviewed || needsPerson(item)),
  );
  return { items: inPriorityOrder(wanted, preferencesForSorting(caller.snapshot)), total: all.length };
}
