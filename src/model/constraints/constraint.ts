import { Unreadable } from '../../lib/base/errors.ts';
import { parseJsonObject } from '../../lib/formats/json.ts';
import { block, isObject, parserOf, text, time, word } from '../../lib/formats/lenient-fields.ts';
import { CONSTRAINT_INDEX } from '../paths.ts';
import { newerVersionAmong } from '../versions.ts';
import { CONSTRAINT_STATUSES, type ConstraintStatus } from '../vocabulary.ts';
import { type Check, parseCheck } from './check.ts';

const parseFields = parserOf(() =>
  block({ id: text, finding_id: text, title: text, status: word, source: text, compiled_at: time }),
);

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

/** Returns the index's records, unvalidated. Go writes an empty list as null. */
export function constraintRecords(index: Record<string, unknown>): unknown[] {
  if (index.constraints === null) return [];
  if (Array.isArray(index.constraints)) return index.constraints;
  throw new Unreadable('has no "constraints" list. Fix it, or restore it from git.');
}

const toStatus = (word: string | undefined) => CONSTRAINT_STATUSES.find((known) => known === word);

/** Null for a record without an id. */
export function parseConstraint(record: unknown, index: unknown = null): Constraint | null {
  const fields = parseFields(record);
  if (!fields?.id || !isObject(record)) return null;
  const check = parseCheck(record);
  const { detector, appliesTo } = check;
  return {
    kind: 'constraint',
    id: fields.id,
    aliases: [],
    path: CONSTRAINT_INDEX,
    status: toStatus(fields.status) ?? 'draft',
    title: fields.title || fields.id,
    body: [detector?.message, detector?.pattern, detector?.command, ...(appliesTo?.path_globs ?? [])]
      .filter(Boolean)
      .join('\n'),
    date: fields.compiled_at,
    findingId: fields.finding_id || fields.id,
    source: fields.source,
    ...check,
    newerVersion: newerVersionAmong([index, record, check.ownFields]),
  };
}

export function parseConstraintIndex(source: string): { constraints: Constraint[]; faults: string[] } {
  const index = parseJsonObject(source);
  const constraints = new Map<string, Constraint>();
  const faults = constraintRecords(index).flatMap((record, position) => {
    const constraint = parseConstraint(record, index);
    if (!constraint) return `constraint number ${position + 1} has no "id". Give it one, or remove it.`;
    const { id } = constraint;
    if (constraints.has(id))
      return `lists "${id}" more than once; only the first is shown. Remove or rename the others.`;
    constraints.set(id, constraint);
    const status = parseFields(record)?.status;
    return toStatus(status)
      ? []
      : `"${id}" has the status "${status}"; it counts as a draft. Activate or retire it.`;
  });
  return { constraints: [...constraints.values()], faults };
}
