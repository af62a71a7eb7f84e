// What opencode puts into a conversation by itself.

import { posix } from 'node:path';
import { toList } from '../../lib/formats/lenient-fields.ts';
import { globTest } from '../../rules/constraints/glob.ts';
import type { Machine } from '../../stores/store.ts';
import { foldersDownTo, Gathering, markdownBelow, settingsAt } from '../loading.ts';

const CONFIG_FILES = ['opencode.json', 'opencode.jsonc'];

/** Of these groups of files, it loads the first of which any exists. */
function addFirstGroup(found: Gathering, groups: readonly string[][]): void {
  const [chosen = [], ...others] = groups
    .map((group) => group.filter(found.exists))
    .filter(({ length }) => length > 0);
  for (const path of chosen) found.add(path);
  for (const path of others.flat()) found.miss(path, `is silenced by ${found.shown(chosen[0] ?? '')}`);
}

function filesMatching(machine: Machine, glob: string): string[] {
  if (!glob.includes('*')) return [glob];
  const matches = globTest(glob.replace('**/', ''));
  const folder = posix.dirname(glob.slice(0, glob.indexOf('*') + 1));
  const isAsDeep = (path: string) => glob.includes('**') || path.split('/').length === glob.split('/').length;
  return markdownBelow(machine, folder).filter((path) => matches(path) && isAsDeep(path));
}

export function loadedByOpencode(machine: Machine, folder: string): Gathering {
  const found = new Gathering(machine);
  const base = `${machine.env.XDG_CONFIG_HOME || `${machine.home}/.config`}/opencode`;
  const folders = foldersDownTo(folder, machine.top).reverse();
  addFirstGroup(found, [[`${base}/AGENTS.md`], [`${machine.home}/.claude/CLAUDE.md`]]);
  addFirstGroup(
    found,
    ['AGENTS.md', 'CLAUDE.md'].map((name) => folders.map((each) => `${each}/${name}`)),
  );
  const listed = [base, ...folders.toReversed()]
    .flatMap((each) => CONFIG_FILES.map((name) => settingsAt(machine, `${each}/${name}`).instructions))
    .flatMap((names) => (Array.isArray(names) ? toList(names) : []));
  for (const name of listed)
    for (const each of folders)
      for (const path of filesMatching(machine, found.resolve(name, `${each}/opencode.json`)))
        found.add(path);
  found.nestedNames = ['AGENTS.md', 'CLAUDE.md'];
  return found;
}
