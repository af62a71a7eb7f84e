// What every plan goes through between the rules and the commit, in commands and on screen alike.

import { isAbsolute, posix } from 'node:path';
import { Refusal } from '../lib/base/errors.ts';
import { quote } from '../lib/text/words.ts';
import { assertMayDecide } from '../model/lessons/intent.ts';
import { LEARN_FILE } from '../model/paths.ts';
import type { Actor, Plan } from '../model/plan/plan.ts';
import { verifiedLostBy } from '../rules/learn/changes.ts';
import { withOutbox } from '../rules/learn/sync.ts';
import { isInside } from '../workspace/system/confinement.ts';
import { writableFolders } from '../workspace/system/state-file.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { withRefreshedExports } from './context/export-refresh.ts';
import { paperclipSettings } from './learn/paperclip-settings.ts';

/** The plan with what follows from it: refreshed exports, and lines for the outbox. */
export async function completePlan(workspace: Workspace, plan: Plan, now: number): Promise<Plan> {
  return withOutbox(
    await withRefreshedExports(workspace, plan, now),
    workspace.stateFolder,
    plan.steps.some(({ path }) => path === LEARN_FILE) &&
      paperclipSettings(workspace.snapshot.config) !== null,
  );
}

export interface Permission {
  questions: string[];
  /** Remembers the answers that hold from now on. */
  grant(): void;
}

/** What a person must say yes to first. */
export function permissionFor(
  { layout: { stateFolder, personalFolder } }: Workspace,
  plan: Pick<Plan, 'role' | 'action' | 'steps'>,
  actor: Actor,
): Permission {
  assertMayDecide(plan, actor);
  const verified = verifiedLostBy(plan);
  if (verified.length > 0 && actor.via === 'command' && process.env.PAPERCLIP_RUN_ID)
    throw new Refusal(
      `${verified[0]?.id} is VERIFIED, and only a person may change or delete it. Add what you saw with \`assay learn add\` instead.`,
    );
  const allowed = writableFolders.read(stateFolder) ?? new Set();
  const outside = plan.steps
    .map(({ path }) => path)
    .filter((path) => isAbsolute(path) && !isInside(stateFolder, path) && !isInside(personalFolder, path));
  const folders = [...new Set(outside.map((path) => posix.dirname(path)))].filter(
    (folder) => !allowed.has(folder),
  );
  return {
    questions: [
      ...folders.map(
        (folder) => `This writes outside the repository, in ${folder}. You are asked only this once.`,
      ),
      ...verified
        .filter(({ isDeleted }) => isDeleted)
        .map(({ insight }) => `This deletes a VERIFIED learning: ${quote(insight)}.`),
    ],
    grant: () => folders.length > 0 && writableFolders.save(stateFolder, [...allowed, ...folders]),
  };
}
