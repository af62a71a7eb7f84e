// Why a skill, command or subagent does not reach a client that it is there for.

import { HOSTS, isUsedByProject } from '../../hosts/all.ts';
import type { Host } from '../../hosts/host.ts';
import type { LoadFault } from '../../hosts/load-faults.ts';
import type { SkillUse } from '../../hosts/skills.ts';
import { andList } from '../../lib/text/words.ts';
import type { Machine } from '../../stores/store.ts';

/** A folder of subagents or commands often has its own notes. */
const NOTES = /\/(?:readme|index|agents|claude|_[^/]*)\.md$/i;

/** `uses` has what each host that finds it makes of it. `names` are the paths by which it can be opened, from the root. */
export function skillFaultsOf(
  machine: Machine,
  names: readonly string[],
  uses: ReadonlyMap<Host, SkillUse>,
): LoadFault[] {
  const looksThere = ({ skills }: Host) =>
    skills.sources.some(({ folders }) =>
      folders.some((folder) => names.some((name) => `/${name}`.includes(`/${folder}/`))),
    );
  const ownsFolder = ({ signs }: Host) =>
    names.some((name) => signs.project.some((sign) => `/${name}`.includes(`/${sign}/`)));
  // What a client's manual says of another's folder is too little to call a fault.
  const hosts = HOSTS.filter((host) => looksThere(host) && (host.source === 'recorded' || ownsFolder(host)));
  const inUse = hosts.filter((host) => ownsFolder(host) || isUsedByProject(machine, host));
  const causeOf = (host: Host) => {
    const use = uses.get(host);
    if (use) return use.isCircumstance ? undefined : use.cause;
    return names.every((name) => /\/skills\/[^/]+\/.+\/SKILL\.md$/.test(name))
      ? 'is not directly in the folder of skills'
      : undefined;
  };
  const dropping = (inUse.length > 0 ? inUse : hosts.every(causeOf) ? hosts : []).filter(causeOf);
  const [first] = dropping;
  if (names.some((name) => NOTES.test(name))) return [];
  if (!first) return inUse.flatMap((host) => uses.get(host)?.misreading ?? []);
  const tools = dropping.filter((host) => causeOf(host) === causeOf(first)).map(({ label }) => label);
  return [
    {
      text: 'being left out',
      evidence: `it ${causeOf(first)}, and so is left out by ${andList(tools)}`,
    },
  ];
}
