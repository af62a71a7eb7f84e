// Finding the drafts that the rules suggest, and deciding on them.

import { Refusal } from '../../lib/base/errors.ts';
import type { JobOptions } from '../../lib/base/job.ts';
import { memoize } from '../../lib/base/memo.ts';
import { plural, quote } from '../../lib/text/words.ts';
import { type Constraint, parseConstraint } from '../../model/constraints/constraint.ts';
import { normalizeSteps, type Plan } from '../../model/plan/plan.ts';
import { excludeRuleFiles, suggestForm } from '../../rules/constraints/advice.ts';
import { planDraft } from '../../rules/constraints/drafts.ts';
import { type CheckForm, formFaults } from '../../rules/constraints/form.ts';
import {
  andRetired,
  displacedBy,
  indexChangesIn,
  statusMarkSteps,
  statusSteps,
} from '../../rules/constraints/lifecycle.ts';
import { constraintsFrom } from '../../rules/constraints/sources.ts';
import {
  type Candidate,
  candidatesIn,
  dismissalSteps,
  type SuggestedDraft,
  suggestedDraftOf,
} from '../../rules/constraints/suggested-drafts.ts';
import { isForAgentsOnly } from '../../rules/detectors/detector-kinds.ts';
import type { Trial } from '../../rules/detectors/trial.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { recentProjectFiles } from '../../workspace/project/files.ts';
import { runTrials } from '../../workspace/project/targets.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';
import { activationOf } from './activation.ts';

/** Trials by check, until the next commit. A decision then need not read the files again. */
const trialsOn = memoize((_files: readonly string[]) => new Map<string, Trial>());

const keyOf = ({ check }: Candidate): string => JSON.stringify([check.detector, check.appliesTo]);

async function tried(
  { root, snapshot }: Workspace,
  candidates: readonly Candidate[],
  options: JobOptions,
): Promise<SuggestedDraft[]> {
  const files = recentProjectFiles(root);
  const trials = trialsOn(files);
  const untried = candidates.filter((each) => !trials.has(keyOf(each)));
  const checks = untried.map(({ check }) => check);
  const results = await runTrials(root, checks, snapshot.config.constraints.replay_commits, options);
  for (const [at, each] of untried.entries()) trials.set(keyOf(each), results[at] as Trial);
  return candidates.flatMap((each) => suggestedDraftOf(each, trials.get(keyOf(each)) as Trial, files) ?? []);
}

/** Tries what the rules suggest on the files and the history, and writes nothing. `isQuick` keeps only the checks that apply to agents alone. */
export async function findSuggestedDrafts(
  workspace: Workspace,
  options: JobOptions,
  isQuick = false,
): Promise<SuggestedDraft[]> {
  const { root, snapshot } = workspace;
  const candidates = candidatesIn(snapshot.lessons, recentProjectFiles(root)).filter(
    ({ source, check }) =>
      constraintsFrom(snapshot, source).length === 0 && (!isQuick || isForAgentsOnly(check)),
  );
  return tried(workspace, candidates, options);
}

/** The form that an item's words suggest, before it is tried. */
export const suggestedFormFor = ({ workspace, snapshot }: Caller, item: Knowledge): CheckForm =>
  excludeRuleFiles(suggestForm(item, recentProjectFiles(workspace.root)), item, snapshot);

/** The form of the item's suggested draft if it has one, and else what its words suggest. Null if that is no check. */
export async function fittedFormFor(
  caller: Caller,
  item: Knowledge,
  options: JobOptions,
): Promise<CheckForm | null> {
  const candidates =
    item.kind === 'lesson' ? candidatesIn([item], recentProjectFiles(caller.workspace.root)) : [];
  const [draft] = await tried(caller.workspace, candidates, options);
  const form = draft?.form ?? suggestedFormFor(caller, item);
  return formFaults(form).length > 0 ? null : form;
}

const describe = (drafts: readonly SuggestedDraft[]): string =>
  drafts.length === 1 ? quote(drafts[0]?.title ?? '') : plural(drafts.length, 'suggested draft');

/** Drafts and activates them, in one undo step. */
export function activateSuggested(caller: Caller, drafts: readonly SuggestedDraft[]): Change {
  const { snapshot, actor } = caller;
  const plans = drafts.map(({ source, form }) => planDraft(snapshot, source, form, actor, 'active'));
  const [subjects, steps] = [plans.flatMap((each) => each.subjects), plans.flatMap((each) => each.steps)];
  const displaced = displacedBy(snapshot, drafts.length);
  const plan: Plan = {
    role: 'decision',
    action: 'activate',
    isChosen: true,
    summary: `Activated ${describe(drafts)}${andRetired(displaced)}`,
    subjects,
    steps: normalizeSteps([
      ...steps,
      ...subjects.flatMap((subject) => statusMarkSteps(snapshot, subject, 'active', actor)),
      ...displaced.flatMap((each) => statusSteps(snapshot, each, 'retired')),
    ]),
  };
  const made = indexChangesIn(steps).flatMap(({ after }) => parseConstraint(after) ?? []);
  // Each was fitted to the files, so there is nothing to search for.
  return changeOf(caller, plan, { ...activationOf(caller, made), search: undefined });
}

export const dismissSuggested = (caller: Caller, drafts: readonly SuggestedDraft[]): Change =>
  changeOf(caller, {
    role: 'decision',
    action: 'decline',
    summary: `Dismissed ${describe(drafts)}`,
    subjects: drafts.map(({ id, title }) => ({ id, title })),
    steps: normalizeSteps(drafts.flatMap((draft) => dismissalSteps(caller.snapshot, draft, caller.actor))),
  });

export function suggestedDraftFor(
  drafts: readonly SuggestedDraft[],
  { id }: Knowledge | Constraint,
): SuggestedDraft {
  const draft = drafts.find((each) => each.id === id);
  if (draft) return draft;
  throw new Refusal(`No draft is suggested for ${id}. \`assay constraint suggest\` lists those that are.`);
}
