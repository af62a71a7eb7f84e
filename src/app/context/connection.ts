// `assay init`, from the app.

import { DEFAULT_HOST } from '../../hosts/all.ts';
import type { InstallableHost } from '../../hosts/host.ts';
import type { Change } from '../../operations/change.ts';
import { connectHooks } from '../../operations/constraints/connection.ts';
import { hostsToOffer, setUpHosts } from '../../operations/context/init.ts';
import { writeLauncher } from '../../workspace/system/launcher.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import type { App } from '../state/app.ts';
import { chooseAmong } from '../state/ask.ts';

async function connect(app: App, host: InstallableHost): Promise<void> {
  const { name, label } = host;
  const change = await setUpHosts(callerOf(app), { host: [name] });
  // Hooks that a teammate has committed need the launcher too.
  if (change.isNeedless) writeLauncher();
  const active = app.ui.getState().snapshot.constraints.filter(({ status }) => status === 'active');
  const hooks = connectHooks(callerOf(app), active, [host]);
  // This dialog lists the hooks already, so they need no preview of their own.
  const addHooks = (only: Change) =>
    confirmAndCommit(app, { ...only, questions: only.questions.filter(({ topic }) => topic !== 'preview') });
  const other = hooks ? { key: 'h', label: 'only the hooks', run: () => addHooks(hooks) } : undefined;
  await confirmAndCommit(app, change, { title: `Connect ${label}?`, after: writeLauncher, other });
}

export function askConnect(app: App): unknown {
  const hosts = [DEFAULT_HOST, ...hostsToOffer(callerOf(app))];
  return chooseAmong(
    app,
    'Connect',
    hosts.map((host) => ({ label: host.label, run: () => connect(app, host) })),
  );
}
