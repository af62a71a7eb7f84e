import type { Problem } from '../../lib/base/errors.ts';
import { planRepair } from '../../rules/review/doctor.ts';
import { existingAgentFiles } from '../../workspace/project/agent-files.ts';
import { findChecks } from '../../workspace/project/checks.ts';
import { ignoredFolderWarnings, missingHookWarnings } from '../../workspace/project/git-setup.ts';
import { readNotes } from '../../workspace/project/notes.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';

/** Mends what can be mended without losing text. Null if there is no such thing. */
export function repairProblems(caller: Caller): Change | null {
  const plan = planRepair(caller.snapshot, caller.actor);
  return plan && changeOf(caller, plan);
}

/** Every problem in what was read, and in the files that only some operations read. */
export async function diagnose({ workspace }: Caller): Promise<{ problems: Problem[]; warnings: string[] }> {
  const { root, snapshot } = workspace;
  workspace.chain.refresh();
  const elsewhere = [
    ...existingAgentFiles(root).problems,
    ...(await readNotes(root)).problems,
    ...findChecks(root, snapshot.config).problems,
  ];
  const isEnforcing = snapshot.constraints.some(({ status }) => status === 'active');
  return {
    problems: [
      ...workspace.problems(),
      ...elsewhere.filter(({ path }) => !snapshot.faults.has(path)),
      ...workspace.journalProblems(),
    ],
    warnings: [...ignoredFolderWarnings(root), ...(isEnforcing ? missingHookWarnings(root) : [])],
  };
}
