import { Refusal } from '../../lib/base/errors.ts';
import { DAY } from '../../lib/base/time.ts';
import { isObject } from '../../lib/formats/lenient-fields.ts';
import { fieldLine } from '../../lib/markdown/front-matter.ts';
import { plural, quote, score } from '../../lib/text/words.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import type { Finding } from '../../model/constraints/finding.ts';
import type { Verb } from '../../model/lessons/intent.ts';
import { signatureIn } from '../../model/lessons/mark.ts';
import { CONFIG, CONSTRAINT_INDEX, REGISTRY } from '../../model/paths.ts';
import { type Actor, type Plan, recordsStep, type Step } from '../../model/plan/plan.ts';
import type { ConstraintStatus } from '../../model/vocabulary.ts';
import { markSteps, signatureOf } from '../../snapshot/marks.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { detectorFaults } from '../detectors/detector.ts';
import { storedUseOf } from '../usage/use.ts';
import { refreshCompanion } from './companion.ts';
import { isInactiveStatus } from './findings.ts';
import { constraintsFrom, findingOf, sourceLessonOf } from './sources.ts';

const STATUS_AFTER: Partial<Record<Verb, ConstraintStatus>> = {
  activate: 'active',
  retire: 'retired',
  restore: 'draft',
};

export function whyNotConstraint({ registry }: Snapshot, verb: Verb, constraint: Constraint): string | null {
  if (verb === 'keep') return constraint.status === 'retired' ? 'is retired, so it needs no review.' : null;
  const status = STATUS_AFTER[verb];
  if (!status) return 'is a constraint: activate it, retire it or return it to draft.';
  if (status === constraint.status)
    return status === 'draft' ? 'is a draft already.' : `is ${status} already.`;
  const row = registry.find(({ id }) => id === constraint.findingId);
  if (status !== 'retired' && row && isInactiveStatus(row.fields.status))
    return `comes from a finding that is ${row.fields.status} in ${REGISTRY}. Undo that, or set its status there.`;
  if (status !== 'active') return null;
  if (constraint.status === 'retired') return 'is retired. Restore it to draft first.';
  const faults = detectorFaults(constraint);
  return faults.length > 0
    ? `cannot be activated: ${faults.join('; ')}. Correct it with e, or \`assay constraint edit\`.`
    : null;
}

