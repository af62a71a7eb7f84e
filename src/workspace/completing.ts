// What every plan goes through between the rules and the commit, in commands and on screen alike.

import { posix } from 'node:path';
import { verifiedLostBy } from '../learn/changes.ts';
import { withOutbox } from '../learn/sync.ts';
import { Refusal } from '../model/errors.ts';
import { isPersonalPath, LEARN_FILE } from '../model/paths.ts';
import type { Actor, Plan } from '../model/plan.ts';
import { assertMayDecide } from '../review/intent.ts';
import { quote } from '../text/words.ts';
import { withRefreshedExports } from './agent-files.ts';
import { isInside } from './confine.ts';
import { paperclipSettings } from './paperclip/settings.ts';
import { writableFolders } from './state-file.ts';
import type { Workspace } from './workspace.ts';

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
  { stateFolder, personalFolder }: Workspace,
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
    .filter(
      (path) => isPersonalPath(path) && !isInside(stateFolder, path) && !isInside(personalFolder, path),
    );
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
