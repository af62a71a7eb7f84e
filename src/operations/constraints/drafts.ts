import type { Constraint } from '../../model/constraints/constraint.ts';
import { planCheckEdit, planDraft } from '../../rules/constraints/drafts.ts';
import type { CheckForm } from '../../rules/constraints/form.ts';
import { overdueBy } from '../../rules/constraints/lifecycle.ts';
import { SORTS } from '../../rules/review/priority.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';

/** Without a form, the check is the one that the lesson's words suggest. */
export const draftConstraint = (caller: Caller, item: Knowledge, form: CheckForm | null): Change =>
  changeOf(caller, planDraft(caller.snapshot, item, form, caller.actor));

export const editConstraint = (caller: Caller, constraint: Constraint, form: CheckForm): Change =>
  changeOf(caller, planCheckEdit(caller.snapshot, constraint, form));

/** The constraints that have gone too long without a review, the oldest first. */
export const overdueConstraints = ({ snapshot, actor }: Caller): Constraint[] =>
  snapshot.constraints
    .filter((constraint) => overdueBy(snapshot, constraint, actor.now) !== null)
    .sort(SORTS.oldest.compare);
