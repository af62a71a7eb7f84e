import { SimilarityIndex } from '../search/similarity.ts';
import { ClaimIndex } from './claim-index.ts';
import type { ClaimOutline } from './claim-outline.ts';
import { mayDisagree, outlineOfClaims } from './claim-outline.ts';
import { claimsIn, type Profile } from './profile.ts';
import type { Likeness } from './relate.ts';
import { ALIKE, conflictBetween, likenessOf } from './relate.ts';

const MOST_COMPARED = 8;

/** How two texts stand to each other. They are named by their hashes, the lower first. */
export interface Relation {
  hashes: [string, string];
  conflict: string | null;
  likeness: Likeness | null;
}

/** The texts that are most like this one, for a closer look. */
export const mostAlike = <T>(index: SimilarityIndex<T>, { terms }: Profile): T[] =>
  index
    .near(terms, ALIKE)
    .slice(0, MOST_COMPARED)
    .map(({ item }) => item);

/**
 * Compares each text with those that could be related to it, and never with all.
 * That is most of the work of an analysis, so the app keeps it and adds only the texts that are new.
 */
export class Comparisons {
  /** Some may be of texts that have gone since. */
  readonly relations: Relation[] = [];
  private readonly outlines = new Map<string, ClaimOutline>();
  private readonly similar = new SimilarityIndex<Profile>();
  private readonly claiming = new ClaimIndex<Profile>();

  has({ hash }: Profile): boolean {
    return this.outlines.has(hash);
  }

  add(profile: Profile): void {
    const claims = claimsIn(profile);
    const outline = outlineOfClaims(claims);
    const alike = mostAlike(this.similar, profile);
    for (const other of new Set([...alike, ...this.claiming.meet(profile, claims)])) {
      const [a, b] = other.hash < profile.hash ? [other, profile] : [profile, other];
      const conflict = mayDisagree(this.outlines.get(other.hash) as ClaimOutline, outline)
        ? conflictBetween(a, b)
        : null;
      const likeness = conflict ? null : likenessOf(a, b);
      if (conflict || likeness) this.relations.push({ hashes: [a.hash, b.hash], conflict, likeness });
    }
    this.outlines.set(profile.hash, outline);
    this.similar.add(profile, profile.terms);
  }
}
