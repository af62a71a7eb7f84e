// The marks of one decision are one file, named by its content and never changed. So two branches never write
// different bytes to one path. A later mark names the files whose mark for its key it replaces.

import * as z from 'zod';
import { Unreadable } from '../../lib/base/errors.ts';
import { shortHash } from '../../lib/base/hash.ts';
import { type Content, utf8 } from '../../lib/formats/encoding.ts';
import { parseJsonObject } from '../../lib/formats/json.ts';
import { block, parserOf, text, time, toNumber, toText, word } from '../../lib/formats/lenient-fields.ts';
import { MARK_KINDS, MARKS, type MarkKind, slug } from '../paths.ts';

const VERSION = 3;

export interface NewMark {
  kind: MarkKind;
  key: string;
  /** Null only cancels the marks that it replaces. */
  value: unknown;
  /** The `id` of each mark that it replaces, and whose file stays. */
  replaces?: readonly string[];
}

export interface Mark extends NewMark {
  path: string;
  /** Set if the file holds only this mark, and so can be removed with it. */
  file?: Content;
  /** Tells it from other marks for its key. For version 1, the hash of its value. */
  id?: string;
}

export const hashOfMark = (value: unknown): string => shortHash(JSON.stringify(value), 10);

const lastWordsOf = (name: string): string => /(?:^|-)(.{0,40})$/.exec(name)?.[1] ?? name.slice(-40);

/** `id` is given only to rewrite a file whose marks others may name. */
export function marksFile(marks: readonly NewMark[], id?: string) {
  const lines = marks
    .map(({ kind, key, value, replaces }) =>
      JSON.stringify({ kind, key, mark: value, replaces: replaces?.length ? replaces : undefined }),
    )
    .sort();
  const hash = id ?? shortHash(lines.join(), 10);
  const [{ kind, key }] = marks as [NewMark];
  const name = [kind, marks.length === 1 && lastWordsOf(slug(key)), hash].filter(Boolean).join('-');
  const source = `{"schema_version":${VERSION},"id":"${hash}","marks":[\n${lines.join(',\n')}\n]}\n`;
  return { path: `${MARKS}/${name}.json`, file: utf8(source) };
}

const parseStored = parserOf(() =>
  z.array(
    z.object({
      kind: z.enum(MARK_KINDS),
      key: z.string(),
      mark: z.looseObject({}).nullable(),
      replaces: z.union([z.string(), z.array(z.string())]).optional(),
    }),
  ),
);

/** A file of version 2 is one mark, with its fields at the top. */
export function parseMarksFile(path: string, file: Content): Mark[] {
  const json = parseJsonObject(file.text);
  const version = toNumber(json.schema_version) ?? 0;
  if (version > VERSION) throw new Unreadable(`is of version ${version}, which needs a newer assay.`);
  try {
    const stored = parseStored(version === VERSION ? json.marks : [json]);
    return stored.map(({ kind, key, mark: value, replaces = [] }) => ({
      path,
      file: stored.length === 1 ? file : undefined,
      id: toText(json.id) || undefined,
      kind,
      key,
      value,
      replaces: [replaces].flat(),
    }));
  } catch {
    throw new Unreadable(
      'is not a stored decision: it needs "kind", "key" and "mark". Restore it from git, or delete it.',
    );
  }
}

const parseSignature = parserOf(() =>
  block({ reviewer: text, reviewed_at: time, via: word, verdict: word, note: text }),
);

/** Who made a mark, and what they said. */
export const signatureIn = (value: unknown) =>
  parseSignature(value) ?? { reviewer: '', reviewed_at: null, via: '', verdict: '', note: '' };
