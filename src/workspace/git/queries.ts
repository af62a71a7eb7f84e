// Git queries that several features use.

import { Refusal } from '../../lib/base/errors.ts';
import { addTo, groupsOf } from '../../lib/base/groups.ts';
import { gitConfigText } from '../system/machine.ts';
import { git, gitBytes, gitList, PARTIAL_CLONE_ADVICE } from './runner.ts';

/** The full hash of a commit, or null if there is none. */
export const resolveCommit = (root: string, name: string): string | null =>
  git(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`]) || null;

export const headCommit = (root: string): string | null =>
  git(root, ['rev-parse', '--verify', '--quiet', 'HEAD']) || null;

/** The root's path within the checkout, with a trailing slash. Empty at the top. */
export const gitPrefix = (root: string): string => git(root, ['rev-parse', '--show-prefix']) ?? '';

/** Which objects a partial clone lacks. Null for a full clone. */
export function missingObjectsOf(root: string): 'blobs' | 'trees' | null {
  const filters = /^\s*(?:partialclone\w*|promisor)\s*=.*/gim;
  const settings = gitConfigText(root).match(filters)?.join();
  return settings === undefined ? null : settings.includes('tree:') ? 'trees' : 'blobs';
}

/** Returns a test of whether a commit, which may be abbreviated, is an ancestor of HEAD. */
export function checkoutContains(root: string): (commit: string) => boolean {
  const hashes = headCommit(root) ? git(root, ['rev-list', 'HEAD', '--'])?.split('\n') : [];
  const byPrefix = groupsOf(hashes ?? [], (hash) => hash.slice(0, 7));
  return (commit) => byPrefix.get(commit.slice(0, 7))?.some((hash) => hash.startsWith(commit)) ?? false;
}

/** Reads blobs in one run of git. Null for a name that is missing. No name may be a tree. */
export function readBlobs(root: string, names: readonly string[]): (Buffer | null)[] {
  const output = gitBytes(root, ['cat-file', '--batch'], { input: `${names.join('\n')}\n` }) ?? Buffer.of();
  let at = 0;
  return names.map((name) => {
    const start = output.indexOf('\n', at) + 1;
    const size = Number(/ blob (\d+)\n$/.exec(output.toString('latin1', at, start))?.[1] ?? -1);
    if (size < 0 && /^[\da-f]{40,}$/.test(name))
      throw new Refusal(`This clone lacks the object ${name}. ${PARTIAL_CLONE_ADVICE}`);
    at = start + size + 1;
    return size < 0 ? null : output.subarray(start, start + size);
  });
}

/** Whether `git log` can list the files of past commits. */
export const hasFileHistory = (root: string): boolean =>
  headCommit(root) !== null && missingObjectsOf(root) !== 'trees';

/** For each path, a field (such as `%aN`) of the commits that changed it, newest first. `range` is passed to `git log`. */
export function commitsByPath(root: string, field: string, ...range: string[]): Map<string, string[]> {
  const args = ['log', '-z', '--relative', '--name-only', `--format=/${field}`, ...range];
  const values = new Map<string, string[]>();
  let value = '';
  for (const line of (hasFileHistory(root) && gitList(root, args)) || []) {
    const entry = line.replace(/^\n/, '');
    if (entry.startsWith('/')) value = entry.slice(1);
    else addTo(values, entry, value);
  }
  return values;
}

export const untrackedFiles = (root: string): string[] =>
  gitList(root, ['ls-files', '-z', '--others', '--exclude-standard']) ?? [];
