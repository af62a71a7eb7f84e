// Decides whether two texts are alike enough to be shown together, or conflict. Being alike never makes them copies.

import { diffArrays, diffWords } from 'diff';
import { withoutLeadingHeading } from '../../lib/markdown/title.ts';
import { maskSecrets } from '../../lib/text/secrets.ts';
import { bareTextOf } from '../../model/lessons/essence.ts';
import { similarity } from '../search/similarity.ts';
import { synonymsOf } from '../search/synonyms.ts';
import { termsOf } from '../search/terms.ts';
import { type Claim, describeDisagreement, disagreementOf } from './claims.ts';
import { claimsIn, isInEnglish, isLessonLike, namesOf, type Profile, wordsOf } from './profile.ts';

/** The minimum similarity of texts that are shown together. */
export const ALIKE = 0.6;
const REWORDED = 0.66;
/** Shorter texts are grouped only when they are the same: a few shared words prove nothing. */
const MIN_TERMS = 3;

/** Whether the text makes this claim. One that also makes its opponent's claim is weighing both sides. */
const makesClaim = (profile: Profile, { text }: Claim): boolean =>
  claimsIn(profile).some((claim) => claim.text === text);

/** Why the two conflict, or null. */
export function conflictBetween(a: Profile, b: Profile): string | null {
  const areAlike = similarity(a.terms, b.terms) >= ALIKE;
  for (const ours of claimsIn(a)) {
    for (const theirs of claimsIn(b)) {
      const how = disagreementOf(ours, theirs, areAlike);
      if (!how || makesClaim(b, ours) || makesClaim(a, theirs)) continue;
      // Advice about different files or functions may well differ.
      if (!isLessonLike(a) || !isLessonLike(b) || differInNames(a, b, `${ours.text} ${theirs.text}`))
        return null;
      return describeDisagreement(how, ours, theirs);
    }
  }
  return null;
}

/** Whether each text names a file, function or the like that the other does not, ignoring those in `except`. */
function differInNames(a: Profile, b: Profile, except = ''): boolean {
  const hasOwn = (one: Profile, other: Profile) => {
    const elsewhere = `${wordsOf(other)} ${except}`.toLowerCase();
    return namesOf(one).some((name) => /^\D/.test(name) && !elsewhere.includes(name));
  };
  return hasOwn(a, b) && hasOwn(b, a);
}

const SAME_WORDING = 0.7;

const WORD_OR_STOP = /[\p{L}\p{N}_]+|[.!?](?=\s|$)/gu;
const isStop = (token = '.') => /^[.!?]/.test(token);
/** A word with a capital within a sentence. */
const PROPER_NAME = /(?<=[a-z,] )\p{Lu}\w+/gu;

/**
 * A difference that is made on purpose, where a real rewording differs all over. It is a `word` if one text has
 * a name that the other lacks, or they are worded alike but for a word that is replaced, moved, or put into a
 * sentence. It is a `sentence` if each goes on with one of its own.
 */
