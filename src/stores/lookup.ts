import type { Entry } from '../model/lessons/entry.ts';
import type { Lesson } from '../model/lessons/lesson.ts';
import { STORES } from './all.ts';
import type { Store } from './store.ts';

export const storeOf = ({ store }: Pick<Lesson, 'store'>): Store =>
  STORES.find(({ name }) => name === store) as Store;

export const isCurated = (lesson: Lesson): boolean => storeOf(lesson).isCurated === true;

/** Whether only assay serves the lesson to agents. assay cannot track the use of other lessons. */
export const isServedByUs = (lesson: Lesson): boolean =>
  !lesson.loading && storeOf(lesson).loadedBy === undefined;

/** Whether an item's tier decides anything. assay does not promote or reject another tool's lessons by it. */
export const hasTellingTier = (item: Entry | Lesson): boolean =>
  item.kind === 'entry' ? item.status !== 'rejected' || !item.original : isCurated(item);
