// The one index of what has been read, shared by the app, the commands, the hook and the MCP server. Deleting it changes no answer.

import { join } from 'node:path';
import { shortHash } from '../../lib/base/hash.ts';
import type { ResultCache } from '../../lib/base/memo.ts';
import { findSecrets } from '../../lib/text/secrets.ts';
import { fixedPlaceAt, type Layout } from '../../snapshot/layout.ts';
import type { StampedFile } from '../load/file-reading.ts';
import type { FileVersion } from './folder-index.ts';
import { FolderIndex } from './folder-index.ts';
import { indexFolderOf, readIndexFile, removeUnusedCaches, writeIndexFile } from './index-files.ts';
import { currentStamp, isSettled } from './stamps.ts';

/** Not indexed: a file with a fault, which may pass; a log, which grows with each use; a file with a secret. */
const isWorthKeeping = ({ reading: { faults, citations, stops }, text = '' }: StampedFile) =>
  !faults?.length && !citations && !stops && findSecrets(text).length === 0;

export class FileIndex {
  private readonly root: string;
  private readonly folder: string;
  private readonly byName = new Map<string, FolderIndex>();

  constructor(root: string) {
    this.root = root;
    this.folder = indexFolderOf(root);
  }

  /** What a file holds: from the index if the file is unchanged, and else from `readFromDisk`. */
  read(
    path: string,
    { name, variant }: IndexKey,
    readFromDisk: () => StampedFile | null,
  ): StampedFile | null {
    const index = this.byName.get(name) ?? new FolderIndex(join(this.folder, shortHash(name, 10)));
    this.byName.set(name, index);
    const stamp = currentStamp(this.root, path);
    const reading = index.find(path, { stamp, variant });
    if (reading) return { reading, stamp };
    const fresh = readFromDisk();
    if (fresh?.stamp && isWorthKeeping(fresh) && isSettled(fresh.changedAt ?? 0))
      index.add(path, { stamp: fresh.stamp, variant }, fresh.reading);
    return fresh;
  }

  /** Results that follow from many files. `key` must change with any of them. */
  readonly results: ResultCache = {
    get: (name, key) => {
      const stored = readIndexFile<{ key: string; value: unknown }>(join(this.folder, name));
      return stored?.key === key ? stored.value : undefined;
    },
    set: (name, key, value) => writeIndexFile(join(this.folder, name), { key, value }),
  };

  save(): void {
    for (const index of this.byName.values()) index.save((path) => currentStamp(this.root, path));
    if (this.byName.size > 0) removeUnusedCaches(this.root);
  }
}

/** Where in the index a file belongs. */
export interface IndexKey extends Pick<FileVersion, 'variant'> {
  /** Names the `FolderIndex`. */
  name: string;
}

/** The files of one place share a `FolderIndex`. */
export function indexKeysIn(layout: Layout): (path: string) => IndexKey {
  let last: (IndexKey & { parent: string }) | undefined;
  return (path) => {
    const parent = path.slice(0, path.lastIndexOf('/') + 1);
    if (last?.parent !== parent) {
      const { folder = '', name = '' } = fixedPlaceAt(layout, path) ?? {};
      last = { parent, name: `${folder} ${name}` };
    }
    return last;
  };
}
