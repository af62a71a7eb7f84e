// The files of the index. Each is replaced whole and carries a checksum, so that processes need no lock, and a damaged one counts as missing.

import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { DAY } from '../../lib/base/time.ts';
import { entriesIn } from '../system/disk.ts';
import { cacheFolderOf } from '../system/environment.ts';

const CHECKSUM_BYTES = 4;

/** Only the same build is sure to mean the same by a record, and only the same V8 to read it. */
export const indexFolderOf = (root: string): string =>
  join(
    cacheFolderOf(root),
    'index',
    `${process.env.ASSAY_BUILD ?? 'source'}-${process.versions.v8.split('.', 2).join('.')}`,
  );

export function readIndexFile<T>(path: string): T | null {
  try {
    if (!fs.existsSync(path)) return null;
    const bytes = fs.readFileSync(path);
    const body = bytes.subarray(CHECKSUM_BYTES);
    return bytes.readUInt32BE() === crc32(body) ? deserialize(body) : null;
  } catch {
    return null;
  }
}

/** Without the file, the next run is only slower. So a failure is no error, and nothing is synced to the disk. */
export function writeIndexFile(path: string, value: unknown): void {
  const temporary = `${path}.${process.pid}.tmp`;
  try {
    const body = serialize(value);
    const checksum = Buffer.alloc(CHECKSUM_BYTES);
    checksum.writeUInt32BE(crc32(body));
    fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    fs.writeFileSync(temporary, Buffer.concat([checksum, body]), { mode: 0o600 });
    fs.renameSync(temporary, path);
  } catch {
    removeQuietly(temporary);
  }
}

export function removeQuietly(path: string): void {
  try {
    fs.rmSync(path, { recursive: true, force: true });
  } catch {
    // It stays, and is passed over.
  }
}

/** A younger one may be in use by another process. */
export function removeIfIdle(path: string): void {
  if (Date.now() - (fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > DAY) removeQuietly(path);
}

/** Removes the indexes of builds that are no longer used. */
export function removeIdleBeside(folder: string): void {
  for (const { name } of entriesIn(dirname(folder))) removeIfIdle(join(dirname(folder), name));
}
