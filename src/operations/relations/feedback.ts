import { planFeedback } from '../../rules/usage/feedback.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import type { Caller } from '../caller.ts';
import { changeOf } from '../change.ts';

/** Records that a lesson helped or did harm, and gives the figures that this leaves it with. */
export function giveFeedback(caller: Caller, item: Knowledge, isHelpful: boolean) {
  const { fields, maturity, ...plan } = planFeedback(caller.snapshot, item, isHelpful, caller.actor);
  return {
    ...changeOf(caller, plan),
    figures: { utility: fields.utility, maturity, reward_count: fields.reward_count },
  };
}
