// Looks for the names that items mention: in today's code, and in the code that they were written against.

import { addTo } from '../../lib/base/groups.ts';
import { forEach, type Job, type JobOptions } from '../../lib/base/job.ts';
import { type Codebase, type NameSearch, nameKeyOf } from '../../model/grounding/codebase.ts';
import { eventsByPath, type GitHistory } from '../../model/grounding/git-history.ts';
import { isUnscored } from '../../model/lessons/lesson.ts';
import { droppedIn } from '../../rules/grounding/dependencies.ts';
import { excerptOf, nameMentionsOf } from '../../rules/grounding/items.ts';
import { commitOfLineIn } from '../../rules/grounding/origin.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { readFindings, writeFindings } from '../cache/cache-file.ts';
import { missingObjectsOf, readBlobs } from '../git/queries.ts';
import { runJob } from '../system/slices.ts';
import { keyOf, lostAmong, type NameQuery } from './lost-names.ts';
import { unusedAmong } from './unused-names.ts';

const CACHE = 'first-mentions';
const MAX_VERSIONS = 200;
const FILES_AT_ONCE = 50;

/** The commit that brought each name into a file, by `nameKeyOf`. A line's own commit may only have reworded it. */
function* firstMentionsOf(
  root: string,
  history: GitHistory,
  namesByPath: ReadonlyMap<string, string[]>,
): Job<Map<string, string | undefined>> {
  const commitsOf = (path: string) =>
    (eventsByPath(history).get(path) ?? [])
      .flatMap(({ age }) => history.commits[age]?.hash ?? [])
      .slice(0, MAX_VERSIONS);
  const known = readFindings<{ version?: string; commit?: string }>(root, CACHE);
  const outdated = [...namesByPath].filter(([path, names]) => {
    const [version] = commitsOf(path);
    return version && names.some((name) => known.get(nameKeyOf(name, path))?.version !== version);
  });
  for (let done = 0; done < outdated.length; done += FILES_AT_ONCE) {
    const batch = outdated.slice(done, done + FILES_AT_ONCE);
    const blobs = readBlobs(
      root,
      batch.flatMap(([path]) => commitsOf(path).map((commit) => `${commit}:./${path}`)),
    );
    for (const [path, names] of batch) {
      const commits = commitsOf(path);
      const versions = blobs.splice(0, commits.length);
      for (const name of new Set(names)) {
        const lacking = versions.findIndex((version) => !version?.includes(name));
        known.set(nameKeyOf(name, path), {
          version: commits[0],
          commit: lacking < 0 ? commits.at(-1) : commits[lacking - 1],
        });
      }
    }
    yield { label: 'Reading origins', done, total: outdated.length };
  }
  if (outdated.length > 0) writeFindings(root, CACHE, known);
  return new Map([...known].map(([key, { commit }]) => [key, commit]));
}

export async function searchNames(
  root: string,
  codebase: Codebase,
  items: readonly Knowledge[],
  options: JobOptions,
): Promise<NameSearch> {
  const { history } = codebase;
  const names = new Set<string>();
  const reading = forEach('Reading names', items, (item) => {
    for (const { path: name } of nameMentionsOf(item)) names.add(name);
    if (isUnscored(item))
      for (const { name } of droppedIn(codebase, excerptOf(codebase, item))) names.add(name);
  });
  await runJob(reading, options);
  const unused = await unusedAmong(root, codebase.files(), [...names], options);
  // A partial clone lacks the past code.
  if (unused.size === 0 || missingObjectsOf(root)) return { unused, lost: new Map() };

  const mentions = items.flatMap((item) =>
    nameMentionsOf(item).flatMap(({ path: name, offset }) =>
      unused.has(name) ? { item, name, offset } : [],
    ),
  );
  const namesByPath = new Map<string, string[]>();
  for (const { item, name } of mentions) addTo(namesByPath, item.path, name);
  const firsts = await runJob(firstMentionsOf(root, history, namesByPath), options);
  const asked = mentions.map(({ item, name, offset }) => {
    const key = nameKeyOf(name, item.path);
    const commits = [commitOfLineIn(codebase, item, offset), firsts.get(key)].filter(
      (commit) => commit !== undefined,
    );
    return { key, queries: commits.map((commit): NameQuery => [name, commit]) };
  });
  const distinct = new Map(asked.flatMap(({ queries }) => queries).map((query) => [keyOf(query), query]));
  const answers = await lostAmong(root, history, [...distinct.values()], unused, options);
  const lost = asked.flatMap(({ key, queries }) => {
    const answer = queries.map((query) => answers.get(keyOf(query))).find(Boolean);
    return answer ? [[key, answer] as const] : [];
  });
  return { unused, lost: new Map(lost) };
}
