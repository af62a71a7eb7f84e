// One cycle of the loop: claim, brief the agent, curate what it left, and record how it went.

import { randomBytes } from 'node:crypto';
import { Refusal, retrying } from '../../lib/base/errors.ts';
import type { Progress } from '../../lib/base/job.ts';
import { formatTime } from '../../lib/base/time.ts';
import { withoutSecrets } from '../../lib/text/secrets.ts';
import { excerpt, joinParts } from '../../lib/text/words.ts';
import { type Actor, normalizeSteps, type Plan, type Step } from '../../model/plan/plan.ts';
import { assemble } from '../../rules/context/assembly.ts';
import { STAGES } from '../../rules/curation/stages.ts';
import { planWork, rankTasks, type Task, type WorkVerb } from '../../rules/flywheel/cascade.ts';
import {
  cycleSteps,
  failedInThisPass,
  LOOP_NAME,
  loopStateSteps,
  nextCycleNumber,
  workBrief,
} from '../../rules/flywheel/loop.ts';
import { ALL_AREAS } from '../../snapshot/own-places.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { headCommit } from '../../workspace/git/queries.ts';
import { fingerprintOf } from '../../workspace/project/fingerprint.ts';
import { runCommand } from '../../workspace/system/command-runner.ts';
import { agentName, now } from '../../workspace/system/environment.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { completePlan } from '../completion.ts';
import { recordCitations } from '../context/citations.ts';
import { prepareCuration } from '../curation/curation.ts';
import { firstTask, knownWorkSources } from './prospects.ts';

export interface LoopRun {
  workspace: Workspace;
  command: readonly string[];
  trustsCommands: boolean;
  signal: AbortSignal;
  onOutput(chunk: string): void;
  onWarning(message: string): void;
  onActivity(activity: string, title?: string): void;
}

const loopActor = (): Actor => ({ name: LOOP_NAME, via: 'command', now: now() });

/** Reloads, plans and commits. Retries if an agent has written in between. */
function reloadAndCommit(
  { workspace }: LoopRun,
  makePlan: (snapshot: Snapshot, actor: Actor) => Promise<Plan> | Plan,
): Promise<Plan> {
  return retrying(async () => {
    await workspace.load(['work']);
    const actor = loopActor();
    const plan = await makePlan(workspace.snapshot, actor);
    if (plan.steps.length > 0) await workspace.commit(plan, actor);
    return plan;
  });
}

const cyclePlan = (summary: string, steps: Step[]): Plan => ({
  role: 'background',
  action: 'cycle',
  summary,
  subjects: [],
  steps: normalizeSteps(steps),
});

/** Claims the next task, preferring one that a crashed loop left claimed. Undefined ends the pass. */
async function claimNext(run: LoopRun): Promise<Task | undefined> {
  let task: Task | undefined;
  await reloadAndCommit(run, async (snapshot, actor) => {
    const failed = failedInThisPass(snapshot.cycles);
    const isUntried = ({ id, status }: Task) => status === 'available' && !failed.has(id);
    const isLeftOver = ({ status, item }: Task) => status === 'claimed' && item?.claimed_by === LOOP_NAME;
    task =
      rankTasks(snapshot, knownWorkSources(run.workspace), actor.now).find(isLeftOver) ??
      (await firstTask(run.workspace, isUntried, actor.now, run));
    if (!task)
      return cyclePlan('An empty pass', cycleSteps(snapshot, { target: 'idle', result: 'idle' }, actor.now));
    const state = {
      last_selected_source: task.source,
      claimed_work: { ref: task.id, claimed_by: LOOP_NAME, claimed_at: formatTime(actor.now) },
    };
    const { steps, sources } = planWork(snapshot, 'claim', task, actor);
    return { ...cyclePlan(`Claimed ${task.id}`, [...steps, ...loopStateSteps(snapshot, state)]), sources };
  });
  return task;
}

const itemOf = ({ queue }: Snapshot, task: Task) =>
  queue.find(({ id, assay_step }) => id === task.id && (assay_step || 'queue') === task.source);

/** Ends the loop's claim on a task, unless the agent has already finished or released it. */
function settleSteps(snapshot: Snapshot, task: Task, verb: WorkVerb, actor: Actor): Step[] {
  const item = itemOf(snapshot, task);
  return item?.status === 'claimed' && item.claimed_by === LOOP_NAME
    ? planWork(snapshot, verb, { ...task, item, status: 'claimed' }, actor).steps
    : [];
}

