import { planFeedback } from '../../curation/feedback.ts';
import { retrying } from '../../model/errors.ts';
import type { Knowledge } from '../../model/snapshot.ts';
import { type Context, carryOut } from '../context.ts';
import { findItems } from '../find.ts';
import type { Report } from '../output.ts';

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
