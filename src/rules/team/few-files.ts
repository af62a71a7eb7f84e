// Keeps a pull request small: a decision's marks become one file, and so do the rules that it rejects.
// Plans are made as if each had a file of its own.

import { groupsOf } from '../../lib/base/groups.ts';
import { batchContent, batchFile, unbatchedKeyOf } from '../../model/lessons/batch.ts';
import { type Entry, parseEntry } from '../../model/lessons/entry.ts';
import { marksFile, parseMarksFile } from '../../model/lessons/mark.ts';
import { MARKS, POOL, parseEntryPath, stemOf } from '../../model/paths.ts';
import { ACTIONS } from '../../model/plan/actions.ts';
import {
  type Actor,
  type FileStep,
  fileStep,
  normalizeSteps,
  type Plan,
  type Step,
} from '../../model/plan/plan.ts';
import { entryNamed } from '../../snapshot/indexes.ts';
import { markSteps, signatureOf } from '../../snapshot/marks.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';

/** Keeps a file of very many entries within the size limit. */
const MAX_IN_BATCH = 2000;

const isCreation = (step: Step): step is FileStep & { after: object } =>
  step.kind === 'file' && step.before === null && step.after !== null;

export const isBatchable = ({ original, scope, status, file }: Entry): boolean =>
  scope === 'team' &&
  status === 'rejected' &&
  original?.share?.splices !== undefined &&
  file.bytes === undefined;

export function batchSteps(entries: readonly Entry[]): Step[] {
  const chunks = groupsOf(entries.entries(), ([at]) => Math.floor(at / MAX_IN_BATCH));
  return [...chunks.values()]
    .map((chunk) => batchFile(chunk.map(([, entry]) => entry)))
    .map(({ path, file }) => fileStep(path, null, file));
}

function withRejectionsBatched(snapshot: Snapshot, steps: readonly Step[]): Step[] {
  const entries = new Map(
    steps
      .filter(isCreation)
      .filter(({ path }) => path.startsWith(`${POOL}/rejected/`) && parseEntryPath(path))
      .map((step): [Step, Entry] => [step, parseEntry(step.path, step.after)])
      .filter(([, entry]) => isBatchable(entry)),
  );
  if (entries.size < 2) return [...steps];
  const batches = batchSteps([...entries.values()]);
  // The same decision at the same time gives the same name, under which entries may have been taken out before.
  const stale = Object.keys(snapshot.marks.unbatched)
    .filter((key) => batches.some(({ path }) => key.startsWith(`${stemOf(path)} `)))
    .flatMap((key) => markSteps(snapshot, 'unbatched', key, null));
  return [...batches, ...stale, ...steps.filter((step) => !entries.has(step))];
}

function withMarksJoined(steps: readonly Step[]): Step[] {
  const files = new Set<Step>(steps.filter((step) => isCreation(step) && step.path.startsWith(`${MARKS}/`)));
  if (files.size < 2) return [...steps];
  const marks = [...files].filter(isCreation).flatMap(({ path, after }) => parseMarksFile(path, after));
  const { path, file } = marksFile(marks);
  return [fileStep(path, null, file), ...steps.filter((step) => !files.has(step))];
}

/** Turns the steps on batched entries into steps on files that exist. */
function withBatchesLeft(snapshot: Snapshot, steps: readonly Step[], actor: Actor): Step[] {
  const batchedAt = (step: Step) => {
    if (step.kind !== 'file' || !step.before) return [];
    const entry = entryNamed(snapshot, parseEntryPath(step.path)?.id ?? '');
    return entry?.batch && entry.path === step.path ? [entry] : [];
  };
  const ids = new Set(steps.flatMap(batchedAt).map(({ id }) => id));
  const personal = new Set(
    steps.flatMap(
      (step) => (isCreation(step) && !step.path.startsWith(POOL) && parseEntryPath(step.path)?.id) || [],
    ),
  );
  // Two branches may each have a batch with the same entry.
  const changes = snapshot.batches.flatMap((batch) => {
    const { path } = batch;
    const entries = batch.entries.filter(({ id }) => ids.has(id));
    if (entries.length === 0) return [];
    // What has become personal must leave the file itself.
    if (entries.some(({ id }) => personal.has(id)))
      return fileStep(path, batch.file, batchContent(batch.entries.filter(({ id }) => !ids.has(id))));
    const keys = batch.entries.map(unbatchedKeyOf);
    const isEmptied = batch.entries.every(
      ({ id }, at) => ids.has(id) || Object.hasOwn(snapshot.marks.unbatched, keys[at] ?? ''),
    );
    if (!isEmptied)
      return entries.flatMap((entry) =>
        markSteps(snapshot, 'unbatched', unbatchedKeyOf(entry), signatureOf(actor)),
      );
    const spent = snapshot.markFiles.unbatched.filter(({ key }) => keys.includes(key));
    return [batch, ...spent].flatMap(({ path: each, file }) => (file ? fileStep(each, file, null) : []));
  });
  const own = steps.flatMap((step) =>
    step.kind === 'file' && batchedAt(step).length > 0
      ? step.after
        ? fileStep(step.path, null, step.after)
        : []
      : step,
  );
  return [...changes, ...own];
}

export function inFewFiles(snapshot: Snapshot, plan: Plan, actor: Actor): Plan {
  // An undo, a redo, a redaction and a migration name the files as they are.
  if (plan.target || ACTIONS[plan.action].isFinal || plan.action === 'migrate') return plan;
  const steps = withMarksJoined(
    withRejectionsBatched(snapshot, withBatchesLeft(snapshot, plan.steps, actor)),
  );
  return { ...plan, steps: normalizeSteps(steps) };
}
