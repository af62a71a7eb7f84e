import { posix } from 'node:path';
import { memoize } from '../../lib/base/memo.ts';
import { isRule, type Lesson } from '../../model/lessons/lesson.ts';
import { inReadingOrder } from '../../model/lessons/reading-order.ts';
import { isCurated, storeOf } from '../../stores/lookup.ts';
import type { Comparator } from './priority.ts';

/** The lesson's file or, if the lesson is a whole file, its folder or store. */
export const groupNameOf = memoize((lesson: Lesson): string => {
  const owner = storeOf(lesson).loadedBy;
  if (owner) return `${owner}'s memory`;
  return lesson.part ? lesson.path : `${posix.dirname(lesson.skill ? lesson.id : lesson.path)}/`;
});

const MAX_HEADINGS = 3;

/** A rule's headings, one per line. Deep headings and table columns are omitted, as they would make tiny groups. */
export const headingsOf = (lesson: Lesson): string =>
  (isRule(lesson) ? (lesson.headings ?? []) : [])
    .filter((heading) => !heading.includes(' · '))
    .slice(0, MAX_HEADINGS)
    .join('\n');

const rankOf = memoize((lesson: Lesson): number =>
  isRule(lesson) ? 0 : lesson.skill ? 0.5 : lesson.scope === 'personal' ? 3 : isCurated(lesson) ? 1 : 2,
);

/** Sorts lessons by group: rules first, in file order, then the other groups, each sorted by `compare`. */
export const byFileThen = memoize(
  (compare: Comparator): Comparator =>
    (a, b) => {
      if (a.kind !== 'lesson' || b.kind !== 'lesson') return compare(a, b);
      if (rankOf(a) !== rankOf(b)) return rankOf(a) - rankOf(b);
      if (isRule(a)) return inReadingOrder(a, b);
      const [nameA, nameB] = [groupNameOf(a), groupNameOf(b)];
      return nameA === nameB ? compare(a, b) : nameA < nameB ? -1 : 1;
    },
);
