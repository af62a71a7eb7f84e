import { memoizeLast } from '../model/memo.ts';

// A scan for the terms finds the matches; Fuse only proposes spellings. Fuse over whole texts is sixty times slower.

import Fuse from 'fuse.js';
import { CANDIDATE_PREFIX } from '../model/essence.ts';
import { memoize } from '../model/memo.ts';
import { fold } from './terms.ts';

export interface Searchable {
  id: string;
  title: string;
  description?: string;
  body: string;
}

const WORD = /[\p{L}\p{N}]{3,40}/gu;
/** Short words turn up in a hash by chance. */
const HASH = /[0-9a-f]{8,}$/;
const SHORTEST_TYPO = 4;

/** The title comes first, so that where a term is found says how much it counts. */
const haystackOf = memoize((item: Searchable) =>
  fold(`${item.title}\n${item.id.replace(HASH, '')}\n${item.description ?? ''}\n${item.body}`),
);

/** Kept from one key of a query to the next. */
const haystacksOf = memoizeLast((items: readonly Searchable[]) => items.map(haystackOf));

const seen = new WeakSet<Searchable>();
/** Words by length. It only grows, which does no harm: a word that is gone matches nothing. */
const vocabulary = new Map<number, Set<string>>();

/** Does ahead of time the work that a first search would do. */
export function prepareSearch(item: Searchable): void {
  if (seen.has(item)) return;
  seen.add(item);
  for (const word of haystackOf(item).match(WORD) ?? []) {
    vocabulary.set(word.length, (vocabulary.get(word.length) ?? new Set()).add(word));
  }
}

const prepareAll = memoizeLast((items: readonly Searchable[]) => items.forEach(prepareSearch));

const sortedLetters = (word: string): string => [...word].sort().join('');

/** Words of these items that the term could be a slip for. */
export function spellingsOf(term: string, items: readonly Searchable[]): string[] {
  if (term.length < SHORTEST_TYPO || !/\p{L}/u.test(term)) return [];
  prepareAll(items);
  const sharesAnEnd = (word: string) => word[0] === term[0] || word.slice(-2) === term.slice(-2);
  const mostErrors = term.length >= 8 ? 2 : 1;
  const letters = [...new Set(term)];
  // Fuse takes microseconds for each word, so it gets only those that have nearly all the letters.
  const hasLetters = (word: string) =>
    letters.reduce((lacking, letter) => lacking + Number(!word.includes(letter)), 0) <= mostErrors;
  const words: string[] = [];
  for (const extra of [-1, 0, 1, 2])
    for (const word of vocabulary.get(term.length + extra) ?? [])
      if (sharesAnEnd(word) && hasLetters(word)) words.push(word);
  // Fuse counts two swapped letters as two errors, so those get their own allowance.
  const isSwap = (word: string) => sortedLetters(word.slice(0, term.length)) === sortedLetters(term);
  const errors = (score = 1) => Math.round(score * term.length);
  return new Fuse(words, { includeScore: true, ignoreLocation: true, threshold: 2.01 / term.length })
    .search(term)
    .filter(({ item, score }) => errors(score) <= (isSwap(item) ? 2 : mostErrors))
    .slice(0, 8)
    .map(({ item }) => item);
}

function weightOf(haystack: string, spellings: readonly string[]): number {
  let best = 0;
  for (const spelling of spellings) {
    const at = haystack.indexOf(spelling);
    if (at < 0) continue;
    const startsWord = at === 0 || !/[a-z0-9]/.test(haystack.charAt(at - 1));
    best = Math.max(best, (at < haystack.indexOf('\n') ? 4 : 1) + Number(startsWord));
  }
  return best;
}

/**
 * The items that hold every term of the query, best first; equally good ones keep their order.
 * A term that occurs nowhere is taken for a typo.
 */
export function search<T extends Searchable>(items: readonly T[], query: string): T[] {
  const phrase = fold(query).trim();
  if (phrase === '') return [...items];
  const named =
    HASH.test(phrase) || phrase.startsWith(CANDIDATE_PREFIX)
      ? items.filter(({ id }) => id.includes(phrase))
      : [];
  if (named.length > 0) return named;
  const haystacks = haystacksOf(items);
  const terms = phrase
    .split(/\s+/)
    .map((term) =>
      haystacks.some((haystack) => haystack.includes(term)) ? [term] : spellingsOf(term, items),
    );
  const byWeight: T[][] = [];
  for (let at = 0; at < items.length; at++) {
    const haystack = haystacks[at] as string;
    let total = 0;
    for (let term = 0; term < terms.length && total >= 0; term++)
      total += weightOf(haystack, terms[term] as string[]) || Number.NEGATIVE_INFINITY;
    if (total < 0) continue;
    if (terms.length > 1) total += weightOf(haystack, [phrase]);
    byWeight[total] ??= [];
    byWeight[total]?.push(items[at] as T);
  }
  return ([] as T[]).concat(...byWeight.filter(Boolean).reverse());
}
