// Asks git who wrote each line of the files whose parts are lessons.

import { groupsOf } from '../../lib/base/groups.ts';
import type { JobOptions } from '../../lib/base/job.ts';
import { type Codebase, lineKeyOf } from '../../model/grounding/codebase.ts';
import { eventsByPath, type GitHistory } from '../../model/grounding/git-history.ts';
import { readCache, writeCache } from '../cache/cache-file.ts';
import { gitAsync } from '../git/runner.ts';

const CACHE = 'blames';

/** Returns `key commit` for each line of a file. */
async function blame(root: string, path: string): Promise<string> {
  const flags = ['--porcelain', '-w', '-M', '--no-textconv', '--no-ignore-revs-file'];
  const output = await gitAsync(root, ['blame', ...flags, 'HEAD', '--', path]);
  return [...(output ?? '').matchAll(/(?<=^|\n)([\da-f]{40,64}) \d[^\t]*\t([^\n]*)/g)]
    .map(([, hash, line = '']) => `${lineKeyOf(line)} ${hash}`)
    .join('\n');
}

/** Blames are cached until a commit changes the file, or more history is read. */
export async function readBlames(
  root: string,
  history: GitHistory,
  paths: readonly string[],
  { onProgress, signal, deadline = Number.POSITIVE_INFINITY }: JobOptions & { deadline?: number },
): Promise<Codebase['blames']> {
  const files = paths.flatMap((path) => {
    const events = (eventsByPath(history).get(path) ?? []).filter(({ age }) => age >= 0);
    return events[0] ? { path, version: `${history.commits[events[0].age]?.hash} ${events.length}\n` } : [];
  });
  const cache = files.length > 0 ? readCache(root, CACHE) : new Map<string, string>();
  const outdated = files.filter(({ path, version }) => !cache.get(path)?.startsWith(version));
  for (const [done, { path, version }] of outdated.entries()) {
    if (performance.now() > deadline) break;
    signal?.throwIfAborted();
    onProgress?.({ label: 'Reading origins', done, total: outdated.length });
    cache.set(path, version + (await blame(root, path)));
  }
  if (outdated.length > 0) writeCache(root, CACHE, cache);
  const linesIn = (text = '') =>
    text
      .split('\n')
      .slice(1)
      .map((entry, at) => {
        const [key = '', hash = ''] = entry.split(' ');
        return { key, hash, line: at + 1 };
      });
  return new Map(files.map(({ path }) => [path, groupsOf(linesIn(cache.get(path)), ({ key }) => key)]));
}
