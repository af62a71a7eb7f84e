// The guards that every plan must pass.

import { LEARN_FILE } from '../../model/paths.ts';
import type { Actor, Plan } from '../../model/plan/plan.ts';
import { assertImportsNothing } from '../../rules/review/agent-text.ts';
import { assertAgentMay } from '../../rules/review/authority.ts';
import { assertNoLeak } from '../../rules/review/leaks.ts';
import { assertMeaningKept } from '../../rules/review/meaning.ts';
import { committableAmong } from '../git/ignore.ts';
import { assertNoLinkAsText } from '../git/links.ts';
import { readShared } from '../system/disk.ts';
import type { CommitContext } from './application.ts';
import { asReadBy } from './record-content.ts';
import { simulatePlan } from './simulate.ts';

export async function assertAllowed(
  { root, snapshot, journal }: CommitContext,
  plan: Plan,
  actor: Actor,
): Promise<void> {
  if (actor.isAgent) {
    const after = simulatePlan(root, snapshot, plan.steps);
    assertAgentMay({ plan, actor, before: snapshot, after, journal: plan.target ? journal.headers() : [] });
  }
  const paths = plan.steps.map(({ path }) => path);
  assertNoLeak(snapshot, plan, actor, await committableAmong(root, [...paths, LEARN_FILE]));
  assertImportsNothing(snapshot, plan, actor);
  assertNoLinkAsText(root, plan.steps);
  assertMeaningKept(plan, (step) => {
    const content = readShared(root, step.path);
    return content ? asReadBy(step, content).text : '';
  });
}
