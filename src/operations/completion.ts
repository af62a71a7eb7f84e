import { LEARN_FILE } from '../model/paths.ts';
import type { Actor, Plan } from '../model/plan/plan.ts';
import { withOutbox } from '../rules/learn/sync.ts';
import { inFewFiles } from '../rules/team/few-files.ts';
import type { OnProgress } from '../workspace/system/slices.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Change } from './change.ts';
import { withRefreshedExports } from './context/export-refresh.ts';
import { paperclipSettings } from './learn/paperclip-settings.ts';
import { withPrivateRejections } from './review/private-rejections.ts';
import { withSkillFolders } from './skills/folders.ts';
import { withGitFiles } from './team/git-files.ts';

/** Adds the steps that follow from a plan: a skill's other files, private rejections, refreshed exports, git's files and outbox lines. */
export async function completePlan(workspace: Workspace, decided: Plan, actor: Actor): Promise<Plan> {
  const whole = await withSkillFolders(workspace, decided);
  const plan = inFewFiles(workspace.snapshot, await withPrivateRejections(workspace, whole, actor), actor);
  return withOutbox(
    withGitFiles(workspace, await withRefreshedExports(workspace, plan, actor.now)),
    workspace.stateFolder,
    plan.steps.some(({ path }) => path === LEARN_FILE) &&
      paperclipSettings(workspace.snapshot.config) !== null,
  );
}

/** Commits a change whose questions were answered. A dry run only checks it, and has no id. */
export async function commitChange(
  workspace: Workspace,
  { plan: decided, actor, first }: Change,
  { isDryRun, onProgress }: { isDryRun?: boolean; onProgress?: OnProgress },
): Promise<{ plan: Plan; id: string | null }> {
  const plan = await completePlan(workspace, decided, actor);
  if (isDryRun || first) await workspace.check(plan, actor);
  if (isDryRun) return { plan, id: null };
  if (first) await first();
  return { plan, id: (await workspace.commit(plan, actor, onProgress)).id };
}
