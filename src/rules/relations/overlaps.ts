// Pairs of lessons on one subject, for a person to compare. Words cannot tell a repeat from a correction, so each only gets a hint.

import { forEach, type Job } from '../../lib/base/job.ts';
import { percent } from '../../lib/text/words.ts';
import { isRule, type Lesson } from '../../model/lessons/lesson.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { similarity as termSimilarity } from '../search/similarity.ts';
import type { Analysis } from './analysis.ts';
import { isNegated } from './claims.ts';
import {
  ALIKE,
  conflictBetween,
  differInValues,
  likenessOf,
  pointedDifferenceOf,
  swapSides,
} from './likeness.ts';
import { opposeOnCode } from './opposed-code.ts';
import { isInEnglish, literalsOf, type Profile, pairKeyOf, profileOf } from './profile.ts';
import { holdTogether, mayRepeat, repeatOf, wordForWordRepeatsIn } from './rule-repeats.ts';
import { differInConditions } from './scopes.ts';
import { undatedWordsOf } from './subjects.ts';

type Hint = 'says the same' | 'may correct it' | 'differs in a value' | 'same subject';

export interface Overlap {
  sides: [Knowledge, Knowledge];
  similarity: number;
  hint: Hint;
}

/** Only a copy is 100% alike: texts with the same terms can still differ. */
export const describeOverlap = ({ similarity, hint, sides: [a, b] }: Overlap): string =>
  a.body === b.body
    ? 'the same words, in another place'
    : `${percent(Math.min(similarity, 0.99))} alike: ${hint}`;

/** Below this similarity, two texts rarely share a subject. */
export const MIN_OVERLAP = 0.15;
export const MUCH_ALIKE = 0.35;
const NEIGHBOURS = 10;
/** Rank penalty for texts that resemble many others. */
const CROWDING = 0.3;
/** Rank bonus for a pair that may disagree. */
const DISAGREEMENT = 0.05;

/** Words can show only that two texts differ in their order or their small words. */
const saySame = (a: Profile, b: Profile): boolean =>
  a.copyKey === b.copyKey ||
  (isNegated(a.body) === isNegated(b.body) &&
    literalsOf(a) === literalsOf(b) &&
    (likenessOf(a, b) === 'reworded' || (termSimilarity(a.terms, b.terms) === 1 && isInEnglish(a))));

/** Only texts that are worded alike can be told apart by their words. Of the rest, only the subject is sure. */
function hintOf(a: Knowledge, b: Knowledge, conflict: string | null): Hint {
  const [ours, theirs] = [profileOf(a), profileOf(b)];
  if (conflict) return conflict.startsWith('a different value') ? 'differs in a value' : 'may correct it';
  if (termSimilarity(ours.terms, theirs.terms) < ALIKE) return 'same subject';
  if (differInValues(undatedWordsOf(ours), undatedWordsOf(theirs))) return 'differs in a value';
  if (swapSides(ours, theirs)) return 'may correct it';
  // A later lesson often corrects an earlier one. Rules are kept up together.
  if (pointedDifferenceOf(ours, theirs) === 'word')
    return isRule(a) && isRule(b) ? 'same subject' : 'may correct it';
  if (a.kind === 'lesson' && b.kind === 'lesson' && differInConditions(a, b)) return 'same subject';
  return saySame(ours, theirs) ? 'says the same' : 'same subject';
}

/** Whether two texts differ in a value or a name. That is too weak for a hint, and only orders the pairs. */
function mayDisagree({ sides, similarity, hint }: Overlap): boolean {
  const [ours, theirs] = [profileOf(sides[0]), profileOf(sides[1])];
  if (hint === 'may correct it' || hint === 'differs in a value') return true;
  return (
    similarity >= MUCH_ALIKE &&
    (differInValues(undatedWordsOf(ours), undatedWordsOf(theirs)) ||
      pointedDifferenceOf(ours, theirs) === 'word')
  );
}

/** `conflict` is the reason for one that is already known. */
export function overlapOf(a: Knowledge, b: Knowledge, similarity: number, conflict?: string): Overlap {
  const [ours, theirs] = [profileOf(a), profileOf(b)];
  // Two long rules often have one clause that seems to deny another.
  const areComparable = !(isRule(a) && isRule(b)) || termSimilarity(ours.terms, theirs.terms) >= ALIKE;
  const reason = conflict ?? (areComparable ? conflictBetween(ours, theirs) : null);
  return { sides: [a, b], similarity, hint: hintOf(a, b, reason) };
}

