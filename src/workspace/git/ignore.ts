// Which files git would commit.

import { isAbsolute, join, posix, relative } from 'node:path';
import { addTo } from '../../lib/base/groups.ts';
import { memoizeRecent } from '../../lib/base/memo.ts';
import { pathIn, slashed } from '../../lib/base/paths.ts';
import { AGENTS_FOLDER } from '../../model/paths.ts';
import { isInside, realPathOf } from '../system/confinement.ts';
import { hasGitFolder } from '../system/machine.ts';
import { git, gitAsync, gitList } from './runner.ts';

/** Groups paths by their real path. One path behind a link would make git answer for none. */
function byRealPath(root: string, paths: Iterable<string>): Map<string, string[]> {
  const realFolderOf = memoizeRecent((folder: string) => {
    const real = realPathOf(join(root, folder));
    return real && isInside(root, real) ? slashed(relative(root, real)) || '.' : '';
  });
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const folder = isAbsolute(path) ? '' : realFolderOf(posix.dirname(path));
    if (folder) addTo(groups, pathIn(folder, posix.basename(path)), path);
  }
  return groups;
}

/** Returns the paths, existing or not, that git ignores. Tracked files never are, nor any outside git. */
export async function ignoredAmong(root: string, paths: readonly string[]): Promise<Set<string>> {
  if (paths.length === 0 || !hasGitFolder(root)) return new Set();
  const asked = byRealPath(root, paths);
  // Without --no-index, git searches the index for each path. "./" keeps a name from being read as a pattern.
  const input = [...asked.keys()].map((path) => `./${path}\0`).join('');
  const output = await gitAsync(root, ['check-ignore', '-z', '--stdin', '--no-index'], { input });
  const ignored = new Set(
    (output ?? '').split('\0').flatMap((path) => (path.startsWith('./') ? path.slice(2) : [])),
  );
  if (ignored.size === 0) return ignored;
  const folders = new Set([...ignored].map((path) => `:(literal)${path.split('/', 1)[0]}`));
  for (const tracked of gitList(root, ['ls-files', '-z', '--', ...folders]) ?? []) ignored.delete(tracked);
  return new Set([...ignored].flatMap((path) => asked.get(path) ?? []));
}

/** Returns a test of whether git would commit one of these paths. Any other in the repository passes. */
export async function committableAmong(
  root: string,
  paths: readonly string[],
): Promise<(path: string) => boolean> {
  const ignored = await ignoredAmong(root, paths);
  return (path) => !isAbsolute(path) && !/^(?:\.\.|\.git)\//.test(path) && !ignored.has(path);
}

/** Like `ignoredAmong`, but synchronous and for one path. */
export function isGitIgnored(root: string, path: string): boolean {
  const [real] = byRealPath(root, [path]).keys();
  return real !== undefined && Boolean(git(root, ['check-ignore', '--', `./${real}`]));
}

/** A probe: if git ignores this too, the whole store is private, and no file counts as personal. */
export const PROBE_LESSON = `${AGENTS_FOLDER}/learnings/a-new-lesson.md`;

export const isStoreIgnored = (root: string): boolean =>
  hasGitFolder(root) && isGitIgnored(root, PROBE_LESSON);

/** Updates the set of personal (git-ignored) store files for these paths, which need not exist yet. */
export async function personalFilesAfter(
  root: string,
  known: ReadonlySet<string>,
  paths: readonly string[],
): Promise<ReadonlySet<string>> {
  const asked = new Set(paths.filter((path) => path.startsWith(`${AGENTS_FOLDER}/`)));
  if (asked.size === 0) return known;
  const ignored = await ignoredAmong(root, [...asked, PROBE_LESSON]);
  if (ignored.has(PROBE_LESSON)) ignored.clear();
  if (ignored.size + known.size === 0) return known;
  return new Set([...[...known].filter((path) => !asked.has(path)), ...ignored]);
}
