// Parses a text into claims, clause by clause, and detects when two claims disagree.

import { lazy } from '../../lib/base/memo.ts';
import { replaceCodeBlocks } from '../../lib/markdown/ranges.ts';
import { quote } from '../../lib/text/words.ts';
import { termsOf } from '../search/terms.ts';

export interface Claim {
  text: string;
  /** What it is about: its terms, without negations and values. */
  subject: readonly string[];
  negations: number;
  /** Flipped by each negation. */
  isPositive: boolean;
  /** For each pair of opposites used, keyed by its first word: whether the claim uses the second. */
  poles: ReadonlyMap<string, boolean>;
  values: readonly string[];
  /** What the claim says to use or choose. */
  choice: string;
  /** What follows "before" or "after". */
  anchor: readonly string[];
}

const MAX_CLAIMS = 12;

const distinct = (words: readonly string[]) => [...new Set(words)];

const OPPOSITES = `true:false required:optional
  sync:async synchronous:asynchronous synchronously:asynchronously safe:unsafe increase:decrease raise:lower ascending:descending
  mutable:immutable public:private sensitive:insensitive parallel:sequential parallel:serial supported:unsupported valid:invalid
  uppercase:lowercase accept:reject on:off before:after`;
const POSITIVE_OF = new Map(
  OPPOSITES.split(/\s+/).map((pair) => pair.split(':').reverse() as [string, string]),
);

const FIRST_POLES = new Set(POSITIVE_OF.values());

