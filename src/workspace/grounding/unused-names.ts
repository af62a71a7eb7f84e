// Finds which names the code no longer uses.

import { join } from 'node:path';
import { shortHash } from '../../lib/base/hash.ts';
import { forEach, type JobOptions } from '../../lib/base/job.ts';
import type { NameSearch } from '../../model/grounding/codebase.ts';
import { isCode } from '../../rules/grounding/code-files.ts';
import { type Presence, presenceOn } from '../../rules/grounding/declarations.ts';
import { NameIndex } from '../../rules/grounding/name-index.ts';
import { readFindings, writeFindings } from '../cache/cache-file.ts';
import { currentStamp } from '../cache/stamps.ts';
import { textOrNull } from '../system/disk.ts';
import { runJob } from '../system/slices.ts';

const CACHE = 'names';

/** Reads the code once for all the names. The answers are cached until a file of code changes. */
export async function unusedAmong(
  root: string,
  files: readonly string[],
  names: readonly string[],
  options: JobOptions,
): Promise<NameSearch['unused']> {
  if (names.length === 0) return new Map();
  const paths = files.filter(isCode);
  const state = shortHash(paths.map((path) => `${path} ${currentStamp(root, path)}`).join(), 16);
  const cache = readFindings<{ state: string; presence?: Presence }>(root, CACHE);
  const sought = new Set(names.filter((name) => cache.get(name)?.state !== state));
  if (sought.size > 0) {
    const index = new NameIndex(sought);
    for (const name of sought) cache.set(name, { state });
    const search = forEach('Searching the code', paths, (path) => {
      // A file's own name counts too: it can be a route, a component or a command.
      const text =
        sought.size > 0 ? `"/${path.replace(/\.\w+$/, '')}"\n${textOrNull(join(root, path)) ?? ''}` : '';
      for (const [name, line] of index.foundIn(text)) {
        const presence = sought.has(name) && presenceOn(line, name, path);
        if (!presence) continue;
        cache.set(name, { state, presence });
        if (presence === 'used' && sought.delete(name)) index.delete(name);
      }
    });
    await runJob(search, options);
    writeFindings(root, CACHE, new Map([...cache].filter(([, entry]) => entry.state === state)));
  }
  const presenceOf = (name: string) => cache.get(name)?.presence;
  return new Map(
    names
      .filter((name) => presenceOf(name) !== 'used')
      .map((name) => [name, presenceOf(name) === 'mentioned']),
  );
}
