import { posix } from 'node:path';
import picomatch from 'picomatch';
import { toList } from '../../lib/formats/lenient-fields.ts';
import type { Machine } from '../../stores/store.ts';
import type { InstallableHost } from '../host.ts';
import { LoadedFiles } from '../loaded-files.ts';
import { filesBelow, foldersDownTo, settingsAt } from '../machine-files.ts';
import { inJson, SERVER_COMMAND } from '../registration.ts';
import { opencodeHomeOn, opencodeSkills } from './skills.ts';

const NAMES = ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'];
const CONFIG_FILES = ['opencode.json', 'opencode.jsonc'] as const;

/** Loads the first group in which any file exists. */
function addFirstGroup(loaded: LoadedFiles, groups: readonly string[][]): void {
  const [chosen = [], ...others] = groups
    .map((group) => group.filter(loaded.exists))
    .filter(({ length }) => length > 0);
  for (const path of chosen) loaded.add(path);
  for (const path of others.flat())
    loaded.miss(path, `is skipped in favour of ${loaded.shown(chosen[0] ?? '')}`);
}

function filesMatching(machine: Machine, glob: string): string[] {
  const { base, glob: rest, isGlob } = picomatch.scan(glob);
  if (!isGlob) return [glob];
  const depth = rest.includes('**') ? undefined : rest.split('/').length - 1;
  const matches = (path: string) =>
    picomatch.isMatch(path, glob, { dot: true }) && machine.read(path) !== null;
  return filesBelow(machine, base, matches, depth);
}

function load(machine: Machine, start: string, visited = start): LoadedFiles {
  const loaded = new LoadedFiles(machine);
  const home = opencodeHomeOn(machine);
  const upwards = foldersDownTo(start, machine.top).reverse();
  const inEach = (folders: readonly string[]) =>
    NAMES.map((name) => folders.map((folder) => `${folder}/${name}`));
  addFirstGroup(loaded, [[`${home}/AGENTS.md`], [`${machine.home}/.claude/CLAUDE.md`]]);
  addFirstGroup(loaded, inEach(upwards));
  const dotFolders = [...upwards, machine.home].map((folder) => `${folder}/.opencode`);
  const globs = [home, ...upwards.toReversed(), ...dotFolders]
    .flatMap((folder) => CONFIG_FILES.map((name) => settingsAt(machine, `${folder}/${name}`).instructions))
    .flatMap((list) => (Array.isArray(list) ? toList(list) : []));
  // A relative glob is tried in every folder up to the top, wherever it is configured.
  // In an absolute one, only the last segment is a pattern.
  const usable = globs.filter((glob) => !/^~?\//.test(glob) || !picomatch.scan(posix.dirname(glob)).isGlob);
  for (const glob of usable)
    for (const folder of upwards)
      for (const path of filesMatching(machine, loaded.resolve(glob, `${folder}/opencode.json`)))
        loaded.add(path);
  for (const folder of foldersDownTo(visited, start).slice(1)) addFirstGroup(loaded, inEach([folder]));
  return loaded;
}

/** Its hooks are JavaScript that it runs without asking, so assay puts none into a repository. */
export const opencode: InstallableHost = {
  name: 'opencode',
  label: 'opencode',
  source: 'recorded',
  shellVariables: ['OPENCODE'],
  ruleFiles: [],
  instructionFile: 'AGENTS.md',
  moreFiles: { files: CONFIG_FILES, key: 'instructions' },
  signs: { project: ['.opencode', ...CONFIG_FILES], home: ['.config/opencode'] },
  load,
  skills: opencodeSkills,
  hooks: null,
  mcp: inJson(CONFIG_FILES, 'mcp', { type: 'local', command: Object.values(SERVER_COMMAND).flat() }),
};
