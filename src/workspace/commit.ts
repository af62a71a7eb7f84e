// The one way to write: lock, check, journal, apply. Whatever stops it, a plan ends up whole or not at all.

import { randomBytes } from 'node:crypto';
import { dirname, join } from 'node:path';
import { Conflict, Refusal } from '../model/errors.ts';
import type { JournalHeader } from '../model/journal.ts';
import { LIMITS, MEGABYTE, SCHEMA_VERSION } from '../model/limits.ts';
import { CONSTRAINT_INDEX, POOL } from '../model/paths.ts';
import { type Actor, type AppendStep, fileStep, inverseOf, type Plan, type Step } from '../model/plan.ts';
import { isSnapshotPath } from '../model/reading.ts';
import { formatTime } from '../model/time.ts';
import { excerpt } from '../text/words.ts';
import { acquireCompileLock } from './compile-lock.ts';
import { assertWritable } from './confine.ts';
import { causeOf, codeOf, removeIfPresent, syncFolder, temporaryPath } from './disk.ts';
import type { Journal, JournalRecord } from './journal.ts';
import { acquireLock, type Release } from './lock.ts';
import { inSlices, type OnProgress } from './slices.ts';
import {
  applyAppend,
  applyChange,
  type ChangeStep,
  createPoolFolders,
  expectReady,
  inspect,
  missingLines,
} from './steps.ts';

export interface Site {
  root: string;
  stateFolder: string;
  journal: Journal;
}

const SUBJECTS_IN_HEADER = 20;

const changesOf = (steps: readonly Step[]) => steps.filter((step) => step.kind !== 'append');
const appendsOf = (steps: readonly Step[]) => steps.filter((step) => step.kind === 'append');
const touchesPool = (steps: readonly Step[]) => steps.some(({ path }) => path.startsWith(`${POOL}/`));

function headerFor({ role, action, summary, target, subjects }: Plan, actor: Actor): JournalHeader {
  return {
    schema_version: SCHEMA_VERSION,
    id: randomBytes(6).toString('hex'),
    at: formatTime(actor.now),
    reviewer: actor.name,
    via: actor.via,
    role,
    action,
    summary,
    target,
    subjects: subjects
      .slice(0, SUBJECTS_IN_HEADER)
      .map(({ id, title }) => ({ id: id.slice(0, 300), title: excerpt(title, 120) })),
    count: subjects.length,
  };
}

function assertConfined(root: string, steps: readonly Step[]): void {
  assertWritable(
    root,
    steps.map(({ path }) => path),
  );
}

/** Checks every precondition without writing, and gives the steps with the permissions found. */
export async function checkPlan(root: string, plan: Plan): Promise<Step[]> {
  assertConfined(root, plan.steps);
  for (const { path, file } of plan.guards ?? []) expectReady(root, fileStep(path, file, file));
  const checked: Step[] = [];
  await inSlices(plan.steps, (step) => {
    const mode = step.kind === 'append' ? undefined : expectReady(root, step).mode;
    if (
      step.kind === 'file' &&
      plan.role !== 'undo' &&
      isSnapshotPath(step.path) &&
      Buffer.byteLength(step.after?.text ?? '') > LIMITS.fileBytes
    ) {
      throw new Refusal(
        `${step.path} would be over the limit of ${LIMITS.fileBytes / MEGABYTE} MB. Shorten the text first.`,
      );
    }
    checked.push(step.kind === 'file' ? { ...step, mode: mode ?? step.mode } : step);
  });
  return checked;
}

async function applyChanges(
  root: string,
  steps: readonly ChangeStep[],
  id: string,
  onApplied?: (step: ChangeStep) => void,
  onProgress?: OnProgress,
) {
  const unsynced = new Set<string>();
  const sync = () => {
    for (const folder of unsynced) syncFolder(folder);
    unsynced.clear();
  };
  let isRemoving = false;
  const apply = (step: ChangeStep) => {
    const removes = step.kind === 'file' && step.after === null;
    // The new copies must be safe from a power cut before the first old one goes.
    if (removes && !isRemoving) sync();
    isRemoving = removes;
    applyChange(root, step, id);
    onApplied?.(step);
    unsynced.add(dirname(join(root, step.path)));
  };
  await inSlices(steps, apply, onProgress);
  sync();
}

/** Takes back the steps that still stand as we left them, last first, and forgets the plan. */
async function rollBack({ root, journal }: Site, applied: readonly ChangeStep[], id: string): Promise<void> {
  const standing = applied.filter((step) => inspect(root, step).state === 'done');
  await applyChanges(root, standing.reverse().map(inverseOf), id);
  journal.abandon();
}

