import { gitAsync } from '../../workspace/git/runner.ts';
import type { Workspace } from '../../workspace/workspace.ts';

/** Returns the files, among these files and top folders, that have uncommitted changes. Null outside git. */
export async function uncommittedAmong(
  { root }: Workspace,
  paths: readonly string[],
): Promise<string[] | null> {
  const tops = [
    ...new Set(paths.map((path) => path.split('/', 1)[0]).filter((top) => top && top !== '..')),
  ].map((top) => `:(literal)${top}`);
  if (tops.length === 0) return [];
  const [prefix, status] = await Promise.all([
    gitAsync(root, ['rev-parse', '--show-prefix']),
    gitAsync(root, ['status', '--porcelain', '-z', '--untracked-files=all', '--no-renames', '--', ...tops]),
  ]);
  if (prefix === null || status === null) return null;
  const wanted = new Set(paths);
  return status
    .split('\0')
    .map((line) => line.slice('XY '.length + prefix.length))
    .filter((path) => path !== '' && (wanted.has(path) || wanted.has(path.split('/', 1)[0] ?? '')));
}
