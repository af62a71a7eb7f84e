import fs from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { sourcesOf } from '../../rules/context/eligibility.ts';
import { adoptPrepared, prepare } from '../../rules/context/preparation.ts';
import { foldersOf } from '../../snapshot/layout.ts';
import { ALL_AREAS, type Area } from '../../snapshot/own-places.ts';
import { makeFolder, writeAtomically } from '../system/disk.ts';
import { cacheFolderOf } from '../system/environment.ts';
import { checkoutStampOf } from '../system/machine.ts';
import type { Workspace } from '../workspace.ts';

/** An agent is waiting, so a long history is read over several runs. */
const HISTORY_MILLISECONDS = 2000;

/** Loads these areas, from the cache where files are unchanged. Gives a function that renews the cache if need be. */
export async function loadWarm(
  workspace: Workspace,
  areas: readonly Area[],
  program: string,
): Promise<() => void> {
  const path = join(cacheFolderOf(workspace.root), 'hook.bin');
  const build = [program, ...foldersOf(workspace.layout, ALL_AREAS)].join(' ');
  let checkedAt: string | null = null;
  try {
    const cached = deserialize(fs.readFileSync(path));
    // Only this very build is sure to mean the same by it.
    if (cached.build === build) {
      workspace.resume(cached.memory);
      checkedAt = cached.checkedAt;
      for (const [index, source] of sourcesOf(workspace.snapshot).entries())
        adoptPrepared(source, cached.prepared[index]);
    }
  } catch {
    // Missing or damaged, so everything is read afresh.
  }
  const before = workspace.snapshot;
  await workspace.load(areas);
  const stamp = checkoutStampOf(workspace.root);
  if (workspace.snapshot === before && checkedAt === stamp) return () => {};
  const deadline = performance.now() + HISTORY_MILLISECONDS;
  if (workspace.snapshot.lessons.length > 0) await workspace.ground({ deadline });
  // A file that was deleted and not committed can come back without git noticing.
  const isSettled = workspace.snapshot.lessons.every(({ dead = [] }) => dead.every(({ commit }) => commit));
  checkedAt = isSettled && performance.now() < deadline ? stamp : null;
  const [memory, sources] = [workspace.memory(), sourcesOf(workspace.snapshot)];
  return () => {
    makeFolder(cacheFolderOf(workspace.root), 0o700);
    const bytes = serialize({ build, checkedAt, memory, prepared: sources.map(prepare) });
    writeAtomically(path, bytes, 0o600);
  };
}
