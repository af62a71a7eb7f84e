import { inPriorityOrder, needsPerson } from '../../rules/review/priority.ts';
import type { Item } from '../../snapshot/snapshot.ts';
import { type Context, load } from '../shared/invocation.ts';
import { type ListingOptions, listing } from '../shared/listing.ts';

interface ListOptions extends ListingOptions {
  status?: string;
  tier?: string;
  store?: string;
  unreviewed?: boolean;
}

function list(
  context: Context,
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
  return listing(context, inPriorityOrder(wanted), options, why);
}

export async function listPool(context: Context, options: ListOptions) {
  await load(context, 'pool');
  return list(
    context,
    context.workspace.snapshot.entries,
    options,
    'The pool is empty. `assay library list` shows what is live.',
  );
}

export const listGate = (context: Context, options: ListOptions) =>
  listPool(context, { ...options, status: 'pending', unreviewed: true });

export async function listLibrary(context: Context, options: ListOptions) {
  await load(context, 'library');
  return list(
    context,
    context.workspace.snapshot.lessons,
    options,
    'No lessons in .agents/learnings, .agents/patterns or another memory store.',
  );
}

export async function listConstraints(context: Context, options: ListOptions) {
  await load(context, 'constraints');
  return list(
    context,
    context.workspace.snapshot.constraints,
    options,
    'No constraints in .agents/constraints/index.json.',
  );
}
