import * as z from 'zod';
import { newerVersionAmong } from './entry.ts';
import { Unreadable } from './errors.ts';
import { parseJsonObject } from './json.ts';
import { block, isObject, list, text, time, word } from './lenient.ts';
import { CONSTRAINT_INDEX } from './paths.ts';

export const CONSTRAINT_STATUSES = ['draft', 'active', 'retired'] as const;
export type ConstraintStatus = (typeof CONSTRAINT_STATUSES)[number];

const detectorSchema = z.object({
  kind: text,
  mode: text,
  pattern: text,
  exclude: text,
  companion: text,
  command: text,
  message: text,
});
const scopeSchema = z.object({ scope: text, issue_types: list, path_globs: list, languages: list });
const checkSchema = z.object({ applies_to: block(scopeSchema.shape), detector: block(detectorSchema.shape) });
const recordSchema = z.object({
  id: text,
  finding_id: text,
  title: text,
  status: word,
  source: text,
  compiled_at: time,
});

export type Detector = z.infer<typeof detectorSchema>;
export type Scope = z.infer<typeof scopeSchema>;

/** What to look for, and where. */
export interface Check {
  detector: Detector | null;
  scope: Scope | null;
  /** What they were read from: an index record, or a finding's `compiler` block. */
  record: Record<string, unknown>;
}

export function checkIn(record: Record<string, unknown>): Check {
  const { detector = null, applies_to: scope = null } = checkSchema.parse(record);
  return { detector, scope, record };
}

export interface Constraint extends Check {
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
      const { detector, scope } = checkIn(record);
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
        detector,
        scope,
        record,
        newerVersion: newerVersionAmong([index, record]),
      });
    }
  });
  return { constraints: [...constraints.values()], faults };
}
