// Finds the constraints that have changed between two snapshots, and their new waivers.

import { REDACTED } from '../../lib/text/secrets.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import { signatureIn } from '../../model/lessons/mark.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { disputeKeyOf, formerKeyOf } from '../alerts/kinds/disputed.ts';
import { reviewKeyOf } from '../constraints/lifecycle.ts';
import { sourceLessonOf } from '../constraints/sources.ts';
import { describeDetector, describeScope } from '../detectors/detector.ts';
import { scopeTest, type Targets } from '../detectors/enforcement.ts';
import { mayHaveWaiver, newWaivers } from '../detectors/exemptions.ts';
import type { ChangeName, DiffItem } from './diff-item.ts';

const STATUS_CHANGES = { draft: 'drafted', active: 'activated', retired: 'retired' } as const;

export function constraintChanges(before: Snapshot, after: Snapshot): DiffItem[] {
  const checkOf = (each: Constraint) => `${describeDetector(each.detector)} ${describeScope(each)}`;
  const change = (constraint: Constraint, name: ChangeName, more: Partial<DiffItem> = {}): DiffItem => {
    const { id, title, path } = constraint;
    const check = checkOf(constraint);
    return { id, title, path, kind: 'constraint', change: name, by: '', reason: '', after: check, ...more };
  };
  const isWithheld = (constraint: Constraint) => {
    const source = sourceLessonOf(before, constraint);
    const key = source && disputeKeyOf(source);
    return after.entries.some((entry) => entry.scope === 'personal' && formerKeyOf(entry) === key);
  };
  const named = ({ constraints }: Snapshot, { id }: Constraint) => constraints.find((each) => each.id === id);
  return [
    ...after.constraints.flatMap((constraint) => {
      const old = named(before, constraint);
      if (!old && constraint.status === 'retired') return [];
      const act = signatureIn(after.marks.acts[reviewKeyOf(constraint)]);
      if (old?.status !== constraint.status)
        return change(constraint, STATUS_CHANGES[constraint.status], {
          by: act.verdict === constraint.status ? act.reviewer : '',
        });
      return checkOf(old) === checkOf(constraint)
        ? []
        : change(constraint, 'edited', { before: checkOf(old) });
    }),
    ...before.constraints
      .filter((old) => !named(after, old))
      .map((old) => change(old, 'removed', isWithheld(old) ? { id: '', title: REDACTED, after: '' } : {})),
  ];
}

/** The waivers of active constraints that were added in the changed files. */
export function waiversIn({ constraints }: Snapshot, listChanged: () => Targets): DiffItem[] {
  const active = constraints.filter(({ status }) => status === 'active');
  if (active.length === 0) return [];
  const changed = listChanged();
  const isChecked = active.map(scopeTest);
  const waivers: DiffItem[] = [];
  for (const file of changed.read(changed.paths.filter((path) => isChecked.some((test) => test(path))))) {
    if (!('text' in file) || !mayHaveWaiver(file.text)) continue;
    const { path } = file;
    const before = changed.before(path);
    for (const { id, title } of active.filter((_, at) => isChecked[at]?.(path)))
      for (const { line, text = '' } of newWaivers(id, file.text, before)) {
        const after = text.trim();
        waivers.push({
          id,
          title,
          kind: 'constraint',
          change: 'waived',
          path,
          line,
          by: '',
          reason: '',
          after,
        });
      }
  }
  return waivers;
}