function briefWithContext({ workspace }: LoopRun, task: Task, session: string): string {
  const { snapshot } = workspace;
  // The task is in the queue, and would be its own best match.
  const documents = snapshot.documents.filter(({ id }) => id !== `next-work/${task.item?.position}`);
  const { selected, text } = assemble(
    { ...snapshot, documents },
    {
      task: `${task.title}\n${task.description}`,
      phase: 'startup',
      budget: snapshot.config.context.budget,
      agent: agentName(),
      isTextOnly: true,
    },
    now(),
  );
  recordCitations(workspace, selected, session, now());
  return workBrief(task, text);
}

/** Runs `curate` and returns its summary. Rejects no live lesson, and runs only approved commands. */
async function curateAfter(run: LoopRun): Promise<string | null> {
  const { workspace, signal } = run;
  const watching = { signal, onProgress: ({ label }: Progress) => run.onActivity(`tidying up: ${label}`) };
  return retrying(async () => {
    await workspace.load(ALL_AREAS);
    const actor = loopActor();
    let curation = await prepareCuration(workspace, { stages: STAGES }, actor, watching);
    if (curation.commands.length > 0 && (run.trustsCommands || !curation.consent))
      curation = await curation.withChecks(actor, watching);
    if (curation.plan.steps.length === 0) return null;
    // Completing it as a decision refreshes the exports. Committing it as background keeps it out of undo.
    const plan = await completePlan(workspace, curation.plan, actor);
    await workspace.commit({ ...plan, role: 'background' }, actor);
    return curation.plan.summary;
  }).catch((error) => {
    if (signal.aborted || !(error instanceof Refusal)) throw error;
    run.onWarning(`This cycle was not curated: ${error.message}`);
    return null;
  });
}

const knowledgeCount = ({ entries, lessons }: Snapshot) =>
  entries.filter(({ status }) => status !== 'rejected').length + lessons.length;
const workCount = ({ queue }: Snapshot) => queue.filter(({ assay_step }) => !assay_step).length;

async function runTask(run: LoopRun, task: Task): Promise<void> {
  const { workspace, command, signal } = run;
  const { root, snapshot: before } = workspace;
  const session = `work-${nextCycleNumber(before.cycles)}-${randomBytes(3).toString('hex')}`;
  const input = briefWithContext(run, task, session);
  const fingerprint = fingerprintOf(root);
  run.onActivity('the agent has started', task.title);
  const { end, status, lastLine } = await runCommand(command, {
    cwd: root,
    input,
    signal,
    timeoutSeconds: Number.POSITIVE_INFINITY,
    env: { ASSAY_WORK_RUN: session, ASSAY_WORK_ITEM: task.id },
    onOutput: run.onOutput,
    onLine: (line) => run.onActivity(line),
  });
  if (end === 'not started')
    throw new Refusal(
      `${command[0]} could not be started${lastLine && ` (${lastLine})`}. Give the agent's program and its arguments after --.`,
    );
  const hasChanged = fingerprintOf(root) !== fingerprint;
  // Finished work is recorded even if the loop is stopped while it curates.
  const curated = await curateAfter(run).catch((error) => {
    if (!signal.aborted) throw error;
  });
  await reloadAndCommit(run, (after, actor) => {
    const hasLeftMore =
      workCount(after) > workCount(before) || knowledgeCount(after) > knowledgeCount(before);
    const hasFailed = end !== 'passed' || itemOf(after, task)?.status === 'available';
    const result = hasFailed
      ? 'regressed'
      : hasChanged
        ? 'improved'
        : hasLeftMore
          ? 'harvested'
          : 'unchanged';
    const outcome = {
      target: task.id,
      title: excerpt(withoutSecrets(task.title), 160),
      result,
      sha: headCommit(root)?.slice(0, 12),
      detail:
        joinParts([
          end !== 'passed' && `the agent ended with ${status === null ? 'a signal' : `status ${status}`}`,
          curated || null,
        ]) || undefined,
    };
    return cyclePlan(`Cycle on ${task.id}: ${result}`, [
      ...settleSteps(after, task, end === 'passed' ? 'done' : 'fail', actor),
      ...cycleSteps(after, outcome, actor.now),
    ]);
  });
}

/** Claims and runs one task. The claim is released if that throws. */
export async function runCycle(run: LoopRun): Promise<void> {
  await run.workspace.load(ALL_AREAS);
  await run.workspace.checkAgainstCode();
  const task = await claimNext(run);
  if (!task) return;
  try {
    await runTask(run, task);
  } catch (error) {
    await reloadAndCommit(run, (snapshot, actor) =>
      cyclePlan(`Released ${task.id}`, [
        ...settleSteps(snapshot, task, 'release', actor),
        ...loopStateSteps(snapshot, { claimed_work: null }),
      ]),
    );
    throw error;
  }
}
