import { inPriorityOrder, needsPerson } from '../../rules/review/priority.ts';
import type { Item } from '../../snapshot/snapshot.ts';
import { type Invocation, load } from '../shared/invocation.ts';
import { type ListingOptions, listing } from '../shared/listing.ts';

interface ListOptions extends ListingOptions {
  status?: string;
  tier?: string;
  store?: string;
  unreviewed?: boolean;
}

function list(
  invocation: Invocation,
  items: readonly Item[],
  { status, tier, store, unreviewed, ...options }: ListOptions,
  whenEmpty: string,
) {
  const wanted = items.filter(
    (item) =>
      (!status || item.status === status) &&
      (!tier || (item.kind !== 'constraint' && item.tier === tier)) &&
      (!store || (item.kind === 'lesson' && item.store === store)) &&
      (!unreviewed || needsPerson(item)),
  );
  const why = items.length > 0 ? `None of the ${items.length} matches.` : whenEmpty;
  return listing(invocation, inPriorityOrder(wanted), options, why);
}

export async function listPool(invocation: Invocation, options: ListOptions) {
  await load(invocation, 'pool');
  return list(
    invocation,
    invocation.workspace.snapshot.entries,
    options,
    'The pool is empty. `assay library list` shows what is live.',
  );
}

export const listGate = (invocation: Invocation, options: ListOptions) =>
  listPool(invocation, { ...options, status: 'pending', unreviewed: true });

export async function listLibrary(invocation: Invocation, options: ListOptions) {
  await load(invocation, 'library');
  return list(
    invocation,
    invocation.workspace.snapshot.lessons,
    options,
    'No lessons in .agents/learnings, .agents/patterns or another memory store.',
  );
}

export async function listConstraints(invocation: Invocation, options: ListOptions) {
  await load(invocation, 'constraints');
  return list(
    invocation,
    invocation.workspace.snapshot.constraints,
    options,
    'No constraints in .agents/constraints/index.json.',
  );
}
