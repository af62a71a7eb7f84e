// How one record is found in, and written back to, each kind of shared file.

import { isDeepStrictEqual } from 'node:util';
import type { Node } from 'jsonc-parser';
import { Refusal } from '../lib/base/errors.ts';
import { SCHEMA_VERSION } from '../lib/base/limits.ts';
import { parseJsonObject } from '../lib/formats/json.ts';
import { insertElements, nodeAt, patchJson, removeElement, treeOf } from '../lib/formats/json-patch.ts';
import { isObject, toText } from '../lib/formats/lenient-fields.ts';
import { fieldLine, withFieldLine } from '../lib/markdown/front-matter.ts';
import { findManagedBlock, withManagedBlock } from '../lib/markdown/managed-blocks.ts';
import { parseTree } from '../lib/markdown/tree.ts';
import { constraintRecords } from '../model/constraints/constraint.ts';
import { marksFormat } from '../model/lessons/mark-lists.ts';
import { jsonLinesFormat } from '../model/plan/json-records.ts';
import type { RecordChange, RecordFormat, RecordsStep } from '../model/plan/plan.ts';
import { STORES } from '../stores/all.ts';

const recordsIn = (text: string | null) => (text === null ? [] : constraintRecords(parseJsonObject(text)));
const positionOf = (records: unknown[], id: string) =>
  records.findIndex((record) => isObject(record) && toText(record.id) === id);

// Every run of the shell compiler resets this time, which is no reason to refuse a decision or its undo.
const withoutCompileTime = (record: unknown) => (isObject(record) ? { ...record, compiled_at: null } : null);

const NO_CONSTRAINTS = `${JSON.stringify({ schema_version: SCHEMA_VERSION, constraints: [] }, null, 2)}\n`;

function changeConstraint(text: string, { key: id, before, after }: RecordChange): string {
  const records = recordsIn(text);
  const at = positionOf(records, id);
  if (isObject(before) && isObject(after)) {
    const fields = Object.keys({ ...before, ...after }).filter(
      (field) => !isDeepStrictEqual(before[field], after[field]),
    );
    return patchJson(
      text,
      fields.map((field) => [['constraints', at, field], after[field]]),
    );
  }
  const list = nodeAt(treeOf(text), ['constraints']) as Node;
  if (isObject(after)) return insertElements(text, list, records.length, [after]);
  return at < 0 ? text : removeElement(text, list.children?.[at] as Node);
}

const constraintIndex: RecordFormat = {
  read(text) {
    const records = recordsIn(text);
    return (id, value) =>
      isDeepStrictEqual(withoutCompileTime(records[positionOf(records, id)]), withoutCompileTime(value));
  },
  write(text, changes) {
    const result = changes.reduce(changeConstraint, text ?? NO_CONSTRAINTS);
    return result === NO_CONSTRAINTS ? null : result;
  },
};

/** A record is a whole line, so that an undo restores its quotes and spacing. */
const frontMatter: RecordFormat = {
  read: (text) => (key, line) => text !== null && fieldLine(text, key) === line,
  write: (text, changes) =>
    changes.reduce(
      (result, { key, after }) => withFieldLine(result, key, after === null ? null : toText(after)),
      text ?? '',
    ),
};

const markedSection: RecordFormat = {
  markdown: { parse: parseTree, meant: (text) => parseTree(text).nodes },
  read: (text) => (name, section) => (findManagedBlock(text ?? '', name)?.text ?? null) === section,
  write: (text, changes) =>
    changes.reduce(
      (result, { key, after }) => withManagedBlock(result, key, after === null ? null : toText(after)),
      text ?? '',
    ) || null,
};

const headerLine = (key: string) => new RegExp(`^(# ${key}:) ?(.*)`, 'm');

/** `# Key: value` lines. One that another program has removed is skipped, and is no conflict. */
const commentHeader: RecordFormat = {
  read: (text) => (key, value) => (headerValue(text ?? '', key) ?? value) === value,
  write: (text, changes) =>
    text &&
    changes.reduce(
      (result, { key, after }) => result.replace(headerLine(key), (_, label) => `${label} ${after}`),
      text,
    ),
};

export const headerValue = (text: string, key: string): string | undefined => headerLine(key).exec(text)?.[2];

const OWN_FORMATS: Record<string, RecordFormat> = {
  'constraint-index': constraintIndex,
  'front-matter': frontMatter,
  marks: marksFormat,
  'marked-section': markedSection,
  'json-lines': jsonLinesFormat,
  'comment-header': commentHeader,
};

export function formatOf({ path, format: name }: Pick<RecordsStep, 'path' | 'format'>): RecordFormat {
  const tables = [OWN_FORMATS, ...STORES.map(({ formats = {} }) => formats)];
  const format = tables.find((table) => Object.hasOwn(table, name))?.[name];
  if (!format)
    throw new Refusal(`${path} was changed as "${name}", which only a newer assay can do. Upgrade assay.`);
  return format;
}
