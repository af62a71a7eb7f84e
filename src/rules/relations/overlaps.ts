// Pairs of lessons on one subject, for a person to compare. Words cannot tell a repeat from a correction, so each only gets a hint.

import { forEach, type Job } from '../../lib/base/job.ts';
import { isRule } from '../../model/lessons/lesson.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import type { Analysis } from './analysis.ts';
import { conflictBetween, differInValues, pointedDifferenceOf } from './likeness.ts';
import { pairKeyOf, profileOf } from './profile.ts';
import { undatedWordsOf } from './subjects.ts';

type Hint = 'says the same' | 'may correct it' | 'differs in a value' | 'same subject';

export interface Overlap {
  sides: [Knowledge, Knowledge];
  similarity: number;
  hint: Hint;
}

/** Below this similarity, two texts rarely share a subject. */
export const MIN_OVERLAP = 0.15;
const MUCH_ALIKE = 0.35;
const NEIGHBOURS = 10;
/** Rank penalty for texts that resemble many others. */
const CROWDING = 0.3;
/** Rank bonus for a pair that may disagree. */
const DISAGREEMENT = 0.05;

export function overlapOf(a: Knowledge, b: Knowledge, similarity: number): Overlap {
  const [ours, theirs] = [profileOf(a), profileOf(b)];
  const conflict = conflictBetween(ours, theirs);
  const isAlike = similarity >= MUCH_ALIKE;
  function hintOf(): Hint {
    if (conflict) return conflict.startsWith('a different value') ? 'differs in a value' : 'may correct it';
    if (isAlike && differInValues(undatedWordsOf(ours), undatedWordsOf(theirs))) return 'differs in a value';
    if (isAlike && pointedDifferenceOf(ours, theirs) === 'word') return 'may correct it';
    return isAlike ? 'says the same' : 'same subject';
  }
  return { sides: [a, b], similarity, hint: hintOf() };
}

/** Whether both are rules of one section, which share a subject on purpose. */
const areSiblings = (a: Knowledge, b: Knowledge): boolean =>
  a.kind === 'lesson' &&
  b.kind === 'lesson' &&
  isRule(a) &&
  a.path === b.path &&
  a.headings?.join() === b.headings?.join();

/** Returns the overlaps by rank, at most as many as there are texts. A group of copies is represented by its best. */
export function* overlapsIn(
  { current, subjects, conflicts }: Analysis,
  { marks }: Pick<Snapshot, 'marks'>,
): Job<Overlap[]> {
  const crowding = new Map<Knowledge, number>();
  const pairs = new Map<string, { a: Knowledge; b: Knowledge; similarity: number }>();
  yield* forEach('Finding overlaps', current, (a) => {
    const near = subjects()
      .near(profileOf(a), 0)
      .filter(({ item }) => item !== a && item.status !== 'rejected')
      .slice(0, NEIGHBOURS);
    crowding.set(a, near.reduce((sum, { similarity }) => sum + similarity, 0) / NEIGHBOURS);
    for (const { item: b, similarity } of near)
      if (similarity >= MIN_OVERLAP && !areSiblings(a, b)) pairs.set(pairKeyOf(a, b), { a, b, similarity });
  });
  const known = new Map(conflicts.map(({ sides }) => [pairKeyOf(...sides), sides]));
  const ranked = [...pairs]
    .filter(([key]) => !known.has(key) && !Object.hasOwn(marks.conflicts, key))
    .map(([, pair]) => ({
      ...pair,
      rank: pair.similarity - (CROWDING * ((crowding.get(pair.a) ?? 0) + (crowding.get(pair.b) ?? 0))) / 2,
    }))
    .sort((x, y) => y.rank - x.rank)
    .slice(0, 2 * current.length);
  const hinted: (Overlap & { rank: number })[] = [...known.values()].map(([a, b]) => ({
    ...overlapOf(a, b, subjects().between(profileOf(a), profileOf(b))),
    rank: 2,
  }));
  yield* forEach('Finding overlaps', ranked, ({ a, b, similarity, rank }) => {
    const overlap = overlapOf(a, b, similarity);
    const mayDisagree = overlap.hint === 'may correct it' || overlap.hint === 'differs in a value';
    hinted.push({ ...overlap, rank: rank + (mayDisagree ? DISAGREEMENT : 0) });
  });
  return hinted.sort((x, y) => y.rank - x.rank).slice(0, current.length);
}