const withCompileLock = (root: string, steps: readonly Step[]): Promise<Release> | Release =>
  steps.some(({ path }) => path === CONSTRAINT_INDEX) ? acquireCompileLock(root) : () => {};

async function holding<T>(lock: Promise<Release> | Release, work: () => Promise<T>): Promise<T> {
  const release = await lock;
  try {
    return await work();
  } finally {
    release();
  }
}

function explained(error: unknown, root: string, outcome: string): unknown {
  if (error instanceof Refusal || codeOf(error) === '') return error;
  const path = (error as NodeJS.ErrnoException).path?.replace(`${root}/`, '').replace(/\.tmp\.\w{8}$/, '');
  return new Refusal(`Could not write ${path ?? `in ${root}`}: ${causeOf(error)}. ${outcome}`);
}

const UNFINISHED = 'The change is saved in the journal, and the next run of assay finishes it.';

export interface Recovery {
  header: JournalHeader;
  paths: string[];
  finished: boolean;
}

async function finishPending(site: Site): Promise<Recovery | null> {
  const { root, journal } = site;
  const record = journal.pending();
  if (!record) return null;
  const { header, steps } = record;
  assertConfined(root, steps);
  return holding(withCompileLock(root, steps), async () => {
    const changes = changesOf(steps);
    for (const { path } of changes) removeIfPresent(temporaryPath(join(root, path), header.id));
    const states = changes.map((step) => inspect(root, step).state);
    const remaining = changes.filter((_, index) => states[index] === 'ready');
    // Someone changed a file while the plan was half done. Going on could remove what they wrote.
    const hadEnded = remaining.length === 0 && states.at(-1) === 'done';
    const finished = hadEnded || !states.includes('conflict');
    if (finished) {
      if (touchesPool(steps)) createPoolFolders(root);
      await applyChanges(root, remaining, header.id);
      for (const step of appendsOf(steps)) applyAppend(root, step, header.id, true);
      journal.finish(header.id);
    } else {
      await rollBack(site, changes, header.id);
    }
    return { header, paths: steps.map(({ path }) => path), finished };
  });
}

/** Finishes the plan that a killed or failed run left behind, if there is one. */
export async function recover(site: Site): Promise<Recovery | null> {
  if (!site.journal.hasPending()) return null;
  try {
    return await holding(acquireLock(site.stateFolder), () => finishPending(site));
  } catch (error) {
    throw explained(error, site.root, UNFINISHED);
  }
}

async function applyRecord(site: Site, record: JournalRecord, onProgress?: OnProgress): Promise<void> {
  const { root, journal } = site;
  const { id } = record.header;
  const applied: ChangeStep[] = [];
  let isAppending = false;
  try {
    journal.begin(record);
    if (touchesPool(record.steps)) createPoolFolders(root);
    await applyChanges(root, changesOf(record.steps), id, (step) => applied.push(step), onProgress);
    isAppending = true;
    for (const step of appendsOf(record.steps)) applyAppend(root, step, id, false);
  } catch (error) {
    // Once a log tells of the plan, it can only go forward.
    const isLogged = isAppending && appendsOf(record.steps).some((step) => hasBegun(root, step, id));
    if (!isLogged) await rollBack(site, applied, id);
    throw error;
  }
  journal.finish(id);
}

function hasBegun(root: string, step: AppendStep, id: string): boolean {
  try {
    return missingLines(root, step, id).length < step.lines.length;
  } catch {
    // A log that cannot even be read has not been written.
    return false;
  }
}

export async function commit(
  site: Site,
  plan: Plan,
  actor: Actor,
  onProgress?: OnProgress,
): Promise<JournalHeader> {
  const header = headerFor(plan, actor);
  let isCommitted = false;
  try {
    assertConfined(site.root, plan.steps);
    await holding(acquireLock(site.stateFolder), async () => {
      await finishPending(site);
      await holding(withCompileLock(site.root, plan.steps), async () => {
        await applyRecord(site, { header, steps: await checkPlan(site.root, plan) }, onProgress);
        isCommitted = true;
      });
      site.journal.prune();
    });
  } catch (error) {
    // Failing to tidy up afterwards does not make a finished plan a failed one.
    if (isCommitted) return header;
    throw explained(error, site.root, site.journal.hasPending() ? UNFINISHED : 'Nothing was changed.');
  }
  return header;
}

export function explainConflict(error: Conflict, role: Plan['role']): Conflict {
  const advice =
    role === 'undo' || role === 'redo'
      ? `Cannot ${role}: ${error.message} since then, and was left as it is. Undo whatever changed it first, or pick another decision in the log.`
      : `${error.message} since it was read, so nothing was changed. Look at it again, then decide.`;
  return new Conflict(error.path, advice);
}
