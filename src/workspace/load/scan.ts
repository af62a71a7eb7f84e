// Finds and reads the files of the store.

import fs from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { Unreadable } from '../../lib/base/errors.ts';
import { LIMITS } from '../../lib/base/limits.ts';
import { DOCUMENT_FOLDERS } from '../../model/lessons/document.ts';
import {
  ADVICE_FOLDERS,
  BEADS,
  CITATIONS,
  CONSTRAINTS,
  CYCLE_HISTORY,
  EVOLVE,
  FINDINGS,
  isEntryPath,
  isLessonPath,
  isMarksPath,
  isOutboxPath,
  isPersonalPath,
  LIBRARY_FOLDERS,
  POOL,
  POOL_FOLDERS,
  SETTINGS,
  STORE,
  WORK_QUEUE,
} from '../../model/paths.ts';
import { withEstimate } from '../../rules/scoring/scores.ts';
import { interpret, isSnapshotPath, type Reading } from '../../snapshot/reading.ts';
import { storeAt } from '../../stores/all.ts';
import { isInside, isLink, realPathOf } from '../system/confinement.ts';
import { causeOf, listFolder, readFile, readSmallFile } from '../system/disk.ts';
import { isFolder } from '../system/environment.ts';
import { compressed } from './compressed.ts';

export const AREAS = {
  pool: POOL_FOLDERS.map((folder) => `${POOL}/${folder}`),
  /** The part of the pool that bears on what is served. */
  rejected: [`${POOL}/rejected`],
  library: LIBRARY_FOLDERS,
  constraints: [CONSTRAINTS, FINDINGS, ...Object.values(ADVICE_FOLDERS)],
  knowledge: [
    ...DOCUMENT_FOLDERS.filter((folder) => !Object.values(ADVICE_FOLDERS).includes(folder)),
    `${STORE}/knowledge`,
    posix.dirname(WORK_QUEUE),
  ],
  work: [posix.dirname(WORK_QUEUE), EVOLVE, posix.dirname(BEADS)],
  citations: [posix.dirname(CITATIONS)],
  settings: [SETTINGS],
} as const;

export type Area = keyof typeof AREAS;

export const ALL_AREAS = Object.keys(AREAS) as Area[];

export interface Listing {
  files: string[];
  folders: string[];
  /** What cannot be read at all, with the cause. */
  faults: Map<string, string>;
}

/** Whether its subfolders are read too. */
export const isTree = (folder: string): boolean =>
  [...LIBRARY_FOLDERS, ...DOCUMENT_FOLDERS].some((tree) => folder === tree || folder.startsWith(`${tree}/`));

/** A link could pass off any file on the machine as a lesson. */
export function linkFault(root: string, path: string): string | null {
  const real = realPathOf(resolve(root, path));
  if (!real) return 'is a link to nothing. Remove it.';
  if (isPersonalPath(path))
    return !isSnapshotPath(path) || !isLink(path)
      ? null
      : 'is a link, so it is not read. Replace it with a copy.';
  const isOurs = isInside(root, real) || isInside(realPathOf(join(root, STORE)) ?? root, real);
  return isOurs
    ? null
    : 'is a link that leads out of the repository, so it is not read. Replace it with a copy.';
}

export function listFolders(root: string, folders: readonly string[]): Listing {
  const listing: Listing = { files: [], folders: [], faults: new Map() };
  const visit = (folder: string) => {
    const fault = fs.existsSync(resolve(root, folder)) ? linkFault(root, folder) : null;
    if (fault) return void listing.faults.set(folder, fault);
    listing.folders.push(folder);
    try {
      for (const found of listFolder(resolve(root, folder))) {
        const path = `${folder}/${found.name}`;
        if (found.name.startsWith('.')) continue;
        if (found.isDirectory() && isTree(folder)) visit(path);
        else if (found.isSymbolicLink()) visitLink(path);
        else if (isSnapshotPath(path)) listing.files.push(path);
      }
    } catch (error) {
      listing.faults.set(folder, `cannot be listed: ${causeOf(error)}.`);
    }
  };
  const visitLink = (path: string) => {
    const isLinkedFolder = isTree(posix.dirname(path)) && isFolder(resolve(root, path));
    if (isLinkedFolder)
      listing.faults.set(path, 'is a link to a folder, which is not followed. Replace it with a copy.');
    else if (isSnapshotPath(path)) addChecked(root, path, listing);
  };
  folders.forEach(visit);
  return listing;
}

/** Adds a file that may be a link, or lie behind one. */
export function addChecked(root: string, path: string, listing: Listing): void {
  const fault = linkFault(root, path);
  if (fault) listing.faults.set(path, fault);
  else listing.files.push(path);
}

/** Faster than `resolve`, which matters once for every file. */
const placeOf = (root: string, path: string) => (isPersonalPath(path) ? path : `${root}/${path}`);

const stampOf = (stats: fs.Stats): number => stats.ctimeMs + stats.mtimeMs + stats.size;

export interface FileReading {
  reading: Reading;
  /** Changes whenever the file does. Null when it is gone. */
  stamp: number | null;
  modifiedAt: number;
}

export function currentStamp(root: string, path: string): number | null {
  try {
    return stampOf(fs.statSync(placeOf(root, path)));
  } catch {
    return null;
  }
}

const isShared = (path: string): boolean =>
  isMarksPath(path) ||
  isOutboxPath(path) ||
  [WORK_QUEUE, CITATIONS, BEADS, CYCLE_HISTORY].includes(path) ||
  (storeAt(path) !== undefined && !path.endsWith('.md'));

const limitFor = (path: string): number =>
  isEntryPath(path) || isLessonPath(path) || !isShared(path) ? LIMITS.fileBytes : LIMITS.sharedFileBytes;

/** Ways to spend less on a big store, for the callers that they suit. */
export interface Shortcuts {
  /** It reads each file once and ends, so it need not be able to tell that one has changed. */
  readsOnce?: boolean;
  /** Scoring a lesson takes longer than reading it, and few scores will be asked for. */
  scoresOnDemand?: boolean;
  /** It stays open, so memory counts for more than the time to read. */
  compressesEntries?: boolean;
}

export function readPath(
  root: string,
  path: string,
  { readsOnce, scoresOnDemand, compressesEntries }: Shortcuts,
): FileReading {
  const scored = (reading: Reading) => (scoresOnDemand && !reading.entry ? reading : withEstimate(reading));
  const content = readsOnce && readSmallFile(placeOf(root, path));
  const quick = content && interpret(path, content);
  // A file with a fault may only be half written, which takes its time of change to tell.
  if (quick && !quick.faults?.length) return { reading: scored(quick), stamp: 0, modifiedAt: 0 };
  try {
    const file = readFile(placeOf(root, path), limitFor(path));
    if (!file) return { reading: {}, stamp: null, modifiedAt: 0 };
    const reading = scored(interpret(path, file.content));
    if (compressesEntries && reading.entry) reading.entry.file = compressed(file.content);
    return { reading, stamp: stampOf(file.stats), modifiedAt: file.stats.mtimeMs };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { reading: { faults: [error.message] }, stamp: currentStamp(root, path) ?? 0, modifiedAt: 0 };
  }
}
