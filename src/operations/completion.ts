import { LEARN_FILE } from '../model/paths.ts';
import type { Plan } from '../model/plan/plan.ts';
import { withOutbox } from '../rules/learn/sync.ts';
import { assertReleasesNothing } from '../rules/review/authority.ts';
import type { OnProgress } from '../workspace/system/slices.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Change } from './change.ts';
import { withRefreshedExports } from './context/export-refresh.ts';
import { foresee } from './foresight.ts';
import { paperclipSettings } from './learn/paperclip-settings.ts';
import { withGitFiles } from './team/git-files.ts';

/** The plan with what follows from it: refreshed exports, git's files, and lines for the outbox. */
export async function completePlan(workspace: Workspace, plan: Plan, now: number): Promise<Plan> {
  return withOutbox(
    withGitFiles(workspace, await withRefreshedExports(workspace, plan, now)),
    workspace.stateFolder,
    plan.steps.some(({ path }) => path === LEARN_FILE) &&
      paperclipSettings(workspace.snapshot.config) !== null,
  );
}

/** Writes a change whose questions have been answered. A dry run checks it instead, and has no id. */
export async function commitChange(
  workspace: Workspace,
  { plan: decided, actor, first }: Change,
  { isDryRun, onProgress }: { isDryRun?: boolean; onProgress?: OnProgress },
): Promise<{ plan: Plan; id: string | null }> {
  if (actor.isAgent && decided.role !== 'background') {
    await workspace.load(['settings', 'pool', 'library']);
    await workspace.check(decided);
    assertReleasesNothing(
      workspace.snapshot,
      foresee(workspace.root, workspace.snapshot, decided.steps),
      actor,
    );
  }
  const plan = await completePlan(workspace, decided, actor.now);
  if (first && !isDryRun) await workspace.check(plan).then(first);
  if (!isDryRun) return { plan, id: (await workspace.commit(plan, actor, onProgress)).id };
  await workspace.check(plan);
  return { plan, id: null };
}