export function pointedDifferenceOf(a: Profile, b: Profile): 'word' | 'sentence' | null {
  // Two people seldom give the same lesson the same title.
  const texts = [a, b].map(({ body }) => bareTextOf(withoutLeadingHeading(body)).slice(0, 2000));
  const [ours = [], theirs = []] = texts.map(
    (text): string[] =>
      text
        .toLowerCase()
        .replace(/\b(?:the|an?) /g, '')
        .match(WORD_OR_STOP) ?? [],
  );
  const names = texts.flatMap((text) => text.match(PROPER_NAME) ?? []).map((name) => name.toLowerCase());
  if (names.some((name) => ours.includes(name) !== theirs.includes(name))) return 'word';
  const parts = diffArrays(ours, theirs).map((part) => ({ ...part, isShared: !part.added && !part.removed }));
  const shared = parts.flatMap(({ isShared, value }) => (isShared ? value : [])).length;
  if (shared < SAME_WORDING * Math.min(ours.length, theirs.length)) return null;
  const termsAt = (at: number) => (parts[at]?.isShared === false ? termsOf(parts[at].value.join(' ')) : []);
  const differences = parts.map(({ value }, at) => {
    const beside = [...termsAt(at - 1), ...termsAt(at + 1)];
    const isMatched = (term: string) => [term, ...synonymsOf(term)].some((each) => beside.includes(each));
    const before = parts.slice(0, at).findLast(({ isShared }) => isShared);
    const after = parts.slice(at).find(({ isShared }) => isShared);
    const isFurtherSentence =
      before && isStop(before.value.at(-1)) && (isStop(value.at(-1)) || isStop(after?.value[0]));
    if (termsAt(at).length === 0 || termsAt(at).some(isMatched)) return null;
    return isFurtherSentence ? beside.length > 0 && 'sentence' : 'word';
  });
  return differences.includes('word') ? 'word' : differences.includes('sentence') ? 'sentence' : null;
}

/** Numbers, one-letter options and comparisons, which are too short to be terms. */
const valuesIn = (text: string) =>
  new Set(text.match(/\d+(?:\.\d+)*|(?<![\w-])-[A-Za-z]\b|[=!<>]=+|(?<=\w )[<>](?= \w)|\b[CF](?:\+\+|#)/g));

export function differInValues(a: string, b: string): boolean {
  const [ours, theirs] = [valuesIn(a), valuesIn(b)];
  return [...ours].some((value) => !theirs.has(value)) && [...theirs].some((value) => !ours.has(value));
}

/** Whether each text advises what the other denies, as "tabs, not spaces" and "spaces, not tabs" do with the same words. */
export function swapSides(a: Profile, b: Profile): boolean {
  const hasOnly = (profile: Profile, term: string, isPositive: boolean) => {
    const claims = claimsIn(profile).filter(({ subject }) => subject.includes(term));
    return claims.length > 0 && claims.every((claim) => claim.isPositive === isPositive);
  };
  const deniesAdviceOf = (one: Profile, other: Profile) =>
    claimsIn(one).some(
      ({ isPositive, subject }) =>
        !isPositive && subject.some((term) => hasOnly(one, term, false) && hasOnly(other, term, true)),
    );
  return deniesAdviceOf(a, b) && deniesAdviceOf(b, a);
}

export type Likeness = 'exact' | 'reworded' | 'template';

/** Returns how two non-conflicting texts are alike, or null if they are not. */
export function likenessOf(a: Profile, b: Profile): Likeness | null {
  const value = similarity(a.terms, b.terms);
  if (value < ALIKE || Math.min(a.terms.length, b.terms.length) < MIN_TERMS) return null;
  // In another language, the one word that differs may be "not".
  if (!isInEnglish(a) || !isInEnglish(b)) return null;
  if (!isLessonLike(a) && !isLessonLike(b)) return 'template';
  if (value < REWORDED || differInNames(a, b) || differInValues(wordsOf(a), wordsOf(b))) return null;
  return pointedDifferenceOf(a, b) || swapSides(a, b) ? null : 'reworded';
}

/** Returns what `other` says differently from `text`, as in `…run it on [-staging-] {+production+} first`. */
export function describeDifferences(text: Profile, other: Profile): string {
  const [ours = '', theirs = ''] = [text, other].map((each) =>
    maskSecrets(wordsOf(each).slice(0, 4000)).replace(/\s+/g, ' '),
  );
  return diffWords(ours, theirs, { ignoreCase: true })
    .map(({ value, added, removed }) =>
      added
        ? `{+${value.trim()}+} `
        : removed
          ? `[-${value.trim()}-] `
          : value.replace(/^(\s*(?:\S+ ){2}).{12,}?((?: \S+){2}\s*)$/, '$1…$2'),
    )
    .join('')
    .trim();
}
