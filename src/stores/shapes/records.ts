// For stores whose lessons are JSON records in a shared file.

import { groupsOf } from '../../lib/base/groups.ts';
import { parseJsonLines } from '../../lib/formats/json-lines.ts';
import type { Lesson, Part } from '../../model/lessons/lesson.ts';
import { type Located, recordChange, type Stored, selectorOf } from '../../model/plan/json-records.ts';
import { recordsStep } from '../../model/plan/plan.ts';
import type { StoreMoves } from '../store.ts';

export const whyOccupied = (rival: Lesson | undefined): string | null =>
  rival ? `belongs where ${rival.id} now stands. Reject that one first.` : null;

export const recordMoves = (format: string): StoreMoves => ({
  withdraw({ path, part }) {
    const { selector, records } = part as Part;
    return { part, steps: [recordsStep(path, format, recordChange(selector, records, []))] };
  },
  whyNotRestore: ({ share: part }, existing) =>
    part?.records.every(({ text }) => parseJsonLines(text).records.length === 1)
      ? whyOccupied(existing.find((lesson) => lesson.part?.selector === part.selector))
      : 'has lost the record that it was. Fix its metadata, or restore the file from git.',
  restore: ({ path, share: part }) =>
    part ? [recordsStep(path, format, recordChange(part.selector, [], part.records))] : [],
});

/** Groups records by selector, in file order. */
export const groupRecords = (
  located: readonly Located[],
  identify: (record: Record<string, unknown>) => Record<string, string>,
): Map<string, Located[]> => groupsOf(located, ({ record }) => selectorOf(identify(record)));

export const partOf = (selector: string, located: readonly Stored[]): Part => ({
  selector,
  records: located.map(({ at, text }) => ({ at, text })),
});

export const missingField = (field: string, record: Located | undefined): string[] =>
  record ? [`record ${record.at + 1} has no "${field}". Give it one, or remove it.`] : [];
