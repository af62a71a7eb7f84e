// What Codex puts into a conversation by itself.

import { count } from '../../lib/text/words.ts';
import type { Machine } from '../../stores/store.ts';
import { foldersDownTo, Gathering } from '../loading.ts';
import { codexHomeOn, configOn } from './config.ts';

/** An override counts even when it is empty. */
function fileIn(found: Gathering, folder: string, names: readonly string[]): string | undefined {
  const [chosen, ...others] = names.map((name) => `${folder}/${name}`).filter(found.exists);
  for (const other of others) found.miss(other, `is silenced by ${found.shown(chosen ?? '')}`);
  return chosen;
}

const NAMES = ['AGENTS.override.md', 'AGENTS.md'];

export function loadedByCodex(machine: Machine, folder: string): Gathering {
  const found = new Gathering(machine);
  const { project_doc_max_bytes: limit, project_doc_fallback_filenames: fallbacks } = configOn(machine);
  const own = fileIn(found, codexHomeOn(machine), NAMES);
  if (own) found.add(own);
  const size = limit % 1024 === 0 ? `${limit / 1024} KiB` : `${count(limit)} bytes`;
  let room = limit;
  for (const each of foldersDownTo(folder, machine.top)) {
    const path = fileIn(found, each, [...NAMES, ...fallbacks]);
    if (!path) continue;
    const bytes = Buffer.from(machine.read(path) ?? '');
    if (room > 0) found.add(path, () => bytes.toString('utf8', 0, room));
    if (bytes.length > room)
      found.miss(path, room > 0 ? `is cut at ${size}` : `lies beyond the ${size} that Codex reads`, room > 0);
    room -= bytes.length;
  }
  return found;
}
