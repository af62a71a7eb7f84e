// What Gemini CLI puts into a conversation by itself.

import { isObject, toList } from '../../lib/formats/lenient-fields.ts';
import { geminiHomeOn, memoryFoldersOn } from '../../stores/gemini/store.ts';
import { AFTER_A_SPACE, importedNames } from '../../stores/project/imports.ts';
import { MEMORY_INDEX } from '../../stores/shapes/memory-folder.ts';
import type { Machine } from '../../stores/store.ts';
import { foldersDownTo, Gathering, isWithin, settingsAt } from '../loading.ts';

const DEEPEST_IMPORT = 5;

/** What it looks for in each folder. */
function fileNamesOn(machine: Machine, folder: string): string[] {
  const configured = [`${folder}/.gemini`, geminiHomeOn(machine)]
    .map((each) => settingsAt(machine, `${each}/settings.json`).context)
    .map((context) => (isObject(context) ? toList(context.fileName) : []));
  return configured.find(({ length }) => length > 0) ?? ['GEMINI.md'];
}

function addWithImports(found: Gathering, path: string, bounds: string, importer?: string, depth = 0): void {
  for (const name of importedNames(found.add(path, undefined, importer) ?? '', AFTER_A_SPACE)) {
    const imported = found.resolve(name, path);
    if (depth === DEEPEST_IMPORT) found.miss(imported, `is imported more than ${DEEPEST_IMPORT} deep`);
    else if (isWithin(bounds, imported)) addWithImports(found, imported, bounds, importer ?? path, depth + 1);
    else found.miss(imported, 'is imported from outside the repository');
  }
}

export function loadedByGemini(machine: Machine, folder: string): Gathering {
  const found = new Gathering(machine);
  const names = fileNamesOn(machine, folder);
  const base = geminiHomeOn(machine);
  for (const name of names) addWithImports(found, `${base}/${name}`, base);
  const memory = memoryFoldersOn(machine).get(folder);
  if (memory) found.add(`${memory}/${MEMORY_INDEX}`);
  for (const each of foldersDownTo(folder, machine.top))
    for (const name of names) addWithImports(found, `${each}/${name}`, machine.top);
  found.nestedNames = names;
  return found;
}
