// Enforcing the active constraints, and trying one.

import { type Problem, problem, Refusal } from '../../lib/base/errors.ts';
import { groupsOf } from '../../lib/base/groups.ts';
import type { JobOptions } from '../../lib/base/job.ts';
import type { Check } from '../../model/constraints/check.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import { CONSTRAINT_INDEX, CONSTRAINTS, POOL } from '../../model/paths.ts';
import { sourcePathOf } from '../../rules/constraints/sources.ts';
import { detectorFaults, runsAlways } from '../../rules/detectors/detector.ts';
import { commandRunBy } from '../../rules/detectors/detector-kinds.ts';
import { appliesToIssue, enforce, scopeTest, type Violation } from '../../rules/detectors/enforcement.ts';
import { stopsIn } from '../../rules/detectors/stops.ts';
import type { Trial } from '../../rules/detectors/trial.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { type FileChoice, runTrials, targetsFor } from '../../workspace/project/targets.ts';
import { runCommand } from '../../workspace/system/command-runner.ts';
import { runJob } from '../../workspace/system/slices.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Caller } from '../caller.ts';
import { replayConversations } from '../conversations/reading.ts';
import { consentFor } from '../permissions.ts';
import type { Question } from '../questions.ts';
import { logStops } from './stop-log.ts';

export interface CheckRunOptions extends JobOptions {
  isDryRun?: boolean;
  /** Asks the user for consent to run a command. */
  agrees(consent: Question): Promise<boolean>;
}

const isCommand = (constraint: Constraint) => commandRunBy(constraint) !== undefined;

async function whyNotRun(
  workspace: Workspace,
  command: string,
  running: CheckRunOptions,
): Promise<string | null> {
  if (running.isDryRun) return 'a dry run runs no command';
  const consent = consentFor(workspace, 'The check', [command]);
  return !consent || (await running.agrees(consent))
    ? null
    : `\`${command}\` needs your agreement. Run \`assay constraint check\` in a terminal to agree once, or add --trust-commands`;
}

/** Runs each distinct command once. */
async function runCommands(
  workspace: Workspace,
  constraints: readonly Constraint[],
  running: CheckRunOptions,
) {
  const violations: Violation<Constraint>[] = [];
  const problems: Problem[] = [];
  for (const [command, group] of groupsOf(constraints, (constraint) => commandRunBy(constraint) ?? '')) {
    const reason = await whyNotRun(workspace, command, running);
    if (reason) {
      problems.push(
        ...group.map(({ id }) => problem(CONSTRAINT_INDEX, `"${id}" was not checked: ${reason}.`)),
      );
      continue;
    }
    const result = await runCommand(command.split(/\s+/), {
      cwd: workspace.root,
      timeoutSeconds: workspace.snapshot.config.verify.timeout_seconds,
      onLine: (line) => running.onProgress?.({ label: `${command} · ${line}`, done: 0, total: 1 }),
    });
    if (result.end === 'passed') continue;
    const outcome = `\`${command}\` ${result.end === 'not started' ? 'could not start' : result.end}`;
    violations.push(
      ...group.map((check) => ({
        check,
        path: null,
        line: null,
        text: result.lastLine,
        message: check.detector?.message ? `${check.detector.message} (${outcome})` : outcome,
      })),
    );
  }
  return { violations, problems };
}

/** Returns problems for an unreadable index and for invalid detectors. */
const problemsWith = ({ faults }: Snapshot, invalid: readonly Constraint[]): Problem[] => [
  ...[...faults].flatMap(([path, messages]) =>
    path === CONSTRAINT_INDEX || path === CONSTRAINTS ? messages.map((fault) => problem(path, fault)) : [],
  ),
  ...invalid.map((constraint) =>
    problem(
      CONSTRAINT_INDEX,
      `"${constraint.id}" was not checked: ${detectorFaults(constraint).join('; ')}. Correct it, or retire it.`,
    ),
  ),
];

export async function enforceConstraints(
  caller: Caller,
  { issueType, ...choice }: FileChoice & { issueType?: string },
  running: CheckRunOptions,
) {
  const { workspace } = caller;
  const snapshot = await caller.read('constraints');
  const active = snapshot.constraints.filter(
    (constraint) => constraint.status === 'active' && appliesToIssue(constraint, issueType),
  );
  const valid = active.filter((constraint) => detectorFaults(constraint).length === 0);
  const invalid = active.filter((constraint) => !valid.includes(constraint));
  const targets = targetsFor(workspace.root, choice);
  const result = await runJob(enforce(valid, targets), running);
  const isDue = (each: Constraint) =>
    isCommand(each) && (runsAlways(each) || targets.paths.some(scopeTest(each)));
  const ran = await runCommands(workspace, valid.filter(isDue), running);
  const violations = [...result.violations, ...ran.violations];
  if (!running.isDryRun)
    logStops(
      workspace.stateFolder,
      stopsIn({ ...result, violations }, 'check', snapshot.stops, caller.actor.now),
    );
  // A source path in the pool may be outdated, as the entry may have been promoted since.
  if (violations.some(({ check }) => sourcePathOf(snapshot, check).startsWith(POOL)))
    await caller.read('library');
  return {
    violations,
    problems: [...problemsWith(snapshot, invalid), ...ran.problems],
    waived: result.waived,
    active: active.length,
    enforced: valid.length,
    files: targets.paths.length,
    filesInScope: result.files,
    skipped: result.skipped,
  };
}

/** Tries a check on today's files, the latest commits and the conversations that were read. */
export async function tryCheck(
  workspace: Workspace,
  check: Check,
  watching: JobOptions,
  commits?: number,
): Promise<Trial> {
  const { root, snapshot } = workspace;
  const [trial] = await runTrials(
    root,
    [check],
    commits ?? snapshot.config.constraints.replay_commits,
    watching,
  );
  return { ...(trial as Trial), replay: await replayConversations(workspace, check, watching) };
}

/** Tries a constraint. A command is run once, and not replayed over history. */
export async function tryConstraint(
  { workspace }: Caller,
  constraint: Constraint,
  commits: number | undefined,
  running: CheckRunOptions,
): Promise<Trial> {
  const faults = detectorFaults(constraint);
  if (faults.length > 0)
    throw new Refusal(
      `${constraint.id} cannot be tried: ${faults.join('; ')}. Correct it with \`assay constraint edit\`.`,
    );
  if (!isCommand(constraint)) return tryCheck(workspace, constraint, running, commits);
  const { violations, problems } = await runCommands(workspace, [constraint], running);
  if (problems[0]) throw new Refusal(problems[0].message);
  const today = { violations, old: [], waived: [], skipped: [], files: 0 };
  return { today, history: 'commands are not replayed' };
}
