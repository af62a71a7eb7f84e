// From a plan to the disk, and back onto the screen.

import { Refusal } from '../../lib/base/errors.ts';
import type { Actor, Plan } from '../../model/plan/plan.ts';
import { completePlan, permissionFor } from '../../operations/change.ts';
import { planRepair } from '../../rules/review/doctor.ts';
import type { Decision, Direction } from '../../rules/review/undo.ts';
import { decisionFor, planReversal } from '../../rules/review/undo.ts';
import { actorFor } from '../../workspace/system/environment.ts';
import { reveal } from '../lists/navigation.ts';
import type { App } from '../state/state.ts';
import { notify, openDialog } from '../state/state.ts';
import { publish, publishOwn } from './publication.ts';

/** Goes on at once if there is nothing to ask. */
export async function confirmIfAny(
  app: App,
  title: string,
  lines: string[],
  run: () => Promise<unknown>,
): Promise<void> {
  if (lines.length === 0) await run();
  else openDialog(app, { kind: 'confirm', title, lines, scroll: 0, run });
}

/** Goes on after any questions that the plan raises. */
export function withPermission(
  app: App,
  plan: Parameters<typeof permissionFor>[1],
  actor: Actor,
  then: () => Promise<void>,
): Promise<void> {
  const { questions, grant } = permissionFor(app.workspace, plan, actor);
  return confirmIfAny(app, 'Go ahead?', questions, () => {
    grant();
    return then();
  });
}

/** Commits a plan and shows the result. `then` follows only a commit. */
export async function commitPlan(
  app: App,
  plan: Plan,
  actor: Actor,
  then?: () => Promise<void>,
): Promise<void> {
  await withPermission(app, plan, actor, () => commitNow(app, plan, actor).then(then));
}

async function commitNow(app: App, plan: Plan, actor: Actor): Promise<void> {
  const onProgress = (done: number, total: number) => {
    if (total > 50) app.ui.setState({ progress: { label: 'Writing', done, total } });
  };
  try {
    await app.workspace.commit(await completePlan(app.workspace, plan, actor.now), actor, onProgress);
  } finally {
    app.ui.setState({ progress: null });
    await publishOwn(app, plan);
  }
  const wayBack = { undo: ' · U to redo', background: '', decision: ' · u to undo', redo: ' · u to undo' }[
    plan.role
  ];
  notify(app, 'done', plan.summary + wayBack);
}

export async function commitWith(app: App, makePlan: (actor: Actor) => Plan): Promise<Plan> {
  const actor = actorFor('screen');
  const plan = makePlan(actor);
  await commitPlan(app, plan, actor);
  return plan;
}

export async function reverse(app: App, direction: Direction, chosen?: Decision): Promise<void> {
  const actor = actorFor('screen');
  const decision = decisionFor(direction, app.ui.getState().history, chosen);
  await commitPlan(
    app,
    planReversal(direction, decision, app.workspace.journal.stepsOf(decision.id), actor),
    actor,
  );
  const [subject] = decision.subjects;
  if (subject && direction === 'undo' && !['log', 'context'].includes(app.ui.getState().screen))
    reveal(app, subject.id);
}

export async function repair(app: App): Promise<void> {
  const actor = actorFor('screen');
  await app.workspace.recover();
  await publish(app);
  const plan = planRepair(app.ui.getState().snapshot, actor);
  if (!plan) throw new Refusal('None of these problems can be mended automatically.');
  await commitPlan(app, plan, actor);
}
