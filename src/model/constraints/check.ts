// What a constraint looks for, and where.
//
// `ao` blocks every task on an unknown detector, and drops unknown keys from the index.
// So an assay-only check is stored in the unused `command` of a check that matches no file.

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
    detector: block({
      ...DETECTOR,
      regex: boolean,
      added_only: boolean,
      in_code: boolean,
      edits_only: boolean,
      /** What its regular expression matches, for people. */
      in_words: text,
    }),
  }),
);

type Fields<Parse extends typeof parseShared, Key extends keyof ReturnType<Parse>> = NonNullable<
  ReturnType<Parse>[Key]
>;
type Either<Key extends 'detector' | 'applies_to'> = Fields<typeof parseShared, Key> &
  Partial<Fields<typeof parseOwn, Key>>;
export type Detector = Either<'detector'>;

export interface Check {
  /** The id that waivers name. Missing while the check is being typed. */
  id?: string;
  detector: Detector | null;
  appliesTo: Either<'applies_to'> | null;
  /** The source of the check: an index record, or a finding's `compiler` block. */
  record: Record<string, unknown>;
  /** For an assay-only check: the fields embedded in `record`. */
  ownFields?: Record<string, unknown>;
}

/** The `kind` of a check on an agent's shell commands. */
export const FORBIDDEN_COMMAND = 'forbidden_command';

/** A release that knows only the first prefix passes over the second, and does not fail or misread such a check. */
const [OWN_PREFIX, LATER_PREFIX] = ['assay-check ', 'assay-check-2 '];
const NO_FILE = 'enforced-by-assay-alone';

function parseOrEmpty(source: string): Record<string, unknown> {
  try {
    return parseJsonObject(source);
  } catch {
    // The check then has no detector, which is reported.
    return {};
  }
}

export function parseCheck(record: Record<string, unknown>): Check {
  const shared = parseShared(record);
  const command = shared.detector?.command ?? '';
  const prefix = [OWN_PREFIX, LATER_PREFIX].find((each) => command.startsWith(each));
  const ownFields = prefix === undefined ? undefined : parseOrEmpty(command.slice(prefix.length));
  const { detector = null, applies_to: appliesTo = null } = ownFields ? parseOwn(ownFields) : shared;
  return { detector, appliesTo, record, ...(ownFields && { ownFields }) };
}

const prefixFor = ({ kind, in_code, edits_only }: Record<string, unknown>): string =>
  kind === FORBIDDEN_COMMAND || in_code || edits_only ? LATER_PREFIX : OWN_PREFIX;

/** Wraps an assay-only check in a record that `ao` ignores. */
export const assayOnlyRecord = (fields: { detector: Record<string, unknown> }) => ({
  applies_to: { scope: 'files', path_globs: [NO_FILE] },
  detector: {
    kind: 'content_pattern',
    mode: 'must_not_contain',
    pattern: NO_FILE,
    command: prefixFor(fields.detector) + JSON.stringify({ schema_version: SCHEMA_VERSION, ...fields }),
  },
});
