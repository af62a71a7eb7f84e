import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';

/** Git's output, or null when it fails or is not installed. The repository's hooks never run. */
export function git(root: string, ...args: string[]): string | null {
  const { status, stdout } = spawnSync('git', ['-c', `core.hooksPath=${devNull}`, ...args], {
    cwd: root,
    encoding: 'utf8',
    maxBuffer: 2 ** 29,
  });
  return status === 0 ? stdout.replace(/\n$/, '') : null;
}

export const headCommit = (root: string): string | null =>
  git(root, 'rev-parse', '--verify', '--quiet', 'HEAD');

/** Gives a test of whether a commit, which may be abbreviated, is part of the checkout. */
export function checkoutContains(root: string): (commit: string) => boolean {
  const byStart = new Map<string, string[]>();
  for (const hash of git(root, 'rev-list', 'HEAD')?.split('\n') ?? [])
    byStart.set(hash.slice(0, 7), [...(byStart.get(hash.slice(0, 7)) ?? []), hash]);
  return (commit) => byStart.get(commit.slice(0, 7))?.some((hash) => hash.startsWith(commit)) ?? false;
}
