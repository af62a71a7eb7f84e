// Reads and parses listed files, skipping those whose stamp is unchanged.

import { setTimeout as sleep } from 'node:timers/promises';
import { withEstimate } from '../../rules/scoring/scores.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import { type Layout, placeAt } from '../../snapshot/layout.ts';
import type { ParsedFile } from '../../snapshot/parsed-file.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { ParsedFiles } from '../../snapshot/update.ts';
import type { FileIndex, IndexKey } from '../cache/file-index.ts';
import { currentStamp } from '../cache/stamps.ts';
import { inSlices, type OnProgress } from '../system/slices.ts';
import { readPath } from './file-reading.ts';
import type { FolderListing } from './scan.ts';
import { carryOverCaches } from './unchanged-parts.ts';

const RECENT_MILLISECONDS = 500;
const RETRY_MILLISECONDS = 40;

export interface WorkspaceOptions {
  /** Nothing is written and each file is read once, so changes need not be detected. */
  isReadOnly?: boolean;
  /** Skips lessons' estimated scores, which take longer than reading them. */
  skipsEstimates?: boolean;
  /** Reads only what could be served to an agent, without searching the project. */
  onlyServes?: boolean;
  /** A `performance.now()` time. After it, lessons and documents that the index lacks are left for the next run. */
  deadline?: number;
}

export interface ReadOptions {
  /** Also reads the files that look unchanged. */
  force?: boolean;
  /** Omit for a few files, where opening the index would take longer than reading them. */
  indexKeyOf?(path: string): IndexKey;
  onProgress?: OnProgress;
}

/** Whether a file may be skipped after the deadline. Settings, marks and rejections may not: they keep texts from agents. */
const canWait = (layout: Layout, path: string): boolean =>
  placeAt(layout, path)?.areas.some((area) => area === 'library' || area === 'knowledge') === true;

export class Reader {
  readonly stamps = new Map<string, number>();
  /** How many files the deadline has left unread. */
  unread = 0;
  private readonly root: string;
  private readonly index: FileIndex;
  private readonly options: WorkspaceOptions;

  constructor(root: string, index: FileIndex, options: WorkspaceOptions) {
    this.root = root;
    this.index = index;
    this.options = options;
  }

  /** Returns the listed files that changed since the snapshot, and an empty result for each that is gone. */
  async read(
    snapshot: Snapshot,
    listing: FolderListing,
    gone: readonly string[],
    { force, indexKeyOf, onProgress }: ReadOptions,
  ): Promise<ParsedFiles> {
    const { layout, faults } = snapshot;
    const { isReadOnly, skipsEstimates, deadline = Number.POSITIVE_INFINITY } = this.options;
    const parsed = new Map<string, ParsedFile>();
    const halfWritten: string[] = [];
    for (const path of gone) {
      if (listing.faults.has(path)) continue;
      parsed.set(path, {});
      this.stamps.delete(path);
    }
    for (const [path, fault] of listing.faults) {
      if (faults.get(path)?.[0] !== fault) parsed.set(path, { faults: [fault] });
      this.stamps.set(path, 0);
    }
    const readFromDisk = (path: string) =>
      performance.now() > deadline && canWait(layout, path) ? null : readPath(this.root, layout, path);
    const read = (path: string) => {
      const oldStamp = this.stamps.get(path);
      if (!force && oldStamp !== undefined && (isReadOnly || oldStamp === currentStamp(this.root, path)))
        return;
      const file = indexKeyOf
        ? this.index.read(path, indexKeyOf(path), () => readFromDisk(path))
        : readFromDisk(path);
      if (!file) return void this.unread++;
      const { reading, stamp, changedAt = 0 } = file;
      if (reading.container) carryOverCaches(reading.lessons ?? [], lessonsAt(snapshot, path));
      if (stamp !== null || oldStamp !== undefined)
        parsed.set(path, skipsEstimates && !reading.entry ? reading : withEstimate(reading));
      if (stamp === null) this.stamps.delete(path);
      else this.stamps.set(path, stamp);
      if (reading.faults?.length && Date.now() - changedAt < RECENT_MILLISECONDS) halfWritten.push(path);
    };
    await inSlices(listing.files, read, onProgress);
    if (halfWritten.length > 0) {
      // `ao` rewrites files in place, so a faulty one that was just written is read again.
      await sleep(RETRY_MILLISECONDS);
      await inSlices([...halfWritten], read);
    }
    return parsed;
  }
}
