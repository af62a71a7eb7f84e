// What Claude Code puts into a conversation by itself.

import { posix } from 'node:path';
import picomatch from 'picomatch';
import { isWithin } from '../../lib/base/paths.ts';
import { toList, toText } from '../../lib/formats/lenient-fields.ts';
import { LINE_BREAK } from '../../lib/markdown/block-parser.ts';
import { bodyStartOf, frontMatterFields } from '../../lib/markdown/front-matter.ts';
import type { Range } from '../../lib/markdown/parse.ts';
import { blockCommentsIn, mapRanges } from '../../lib/markdown/ranges.ts';
import { claudeHomeOn, memoryFolderOn } from '../../stores/claude/store.ts';
import { ANY_IMPORT, importedFileOf, importedNames } from '../../stores/project/imports.ts';
import { MEMORY_INDEX } from '../../stores/shapes/memory-folder.ts';
import { LOAD_LIMIT, parseMemoryIndex } from '../../stores/shapes/memory-index.ts';
import type { Machine } from '../../stores/store.ts';
import { checkImport } from '../load-faults.ts';
import { LoadedFiles } from '../loaded-files.ts';
import {
  cachedByText,
  filesBelow,
  firstSetting,
  foldersDownTo,
  isMarkdown,
  settingsAt,
} from '../machine-files.ts';
import { checkScope, triggerOfRule } from './rule-scope.ts';

const MAX_IMPORT_DEPTH = 4;
const CLAUDE_FILES = ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'];
const AGENTS_FILES = ['AGENTS.md', '.claude/AGENTS.md'];

export const userSettingsOf = (machine: Machine): string => `${claudeHomeOn(machine)}/settings.json`;

/** Claude Code's settings files, highest precedence first. From a subfolder, only the top's local file is read. */
export const settingsFilesOf = (machine: Machine, start: string): string[] => [
  ...new Set([
    ...[machine.top, machine.mainRoot, start].map((folder) => `${folder}/.claude/settings.local.json`),
    `${start}/.claude/settings.json`,
    userSettingsOf(machine),
  ]),
];

/** The state for loading the files of one origin: the user or the project. */
interface Origin {
  loaded: LoadedFiles;
  isExcluded(path: string): boolean;
  mayImport(path: string): boolean;
}

/** A file as Claude Code sends it: without front matter and comments on lines of their own. */
const asSent = cachedByText((source: string): { text: string; skipped: Range[] } => {
  const comments = blockCommentsIn(source);
  const lineAt = (offset: number) => source.slice(0, offset).split(LINE_BREAK).length - 1;
  return {
    text: mapRanges(source, comments, { inside: () => '' }).slice(bodyStartOf(source)),
    skipped: comments.map(({ from, to }) => ({ start: lineAt(from), end: lineAt(to) + 1 })),
  };
});

const importsOf = cachedByText((text) => importedNames(text, ANY_IMPORT));
const triggerOf = cachedByText(triggerOfRule);

/** Adds a file and its imports. Each rule file is triggered by its own `paths`, not its importer's. */
function addFile(origin: Origin, path: string, { isRule = false, importer = '', depth = 0 } = {}): void {
  const { loaded, isExcluded, mayImport } = origin;
  const source = loaded.machine.read(path);
  if (source === null) return;
  if (isExcluded(path)) {
    loaded.miss(path, 'is excluded by claudeMdExcludes');
    return;
  }
  const { text, skipped } = asSent(source);
  if (text.trim() === '') return;
  const trigger = isRule ? triggerOf(source) : null;
  const added = loaded.add(path, { text, skipped, trigger, importer: importer || undefined });
  if (isRule && !trigger && depth === 0) checkScope(loaded, path, source);
  for (const name of importsOf(added ?? '').map(importedFileOf)) {
    const imported = loaded.resolve(name, path);
    checkImport(loaded, 'Claude Code', path, name);
    if (depth === MAX_IMPORT_DEPTH) {
      loaded.miss(imported, `is imported more than ${MAX_IMPORT_DEPTH} deep`);
      if (loaded.exists(imported) && !loaded.has(imported))
        loaded.fault(path, {
          text: `@${name}`,
          evidence: `@${name} loads nothing: Claude Code follows imports only ${MAX_IMPORT_DEPTH} deep`,
        });
    } else if (!loaded.exists(imported) || mayImport(imported))
      addFile(origin, imported, { isRule, importer: importer || path, depth: depth + 1 });
    else loaded.miss(imported, 'is imported from outside the working folder, which needs your approval');
  }
}

