// What Gemini CLI puts into a conversation by itself.

import { isWithin } from '../../lib/base/paths.ts';
import { toList } from '../../lib/formats/lenient-fields.ts';
import { geminiHomeOn, memoryFoldersOn } from '../../stores/gemini/store.ts';
import { MEMORY_INDEX } from '../../stores/shapes/memory-folder.ts';
import type { Machine } from '../../stores/store.ts';
import { checkImport } from '../load-faults.ts';
import { LoadedFiles, spacedImportsOf } from '../loaded-files.ts';
import { firstSetting, foldersDownTo } from '../machine-files.ts';

const MAX_IMPORT_DEPTH = 5;

/** The project's settings, which count only in the folder where it starts, and then the user's. */
export const geminiSettingsOf = (machine: Machine, start: string): [project: string, user: string] => [
  `${start}/.gemini/settings.json`,
  `${geminiHomeOn(machine)}/settings.json`,
];

export function loadedByGemini(machine: Machine, start: string, visited = start): LoadedFiles {
  const loaded = new LoadedFiles(machine);
  function addWithImports(path: string, bounds: string, importer?: string, depth = 0): void {
    for (const name of spacedImportsOf(loaded.add(path, { importer }) ?? '')) {
      const imported = loaded.resolve(name, path);
      checkImport(loaded, 'Gemini CLI', path, name);
      if (depth === MAX_IMPORT_DEPTH) loaded.miss(imported, `is imported more than ${MAX_IMPORT_DEPTH} deep`);
      else if (isWithin(bounds, imported)) addWithImports(imported, bounds, importer ?? path, depth + 1);
      else loaded.miss(imported, 'is imported from outside the repository');
    }
  }

  // The setting adds names. It does not replace GEMINI.md.
  const configured = firstSetting(machine, geminiSettingsOf(machine, start), 'context', 'fileName');
  const names = [...toList(configured), 'GEMINI.md'];
  const home = geminiHomeOn(machine);
  for (const name of names) addWithImports(`${home}/${name}`, home);
  const memory = memoryFoldersOn(machine).get(start);
  if (memory) loaded.add(`${memory}/${MEMORY_INDEX}`);
  const paths = foldersDownTo(visited, machine.top).flatMap((folder) =>
    names.map((name) => `${folder}/${name}`),
  );
  for (const path of paths.sort()) addWithImports(path, machine.top);
  return loaded;
}
