// An operation returns a change. The front end asks its questions, commits it and shows its warnings.

import { resolve } from 'node:path';
import type { Job } from '../lib/base/job.ts';
import { AGENTS_FOLDER } from '../model/paths.ts';
import { ACTIONS } from '../model/plan/actions.ts';
import { type Actor, normalizeSteps, type Plan } from '../model/plan/plan.ts';
import { retireWarnings } from '../rules/constraints/lifecycle.ts';
import { overwriteNotices } from '../rules/review/other-writers.ts';
import { lessonsAt } from '../snapshot/indexes.ts';
import { isLessonPath } from '../stores/agents/lesson-files.ts';
import { containerAt } from '../stores/store.ts';
import { isStoreIgnored } from '../workspace/git/ignore.ts';
import { ignoredIndexWarnings, unsharedWarnings } from '../workspace/git/setup.ts';
import { textOrNull } from '../workspace/system/disk.ts';
import { hasAgentsFolder } from '../workspace/system/environment.ts';
import { hasGitFolder, machineAt } from '../workspace/system/machine.ts';
import type { Caller } from './caller.ts';
import { mayChangeLoading, silencingBy } from './context/silencing.ts';
import { permissionsFor } from './permissions.ts';
import { askAlways, askInApp, type Question } from './questions.ts';

export interface Change {
  plan: Plan;
  actor: Actor;
  questions: Question[];
  warnings: string[];
  /** Runs just before the commit, for work that cannot be part of a plan. */
  first?: () => Promise<void>;
  /** Searches the project for more warnings. The app shows them as a question. */
  search?: () => Job<string[]>;
  /** Set when there is nothing to write. The plan's summary then says why. */
  isNeedless?: boolean;
}

type Extras = Partial<Omit<Change, 'plan'>>;

function firstDecisionReminder(root: string): string {
  const sharing = isStoreIgnored(root)
    ? 'Git ignores that folder, so they stay on this machine.'
    : 'Commit that folder to share them.';
  return `Decisions, and what you reject, are kept in ${AGENTS_FOLDER}/. ${sharing}`;
}

/** Warns of what a user would not guess: where a first decision is stored, or that a file generates others. */
function remindersFor({ workspace: { root }, snapshot }: Caller, { role, action, steps }: Plan): string[] {
  const isFirst =
    role === 'decision' &&
    steps.some(({ path }) => path.startsWith(`${AGENTS_FOLDER}/`)) &&
    !hasAgentsFolder(root);
  const regenerations = steps.flatMap(
    ({ path }) => lessonsAt(snapshot, path)[0]?.loading?.regeneration ?? [],
  );
  const installed = steps
    .flatMap(({ path }) => lessonsAt(snapshot, path)[0] ?? [])
    .filter(({ skill }) => skill?.source);
  const promoted = steps.find((step) => step.kind === 'file' && !step.before && isLessonPath(step.path));
  return [
    ...(promoted && ACTIONS[action].adds && hasGitFolder(root) ? unsharedWarnings(root, promoted.path) : []),
    ...(action === 'activate' && hasGitFolder(root) ? ignoredIndexWarnings(root) : []),
    ...(isFirst ? [firstDecisionReminder(root)] : []),
    ...new Set(regenerations),
    ...installed.map(
      ({ id, skill }) => `${id} was installed from ${skill?.source}, and an update from there undoes this.`,
    ),
  ];
}

/** The app asks before a change with these consequences, and a command reports them. */
export const withLosses = (losses: string[]): Extras => ({
  questions: askInApp('reach', losses),
  warnings: losses,
});

/** Adds to a plan what keeps every host's rules loaded. `notices` say what it changes beyond its subjects. */
function withSideEffects({ workspace: { root }, snapshot }: Caller, decided: Plan) {
  const textAt = (path: string) => containerAt(snapshot, path)?.file.text ?? textOrNull(resolve(root, path));
  const { remedies, losses } =
    decided.role === 'decision' && mayChangeLoading(decided.steps, textAt)
      ? silencingBy(machineAt(root), decided.steps)
      : { remedies: [], losses: [] };
  const notices = [...overwriteNotices(snapshot, decided, textAt), ...losses];
  if (remedies.length === 0) return { plan: decided, remedies: [], notices };
  const plan = {
    ...decided,
    imports: [...(decided.imports ?? []), ...remedies.flatMap(({ imports }) => imports)],
    steps: normalizeSteps([...remedies.flatMap(({ steps }) => steps), ...decided.steps]),
  };
  return { plan, remedies: remedies.map(({ preview }) => `Also changed: ${preview}.`), notices };
}

/** Makes a change with the operation's questions, then those that any plan can raise. */
export function changeOf(caller: Caller, decided: Plan, extras: Extras = {}): Change {
  const { actor = caller.actor, questions = [] } = extras;
  const { plan, remedies, notices } = withSideEffects(caller, decided);
  return {
    ...extras,
    warnings: [...(extras.warnings ?? []), ...notices, ...remedies, ...remindersFor(caller, plan)],
    plan,
    actor,
    questions: [
      ...askAlways('preview', notices),
      ...questions,
      ...askInApp('lapse', retireWarnings(caller.snapshot, plan)),
      ...permissionsFor(caller.workspace, plan, actor),
    ],
  };
}

/** Like `changeOf`, but an empty plan becomes a no-op with `otherwise` as its summary. */
export function changeIfAny(
  caller: Caller,
  plan: Plan,
  otherwise = plan.summary,
  extras: Extras = {},
): Change {
  if (plan.steps.length > 0) return changeOf(caller, plan, extras);
  return {
    plan: { ...plan, summary: otherwise },
    actor: caller.actor,
    questions: [],
    warnings: extras.warnings ?? [],
    isNeedless: true,
  };
}
