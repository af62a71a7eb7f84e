// The questions and warnings shown when constraints are activated.

import type { Constraint } from '../../model/constraints/constraint.ts';
import { describeDisplaced, displacedBy } from '../../rules/constraints/lifecycle.ts';
import { checkWarnings } from '../../rules/detectors/detector.ts';
import { isForAgentsOnly } from '../../rules/detectors/detector-kinds.ts';
import { enforce } from '../../rules/detectors/enforcement.ts';
import { existingHitWarnings } from '../../rules/detectors/trial.ts';
import { uncheckedCommitWarnings } from '../../workspace/git/setup.ts';
import { targetsFor } from '../../workspace/project/targets.ts';
import type { Caller } from '../caller.ts';
import type { Change } from '../change.ts';
import { askAlways } from '../questions.ts';
import { unconnectedWarnings } from './connection.ts';

export function activationOf(
  { workspace, snapshot, actor }: Caller,
  activated: readonly Constraint[],
): Pick<Change, 'questions' | 'warnings' | 'search'> {
  const displaced = displacedBy(snapshot, activated.length).map((each) => describeDisplaced(snapshot, each));
  return {
    questions: askAlways('budget', displaced),
    warnings: [
      ...displaced,
      ...activated.flatMap(checkWarnings),
      ...(activated.every(isForAgentsOnly) ? [] : uncheckedCommitWarnings(workspace.root)),
      // The app offers to add them instead.
      ...(actor.via === 'screen' ? [] : unconnectedWarnings(workspace.root, activated)),
    ],
    // Searches every file for existing violations. Commands are not run.
    *search() {
      const targets = targetsFor(workspace.root, { all: true });
      return existingHitWarnings(yield* enforce(activated, targets), activated.length);
    },
  };
}
