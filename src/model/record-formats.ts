// How one record is found in, and written back to, each kind of shared file.

import { isDeepStrictEqual } from 'node:util';
import { constraintRecords } from './constraint.ts';
import { fieldLine, withFieldLine } from './front-matter.ts';
import { parseJsonObject } from './json.ts';
import { type Patch, patchJson } from './json-patch.ts';
import { isObject, toText } from './lenient.ts';
import { findSection, withSection } from './marked-section.ts';
import { noMarks, parseMarks, printMarks } from './marks.ts';
import type { RecordChange, RecordsStep } from './plan.ts';

interface RecordFormat {
  /** Gives a test of whether the file holds `value` under `key`. A missing file or record is null. */
  read(text: string | null): (key: string, value: unknown) => boolean;
  write(text: string | null, changes: readonly RecordChange[]): string | null;
}

const recordsIn = (text: string | null) => (text === null ? [] : constraintRecords(parseJsonObject(text)));
const positionOf = (records: unknown[], id: string) =>
  records.findIndex((record) => isObject(record) && toText(record.id) === id);

// Every run of the shell compiler resets this time, which is no reason to refuse a decision or its undo.
const withoutCompileTime = (record: unknown) => (isObject(record) ? { ...record, compiled_at: null } : null);

const constraintIndex: RecordFormat = {
  read(text) {
    const records = recordsIn(text);
    return (id, value) =>
      isDeepStrictEqual(withoutCompileTime(records[positionOf(records, id)]), withoutCompileTime(value));
  },
  write(text, changes) {
    const records = recordsIn(text);
    const patches = changes.flatMap(({ key: id, before, after }): Patch[] => {
      if (!isObject(before) || !isObject(after))
        throw new TypeError('A constraint change needs both records.');
      return Object.keys({ ...before, ...after })
        .filter((field) => !isDeepStrictEqual(before[field], after[field]))
        .map((field) => [['constraints', positionOf(records, id), field], after[field]]);
    });
    return text === null ? null : patchJson(text, patches);
  },
};

/** A record is one whole line, so that an undo brings back its quotes and spacing. */
const frontMatter: RecordFormat = {
  read: (text) => (key, line) => text !== null && fieldLine(text, key) === line,
  write: (text, changes) =>
    changes.reduce(
      (result, { key, after }) => withFieldLine(result, key, after === null ? null : toText(after)),
      text ?? '',
    ),
};

const marks: RecordFormat = {
  read(text) {
    const stored = text === null ? {} : parseMarks(text).marks;
    return (key, value) => isDeepStrictEqual(stored[key] ?? null, value);
  },
  write(text, changes) {
    const file = text === null ? noMarks() : parseMarks(text);
    for (const { key, after } of changes) {
      if (after === null) delete file.marks[key];
      else file.marks[key] = after;
    }
    return isDeepStrictEqual(file, noMarks()) ? null : printMarks(file);
  },
};

const markedSection: RecordFormat = {
  read: (text) => (name, section) => (findSection(text ?? '', name)?.text ?? null) === section,
  write: (text, changes) =>
    changes.reduce(
      (result, { key, after }) => withSection(result, key, after === null ? null : toText(after)),
      text ?? '',
    ) || null,
};

export const RECORD_FORMATS: Record<RecordsStep['format'], RecordFormat> = {
  'constraint-index': constraintIndex,
  'front-matter': frontMatter,
  marks,
  'marked-section': markedSection,
};
