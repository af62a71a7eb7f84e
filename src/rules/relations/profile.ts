// The features by which texts are compared, computed once per item.

import { shortHash } from '../../lib/base/hash.ts';
import { memoize, memoizeOnDisk, memoizeRecent } from '../../lib/base/memo.ts';
import { withoutEmphasis } from '../../lib/markdown/inline.ts';
import { isForbidding } from '../../lib/markdown/rules.ts';
import { bareTextOf, hashOfBareText } from '../../model/lessons/essence.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { PERSONAL_KEY } from '../../model/paths.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { isLesson } from '../scoring/assessment.ts';
import { detailsIn, namesIn } from '../scoring/details.ts';
import { type TermSet, termSetOf } from '../search/similarity.ts';
import { type Claim, claimsOf, isNegated } from './claims.ts';

export interface Profile {
  hash: string;
  /** The same for copies: texts with the same words in the same order, whatever their case, spacing and markup. */
  copyKey: string;
  body: string;
  terms: TermSet;
  /** The same for all texts that differ only in their ids, paths and numbers. Empty when little else is left. */
  skeleton: string;
}

/** Anything with a digit, a slash or an underscore in it, or in backticks. */
const SLOT = /`[^`\n]*`|(?<![\w./-])[\w./-]{0,200}[\d/_][\w./-]*/g;
const MIN_FIXED_WORDS = 4;

/** Returns the bare text. It and its claims are computed on demand, as caching them for every item would double the memory. */
export const wordsOf = ({ body }: Profile): string => bareTextOf(body);

type Compared = Pick<Lesson, 'body' | 'headings'>;

const withImpliedNever = ({ body, headings }: Compared): string =>
  isForbidding(headings) && !isNegated(body) ? `Never ${body}` : body;

export const profileOf = memoizeOnDisk('profile', (item: Compared): Profile => {
  const body = withImpliedNever(item);
  const text = bareTextOf(body);
  const unslotted = text.length > 4000 ? '' : text.replace(SLOT, ' ');
  const fixed = unslotted.toLowerCase().match(/\p{L}+/gu) ?? [];
  const hash = hashOfBareText(text);
  const plain = withoutEmphasis(text);
  return {
    hash,
    copyKey: plain === text ? hash : hashOfBareText(plain),
    body,
    terms: termSetOf(text),
    skeleton: fixed.length < MIN_FIXED_WORDS ? '' : shortHash(fixed.join(' '), 12),
  };
});

export const isLessonLike = memoize((profile: Profile): boolean => isLesson(wordsOf(profile)));
export const isInEnglish = memoize(
  (profile: Profile): boolean => detailsIn(wordsOf(profile).slice(0, 1000)).isEnglish,
);

export const claimsIn = memoizeRecent((profile: Profile): Claim[] => claimsOf(wordsOf(profile)), 500);
export const namesOf = (profile: Profile): string[] =>
  namesIn(wordsOf(profile).slice(0, 4000)).map((name) => name.toLowerCase().replace(/[`()]/g, ''));

/** The key of the mark that allows two texts to coexist. */
export const pairKeyOf = (a: Knowledge, b: Knowledge): string =>
  (a.scope === 'personal' || b.scope === 'personal' ? PERSONAL_KEY : '') +
  [profileOf(a).hash, profileOf(b).hash].sort().join(' ');

/** A text's code spans, URLs and link targets, for comparing. */
export const literalsOf = ({ body }: Profile): string =>
  [...new Set(body.match(/`[^`]+`|(?<=\]\()[^\s):]+(?=\))|https?:\/\/[^\s)>]*[\w/]/g))].sort().join();
