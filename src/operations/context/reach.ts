// Checks whether a host loads a section that assay writes into an instruction file.

import type { Host } from '../../hosts/host.ts';
import { managedBlocksIn } from '../../lib/markdown/managed-blocks.ts';
import { AGENT_FILES } from '../../model/paths.ts';
import { onOneLine } from '../../rules/context/repeats.ts';
import type { Machine } from '../../stores/store.ts';

/** Returns a machine that has these texts, keyed by path from the root. Null stands for a file that is gone. */
export function withTexts(machine: Machine, texts: ReadonlyMap<string, string | null>): Machine {
  const nameOf = (path: string) =>
    path.startsWith(`${machine.root}/`) ? machine.follow(path).slice(machine.root.length + 1) : '';
  return {
    ...machine,
    read: (path) => (texts.has(nameOf(path)) ? (texts.get(nameOf(path)) ?? null) : machine.read(path)),
    list(folder) {
      const prefix = folder === machine.root ? '' : `${nameOf(folder)}/`;
      const added = [...texts].flatMap(([name, text]) =>
        text !== null && prefix !== '/' && name.startsWith(prefix)
          ? name.slice(prefix.length).split('/', 1)
          : [],
      );
      return [...new Set([...machine.list(folder), ...added])];
    },
  };
}

/** Maps the real path of each instruction file that has the section to the section's text. */
export function sectionsOn({ root, read, follow }: Machine, section: string): Map<string, string> {
  const sections = new Map<string, string>();
  for (const name of AGENT_FILES) {
    const path = `${root}/${name}`;
    const body = managedBlocksIn(read(path) ?? '').find((block) => block.name === section)?.body;
    if (body) sections.set(follow(path), body);
  }
  return sections;
}

/** Returns why a host does not load the whole section, or null if it does. */
export function whyMissed(host: Host, machine: Machine, section: string, folder = machine.root) {
  const loaded = host.load(machine, folder);
  const sent = onOneLine(loaded.text());
  const causes: string[] = [];
  for (const [path, body] of sectionsOn(machine, section)) {
    if (sent.includes(onOneLine(body))) return null;
    const missed = loaded.passedOver().find((file) => file.path === path);
    const hint = missed?.isCut ? ' (move the section to the top of the file)' : '';
    causes.push(`${loaded.shown(path)} ${missed?.cause ?? 'is not a file that it reads'}${hint}`);
  }
  return causes.join(', and ') || 'no file has that section';
}
