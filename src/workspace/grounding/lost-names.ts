// Finds which unused names the repository once declared, and the commit that removed each. No git runs for a single name.

import { join } from 'node:path';
import { forEach, type JobOptions } from '../../lib/base/job.ts';
import type { LostName, NameSearch } from '../../model/grounding/codebase.ts';
import {
  agesByHash,
  eventsByPath,
  type GitHistory,
  hashIn,
  splitCommits,
} from '../../model/grounding/git-history.ts';
import { declaresForProject } from '../../rules/grounding/code-files.ts';
import { type DeclarationForm, declarationOn, isDeclaredOn } from '../../rules/grounding/declarations.ts';
import { NameIndex } from '../../rules/grounding/name-index.ts';
import { hunksIn, type Removal, removalIn } from '../../rules/grounding/renames.ts';
import { readFindings, writeFindings } from '../cache/cache-file.ts';
import { readBlobs } from '../git/queries.ts';
import { gitAsync } from '../git/runner.ts';
import { textOrNull } from '../system/disk.ts';
import { runJob } from '../system/slices.ts';

const CACHE = 'lost-names';
const BLOBS_AT_ONCE = 1000;

/** A name, and the commit that wrote a line with it. */
export type NameQuery = readonly [name: string, commit: string];

export const keyOf = (query: NameQuery): string => query.join(' ');

interface Declaration {
  /** A variable is declared by each file that reads it. */
  paths: string[];
  form: DeclarationForm;
  /** The commit that removed the last of them, once that is known. */
  removal?: Removal & { commit: string };
}

/** The versions of files in a `--raw -z` diff, by their blobs. `side` 0 is the old one. */
function blobsIn(diff: string, side: 0 | 1): [blob: string, path: string][] {
  return [...diff.matchAll(/:\d+ \d+ (\w+) (\w+) \w\0([^\0]+)/g)]
    .map(([, ...fields]): [string, string] => [fields[side] ?? '', fields[2] ?? ''])
    .filter(([blob, path]) => !/^0+$/.test(blob) && declaresForProject(path));
}

/** Only a file that has changed since a commit can have lost a name, so only those versions are read, each once. */
async function declarationsFor(
  root: string,
  head: string,
  queries: readonly NameQuery[],
  options: JobOptions,
) {
  const commits = [...new Set(queries.map(([, commit]) => commit))];
  const raw = ['-r', '--raw', '-z', '--relative', '--no-renames'];
  const [committed, uncommitted] = await Promise.all([
    gitAsync(root, ['diff-tree', '--stdin', '--always', '--format=%x01%H%x02', ...raw], {
      input: commits.map((commit) => `${commit} ${head}\n`).join(''),
    }),
    gitAsync(root, ['diff-index', ...raw, head, '--']),
  ]);
  const sources = new Map<string, { blob: string; path: string; commits: Set<string> }>();
  for (const [at, diff] of splitCommits(committed ?? '').entries())
    for (const [path, blob] of new Map(
      [...blobsIn(uncommitted ?? '', 0), ...blobsIn(diff, 1)].map(([blob, path]) => [path, blob]),
    )) {
      const source = sources.get(blob) ?? { blob, path, commits: new Set() };
      sources.set(blob, source);
      source.commits.add(commits[at] as string);
    }

  const index = new NameIndex(new Set(queries.map(([name]) => name)));
  const found = new Map<string, Declaration>();
  const all = [...sources.values()];
  let blobs: (Buffer | null)[] = [];
  const search = forEach('Searching past code', [...all.entries()], ([at, { path, commits }]) => {
    if (at % BLOBS_AT_ONCE === 0)
      blobs = readBlobs(
        root,
        all.slice(at, at + BLOBS_AT_ONCE).map(({ blob }) => `${blob}^{blob}`),
      );
    for (const [name, line] of index.foundIn(blobs[at % BLOBS_AT_ONCE]?.toString() ?? '')) {
      const form = declarationOn(line, name, path);
      if (!form) continue;
      for (const commit of commits) {
        const { paths = [] } = found.get(keyOf([name, commit])) ?? {};
        found.set(keyOf([name, commit]), { paths: [...new Set([...paths, path])], form });
      }
    }
  });
  await runJob(search, options);
  return found;
}

