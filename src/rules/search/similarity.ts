// Finds the texts that share the most terms with a given one, through an inverted index.

import { addTo } from '../../lib/base/groups.ts';
import { termsOf } from './terms.ts';

/** The hashes of a text's distinct terms, sorted. */
export type TermSet = readonly number[];

const COMPARED_CHARACTERS = 20_000;

export function hashOf(term: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return hash;
}

export const termSetOf = (text: string): TermSet =>
  [...new Set(termsOf(text.slice(0, COMPARED_CHARACTERS)).map(hashOf))].sort((a, b) => a - b);

/** The fraction of their terms that two texts have in common, from 0 to 1 (the Dice coefficient). */
export function similarity(a: TermSet, b: TermSet): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const difference = (a[i] as number) - (b[j] as number);
    if (difference === 0) shared++;
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return (2 * shared) / (a.length + b.length || 1);
}

/** From this similarity on, a new rule counts as an edit of one that is gone. */
export const SAME_RULE = 0.5;

export interface Match<T> {
  item: T;
  similarity: number;
}

export class SimilarityIndex<T> {
  private readonly items: T[] = [];
  private readonly sizes: number[] = [];
  /** For each term, the positions of the items that have it. */
  private readonly postings = new Map<number, number[]>();

  add(item: T, terms: TermSet): void {
    for (const term of terms) addTo(this.postings, term, this.items.length);
    this.items.push(item);
    this.sizes.push(terms.length);
  }

  /** Every item that passes the filter and is at least this similar, the closest first. */
  near(terms: TermSet, atLeast: number, filter: (item: T) => boolean = () => true): Match<T>[] {
    const shared = new Uint16Array(this.items.length);
    for (const term of terms)
      for (const position of this.postings.get(term) ?? [])
        shared[position] = (shared[position] as number) + 1;
    const matches: Match<T>[] = [];
    for (let position = 0; position < shared.length; position++) {
      const value = (2 * (shared[position] as number)) / (terms.length + (this.sizes[position] as number));
      const item = this.items[position] as T;
      if (value > 0 && value >= atLeast && filter(item)) matches.push({ item, similarity: value });
    }
    return matches.sort((a, b) => b.similarity - a.similarity);
  }
}
