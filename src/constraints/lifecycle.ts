import type { Constraint, ConstraintStatus, Finding } from '../model/constraint.ts';
import { fieldLine } from '../model/front-matter.ts';
import { CONSTRAINT_INDEX } from '../model/paths.ts';
import type { Step } from '../model/plan.ts';
import type { Snapshot } from '../model/snapshot.ts';
import type { Verb } from '../review/intent.ts';
import { detectorFaults } from './detector.ts';

const STATUS_AFTER: Partial<Record<Verb, ConstraintStatus>> = {
  activate: 'active',
  retire: 'retired',
  restore: 'draft',
};

export const findingOf = (snapshot: Snapshot, constraint: Constraint): Finding | undefined =>
  snapshot.findings.find(({ id }) => id === constraint.findingId);

export function whyNotConstraint(verb: Verb, constraint: Constraint): string | null {
  const status = STATUS_AFTER[verb];
  if (!status) return 'is a constraint: activate it, retire it or return it to draft.';
  if (status === constraint.status)
    return status === 'draft' ? 'is a draft already.' : `is ${status} already.`;
  if (status !== 'active') return null;
  if (constraint.status === 'retired') return 'is retired. Restore it to draft first.';
  const faults = detectorFaults(constraint);
  return faults.length > 0
    ? `cannot be activated: ${faults.join('; ')}. Correct it in ${CONSTRAINT_INDEX}.`
    : null;
}

/** The shell compiler copies a mechanical finding's status over the index, so a decision must be in both. */
function findingSteps(finding: Finding | undefined, status: ConstraintStatus): Step[] {
  if (finding?.fields.detectability !== 'mechanical' || finding.fields.status === status) return [];
  const before = fieldLine(finding.file.text, 'status');
  const hasStatus = before !== null && /^\w+$/.test(finding.fields.status);
  const after = hasStatus ? before.replace(/(:\W*)\w+/, `$1${status}`) : `status: "${status}"`;
  return [
    {
      kind: 'records',
      path: finding.path,
      format: 'front-matter',
      changes: [{ key: 'status', before, after }],
    },
  ];
}

export function planConstraint(snapshot: Snapshot, verb: Verb, constraint: Constraint): Step[] {
  const status = STATUS_AFTER[verb] ?? constraint.status;
  const change = { key: constraint.id, before: constraint.record, after: { ...constraint.record, status } };
  return [
    { kind: 'records', path: CONSTRAINT_INDEX, format: 'constraint-index', changes: [change] },
    ...findingSteps(findingOf(snapshot, constraint), status),
  ];
}
