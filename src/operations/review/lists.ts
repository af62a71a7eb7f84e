import { inPriorityOrder, needsPerson } from '../../rules/review/priority.ts';
import type { Item } from '../../snapshot/snapshot.ts';
import type { Caller } from '../caller.ts';

export interface ItemFilter {
  status?: string;
  tier?: string;
  store?: string;
  unreviewed?: boolean;
}

const LISTS = { pool: 'entries', library: 'lessons', constraints: 'constraints' } as const;

/** The items of an area that pass the filter, those that need a person first; and how many there are in all. */
export async function listItems(
  caller: Caller,
  area: keyof typeof LISTS,
  { status, tier, store, unreviewed }: ItemFilter,
): Promise<{ items: Item[]; total: number }> {
  await caller.read(area);
  const all: readonly Item[] = (area === 'library' ? await caller.ground() : caller.snapshot)[LISTS[area]];
  const wanted = all.filter(
    (item) =>
      (!status || item.status === status) &&
      (!tier || (item.kind !== 'constraint' && item.tier === tier)) &&
      (!store || (item.kind === 'lesson' && item.store === store)) &&
      (!unreviewed || needsPerson(item)),
  );
  return { items: inPriorityOrder(wanted), total: all.length };
}
