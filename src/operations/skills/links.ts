// Lets a client find the skills that were written for another, by links to their folders.

import { posix } from 'node:path';
import type { Host } from '../../hosts/host.ts';
import { findSkills, isForPeopleOnly, skillFoldersOf } from '../../hosts/skills.ts';
import { utf8 } from '../../lib/formats/encoding.ts';
import { plural } from '../../lib/text/words.ts';
import { fileStep, type Step } from '../../model/plan/plan.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { headOf } from '../../stores/skills/head.ts';
import { defaultNameOf, extentOf } from '../../stores/skills/store.ts';
import type { Machine } from '../../stores/store.ts';
import { exists } from '../../workspace/system/disk.ts';
import type { Remedy } from '../context/silencing.ts';

/** Plans a link for each of the project's skills that a host does not find. `leftOut` says which get none, and why. */
export function skillLinksFor({ lessons }: Snapshot, machine: Machine, hosts: readonly Host[]) {
  const { root } = machine;
  const skills = lessons.filter(
    ({ type, skill, scope, loading }) =>
      skill && type === 'skill' && scope === 'team' && loading?.folder === '',
  );
  const linked = new Set<string>();
  const leftOut: string[] = [];
  const links = hosts.flatMap((host): Remedy[] => {
    const folders = skillFoldersOf(host.skills);
    const found = new Set(findSkills(machine, host.skills, root).map(({ path }) => path));
    const steps = skills.flatMap(({ id, path, file, skill }): Step[] => {
      const places = folders.map((folder) => `${folder}/${defaultNameOf(path)}`);
      const [link] = places;
      const isFound = [path, ...(skill?.mirrors ?? [])].some((each) => found.has(`${root}/${each}`));
      if (!link || isFound || places.some((place) => linked.has(place))) return [];
      const namesake = places.find((place) => exists(`${root}/${place}`));
      if (namesake || isForPeopleOnly(headOf(path, file.text))) {
        const cause = namesake
          ? `${namesake} has that name, and differs`
          : 'only a person may start it, which not every client heeds';
        leftOut.push(`${host.label} does not get ${id}, as ${cause}.`);
        return [];
      }
      linked.add(link);
      const target = posix.relative(
        posix.dirname(machine.follow(`${root}/${link}`)),
        `${root}/${extentOf(path)}`,
      );
      return [{ ...fileStep(link, null, utf8(target)), isLink: true }];
    });
    const preview = `${folders[0]}/: link ${plural(steps.length, 'skill')}, for ${host.label}`;
    return steps.length > 0 ? [{ steps, preview, imports: [] }] : [];
  });
  return { links, leftOut };
}
