import type { Check } from '../../model/constraints/check.ts';
import { connectHooks } from '../../operations/constraints/connection.ts';
import { isForAgentsOnly } from '../../rules/detectors/detector-kinds.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import type { App } from '../state/app.ts';

/** After an activation, asks whether to add the hooks that the checks need. */
export async function offerHooks(app: App, checks: readonly Check[]): Promise<void> {
  const change = connectHooks(callerOf(app), checks);
  if (change) await confirmAndCommit(app, change, { title: 'Connect the hook?' });
}

/** A check on files also works in CI, so for those it only says that no agent is connected. */
export async function followActivation(app: App, checks: readonly Check[]): Promise<void> {
  const { notice } = app.ui.getState();
  if (checks.some(isForAgentsOnly)) return offerHooks(app, checks.filter(isForAgentsOnly));
  if (notice && connectHooks(callerOf(app), checks)) {
    const caution =
      'No agent is stopped until its hook is connected. i connects a client, and h there adds only the hooks.';
    app.ui.setState({ notice: { ...notice, cautions: [...(notice.cautions ?? []), caution] } });
  }
}
