import fs from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Refusal } from '../../lib/base/errors.ts';
import { formatTime } from '../../lib/base/time.ts';
import { git } from '../git/runner.ts';
import { causeOf, listFolder, makeFolder } from '../system/disk.ts';
import { sampleHomeOf } from '../system/environment.ts';

function writeFiles(root: string, files: Record<string, string | null>): void {
  for (const [path, text] of Object.entries(files)) {
    makeFolder(dirname(join(root, path)));
    if (text === null) fs.rmSync(join(root, path));
    else fs.writeFileSync(join(root, path), text);
  }
}

/** Runs git without the user's settings, at a given time. Without git, the folder simply has no history. */
function gitAt(root: string, time: number, ...args: string[]): string | null {
  const identity = ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'assay demo'],
    [`GIT_${role}_EMAIL`, 'demo@example.com'],
    [`GIT_${role}_DATE`, formatTime(time)],
  ]);
  const env = { GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: devNull, ...Object.fromEntries(identity) };
  return git(root, args, { env });
}

/** Creates a repository. It contains no user data yet, so the writes need no journal. */
export function createScratchRepository(
  folder: string | undefined,
  { name, commits, store, sampleHome }: ScratchRepository,
): string {
  try {
    const path =
      folder === undefined ? join(fs.mkdtempSync(join(tmpdir(), 'assay-demo-')), name) : resolve(folder);
    if (listFolder(path).length > 0)
      throw new Refusal(`${path} is not empty. Name a new folder, or none for a temporary one.`);
    makeFolder(path);
    const root = fs.realpathSync(path);
    gitAt(root, 0, 'init', '--quiet', '--initial-branch=main');
    for (const { message, time, files } of commits) {
      writeFiles(root, files);
      gitAt(root, time, 'add', '--all');
      gitAt(root, time, 'commit', '--quiet', '--message', message);
    }
    writeFiles(root, store(gitAt(root, 0, 'rev-parse', 'HEAD') || null));
    writeFiles(sampleHomeOf(root), sampleHome(root));
    return root;
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal(`Could not make the demo in ${folder ?? tmpdir()}: ${causeOf(error)}.`);
  }
}

export interface ScratchRepository {
  name: string;
  commits: { message: string; time: number; files: Record<string, string | null> }[];
  /** The files of the store, given the last commit. */
  store(head: string | null): Record<string, string>;
  /** The files that stand in for a client's own, given the root. */
  sampleHome(root: string): Record<string, string>;
}
