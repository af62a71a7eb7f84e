// Finds the texts most like a given one without comparing it with them all (MinHash, in bands of two).

import { Buckets } from './buckets.ts';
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

function sharedTerms(a: TermSet, b: TermSet): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const difference = (a[i] as number) - (b[j] as number);
    if (difference === 0) shared++;
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return shared;
}

/** The fraction of their terms that two texts have in common, from 0 to 1 (the Dice coefficient). */
export const similarity = (a: TermSet, b: TermSet): number =>
  (2 * sharedTerms(a, b)) / (a.length + b.length || 1);

/** With 16 bands, texts of similarity 0.6 meet 96 times in 100, and of 0.8 all but always. */
const BANDS = 16;
/** A crowded bucket comes from common words, and says little. */
const READ_PER_BUCKET = 6;
const MOST_COMPARED = 24;
/** Up to this size every text is compared, which also finds distant neighbours. */
const SMALL_INDEX = 300;

function smallestUnder(terms: TermSet, seed: number): number {
  let smallest = 0x7fffffff;
  for (const term of terms) {
    const mixed = Math.imul(term ^ Math.imul(seed, 0x9e3779b1), 0x85ebca6b);
    smallest = Math.min(smallest, Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35));
  }
  return smallest;
}

// Shifted to 30 bits, which V8 keeps unboxed.
const bucketOf = (terms: TermSet, band: number): number =>
  (Math.imul(smallestUnder(terms, 2 * band + 1), 0x27d4eb2f) ^
    Math.imul(smallestUnder(terms, 2 * band + 2), 0x165667b1)) >>
  2;

export interface Match<T> {
  item: T;
  similarity: number;
}

export class SimilarityIndex<T> {
  private readonly items: T[] = [];
  private readonly sets: TermSet[] = [];
  private readonly buckets = new Buckets();
  private readonly comparesAllUpTo: number;

  constructor(comparesAllUpTo = SMALL_INDEX) {
    this.comparesAllUpTo = comparesAllUpTo;
  }

  add(item: T, terms: TermSet): void {
    if (terms.length === 0) return;
    this.items.push(item);
    this.sets.push(terms);
    for (let band = 0; band < BANDS; band++) this.buckets.add(bucketOf(terms, band), this.items.length - 1);
  }

  /** The closest first. */
  near(terms: TermSet, atLeast: number, counts: (item: T) => boolean = () => true): Match<T>[] {
    const matches: Match<T>[] = [];
    const countsAt = (position: number) => counts(this.items[position] as T);
    for (const position of this.items.length <= this.comparesAllUpTo
      ? this.items.keys()
      : this.candidates(terms, countsAt)) {
      const value = similarity(terms, this.sets[position] as TermSet);
      if (value >= atLeast && countsAt(position))
        matches.push({ item: this.items[position] as T, similarity: value });
    }
    return matches.sort((a, b) => b.similarity - a.similarity);
  }

  private candidates(terms: TermSet, countsAt: (position: number) => boolean): number[] {
    const meetings = new Map<number, number>();
    for (let band = 0; band < BANDS; band++) {
      const positions = this.buckets.newest(bucketOf(terms, band), READ_PER_BUCKET + 1, countsAt);
      // A match in a small bucket counts for more.
      for (const [at, position] of positions.slice(0, READ_PER_BUCKET).entries())
        meetings.set(position, (meetings.get(position) ?? 0) + (at === positions.length - 1 ? 2 : 1));
    }
    return [...meetings]
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_COMPARED)
      .map(([position]) => position);
  }
}
