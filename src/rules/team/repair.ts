import type { Content } from '../../lib/formats/encoding.ts';
import { plural } from '../../lib/text/words.ts';
import type { ChainEvent } from '../../model/lessons/chain.ts';
import { hashOfMark, markFile } from '../../model/lessons/mark.ts';
import { MARKS, type MarkKind } from '../../model/paths.ts';
import { type Actor, fileStep, normalizeSteps, type Plan, subjectOf } from '../../model/plan/plan.ts';
import { rivalMarks } from '../../snapshot/marks.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { filingRepairs } from '../upkeep/doctor.ts';
import { settleMerge } from './settling.ts';
import type { Unmerged } from './unmerged.ts';

/** Plans the repair of unmerged and misfiled files. `plan` is null if there is nothing to repair. */
export function planRepair(
  snapshot: Snapshot,
  files: readonly Unmerged[],
  chain: readonly ChainEvent[],
  actor: Actor,
) {
  const merge = settleMerge(snapshot, files, chain);
  const filing = filingRepairs(snapshot, actor, merge.steps);
  const number = merge.count + filing.mended.length;
  const plan: Plan = {
    role: 'decision',
    action: 'repair',
    sources: files.map(({ file }) => file.text),
    meant: merge.meant,
    summary: `Mended ${plural(number, 'problem')}`,
    subjects: [
      ...snapshot.shadowed,
      ...filing.mended,
      ...files.map(({ path }) => ({ id: path, title: path })),
    ].map(subjectOf),
    steps: normalizeSteps([...merge.steps, ...filing.steps]),
  };
  return { plan: number > 0 ? plan : null, refusals: merge.refusals };
}

/** Moves the team's marks of version 1 into files of their own. */
export function planMigration(
  snapshot: Snapshot,
  lists: readonly { kind: MarkKind; path: string; file: Content }[],
): Plan {
  const steps = lists.flatMap(({ kind, path, file }) => [
    ...snapshot.markFiles[kind]
      .filter((mark) => mark.path === path && rivalMarks(snapshot, kind, mark.key).includes(mark))
      // With `replaces`, a mark that is removed later stays removed even if a branch brings the list back.
      .map((mark) => markFile({ ...mark, replaces: hashOfMark(mark.value) }))
      .map((made) => fileStep(made.path, null, made.file)),
    fileStep(path, file, null),
  ]);
  const summary = `Moved ${plural(steps.length - lists.length, 'mark')} to ${MARKS}/`;
  return { role: 'decision', action: 'migrate', summary, subjects: [], steps: normalizeSteps(steps) };
}
