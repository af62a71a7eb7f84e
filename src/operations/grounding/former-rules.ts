// What git knows of rules that were reworded or removed.

import { join } from 'node:path';
import { groupsOf } from '../../lib/base/groups.ts';
import { type Content, decode, utf8 } from '../../lib/formats/encoding.ts';
import { type Commit, commitAt, eventsByPath } from '../../model/grounding/git-history.ts';
import { isRule, type Lesson } from '../../model/lessons/lesson.ts';
import { termSetOf } from '../../rules/search/similarity.ts';
import { lostAmong } from '../../rules/team/lost-rules.ts';
import { takeMostAlike } from '../../rules/team/moved-rules.ts';
import { lessonNamed, lessonsAt } from '../../snapshot/indexes.ts';
import { parseFile, placeFor } from '../../snapshot/layout.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { readBlobs } from '../../workspace/git/queries.ts';
import { textOrNull } from '../../workspace/system/disk.ts';
import type { Caller } from '../caller.ts';

/** A removal is looked for in this many of its file's latest commits. */
const MAX_COMMITS = 50;

export interface Removal {
  rule: Lesson;
  /** Null if it is not committed. */
  commit: Commit | null;
}

const hasCommits = ({ codebase }: Snapshot) => (codebase?.history.commits.length ?? 0) > 0;

const rulesIn = (snapshot: Snapshot, path: string, file: Content | null): readonly Lesson[] =>
  parseFile(snapshot.layout, path, file, placeFor(snapshot, path)).lessons?.filter(isRule) ?? [];

const versionsOf = (root: string, path: string, commits: readonly string[]): (Content | null)[] =>
  readBlobs(
    root,
    commits.map((commit) => `${commit}:./${path}`),
  ).map((bytes) => bytes && decode(bytes));

/** What a rule said before the change that gave it its present words. Undefined for a new one. */
export function formerTextOf({ workspace, snapshot }: Caller, rule: Lesson): string | undefined {
  if (!isRule(rule) || rule.scope !== 'team' || !hasCommits(snapshot)) return undefined;
  const { path, origin, body } = rule;
  const [former = null] = versionsOf(workspace.root, path, [origin ? `${origin.hash}^` : 'HEAD']);
  const present = new Set(lessonsAt(snapshot, path).map(({ words }) => words));
  const gone = rulesIn(snapshot, path, former).filter(({ words }) => !present.has(words));
  return takeMostAlike(gone, termSetOf(body), (each) => termSetOf(each.body))?.file.text;
}

/** Finds the change that took each of these rules out of a file, going back until all are found. */
function removalsFrom({ workspace: { root }, snapshot }: Caller, path: string, ids: string[]): Removal[] {
  const { codebase, faults } = snapshot;
  if (!codebase || faults.has(path) || !placeFor(snapshot, path)) return [];
  const commits = (eventsByPath(codebase.history).get(path) ?? [])
    .flatMap(({ age }) => commitAt(codebase.history, age) ?? [])
    .slice(0, MAX_COMMITS);
  const versions = [
    utf8(textOrNull(join(root, path)) ?? ''),
    ...versionsOf(root, path, ['HEAD', ...commits.flatMap(({ hash }) => [hash, `${hash}^`])]),
  ];
  const wanted = new Set(ids);
  return [null, ...commits].flatMap((commit, at) => {
    if (wanted.size === 0) return [];
    const [after = null, before = null] = versions.slice(2 * at, 2 * at + 2);
    const kept = new Set(rulesIn(snapshot, path, after).map(({ id }) => id));
    return rulesIn(snapshot, path, before)
      .filter(({ id }) => !kept.has(id) && wanted.delete(id))
      .map((rule) => ({ rule, commit }));
  });
}

/** A rule's id starts with the path of its file. */
const pathIn = (id: string) => id.slice(0, id.lastIndexOf('#'));

export const missingRulesAmong = (snapshot: Snapshot, ids: Iterable<string>): string[] =>
  [...ids].filter((id) => id.includes('#') && !lessonNamed(snapshot, id));

/** The rules that were `known`, and are gone without having been moved, reworded or rejected by the user. */
export function findRemovals(caller: Caller, known: ReadonlySet<string>): Removal[] {
  const { snapshot, actor } = caller;
  if (!hasCommits(snapshot)) return [];
  const removals = [...groupsOf(missingRulesAmong(snapshot, known), pathIn)].flatMap(([path, ids]) =>
    removalsFrom(caller, path, ids),
  );
  if (removals.length === 0) return [];
  const lost = lostAmong(
    removals.map(({ rule }) => rule),
    snapshot,
    known,
    actor.name,
  );
  return removals.filter(({ rule }) => lost.includes(rule));
}
