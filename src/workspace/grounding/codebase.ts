// Reads the code and history that lessons are checked against.

import fs from 'node:fs';
import { join, posix } from 'node:path';
import ignore from 'ignore';
import type { JobOptions } from '../../lib/base/job.ts';
import { lazy, memoizeRecent } from '../../lib/base/memo.ts';
import type { Codebase } from '../../model/grounding/codebase.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { missingObjectsOf, readBlobs } from '../git/queries.ts';
import { gitList } from '../git/runner.ts';
import { isLink } from '../system/confinement.ts';
import { textOrNull } from '../system/disk.ts';
import { readBlames } from './blames.ts';
import { readGitHistory } from './git-history.ts';
import { manifestReader } from './manifests.ts';
import { searchNames } from './name-search.ts';

export interface CodebaseOptions extends JobOptions {
  /** Checks more than paths: commands, names, globs and manifests. That takes a search of all the code. */
  isThorough?: boolean;
  /** Finds only dead paths: no origins, and no `snapshot.codebase`. */
  onlyDead?: boolean;
  /** A `performance.now()` time. History not read by then is left for the next run. */
  deadline?: number;
}

export const foldersAbove = (path: string): string[] =>
  path.lastIndexOf('/') > 0 ? [...foldersAbove(posix.dirname(path)), `${posix.dirname(path)}/`] : [''];

/** Uses only the repository's `.gitignore` files, so that every clone agrees. */
function ignoreTest(root: string): Codebase['isIgnored'] {
  const patternsIn = memoizeRecent((folder: string) =>
    ignore({ ignoreCase: false, allowRelativePaths: true }).add(
      textOrNull(join(root, folder, '.gitignore')) ?? '',
    ),
  );
  return (path) =>
    !/^\.{0,2}\//.test(path) &&
    foldersAbove(path.replace(/\/$/, '')).some((folder) =>
      patternsIn(folder).ignores(path.slice(folder.length)),
    );
}

/** Paths outside a sparse checkout, or in a submodule, count as existing. */
function existenceTest(root: string, listed: () => readonly string[]): Codebase['exists'] {
  const sparsePaths = lazy(() => {
    const sparse = listed()
      .filter((line) => line.startsWith('S '))
      .map((line) => line.slice(2));
    return new Set(
      sparse.flatMap((path) => [path, ...foldersAbove(path).map((folder) => folder.slice(0, -1))]),
    );
  });
  const submodules = [
    ...(textOrNull(join(root, '.gitmodules')) ?? '').matchAll(/^\s*path\s*=\s*(.+?)\s*$/gm),
  ];
  return memoizeRecent(
    (path: string) =>
      fs.existsSync(join(root, path)) ||
      isLink(join(root, path)) ||
      sparsePaths().has(path) ||
      submodules.some(([, folder]) => path.startsWith(`${folder}/`)),
    Number.POSITIVE_INFINITY,
  );
}

export async function readCodebase(
  root: string,
  { lessons, entries }: Pick<Snapshot, 'lessons' | 'entries'>,
  options: CodebaseOptions,
): Promise<Codebase> {
  const { history, caveat } = await readGitHistory(root, options);
  // Needed only when a referenced path is missing.
  const listed = lazy(
    () => gitList(root, ['ls-files', '-z', '-t', '--cached', '--others', '--exclude-standard']) ?? [],
  );
  // A blame needs every past version of a file, which a partial clone lacks.
  const containers = missingObjectsOf(root)
    ? []
    : [...new Set(lessons.flatMap(({ part, path }) => (part ? path : [])))];
  const blobText = memoizeRecent((name: string) => readBlobs(root, [name])[0]?.toString() ?? '');
  const codebase: Codebase = {
    files: lazy(() => listed().map((line) => line.slice(2))),
    exists: existenceTest(root, listed),
    isIgnored: ignoreTest(root),
    read: (path) => (isLink(join(root, path)) ? null : textOrNull(join(root, path))),
    readBefore: (path, age) => blobText(`${age < 0 ? 'HEAD' : `${history.commits[age]?.hash}^`}:./${path}`),
    history,
    caveat,
    blames: await readBlames(root, history, containers, options),
    ...manifestReader(root, history),
    names: null,
  };
  if (!options.isThorough) return codebase;
  // Without all of the code at hand, no name can be called gone.
  const isWhole = history.commits.length > 0 && !listed().some((line) => line.startsWith('S '));
  const items = isWhole ? [...lessons, ...entries.filter(({ status }) => status !== 'rejected')] : [];
  return { ...codebase, names: await searchNames(root, codebase, items, options) };
}
