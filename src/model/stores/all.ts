import type { Lesson } from '../lesson.ts';
import { claudeStore } from './claude.ts';
import { gstackStore } from './gstack.ts';
import { learnStore } from './learn.ts';
import type { MemoryStore } from './store.ts';

export const STORES: readonly MemoryStore[] = [learnStore, claudeStore, gstackStore];

export const storeAt = (path: string): MemoryStore | undefined => STORES.find((store) => store.owns(path));

/** Nothing for a lesson in `.agents/`. */
export const storeOf = ({ store }: Lesson): MemoryStore | undefined =>
  STORES.find(({ name }) => name === store);
