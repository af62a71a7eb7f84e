// What Copilot loads, by its documentation. A file counts if either VS Code or the command-line client loads it.

import { isWithin } from '../../lib/base/paths.ts';
import { toText } from '../../lib/formats/lenient-fields.ts';
import type { Machine } from '../../stores/store.ts';
import type { Host } from '../host.ts';
import { checkScopeKey } from '../load-faults.ts';
import { LoadedFiles, spacedImportsOf } from '../loaded-files.ts';
import { foldersDownTo } from '../machine-files.ts';
import { byNameAndDescription, inHome, whenCalled } from '../skills.ts';
import { BY_DESCRIPTION, BY_MENTION, byGlobs, type Trigger } from '../triggers.ts';

const MAX_IMPORT_DEPTH = 5;

/** The command-line client follows `@file` in these. */
const FILES_WITH_IMPORTS = ['.github/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md'];

function triggerOf({ applyto, description }: Record<string, unknown>): Trigger | null {
  if (toText(applyto).trim() === '**') return null;
  return byGlobs(applyto) ?? (toText(description).trim() ? BY_DESCRIPTION : BY_MENTION);
}

function addWithImports(loaded: LoadedFiles, path: string, importer?: string, depth = 0): void {
  const names = spacedImportsOf(loaded.add(path, { importer }) ?? '');
  for (const imported of depth < MAX_IMPORT_DEPTH ? names.map((name) => loaded.resolve(name, path)) : [])
    if (isWithin(loaded.machine.top, imported)) addWithImports(loaded, imported, importer ?? path, depth + 1);
}

function load(machine: Machine, start: string, visited = start): LoadedFiles {
  const loaded = new LoadedFiles(machine);
  for (const name of ['.copilot/copilot-instructions.md', '.claude/CLAUDE.md'])
    loaded.add(`${machine.home}/${name}`);
  for (const folder of foldersDownTo(start, machine.top)) {
    for (const name of FILES_WITH_IMPORTS) addWithImports(loaded, `${folder}/${name}`);
    for (const name of ['.claude/CLAUDE.md', 'CLAUDE.local.md', 'GEMINI.md']) loaded.add(`${folder}/${name}`);
    for (const path of loaded.addRuleFolder(
      `${folder}/.github/instructions`,
      /\.instructions\.md$/,
      triggerOf,
    ))
      checkScopeKey(loaded, 'Copilot', path, 'applyTo', 'it does not load the rules for those files');
    loaded.addRuleFolder(`${folder}/.claude/rules`, /\.md$/, ({ paths }) => byGlobs(paths));
  }
  for (const folder of foldersDownTo(visited, start).slice(1)) addWithImports(loaded, `${folder}/AGENTS.md`);
  return loaded;
}

export const copilot: Host = {
  name: 'copilot',
  label: 'Copilot',
  source: 'documented',
  shellVariables: ['COPILOT_CLI'],
  ruleFiles: [
    { folder: '.github', files: /^copilot-instructions\.md$/ },
    {
      folder: '.github/instructions',
      files: /\.instructions\.md$/i,
      scoping: {
        extension: '.instructions.md',
        fieldsFor: (globs) => [`applyTo: ${JSON.stringify(globs.join(','))}`],
      },
    },
  ],
  signs: { project: ['.github/copilot-instructions.md', '.github/instructions'], home: [] },
  load,
  skills: {
    sources: [
      {
        kind: 'skill',
        folders: ['.agents/skills', '.github/skills', '.claude/skills'],
        userFolders: inHome('.agents/skills', '.copilot/skills', '.claude/skills'),
        hasUniqueNames: true,
        useOf: byNameAndDescription,
      },
      { kind: 'command', folders: ['.github/prompts'], files: /\.prompt\.md$/, useOf: whenCalled },
      { kind: 'subagent', folders: ['.github/agents'], files: /\.md$/, useOf: byNameAndDescription },
    ],
  },
};
