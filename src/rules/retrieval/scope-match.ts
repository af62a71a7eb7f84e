import { posix } from 'node:path';
import ignore from 'ignore';
import { hasExtension } from '../../lib/base/paths.ts';

/** The paths that an item names, and the globs that it is scoped to. */
export interface Scope {
  paths: string[];
  globs: string[];
}

/** The relevance of each kind of match. */
const CLOSENESS = { path: 4, glob: 3, name: 2, folder: 1 };

export function matchScope(
  { paths, globs }: Scope,
  file: string,
): { file: string; value: number; reason: string } | null {
  const folder = posix.dirname(file);
  const named =
    paths.find((path) => path === file) ??
    paths.find((path) => hasExtension(path) && file.endsWith(`/${path}`));
  if (named === file || named?.includes('/'))
    return { file, value: CLOSENESS.path, reason: `it names ${file}` };
  if (globs.length > 0 && ignore({ ignoreCase: false, allowRelativePaths: true }).add(globs).ignores(file))
    return {
      file,
      value: CLOSENESS.glob,
      reason: `it is scoped to ${globs.join(', ')}, which covers ${file}`,
    };
  if (named) return { file, value: CLOSENESS.name, reason: `it names ${named}` };
  // A top-level folder, such as src/, is too broad to say anything about one file.
  return folder.includes('/') && paths.some((path) => path === folder || path === `${folder}/`)
    ? { file, value: CLOSENESS.folder, reason: `it names ${folder}/, which holds ${posix.basename(file)}` }
    : null;
}
