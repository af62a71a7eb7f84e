// By which way lessons reach a host, or why they do not.

import type { Host } from '../../hosts/host.ts';
import { hookedEvents, sectionsOn, whyMissed } from '../../hosts/reach.ts';
import type { Machine } from '../../stores/store.ts';
import { canHooksFindAssay } from '../../workspace/system/launcher.ts';

export interface Route {
  /** Null if lessons do not reach it. */
  by: 'hooks' | 'export' | null;
  /** `init` has done its part, whatever else stands in the way. */
  isSetUp: boolean;
  /** How they reach it, or why not, with the way out. */
  detail: string;
}

function routeByHooks(host: Host, machine: Machine, folder: string): Route | null {
  const { project, user } = hookedEvents(host, machine);
  if (!host.hooks || project.length + user.length === 0) return null;
  const obstacle = !canHooksFindAssay()
    ? 'its hooks cannot find assay on this machine. Run `assay init`'
    : user.length > 0
      ? null
      : host.hooks.obstacle(machine, folder);
  if (obstacle) return { by: null, isSetUp: true, detail: obstacle };
  const missing = Object.keys(host.hooks.events).filter((event) => ![...project, ...user].includes(event));
  const rest =
    missing.length > 0
      ? `, but not on ${missing.join(', ')}. \`assay init --host ${host.name}\` adds those`
      : '';
  return {
    by: 'hooks',
    isSetUp: true,
    detail: `through its hooks${rest}${host.hooks.advice ? `. ${host.hooks.advice.replace(/\.$/, '')}` : ''}`,
  };
}

export function routeTo(host: Host, machine: Machine, folder = machine.root): Route {
  const hooked = routeByHooks(host, machine, folder);
  if (hooked?.by) return hooked;
  const cause = sectionsOn(machine, 'context').size > 0 ? whyMissed(host, machine, 'context', folder) : '';
  if (cause === null)
    return {
      by: 'export',
      isSetUp: hooked !== null || !host.hooks,
      detail: `through the export in its instruction file${hooked ? `, and no hooks: ${hooked.detail}` : ''}`,
    };
  const lack = cause ? `it misses the export, as ${cause}` : 'it is not set up';
  return hooked ?? { by: null, isSetUp: false, detail: `${lack}. Run \`assay init --host ${host.name}\`` };
}
