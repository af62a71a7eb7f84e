// Joins the overlaps among several texts on one subject, so that they take one look and one merge.

import type { Knowledge } from '../../snapshot/snapshot.ts';
import type { Analysis } from './analysis.ts';
import { MUCH_ALIKE, type Overlap } from './overlaps.ts';
import { profileOf } from './profile.ts';

export interface OverlapGroup {
  items: Knowledge[];
  /** The pairs among them, the most worth a look first. */
  overlaps: [Overlap, ...Overlap[]];
}

/** More would not fit into one lesson. */
const MAX_ITEMS = 12;
/** The mean similarity between two groups that may join. A chain of pairs would drift from its subject. */
const MIN_MEAN = 0.3;

/** Each overlap is in one group, and the groups are in the order of their first. A conflict stays a pair. */
export function groupOverlaps(
  overlaps: readonly Overlap[],
  { subjects, conflictsOf, groupOf: copiesOf }: Analysis,
): OverlapGroup[] {
  const groupOf = new Map<Knowledge, Knowledge[]>();
  const meanOf = (ours: Knowledge[], theirs: Knowledge[]) =>
    ours
      .flatMap((a) => theirs.map((b) => subjects().between(profileOf(a), profileOf(b))))
      .reduce((sum, each) => sum + each) /
    (ours.length * theirs.length);
  for (const {
    sides: [a, b],
    similarity,
  } of overlaps.toSorted((x, y) => y.similarity - x.similarity)) {
    const [ours, theirs] = [groupOf.get(a) ?? [a], groupOf.get(b) ?? [b]];
    const canJoin = ours !== theirs && a.scope === b.scope && ![a, b].some(({ id }) => conflictsOf.has(id));
    if (
      !canJoin ||
      similarity < MUCH_ALIKE ||
      ours.length + theirs.length > MAX_ITEMS ||
      meanOf(ours, theirs) < MIN_MEAN
    )
      continue;
    const joined = [...ours, ...theirs];
    for (const item of joined) groupOf.set(item, joined);
  }
  // An overlap names only the best of a lesson's rewordings, and a merge should take them all.
  const withRewordings = (item: Knowledge) => {
    const copies = copiesOf.get(item.id);
    return copies?.kind === 'reworded' && copies.members.length <= MAX_ITEMS ? copies.members : item;
  };
  const groups = new Map<Knowledge[], OverlapGroup>();
  for (const overlap of overlaps) {
    const [ours, theirs] = overlap.sides.map((item) => groupOf.get(item));
    const items = ours && ours === theirs ? ours : overlap.sides;
    if (!groups.get(items)?.overlaps.push(overlap))
      groups.set(items, { items: items.flatMap(withRewordings), overlaps: [overlap] });
  }
  return [...groups.values()];
}

/** Whether it shares more than a few words and is not a conflict, which has its own alert. */
export const isNotable = ({ conflictsOf }: Analysis, { overlaps }: OverlapGroup): boolean =>
  overlaps.some(
    ({ hint, similarity, sides }) =>
      (similarity >= MUCH_ALIKE || hint !== 'same subject') && !sides.every(({ id }) => conflictsOf.has(id)),
  );
