import { Refusal, retrying } from '../../lib/base/errors.ts';
import { formatTime } from '../../lib/base/time.ts';
import { visible, visibleLine } from '../../lib/text/safe-text.ts';
import { count, joinParts, plural } from '../../lib/text/words.ts';
import type { Cycle } from '../../model/flywheel/cycles.ts';
import { resolveId } from '../../model/lessons/ids.ts';
import { STOP_FILE } from '../../model/paths.ts';
import { runLoop } from '../../operations/flywheel/loop.ts';
import { allProspects, firstTask, knownProspects } from '../../operations/flywheel/prospects.ts';
import { assertConfigured } from '../../rules/curation/stages.ts';
import type { Task, WorkVerb } from '../../rules/flywheel/cascade.ts';
import { cascade, isOpen, planWork } from '../../rules/flywheel/cascade.ts';
import { describeSwitch, isProductive } from '../../rules/flywheel/loop.ts';
import type { NewWork } from '../../rules/flywheel/queue.ts';
import { planWorkAdd } from '../../rules/flywheel/queue.ts';
import { killSwitches, planSwitch } from '../../workspace/project/loop-status.ts';
import { agentName } from '../../workspace/system/environment.ts';
import { repositoryNames } from '../../workspace/system/machine.ts';
import { progressOnStderr } from '../shared/interaction.ts';
import type { Invocation } from '../shared/invocation.ts';
import { carryOut, carryOutIfAny, load } from '../shared/invocation.ts';
import { plainListing, table } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';
import { warn } from '../shared/output.ts';

interface Options {
  repo?: string;
  by?: string;
  failed?: boolean;
}

const taskJson = ({ id, title, source, status, why, description, item }: Task) => ({
  id,
  title,
  source,
  status,
  why,
  description,
  type: item?.type || null,
  severity: item?.severity || null,
  claimed_by: (status === 'claimed' && item?.claimed_by) || null,
});

const isAvailable = ({ status }: Task) => status === 'available';
const NOTHING = 'There is no work that is not claimed or done. `assay work add` queues some.';

async function allTasks(invocation: Invocation, repository?: string): Promise<Task[]> {
  const progress = progressOnStderr();
  const prospects = await allProspects(invocation.workspace, progress, repository).finally(progress.clear);
  return cascade(invocation.workspace.snapshot, prospects, invocation.actor.now);
}

export async function listWork(
  invocation: Invocation,
  { all, repo, limit }: Options & { all?: boolean; limit?: number },
): Promise<Report> {
  await load(invocation, 'work');
  const tasks = await allTasks(invocation, repo);
  const items = tasks
    .filter((task) => all || isOpen(task))
    .slice(0, limit)
    .map(taskJson);
  const elsewhere = tasks.filter(({ status }) => status === 'elsewhere').length;
  const report = plainListing(
    invocation,
    { items, elsewhere },
    table(
      items.map(({ id, source, status, claimed_by, title, why }) => [
        id,
        source,
        status === 'available' ? '' : joinParts([status, claimed_by]),
        `${title}  (${why})`,
      ]),
    ),
    NOTHING,
  );
  const hidden =
    elsewhere > 0 && !all
      ? [
          `${plural(elsewhere, 'item')} for other repositories left out. --all shows them, and --repo names this one.`,
        ]
      : [];
  return { ...report, warnings: [...hidden, ...(report.warnings ?? [])] };
}

const taskLines = ({ id, title, source, why, description }: Task) => [
  visibleLine(`${id}  ${title}`),
  visibleLine(`From ${source}: ${why}`),
  ...(description ? ['', visible(description)] : []),
];

export async function nextWork(invocation: Invocation, { repo }: Options): Promise<Report> {
  await load(invocation, 'work');
  const task = await firstTask(invocation.workspace, isAvailable, invocation.actor.now, {}, repo);
  return plainListing(
    invocation,
    { item: task ? taskJson(task) : null, items: task ? [taskJson(task)] : [] },
    task ? taskLines(task) : [],
    NOTHING,
  );
}

