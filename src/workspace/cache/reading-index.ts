// The one index of what has been read, shared by the app, the commands, the hook and the MCP server. Deleting it changes no answer.

import { join } from 'node:path';
import { lazy, type Results } from '../../lib/base/memo.ts';
import { findSecrets } from '../../lib/text/secrets.ts';
import { fixedPlaceAt, type Layout } from '../../snapshot/layout.ts';
import { currentStamp, type FileReading } from '../load/file-reading.ts';
import { entriesIn } from '../system/disk.ts';
import { indexFolderOf, readIndexFile, removeIdleBeside, writeIndexFile } from './index-files.ts';
import { Shelf } from './shelf.ts';

/** A file can change again within one tick of its file system's clock, and keep its stamp. Some tick only every two seconds. */
const isSettled = (changedAt: number) => Date.now() - changedAt > (changedAt % 1000 === 0 ? 2000 : 20);

/** A fault may pass, the logs grow with each use, and a secret must not outlast its file. */
const isWorthKeeping = ({ reading: { faults, citations, stops }, text = '' }: FileReading) =>
  !faults?.length && !citations && !stops && findSecrets(text).length === 0;

export class ReadingIndex {
  private readonly root: string;
  private readonly folder: string;
  private readonly names: () => string[];
  private readonly shelves = new Map<string, Shelf>();
  private listingsUnderWay = 0;

  constructor(root: string) {
    this.root = root;
    this.folder = indexFolderOf(root);
    this.names = lazy(() => entriesIn(this.folder).map(({ name }) => name));
  }

  /** Runs `visit`, which asks for every file of some folders. While that has not ended well, no record is dropped. */
  async listing(visit: () => Promise<void>): Promise<void> {
    this.listingsUnderWay++;
    await visit();
    this.listingsUnderWay--;
  }

  /** A file's reading: from the index if its stamp is the same, and else by `readAnew`. */
  read(
    path: string,
    { shelf: name, variant }: Filing,
    readAnew: () => FileReading | null,
  ): FileReading | null {
    const shelf = this.shelves.get(name) ?? new Shelf(this.folder, name, this.names());
    this.shelves.set(name, shelf);
    const key = variant ? `${path}\0${variant}` : path;
    const known = shelf.find(key, () => currentStamp(this.root, path));
    if (known) return known;
    const fresh = readAnew();
    if (!fresh?.stamp || !isWorthKeeping(fresh) || !isSettled(fresh.changedAt ?? 0)) return fresh;
    return shelf.add({ key, stamp: fresh.stamp, reading: fresh.reading });
  }

  /** One result that follows from many files. `key` must change with any of them. */
  readonly results: Results = {
    get: (name, key) => {
      const stored = readIndexFile<{ key: string; value: unknown }>(join(this.folder, name));
      return stored?.key === key ? stored.value : undefined;
    },
    set: (name, key, value) => writeIndexFile(join(this.folder, name), { key, value }),
  };

  /** For when the cache is emptied: nothing that was read so far is written again. */
  forget(): void {
    this.shelves.clear();
  }

  save(): void {
    if (this.shelves.size > 0 && this.names().length === 0) removeIdleBeside(this.folder);
    for (const shelf of this.shelves.values()) shelf.save(this.listingsUnderWay === 0);
  }
}

/** Where a file is in the index. The variant is whatever its reading depends on besides its path and its bytes. */
export interface Filing {
  shelf: string;
  variant?: string;
}

/** The files of one place share a shelf of the index. */
export function filingsIn(layout: Layout): (path: string) => Filing {
  let last: (Filing & { start: string }) | undefined;
  return (path) => {
    const start = path.slice(0, path.lastIndexOf('/') + 1);
    if (last?.start !== start) {
      const { folder = '', name = '' } = fixedPlaceAt(layout, path) ?? {};
      last = { start, shelf: `${folder} ${name}` };
    }
    return last;
  };
}
