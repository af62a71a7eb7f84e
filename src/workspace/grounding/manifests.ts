// Reads manifests from the disk, and their past from git.

import { join } from 'node:path';
import { shortHash } from '../../lib/base/hash.ts';
import { memoizeRecent } from '../../lib/base/memo.ts';
import { decode } from '../../lib/formats/encoding.ts';
import type { Codebase } from '../../model/grounding/codebase.ts';
import { eventsByPath, type GitHistory, UNCOMMITTED } from '../../model/grounding/git-history.ts';
import { parseManifest } from '../../model/manifests/formats.ts';
import { changesBetween, type Manifest, type ManifestChange } from '../../model/manifests/manifest.ts';
import { readFindings, writeFindings } from '../cache/cache-file.ts';
import { missingObjectsOf, readBlobs } from '../git/queries.ts';
import { textOrNull } from '../system/disk.ts';

const MAX_COMMITS = 1000;

/** A manifest as it was in each of these commits, with one run of git. Empty where it did not exist. */
function versionsOf(root: string, path: string, commits: readonly string[]): (Manifest | null)[] {
  const parse = memoizeRecent((text: string) => parseManifest(path, text), 2 * MAX_COMMITS);
  const names = commits.map((commit) => `${commit}:./${path}`);
  return readBlobs(root, names).map((bytes) => (bytes ? parse(decode(bytes).text) : {}));
}

/** What each commit changed in a manifest, against its first parent. Cached by commit. */
function committedChangesOf(root: string, path: string, commits: readonly string[]): ManifestChange[][] {
  const name = `manifest-${shortHash(path, 12)}`;
  const cache = readFindings<ManifestChange[]>(root, name);
  const missing = commits.filter((commit) => !cache.has(commit));
  if (missing.length > 0) {
    const versions = versionsOf(
      root,
      path,
      missing.flatMap((commit) => [`${commit}^`, commit]),
    );
    for (const [at, commit] of missing.entries()) {
      const [before, after] = versions.slice(2 * at, 2 * at + 2);
      cache.set(commit, before && after ? changesBetween(before, after) : []);
    }
    writeFindings(root, name, cache);
  }
  return commits.map((commit) => cache.get(commit) ?? []);
}

export function manifestReader(
  root: string,
  history: GitHistory,
): Pick<Codebase, 'manifestAt' | 'changesOf'> {
  const manifestAt = memoizeRecent((path: string) => {
    const text = textOrNull(join(root, path));
    return text === null ? undefined : parseManifest(path, text);
  }, Number.POSITIVE_INFINITY);
  function changesOf(path: string) {
    const ages = (eventsByPath(history).get(path) ?? [])
      .flatMap(({ age }) => (age >= 0 ? age : []))
      .slice(0, MAX_COMMITS);
    // A partial clone lacks past versions.
    if (ages.length === 0 || missingObjectsOf(root)) return [];
    const committed = committedChangesOf(
      root,
      path,
      ages.map((age) => history.commits[age]?.hash as string),
    );
    const [last] = versionsOf(root, path, ['HEAD']);
    const present = manifestAt(path) === undefined ? {} : manifestAt(path);
    return [
      ...(last && present ? changesBetween(last, present) : []).map((change) => ({
        ...change,
        age: UNCOMMITTED,
      })),
      ...committed.flatMap((changes, at) =>
        changes.map((change) => ({ ...change, age: ages[at] as number })),
      ),
    ];
  }
  return { manifestAt, changesOf: memoizeRecent(changesOf, Number.POSITIVE_INFINITY) };
}
