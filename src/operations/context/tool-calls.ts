// Tells, without reading the store, that a tool call is about no lesson. It runs after every one, so it loads as little as it can.

import { posix } from 'node:path';
import { type EventReader, type HookEvent, startFolderOf } from '../../hosts/events.ts';
import { isWithin, slashed } from '../../lib/base/paths.ts';
import { matchScope } from '../../rules/retrieval/scope-match.ts';
import { readScopes } from '../../workspace/cache/scopes.ts';
import { realPathOf } from '../../workspace/system/confinement.ts';
import { findRootFrom } from '../../workspace/system/environment.ts';

const MAX_FILES = 20;

/** The paths that an agent in `folder` wrote, from the root. Those outside it are dropped. */
export const filesWithin = (root: string, folder: string, paths: readonly string[]): string[] =>
  paths
    .slice(0, MAX_FILES)
    .map((path) => posix.resolve(folder, slashed(path)))
    .map((path) => slashed(realPathOf(path) ?? path))
    .filter((path) => path !== root && isWithin(root, path))
    .map((path) => posix.relative(root, path));

/** Whether the tool call touches no lesson's scope. False if the cached scopes are missing. */
export function needsNoLessons(reader: EventReader, event: HookEvent): boolean {
  const moment = reader.momentOf(event);
  if (moment?.kind !== 'files') return moment === null;
  const started = startFolderOf(reader, event);
  const root = findRootFrom(started);
  const files = filesWithin(slashed(root), slashed(event.cwd || started), moment.paths);
  if (files.length === 0) return true;
  return readScopes(root)?.every((scope) => files.every((file) => !matchScope(scope, file))) ?? false;
}