function addRules(origin: Origin, folder: string): void {
  for (const path of filesBelow(origin.loaded.machine, `${folder}/rules`, isMarkdown))
    addFile(origin, path, { isRule: true });
}

/** Adds the output style that the settings choose, by its `name` or else its file name. */
function addOutputStyle(loaded: LoadedFiles, start: string): void {
  const { machine } = loaded;
  const chosen = firstSetting(machine, settingsFilesOf(machine, start), 'outputStyle');
  if (typeof chosen !== 'string') return;
  const folders = foldersDownTo(start, machine.top).map((folder) => `${folder}/.claude`);
  const style = [...folders.reverse(), claudeHomeOn(machine)]
    .flatMap((folder) => filesBelow(machine, `${folder}/output-styles`, isMarkdown))
    .find(
      (path) =>
        (toText(frontMatterFields(machine.read(path) ?? '').name) || posix.basename(path, '.md')) === chosen,
    );
  const text = (style && machine.read(style)) ?? '';
  if (style) loaded.add(style, { text: text.slice(bodyStartOf(text)) });
}

function addMemory(loaded: LoadedFiles, start: string): void {
  const { machine } = loaded;
  const path = `${memoryFolderOn(machine)}/${MEMORY_INDEX}`;
  const isOn = firstSetting(machine, settingsFilesOf(machine, start), 'autoMemoryEnabled');
  if (isOn === false || machine.env.CLAUDE_CODE_DISABLE_AUTO_MEMORY === '1') {
    loaded.miss(path, 'is not sent, as memory is turned off');
    return;
  }
  const lines = parseMemoryIndex(machine.read(path) ?? '');
  loaded.add(path, { text: asSent(lines.map(({ text, isLoaded }) => (isLoaded ? text : '')).join('')).text });
  if (lines.some(({ isLoaded }) => !isLoaded)) loaded.miss(path, `is cut after ${LOAD_LIMIT}`, true);
}

/** The `claudeMdExcludes` of all settings add up. They match the absolute path of a file, or of what it links to. */
function exclusionTest(machine: Machine, start: string): Origin['isExcluded'] {
  const globs = settingsFilesOf(machine, start)
    .map((path) => settingsAt(machine, path).claudeMdExcludes)
    .flatMap((list) => (Array.isArray(list) ? toList(list) : []));
  return (path) =>
    globs.length > 0 &&
    [path, machine.follow(path)].some((each) => picomatch.isMatch(each, globs, { dot: true }));
}

/** Whether external imports are approved. The file can be large, so call this only when needed. */
function mayImportFromAnywhere(machine: Machine): boolean {
  const state = `${machine.env.CLAUDE_CONFIG_DIR || machine.home}/.claude.json`;
  return (
    firstSetting(machine, [state], 'projects', machine.top, 'hasClaudeMdExternalIncludesApproved') === true
  );
}

export function loadedByClaude(machine: Machine, start: string, visited = start): LoadedFiles {
  const loaded = new LoadedFiles(machine);
  const user: Origin = { loaded, isExcluded: exclusionTest(machine, start), mayImport: () => true };
  const project: Origin = {
    ...user,
    mayImport: (path) => isWithin(start, path) || mayImportFromAnywhere(machine),
  };
  const home = claudeHomeOn(machine);
  addFile(user, `${home}/CLAUDE.md`);
  addRules(user, home);
  const folders = foldersDownTo(visited);
  // AGENTS.md is read only if every CLAUDE.md on the way is missing or blank.
  const silencer = folders
    .flatMap((folder) => CLAUDE_FILES.map((name) => posix.join(folder, name)))
    .findLast(
      (path) =>
        path !== `${home}/CLAUDE.md` &&
        asSent(machine.read(path) ?? '').text.trim() &&
        !user.isExcluded(path),
    );
  for (const folder of folders) {
    addFile(project, posix.join(folder, 'CLAUDE.md'));
    addFile(project, posix.join(folder, '.claude/CLAUDE.md'));
    addRules(project, posix.join(folder, '.claude'));
    addFile(project, posix.join(folder, 'CLAUDE.local.md'));
    for (const path of AGENTS_FILES.map((name) => posix.join(folder, name))) {
      if (silencer) loaded.miss(path, `is skipped in favour of ${loaded.shown(silencer)}`);
      else addFile(project, path);
    }
  }
  addOutputStyle(loaded, start);
  addMemory(loaded, start);
  return loaded;
}