const NEGATION =
  /\b(?:disabled?|forbid(?:den)?|deny|disallow|exclude|out of(?<=\bkeep [\w ]{1,40}out of)|no longer|never|not|cannot|no(?!-)|avoid|stop(?= \w+ing)|without|unless|\w+n['’]t|dont)\b/g;

export const isNegated = (text: string): boolean => text.toLowerCase().search(NEGATION) >= 0;

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten'.split(' ');
const UNITS: [RegExp, unit: string, factor: number][] = [
  [/^(?:ms|milliseconds?)$/, 's', 0.001],
  [/^(?:s|secs?|seconds?)$/, 's', 1],
  [/^(?:mins?|minutes?)$/, 's', 60],
  [/^(?:h|hrs?|hours?)$/, 's', 3600],
  [/^days?$/, 's', 86_400],
  [/^weeks?$/, 's', 604_800],
  [/^(?:[kmg]i?b|%|px|x|times)$/, '', 1],
];
const NUMBER = /(?<![\w./#-])v?(\d+(?:[.,]\d+)*)(?![/-]|\.\w)\s?(%|[a-z]+)?/g;
/** A number after one of these is a setting; after any other word it may just be a name, as in "wave 2". */
const SETS_A_VALUE =
  /(?:\b(?:to|at|of|is|are|be|than|after|every|within|most|least|over|under|for|use|port|version|node|python|java|go|limit|timeout|size|max\w*|min\w*)|[=:])\s*[`"']?$/;
const CHOICE = /\b(?:use|prefer|choose|set \S+ to|defaults? to)\s+(?:the |an? )?[`"']?([a-z][\w.+@/-]*\w)/;
/** "The default branch is main" names one of several. "The build is slow" does not. */
const SETTING =
  /^\W*the (?:default \w+|(?:\w+ )?(?:branch|name|region|format|runner|owner|manager))\b.* is ([a-z][\w.+@/-]*\w)\W*$/;
const FILLER_WORDS =
  'use using prefer choose make sure ensure need time times fine okay ok good set keep enable allow include';
const filler = lazy(() => new Set(termsOf(FILLER_WORDS)));

function takeValues(clause: string): { rest: string; values: string[] } {
  const values: string[] = [];
  const spelled = clause
    .replace(/\btwice\b/g, '2 times')
    .replace(/\b(?:one|an?|(per)) (?=(?:second|minute|hour|day|week)\b)/g, (_, per = '') => `${per} 1 `)
    .replace(/\b[a-z]{3,5}\b/g, (word) =>
      NUMBER_WORDS.includes(word) && word !== 'one' ? String(NUMBER_WORDS.indexOf(word)) : word,
    );
  const rest = spelled.replace(NUMBER, (whole, digits: string, after = '', offset: number) => {
    const [, unit = '', factor = 0] = UNITS.find(([pattern]) => pattern.test(after)) ?? [];
    const isCount = /[^s]s$/.test(after) && !/^(?:is|was|has|does|means)$/.test(after);
    if (!factor && !isCount && !SETS_A_VALUE.test(spelled.slice(0, offset))) return whole;
    const number = digits.replace(/,(?=\d{3})/g, '');
    values.push(
      unit
        ? `${Math.round(Number(number) * factor * 1000) / 1000}${unit}`
        : number + (factor && after !== 'times' ? after : ''),
    );
    return factor ? ' ' : ` ${after}`;
  });
  return { rest, values: values.sort() };
}

function claimOf(text: string, isPositive: boolean): Claim {
  let negations = Number(!isPositive);
  const poles = new Map<string, boolean>();
  const { rest, values } = takeValues(text.toLowerCase());
  const plain = rest
    .replace(NEGATION, () => {
      negations++;
      return ' ';
    })
    .replace(/[a-z]+/g, (word) => {
      const first = POSITIVE_OF.get(word) ?? word;
      if (FIRST_POLES.has(first) && !poles.get(first)) poles.set(first, first !== word);
      return first;
    });
  return {
    text: text.trim(),
    subject: distinct(termsOf(plain).filter((term) => !filler().has(term))),
    negations,
    isPositive: negations % 2 === 0,
    poles,
    values,
    choice: (CHOICE.exec(plain) ?? SETTING.exec(plain))?.[1] ?? '',
    anchor: distinct(termsOf(/\bbefore\b([^,]*)/.exec(plain)?.[1] ?? '')),
  };
}

/** The last comma of a list, as in "never A, B, or C", ends no clause. */
const CLAUSE_END =
  /[.!?;](?:\s+|$)|\n\s*(?:\n|[-*#]|\d+[.)])\s*|\s[—–]\s|\s\((?=(?:never|not|no|avoid|don['’]t)\b)|,?\s+(?:because|since|so that|otherwise|but)\b|,\s+(?:so|as|which)\b|(?<!, [^,.;]{1,40}),\s+(?:or|and)\b/;
const ALTERNATIVE =
  /,?\s+(?:instead of|rather than)\s+|,\s+(?:not|never)\s+|\sover\s(?<=\b(?:use|prefer|favou?r|choose)\b.{1,80})/i;

export function claimsOf(text: string): Claim[] {
  const clauses = replaceCodeBlocks(text.slice(0, 2000), '.')
    .replace(/\*\*|`/g, '')
    .split(CLAUSE_END, MAX_CLAIMS);
  return clauses
    .flatMap((clause) => {
      const [wanted = '', other] = clause.replace(/\s+/g, ' ').split(ALTERNATIVE);
      const rest = other?.replace(/ \(.*/, '');
      if (!rest) return [claimOf(wanted, true)];
      // In "A instead of B in tests", "in tests" applies to both.
      const place = /\s(?:in|for|on|when|inside|across)\s.*/.exec(rest)?.[0] ?? '';
      const [chosen, refused] = [claimOf(wanted + place, true), claimOf(rest, false)];
      // In "list instead of List", both sides have the same terms.
      const gistOf = ({ subject, values }: Claim) => [...subject, ...values].sort().join();
      const claims = gistOf(chosen) === gistOf(refused) ? [chosen] : [chosen, refused];
      return claims.map((claim) => ({ ...claim, text: clause.trim() }));
    })
    .filter(({ subject }) => subject.length > 0);
}

const without = (a: readonly string[], b: readonly string[]): string[] =>
  a.filter((term) => !b.includes(term));

/** Whether one claim says "A before B" and the other "B before A". */
function isReordered(a: Claim, b: Claim): boolean {
  const movesAhead = (one: Claim, other: Claim) =>
    without(one.anchor, other.anchor).some((term) => other.subject.includes(term));
  return a.anchor.length > 0 && b.anchor.length > 0 && movesAhead(a, b) && movesAhead(b, a);
}

export type Disagreement = 'opposite advice' | 'a different value';

export const describeDisagreement = (how: Disagreement, a: Claim, b: Claim): string =>
  `${how}: ${quote(a.text)} against ${quote(b.text)}`;

/** Such a description with its quotes exchanged, for where the second text stands first. */
export const withQuotesSwapped = (description: string): string =>
  description.replace(/(".*") against (".*")$/, '$2 against $1');

/** Returns how two claims on one subject disagree, or null. One shared term is enough only if `textsAreAlike`. */
export function disagreementOf(a: Claim, b: Claim, textsAreAlike: boolean): Disagreement | null {
  let shared = 0;
  for (const term of a.subject) if (b.subject.includes(term)) shared++;
  if (shared < (textsAreAlike ? 1 : 2)) return null;
  const [onlyA, onlyB] = [without(a.subject, b.subject), without(b.subject, a.subject)];
  const opposites = [...a.poles].filter(([pair, isSecond]) => b.poles.get(pair) === !isSecond).length;
  // Two reversals cancel: "never A before B" agrees with "A after B".
  const agree = (Number(a.isPositive !== b.isPositive) + opposites + Number(isReordered(a, b))) % 2 === 0;
  const isChoice = (terms: string[], { choice }: Claim) =>
    choice !== '' && terms.length > 0 && terms.every((term) => termsOf(choice).includes(term));
  if (shared >= 2 && isChoice(onlyA, a) && isChoice(onlyB, b))
    return a.isPositive && b.isPositive ? 'a different value' : null;
  // If each names something that the other does not, they are about different subjects.
  if ((onlyA.length > 0 && onlyB.length > 0) || onlyA.length + onlyB.length > shared / 2) return null;
  const valuesDiffer =
    a.values.length > 0 && a.values.length === b.values.length && a.values.join() !== b.values.join();
  if (valuesDiffer) return agree ? 'a different value' : null;
  return agree ? null : 'opposite advice';
}
