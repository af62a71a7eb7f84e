// An agent's suggestion. Each is a file of its own, so that two branches' proposals merge.

import * as z from 'zod';
import { Unreadable } from '../../lib/base/errors.ts';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import type { Content } from '../../lib/formats/encoding.ts';
import { parseJsonObject } from '../../lib/formats/json.ts';
import { block, parserOf, text, time } from '../../lib/formats/lenient-fields.ts';
import { withUnixLines } from '../../lib/formats/line-endings.ts';
import { plural, quote } from '../../lib/text/words.ts';
import { stemOf } from '../paths.ts';
import { newerVersionAmong } from '../versions.ts';
import type { Scope } from '../vocabulary.ts';

const words = z
  .string()
  .transform(withUnixLines)
  .refine((value) => value.trim() !== '');

const parseStored = parserOf(() => {
  /** `key` identifies the lesson, and `text_hash` its text at the time. */
  const target = z.object({ id: z.string(), key: z.string(), title: text, text_hash: z.string() });
  const shared = {
    schema_version: z.literal(SCHEMA_VERSION),
    why: words,
    by: words,
    at: time,
    /** What a reader cited, as assay found it: the lines from `from` on, or the name that is `absent`. */
    evidence: z
      .array(
        z.object({
          path: text,
          line: z.number(),
          quote: text,
          absent: text,
          from: z.number(),
          code: z.array(z.string()),
        }),
      )
      .catch([]),
    declined: block({ reviewer: text, reviewed_at: time }),
  };
  return z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('edit'), targets: z.array(target).length(1), text: words, ...shared }),
    z.object({ kind: z.literal('merge'), targets: z.array(target).min(2), text: words, ...shared }),
    z.object({ kind: z.literal('reject'), targets: z.array(target).length(1), reason: words, ...shared }),
  ]);
});

type Stored = ReturnType<typeof parseStored>;

export type Citation = Stored['evidence'][number];

export interface Proposal extends Pick<Stored, 'targets' | 'evidence' | 'why' | 'by' | 'at' | 'declined'> {
  kind: 'proposal';
  id: string;
  path: string;
  file: Content;
  scope: Scope;
  change: Stored['kind'];
  title: string;
  /** The new text, or for a rejection its reason. */
  body: string;
}

const NEEDS: Record<string, string> = {
  kind: 'must be edit, merge or reject',
  targets: 'must name one lesson, or two or more for a merge, each with id, key and text_hash',
  schema_version: `must be ${SCHEMA_VERSION}`,
};

function readProposal(file: Content): Stored {
  const json = parseJsonObject(file.text);
  const newer = newerVersionAmong([json]);
  if (newer) throw new Unreadable(`is of version ${newer}, which needs a newer assay.`);
  try {
    return parseStored(json);
  } catch (error) {
    const key = String((error as z.ZodError).issues[0]?.path[0]);
    throw new Unreadable(
      `is not a proposal: its "${key}" ${NEEDS[key] ?? 'must be some text'}. Delete it, and file it again with \`assay propose\`.`,
    );
  }
}

export function parseProposal(path: string, file: Content, scope: Scope): Proposal {
  const stored = readProposal(file);
  const { kind: change, targets, why, evidence, by, at, declined } = stored;
  const others = change === 'merge' ? ` and ${plural(targets.length - 1, 'other')}` : '';
  return {
    kind: 'proposal',
    id: stemOf(path),
    title: `${change} ${quote(targets[0]?.title ?? '')}${others}`,
    body: stored.kind === 'reject' ? stored.reason : stored.text,
    ...{ path, file, scope, change, targets, why, evidence, by, at, declined },
  };
}
