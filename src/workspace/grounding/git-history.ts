// Reads git's history, and caches each commit.

import { Refusal } from '../../lib/base/errors.ts';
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

const CACHE = 'commits-3';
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
  damaged:
    'Git cannot read some past versions of files, so one that was changed as it moved may count as removed. `git fsck` names them.',
  cut: (commits: number) =>
    `Only the latest ${count(commits)} commits were read, so what happened before them is not known.`,
};

const logOf = async (root: string, hashes: readonly string[], ...flags: string[]): Promise<string[]> =>
  hashes.length > 0
    ? splitCommits((await gitAsync(root, [...LOG, ...flags], { input: `${hashes.join('\n')}\n` })) ?? '')
    : [];

/** The files that each merge itself added, removed or moved, as `--name-status -z` prints them. Git's log leaves those out. */
async function changesOfMerges(
  root: string,
  merges: readonly string[],
  moves: string,
): Promise<Map<string, string>> {
  const ownPaths = new Map<string, Set<string>>();
  for (const record of await logOf(root, merges, '-c', '--no-renames')) {
    const paths = [...record.matchAll(/[\0\n](?:A{2,}|D{2,})\0([^\0]+)/g)].map(([, path = '']) => path);
    if (paths.length > 0) ownPaths.set(hashIn(record), new Set(paths));
  }
  // Only a diff against each parent shows where a file came from.
  const changes = new Map<string, Map<string, string>>();
  for (const record of await logOf(root, [...ownPaths.keys()], '-m', moves)) {
    const own = changes.get(hashIn(record)) ?? new Map<string, string>();
    changes.set(hashIn(record), own);
    for (const { 0: change, 1: moved, 2: other } of record.matchAll(
      /(?<=[\0\n])(?:R\d+\0[^\0]+\0([^\0]+)|[AD]\0([^\0]+))\0/g,
    )) {
      const path = moved ?? other ?? '';
      if (ownPaths.get(hashIn(record))?.has(path) && (moved || !own.has(path))) own.set(path, change);
    }
  }
  return new Map([...changes].map(([hash, own]) => [hash, [...own.values()].join('')]));
}

async function recordsOf(
  root: string,
  hashes: readonly string[],
  merges: ReadonlySet<string>,
  moves: string,
) {
  const records = await logOf(root, hashes, moves);
  const ofMerges = await changesOfMerges(
    root,
    hashes.filter((hash) => merges.has(hash)),
    moves,
  );
  return records.map((record) => record + (ofMerges.get(hashIn(record)) ?? ''));
}

/** Reads all the commits that it can. Comparing files fails in a commit of which a copy of the repository lacks one. */
async function readableOf(
  hashes: readonly string[],
  read: (hashes: readonly string[]) => Promise<string[]>,
): Promise<string[]> {
  try {
    return await read(hashes);
  } catch (error) {
    if (!(error instanceof Refusal && /unable to read [\da-f]{40}/.test(error.message))) throw error;
    const half = hashes.length >> 1;
    return half === 0
      ? []
      : [...(await readableOf(hashes.slice(0, half), read)), ...(await readableOf(hashes.slice(half), read))];
  }
}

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

  const merges = new Set(lines.flatMap((line) => /^\w+(?= \w+ )/.exec(line) ?? []));
  const sizeBefore = cache.size;
  const missing = hashes.filter((hash) => !cache.has(hash) && !boundary.has(hash));
  const damaged: string[] = [];
  try {
    for (let done = 0; done < missing.length && performance.now() < deadline; done += COMMITS_AT_ONCE) {
      signal?.throwIfAborted();
      onProgress?.({ label: 'Reading history', done, total: missing.length });
      const batch = missing.slice(done, done + COMMITS_AT_ONCE);
      for (const record of await readableOf(batch, (some) => recordsOf(root, some, merges, moves)))
        cache.set(hashIn(record), record);
      damaged.push(...batch.filter((hash) => !cache.has(hash)));
    }
  } finally {
    if (cache.size > sizeBefore) writeCache(root, cacheName, [...cache].slice(-2 * LIMITS.commits));
  }
  // These are not cached, as the files may come back.
  for (const record of await recordsOf(root, damaged, merges, EXACT_MOVES)) cache.set(hashIn(record), record);
  const commits = hashes.flatMap((hash) => (cache.has(hash) ? parseCommit(cache.get(hash) as string) : []));
  const isCut = commits.length + boundary.size < lines.length;
  return {
    history: { commits, staged: staged ?? '' },
    caveat: isShallow
      ? CAVEATS.shallow
      : isCut
        ? CAVEATS.cut(commits.length)
        : damaged.length > 0
          ? CAVEATS.damaged
          : lacks && CAVEATS.blobs,
  };
}
