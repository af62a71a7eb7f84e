// A marks file holds what a team has decided about items whose own files stay untouched.

import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { Unreadable } from '../../lib/base/errors.ts';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { memoize } from '../../lib/base/memo.ts';
import { parseJsonObject } from '../../lib/formats/json.ts';
import { isObject } from '../../lib/formats/lenient-fields.ts';
import type { RecordFormat } from '../plan/plan.ts';

const marksFileSchema = z.looseObject({
  schema_version: z.number(),
  marks: z.custom<Record<string, unknown>>(isObject),
});

type MarksFile = z.infer<typeof marksFileSchema>;

const NO_MARKS: MarksFile = { schema_version: SCHEMA_VERSION, marks: {} };

/** A commit reads the file, writes it and reads it back. With thousands of marks, parsing it each time would be felt. */
let latest: { text: string; file: MarksFile } | undefined;

export function parseMarks(text: string): MarksFile {
  if (latest?.text === text) return latest.file;
  const { data: file } = marksFileSchema.safeParse(parseJsonObject(text));
  if (!file) throw new Unreadable('needs "schema_version" and "marks". Mend it, or restore it from git.');
  if (file.schema_version > SCHEMA_VERSION)
    throw new Unreadable(`is of version ${file.schema_version}, which needs a newer assay.`);
  latest = { text, file };
  return file;
}

const printed = memoize((mark: object) => JSON.stringify(mark));

/** One mark to a line, sorted, so that two reviewers' changes merge in git. */
function printMarks({ marks, ...rest }: MarksFile): string {
  const line = (key: string, value: unknown) =>
    `${JSON.stringify(key)}: ${isObject(value) ? printed(value) : JSON.stringify(value)}`;
  const header = Object.entries(rest).map(([key, value]) => `  ${line(key, value)},\n`);
  const lines = Object.keys(marks)
    .sort()
    .map((key) => `    ${line(key, marks[key])}`);
  return `{\n${header.join('')}  "marks": {\n${lines.join(',\n')}\n  }\n}\n`;
}

export const marksFormat: RecordFormat = {
  read(text) {
    const { marks } = text === null ? NO_MARKS : parseMarks(text);
    return (key, value) => isDeepStrictEqual(marks[key] ?? null, value);
  },
  write(text, changes) {
    const before = text === null ? NO_MARKS : parseMarks(text);
    const file = { ...before, marks: { ...before.marks } };
    for (const { key, after } of changes) {
      if (after === null) delete file.marks[key];
      else file.marks[key] = JSON.parse(JSON.stringify(after));
    }
    latest = { text: printMarks(file), file };
    return latest.text === printMarks(NO_MARKS) ? null : latest.text;
  },
};
