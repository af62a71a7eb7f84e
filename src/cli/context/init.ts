import { visible } from '../../lib/text/safe-text.ts';
import { type InitOptions, setUpHosts } from '../../operations/context/init.ts';
import { carryOut } from '../shared/changes.ts';
import type { Invocation } from '../shared/invocation.ts';
import type { Report } from '../shared/output.ts';

export async function init(invocation: Invocation, given: InitOptions): Promise<Report> {
  const { yes, dryRun } = invocation.options;
  const { preview, ...change } = await setUpHosts(invocation, given);
  const report = await carryOut(invocation, change);
  if (change.isNeedless) return report;
  return {
    ...report,
    json: () => ({ ...report.json(), warnings: change.warnings }),
    // A person who was asked has seen the preview already.
    text: () => [...(yes || dryRun ? preview.map((part) => visible(part)) : []), ...report.text()],
  };
}
