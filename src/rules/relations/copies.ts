import { posix } from 'node:path';
import { groupsOf } from '../../lib/base/groups.ts';
import { forEach, type Job } from '../../lib/base/job.ts';
import { isRule } from '../../model/lessons/lesson.ts';
import { inReadingOrder } from '../../model/lessons/reading-order.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { type Profile, profileOf } from './profile.ts';
import { haveSameContext } from './rule-copies.ts';

/** Items with identical text. */
export interface Copies {
  profile: Profile;
  items: Knowledge[];
}

export const includesRule = ({ items }: Copies): boolean => items.some(isRule);

function reviewRank(item: Knowledge): number {
  // A team's lesson always ranks above a personal copy of it.
  if (item.scope === 'personal') return -1;
  if (item.kind === 'lesson') return item.review === 'kept' ? 3 : 2;
  return Number(item.approved);
}

/** Some tools store a copy of advice as an anti-pattern. Keeping that copy would turn the advice into a warning. */
export const isWarning = ({ type = '', path }: { type?: string; path: string }): boolean =>
  /anti[-_]?pattern/i.test(`${type} ${posix.basename(path)}`);

/** Sorts by: kept, live, approved; then advice before warnings; then higher score; then older. */
export const bestCopyFirst = (a: Knowledge, b: Knowledge): number =>
  reviewRank(b) - reviewRank(a) ||
  Number(isWarning(a)) - Number(isWarning(b)) ||
  (b.score ?? 0) - (a.score ?? 0) ||
  (a.date ?? 0) - (b.date ?? 0) ||
  inReadingOrder(a, b);

/** An order that does not depend on which file was written last. */
export const byHash = (a: Copies, b: Copies): number => (a.profile.hash < b.profile.hash ? -1 : 1);

/** Groups the items by their words. The keys are the hashes of the first texts. */
export function* groupCopies(items: readonly Knowledge[]): Job<Map<string, Copies>> {
  const texts = new Map<string, Copies>();
  yield* forEach('Comparing', items, (item) => {
    const profile = profileOf(item);
    if (!texts.get(profile.copyKey)?.items.push(item)) texts.set(profile.copyKey, { profile, items: [item] });
  });
  return new Map([...texts.values()].map((text) => [text.profile.hash, text]));
}

/** Whether two items have the same words and, if they are rules, the same context. */
export const areCopies = (a: Knowledge, b: Knowledge): boolean =>
  profileOf(a).copyKey === profileOf(b).copyKey && haveSameContext(a, b);

/** The title of the note that an item is a line of. A journal's entry has a heading of its own, and stands alone. */
const noteTitleOf = (item: Knowledge): string =>
  item.kind === 'lesson' && !item.file.text.startsWith('#') ? (item.context?.title ?? '') : '';

/** Splits a group so that no rule is among items that it is no copy of, and no line of a note among those of another. */
export function splitByContext(members: readonly Knowledge[]): Knowledge[][] {
  const lessons = members.filter((item) => !isRule(item));
  const areOfSeveralNotes = new Set(lessons.map(noteTitleOf).filter(Boolean)).size > 1;
  const sets = areOfSeveralNotes ? [...groupsOf(lessons, noteTitleOf).values()] : [lessons];
  for (const rule of members.filter(isRule)) {
    const set = sets.find(
      (others) =>
        others.length > 0 && [others[0], others.at(-1)].every((other) => areCopies(rule, other as Knowledge)),
    );
    if (!set?.push(rule)) sets.push([rule]);
  }
  return sets;
}
