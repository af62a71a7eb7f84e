// Reads git's history, each commit once.

import type { Watching } from '../../lib/base/job.ts';
import { LIMITS } from '../../lib/base/limits.ts';
import { count } from '../../lib/text/words.ts';
import {
  COMMIT_FORMAT,
  hashIn,
  NO_TIMELINE,
  parseCommit,
  splitCommits,
  type Timeline,
} from '../../model/grounding/timeline.ts';
import { readCache, writeCache } from '../cache/cache-file.ts';
import { gitFed, gitLater, whyNotInGit } from '../system/git.ts';

const CACHE = 'commits';
const COMMITS_AT_ONCE = 500;
const CHANGES = ['--name-status', '-z', '--relative', '--no-ext-diff', '--no-color'];
const LOG = [
  'log',
  '--stdin',
  '--no-walk=unsorted',
  '--root',
  '--no-show-signature',
  '--no-notes',
  `--format=${COMMIT_FORMAT}`,
  ...CHANGES,
];
/** Finds only moves that changed nothing, and so needs no file's content. */
const EXACT_MOVES = '-M100%';

const CAVEATS = {
  noGit: (root: string) => `Nothing can be said of what was moved or removed, as ${whyNotInGit(root)}`,
  noCommits: 'There are no commits yet, so nothing can be said of what was moved or removed.',
  shallow:
    'This is a shallow clone, so what happened before its first commit is not known. `git fetch --unshallow` gets the rest.',
  cut: (commits: number) =>
    `Only the latest ${count(commits)} commits were read, so what happened before them is not known.`,
};

export interface TimelineReading {
  timeline: Timeline;
  caveat: string | null;
}

async function recordsOf(root: string, hashes: readonly string[], isPartial: boolean): Promise<string[]> {
  const read = (moves: string) => gitFed(root, hashes.join('\n'), ...LOG, moves);
  // A partial clone would fetch the contents, and a damaged one lacks some.
  return splitCommits((isPartial ? null : await read('-M')) ?? (await read(EXACT_MOVES)) ?? '');
}

/** After `deadline`, by `performance.now()`, it goes on with the commits that it has. The next run reads further. */
export async function readTimeline(
  root: string,
  { onProgress, signal }: Watching,
  deadline = Number.POSITIVE_INFINITY,
): Promise<TimelineReading> {
  const answers = Promise.all([
    gitLater(root, 'rev-parse', '--is-shallow-repository'),
    gitLater(
      root,
      'rev-list',
      '--date-order',
      '--parents',
      `--max-count=${LIMITS.commits + 1}`,
      'HEAD',
      '--',
    ),
    gitLater(root, 'config', '--get-regexp', String.raw`^remote\..*\.promisor$`),
    gitLater(root, 'diff-index', '--cached', '-M', '--diff-filter=DR', ...CHANGES, 'HEAD', '--'),
  ]);
  // Read while git is at work.
  const known = readCache(root, CACHE);
  const [shallow, listed, promisors, staged] = await answers;
  if (!listed)
    return { timeline: NO_TIMELINE, caveat: shallow === null ? CAVEATS.noGit(root) : CAVEATS.noCommits };
  const isShallow = shallow?.trim() === 'true';
  const lines = listed.trim().split('\n');
  const hashes = lines.slice(0, LIMITS.commits).map((line) => line.split(' ', 1)[0] as string);
  // Where a shallow clone starts, a commit seems to add every file.
  const edges = new Set(isShallow ? lines.filter((line) => !line.includes(' ')) : []);

  const sizeBefore = known.size;
  const missing = hashes.filter((hash) => !known.has(hash) && !edges.has(hash));
  try {
    for (let done = 0; done < missing.length && performance.now() < deadline; done += COMMITS_AT_ONCE) {
      signal?.throwIfAborted();
      onProgress?.({ label: 'Reading history', done, total: missing.length });
      for (const record of await recordsOf(
        root,
        missing.slice(done, done + COMMITS_AT_ONCE),
        promisors !== null,
      ))
        known.set(hashIn(record), record);
    }
  } finally {
    if (known.size > sizeBefore) writeCache(root, CACHE, [...known].slice(-2 * LIMITS.commits));
  }
  const commits = hashes.flatMap((hash) => (known.has(hash) ? parseCommit(known.get(hash) as string) : []));
  const isCut = commits.length + edges.size < lines.length;
  return {
    timeline: { commits, staged: staged ?? '' },
    caveat: isShallow ? CAVEATS.shallow : isCut ? CAVEATS.cut(commits.length) : null,
  };
}