/** The paths that these files have had since the commit of this age, and the ages of the commits that changed them. */
function lifeOf(
  history: GitHistory,
  files: readonly string[],
  since: number,
): { paths: string[]; ages: number[] } {
  const events = files
    .flatMap((path) => eventsByPath(history).get(path) ?? [])
    .filter(({ age }) => age >= 0 && age < since);
  const later = events.flatMap(({ to, age }) => (to ? lifeOf(history, [to], age) : []));
  return {
    paths: [...files, ...later.flatMap(({ paths }) => paths)],
    ages: [...events.map(({ age }) => age), ...later.flatMap(({ ages }) => ages)],
  };
}

/** Sets the `removal` of each declaration that a commit shows, from one log of their files. */
async function findRemovals(root: string, history: GitHistory, sought: readonly [NameQuery, Declaration][]) {
  const lives = sought.map(([[, commit], { paths }]) =>
    lifeOf(history, paths, agesByHash(history).get(commit) ?? 0),
  );
  const hashes = [...new Set(lives.flatMap(({ ages }) => ages))].map((age) => history.commits[age]?.hash);
  if (hashes.length === 0) return;
  const patch = ['-p', '-U0', '-M', '--relative', '--no-ext-diff', '--no-textconv'];
  const input = `${[...hashes, '--', ...new Set(lives.flatMap(({ paths }) => paths))].join('\n')}\n`;
  const log = [
    '--literal-pathspecs',
    'log',
    '--stdin',
    '--no-walk=unsorted',
    '--format=%x01%H%x02',
    ...patch,
  ];
  const records = splitCommits((await gitAsync(root, log, { input })) ?? '');
  const hunksByCommit = new Map(records.map((record) => [hashIn(record), hunksIn(record)]));
  for (const [at, [[name], declaration]] of sought.entries())
    for (const age of lives[at]?.ages.toSorted((a, b) => a - b) ?? []) {
      const commit = history.commits[age]?.hash as string;
      const removal = declaration.removal ? null : removalIn(hunksByCommit.get(commit) ?? [], name);
      if (removal) declaration.removal = { ...removal, commit };
    }
}

function lostNameOf(root: string, { paths: [path = ''], removal }: Declaration): LostName {
  if (!removal) return { path };
  const { commit, from, to, successor, isSure } = removal;
  const lines = (successor && textOrNull(join(root, to))?.split('\n')) || [];
  const isStillThere = successor && lines.some((line) => isDeclaredOn(line, successor, to));
  return { path: from, commit, ...(isStillThere && { successor, isSure }) };
}

/** Answers by `keyOf`. Whether a commit declared a name never changes, so that is cached for good. */
export async function lostAmong(
  root: string,
  history: GitHistory,
  queries: readonly NameQuery[],
  unused: NameSearch['unused'],
  options: JobOptions,
): Promise<Map<string, LostName>> {
  const head = history.commits[0]?.hash;
  if (!head || queries.length === 0) return new Map();
  const known = readFindings<Declaration | null>(root, CACHE);
  const fresh = queries.filter((query) => !known.has(keyOf(query)));
  const found = fresh.length > 0 ? await declarationsFor(root, head, fresh, options) : null;
  for (const query of fresh) known.set(keyOf(query), found?.get(keyOf(query)) ?? null);
  const lost = queries.flatMap((query): [NameQuery, Declaration][] => {
    const declaration = known.get(keyOf(query));
    // A name that was a string is gone when only running text has it. An identifier may be used in ways that look like that.
    return declaration && (declaration.form === 'string' || !unused.get(query[0]))
      ? [[query, declaration]]
      : [];
  });
  const unexplained = lost.filter(([, { removal }]) => !removal || !agesByHash(history).has(removal.commit));
  for (const [, declaration] of unexplained) declaration.removal = undefined;
  await findRemovals(root, history, unexplained);
  if (fresh.length + unexplained.length > 0)
    writeFindings(root, CACHE, new Map(queries.map((query) => [keyOf(query), known.get(keyOf(query))])));
  return new Map(lost.map(([query, declaration]) => [keyOf(query), lostNameOf(root, declaration)]));
}
