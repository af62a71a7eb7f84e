// What git knows of rules that were reworded or removed.

import { groupsOf } from '../../lib/base/groups.ts';
import { type Content, decode, utf8 } from '../../lib/formats/encoding.ts';
import { type Commit, commitAt, eventsByPath } from '../../model/grounding/git-history.ts';
import { isRule, isSkill, type Lesson } from '../../model/lessons/lesson.ts';
import { termSetOf } from '../../rules/search/similarity.ts';
import { lostRulesAmong, planReturn, type RemovedRule } from '../../rules/team/lost-rules.ts';
import { takeMostAlike } from '../../rules/team/moved-rules.ts';
import { lessonNamed } from '../../snapshot/indexes.ts';
import { parseFile, placeFor } from '../../snapshot/layout.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { readBlobs } from '../../workspace/git/queries.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';

/** A change is looked for in this many of its file's latest commits. */
const MAX_COMMITS = 50;

/** A rule as it was, and the commit that reworded or removed it. */
export interface FormerRule extends RemovedRule {
  /** Null if it is not committed. */
  commit: Commit | null;
}

const rulesIn = (snapshot: Snapshot, path: string, file: Content | null): readonly Lesson[] =>
  parseFile(snapshot.layout, path, file, placeFor(snapshot, path)).lessons?.filter(isRule) ?? [];

/** A file's rules before and after each of its latest changes, starting with the one that is not committed. */
function* changesTo({ workspace: { root }, snapshot }: Caller, path: string) {
  const { codebase, faults } = snapshot;
  if (!codebase?.history.commits.length || faults.has(path) || !placeFor(snapshot, path)) return;
  const commits = (eventsByPath(codebase.history).get(path) ?? [])
    .flatMap(({ age }) => commitAt(codebase.history, age) ?? [])
    .slice(0, MAX_COMMITS);
  const names = ['HEAD', ...commits.flatMap(({ hash }) => [hash, `${hash}^`])].map(
    (name) => `${name}:./${path}`,
  );
  const versions = [
    utf8(codebase.read(path) ?? ''),
    ...readBlobs(root, names).map((bytes) => bytes && decode(bytes)),
  ];
  for (const [at, commit] of [null, ...commits].entries()) {
    const file = versions[2 * at + 1] ?? utf8('');
    yield {
      commit,
      file,
      after: rulesIn(snapshot, path, versions[2 * at] ?? null),
      before: rulesIn(snapshot, path, file),
    };
  }
}

const hasMoved = ({ lessons }: Snapshot, rule: Lesson): boolean =>
  lessons.some(
    (other) =>
      other.path !== rule.path &&
      (other.words === rule.words || (isSkill(other) && other.body.includes(rule.body))),
  );

/** What a rule said before the change that gave it its present words. Undefined for a new one. */
export function rewordingOf(caller: Caller, rule: Lesson): FormerRule | undefined {
  if (!isRule(rule) || rule.scope !== 'team') return undefined;
  for (const { commit, file, before, after } of changesTo(caller, rule.path)) {
    const [was, is] = [before, after].map((rules) => new Set(rules.map(({ words }) => words)));
    if (was?.has(rule.words) || !is?.has(rule.words)) continue;
    const gone = before.filter((old) => !is.has(old.words) && !hasMoved(caller.snapshot, old));
    const former = takeMostAlike(gone, termSetOf(rule.body), ({ body }) => termSetOf(body));
    return former && { rule: former, file, commit };
  }
  return undefined;
}

/** Finds the change that took each of these rules out of a file, going back until all are found. */
function removalsFrom(caller: Caller, path: string, ids: readonly string[]): FormerRule[] {
  const wanted = new Set(ids);
  const removals: FormerRule[] = [];
  for (const { commit, file, before, after } of changesTo(caller, path)) {
    const kept = new Set(after.map(({ id }) => id));
    for (const rule of before)
      if (!kept.has(rule.id) && wanted.delete(rule.id)) removals.push({ rule, file, commit });
    if (wanted.size === 0) break;
  }
  return removals;
}

/** A rule's id starts with the path of its file. */
const pathIn = (id: string) => id.slice(0, id.lastIndexOf('#'));

export const missingRulesAmong = (snapshot: Snapshot, ids: Iterable<string>): string[] =>
  [...ids].filter((id) => id.includes('#') && !lessonNamed(snapshot, id));

/** The rules that were `known`, and are gone without having been moved, reworded or rejected by the user. */
export function findRemovals(caller: Caller, known: ReadonlySet<string>): FormerRule[] {
  const { snapshot, actor } = caller;
  const removals = [...groupsOf(missingRulesAmong(snapshot, known), pathIn)].flatMap(([path, ids]) =>
    removalsFrom(caller, path, ids),
  );
  if (removals.length === 0) return [];
  const lost = lostRulesAmong(
    removals.map(({ rule }) => rule),
    snapshot,
    known,
    actor.name,
  );
  return removals.filter(({ rule }) => lost.includes(rule));
}

export const restoreRemoved = (caller: Caller, removed: readonly RemovedRule[]): Change =>
  changeOf(caller, planReturn(caller.snapshot, removed, caller.actor));
