import { HOSTS, hostsInUse } from '../../hosts/all.ts';
import { planRepair } from '../../rules/review/doctor.ts';
import { existingAgentFiles } from '../../workspace/project/agent-files.ts';
import { findChecks } from '../../workspace/project/checks.ts';
import { ignoredFolderWarnings, missingHookWarnings } from '../../workspace/project/git-setup.ts';
import { readNotes } from '../../workspace/project/notes.ts';
import { machineAt } from '../../workspace/system/machine.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';
import { outdatedExports } from '../context/export-refresh.ts';
import { routeTo } from '../context/routes.ts';

/** Mends what can be mended without losing text. Null if there is no such thing. */
export function repairProblems(caller: Caller): Change | null {
  const plan = planRepair(caller.snapshot, caller.actor);
  return plan && changeOf(caller, plan);
}

/** Every problem in what was read, and in the files that only some operations read. */
export async function diagnose(caller: Caller) {
  const { workspace } = caller;
  const outdated = await outdatedExports(caller);
  const { root, snapshot } = workspace;
  workspace.chain.refresh();
  const elsewhere = [
    ...existingAgentFiles(root).problems,
    ...(await readNotes(root)).problems,
    ...findChecks(root, snapshot.config).problems,
  ];
  const machine = machineAt(root);
  const inUse = hostsInUse(machine);
  const isEnforcing = snapshot.constraints.some(({ status }) => status === 'active');
  return {
    problems: [
      ...workspace.problems(),
      ...elsewhere.filter(({ path }) => !snapshot.faults.has(path)),
      ...workspace.journalProblems(),
    ],
    hosts: Object.values(HOSTS).map((host) => ({
      host,
      isInUse: inUse.includes(host),
      ...routeTo(host, machine),
    })),
    outdated,
    warnings: [...ignoredFolderWarnings(root), ...(isEnforcing ? missingHookWarnings(root) : [])],
  };
}
