import { formatDay } from '../../lib/base/time.ts';
import { formatDuration, joinParts } from '../../lib/text/words.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import { withinAgentsFolder } from '../../model/paths.ts';
import type { ReviewContext } from '../alerts/kind.ts';
import { describeEnforcement } from '../constraints/breaks.ts';
import { overdueBy } from '../constraints/lifecycle.ts';
import { findingOf, sourcePathOf } from '../constraints/sources.ts';
import { checkWarnings, describeDetector, describeScope, detectorFaults } from '../detectors/detector.ts';
import { commandRunBy, isForAgentsOnly } from '../detectors/detector-kinds.ts';
import { waiverFor } from '../detectors/exemptions.ts';
import { type Fact, facts } from './fact.ts';

const UNENFORCED = {
  draft: 'draft: not enforced',
  retired: 'retired: kept, not enforced',
};

export function constraintFacts({ snapshot, now }: ReviewContext, constraint: Constraint): Fact[] {
  const overdue = overdueBy(snapshot, constraint, now);
  const finding = findingOf(snapshot, constraint);
  const why = finding?.fields.pattern || finding?.fields.summary;
  const faults = detectorFaults(constraint).join('; ');
  return facts({
    status:
      constraint.status === 'active'
        ? `active: ${describeEnforcement(snapshot, constraint, now)}`
        : UNENFORCED[constraint.status],
    warning:
      faults && `${constraint.status === 'active' ? 'Active, although' : 'Cannot be activated:'} ${faults}.`,
    check: describeDetector(constraint.detector),
    scope: describeScope(constraint),
    pattern: constraint.detector?.in_words && `\`${constraint.detector.pattern}\``,
    caution: checkWarnings(constraint).join('; '),
    review: overdue !== null && `due, after ${formatDuration(overdue)}: keep it or retire it`,
    message: constraint.detector?.message,
    why: why !== constraint.detector?.message && why,
    waiver:
      !commandRunBy(constraint) &&
      !isForAgentsOnly(constraint) &&
      `\`${waiverFor(constraint.id)}\` in a comment`,
    finding: finding
      ? joinParts([withinAgentsFolder(finding.path), finding.fields.status])
      : withinAgentsFolder(constraint.source),
    source: finding?.fields.source_artifact && withinAgentsFolder(sourcePathOf(snapshot, constraint)),
    compiled: constraint.date !== null && formatDay(constraint.date),
  });
}
