// The scopes of all lessons in one file of the index, with the stamps of the files and folders that they were read from.

import fs from 'node:fs';
import { join } from 'node:path';
import type { Scope } from '../../rules/retrieval/scope-match.ts';
import { indexFolderOf, readIndexFile, writeIndexFile } from './index-files.ts';
import { currentStamp, isSettled } from './stamps.ts';

interface StoredScopes {
  stamps: [path: string, stamp: number | null][];
  scopes: Scope[];
}

const fileOf = (root: string) => join(indexFolderOf(root), 'scopes');

/** Null if they were not saved, or anything that they came from has changed. */
export function readScopes(root: string): Scope[] | null {
  const stored = readIndexFile<StoredScopes>(fileOf(root));
  return stored?.stamps.every(([path, stamp]) => currentStamp(root, path) === stamp) ? stored.scopes : null;
}

/** `paths` need not exist. Nothing is saved if one of them has changed since `readAt`, a `Date.now()` time. */
export function saveScopes(root: string, paths: readonly string[], scopes: Scope[], readAt: number): void {
  if (readScopes(root)) return;
  const stamps = paths.map((path): StoredScopes['stamps'][number] => [path, currentStamp(root, path)]);
  const changedAt = (path: string) => fs.statSync(join(root, path), { throwIfNoEntry: false })?.ctimeMs ?? 1;
  if (stamps.every(([path, stamp]) => stamp === null || isSettled(changedAt(path), readAt)))
    writeIndexFile(fileOf(root), { stamps, scopes } satisfies StoredScopes);
}
