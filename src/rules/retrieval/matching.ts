import type { Source } from '../../snapshot/snapshot.ts';
import { type Ranking, type Relevance, rank } from './relevance.ts';
import { isChatter, isQuery } from './task.ts';
import { isBackground } from './trust.ts';

/** The result of matching items against a task or against files. */
export interface Candidates {
  matches: { source: Source; relevance: Relevance | null; reason: string }[];
  /** The nearest first. */
  misses: { source: Source; why(): string }[];
  /** The reason for items in neither list. */
  otherwise: string;
  /** The maximum number of matches to serve. */
  maxMatches: number;
  weights?: Ranking['weights'];
}

/** One shared term is chance, unless the task has no other. */
const MIN_TERMS = 2;
export const MAX_FOR_TASK = 5;

/** A query of one or two words is a search, so its thresholds are lower. */
const FOR_A_QUERY = { floor: 0, fraction: 0.35, background: 1, maxMatches: Number.POSITIVE_INFINITY };
const FOR_A_TASK = {
  /** Multiplied by the square root of the task's length: chance matches grow more slowly than that length. */
  floor: 0.45,
  /** A match under this fraction of the best one is noise. */
  fraction: 0.7,
  /** The weight of work items and research, which outnumber advice and are long enough to match by chance. */
  background: 0.5,
  maxMatches: MAX_FOR_TASK,
};

/** Splits items into matches and misses. Only items that pass `canBeServed` can raise the floor. */
export function matchTask(
  sources: readonly Source[],
  task: string,
  canBeServed: (source: Source) => boolean,
): Candidates {
  if (isChatter(task))
    return {
      matches: [],
      misses: [],
      otherwise: 'the prompt is only chatter or a notification',
      maxMatches: 0,
    };
  const { relevanceOf, weights, length, specificTerms } = rank(sources, task);
  const gate = isQuery(task) ? FOR_A_QUERY : FOR_A_TASK;
  const minTerms = specificTerms === 1 ? 1 : specificTerms === 0 && isQuery(task) ? 0 : MIN_TERMS;
  const shareOf = (source: Source) => (isBackground(source) ? gate.background : 1);
  const ranked = Array.from(relevanceOf, ([source, relevance]) => ({
    source,
    relevance,
    worth: relevance.value * shareOf(source),
  })).sort((a, b) => b.worth - a.worth);
  const best =
    ranked.find(({ source, relevance }) => relevance.terms >= minTerms && canBeServed(source))?.worth ?? 0;
  const minScore = gate.floor * Math.sqrt(length);
  // Once the best has cleared the floor, the others are measured against it.
  const forAdvice = best < minScore ? minScore : gate.fraction * best;

  const matches: Candidates['matches'] = [];
  const misses: Candidates['misses'] = [];
  for (const { source, relevance } of ranked) {
    const { value, terms, matched } = relevance;
    const floor = forAdvice / shareOf(source);
    const withWords = (reason: string) => `${reason}; matched ${matched().slice(0, 12).join(', ')}`;
    if (value < floor)
      misses.push({
        source,
        why: () => withWords(`relevance ${value.toFixed(2)} is under ${floor.toFixed(2)}`),
      });
    else if (terms < minTerms)
      misses.push({ source, why: () => withWords('one telling word is not enough') });
    else {
      const reason = withWords(`relevance ${value.toFixed(2)}, where ${floor.toFixed(2)} is needed`);
      matches.push({ source, relevance, reason });
    }
  }
  return {
    matches,
    misses,
    otherwise: 'it shares no word with the task',
    maxMatches: gate.maxMatches,
    weights,
  };
}
