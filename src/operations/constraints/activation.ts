// What a person should know of constraints that become active.

import type { Job } from '../../lib/base/job.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import { globCautions } from '../../rules/constraints/detector.ts';
import { enforce } from '../../rules/constraints/enforcement.ts';
import { describeDisplaced, displacedBy } from '../../rules/constraints/lifecycle.ts';
import { standingHitWarnings } from '../../rules/constraints/trial.ts';
import { missingHookWarnings } from '../../workspace/project/git-setup.ts';
import { targetsFor } from '../../workspace/project/targets.ts';
import type { Caller } from '../caller.ts';
import type { Change } from '../change.ts';
import { askedOfAll } from '../questions.ts';

/** Searches the project as it stands. Commands are not run. */
function* standingWarnings(root: string, activated: readonly Constraint[]): Job<string[]> {
  const today = yield* enforce(activated, targetsFor(root, { all: true }));
  return [
    ...activated.flatMap(globCautions),
    ...standingHitWarnings(today, activated.length),
    ...missingHookWarnings(root),
  ];
}

export function activationOf(
  { workspace, snapshot }: Caller,
  activated: readonly Constraint[],
): Pick<Change, 'questions' | 'warnings' | 'afterwards'> {
  const displaced = displacedBy(snapshot, activated.length).map((each) => describeDisplaced(snapshot, each));
  return {
    questions: askedOfAll('budget', displaced),
    warnings: displaced,
    afterwards: () => standingWarnings(workspace.root, activated),
  };
}
