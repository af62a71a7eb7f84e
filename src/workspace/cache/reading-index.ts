// The one index of what has been read, shared by the app, the commands, the hook and the MCP server. Deleting it changes no answer.

import { join } from 'node:path';
import { lazy, type Results } from '../../lib/base/memo.ts';
import type { Reading } from '../../snapshot/reading.ts';
import { currentStamp, type FileReading, type Filing } from '../load/scan.ts';
import { entriesIn } from '../system/disk.ts';
import { indexFolderOf, readIndexFile, writeIndexFile } from './index-files.ts';
import { Shelf } from './shelf.ts';

/** A file can change again within one tick of its file system's clock, and keep its stamp. Some tick only every two seconds. */
const isSettled = (changedAt: number) => Date.now() - changedAt > (changedAt % 1000 === 0 ? 2000 : 20);

/** These logs grow with each use. */
const isWorthKeeping = ({ faults, citations, stops }: Reading) => !faults?.length && !citations && !stops;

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
    if (!fresh?.stamp || !isWorthKeeping(fresh.reading) || !isSettled(fresh.changedAt ?? 0)) return fresh;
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
    for (const shelf of this.shelves.values()) shelf.save(this.listingsUnderWay === 0);
  }
}
