import type { Lesson } from '../model/lessons/lesson.ts';
import { claudeStore } from './claude/store.ts';
import { gstackStore } from './gstack/store.ts';
import { learnStore } from './learn/store.ts';
import type { MemoryStore } from './store.ts';

export const STORES: readonly MemoryStore[] = [learnStore, claudeStore, gstackStore];

export const storeAt = (path: string): MemoryStore | undefined => STORES.find((store) => store.owns(path));

/** Nothing for a lesson in `.agents/`. */
export const storeOf = ({ store }: Lesson): MemoryStore | undefined =>
  STORES.find(({ name }) => name === store);
