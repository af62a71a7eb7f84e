// The rules that one decision rejected, in one file: a header line, and then an entry on each line.

import { Unreadable } from '../../lib/base/errors.ts';
import { shortHash } from '../../lib/base/hash.ts';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { copyOf } from '../../lib/base/memo.ts';
import { type Content, utf8 } from '../../lib/formats/encoding.ts';
import { parseJsonObject } from '../../lib/formats/json.ts';
import { isObject, toNumber, toText } from '../../lib/formats/lenient-fields.ts';
import { entryPath, isSafeId, POOL, slug, stemOf } from '../paths.ts';
import { type Entry, parseEntry } from './entry.ts';

export interface Batch {
  path: string;
  file: Content;
  entries: Entry[];
}

/** The key of the mark that says that an entry has left its batch. The file stays as it is, and so cannot conflict. */
export const unbatchedKeyOf = ({ id, batch = '' }: Entry): string => `${stemOf(batch)} ${id}`;

export function batchContent(entries: readonly Entry[]): Content {
  const lines = [{ schema_version: SCHEMA_VERSION }, ...entries.map(({ file }) => JSON.parse(file.text))];
  return utf8(lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
}

export function batchFile(entries: readonly Entry[]) {
  const file = batchContent(entries);
  const name = slug(stemOf(entries[0]?.original?.path ?? '')).slice(0, 40);
  return { path: `${POOL}/rejected/rules-${name}-${shortHash(file.text, 10)}.jsonl`, file };
}

export function parseBatch(path: string, file: Content): Batch {
  const [header, ...lines] = file.text
    .split(/\r?\n/)
    .filter((line) => line.trim())
    .map(parseJsonObject);
  const version = toNumber(header?.schema_version) ?? 0;
  if (version > SCHEMA_VERSION) throw new Unreadable(`is of version ${version}, which needs a newer assay.`);
  const entries = lines.map((json) => {
    const id = isObject(json.candidate) ? toText(json.candidate.id) : '';
    if (!isSafeId(id)) throw new Unreadable('has a line that is no entry. Restore it from git.');
    return copyOf(parseEntry(entryPath('rejected', id), utf8(`${JSON.stringify(json, null, 2)}\n`)), {
      batch: path,
    });
  });
  return { path, file, entries };
}
