// Reads one file of a snapshot, with its stamp.

import { Unreadable } from '../../lib/base/errors.ts';
import { type Layout, parseFile, placeAt } from '../../snapshot/layout.ts';
import { limitOf } from '../../snapshot/own-places.ts';
import type { ParsedFile } from '../../snapshot/parsed-file.ts';
import { absolutePathOf, currentStamp, stampOf } from '../cache/stamps.ts';
import { readFile } from '../system/disk.ts';

export interface StampedFile {
  reading: ParsedFile;
  /** Changes whenever the file does. Null when it is gone. */
  stamp: number | null;
  /** Only for a file that was just read. */
  changedAt?: number;
  text?: string;
}

export function readPath(root: string, layout: Layout, path: string): StampedFile {
  try {
    const file = readFile(absolutePathOf(root, path), limitOf(placeAt(layout, path)));
    if (!file) return { reading: {}, stamp: null };
    return {
      reading: parseFile(layout, path, file.content),
      stamp: stampOf(file.stats),
      changedAt: file.stats.ctimeMs,
      text: file.content.text,
    };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { reading: { faults: [error.message] }, stamp: currentStamp(root, path) ?? 0 };
  }
}
