import { hostsInUse, INSTALLABLE_HOSTS } from '../../hosts/all.ts';
import { problem, Refusal } from '../../lib/base/errors.ts';
import { UNFINISHED_MERGE } from '../../lib/merge/conflict-markers.ts';
import { AGENTS_FOLDER, CHAIN, MARK_KINDS, v1MarksPath } from '../../model/paths.ts';
import type { Plan } from '../../model/plan/plan.ts';
import { disputeOf } from '../../rules/alerts/kinds/disputed.ts';
import { isForAgentsOnly } from '../../rules/detectors/detector-kinds.ts';
import { planMigration } from '../../rules/team/migration.ts';
import { planRepair } from '../../rules/team/repair.ts';
import type { Unmerged } from '../../rules/team/unmerged.ts';
import { placeAt } from '../../snapshot/layout.ts';
import { type Item, itemsOf } from '../../snapshot/snapshot.ts';
import { readUnmerged, unmergedPaths } from '../../workspace/git/merge-state.ts';
import { gitWarnings, ignoredIndexWarnings, uncheckedCommitWarnings } from '../../workspace/git/setup.ts';
import { existingAgentFiles } from '../../workspace/project/agent-files.ts';
import { findChecks } from '../../workspace/project/checks.ts';
import { readNotes } from '../../workspace/project/notes.ts';
import { readShared } from '../../workspace/system/disk.ts';
import { machineAt } from '../../workspace/system/machine.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeIfAny } from '../change.ts';
import { unconnectedWarnings } from '../constraints/connection.ts';
import { outdatedExports } from '../context/export-refresh.ts';
import { routeTo } from '../context/routes.ts';

/** Reads the files with merge conflicts. Git adds those that were not loaded, or conflict within a code block. */
function unmergedIn(workspace: Workspace): Unmerged[] {
  workspace.chain.refresh();
  const conflicted = workspace
    .problems()
    .flatMap(({ path, message }) => (message === UNFINISHED_MERGE ? path : []));
  const isOurs = (path: string) => path.startsWith(`${AGENTS_FOLDER}/`) || placeAt(workspace.layout, path);
  return readUnmerged(workspace.root, [...conflicted, ...unmergedPaths(workspace.root).filter(isOurs)]);
}

/** Fixes what can be fixed without losing text. */
export function repairProblems(caller: Caller): Change {
  const { workspace, snapshot, actor } = caller;
  const files = unmergedIn(workspace);
  const { plan, refusals } = planRepair(snapshot, files, workspace.chain.events(), actor);
  const advice =
    plan && files.length > 0 ? ['Look at the result, then `git add` it and go on with the merge.'] : [];
  const emptyPlan: Plan = {
    role: 'decision',
    action: 'repair',
    summary: 'Nothing can be fixed automatically.',
    subjects: [],
    steps: [],
  };
  return changeIfAny(caller, plan ?? emptyPlan, undefined, { warnings: [...refusals, ...advice] });
}

export function migrate(caller: Caller): Change {
  const { workspace, snapshot } = caller;
  const lists = MARK_KINDS.flatMap((kind) => {
    const path = v1MarksPath(kind);
    const [fault] = snapshot.faults.get(path) ?? [];
    if (fault) throw new Refusal(`${path} ${fault}`);
    const file = readShared(workspace.root, path);
    return file ? { kind, path, file } : [];
  });
  return changeIfAny(caller, planMigration(snapshot, lists), 'Every file is of the latest version.');
}

async function disputesIn(caller: Caller) {
  const isDisputed = (item: Item) => disputeOf(item, caller.workspace.snapshot) !== null;
  // Git knows who edited a file by hand.
  if (caller.workspace.snapshot.lessons.some(isDisputed)) await caller.checkAgainstCode();
  const { snapshot } = caller.workspace;
  return itemsOf(snapshot)
    .filter(isDisputed)
    .map((item) => ({
      id: item.id,
      title: item.title,
      status: item.status,
      dispute: disputeOf(item, snapshot) ?? '',
    }));
}

/** Finds all problems, also in the files that only some operations read. */
export async function diagnose(caller: Caller) {
  const { workspace } = caller;
  const outdated = await outdatedExports(caller);
  const { root, snapshot } = workspace;
  const otherProblems = [
    ...unmergedIn(workspace)
      .filter(({ path }) => path !== CHAIN)
      .map(({ path }) => problem(path, UNFINISHED_MERGE, true)),
    ...existingAgentFiles(root).problems,
    ...(await readNotes(root)).problems,
    ...findChecks(root, snapshot.config).problems,
  ];
  const machine = machineAt(root);
  const inUse = hostsInUse(machine);
  const active = snapshot.constraints.filter(({ status }) => status === 'active');
  return {
    problems: [
      ...workspace.problems(),
      ...otherProblems.filter(({ path }) => !snapshot.faults.has(path)),
      ...workspace.journalProblems(),
    ],
    hosts: INSTALLABLE_HOSTS.map((host) => ({
      host,
      isInUse: inUse.includes(host),
      ...routeTo(host, machine),
    })),
    outdated,
    disputes: await disputesIn(caller),
    warnings: [
      ...gitWarnings(root),
      ...ignoredIndexWarnings(root),
      ...unconnectedWarnings(root, active),
      ...(!active.every(isForAgentsOnly) ? uncheckedCommitWarnings(root) : []),
    ],
  };
}
