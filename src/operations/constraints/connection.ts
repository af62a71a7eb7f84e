// Whether the hooks that enforce constraints are in place, and adding those that are not.

import { DEFAULT_HOST, hostsInUse } from '../../hosts/all.ts';
import type { InstallableHost } from '../../hosts/host.ts';
import { installedHooks, missingHooks } from '../../hosts/settings.ts';
import type { Check } from '../../model/constraints/check.ts';
import { normalizeSteps } from '../../model/plan/plan.ts';
import { isForAgentsOnly } from '../../rules/detectors/detector-kinds.ts';
import { canReplay } from '../../rules/detectors/replay.ts';
import { ignoredSettingsWarnings } from '../../workspace/git/setup.ts';
import { writeLauncher } from '../../workspace/system/launcher.ts';
import { machineAt } from '../../workspace/system/machine.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';
import { hookAdviceFor } from '../context/init.ts';
import { hookPieces, planGitHook } from '../context/init-pieces.ts';
import { askAlways } from '../questions.ts';

/** The hosts that would not ask assay before an edit or a command. By default, among those in use. */
function unconnectedHosts(root: string, among?: readonly InstallableHost[]): InstallableHost[] {
  const machine = machineAt(root);
  const inUse = hostsInUse(machine);
  return (among ?? (inUse.length > 0 ? inUse : [DEFAULT_HOST])).filter(
    ({ hooks }) =>
      hooks &&
      missingHooks(hooks, installedHooks(machine, hooks)).some(({ event }) => event === hooks.shell.event),
  );
}

/** Only for checks that nothing but the hook enforces. */
export const unconnectedWarnings = (root: string, checks: readonly Check[]): string[] =>
  (checks.some(isForAgentsOnly) ? unconnectedHosts(root) : []).map(
    ({ name, label }) =>
      `${label} does not yet ask assay before each edit and command. \`assay init --host ${name}\` adds the hook.`,
  );

/** Adds only the hooks that these checks need. Null if they are in place. */
export function connectHooks(
  caller: Caller,
  checks: readonly Check[],
  among?: readonly InstallableHost[],
): Change | null {
  const { root } = caller.workspace;
  const hosts = checks.some(canReplay) ? unconnectedHosts(root, among) : [];
  if (hosts.length === 0) return null;
  const hooks = hosts.flatMap((host) => hookPieces(root, host, {}));
  const pieces = [...hooks, ...planGitHook(root, { gitHook: !checks.every(isForAgentsOnly) }).pieces].filter(
    ({ steps }) => steps.length > 0,
  );
  const labels = hosts.map(({ label }) => label).join(', ');
  return changeOf(
    caller,
    {
      role: 'decision',
      action: 'init',
      summary: `Connected the hook of ${labels}`,
      subjects: [],
      steps: normalizeSteps(pieces.flatMap(({ steps }) => steps)),
    },
    {
      questions: askAlways('preview', [
        `It is active, but nothing stops ${labels} until the hook is connected. That changes:`,
        ...pieces.map(({ preview }) => `• ${preview.replace(/ \(--no-.*/, '')}`),
      ]),
      warnings: [
        ...hosts.flatMap((host) => hookAdviceFor(host, machineAt(root)) ?? []),
        ...ignoredSettingsWarnings(
          root,
          hooks.flatMap(({ steps }) => steps),
        ),
      ],
      first: async () => writeLauncher(),
    },
  );
}
