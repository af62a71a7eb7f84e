import { plural } from '../../lib/text/words.ts';
import type { ChainEvent } from '../../model/lessons/chain.ts';
import { type Actor, normalizeSteps, type Plan, subjectOf } from '../../model/plan/plan.ts';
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
    summary: `Fixed ${plural(number, 'problem')}`,
    subjects: [
      ...snapshot.shadowed,
      ...filing.mended,
      ...files.map(({ path }) => ({ id: path, title: path })),
    ].map(subjectOf),
    steps: normalizeSteps([...merge.steps, ...filing.steps]),
  };
  return { plan: number > 0 ? plan : null, refusals: merge.refusals };
}
