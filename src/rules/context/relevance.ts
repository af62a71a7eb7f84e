// BM25, scaled so that one telling word found once is worth about 1 in a store of any size. That lets the floor be absolute.

import { derived, memoizeRecent } from '../../lib/base/memo.ts';
import { COMMONPLACE } from '../scoring/cues.ts';
import { spellingsOf, Vocabulary } from '../search/spelling.ts';
import { synonymsOf } from '../search/synonyms.ts';
import { fold, termsOf, tokensOf } from '../search/terms.ts';
import { counterOf } from '../search/wording.ts';
import { matterOf } from './passages.ts';
import type { Source } from './trust.ts';

const K1 = 1.2;
const B = 0.75;
const MOST_TERMS = 200;
/** A word in the title or the tags counts as often as this. */
const TITLE_WEIGHT = 2;

/** Words that any task might use. A small store cannot tell that they are common, so this list does. */
const EVERYDAY = new Set([
  ...termsOf([...COMMONPLACE].join(' ')),
  ...termsOf(`please want like look show tell find give go let see seem know set put call start create build implement fix update remove
    new old first last next two one many today thanks ok yes file line page app feature support explain something anything`),
]);
const EVERYDAY_WEIGHT = 0.35;
/** What a word is still worth when every item has it. */
const COMMONEST_WEIGHT = 0.25;
const SYNONYM_WEIGHT = 0.6;
const FLOOR_PER_ROOT_WORD = 1 / 3;
/** Beside a much better match, a weak one is noise. */
const FRACTION_OF_BEST = 0.35;

export interface Relevance {
  value: number;
  /** The task's words that it holds, the most telling first. */
  matched: string[];
}

export interface Ranking {
  relevanceOf: ReadonlyMap<Source, Relevance>;
  /** How much each of the task's terms counts. */
  weights: ReadonlyMap<string, number>;
  /** The least relevance that is worth serving, among those whose best is given. */
  floorGiven(best: number): number;
}

/** Each term, with the word that it came from. */
function termsOfTask(task: string, respell: (word: string, terms: string[]) => string): Map<string, string> {
  const words = new Map<string, string>();
  for (const word of tokensOf(task.slice(0, 20_000))) {
    for (const term of termsOf(respell(word, termsOf(word))))
      if (words.size < MOST_TERMS && !words.has(term)) words.set(term, word);
  }
  return words;
}

/** A term's holders are looked for once, so that retyping a task costs only its new words. */
const indexOf = derived((sources: readonly Source[]) => {
  const stretches = sources.flatMap((source) => {
    const { labels, stretches: own } = matterOf(source);
    return own.map(({ wording, length }) => ({ source, labels, wording, length }));
  });
  const occurrencesOf = memoizeRecent((term: string) => {
    const countIn = counterOf(term);
    const frequencies = new Uint16Array(stretches.length);
    let holders = 0;
    let lastHolder: Source | undefined;
    stretches.forEach(({ source, labels, wording }, at) => {
      const frequency = countIn(wording) + (countIn(labels) > 0 ? TITLE_WEIGHT : 0);
      if (frequency === 0) return;
      frequencies[at] = frequency;
      holders += Number(source !== lastHolder);
      lastHolder = source;
    });
    return { frequencies, holders };
  });
  return {
    stretches,
    occurrencesOf,
    averageLength: stretches.reduce((sum, { length }) => sum + length, 0) / stretches.length,
  };
});

export function rank(sources: readonly Source[], task: string, { forgivesTypos = false } = {}): Ranking {
  const { stretches, occurrencesOf, averageLength } = indexOf(sources);
  const holdersOf = (term: string) => occurrencesOf(term).holders;
  const vocabulary = new Vocabulary();
  const words = termsOfTask(task, (word, terms) =>
    !forgivesTypos || terms.length === 0 || terms.some((term) => holdersOf(term) > 0)
      ? word
      : (spellingsOf(fold(word), sources, vocabulary)[0] ?? word),
  );
  const rarityAt = (holders: number) => Math.log(1 + (sources.length - holders + 0.5) / (holders + 0.5));
  const priorOf = (term: string) => (EVERYDAY.has(term) || /^\d+$/.test(term) ? EVERYDAY_WEIGHT : 1);
  const weightOf = (term: string, holders = holdersOf(term)) =>
    holders > 0 ? COMMONEST_WEIGHT + ((1 - COMMONEST_WEIGHT) * rarityAt(holders)) / rarityAt(1) : 0;
  const ideas = [...words]
    .map(([term, word]) => {
      const synonyms = synonymsOf(term).filter((other) => !words.has(other));
      const forms = [
        { term, weight: weightOf(term), word },
        ...synonyms.map((other) => ({
          term: other,
          weight: SYNONYM_WEIGHT * weightOf(other),
          word: `${word}≈${other}`,
        })),
      ];
      return forms
        .map((form) => ({
          ...form,
          ...occurrencesOf(form.term),
          weight: form.weight * Math.min(priorOf(term), priorOf(form.term)),
        }))
        .filter(({ weight }) => weight > 0);
    })
    .filter((forms) => forms.length > 0);
  const relevanceOf = new Map<Source, Relevance>();
  stretches.forEach(({ source, length }, at) => {
    const damping = K1 * (1 - B + (B * length) / averageLength);
    const found: { value: number; word: string }[] = [];
    let value = 0;
    for (const forms of ideas) {
      // Of a word and its synonyms, only the best match counts.
      let best = null;
      for (const { frequencies, weight, word } of forms) {
        const frequency = frequencies[at] as number;
        const own = (weight * frequency * (K1 + 1)) / (frequency + damping);
        if (own > (best?.value ?? 0)) best = { value: own, word };
      }
      if (!best) continue;
      found.push(best);
      value += best.value;
    }
    if (value <= (relevanceOf.get(source)?.value ?? 0)) return;
    const words = found.sort((a, b) => b.value - a.value).map(({ word }) => word);
    relevanceOf.set(source, { value, matched: words.filter((word, place) => words.indexOf(word) === place) });
  });
  const weights = new Map(ideas.flat().map(({ term, weight }) => [term, weight]));
  // A longer task matches more by chance, but not in proportion.
  const floor =
    FLOOR_PER_ROOT_WORD * Math.sqrt([...words.keys()].reduce((sum, term) => sum + priorOf(term), 0) || 1);
  return { relevanceOf, weights, floorGiven: (best) => Math.max(floor, FRACTION_OF_BEST * best) };
}
