// Finds where commits have got past an active check, as they do on a machine without the hook.

import type { JobOptions } from '../../lib/base/job.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import { eventsByPath } from '../../model/grounding/git-history.ts';
import { CONSTRAINT_INDEX } from '../../model/paths.ts';
import { isForAgentsOnly } from '../../rules/detectors/detector-kinds.ts';
import type { Violation } from '../../rules/detectors/enforcement.ts';
import { canTryUnasked, hitsOf } from '../../rules/detectors/trial.ts';
import { runTrials } from '../../workspace/project/targets.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export interface Breach {
  constraint: Constraint;
  commit: { hash: string; subject: string };
  /** Today's hits in the files in which the commit broke it. */
  hits: Violation[];
}

/** Looks only at the commits since the checks were last changed. */
export async function findBreaches({ root, snapshot }: Workspace, options: JobOptions): Promise<Breach[]> {
  const { codebase, constraints, config } = snapshot;
  const checks = constraints.filter(
    (each) => each.status === 'active' && !isForAgentsOnly(each) && canTryUnasked(each),
  );
  const commits = (codebase && eventsByPath(codebase.history).get(CONSTRAINT_INDEX)?.[0]?.age) ?? 0;
  if (checks.length === 0 || commits <= 0) return [];
  const trials = await runTrials(root, checks, Math.min(commits, config.constraints.replay_commits), options);
  return trials.flatMap((trial, at) =>
    (typeof trial.history === 'string' ? [] : trial.history.blocked).flatMap(({ paths, ...commit }) => {
      const hits = hitsOf(trial).filter(({ path }) => paths.includes(path ?? ''));
      return hits.length > 0 ? { constraint: checks[at] as Constraint, commit, hits } : [];
    }),
  );
}
