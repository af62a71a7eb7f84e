import { lazy } from '../../lib/base/memo.ts';
import { reviewBrief } from '../../rules/proposals/brief.ts';
import { overlapCases } from '../../rules/proposals/cases.ts';
import { planFiling, type Suggestion } from '../../rules/proposals/filing.ts';
import { alertsOfProposal } from '../../rules/proposals/targets.ts';
import { stillReadTest } from '../../rules/review/readings.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { trackedFilesOf } from '../../workspace/project/tracked-files.ts';
import type { Caller } from '../caller.ts';
import { changeIfAny } from '../change.ts';
import { findOverlapGroups } from '../relations/overlaps.ts';
import { findItems } from '../review/item-lookup.ts';

export async function propose(caller: Caller, names: readonly string[], given: Omit<Suggestion, 'items'>) {
  await caller.read('pool', 'library');
  const items = (await findItems(caller, 'library', names)) as Knowledge[];
  const { plan, proposal } = planFiling(caller.snapshot, { ...given, items }, caller.actor);
  const warnings = alertsOfProposal(proposal).map(
    ({ name, evidence }) => `The text is flagged ${name}: ${evidence}`,
  );
  return { ...changeIfAny(caller, plan, plan.summary, { warnings }), proposal };
}

export async function writeBrief(caller: Caller, budget: number, answersBy: 'command' | 'tool') {
  await caller.read('pool', 'library').then(() => caller.checkAgainstCode({ isThorough: true }));
  const [analysis, groups] = [await caller.analyze(), await findOverlapGroups(caller)];
  const { snapshot, workspace, actor } = caller;
  const files = lazy(() => trackedFilesOf(workspace));
  const isRead = stillReadTest(snapshot, 'truth', (path) => files().hashOf(path), actor.now);
  return reviewBrief(
    snapshot,
    { pairs: overlapCases(snapshot, analysis, groups), isRead },
    budget,
    answersBy,
  );
}
