// Learns from a team's decisions how likely it is to reject an item. Never changes a score.

import { countsOf } from '../../lib/base/groups.ts';
import { memoize, memoizeRecent, memoizeWithArgs } from '../../lib/base/memo.ts';
import { byId } from '../../lib/base/order.ts';
import { detailsOf } from '../../model/lessons/entry-details.ts';
import { isUnscored } from '../../model/lessons/lesson.ts';
import { describeReason } from '../../model/lessons/reason.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { hashOf, similarity, type TermSet, termSetOf } from '../search/similarity.ts';
import { fittedModel, oddsAt } from './model.ts';
import { generalTokensOf, wordingOf } from './wording.ts';

interface Example {
  body: string;
  /** The log odds that it is useful, by its score alone. */
  odds: number;
  /** Why it was rejected. Null if it was kept. */
  reason: string | null;
}

export interface Preferences {
  examples: readonly Example[];
  /** What each trait adds to the log odds that an item is kept. */
  weights: ReadonlyMap<number, number>;
}

export const NO_PREFERENCES: Preferences = { examples: [], weights: new Map() };

/** A larger store is sorted by score alone, as re-rating every item would delay each decision. */
export const MAX_SORTED_BY_PREFERENCES = 2000;
const MAX_EXAMPLES = 300;
export const MIN_REJECTIONS = 3;
/** Rejecting a duplicate or a secret says nothing about the team's preferences. */
const LEARNED_REASONS = ['vague', 'wrong', 'outdated', 'other', 'not_lesson', 'other_project'];
const RULE_ODDS = 1.5;
const READ_CHARACTERS = 1500;

/** The hashes of a text's n-grams and terms. Cached by the text, as a decision makes all the rules of its file anew. */
const traitsIn = memoizeRecent((text: string): TermSet => {
  const wording = [...wordingOf(generalTokensOf(text))].map(hashOf);
  return [...new Set([...wording, ...termSetOf(text)])].sort((a, b) => a - b);
}, 2 * MAX_SORTED_BY_PREFERENCES);

const traitsOf = memoize(({ body }: { body: string }) => traitsIn(body.slice(0, READ_CHARACTERS)));

const sigmoid = (odds: number) => 1 / (1 + Math.exp(-odds));

function sumWeights(weights: Preferences['weights'], traits: TermSet): number {
  let sum = 0;
  for (const trait of traits) sum += weights.get(trait) ?? 0;
  return sum / Math.sqrt(traits.length || 1);
}

const ROUNDS = 30;
/** Inverse regularization: the higher, the more a few decisions outweigh the fitted score. */
const TRUST = 60;
const STEP = 2;

/** Logistic regression on top of the score, so that only what the score gets wrong is learned. */
export function preferencesFrom(examples: readonly Example[]): Preferences {
  if (examples.filter(({ reason }) => reason !== null).length < MIN_REJECTIONS) return NO_PREFERENCES;
  const weights = new Map<number, number>();
  const shares = examples.map(() => 0);
  for (let round = 0; round < ROUNDS; round++)
    for (const [at, example] of examples.entries()) {
      const traits = traitsOf(example);
      const error = Number(example.reason === null) - sigmoid(example.odds + sumWeights(weights, traits));
      const step = STEP * (error - (shares[at] as number) / TRUST);
      shares[at] = (shares[at] as number) + step;
      for (const trait of traits)
        weights.set(trait, (weights.get(trait) ?? 0) + step / Math.sqrt(traits.length));
    }
  return { examples, weights };
}

const oddsOf = (item: Knowledge): number =>
  item.score === null || isUnscored(item) ? RULE_ODDS : oddsAt(fittedModel(), item.score);

/** Returns null for a rejection whose reason says nothing about preferences. */
const exampleOf = memoize((item: Knowledge): Example | null => {
  const { body } = item;
  if (item.status !== 'rejected') return { body, odds: oddsOf(item), reason: null };
  const reason = detailsOf(item).rejection?.reason ?? '';
  return LEARNED_REASONS.includes(reason)
    ? { body, odds: item.type === 'rule' ? RULE_ODDS : oddsOf(item), reason }
    : null;
});

function latest(items: readonly Knowledge[]): Example[] {
  const timeOf = (item: Knowledge) => (item.kind === 'entry' ? item.updatedAt : item.mark?.reviewed_at) ?? 0;
  const examples: Example[] = [];
  for (const item of items.toSorted((a, b) => timeOf(b) - timeOf(a) || byId(a, b))) {
    const example = exampleOf(item);
    if (example && examples.push(example) === MAX_EXAMPLES / 2) break;
  }
  return examples;
}

const cachedPreferences = memoizeWithArgs(
  (entries: Snapshot['entries'], lessons: Snapshot['lessons']): Preferences => {
    const rejections = latest(entries.filter(({ status }) => status === 'rejected'));
    if (rejections.length < MIN_REJECTIONS) return NO_PREFERENCES;
    const kept = [
      ...lessons.filter(({ review }) => review === 'kept'),
      ...entries.filter(({ approved, status }) => approved && status !== 'rejected'),
    ];
    return preferencesFrom([...rejections, ...latest(kept)].sort((a, b) => (a.body < b.body ? -1 : 1)));
  },
);

export const preferencesOf = ({ entries, lessons }: Snapshot): Preferences =>
  cachedPreferences(entries, lessons);

export const preferenceOdds = (preferences: Preferences, text: { body: string }): number =>
  preferences === NO_PREFERENCES ? 0 : sumWeights(preferences.weights, traitsOf(text));

/** Returns the probability that the team rejects the item. */
export const rejectionRisk = memoizeWithArgs((item: Knowledge, preferences: Preferences): number =>
  sigmoid(-oddsOf(item) - preferenceOdds(preferences, item)),
);

const ALIKE = 0.4;

export const isSimilarText = (one: { body: string }, other: { body: string }): boolean =>
  similarity(traitsOf(one), traitsOf(other)) >= ALIKE;

/** Returns a phrase such as "like 9 that you rejected as too vague". Null if no decided item is similar. */
export function describeSimilarDecisions({ examples }: Preferences, item: Knowledge): string | null {
  const alike = examples.filter((example) => example.body !== item.body && isSimilarText(example, item));
  const counts = countsOf(alike, (example) => example.reason);
  const [reason, times] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  if (times === undefined) return null;
  if (!reason) return `like ${times} that you kept`;
  return `like ${times} that you rejected${reason === 'other' ? '' : ` as ${describeReason({ code: reason, detail: '' })}`}`;
}
