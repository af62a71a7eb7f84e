import fs from 'node:fs';
import { join, posix } from 'node:path';
import { groupsOf } from '../../lib/base/groups.ts';
import { AGENTS_FOLDER } from '../../model/paths.ts';
import { filesNamedIn } from '../../rules/grounding/named-files.ts';
import { listFolder } from '../system/disk.ts';
import { gitPaths } from '../system/git.ts';

const SOURCE_FOLDERS = ['src', 'lib', 'app', 'cmd', 'pkg', 'internal', 'test', 'tests', 'scripts', 'docs'];

/** Gives a function that finds the files that a text names and the repository lacks. */
export function missingFileFinder(root: string): (text: string) => string[] {
  const top = listFolder(root)
    .map(({ name }) => name)
    .filter((name) => name !== AGENTS_FOLDER && name !== '.git');
  // A store that was copied without its project says nothing about that project's files.
  if (top.length === 0) return () => [];
  let byName: Map<string, string[]> | undefined;
  const isNested = (path: string) => {
    byName ??= groupsOf(
      gitPaths(root, 'ls-files', '-z', '--cached', '--others', '--exclude-standard') ?? [],
      (file) => posix.basename(file),
    );
    return byName.get(posix.basename(path))?.some((file) => file.endsWith(`/${path}`));
  };
  const couldBeOurs = (path: string) =>
    [top, SOURCE_FOLDERS].some((names) => names.includes(path.slice(0, path.indexOf('/'))));
  return (text) =>
    filesNamedIn(text).filter(
      (path) => couldBeOurs(path) && !fs.existsSync(join(root, path)) && !isNested(path),
    );
}