/** A path with a few words on it, as under "Key files". Such lines share their paths, and no subject. */
const isIndexLine = ({ body }: Knowledge): boolean =>
  /^\W{0,4}`[^`\s]*[/.][^`\s]*`\W{0,2} ?(?:[—–·:|]|--? )[^\n]{0,160}\s*$/.test(body);

/** The pair to offer for two texts on one subject, if there is one. A rule has to meet a higher bar than a lesson. */
function offerOf(
  { lessons }: Pick<Snapshot, 'lessons'>,
  a: Knowledge,
  b: Knowledge,
  similarity: number,
): Overlap['sides'] | null {
  if (isRule(a) && isRule(b)) return mayRepeat(a, b, similarity) ? repeatOf(lessons, a, b) : null;
  if ([a, b].some(isIndexLine)) return null;
  return similarity >= (isRule(a) || isRule(b) ? MUCH_ALIKE : MIN_OVERLAP) ? [a, b] : null;
}

/**
 * A new rule and an old one that is worded much alike, or takes the other side on the same code. Among old rules
 * such pairs are mostly meant, but the author of a new one may not have seen the other.
 */
export function overlapOfNewRule(
  { subjects }: Analysis,
  rule: Lesson,
  isOld: (rule: Lesson) => boolean,
): Overlap | undefined {
  for (const { item, similarity } of subjects().near(profileOf(rule), MIN_OVERLAP)) {
    if (item.kind !== 'lesson' || !isRule(item) || !isOld(item) || !holdTogether(item, rule)) continue;
    if (opposeOnCode(profileOf(item).body, profileOf(rule).body))
      return { sides: [item, rule], similarity, hint: 'may correct it' };
    if (similarity >= ALIKE) return overlapOf(item, rule, similarity);
  }
  return undefined;
}

/** Returns the overlaps by rank, at most as many as there are texts. A group of copies is represented by its best. */
export function* overlapsIn(
  { current, subjects, conflicts }: Analysis,
  snapshot: Pick<Snapshot, 'marks' | 'lessons'>,
): Job<Overlap[]> {
  const crowding = new Map<Knowledge, number>();
  const pairs = new Map<string, { a: Knowledge; b: Knowledge; similarity: number }>();
  yield* forEach('Finding overlaps', current, (a) => {
    const near = subjects()
      .near(profileOf(a), 0)
      .filter(({ item }) => item !== a && item.status !== 'rejected')
      .slice(0, NEIGHBOURS);
    crowding.set(a, near.reduce((sum, { similarity }) => sum + similarity, 0) / NEIGHBOURS);
    for (const { item, similarity } of near) {
      const sides = offerOf(snapshot, a, item, similarity);
      if (sides) pairs.set(pairKeyOf(...sides), { a: sides[0], b: sides[1], similarity });
    }
  });
  for (const [a, b] of wordForWordRepeatsIn(snapshot.lessons))
    pairs.set(pairKeyOf(a, b), { a, b, similarity: 1 });
  const known = new Map(conflicts.map((conflict) => [pairKeyOf(...conflict.sides), conflict]));
  const ranked = [...pairs]
    .filter(([key]) => !known.has(key) && !Object.hasOwn(snapshot.marks.conflicts, key))
    .map(([, pair]) => ({
      ...pair,
      rank: pair.similarity - (CROWDING * ((crowding.get(pair.a) ?? 0) + (crowding.get(pair.b) ?? 0))) / 2,
    }))
    .sort((x, y) => y.rank - x.rank)
    .slice(0, 2 * current.length);
  const hinted: (Overlap & { rank: number })[] = [...known.values()].map(({ sides: [a, b], reason }) => ({
    ...overlapOf(a, b, subjects().between(profileOf(a), profileOf(b)), reason),
    rank: 2,
  }));
  yield* forEach('Finding overlaps', ranked, ({ a, b, similarity, rank }) => {
    const overlap = overlapOf(a, b, similarity);
    hinted.push({ ...overlap, rank: rank + (mayDisagree(overlap) ? DISAGREEMENT : 0) });
  });
  return hinted.sort((x, y) => y.rank - x.rank).slice(0, current.length);
}
