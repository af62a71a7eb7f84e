// Finds and reads the files of a snapshot.

import fs from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { Unreadable } from '../../lib/base/errors.ts';
import { pathIn } from '../../lib/base/paths.ts';
import { fixedPlaceAt, interpret, isTree, type Layout, placeAt } from '../../snapshot/layout.ts';
import { limitOf } from '../../snapshot/own-places.ts';
import type { Reading } from '../../snapshot/reading.ts';
import { isInside, isLink, realPathOf } from '../system/confinement.ts';
import { causeOf, listFolder, readFile } from '../system/disk.ts';
import { isFolder } from '../system/environment.ts';

export interface Found {
  files: string[];
  folders: string[];
  /** What cannot be read at all, with the cause. */
  faults: Map<string, string>;
}

/** A link could pass off any file on the machine as a lesson. */
export function linkFault(root: string, path: string): string | null {
  const real = realPathOf(resolve(root, path));
  if (!real) return 'is a link to nothing. Remove it.';
  if (isAbsolute(path))
    return isLink(path) && !isFolder(path) ? 'is a link, so it is not read. Replace it with a copy.' : null;
  // No decision could be written there, and what cannot be reviewed must not be served.
  return isInside(root, real)
    ? null
    : 'is a link that leads out of the repository, so it is not read. Replace it with a copy.';
}

export function listFolders(root: string, layout: Layout, folders: readonly string[]): Found {
  const listing: Found = { files: [], folders: [], faults: new Map() };
  const visit = (folder: string) => {
    const fault = fs.existsSync(resolve(root, folder)) ? linkFault(root, folder) : null;
    if (fault) return void listing.faults.set(folder, fault);
    listing.folders.push(folder);
    try {
      for (const found of listFolder(resolve(root, folder))) {
        const path = pathIn(folder, found.name);
        const isSubfolder = !found.isFile() && !found.name.startsWith('.') && isTree(layout, folder);
        if (isSubfolder && found.isDirectory()) visit(path);
        else if (isSubfolder && isFolder(resolve(root, path)))
          listing.faults.set(path, 'is a link to a folder, which is not followed. Replace it with a copy.');
        else if (!placeAt(layout, path)) continue;
        else if (found.isSymbolicLink()) addChecked(root, path, listing);
        else listing.files.push(path);
      }
    } catch (error) {
      listing.faults.set(folder, `cannot be listed: ${causeOf(error)}.`);
    }
  };

  folders.forEach(visit);
  return listing;
}

/** Adds a file that may be a link, or lie behind one. */
export function addChecked(root: string, path: string, listing: Found): void {
  const fault = linkFault(root, path);
  if (fault) listing.faults.set(path, fault);
  else listing.files.push(path);
}

/** Faster than `resolve`, which matters once for every file. */
const absolutePathOf = (root: string, path: string) => (isAbsolute(path) ? path : `${root}/${path}`);

const stampOf = (stats: fs.Stats): number => stats.ctimeMs + stats.mtimeMs + stats.size;

export interface FileReading {
  reading: Reading;
  /** Changes whenever the file does. Null when it is gone. */
  stamp: number | null;
  /** Only for a file that was just read. */
  changedAt?: number;
}

export function currentStamp(root: string, path: string): number | null {
  try {
    return stampOf(fs.statSync(absolutePathOf(root, path)));
  } catch {
    return null;
  }
}

/** What a workspace is opened for. */
export interface Purpose {
  /** It writes nothing and reads each file once, so it need not be able to tell that one has changed. */
  isReadOnly?: boolean;
  /** Lessons get no estimated score, which takes longer than reading them. */
  skipsEstimates?: boolean;
  /** It needs only what could be served, and has no time to search the project. */
  onlyServes?: boolean;
  /** By `performance.now()`. After that, lessons and documents that the index lacks are left for the next run. */
  deadline?: number;
}

export function readPath(root: string, layout: Layout, path: string): FileReading {
  try {
    const file = readFile(absolutePathOf(root, path), limitOf(placeAt(layout, path)));
    if (!file) return { reading: {}, stamp: null };
    return {
      reading: interpret(layout, path, file.content),
      stamp: stampOf(file.stats),
      changedAt: file.stats.ctimeMs,
    };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { reading: { faults: [error.message] }, stamp: currentStamp(root, path) ?? 0 };
  }
}

/** What keeps a text from agents is always read, however late it is. */
export const canWait = (layout: Layout, path: string): boolean =>
  placeAt(layout, path)?.areas.some((area) => area === 'library' || area === 'knowledge') === true;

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
