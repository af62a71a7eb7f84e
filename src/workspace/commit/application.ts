import { dirname, isAbsolute, join, resolve } from 'node:path';
import { Refusal } from '../../lib/base/errors.ts';
import {
  CONSTRAINT_INDEX,
  CONSTRAINTS,
  FINDINGS,
  POOL,
  POOL_FOLDERS,
  REGISTRY,
  WORK_QUEUE,
} from '../../model/paths.ts';
import { inverseOf, type Step } from '../../model/plan/plan.ts';
import type { Layout } from '../../snapshot/layout.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { assertWritable, isInside } from '../system/confinement.ts';
import { exists, makeFolder, syncFolder } from '../system/disk.ts';
import type { Release } from '../system/lock.ts';
import { inSlices, type OnProgress } from '../system/slices.ts';
import { acquireCompileLock } from './compile-lock.ts';
import type { Journal } from './journal.ts';
import { lockQueue } from './queue-file.ts';
import { applyChange, type ChangeStep, inspect } from './steps.ts';

export interface CommitContext {
  root: string;
  layout: Layout;
  snapshot: Snapshot;
  journal: Journal;
}

export const changesOf = (steps: readonly Step[]) => steps.filter((step) => step.kind !== 'append');
export const appendsOf = (steps: readonly Step[]) => steps.filter((step) => step.kind === 'append');

export function assertConfined({ root, layout }: CommitContext, steps: readonly Step[]): void {
  const targetOf = (step: Step) => step.kind === 'file' && step.isLink && step.after?.text;
  const stray = steps.find(
    (step) => targetOf(step) && !isInside(root, resolve(root, dirname(step.path), targetOf(step) || '')),
  );
  if (stray)
    throw new Refusal(
      `${stray.path} would be a link that leads out of the repository, so nothing was written.`,
    );
  assertWritable(
    root,
    // A link is made or removed, and never written through. So only its folder is checked.
    steps.map((step) => (step.kind === 'file' && step.isLink ? `${step.path}.link` : step.path)),
    layout.places.map(({ folder }) => folder).filter(isAbsolute),
  );
}

export async function applyChanges(
  root: string,
  steps: readonly ChangeStep[],
  id: string,
  onApplied?: (step: ChangeStep) => void,
  onProgress?: OnProgress,
) {
  const unsynced = new Set<string>();
  const sync = () => {
    for (const folder of unsynced) if (exists(folder)) syncFolder(folder);
    unsynced.clear();
  };
  let isRemoving = false;
  const apply = (step: ChangeStep) => {
    const removes = step.kind === 'file' && step.after === null;
    // New copies must be durable before the first old one is removed.
    if (removes && !isRemoving) sync();
    isRemoving = removes;
    applyChange(root, step, id);
    onApplied?.(step);
    unsynced.add(dirname(resolve(root, step.path)));
  };
  await inSlices(steps, apply, onProgress);
  sync();
}

/** Reverts the steps whose files are still as we left them, last first, and drops the pending plan. */
export async function rollBack(
  { root, journal }: CommitContext,
  applied: readonly ChangeStep[],
  id: string,
): Promise<void> {
  const done = applied.filter((step) => inspect(root, step).state === 'done');
  await applyChanges(root, done.reverse().map(inverseOf), id);
  journal.abandon();
}

/** The locks that other programs take for their own writes, by the file that each guards. */
const SHARED_LOCKS: [string, (root: string) => Promise<Release>][] = [
  [CONSTRAINT_INDEX, (root) => acquireCompileLock(root, `${CONSTRAINTS}/compile.lock`)],
  [REGISTRY, (root) => acquireCompileLock(root, `${FINDINGS}/registry.lock`)],
  [WORK_QUEUE, lockQueue],
];

export function withSharedLocks<T>(root: string, steps: readonly Step[], run: () => Promise<T>): Promise<T> {
  return SHARED_LOCKS.filter(([file]) => steps.some(({ path }) => path === file)).reduce(
    (inner, [, lock]) =>
      () =>
        withLock(lock(root), inner),
    run,
  )();
}

export async function withLock<T>(lock: Promise<Release>, run: () => Promise<T>): Promise<T> {
  const release = await lock;
  try {
    return await run();
  } finally {
    release();
  }
}

/** Creates all pool folders if a step writes there, as `ao` cannot move an entry to a missing one. */
export function createPoolFolders(root: string, steps: readonly Step[]): void {
  if (!steps.some(({ path }) => path.startsWith(`${POOL}/`))) return;
  makeFolder(dirname(join(root, POOL)));
  for (const folder of POOL_FOLDERS) makeFolder(join(root, POOL, folder), 0o700);
}
