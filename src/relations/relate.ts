// How two texts stand to each other. When in doubt, they are unrelated: a wrong fold hides a lesson.
import { similarity } from '../search/similarity.ts';
import { termsOf } from '../search/terms.ts';
import { quote } from '../text/words.ts';
import { type Claim, disagreementOf } from './claims.ts';
import { claimsIn, isLessonLike, namesOf, type Profile } from './profile.ts';

/** The least similarity at which two texts can be copies. */
export const ALIKE = 0.6;
const REWORDED = 0.66;
/** From here on, one swapped word is more likely a synonym than another subject. */
const NEARLY_SAME = 0.88;

/** A text that also makes the other's claim is weighing both sides. */
const makes = (profile: Profile, { text }: Claim): boolean =>
  claimsIn(profile).some((claim) => claim.text === text);

/** Why the two conflict, or null. */
export function conflictBetween(a: Profile, b: Profile): string | null {
  const areAlike = similarity(a.terms, b.terms) >= ALIKE;
  for (const ours of claimsIn(a)) {
    for (const theirs of claimsIn(b)) {
      const how = disagreementOf(ours, theirs, areAlike);
      if (!how || makes(b, ours) || makes(a, theirs)) continue;
      // Advice about different files or functions may well differ.
      if (!isLessonLike(a) || !isLessonLike(b) || nameOtherThings(a, b, `${ours.text} ${theirs.text}`))
        return null;
      return `${how}: ${quote(ours.text)} against ${quote(theirs.text)}`;
    }
  }
  return null;
}

/** Whether each names a file, function or the like that the other does not, apart from those in `except`. */
function nameOtherThings(a: Profile, b: Profile, except = ''): boolean {
  const hasOwn = (one: Profile, other: Profile) => {
    const elsewhere = `${other.text} ${except}`.toLowerCase();
    return namesOf(one).some((name) => /^\D/.test(name) && !elsewhere.includes(name));
  };
  return hasOwn(a, b) && hasOwn(b, a);
}

/** The same sentence about something else: all terms in the same order, but for a stretch that each has its own way. */
function differInOnePlace(a: Profile, b: Profile): boolean {
  const [ours, theirs] = [termsOf(a.text), termsOf(b.text)];
  const shared = (own: string[], other: string[]) => own.filter((term) => other.includes(term));
  const [inOurs, inTheirs] = [shared(ours, theirs), shared(theirs, ours)];
  const firstOwn = (own: string[], other: string[]) => own.findIndex((term) => !other.includes(term));
  return (
    inOurs.join() === inTheirs.join() &&
    firstOwn(ours, theirs) > 0 &&
    firstOwn(ours, theirs) === firstOwn(theirs, ours)
  );
}

const numbersIn = ({ text }: Profile) => new Set(text.match(/\d+(?:\.\d+)*/g));

function giveOtherNumbers(a: Profile, b: Profile): boolean {
  const [ours, theirs] = [numbersIn(a), numbersIn(b)];
  return [...ours].some((number) => !theirs.has(number)) && [...theirs].some((number) => !ours.has(number));
}

/** One forbids and the other does not, though no single clause shows it. */
const differInStance = (a: Profile, b: Profile): boolean =>
  similarity(a.terms, b.terms) >= NEARLY_SAME &&
  claimsIn(a).some(({ isPositive }) => !isPositive) !== claimsIn(b).some(({ isPositive }) => !isPositive) &&
  !/\b(?:before|after|without|unless|instead|rather)\b/i.test(a.text + b.text);

export type Likeness = 'exact' | 'reworded' | 'template';

/** For two texts that do not conflict. */
export function likenessOf(a: Profile, b: Profile): Likeness | null {
  const value = similarity(a.terms, b.terms);
  if (value < ALIKE) return null;
  if (!isLessonLike(a) && !isLessonLike(b)) return 'template';
  if (value < REWORDED || nameOtherThings(a, b) || giveOtherNumbers(a, b) || differInStance(a, b))
    return null;
  return value < NEARLY_SAME && differInOnePlace(a, b) ? null : 'reworded';
}
