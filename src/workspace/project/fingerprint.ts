import fs from 'node:fs';
import { join } from 'node:path';
import { AGENTS_FOLDER, LEARN_FILE } from '../../model/paths.ts';
import { currentStamp } from '../cache/stamps.ts';
import { hasFileHistory, headCommit } from '../git/queries.ts';
import { git, whyNoGit } from '../git/runner.ts';
import { projectFiles } from './files.ts';
import { targetsFor } from './targets.ts';

/** Changes whenever the project's own files do. */
export function fingerprintOf(root: string): string {
  // With `2> loop.log`, the agent's mere output would pass for work.
  const isOurLog = (path: string) =>
    path.endsWith('.log') ||
    [1, 2].some(
      (stream) => fs.fstatSync(stream).ino === fs.statSync(join(root, path), { throwIfNoEntry: false })?.ino,
    );
  const paths = whyNoGit(root) ? projectFiles(root) : targetsFor(root, {}).paths;
  const hasCommits = headCommit(root) !== null;
  const deleted = hasCommits && git(root, ['diff', '--name-only', '--diff-filter=D', 'HEAD', '--', '.']);
  const committed =
    hasFileHistory(root) && git(root, ['log', '-1', '--format=%H', '--', '.', `:!${AGENTS_FOLDER}`]);
  return JSON.stringify([
    committed,
    deleted,
    paths
      .filter((path) => !path.startsWith(`${AGENTS_FOLDER}/`) && path !== LEARN_FILE && !isOurLog(path))
      .map((path) => [path, currentStamp(root, path)]),
  ]);
}
