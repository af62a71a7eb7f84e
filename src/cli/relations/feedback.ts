import { retrying } from '../../lib/base/errors.ts';
import { planFeedback } from '../../rules/usage/feedback.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { carryOut, type Invocation } from '../shared/invocation.ts';
import { findItems } from '../shared/item-lookup.ts';
import type { Report } from '../shared/output.ts';

export const feedback = (
  invocation: Invocation,
  name: string,
  { helpful = false }: { helpful?: boolean },
): Promise<Report> =>
  retrying(async () => {
    const [item] = (await findItems(invocation, 'library', [name])) as [Knowledge];
    const { fields, maturity, ...plan } = planFeedback(
      invocation.workspace.snapshot,
      item,
      helpful,
      invocation.actor,
    );
    const report = await carryOut(invocation, plan);
    return {
      ...report,
      json: () => ({
        ...report.json(),
        utility: fields.utility,
        maturity,
        reward_count: fields.reward_count,
      }),
    };
  });
