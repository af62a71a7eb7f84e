// What the work cascade needs from the project's own files.

import { join } from 'node:path';
import type { Prospects, Task } from '../flywheel/cascade.ts';
import { cascade } from '../flywheel/cascade.ts';
import { findHotspots, findInFiles, HOTSPOT_COMMITS, PROMPTS } from '../flywheel/generators.ts';
import { parseDirectives } from '../model/goals.ts';
import { missingFileFinder } from './analyzing.ts';
import { findChecks, lastBaseline } from './checks.ts';
import type { Watching } from './curation.ts';
import { textOrNull } from './disk.ts';
import { gitPaths } from './git.ts';
import { repositoryNames } from './machine.ts';
import { runWork } from './slices.ts';
import { targetsFor } from './targets.ts';
import type { Workspace } from './workspace.ts';

export function knownProspects({ root, snapshot }: Workspace, repository?: string): Prospects {
  const baseline = lastBaseline(root);
  return {
    names: repository ? [repository] : repositoryNames(root),
    directives: parseDirectives(textOrNull(join(root, 'GOALS.md')) ?? ''),
    failingGoals: findChecks(root, snapshot.config).goals.filter(({ id }) => baseline?.get(id) === 'fail'),
  };
}

/** With the generators, which read every file. */
export async function allProspects(
  workspace: Workspace,
  { onProgress, signal }: Partial<Watching> = {},
  repository?: string,
): Promise<Prospects> {
  const { root } = workspace;
  const files = targetsFor(root, { all: true });
  const { todos, staleDocs } = await runWork(findInFiles(files, missingFileFinder(root)), onProgress, signal);
  const changes =
    gitPaths(
      root,
      'log',
      `--max-count=${HOTSPOT_COMMITS}`,
      '--no-merges',
      '--no-show-signature',
      '--format=',
      '--name-only',
      '--relative',
      '-z',
    ) ?? [];
  const { tests, bugs, drift, features } = PROMPTS;
  return {
    ...knownProspects(workspace, repository),
    found: [tests, bugs, ...findHotspots(changes, files.paths), ...todos, ...staleDocs, drift, features],
  };
}

/** The first task that fits. The generators run only if no earlier step has one. */
export async function firstTask(
  workspace: Workspace,
  fits: (task: Task) => boolean,
  now: number,
  watching?: Partial<Watching>,
  repository?: string,
): Promise<Task | undefined> {
  const among = (prospects: Prospects) => cascade(workspace.snapshot, prospects, now).find(fits);
  return (
    among(knownProspects(workspace, repository)) ?? among(await allProspects(workspace, watching, repository))
  );
}
