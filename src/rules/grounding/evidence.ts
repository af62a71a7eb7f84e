// Describes references, and finds the commits since a lesson was written.

import { formatDay } from '../../lib/base/time.ts';
import { excerpt } from '../../lib/text/words.ts';
import type { Reference } from '../../model/grounding/codebase.ts';
import { agesByHash, type Commit, commitAt, eventsByPath } from '../../model/grounding/git-history.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { referencesOf } from './items.ts';

export const describeCommit = ({ hash, date, author, subject }: Commit): string =>
  `${hash.slice(0, 7)} (${formatDay(date)}, ${author}: ${excerpt(subject, 50)})`;

/** `inBrief` omits the commit's date, author and subject. */
export function describeReference(reference: Reference, inBrief = false): string {
  const { text, kind, state, commit, movedTo, doubt, excuse } = reference;
  const when = commit
    ? ` in ${inBrief ? commit.hash.slice(0, 7) : describeCommit(commit)}`
    : ', not yet committed';
  if (doubt) return `${text} may have moved to ${movedTo}${when}, but ${doubt}`;
  if (state === 'moved') return `${text} moved to ${movedTo}${when}`;
  if (state === 'removed') return `${text} was removed${when}`;
  if (excuse) return `${text} is gone${commit ? ` since ${commit.hash.slice(0, 7)}` : ''}, but ${excuse}`;
  return `${text} is not found${kind === 'name' ? ' in the code' : ''}`;
}

/** Returns one reference per path (the longest spelling), as a link often names its file twice. */
export function uniqueByPath<R extends Pick<Reference, 'text' | 'path' | 'offset'>>(
  references: readonly R[],
): R[] {
  const longestLast = references.toSorted((a, b) => a.text.length - b.text.length);
  const byPath = new Map(longestLast.map((reference) => [reference.path, reference]));
  return [...byPath.values()].sort((a, b) => a.offset - b.offset);
}

export interface Changes {
  since: 'kept' | 'written';
  paths: string[];
  /** The newest first. */
  commits: Commit[];
}

/** Returns the commits to the files that an item mentions, since it was last kept or else written. */
export function changesSince(snapshot: Snapshot, item: Knowledge): Changes | null {
  const history = snapshot.codebase?.history;
  const mark = item.kind === 'lesson' && item.mark?.verdict === 'kept' ? item.mark : null;
  const base = history && agesByHash(history).get(mark ? mark.commit : (item.origin?.hash ?? ''));
  const time = mark?.reviewed_at ?? item.date;
  if (!history || (base === undefined && time === null)) return null;
  const isLater = (age: number) =>
    age >= 0 && (base === undefined ? (history.commits[age]?.committedAt ?? 0) > (time ?? 0) : age < base);
  const events = uniqueByPath(referencesOf(snapshot, item))
    .filter(({ state, path }) => state !== 'unknown' && path !== item.path)
    .flatMap(({ path }) => (eventsByPath(history).get(path) ?? []).map(({ age }) => ({ path, age })))
    .filter(({ age }) => isLater(age));
  const ages = [...new Set(events.map(({ age }) => age))].sort((a, b) => a - b);
  if (ages.length === 0) return null;
  return {
    since: mark ? 'kept' : 'written',
    paths: [...new Set(events.map(({ path }) => path))],
    commits: ages.flatMap((age) => commitAt(history, age) ?? []),
  };
}
