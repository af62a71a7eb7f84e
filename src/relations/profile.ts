// What is compared of each text, worked out once.
import { isLesson } from '../curation/scoring/assess.ts';
import { namesIn } from '../curation/scoring/details.ts';
import type { Entry } from '../model/entry.ts';
import { contentHashOf, essenceOf } from '../model/essence.ts';
import { shortHash } from '../model/hash.ts';
import type { Lesson } from '../model/lesson.ts';
import { memoize } from '../model/memo.ts';
import { isPersonalPath, PERSONAL_KEY } from '../model/paths.ts';
import { type TermSet, termSetOf } from '../search/similarity.ts';
import { type Claim, claimsOf } from './claims.ts';

export type Knowledge = Entry | Lesson;

export interface Profile {
  hash: string;
  text: string;
  terms: TermSet;
  /** The same for all texts that differ only in their ids, paths and numbers. Empty when little else is left. */
  skeleton: string;
}

/** Anything with a digit, a slash or an underscore in it, or in backticks. */
const SLOT = /`[^`\n]*`|(?<![\w./-])[\w./-]{0,200}[\d/_][\w./-]*/g;
const FEWEST_FIXED_WORDS = 4;

export const profileOf = memoize((item: Pick<Knowledge, 'body'>): Profile => {
  const text = essenceOf(item.body) || item.body;
  const fixed =
    text.length > 4000
      ? []
      : (text
          .replace(SLOT, ' ')
          .toLowerCase()
          .match(/\p{L}+/gu) ?? []);
  return {
    hash: contentHashOf(item.body),
    text,
    terms: termSetOf(text),
    skeleton: fixed.length < FEWEST_FIXED_WORDS ? '' : shortHash(fixed.join(' '), 12),
  };
});

export const isLessonLike = memoize((profile: Profile): boolean => isLesson(profile.text));
export const claimsIn = memoize((profile: Profile): Claim[] => claimsOf(profile.text));
export const namesOf = memoize((profile: Profile): string[] =>
  namesIn(profile.text.slice(0, 4000)).map((name) => name.toLowerCase().replace(/[`()]/g, '')),
);

/** Names a pair of texts, for remembering that both stand. */
export const standingKeyOf = (a: Knowledge, b: Knowledge): string =>
  (isPersonalPath(a.path) || isPersonalPath(b.path) ? PERSONAL_KEY : '') +
  [profileOf(a).hash, profileOf(b).hash].sort().join(' ');
