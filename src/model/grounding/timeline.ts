// A checkout's history, as what each commit did to which paths.

import { addTo } from '../../lib/base/groups.ts';
import { derived } from '../../lib/base/memo.ts';

export interface PathChange {
  kind: 'added' | 'changed' | 'removed' | 'moved';
  path: string;
  /** Where it was moved. */
  to?: string;
}

export interface Commit {
  hash: string;
  author: string;
  subject: string;
  /** When it was written, and when it was last applied, as by a rebase. */
  date: number;
  committedAt: number;
}

export interface Timeline {
  /** The newest first, and no parent before its child. */
  commits: readonly (Commit & { changes: readonly PathChange[] })[];
  /** What is in git's index and in no commit yet. */
  staged: readonly PathChange[];
}

export const NO_TIMELINE: Timeline = { commits: [], staged: [] };

/** Git's format for one commit, which `parseCommit` reads with the output of `--name-status -z` after it. */
export const COMMIT_FORMAT = '%x01%H%x02%at%x02%ct%x02%aN%x02%s';
export const splitCommits = (output: string): string[] =>
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are the separators of the format
  output.split(/\x01(?=[\da-f]{40,64}\x02)/).slice(1);
export const hashIn = (record: string): string => record.slice(0, record.indexOf('\x02'));

const KINDS: Record<string, PathChange['kind']> = { A: 'added', D: 'removed', R: 'moved' };

export function parseChanges(output: string): PathChange[] {
  const fields = output.split('\0');
  const changes: PathChange[] = [];
  for (let at = 0; at + 1 < fields.length; at += 2) {
    const kind = KINDS[fields[at]?.trim()[0] ?? ''] ?? 'changed';
    changes.push({
      kind,
      path: fields[at + 1] as string,
      to: kind === 'moved' ? fields[++at + 1] : undefined,
    });
  }
  return changes;
}

export function parseCommit(record: string): Timeline['commits'][number] {
  const end = `${record}\0`.indexOf('\0');
  const [hash = '', date, committedAt, author = '', subject = ''] = record.slice(0, end).split('\x02');
  return {
    hash,
    author,
    subject,
    date: Number(date) * 1000,
    committedAt: Number(committedAt) * 1000,
    changes: parseChanges(record.slice(end + 1)),
  };
}

/** The age of a change that is in no commit yet. Any other's is its commit's place in the timeline. */
export const UNCOMMITTED = -1;

export interface PathEvent extends PathChange {
  age: number;
  /** For a path that a move has added. */
  from?: string;
}

/** Everything that happened to each path, the newest first. */
export const eventsByPath = derived(({ commits, staged }: Timeline): ReadonlyMap<string, PathEvent[]> => {
  const events = new Map<string, PathEvent[]>();
  function add(changes: readonly PathChange[], age: number): void {
    for (const { kind, path, to } of changes) {
      addTo(events, path, { kind, path, to, age });
      if (to) addTo(events, to, { kind: 'added', path: to, from: path, age });
    }
  }
  add(staged, UNCOMMITTED);
  for (const [age, { changes }] of commits.entries()) add(changes, age);
  return events;
});

export const agesByHash = derived(
  ({ commits }: Timeline): ReadonlyMap<string, number> =>
    new Map(commits.map(({ hash }, age) => [hash, age])),
);

export function commitAt({ commits }: Timeline, age: number | undefined): Commit | null {
  const found = commits[age ?? UNCOMMITTED];
  if (!found) return null;
  const { changes: _, ...commit } = found;
  return commit;
}
