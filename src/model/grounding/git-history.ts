import { addTo } from '../../lib/base/groups.ts';
import { memoize } from '../../lib/base/memo.ts';

export interface Commit {
  hash: string;
  author: string;
  subject: string;
  /** The author date. `committedAt` is when it was last applied, as by a rebase. */
  date: number;
  committedAt: number;
}

export interface GitHistory {
  /** The newest first, and no parent before its child. Changes are as `--name-status -z` prints them. */
  commits: readonly (Commit & { changes: string })[];
  /** The staged changes. */
  staged: string;
}

export const EMPTY_GIT_HISTORY: GitHistory = { commits: [], staged: '' };

/** Git's format for one commit, which `parseCommit` reads with the output of `--name-status -z` after it. */
export const COMMIT_FORMAT = '%x01%H%x02%at%x02%ct%x02%aN%x02%s';
export const splitCommits = (output: string): string[] =>
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are the separators of the format
  output.split(/\x01(?=[\da-f]{40,64}\x02)/).slice(1);
export const hashIn = (record: string): string => record.slice(0, record.indexOf('\x02'));

export function parseCommit(record: string): GitHistory['commits'][number] {
  const end = `${record}\0`.indexOf('\0');
  const [hash = '', date, committedAt, author = '', subject = ''] = record.slice(0, end).split('\x02');
  return {
    hash,
    author,
    subject,
    date: Number(date) * 1000,
    committedAt: Number(committedAt) * 1000,
    changes: record.slice(end + 1),
  };
}

/** The age of a staged change. Any other change's age is its commit's index in `commits`. */
export const UNCOMMITTED = -1;

export interface PathEvent {
  kind: 'added' | 'changed' | 'removed' | 'moved';
  age: number;
  /** `to` is set on the old path of a move, and `from` on the new one. */
  to?: string;
  from?: string;
  /** For a move: the percentage of the file that stayed the same. */
  similarity?: number;
}

const KINDS: Record<string, PathEvent['kind']> = { A: 'added', D: 'removed', R: 'moved' };

/** What one commit did, or the staged changes. A move is given under its old path. */
export function changesAt({ commits, staged }: GitHistory, age: number): (PathEvent & { path: string })[] {
  const fields = (commits[age]?.changes ?? staged).trimStart().split('\0');
  const changes = [];
  for (let at = 0; at + 1 < fields.length; at += 2) {
    const [status = '', path = ''] = [fields[at], fields[at + 1]];
    const kind = KINDS[status.charAt(0)] ?? 'changed';
    const to = kind === 'moved' ? fields[++at + 1] : undefined;
    changes.push({ path, kind, age, to, similarity: to ? Number(status.slice(1)) : undefined });
  }
  return changes;
}

/** Everything that happened to each path, the newest first. */
export const eventsByPath = memoize((history: GitHistory): ReadonlyMap<string, PathEvent[]> => {
  const events = new Map<string, PathEvent[]>();
  for (let age = UNCOMMITTED; age < history.commits.length; age++)
    for (const change of changesAt(history, age)) {
      addTo(events, change.path, change);
      if (change.to) addTo(events, change.to, { kind: 'added', age, from: change.path });
    }
  return events;
});

export const agesByHash = memoize(
  ({ commits }: GitHistory): ReadonlyMap<string, number> =>
    new Map(commits.map(({ hash }, age) => [hash, age])),
);

export function commitAt({ commits }: GitHistory, age: number | undefined): Commit | null {
  const record = commits[age ?? UNCOMMITTED];
  if (!record) return null;
  const { changes: _, ...commit } = record;
  return commit;
}
