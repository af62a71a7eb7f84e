// Describes references, and finds the commits since a lesson was written.

import { groupsOf } from '../../lib/base/groups.ts';
import { formatDay } from '../../lib/base/time.ts';
import { andList, excerpt } from '../../lib/text/words.ts';
import { isDead, isMiscased, type Occurrence, type Reference } from '../../model/grounding/codebase.ts';
import { agesByHash, type Commit, commitAt, eventsByPath } from '../../model/grounding/git-history.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { referencesOf } from './items.ts';

export const describeCommit = ({ hash, date, author, subject }: Commit): string =>
  `${hash.slice(0, 7)} (${formatDay(date)}, ${author}: ${excerpt(subject, 50)})`;

/** Follows a verb, as in "was removed". `inBrief` omits the commit's date, author and subject. */
export const describeWhen = (commit: Commit | null, inBrief = false): string =>
  commit ? ` in ${inBrief ? commit.hash.slice(0, 7) : describeCommit(commit)}` : ', not yet committed';

const WHERE_NOT_FOUND = {
  path: '',
  glob: '',
  name: ' in the code',
  command: ' among the scripts and targets',
};

export function describeReference(reference: Reference, inBrief = false): string {
  const { text, kind, state, path, declaredIn, elsewhere, commit, movedTo, doubt, excuse } = reference;
  const when = commit === undefined ? '' : describeWhen(commit, inBrief);
  if (excuse) return `${text} is gone${commit ? ` since ${commit.hash.slice(0, 7)}` : ''}, but ${excuse}`;
  if (!isDead(reference)) return `${text} is not found${WHERE_NOT_FOUND[kind]}`;
  if (isMiscased(reference)) return `${text} has other capitals than the file, ${movedTo}`;
  if (kind === 'glob')
    return `${text} matches nothing: ${movedTo ? `its files moved to ${movedTo}` : `${declaredIn} was the last, and went`}${when}`;
  const subject = kind === 'command' && text !== path ? `${text}: ${path}` : text;
  if (state === 'removed')
    return `${subject} was removed${declaredIn ? ` from ${declaredIn}` : ''}${when}${elsewhere ? `, and ${elsewhere} has one` : ''}`;
  const [verb, doubtful] =
    kind === 'path' ? ['moved', 'may have moved'] : ['was renamed', 'may have been renamed'];
  return doubt
    ? `${subject} ${doubtful} to ${movedTo}${when}, but ${doubt}`
    : `${subject} ${verb} to ${movedTo}${when}`;
}

/** Returns one reference per path (the longest spelling), as a link often names its file twice. */
export function uniqueByPath<R extends Pick<Reference, 'text' | 'path' | 'offset'>>(
  references: readonly R[],
): R[] {
  const longestLast = references.toSorted((a, b) => a.text.length - b.text.length);
  const byPath = new Map(longestLast.map((reference) => [reference.path, reference]));
  return [...byPath.values()].sort((a, b) => a.offset - b.offset);
}

/** A subject may hold brackets of its own, and `; ` joins one piece of evidence to the next. */
const COMMIT_DETAILS = /\b([0-9a-f]{7}) \(\d{4}-\d\d-\d\d, .*?\)(?=$|[;,] )/;

/** Gives a commit's date, author and subject only in the first of these lines that names it. */
export function withCommitsOnce(lines: readonly string[]): string[] {
  const described = new Set<string>();
  return lines.map((line) =>
    line.replace(COMMIT_DETAILS, (details, hash: string) => {
      const isKnown = described.has(hash);
      described.add(hash);
      return isKnown ? hash : details;
    }),
  );
}

/** The evidence of these proofs, with each piece said once: what one commit removed is one line. */
export function describeProofs(proofs: readonly Occurrence[]): string[] {
  const fateOf = ({ text, evidence }: Occurrence) =>
    evidence.startsWith(`${text} was removed`) ? evidence.slice(`${text} was `.length) : evidence;
  const lines = [...groupsOf(uniqueByPath(proofs), fateOf)].map(([fate, [first, ...others]]) => {
    const { text, evidence } = first as Occurrence;
    const names = [text, ...others.map((other) => other.text)];
    return others.length > 0 && fate !== evidence ? `${andList(names)} were ${fate}` : evidence;
  });
  return withCommitsOnce(lines);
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
    .filter(({ kind, state, path }) => kind === 'path' && state !== 'unknown' && path !== item.path)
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
