// Limits what an agent may do. This only prevents mistakes: an agent with a shell could edit the files directly.

import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../lib/base/errors.ts';
import type { Config } from '../../model/config.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import { placeKeyOf } from '../../model/lessons/lesson.ts';
import { isVouchedFor } from '../../model/lessons/vouching.ts';
import { ACTIONS, type ActionName, isActionName } from '../../model/plan/actions.ts';
import type { JournalHeader } from '../../model/plan/journal.ts';
import type { Actor, Plan } from '../../model/plan/plan.ts';
import { entryNamed, lessonNamed, lessonsKeyed } from '../../snapshot/indexes.ts';
import { isPinned } from '../../snapshot/marks.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { type Alert, holdingAlertsOf, isWithholding } from '../alerts/alerts.ts';
import { rejectorOf } from '../alerts/kinds/disputed.ts';
import { wordHashesOf } from '../alerts/kinds/rejected-before.ts';
import { isEnforced } from '../constraints/lifecycle.ts';
import { isDue } from './promotion-time.ts';

const HOW_TO_PROPOSE =
  'Leave it to the reviewer. To suggest a change, run `assay propose edit|merge|reject ID --why "…"`; to add a lesson, `assay add`.';

const refusal = (what: string, { name, run }: Actor) =>
  new Refusal(
    `${what} ${HOW_TO_PROPOSE}${run ? '' : ` (This shell is ${name}'s. A person uses a terminal of their own.)`}`,
  );

export function assertMayDo(action: ActionName, actor: Actor, { review }: Config): void {
  const { agents } = ACTIONS[action];
  if (!actor.isAgent || agents === 'always') return;
  const refuse = (where: string) => refusal(`"${action}" is a person's decision${where}.`, actor);
  if (actor.run && agents !== 'unless-reviewed') throw refuse(', and is refused inside `assay work run`');
  if (review.required) throw refuse(', as review.required is set here');
  if (agents === 'never') throw refuse('');
}

export const flaggedRefusal = ({ id }: { id: string }, flags: readonly Alert[], actor: Actor): Refusal =>
  refusal(
    `${id} is flagged ${flags.map(({ name }) => name).join(', ')}, so only a person can let it in.`,
    actor,
  );

/** An agent's plan, with the snapshots before and after it. */
export interface Attempt {
  plan: Plan;
  actor: Actor;
  before: Snapshot;
  after: Snapshot;
  journal: readonly JournalHeader[];
}

/** The items of `ours` that are different or missing in `theirs`. */
function changedIn(ours: Snapshot, theirs: Snapshot): Knowledge[] {
  const same = new Set([...theirs.entries, ...theirs.lessons]);
  return [...ours.entries, ...ours.lessons].filter((item) => !same.has(item));
}

function assertReversesOwnWork({ plan: { role, target }, actor, before, journal }: Attempt): void {
  const history = target ? journal.filter((header) => header.id === target || header.target === target) : [];
  const byPerson = history.find(({ agent }) => !agent);
  if (byPerson)
    throw refusal(`An agent cannot ${role} what ${byPerson.reviewer} decided: ${byPerson.summary}.`, actor);
  for (const { action } of role === 'redo' ? history : [])
    if (isActionName(action)) assertMayDo(action, actor, before.config);
}

/** An agent may draft a constraint, and a draft may follow its source. Only a person may edit one or change what is enforced. */
function assertLeavesConstraints({ plan: { action }, actor, before, after }: Attempt): void {
  if (before.constraints === after.constraints) return;
  const missingFrom = (others: readonly Constraint[]) => (constraint: Constraint) =>
    !isDeepStrictEqual(constraint.record, others.find(({ id }) => id === constraint.id)?.record);
  const guarded = [
    ...before.constraints.filter(missingFrom(after.constraints)),
    ...after.constraints.filter(missingFrom(before.constraints)),
  ].find(({ status }) => status === 'active' || action === 'edit' || action === 'restore');
  if (guarded)
    throw refusal(`That would change the constraint ${guarded.id}, which only a person may do.`, actor);
}

const isRejectedByPerson = (item: Knowledge) =>
  item.kind === 'entry' &&
  item.status === 'rejected' &&
  !item.isAgentsVerdict &&
  rejectorOf(item) !== 'assay';

/** A person's decision on the item (as a past-tense verb) that an edit or removal would overrule, or null. */
function personsDecisionOn(item: Knowledge, snapshot: Snapshot): string | null {
  if (item.status === 'rejected') return null;
  if (isVouchedFor(item)) return item.kind === 'entry' ? 'approved' : 'kept';
  if (isPinned(snapshot, item)) return 'pinned';
  return isEnforced(snapshot, item) ? 'activated a constraint for' : null;
}

function assertOverrulesNobody({ plan, actor, before, after }: Attempt): void {
  if (ACTIONS[plan.action].isDeterministic) return;
  for (const item of changedIn(before, after)) {
    const present =
      item.kind === 'entry' ? entryNamed(after, item.id) : lessonsKeyed(after, placeKeyOf(item))[0];
    if (isRejectedByPerson(item) && present?.status !== 'rejected')
      throw refusal(`A person rejected ${item.id}, so only a person can bring it back.`, actor);
    const decision = personsDecisionOn(item, before);
    const isIntact =
      present &&
      personsDecisionOn(present, after) === decision &&
      wordHashesOf(present)[0] === wordHashesOf(item)[0];
    if (decision && !isIntact)
      throw refusal(`A person has ${decision} ${item.id}, so only a person can change it.`, actor);
  }
}

/** An agent may promote by id only what `curate` would promote automatically. */
function assertTiersAllow({ plan: { action, subjects }, actor, before }: Attempt): void {
  if (action !== 'promote' && action !== 'instruct') return;
  for (const lesson of subjects.flatMap(({ id }) => lessonNamed(before, id) ?? []))
    if (lesson.review === 'objected')
      throw refusal(`${lesson.id} was held back, so only a person can promote it.`, actor);
  for (const entry of subjects.flatMap(({ id }) => entryNamed(before, id) ?? []))
    if (!isDue(entry, { snapshot: before, analysis: null, now: actor.now }))
      throw refusal(`${entry.id} is not due by its tier, so only a person can promote it now.`, actor);
}

/** The alerts that should hold an item back, if it reaches agents despite them. */
function overruledAlertsOf(item: Knowledge, snapshot: Snapshot, now: number): Alert[] {
  if (item.status === 'rejected' || (item.kind === 'entry' && !item.approved)) return [];
  const flags = holdingAlertsOf(item, { snapshot, analysis: null, now });
  const isWithheld =
    item.kind === 'lesson' && !item.loading && !isVouchedFor(item) && flags.some(isWithholding);
  return isWithheld ? [] : flags;
}

/** Refuses a plan (restore, undo, merge, edit) that exposes flagged text to agents. Background plans only record; their text is checked when served. */
function assertReleasesNothing({ plan, actor, before, after }: Attempt): void {
  if (plan.role === 'background') return;
  const keyOf = ({ name, evidence }: Alert) => `${name} ${evidence}`;
  const former = new Set(
    changedIn(before, after).flatMap((item) => overruledAlertsOf(item, before, actor.now).map(keyOf)),
  );
  for (const item of changedIn(after, before)) {
    const added = overruledAlertsOf(item, after, actor.now).filter((flag) => !former.has(keyOf(flag)));
    if (added.length > 0) throw flaggedRefusal(item, added, actor);
  }
}

/** Refuses an agent's plan by its effects too, so that an allowed action cannot bypass a forbidden one. */
export function assertAgentMay(attempt: Attempt): void {
  assertMayDo(attempt.plan.action, attempt.actor, attempt.before.config);
  assertReversesOwnWork(attempt);
  assertLeavesConstraints(attempt);
  assertReleasesNothing(attempt);
  assertOverrulesNobody(attempt);
  assertTiersAllow(attempt);
}
