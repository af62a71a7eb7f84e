import { memoizeRecent } from '../../lib/base/memo.ts';
// Which paths there are and were, and what became of those that are gone.

import { addTo, countsOf } from '../../lib/base/groups.ts';
import { derived } from '../../lib/base/memo.ts';
import type { Ground } from '../../model/grounding/ground.ts';
import { eventsByPath, type Timeline, UNCOMMITTED } from '../../model/grounding/timeline.ts';

export interface Fate {
  path: string;
  /** The ages of the commit that took it from its place, and of the one that ended its way. */
  left: number;
  ended: number;
  movedTo?: string;
}

const nameOf = (path: string) => path.slice(path.lastIndexOf('/') + 1);

/** Files and their folders, by their last name. */
function byName(files: Iterable<string>): ReadonlyMap<string, string[]> {
  const paths = new Set<string>();
  for (const file of files)
    for (let path = file; path && !paths.has(path); path = path.slice(0, Math.max(0, path.lastIndexOf('/'))))
      paths.add(path);
  const names = new Map<string, string[]>();
  for (const path of paths) addTo(names, nameOf(path), path);
  return names;
}

const listedByName = derived(({ files }: Ground) => byName(files));
const formerByName = derived((timeline: Timeline) => byName(eventsByPath(timeline).keys()));

const endingIn = (names: ReadonlyMap<string, string[]>, end: string): string[] =>
  (names.get(nameOf(end)) ?? []).filter((path) => path === end || path.endsWith(`/${end}`));

/** The files and folders that a short name could mean today, and those that it could ever have meant. */
export const presentEndingIn = (ground: Ground, end: string): string[] =>
  endingIn(listedByName(ground), end).filter(ground.exists);
export const formerEndingIn = ({ timeline }: Ground, end: string): string[] =>
  endingIn(formerByName(timeline), end);

const MOST_MOVES = 50;

function fateOfFile(ground: Ground, path: string, moves = 0): Fate | null {
  const end = eventsByPath(ground.timeline)
    .get(path)
    ?.find(({ kind }) => kind === 'removed' || kind === 'moved');
  if (endingIn(listedByName(ground), path).includes(path))
    return { path, left: UNCOMMITTED, ended: UNCOMMITTED };
  if (!end) return null;
  const { age, to } = end;
  if (to && ground.exists(to)) return { path, left: age, ended: age, movedTo: to };
  const next = to && moves < MOST_MOVES ? fateOfFile(ground, to, moves + 1) : null;
  return { path, left: age, ended: next && !next.movedTo ? next.ended : age, movedTo: next?.movedTo };
}

/** A folder goes with its last files, and has moved if most of those went to one place. */
function fateOfFolder(ground: Ground, path: string): Fate | null {
  const fates = [...eventsByPath(ground.timeline).keys()].flatMap((file) =>
    file.startsWith(`${path}/`) ? (fateOfFile(ground, file) ?? []) : [],
  );
  if (fates.length === 0) return null;
  const left = fates.reduce((least, fate) => Math.min(least, fate.left), Number.POSITIVE_INFINITY);
  const last = fates.filter((fate) => fate.left === left);
  const folderOf = ({ path: file, movedTo }: Fate) => {
    const below = file.slice(path.length);
    return movedTo?.endsWith(below) ? movedTo.slice(0, -below.length) : undefined;
  };
  const [movedTo] = [...countsOf(last, folderOf)].find(([, files]) => files > last.length / 2) ?? [];
  return { path, left, ended: left, movedTo };
}

const fatesIn = derived((ground: Ground) =>
  memoizeRecent((path: string) =>
    eventsByPath(ground.timeline).has(path) ? fateOfFile(ground, path) : fateOfFolder(ground, path),
  ),
);

/** Of a path that does not exist. Null if history does not know it. */
export const fateOf = (ground: Ground, path: string): Fate | null =>
  formerEndingIn(ground, path).includes(path) ? fatesIn(ground)(path) : null;
