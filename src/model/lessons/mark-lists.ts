// All marks of one kind in one file: the user's own, and a team's in version 1.

import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { Unreadable } from '../../lib/base/errors.ts';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { parseJsonObject } from '../../lib/formats/json.ts';
import { isObject } from '../../lib/formats/lenient-fields.ts';
import type { RecordFormat } from '../plan/plan.ts';

const marksFileSchema = z.looseObject({
  schema_version: z.number(),
  marks: z.custom<Record<string, unknown>>(isObject),
});

type MarksFile = z.infer<typeof marksFileSchema>;

const NO_MARKS: MarksFile = { schema_version: SCHEMA_VERSION, marks: {} };

export function parseMarks(text: string): MarksFile {
  const { data: file } = marksFileSchema.safeParse(parseJsonObject(text));
  if (!file) throw new Unreadable('needs "schema_version" and "marks". Fix it, or restore it from git.');
  if (file.schema_version > SCHEMA_VERSION)
    throw new Unreadable(`is of version ${file.schema_version}, which needs a newer assay.`);

  return file;
}

export function formatMarks({ marks, ...rest }: MarksFile): string {
  const line = (key: string, value: unknown) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`;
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
    const file: MarksFile = text === null ? { ...NO_MARKS, marks: {} } : parseMarks(text);
    for (const { key, after } of changes) {
      if (after === null) delete file.marks[key];
      else file.marks[key] = after;
    }
    const printed = formatMarks(file);
    return printed === formatMarks(NO_MARKS) ? null : printed;
  },
};