export const addWork = (
  invocation: Invocation,
  words: string[],
  { repo, description, type, severity }: Options & Omit<NewWork, 'title'>,
): Promise<Report> =>
  retrying(async () => {
    const { workspace, actor } = invocation;
    await load(invocation, 'work');
    return carryOutIfAny(
      invocation,
      planWorkAdd(
        workspace.snapshot,
        {
          description,
          type,
          severity,
          title: words.join(' '),
          target_repo: repo ?? repositoryNames(workspace.root)[0],
        },
        actor,
      ),
    );
  });

async function findTask(
  invocation: Invocation,
  name: string | undefined,
  repository?: string,
): Promise<Task> {
  const { workspace, actor } = invocation;
  if (name === undefined) {
    const next = await firstTask(workspace, isAvailable, actor.now, {}, repository);
    if (!next) throw new Refusal(NOTHING);
    return next;
  }
  // A whole id from an earlier step spares the generators, which read every file.
  const known = cascade(workspace.snapshot, knownProspects(workspace, repository), actor.now).find(
    ({ id }) => id === name,
  );
  return known ?? resolveId(await allTasks(invocation, repository), name, '`assay work list` shows the ids.');
}

export const moveWork =
  (verb: WorkVerb) =>
  (invocation: Invocation, name: string | undefined, { repo, by, failed }: Options): Promise<Report> =>
    retrying(async () => {
      await load(invocation, 'work');
      const actor = { ...invocation.actor, name: by ?? agentName() ?? invocation.actor.name };
      const task = await findTask(invocation, name, repo);
      const report = await carryOut(
        { ...invocation, actor },
        planWork(invocation.workspace.snapshot, failed ? 'fail' : verb, task, actor),
      );
      const item = {
        ...taskJson(task),
        ...(verb === 'claim'
          ? { status: 'claimed', claimed_by: actor.name }
          : { status: verb === 'done' ? 'done' : 'available', claimed_by: null }),
      };
      return {
        ...report,
        json: () => ({ ...report.json(), item }),
        text: () => [...report.text(), ...(verb === 'claim' ? taskLines(task).slice(1) : [])],
      };
    });

export async function stopWork(invocation: Invocation, words: string[]): Promise<Report> {
  await load(invocation);
  return carryOutIfAny(
    invocation,
    planSwitch(invocation.workspace.root, words.join(' ') || `stopped by ${invocation.actor.name}`),
  );
}

export async function resumeWork(invocation: Invocation): Promise<Report> {
  const { root } = invocation.workspace;
  await load(invocation);
  const report = await carryOutIfAny(invocation, planSwitch(root, null));
  const others = killSwitches(root).filter(({ path }) => path !== STOP_FILE);
  return others.length === 0
    ? report
    : {
        ...report,
        text: () => [],
        failure: `${others.map(describeSwitch).join(' and ')} still stops the loop. Other tools use that file too; delete it yourself.`,
      };
}

export async function loop(
  invocation: Invocation,
  command: string[],
  { maxCycles = Number.POSITIVE_INFINITY }: { maxCycles?: number },
): Promise<Report> {
  const { workspace, options } = invocation;
  await load(invocation, 'work');
  assertConfigured(workspace.snapshot);
  const [killSwitch] = killSwitches(workspace.root);
  if (killSwitch)
    throw new Refusal(
      `${describeSwitch(killSwitch)} stops the loop. ${killSwitch.path === STOP_FILE ? 'Run `assay work resume`' : 'Delete it'} first.`,
    );
  if (options.dryRun) return nextWork(invocation, {});
  const cycles: Cycle[] = [];
  const run = {
    workspace,
    command,
    trustsCommands: options.trustCommands === true,
    onOutput: (chunk: string) => void process.stderr.write(chunk),
    onWarning: warn,
  };
  const { stopped, reason } = await runLoop(run, maxCycles, (cycle) => {
    cycles.push(cycle);
    warn(`cycle ${cycle.cycle}: ${joinParts([cycle.result, cycle.title, cycle.detail])}`);
  });
  return {
    json: () => ({
      stopped,
      reason,
      cycles: cycles.map(({ timestamp, ...cycle }) => ({
        ...cycle,
        timestamp: timestamp && formatTime(timestamp),
      })),
    }),
    text: () => [
      visibleLine(
        `The loop stopped, as ${reason}. ${count(cycles.filter(isProductive).length)} of ${plural(cycles.length, 'cycle')} were productive.`,
      ),
    ],
    failure: stopped === 'signal' ? 'Interrupted.' : undefined,
  };
}
