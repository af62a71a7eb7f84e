import { isInstallable } from '../../hosts/all.ts';
import type { Host } from '../../hosts/host.ts';
import { describeTriggers, installedHooks, missingHooks } from '../../hosts/settings.ts';
import { capitalize } from '../../lib/text/words.ts';
import type { Machine } from '../../stores/store.ts';
import { canHooksFindAssay } from '../../workspace/system/launcher.ts';
import { sectionsOn, whyMissed } from './reach.ts';

export interface LessonRoute {
  /** Null if lessons do not reach the host. */
  by: 'hooks' | 'export' | null;
  /** Whether `init` has set the host up, even if something else blocks delivery. */
  isSetUp: boolean;
  /** How lessons reach the host, or why not and how to fix that. */
  detail: string;
}

/** Null if no settings run assay's hook. */
function routeByHooks(host: Host, machine: Machine, folder: string): LessonRoute | null {
  const hooks = isInstallable(host) && host.hooks;
  const installed = hooks ? installedHooks(machine, hooks) : [];
  if (!hooks || installed.length === 0) return null;
  const causes = installed.map((hook) =>
    canHooksFindAssay()
      ? hooks.whyOff(machine, folder, hook)
      : 'its hooks cannot find assay on this machine. Run `assay init`',
  );
  const running = installed.filter((_, at) => causes[at] === null);
  if (running.length === 0) return { by: null, isSetUp: true, detail: causes[0] ?? '' };
  const missing = missingHooks(hooks, running);
  const fix = causes.find(Boolean) ?? `\`assay init --host ${host.name}\` adds those`;
  const rest =
    missing.length > 0 ? `, but not on ${describeTriggers(hooks, missing)}. ${capitalize(fix)}` : '';
  return {
    by: 'hooks',
    isSetUp: true,
    detail: `through its hooks${rest}${hooks.advice ? `. ${hooks.advice.replace(/\.$/, '')}` : ''}`,
  };
}

export function routeTo(host: Host, machine: Machine, folder = machine.root): LessonRoute {
  const hooked = routeByHooks(host, machine, folder);
  if (hooked?.by) return hooked;
  const cause = sectionsOn(machine, 'context').size > 0 ? whyMissed(host, machine, 'context', folder) : '';
  if (cause === null)
    return {
      by: 'export',
      isSetUp: hooked !== null || !isInstallable(host) || !host.hooks,
      detail: `through the export in its instruction file${hooked ? `, and no hooks: ${hooked.detail}` : ''}`,
    };
  const problem = cause ? `it misses the export, as ${cause}` : 'it is not set up';
  const command = isInstallable(host) ? `init --host ${host.name}` : 'context export';
  return hooked ?? { by: null, isSetUp: false, detail: `${problem}. Run \`assay ${command}\`` };
}
