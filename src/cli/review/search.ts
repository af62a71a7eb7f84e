import { byId } from '../../lib/base/order.ts';
import { withdrawalOf } from '../../rules/context/gates.ts';
import { rank } from '../../rules/context/relevance.ts';
import type { Source } from '../../rules/context/trust.ts';
import { search } from '../../rules/search/search.ts';
import { ALL_AREAS } from '../../snapshot/own-places.ts';
import { itemsOf } from '../../snapshot/snapshot.ts';
import { type Invocation, load } from '../shared/invocation.ts';
import { type Listed, listing } from '../shared/listing.ts';

/** A match this much weaker than the best shares only a common word with the query. */
const WEAKEST_FRACTION = 0.3;

function standingOf(item: Listed): number {
  if (item.kind === 'document' || item.kind === 'constraint') return 0.5;
  const passed = item.kind === 'entry' ? item.testsPassed : item.fields.verification?.tests_passed;
  return (item.score ?? 0) + Number(passed === true) - 2 * Number(item.status === 'rejected');
}

/** All that is on disk now, with verified and better-scored items first. */
async function knowledge(invocation: Invocation): Promise<Listed[]> {
  await load(invocation, ...ALL_AREAS);
  const { snapshot } = invocation.workspace;
  return [...itemsOf(snapshot), ...snapshot.documents].sort(
    (a, b) => standingOf(b) - standingOf(a) || byId(a, b),
  );
}

export async function searchAll(
  invocation: Invocation,
  words: string[],
  { status, limit }: { status?: string; limit?: number },
) {
  const items = (await knowledge(invocation)).filter((item) => !status || item.status === status);
  const query = words.join(' ');
  return listing(invocation, search(items, query), { limit }, `Nothing matches "${query}".`);
}

export async function lookup(invocation: Invocation, { query, limit }: { query: string; limit?: number }) {
  const sources = (await knowledge(invocation)).filter((item) => item.kind !== 'constraint');
  const isCurrent = (source: Source) =>
    !withdrawalOf(source, invocation.workspace.snapshot, invocation.actor.now) &&
    !(source.kind === 'lesson' && source.fields.maturity === 'anti-pattern');
  const { relevanceOf } = rank(sources.filter(isCurrent), query, { forgivesTypos: true });
  // Standing can turn a near tie, and no more.
  const ranked = [...relevanceOf]
    .map(([item, { value }]) => ({ item, score: value * (1 + 0.1 * standingOf(item)) }))
    .sort((a, b) => b.score - a.score);
  const relevant = ranked.filter(({ score }) => score >= WEAKEST_FRACTION * (ranked[0]?.score ?? 0));
  return listing(
    invocation,
    relevant.map(({ item }) => item),
    { limit },
    `Nothing is relevant to "${query}".`,
  );
}
