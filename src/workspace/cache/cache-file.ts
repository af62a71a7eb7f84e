// Caches slow answers from git.

import { join } from 'node:path';
import { cacheFolderOf } from '../system/environment.ts';
import { indexFolderOf, readIndexFile, writeIndexFile } from './index-files.ts';

const pathOf = (root: string, name: string) => join(cacheFolderOf(root), 'git-2', name);

/** For git's own output, which is valid for every build of assay. */
export const readCache = (root: string, name: string): Map<string, string> =>
  readIndexFile<Map<string, string>>(pathOf(root, name)) ?? new Map();

export const writeCache = (root: string, name: string, texts: Iterable<[string, string]>): void =>
  writeIndexFile(pathOf(root, name), new Map(texts));

/** For what this build has made of git's output. */
export const readFindings = <T>(root: string, name: string): Map<string, T> =>
  readIndexFile<Map<string, T>>(join(indexFolderOf(root), name)) ?? new Map();

export const writeFindings = <T>(root: string, name: string, findings: ReadonlyMap<string, T>): void =>
  writeIndexFile(join(indexFolderOf(root), name), findings);
