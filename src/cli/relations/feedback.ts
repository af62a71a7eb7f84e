import { retrying } from '../../lib/base/errors.ts';
import { planFeedback } from '../../rules/usage/feedback.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { type Context, carryOut } from '../shared/invocation.ts';
import { findItems } from '../shared/item-lookup.ts';
import type { Report } from '../shared/output.ts';

export const feedback = (
  context: Context,
  name: string,
  { helpful = false }: { helpful?: boolean },
): Promise<Report> =>
  retrying(async () => {
    const [item] = (await findItems(context, 'library', [name])) as [Knowledge];
    const { fields, maturity, ...plan } = planFeedback(
      context.workspace.snapshot,
      item,
      helpful,
      context.actor,
    );
    const report = await carryOut(context, plan);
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
