// Reads git's history, and caches each commit.

import type { JobOptions } from '../../lib/base/job.ts';
import { LIMITS } from '../../lib/base/limits.ts';
import { count } from '../../lib/text/words.ts';
import {
  COMMIT_FORMAT,
  EMPTY_GIT_HISTORY,
  type GitHistory,
  hashIn,
  parseCommit,
  splitCommits,
} from '../../model/grounding/git-history.ts';
import { readCache, writeCache } from '../cache/cache-file.ts';
import { missingObjectsOf } from '../git/queries.ts';
import { gitAsync, PARTIAL_CLONE_ADVICE, whyNoGit } from '../git/runner.ts';

const CACHE = 'commits-2';
const COMMITS_AT_ONCE = 500;
/** All empty files look alike, so none counts as moved by its content. */
const CHANGES = ['--name-status', '-z', '--relative', '--no-ext-diff', '--no-rename-empty'];
const LOG = ['log', '--stdin', '--no-walk=unsorted', `--format=${COMMIT_FORMAT}`, ...CHANGES];
/** Finds only moves without edits, and so needs no blobs. */
const EXACT_MOVES = '-M100%';

const CAVEATS = {
  noGit: (root: string) => `Nothing can be said of what was moved or removed, as ${whyNoGit(root)}`,
  noCommits: 'There are no commits yet, so nothing can be said of what was moved or removed.',
  shallow:
    'This is a shallow clone, so what happened before its first commit is not known. `git fetch --unshallow` gets the rest.',
  blobs: `This is a partial clone, so a file that was changed as it moved counts as removed. ${PARTIAL_CLONE_ADVICE}`,
  trees: `This partial clone lacks the files of past commits, so nothing can be said of what was moved or removed. ${PARTIAL_CLONE_ADVICE}`,
  cut: (commits: number) =>
    `Only the latest ${count(commits)} commits were read, so what happened before them is not known.`,
};

/** After `deadline` (a `performance.now()` time), returns the commits read so far. The next run reads on. */
export async function readGitHistory(
  root: string,
  { onProgress, signal, deadline = Number.POSITIVE_INFINITY }: JobOptions & { deadline?: number },
): Promise<{ history: GitHistory; caveat: string | null }> {
  const state = await gitAsync(root, ['rev-parse', '--is-shallow-repository', '--verify', '--quiet', 'HEAD']);
  const [isShallowText, head] = state?.split('\n') ?? [];
  const lacks = missingObjectsOf(root);
  if (!isShallowText) return { history: EMPTY_GIT_HISTORY, caveat: CAVEATS.noGit(root) };
  if (!head || lacks === 'trees')
    return { history: EMPTY_GIT_HISTORY, caveat: head ? CAVEATS.trees : CAVEATS.noCommits };
  const moves = lacks ? EXACT_MOVES : '-M';
  const limit = `--max-count=${LIMITS.commits + 1}`;
  const outputs = Promise.all([
    gitAsync(root, ['rev-list', '--date-order', '--parents', limit, head, '--']),
    gitAsync(root, ['diff-index', '--cached', moves, '--diff-filter=ADR', ...CHANGES, head, '--']),
  ]);
  // The cache is read while git works.
  const cacheName = lacks ? `${CACHE}-exact` : CACHE;
  const cache = readCache(root, cacheName);
  const [listed, staged] = await outputs;
  const isShallow = isShallowText === 'true';
  const lines = (listed ?? '').split('\n');
  const hashes = lines.slice(0, LIMITS.commits).map((line) => line.split(' ', 1)[0] as string);
  // Where a shallow clone starts, a commit seems to add every file.
  const boundary = new Set(isShallow ? lines.filter((line) => !line.includes(' ')) : []);

  const sizeBefore = cache.size;
  const missing = hashes.filter((hash) => !cache.has(hash) && !boundary.has(hash));
  try {
    for (let done = 0; done < missing.length && performance.now() < deadline; done += COMMITS_AT_ONCE) {
      signal?.throwIfAborted();
      onProgress?.({ label: 'Reading history', done, total: missing.length });
      const input = `${missing.slice(done, done + COMMITS_AT_ONCE).join('\n')}\n`;
      for (const record of splitCommits((await gitAsync(root, [...LOG, moves], { input })) ?? ''))
        cache.set(hashIn(record), record);
    }
  } finally {
    if (cache.size > sizeBefore) writeCache(root, cacheName, [...cache].slice(-2 * LIMITS.commits));
  }
  const commits = hashes.flatMap((hash) => (cache.has(hash) ? parseCommit(cache.get(hash) as string) : []));
  const isCut = commits.length + boundary.size < lines.length;
  return {
    history: { commits, staged: staged ?? '' },
    caveat: isShallow ? CAVEATS.shallow : isCut ? CAVEATS.cut(commits.length) : lacks && CAVEATS.blobs,
  };
}
