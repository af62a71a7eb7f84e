import { hashOf } from '../search/similarity.ts';
import type { Claim } from './claims.ts';

/** The title and the opening say what a lesson advises. Its later claims are compared only with texts that are alike. */
const INDEXED_CLAIMS = 3;
const MOST_PER_KEY = 6;
const LONGEST_SUBJECT = 12;

/** A key for the subject, and one for it less each term. Two subjects that differ by one term share a key. */
function keysOf({ subject }: Claim): number[] {
  if (subject.size < 2 || subject.size > LONGEST_SUBJECT) return [];
  const hashes = [...subject].map(hashOf);
  const whole = hashes.reduce((sum, hash) => (sum + hash) | 0);
  return [whole, ...(hashes.length > 2 ? hashes.map((hash) => whole - hash) : [])].map(
    (key) => key & 0x3fffffff,
  );
}

/** Finds the texts that make a claim about the same subject, however else they differ. */
export class ClaimIndex<T> {
  private readonly byKey = new Map<number, T[]>();

  /** Adds the item, and gives those added before it that it meets. */
  meet(item: T, claims: readonly Claim[]): T[] {
    const met: T[] = [];
    for (const key of new Set(claims.slice(0, INDEXED_CLAIMS).flatMap(keysOf))) {
      const holders = this.byKey.get(key);
      if (holders) met.push(...holders);
      if (!holders) this.byKey.set(key, [item]);
      else if (holders.push(item) > MOST_PER_KEY) holders.shift();
    }
    return met;
  }
}
