// Which pairs of rules a maintainer would act on. People write a summary beside its detail, and a step in two procedures, on purpose.

import { groupsOf } from '../../lib/base/groups.ts';
import { memoize } from '../../lib/base/memo.ts';
import { codeBlocksIn } from '../../lib/markdown/ranges.ts';
import { isLeadIn } from '../../lib/markdown/rules.ts';
import { isRule, type Lesson } from '../../model/lessons/lesson.ts';
import { inReadingOrder } from '../../model/lessons/reading-order.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { similarity, termSetOf } from '../search/similarity.ts';
import { areLoadedTogether, meetBehindPointer } from './audience.ts';
import { areCopies } from './copies.ts';
import { differInValues } from './likeness.ts';
import { literalsOf, profileOf } from './profile.ts';
import { coversGlobs, differInConditions, ownHeadings, setsScope, withoutLabel } from './scopes.ts';

const MIN_REPEAT = 0.7;
/** Two rules that name the same code need fewer other words in common. */
const MIN_WITH_CODE = 0.6;
/** Fewer terms than this say too little to be a repeat. A step needs more, as procedures share the short ones. */
const [MIN_TERMS, MIN_TERMS_OF_STEP] = [3, 6];
/** The same words in more places than this are a part of a template. */
const MAX_PLACES = 6;

const isProse = ({ body }: Lesson) =>
  !isLeadIn(body) && !/^\s*\||```|~~~|^\W*\[[^\]]*\]\(\S+\)\W*$/.test(body);

const ownTermsOf = memoize(({ body }: { body: string }) => termSetOf(withoutLabel(body)));

/** Whether two rules are alike enough to be compared. A label before one makes them no less so. */
export const mayRepeat = (a: Knowledge, b: Knowledge, likeness: number): boolean =>
  likeness >= MIN_REPEAT ||
  (likeness >= MIN_WITH_CODE && literalsOf(profileOf(a)) !== '') ||
  (likeness >= MIN_REPEAT / 2 &&
    [a, b].some(({ body }) => withoutLabel(body) !== body) &&
    similarity(ownTermsOf(a), ownTermsOf(b)) >= MIN_REPEAT);

const MIN_SHARED_LINES = 3;

/** Whether two blocks of code under headings of one name have mostly the same lines, as when a tool has written its section twice. */
function repeatBlock(a: Lesson, b: Lesson): boolean {
  if (a.headings?.at(-1) !== b.headings?.at(-1) || a.headings?.join() === b.headings?.join()) return false;
  const [ours = [], theirs = []] = [a, b].map(({ body }) =>
    codeBlocksIn(body).flatMap(({ block }) =>
      block.content.split('\n').flatMap((line) => line.replace(/\s+/g, ' ').trim() || []),
    ),
  );
  const shared = ours.filter((line) => theirs.includes(line)).length;
  return shared >= MIN_SHARED_LINES && 2 * shared > Math.max(ours.length, theirs.length);
}

/** Whether one agent gets both, for the same work. */
export function holdTogether(a: Lesson, b: Lesson): boolean {
  const [globs = '', otherGlobs = ''] = [a.loading?.globs, b.loading?.globs];
  return (
    (areLoadedTogether(a, b) || meetBehindPointer(a, b)) &&
    !differInConditions(a, b) &&
    (coversGlobs(globs, otherGlobs) || coversGlobs(otherGlobs, globs)) &&
    [a, b].every(isProse)
  );
}

function isRepeat(a: Lesson, b: Lesson): boolean {
  if (a.path === b.path && repeatBlock(a, b)) return true;
  const [ours, theirs] = [profileOf(a), profileOf(b)];
  const own = [
    ownHeadings(a.headings ?? [], b.headings ?? []),
    ownHeadings(b.headings ?? [], a.headings ?? []),
  ];
  const scoped = own.filter((headings) => headings.some(setsScope)).length;
  const terms = Math.min(ours.terms.length, theirs.terms.length);
  const haveSameTerms = similarity(ours.terms, theirs.terms) === 1;
  const isRewording =
    own.flat().length === 0 &&
    a.context?.leadIn === b.context?.leadIn &&
    a.context?.caption === b.context?.caption &&
    ours.copyKey !== theirs.copyKey &&
    haveSameTerms;
  const hasStep = a.context?.isStep || b.context?.isStep;
  return (
    holdTogether(a, b) &&
    // Rules of one section share a subject, and parallel sections their wording. A part need not repeat a general rule in the same words.
    (a.path !== b.path || isRewording || (own.flat().length > 0 && scoped <= Number(haveSameTerms))) &&
    (hasStep
      ? ours.copyKey === theirs.copyKey && a.path !== b.path && terms >= MIN_TERMS_OF_STEP
      : terms >= MIN_TERMS) &&
    literalsOf(ours) === literalsOf(theirs) &&
    !differInValues(a.body, b.body)
  );
}

export const rulesByWords = memoize((lessons: readonly Lesson[]) =>
  groupsOf(lessons.filter(isRule), (rule) => profileOf(rule).copyKey),
);

/** Of the rules with these two texts, a pair that repeats itself to one client. */
export function repeatOf(lessons: readonly Lesson[], a: Knowledge, b: Knowledge): [Lesson, Lesson] | null {
  const [ours = [], theirs = []] = [a, b].map((item) => rulesByWords(lessons).get(profileOf(item).copyKey));
  if (ours.length > MAX_PLACES || theirs.length > MAX_PLACES) return null;
  for (const one of ours) {
    // Copies are a group already.
    const other = theirs.find((each) => each !== one && !areCopies(one, each) && isRepeat(one, each));
    if (other) return inReadingOrder(one, other) < 0 ? [one, other] : [other, one];
  }
  return null;
}

/** The rules whose words stand twice, in different contexts. */
export const wordForWordRepeatsIn = (lessons: readonly Lesson[]): [Lesson, Lesson][] =>
  [...rulesByWords(lessons).values()].flatMap(([first, second]) => {
    const pair = first && second && repeatOf(lessons, first, second);
    return pair ? [pair] : [];
  });
