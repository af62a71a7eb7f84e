// BM25 over stemmed terms.
import { memoize } from '../model/memo.ts';
import { type Searchable, spellingsOf } from './search.ts';
import { fold, termsOf, tokensOf } from './terms.ts';

const K1 = 1.2;
const B = 0.75;
const TITLE_WEIGHT = 2;
const READ_CHARACTERS = 100_000;

const countsOf = memoize((item: Searchable) => {
  const counts = new Map<string, number>();
  const body = termsOf(`${item.description ?? ''}\n${item.body.slice(0, READ_CHARACTERS)}`);
  for (const term of body) counts.set(term, (counts.get(term) ?? 0) + 1);
  for (const term of termsOf(item.title)) counts.set(term, (counts.get(term) ?? 0) + TITLE_WEIGHT);
  return { counts, length: body.length + 1 };
});

export interface Relevant<T> {
  item: T;
  score: number;
}

/** The query's terms, with each word that no item has replaced by its likeliest spelling. */
function queryTerms(items: readonly Searchable[], query: string): Set<string> {
  const isKnown = (term: string) => items.some((item) => countsOf(item).counts.has(term));
  return new Set(
    tokensOf(query).flatMap((word) => {
      const terms = termsOf(word);
      return terms.length === 0 || terms.some(isKnown)
        ? terms
        : termsOf(spellingsOf(fold(word), items)[0] ?? '');
    }),
  );
}

/** The items that share any term with the query, most relevant first; equally relevant ones keep their order. */
export function rankByRelevance<T extends Searchable>(items: readonly T[], query: string): Relevant<T>[] {
  const average = items.reduce((sum, item) => sum + countsOf(item).length, 0) / items.length;
  const scores = new Map<T, number>();
  for (const term of queryTerms(items, query)) {
    const holders = items.filter((item) => countsOf(item).counts.has(term));
    const rarity = Math.log(1 + (items.length - holders.length + 0.5) / (holders.length + 0.5));
    for (const item of holders) {
      const { counts, length } = countsOf(item);
      const frequency = counts.get(term) ?? 0;
      scores.set(
        item,
        (scores.get(item) ?? 0) +
          (rarity * frequency * (K1 + 1)) / (frequency + K1 * (1 - B + (B * length) / average)),
      );
    }
  }
  return items
    .flatMap((item) => (scores.has(item) ? { item, score: scores.get(item) ?? 0 } : []))
    .sort((a, b) => b.score - a.score);
}
