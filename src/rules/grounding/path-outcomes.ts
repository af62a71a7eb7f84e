// Looks up present and former paths, and follows moves and removals through git history.

import { countsOf, groupsOf } from '../../lib/base/groups.ts';
import { memoize, memoizeRecent } from '../../lib/base/memo.ts';
import type { Codebase } from '../../model/grounding/codebase.ts';
import {
  eventsByPath,
  type GitHistory,
  type PathEvent,
  UNCOMMITTED,
} from '../../model/grounding/git-history.ts';
import { folderOf } from './manifests.ts';
import { destinationOf } from './moves.ts';

export interface PathOutcome {
  path: string;
  /** The ages of the commit that took the file from `path`, and of the one to cite: its final removal, if any. */
  left: number;
  ended: number;
  movedTo?: string;
  /** Why `movedTo` may not be what the text should name. */
  doubt?: string;
  /** The age at which an earlier file of this name went, if there was one. */
  earlier?: number;
}

const nameOf = (path: string) => path.slice(path.lastIndexOf('/') + 1);

/** Indexes the files and all their folders by base name. */
function byName(files: Iterable<string>): ReadonlyMap<string, string[]> {
  const paths = new Set<string>();
  for (const file of files)
    for (let path = file; path && !paths.has(path); path = folderOf(path)) paths.add(path);
  return groupsOf(paths, nameOf);
}

const listedByName = memoize(({ files }: Codebase) => byName(files()));
const formerByName = memoize((history: GitHistory) => byName(eventsByPath(history).keys()));

const formerByFolder = memoize((history: GitHistory) => [
  ...groupsOf(eventsByPath(history).keys(), (path) => path.slice(0, path.lastIndexOf('/') + 1)),
]);

const formerFilesIn = (history: GitHistory, folder: string): string[] =>
  formerByFolder(history).flatMap(([each, paths]) => (each.startsWith(`${folder}/`) ? paths : []));

const endingIn = (names: ReadonlyMap<string, string[]>, end: string): string[] =>
  (names.get(nameOf(end)) ?? []).filter((path) => path === end || path.endsWith(`/${end}`));

/** These return the paths that end in `end`: those that exist now, and those that history knows. */
export const presentEndingIn = (codebase: Codebase, end: string): string[] =>
  endingIn(listedByName(codebase), end).filter(codebase.exists);
export const formerEndingIn = ({ history }: Codebase, end: string): string[] =>
  endingIn(formerByName(history), end);

/** The commit that removed or moved a path, and the destination of a move. */
interface End {
  age: number;
  to?: string;
  doubt?: string;
}

const endsOf = ({ history }: Codebase, path: string): PathEvent[] =>
  (eventsByPath(history).get(path) ?? []).filter(({ kind }) => kind === 'removed' || kind === 'moved');

const listedByLowerCase = memoize(({ files }: Codebase) => groupsOf(files(), (path) => path.toLowerCase()));
export const otherCaseOf = (codebase: Codebase, path: string): string | undefined =>
  listedByLowerCase(codebase)
    .get(path.toLowerCase())
    ?.find((each) => each !== path);

/** How a file ended: the first time after the commit of age `since`, or else the last time. */
function endOfFile(codebase: Codebase, path: string, since?: number): End | undefined {
  const ends = endsOf(codebase, path);
  const next = since === undefined ? undefined : ends.findLast(({ age }) => age < since);
  if (!next && since !== undefined && codebase.exists(path)) return undefined;
  // Git still lists a file that was deleted and not committed.
  if (!next && listedByName(codebase).get(nameOf(path))?.includes(path)) return { age: UNCOMMITTED };
  const end = next ?? ends[0];
  if (!end) return undefined;
  const destination = destinationOf(codebase.history, path, end);
  // A change of case often takes two commits, as it does on a disk that ignores case.
  return { age: end.age, ...destination, to: destination.to ?? otherCaseOf(codebase, path) };
}

/** A folder ends with its last files, and counts as moved if most of those went to one folder. */
function endOfFolder(codebase: Codebase, path: string, since?: number): End | undefined {
  const ends = formerFilesIn(codebase.history, path).flatMap((file) => {
    const end = endOfFile(codebase, file);
    return end ? { ...end, below: file.slice(path.length) } : [];
  });
  if (ends.length === 0 || (since !== undefined && codebase.exists(path))) return undefined;
  const age = ends.reduce((least, end) => Math.min(least, end.age), Number.POSITIVE_INFINITY);
  const last = ends.filter((end) => end.age === age);
  const folders = countsOf(last, ({ to, below }) =>
    to?.endsWith(below) ? to.slice(0, -below.length) : undefined,
  );
  const to = [...folders].find(([, count]) => count > last.length / 2)?.[0];
  const isSplit = to && last.some((end) => end.to && !end.to.startsWith(`${to}/`));
  return {
    age,
    to,
    doubt: isSplit ? 'some of its files went elsewhere' : last.length === 1 ? last[0]?.doubt : undefined,
  };
}

const MAX_MOVES = 50;

/** Follows the file itself, and not its names: another file may have taken one of those since. */
function follow(codebase: Codebase, path: string, moves: number, since?: number): PathOutcome | null {
  const end = (eventsByPath(codebase.history).has(path) ? endOfFile : endOfFolder)(codebase, path, since);
  if (!end) return null;
  const { age, to, doubt } = end;
  const next = to && moves < MAX_MOVES ? follow(codebase, to, moves + 1, age) : null;
  return {
    path,
    left: age,
    ended: next && !next.movedTo ? next.ended : age,
    movedTo: next ? next.movedTo : to && codebase.exists(to) ? to : undefined,
    doubt: doubt ?? next?.doubt,
    earlier: endsOf(codebase, path).find((other) => other.age > age && other.to !== to)?.age,
  };
}

const outcomeCache = memoize((codebase: Codebase) =>
  memoizeRecent((path: string) => follow(codebase, path, 0)),
);

/** Returns what became of a missing path. Null if history does not know it. */
export const outcomeOfPath = (codebase: Codebase, path: string): PathOutcome | null =>
  formerEndingIn(codebase, path).includes(path) ? outcomeCache(codebase)(path) : null;

/** The age of the first commit that had this file or folder. */
export const firstAgeOf = ({ history }: Codebase, path: string): number =>
  [path, ...formerFilesIn(history, path)].reduce(
    (oldest, file) => Math.max(oldest, eventsByPath(history).get(file)?.at(-1)?.age ?? UNCOMMITTED),
    UNCOMMITTED,
  );

/** Whether a folder was emptied and filled again. Git keeps no empty folder, so such a one may well be in use. */
export function wasRefilled({ history }: Codebase, folder: string): boolean {
  const events = formerFilesIn(history, folder).flatMap((path) =>
    (eventsByPath(history).get(path) ?? []).map((event) => ({ ...event, path })),
  );
  const oldestFirst = [...groupsOf(events, ({ age }) => age)].sort(([a], [b]) => b - a);
  const present = new Set<string>();
  return oldestFirst.some(([, changes], at) => {
    if (at > 0 && present.size === 0 && changes.some(({ kind }) => kind === 'added')) return true;
    for (const { kind, path } of changes)
      if (kind === 'removed' || kind === 'moved') present.delete(path);
      else present.add(path);
    return false;
  });
}

/** Whether a folder's files only left git, as a user's data does once `.gitignore` covers it. */
export function wasUntracked(codebase: Codebase, folder: string): boolean {
  const files = formerFilesIn(codebase.history, folder).filter((path) => !nameOf(path).startsWith('.'));
  return 2 * files.filter(codebase.isIgnored).length > files.length;
}
