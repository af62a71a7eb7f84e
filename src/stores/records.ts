import { groupsOf } from '../lib/base/groups.ts';
import { parseJsonLines } from '../lib/formats/json-lines.ts';
import type { Lesson, Share } from '../model/lessons/lesson.ts';
import { type Located, recordChange, type Stored, selectorOf } from '../model/plan/json-records.ts';
import { recordsStep } from '../model/plan/plan.ts';
import type { Moves } from './store.ts';

// For stores whose lessons are JSON records in a shared file.

export const whyNotBeside = (rival: Lesson | undefined): string | null =>
  rival ? `belongs where ${rival.id} now stands. Reject that one first.` : null;

export const recordMoves = (format: string): Moves => ({
  withdraw({ path, share }) {
    const { selector, records } = share as Share;
    return { share, steps: [recordsStep(path, format, recordChange(selector, records, []))] };
  },
  whyNotRestore: ({ share }, standing) =>
    share?.records.every(({ text }) => parseJsonLines(text).records.length === 1)
      ? whyNotBeside(standing.find((lesson) => lesson.share?.selector === share.selector))
      : 'has lost the record that it was. Mend its metadata, or restore the file from git.',
  restore: ({ path, share }) =>
    share ? [recordsStep(path, format, recordChange(share.selector, [], share.records))] : [],
});

/** Records by the selector that names them, in the order of the file. */
export const sharesAmong = (
  located: readonly Located[],
  identify: (record: Record<string, unknown>) => Record<string, string>,
): Map<string, Located[]> => groupsOf(located, ({ record }) => selectorOf(identify(record)));

export const shareOf = (selector: string, located: readonly Stored[]): Share => ({
  selector,
  records: located.map(({ at, text }) => ({ at, text })),
});
