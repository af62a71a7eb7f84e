// A marks file holds what a team has decided about items whose own files stay untouched.
import * as z from 'zod';
import { Unreadable } from './errors.ts';
import { parseJsonObject } from './json.ts';
import { SCHEMA_VERSION } from './limits.ts';

const marksFileSchema = z.looseObject({
  schema_version: z.number(),
  marks: z.record(z.string(), z.unknown()),
});

export type MarksFile = z.infer<typeof marksFileSchema>;

export const noMarks = (): MarksFile => ({ schema_version: SCHEMA_VERSION, marks: {} });

export function parseMarks(text: string): MarksFile {
  const parsed = marksFileSchema.safeParse(parseJsonObject(text));
  if (!parsed.success)
    throw new Unreadable('needs "schema_version" and "marks". Mend it, or restore it from git.');
  if (parsed.data.schema_version > SCHEMA_VERSION) {
    throw new Unreadable(`is of version ${parsed.data.schema_version}, which needs a newer assay.`);
  }
  return parsed.data;
}

/** One mark to a line, sorted, so that two reviewers' changes merge in git. */
export function printMarks({ marks, ...rest }: MarksFile): string {
  const line = (key: string, value: unknown) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`;
  const header = Object.entries(rest).map(([key, value]) => `  ${line(key, value)},\n`);
  const lines = Object.keys(marks)
    .sort()
    .map((key) => `    ${line(key, marks[key])}`);
  return `{\n${header.join('')}  "marks": {\n${lines.join(',\n')}\n  }\n}\n`;
}
