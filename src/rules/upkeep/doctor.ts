import { type Problem, problem } from '../../lib/base/errors.ts';
import { memoize } from '../../lib/base/memo.ts';
import { byId } from '../../lib/base/order.ts';
import { UNFINISHED_MERGE } from '../../lib/merge/conflict-markers.ts';
import type { Entry } from '../../model/lessons/entry.ts';
import { type Actor, fileStep, type Step } from '../../model/plan/plan.ts';
import { entryNamed } from '../../snapshot/indexes.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { chainStep, replaceEntry, rewriteEntry } from '../../stores/agents/entry-files.ts';
import { STORES } from '../../stores/all.ts';
import { leftoversIn } from './leftovers.ts';

function mismatchOf(entry: Entry): string | null {
  if (entry.scope === 'personal') return null;
  if (entry.folder === 'validated')
    return 'is in validated/, a folder that is no longer used; it counts as pending.';
  if (entry.statedStatus !== '' && entry.statedStatus !== entry.status) {
    return `says "${entry.statedStatus}" but is in ${entry.folder}/; the folder counts.`;
  }
  if (entry.statedId !== '' && entry.statedId !== entry.id)
    return `says its id is "${entry.statedId}"; the file name counts.`;
  return null;
}

const misfiledAmong = memoize((entries: readonly Entry[]) =>
  entries.filter((entry) => mismatchOf(entry) !== null),
);

function fixableProblem(entry: Entry, cause: string): Problem {
  const fixable = entry.newerVersion === null;
  const advice = fixable ? '`assay doctor --fix` fixes it.' : 'A newer assay can fix it.';
  return problem(entry.path, `${cause} ${advice}`, fixable);
}

export function problemsOf(snapshot: Snapshot): Problem[] {
  const problems = [...snapshot.faults, ...snapshot.warnings].flatMap(([path, faults]) =>
    faults.map((fault) => problem(path, fault, fault === UNFINISHED_MERGE)),
  );
  problems.push(...STORES.flatMap((store) => store.problems?.(snapshot) ?? []));
  for (const copy of snapshot.shadowed) {
    const shown = entryNamed(snapshot, copy.id) as Entry;
    problems.push(fixableProblem(copy, `is a second copy of ${shown.path}, which is the one shown.`));
  }
  for (const entry of misfiledAmong(snapshot.entries))
    problems.push(fixableProblem(entry, mismatchOf(entry) ?? ''));
  for (const [{ path }, kept] of leftoversIn(snapshot))
    problems.push(
      problem(path, `was also promoted as ${kept.path}. \`assay doctor --fix\` removes this copy.`, true),
    );
  return problems.sort(byId);
}

/** Fixes misfiled entries and removes leftover duplicates, except in files that `planned` writes. */
export function filingRepairs(
  snapshot: Snapshot,
  actor: Actor,
  planned: readonly Step[],
): { steps: Step[]; mended: Knowledge[] } {
  const taken = new Set(planned.map(({ path }) => path));
  const isFree = ({ newerVersion, path }: Knowledge) => newerVersion === null && !taken.has(path);
  const leftovers = leftoversIn(snapshot)
    .filter((pair) => pair.every(isFree))
    .map(([leftover]) => leftover);
  const misfiled = misfiledAmong(snapshot.entries).filter(
    (entry) => isFree(entry) && !leftovers.includes(entry),
  );
  const steps = [
    ...leftovers.map(({ path, file }) => fileStep(path, file, null)),
    ...misfiled.flatMap((entry) => [
      ...replaceEntry(entry, rewriteEntry(entry, actor.now, {})),
      chainStep(actor, 'repair', entry.id, { reason: mismatchOf(entry) ?? '' }),
    ]),
  ];
  return { steps, mended: [...leftovers, ...misfiled] };
}
