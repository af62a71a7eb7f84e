// Reads the folders of skills. Paths are from the root.

import fs from 'node:fs';
import { join } from 'node:path';
import { refusingUnreadable, Unreadable } from '../../lib/base/errors.ts';
import { shortHash } from '../../lib/base/hash.ts';
import { utf8 } from '../../lib/formats/encoding.ts';
import { withUnixLines } from '../../lib/formats/line-endings.ts';
import type { StoredFile } from '../../model/lessons/entry.ts';
import { isLink, realPathOf } from '../system/confinement.ts';
import { entriesIn, readFile, textOrNull } from '../system/disk.ts';
import { isFolder } from '../system/environment.ts';

/** A hash of these files of a folder, which is the same in every clone. */
export const hashOfFiles = (root: string, folder: string, names: readonly string[]): string =>
  shortHash(
    names
      .toSorted()
      .map((name) => `${name}\0${withUnixLines(textOrNull(join(root, folder, name)) ?? '')}`)
      .join('\0'),
    16,
  );

/** The path of what keeps a folder's main file from being read, and why. Null if there is no such file. */
export function whyUnreadable(
  root: string,
  folder: string,
  name: string,
): [path: string, fault: string] | null {
  const path = `${folder}/${name}`;
  const dead = [folder, path].find((each) => isLink(join(root, each)) && !realPathOf(join(root, each)));
  if (dead) return [dead, 'is a link to nothing, so no agent gets that skill. Remove it.'];
  try {
    if (isFolder(join(root, folder))) readFile(join(root, path));
    return null;
  } catch (error) {
    if (error instanceof Unreadable) return [path, error.message];
    throw error;
  }
}

/** The paths of a file, a link, or all that is in a folder. */
export function pathsUnder(root: string, path: string): string[] {
  const full = join(root, path);
  if (isLink(full) || !isFolder(full)) return [path];
  return entriesIn(full).flatMap(({ name }) => (name === '.git' ? [] : pathsUnder(root, `${path}/${name}`)));
}

export function readStored(root: string, path: string): StoredFile | null {
  const full = join(root, path);
  if (isLink(full)) return { path, ...utf8(fs.readlinkSync(full)), isLink: true };
  const file = refusingUnreadable(path, () => readFile(full));
  return file && { path, ...file.content, mode: file.stats.mode & 0o777 };
}
