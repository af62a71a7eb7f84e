// What a person should know of constraints that have just become active, in commands and on screen alike.

import type { Job } from '../../lib/base/job.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import { globCautions } from '../../rules/constraints/detector.ts';
import { enforce } from '../../rules/constraints/enforcement.ts';
import { standingHitWarnings } from '../../rules/constraints/trial.ts';
import { missingHookWarnings } from '../../workspace/project/git-setup.ts';
import { targetsFor } from '../../workspace/project/targets.ts';

/** Searches the project as it stands. Commands are not run. */
export function* activationWarnings(root: string, activated: readonly Constraint[]): Job<string[]> {
  const today = yield* enforce(activated, targetsFor(root, { all: true }));
  return [
    ...activated.flatMap(globCautions),
    ...standingHitWarnings(today, activated.length),
    ...missingHookWarnings(root),
  ];
}
