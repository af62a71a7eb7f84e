// BM25, scaled so that one telling word found once is worth about 1 in a store of any size. That lets the floor be absolute.

import { derived, memoizeRecent } from '../../lib/base/memo.ts';
import { stemsOf } from '../search/languages.ts';
import { spellingsOf, Vocabulary } from '../search/spelling.ts';
import { synonymsOf } from '../search/synonyms.ts';
import { fold, termsOf } from '../search/terms.ts';
import { counterOf } from '../search/wording.ts';
import { matterOf } from './passages.ts';
import { isEveryday, wordsOfTask } from './task.ts';
import type { Source } from './trust.ts';

const K1 = 1.2;
const B = 0.75;
const MOST_TERMS = 200;
/** A word in the title or the tags counts as often as this. */
const TITLE_WEIGHT = 2;
const EVERYDAY_WEIGHT = 0.5;
/** What a word is still worth when every item has it: in a tiny store, and in one of a telling size. */
const COMMONEST_WEIGHT = { tiny: 0.5, telling: 0.1 };
const SYNONYM_WEIGHT = 0.6;
/** From this many items on, it means something that a word is common in the store, or missing from it. */
const TELLING_SIZE = 100;

export interface Relevance {
  value: number;
  /** The task's words that it holds, the most telling first. */
  matched: string[];
  /** How many of the task's terms it holds. An identifier has several, and an everyday word counts half. */
  terms: number;
}

export interface Ranking {
  relevanceOf: ReadonlyMap<Source, Relevance>;
  /** How much each of the task's terms counts. */
  weights: ReadonlyMap<string, number>;
  /** The task's length in telling words. One that the store lacks counts up to double. */
  length: number;
  /** How many of its terms are no everyday words. */
  telling: number;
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
    sources,
    size: Math.min(1, sources.length / TELLING_SIZE),
    stretches,
    occurrencesOf,
    averageLength: stretches.reduce((sum, { length }) => sum + length, 0) / stretches.length,
    languages: [...new Set(sources.flatMap((source) => matterOf(source).language ?? []))],
  };
});

type Index = ReturnType<typeof indexOf>;

/** Each term, with the word that it came from. */
function termsOfTask({ sources, occurrencesOf, languages }: Index, task: string, forgivesTypos: boolean) {
  const vocabulary = new Vocabulary();
  const words = new Map<string, string>();
  for (const word of wordsOfTask(task, languages)) {
    const terms = termsOf(word);
    const forms = [...terms, ...languages.flatMap((language) => stemsOf(language, word))];
    const isTypo =
      forgivesTypos && terms.length > 0 && forms.every((term) => occurrencesOf(term).holders === 0);
    for (const term of isTypo ? termsOf(spellingsOf(fold(word), sources, vocabulary)[0] ?? word) : terms)
      if (words.size < MOST_TERMS && !words.has(term)) words.set(term, word);
  }
  return words;
}

const priorOf = (term: string) => (isEveryday(term) ? EVERYDAY_WEIGHT : 1);

/** For each term of the task, the forms of it that some item has: itself, its stems in other languages, and its synonyms. */
function ideasOf({ sources, size, occurrencesOf, languages }: Index, words: ReadonlyMap<string, string>) {
  const commonest = size * COMMONEST_WEIGHT.telling + (1 - size) * COMMONEST_WEIGHT.tiny;
  const rarityAt = (holders: number) => Math.log(1 + (sources.length - holders + 0.5) / (holders + 0.5));
  return [...words].map(([own, word]) => {
    const stems = termsOf(word).length === 1 ? languages.flatMap((language) => stemsOf(language, word)) : [];
    const synonyms = synonymsOf(own).filter((other) => !words.has(other));
    const forms = [
      ...[own, ...stems].map((term) => ({ term, word, share: 1 })),
      ...synonyms.map((term) => ({ term, word: `${word}≈${term}`, share: SYNONYM_WEIGHT })),
    ].flatMap((form) => {
      const { frequencies, holders } = occurrencesOf(form.term);
      const rarity = commonest + ((1 - commonest) * rarityAt(holders)) / rarityAt(1);
      const weight = form.share * rarity * Math.min(priorOf(own), priorOf(form.term));
      return holders > 0 ? { ...form, frequencies, weight } : [];
    });
    return { prior: priorOf(own), forms };
  });
}

export function rank(sources: readonly Source[], task: string, { forgivesTypos = false } = {}): Ranking {
  const index = indexOf(sources);
  const ideas = ideasOf(index, termsOfTask(index, task, forgivesTypos));
  const relevanceOf = new Map<Source, Relevance>();
  index.stretches.forEach(({ source, length }, at) => {
    const damping = K1 * (1 - B + (B * length) / index.averageLength);
    const found: { value: number; word: string }[] = [];
    let value = 0;
    let terms = 0;
    for (const { prior, forms } of ideas) {
      // Of a word's forms, only the best match counts.
      let best = null;
      for (const { frequencies, weight, word } of forms) {
        const frequency = frequencies[at] as number;
        const own = (weight * frequency * (K1 + 1)) / (frequency + damping);
        if (own > (best?.value ?? 0)) best = { value: own, word };
      }
      if (!best) continue;
      found.push(best);
      value += best.value;
      terms += prior;
    }
    if (value <= (relevanceOf.get(source)?.value ?? 0)) return;
    const words = found.sort((a, b) => b.value - a.value).map(({ word }) => word);
    relevanceOf.set(source, { value, matched: [...new Set(words)], terms });
  });
  return {
    relevanceOf,
    weights: new Map(ideas.flatMap(({ forms }) => forms).map(({ term, weight }) => [term, weight])),
    length: ideas.reduce((sum, { prior, forms }) => sum + prior * (forms.length > 0 ? 1 : 1 + index.size), 0),
    telling: ideas.filter(({ prior }) => prior === 1).length,
  };
}
