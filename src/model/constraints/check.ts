// What a constraint looks for, and where.
//
// The gate of `ao` blocks every task on a detector that it does not know, and `ao` drops unknown keys from the index.
// So a check that only assay can enforce is stored inside one that applies to no file, in a key that `ao` keeps and ignores there.

import * as z from 'zod';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { parseJsonObject } from '../../lib/formats/json.ts';
import { block, boolean, list, parserOf, text } from '../../lib/formats/lenient-fields.ts';

const SCOPE = { scope: text, issue_types: list, path_globs: list, languages: list };
const DETECTOR = {
  kind: text,
  mode: text,
  pattern: text,
  exclude: text,
  companion: text,
  command: text,
  message: text,
};

const parseShared = parserOf(() => z.object({ applies_to: block(SCOPE), detector: block(DETECTOR) }));
const parseOwn = parserOf(() =>
  z.object({
    applies_to: block({ ...SCOPE, except: list }),
    detector: block({ ...DETECTOR, regex: boolean, added_only: boolean }),
  }),
);

type Fields<Parse extends typeof parseShared, Key extends keyof ReturnType<Parse>> = NonNullable<
  ReturnType<Parse>[Key]
>;
type Either<Key extends 'detector' | 'applies_to'> = Fields<typeof parseShared, Key> &
  Partial<Fields<typeof parseOwn, Key>>;
export type Detector = Either<'detector'>;

export interface Check {
  /** What a waiver names. A check that is still being typed has none. */
  id?: string;
  detector: Detector | null;
  appliesTo: Either<'applies_to'> | null;
  /** What they were read from: an index record, or a finding's `compiler` block. */
  record: Record<string, unknown>;
  /** Only for a check that `ao` does not enforce: what is stored inside that record. */
  ownFields?: Record<string, unknown>;
}

const OWN_PREFIX = 'assay-check ';
const NO_FILE = 'enforced-by-assay-alone';

function objectIn(source: string): Record<string, unknown> {
  try {
    return parseJsonObject(source);
  } catch {
    // It then has no detector, which is reported.
    return {};
  }
}

export function checkIn(record: Record<string, unknown>): Check {
  const shared = parseShared(record);
  const carried = shared.detector?.command ?? '';
  const ownFields = carried.startsWith(OWN_PREFIX) ? objectIn(carried.slice(OWN_PREFIX.length)) : undefined;
  const { detector = null, applies_to: appliesTo = null } = ownFields ? parseOwn(ownFields) : shared;
  return { detector, appliesTo, record, ...(ownFields && { ownFields }) };
}

/** The record for a check that `ao` must leave alone. */
export const ownRecordOf = (fields: object) => ({
  applies_to: { scope: 'files', path_globs: [NO_FILE] },
  detector: {
    kind: 'content_pattern',
    mode: 'must_not_contain',
    pattern: NO_FILE,
    command: OWN_PREFIX + JSON.stringify({ schema_version: SCHEMA_VERSION, ...fields }),
  },
});
