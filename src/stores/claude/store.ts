// Claude Code's own memory of a project.

import { isAbsolute, posix } from 'node:path';
import { problem } from '../../lib/base/errors.ts';
import { memoizeWithArgs } from '../../lib/base/memo.ts';
import { absolute } from '../../lib/base/paths.ts';
import { toText } from '../../lib/formats/lenient-fields.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import {
  indexLinesIn,
  linesPointingTo,
  MARKDOWN_TREE,
  MEMORY_INDEX,
  memoryFolder,
  memoryIndexOf,
} from '../shapes/memory-folder.ts';
import { isPointer, LOAD_LIMIT, linkedNamesIn } from '../shapes/memory-index.ts';
import type { ContainerFile, Machine, Store, StoreContents } from '../store.ts';

export const MAX_FOLDER_NAME = 200;

/** The memory folder in the user's settings. A repository's are ignored: they could point anywhere. */
function configuredFolder({ read, home }: Machine, base: string): string | null {
  try {
    const settings = JSON.parse(read(`${base}/settings.json`) ?? '{}');
    const folder = toText(settings.autoMemoryDirectory).replace(/^~(?=\/)/, home);
    return isAbsolute(folder) ? folder : null;
  } catch {
    return null;
  }
}

/** Claude Code's folder name for a project. A long one is truncated and ends in a hash. */
export function folderNameOf(project: string): string {
  const name = project.replace(/[^a-z\d]/gi, '-');
  if (name.length <= MAX_FOLDER_NAME) return name;
  const hash = project.split('').reduce((sum, unit) => (Math.imul(sum, 31) + unit.charCodeAt(0)) | 0, 0);
  return `${name.slice(0, MAX_FOLDER_NAME)}-${Math.abs(hash).toString(36)}`;
}

export const claudeHomeOn = ({ env, home }: Machine): string => env.CLAUDE_CONFIG_DIR || `${home}/.claude`;

export function memoryFolderOn(machine: Machine): string {
  const { env, mainRoot, bareFolder } = machine;
  const base = claudeHomeOn(machine);
  const name =
    (env.CLAUDE_CONFIG_DIR && env.CLAUDE_CODE_PROJECT_DIR_NAME) || folderNameOf(bareFolder ?? mainRoot);
  return configuredFolder(machine, base) ?? `${base}/projects/${name}/memory`;
}

const memoriesIn = ({ lessons }: StoreContents) =>
  lessons.filter(({ store, part }) => store === 'claude' && !part);

/** The memories that the index links to, directly or through other memories. */
const reachableFrom = memoizeWithArgs(
  (index: ContainerFile, contents: StoreContents): ReadonlySet<string> => {
    const folder = posix.dirname(index.path);
    const bodies = new Map(memoriesIn(contents).map(({ path, body }) => [path, body]));
    const reached = new Set(
      indexLinesIn(index).flatMap(({ links }) => links.map((link) => `${folder}/${link}`)),
    );
    for (const path of reached)
      for (const link of linkedNamesIn(bodies.get(path) ?? ''))
        reached.add(posix.join(posix.dirname(path), link));
    return reached;
  },
);

function indexStatusOf({ path, lines: range }: Lesson, contents: StoreContents): keyof typeof WARNINGS | '' {
  const index = memoryIndexOf(contents, path);
  if (!index) return 'unindexed';
  const lines = range ? indexLinesIn(index).slice(range[0] - 1, range[0]) : linesPointingTo(contents, path);
  if (lines.length === 0) return reachableFrom(index, contents).has(path) ? '' : 'unindexed';
  return lines.some(({ isLoaded }) => isLoaded) ? '' : 'not loaded';
}

const WARNINGS = {
  unindexed: `is not in ${MEMORY_INDEX}, so Claude Code does not know of it. Add a line there, or reject it.`,
  'not loaded': `is listed beyond the first ${LOAD_LIMIT} of ${MEMORY_INDEX}, which is all that Claude Code loads. Move its line up, or reject others.`,
};

export const claudeStore: Store = {
  name: 'claude',
  loadedBy: 'Claude Code',
  placesOn: (machine) => [
    { scope: 'personal', folder: absolute(memoryFolderOn(machine)), files: MARKDOWN_TREE, isTree: true },
  ],
  ...memoryFolder,
  read: (source, name) => memoryFolder.read(source, `claude/${name}`),
  remark: indexStatusOf,

  facts(lesson, contents) {
    const status = indexStatusOf(lesson, contents);
    return {
      warning: status && `It ${WARNINGS[status]}`,
      index: linesPointingTo(contents, lesson.path)[0]?.text.trim() ?? null,
    };
  },

  problems(contents) {
    const memories = memoriesIn(contents);
    const paths = new Set([...memories, ...contents.containers].map(({ path }) => path));
    // A note may also link to a file of the project.
    const isDead = (path: string, line: string) =>
      !paths.has(path) &&
      (isPointer(line) || contents.entries.some(({ original }) => original?.path === path));
    const dead = contents.containers
      .filter(({ store }) => store === 'claude')
      .flatMap((index) =>
        indexLinesIn(index).flatMap(({ at, text, links }) =>
          links
            .filter((name) => isDead(`${posix.dirname(index.path)}/${name}`, text))
            .map((name) =>
              problem(index.path, `line ${at + 1} links to ${name}, which is not there. Remove the line.`),
            ),
        ),
      );
    return [
      ...dead,
      ...memories.flatMap((lesson) => {
        const status = indexStatusOf(lesson, contents);
        return status ? problem(lesson.path, WARNINGS[status]) : [];
      }),
    ];
  },
};
