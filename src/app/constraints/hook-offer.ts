import type { Check } from '../../model/constraints/check.ts';
import { connectHooks } from '../../operations/constraints/connection.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import type { App } from '../state/app.ts';

/** After an activation, asks whether to add the hooks that the checks need. */
export async function offerHooks(app: App, checks: readonly Check[]): Promise<void> {
  const change = connectHooks(callerOf(app), checks);
  if (change) await confirmAndCommit(app, change, { title: 'Connect the hook?' });
}
