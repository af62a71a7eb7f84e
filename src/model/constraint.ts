import * as z from 'zod';
import type { Content } from './content.ts';
import { newerVersionAmong } from './entry.ts';
import { Unreadable } from './errors.ts';
import { parseMarkdownFile } from './front-matter.ts';
import { parseJsonObject } from './json.ts';
import { block, isObject, list, text, time, word } from './lenient.ts';
import { CONSTRAINT_INDEX, stemOf } from './paths.ts';

export const CONSTRAINT_STATUSES = ['draft', 'active', 'retired'] as const;
export type ConstraintStatus = (typeof CONSTRAINT_STATUSES)[number];

const recordSchema = z.object({
  id: text,
  finding_id: text,
  title: text,
  status: word,
  source: text,
  compiled_at: time,
  applies_to: block({ scope: text, issue_types: list, path_globs: list, languages: list }),
  detector: block({
    kind: text,
    mode: text,
    pattern: text,
    exclude: text,
    companion: text,
    command: text,
    message: text,
  }),
});

type ConstraintRecord = z.infer<typeof recordSchema>;
export type Detector = NonNullable<ConstraintRecord['detector']>;
export type Scope = NonNullable<ConstraintRecord['applies_to']>;

export interface Constraint {
  kind: 'constraint';
  id: string;
  aliases: readonly string[];
  path: string;
  status: ConstraintStatus;
  title: string;
  body: string;
  date: number | null;
  findingId: string;
  source: string;
  detector: Detector | null;
  scope: Scope | null;
  /** The record as it stands in the index. */
  record: Record<string, unknown>;
  newerVersion: number | null;
}

/** The index's records, whatever each may hold. Go writes an empty list as null. */
export function constraintRecords(index: Record<string, unknown>): unknown[] {
  if (index.constraints === null) return [];
  if (Array.isArray(index.constraints)) return index.constraints;
  throw new Unreadable('has no "constraints" list. Mend it, or restore it from git.');
}

export function parseConstraintIndex(source: string): { constraints: Constraint[]; faults: string[] } {
  const index = parseJsonObject(source);
  const constraints = new Map<string, Constraint>();
  const faults: string[] = [];
  constraintRecords(index).forEach((record, position) => {
    const fields = recordSchema.safeParse(record).data;
    if (!fields?.id || !isObject(record)) {
      faults.push(`constraint number ${position + 1} has no "id". Give it one, or remove it.`);
    } else if (constraints.has(fields.id)) {
      faults.push(
        `lists "${fields.id}" more than once; only the first is shown. Remove or rename the others.`,
      );
    } else {
      const status = CONSTRAINT_STATUSES.find((known) => known === fields.status);
      if (!status)
        faults.push(
          `"${fields.id}" has the status "${fields.status}"; it counts as a draft. Activate or retire it.`,
        );
      const { detector, applies_to: scope } = fields;
      constraints.set(fields.id, {
        kind: 'constraint',
        id: fields.id,
        aliases: [],
        path: CONSTRAINT_INDEX,
        status: status ?? 'draft',
        title: fields.title || fields.id,
        body: [detector?.message, detector?.pattern, detector?.command, ...(scope?.path_globs ?? [])]
          .filter(Boolean)
          .join('\n'),
        date: fields.compiled_at,
        findingId: fields.finding_id || fields.id,
        source: fields.source,
        detector: detector ?? null,
        scope: scope ?? null,
        record,
        newerVersion: newerVersionAmong([index, record]),
      });
    }
  });
  return { constraints: [...constraints.values()], faults };
}

const findingSchema = z.object({
  status: word,
  detectability: word,
  source_artifact: text,
  pattern: text,
  summary: text,
});

export interface Finding {
  id: string;
  path: string;
  file: Content;
  fields: z.infer<typeof findingSchema>;
}

export function parseFinding(path: string, file: Content): Finding {
  if (file.text.trim() === '') throw new Unreadable('is empty. Restore it from git, or delete it.');
  return { id: stemOf(path), path, file, fields: findingSchema.parse(parseMarkdownFile(file.text).fields) };
}
