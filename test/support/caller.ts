// Calls operations in this process, as the app does at a key.

import { commitChange } from '../../src/operations/completion.ts';
import { analyzeWorkspace } from '../../src/operations/relations/analysis.ts';
import { decide, findDecisionScope } from '../../src/operations/review/decisions.ts';
import { readHistory, reverseDecision } from '../../src/operations/upkeep/history.ts';
import { ACTOR } from './repository.ts';

export async function callerIn(repo) {
  const workspace = await repo.open();
  const caller = {
    workspace,
    actor: ACTOR,
    get snapshot() {
      return workspace.snapshot;
    },
    read: async () => workspace.snapshot,
    checkAgainstCode: () => workspace.checkAgainstCode().then(() => workspace.snapshot),
    analyze: () => analyzeWorkspace(workspace),
    analysisForQuestion: async () => null,
    /** Says yes to every question. Returns whether anything was written. */
    async commit(change) {
      if (change.isNeedless) return false;
      await commitChange(workspace, change, {});
      caller.actor = { ...ACTOR, now: caller.actor.now + 1000 };
      return true;
    },
    decide: async (intent, items) =>
      caller.commit(
        decide(
          caller,
          intent,
          await findDecisionScope(caller, intent.verb, { items, isBulk: false, isAlone: () => true }),
        ),
      ),
    undo: () => caller.commit(reverseDecision(caller, 'undo', readHistory(workspace))),
    redo: () => caller.commit(reverseDecision(caller, 'redo', readHistory(workspace))),
  };
  return caller;
}
