import { Buckets } from '../search/buckets.ts';
import { hashOf } from '../search/similarity.ts';
import type { Claim } from './claims.ts';

/** The title and the opening say what a lesson advises. Its later claims are compared only with texts that are alike. */
const INDEXED_CLAIMS = 3;
const MOST_PER_KEY = 6;
const LONGEST_SUBJECT = 12;

/** A key for the subject, and one for it less each term. Two subjects that differ by one term share a key. */
function keysOf({ subject }: Claim): number[] {
  if (subject.length < 2 || subject.length > LONGEST_SUBJECT) return [];
  const hashes = subject.map(hashOf);
  const whole = hashes.reduce((sum, hash) => (sum + hash) | 0);
  return [whole, ...(hashes.length > 2 ? hashes.map((hash) => whole - hash) : [])].map(
    (key) => key & 0x3fffffff,
  );
}

/** Finds the texts that make a claim about the same subject, however else they differ. */
export class ClaimIndex<T> {
  private readonly items: T[] = [];
  private readonly buckets = new Buckets();

  /** Adds the item, and gives those added before it that it meets. */
  meet(item: T, claims: readonly Claim[], counts: (item: T) => boolean): T[] {
    const met: T[] = [];
    const countsAt = (position: number) => counts(this.items[position] as T);
    for (const key of new Set(claims.slice(0, INDEXED_CLAIMS).flatMap(keysOf))) {
      for (const position of this.buckets.newest(key, MOST_PER_KEY, countsAt).reverse())
        met.push(this.items[position] as T);
      this.buckets.add(key, this.items.length);
    }
    this.items.push(item);
    return met;
  }
}
