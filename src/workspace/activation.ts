// What a person should know of constraints that have just become active, in commands and on screen alike.

import { globCautions } from '../constraints/detector.ts';
import { enforce } from '../constraints/enforce.ts';
import { standingHitWarnings } from '../constraints/trial.ts';
import type { Constraint } from '../model/constraint.ts';
import type { Work } from '../model/work.ts';
import { missingHookWarnings } from './git-setup.ts';
import { targetsFor } from './targets.ts';

/** Searches the project as it stands. Commands are not run. */
export function* activationWarnings(root: string, activated: readonly Constraint[]): Work<string[]> {
  const today = yield* enforce(activated, targetsFor(root, { all: true }));
  return [
    ...activated.flatMap(globCautions),
    ...standingHitWarnings(today, activated.length),
    ...missingHookWarnings(root),
  ];
}
