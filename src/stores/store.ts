// What assay needs to know of a memory store other than `.agents/`. A further one is a file here, and its name in all.ts.

import type { Problem } from '../lib/base/errors.ts';
import { groupsOf } from '../lib/base/groups.ts';
import type { Content } from '../lib/formats/encoding.ts';
import type { Output } from '../model/constraints/finding.ts';
import type { Original } from '../model/lessons/entry.ts';
import type { Lesson, Share } from '../model/lessons/lesson.ts';
import type { Located, Stored } from '../model/plan/json-records.ts';
import { recordChange, selectorOf } from '../model/plan/json-records.ts';
import type { FileStep, RecordsStep, Step } from '../model/plan/plan.ts';
import { recordsStep } from '../model/plan/plan.ts';

/** What a store may look at to find its folder. */
export interface Machine {
  root: string;
  /** The checkout that a worktree belongs to. Otherwise the top of the repository, or the root. */
  mainRoot: string;
  /** `owner-repo`, from the address of `origin`. */
  originSlug: string;
  home: string;
  env: Record<string, string | undefined>;
  list(folder: string): string[];
  read(path: string): string | null;
}

/** What a store may know of the rest of the snapshot. */
export interface Holdings {
  lessons: readonly Lesson[];
  indexes: readonly Output[];
}

export interface MemoryStore {
  /** Starts its Library ids. */
  name: string;
  /** Who loads it without our help, if anyone does. */
  loadedBy?: string;
  /** It need not exist yet. */
  folderOn(machine: Machine): string;
  owns(path: string): boolean;
  read(path: string, file: Content): { lessons?: Lesson[]; index?: Output; faults?: string[] };
  /** Takes a lesson out. `share` is what must be kept besides its file, for `restore`. */
  withdraw(lesson: Lesson, holdings: Holdings): { steps: (FileStep | RecordsStep)[]; share?: Share };
  restore(original: Original, holdings: Holdings): Step[];
  /** Takes the whole file, or for a share only its words. */
  edit(lesson: Lesson, text: string, holdings: Holdings, now: number): Step[];
  facts(lesson: Lesson, holdings: Holdings, now: number): Record<string, string | false | null>;
  /** A word or two for its row in a list. */
  remark?(lesson: Lesson, holdings: Holdings): string;
  problems?(holdings: Holdings): Problem[];
}

/** For a store whose lessons are JSON records in one file. */
export function recordMoves(format: RecordsStep['format']): Pick<MemoryStore, 'withdraw' | 'restore'> {
  return {
    withdraw({ path, share }) {
      const { selector, records } = share as Share;
      return { share, steps: [recordsStep(path, format, recordChange(selector, records, []))] };
    },
    restore: ({ path, share }) =>
      share ? [recordsStep(path, format, recordChange(share.selector, [], share.records))] : [],
  };
}

/** Records by the selector that names them, in the order of the file. */
export const sharesAmong = (
  located: readonly Located[],
  identify: (record: Record<string, unknown>) => Record<string, string>,
): Map<string, Located[]> => groupsOf(located, ({ record }) => selectorOf(identify(record)));

export const shareOf = (selector: string, located: readonly Stored[]): Share => ({
  selector,
  records: located.map(({ at, text }) => ({ at, text })),
});