export function findingFieldStep({ path, file }: Finding, key: string, value: unknown): Step {
  const before = fieldLine(file.text, key);
  // When one plain word replaces another, the old quotes are kept.
  const isWord =
    typeof value === 'string' &&
    /^\w+$/.test(value) &&
    /^[^:]+:\s*["']?\w+["']?\s*(?:#.*)?$/.test(before ?? '');
  const after = isWord ? before?.replace(/(:\W*)\w+/, `$1${value}`) : `${key}: ${JSON.stringify(value)}`;
  return recordsStep(path, 'front-matter', { key, before, after });
}

export const indexStep = (id: string, before: object | null, after: object | null): Step =>
  recordsStep(CONSTRAINT_INDEX, 'constraint-index', { key: id, before, after });

export const indexChangesIn = (steps: readonly Step[]) =>
  steps.flatMap((step) => (step.kind === 'records' && step.path === CONSTRAINT_INDEX ? step.changes : []));

/** Sets the status in the index and in a mechanical finding, whose status the shell compiler copies. */
export function statusSteps(snapshot: Snapshot, constraint: Constraint, status: ConstraintStatus): Step[] {
  const finding = findingOf(snapshot, constraint);
  const steps = [indexStep(constraint.id, constraint.record, { ...constraint.record, status })];
  if (finding?.fields.detectability === 'mechanical' && finding.fields.status !== status) {
    steps.push(findingFieldStep(finding, 'status', status));
    if (finding.fields.retired_by) {
      const before = fieldLine(finding.file.text, 'retired_by');
      steps.push(recordsStep(finding.path, 'front-matter', { key: 'retired_by', before, after: null }));
    }
  }
  return [...steps, ...refreshCompanion(snapshot, { ...constraint, status })];
}

export const reviewKeyOf = ({ id }: { id: string }): string => `constraints/${id}`;

export const statusMarkSteps = (
  snapshot: Snapshot,
  constraint: { id: string },
  verdict: ConstraintStatus,
  actor: Actor,
): Step[] => markSteps(snapshot, 'acts', reviewKeyOf(constraint), { verdict, ...signatureOf(actor) });

export function planConstraint(snapshot: Snapshot, verb: Verb, constraint: Constraint, actor: Actor): Step[] {
  if (verb === 'keep') return markSteps(snapshot, 'reviews', reviewKeyOf(constraint), signatureOf(actor));
  const status = STATUS_AFTER[verb] ?? constraint.status;
  return [
    ...statusSteps(snapshot, constraint, status),
    ...statusMarkSteps(snapshot, constraint, status, actor),
  ];
}

/** Returns the time since a constraint was created or reviewed, or null if no review is due. */
export function overdueBy({ marks, config }: Snapshot, constraint: Constraint, now: number): number | null {
  const times = [marks.reviews, marks.acts].map(
    (each) => signatureIn(each[reviewKeyOf(constraint)]).reviewed_at ?? 0,
  );
  const last = Math.max(constraint.date ?? 0, ...times);
  return constraint.status !== 'retired' && last > 0 && now - last > config.constraints.review_days * DAY
    ? now - last
    : null;
}

export const canRetire = (constraint: Constraint | undefined): constraint is Constraint =>
  constraint !== undefined && constraint.status !== 'retired' && constraint.newerVersion === null;

/** Returns the constraints that are retired when these items are rejected. */
export const dependantsOf = (snapshot: Snapshot, items: readonly Knowledge[]): Constraint[] =>
  [...new Set(items.flatMap((item) => constraintsFrom(snapshot, item)))].filter(canRetire);

/** Whether an active constraint was drafted from the item. */
export const isEnforced = (snapshot: Snapshot, item: Knowledge): boolean =>
  constraintsFrom(snapshot, item).some(({ status }) => status === 'active');

export const retireDependants = (snapshot: Snapshot, item: Knowledge): Step[] =>
  dependantsOf(snapshot, [item])
    .flatMap((constraint) => statusSteps(snapshot, constraint, 'retired'))
    .filter(({ path }) => path !== item.path);

function utilityOf(snapshot: Snapshot, constraint: Constraint): number {
  const lesson = sourceLessonOf(snapshot, constraint);
  return (
    (lesson && storedUseOf(lesson).utility) ??
    findingOf(snapshot, constraint)?.fields.utility ??
    snapshot.config.promotion.initial_utility
  );
}

/** Returns the constraints to retire so that `more` fit the budget: lowest utility first, then oldest. */
export function displacedBy(snapshot: Snapshot, more: number): Constraint[] {
  const { budget } = snapshot.config.constraints;
  if (more > budget)
    throw new Refusal(
      `At most ${budget} constraints can be active. Activate fewer, or raise constraints.budget in ${CONFIG}.`,
    );
  const active = snapshot.constraints.filter(({ status }) => status === 'active');
  if (active.length + more <= budget) return [];
  return active
    .sort((a, b) => utilityOf(snapshot, a) - utilityOf(snapshot, b) || (a.date ?? 0) - (b.date ?? 0))
    .slice(0, active.length + more - budget);
}

export const describeDisplaced = (snapshot: Snapshot, constraint: Constraint): string =>
  `At most ${snapshot.config.constraints.budget} can be active, so this retires ${quote(constraint.title)} (${constraint.id}, utility ${score(utilityOf(snapshot, constraint))}).`;

const describeRetirements = (constraints: readonly Constraint[]): string[] =>
  constraints
    .filter(({ status }) => status === 'active')
    .map(({ id, title }) => `This retires the active constraint ${quote(title)} (${id}).`);

export const rejectionWarnings = (snapshot: Snapshot, items: readonly Knowledge[]): string[] =>
  describeRetirements(dependantsOf(snapshot, items));

/** Returns a warning for each active constraint that a plan retires as a side effect. */
export function retireWarnings(
  { constraints }: Snapshot,
  { role, action, steps }: Pick<Plan, 'role' | 'action' | 'steps'>,
): string[] {
  // Retiring does so on purpose, and activating asks about the budget instead.
  if (role !== 'decision' || action === 'retire' || action === 'activate') return [];
  const retired = indexChangesIn(steps).filter(({ after }) => isObject(after) && after.status === 'retired');
  return describeRetirements(constraints.filter(({ id }) => retired.some(({ key }) => key === id)));
}

/** The suffix for the summary of a decision that also retires these constraints. */
export const andRetired = ({ length }: readonly Constraint[]): string =>
  length > 0 ? `, and retired ${plural(length, 'constraint')}` : '';
