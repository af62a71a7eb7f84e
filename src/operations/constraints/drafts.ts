import { type Constraint, parseConstraint } from '../../model/constraints/constraint.ts';
import type { Plan } from '../../model/plan/plan.ts';
import { planCheckEdit, planDraft } from '../../rules/constraints/drafts.ts';
import type { CheckForm } from '../../rules/constraints/form.ts';
import { indexChangesIn, overdueBy } from '../../rules/constraints/lifecycle.ts';
import { planFollowing } from '../../rules/constraints/upkeep.ts';
import { checkWarnings, detectorFaults } from '../../rules/detectors/detector.ts';
import { noMatchWarnings } from '../../rules/detectors/trial.ts';
import { SORTS } from '../../rules/lists/priority.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { projectFiles } from '../../workspace/project/files.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';

/** Returns the plan's change and the constraint it writes, with warnings about likely mistakes. */
function changeWithWarnings(caller: Caller, plan: Plan): Change & { made?: Constraint } {
  const [written] = indexChangesIn(plan.steps);
  const made = parseConstraint(written?.after) ?? undefined;
  const warnings =
    made && detectorFaults(made).length === 0
      ? [...checkWarnings(made), ...noMatchWarnings(made, projectFiles(caller.workspace.root))]
      : [];
  return { ...changeOf(caller, plan, { warnings }), made };
}

/** Without a form, the check is the one that the lesson's words suggest. */
export const draftConstraint = (caller: Caller, item: Knowledge, form: CheckForm | null) =>
  changeWithWarnings(caller, planDraft(caller.snapshot, item, form, caller.actor));

export const editConstraint = (caller: Caller, constraint: Constraint, form: CheckForm) =>
  changeWithWarnings(caller, planCheckEdit(caller.snapshot, constraint, form));

export const followMoves = (caller: Caller, constraint: Constraint): Change =>
  changeOf(caller, planFollowing(caller.snapshot, constraint));

/** Returns the constraints that are due for review, oldest first. */
export const overdueConstraints = ({ snapshot, actor }: Caller): Constraint[] =>
  snapshot.constraints
    .filter((constraint) => overdueBy(snapshot, constraint, actor.now) !== null)
    .sort(SORTS.oldest.compare);
