// Lists a project's files for discovery: by git, or outside git by a walk.

import fs from 'node:fs';
import { join, relative } from 'node:path';
import { LIMITS } from '../../lib/base/limits.ts';
import { pathIn, slashed } from '../../lib/base/paths.ts';
import { AGENTS_FOLDER } from '../../model/paths.ts';
import { FILE_FORMATS, READABLE } from '../../snapshot/discovery/matching.ts';
import { SKILL_FOLDERS } from '../../snapshot/discovery/skills.ts';
import type { Checkout } from '../../snapshot/discovery/types.ts';
import { isLinkAsText, LINK_AS_TEXT } from '../git/links.ts';
import { gitAsync } from '../git/runner.ts';
import { hashOfFiles, pathsUnder, whyUnreadable } from '../project/skill-files.ts';
import { isInside, realPathOf } from '../system/confinement.ts';
import { entriesIn, textOrNull } from '../system/disk.ts';
import { isFolder } from '../system/environment.ts';
import { machineAt } from '../system/machine.ts';

const LOCAL_FILES = ['CLAUDE.local.md', 'AGENTS.override.md'];
/** Agents load these even if git ignores them. */
export const ALWAYS_LOADED = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', '.claude/CLAUDE.md'];

/** Skipped by the walk, which has no `.gitignore` to use. */
const SKIPPED_FOLDERS = ['node_modules', 'vendor', 'venv', 'site-packages', 'target', 'dist', 'build'];
const TOOL_FOLDERS = new Set(FILE_FORMATS.flatMap(({ folder }) => folder.split('/')));

/** Breadth first and bounded, so that a home folder is not walked for minutes. */
function walk(root: string, from: string): string[] {
  const paths: string[] = [];
  const folders = [from];
  for (const folder of folders) {
    const entries = entriesIn(join(root, folder));
    if (folder !== from && entries.some(({ name }) => name === '.git')) continue;
    for (const dirent of entries) {
      const { name } = dirent;
      if (!dirent.isDirectory()) paths.push(pathIn(folder, name));
      else if (name.startsWith('.') ? TOOL_FOLDERS.has(name) : !SKIPPED_FOLDERS.includes(name))
        folders.push(pathIn(folder, name));
    }
    if (paths.length + folders.length > LIMITS.walkedFiles) break;
  }
  return paths;
}

/** A link to a folder of rules is listed as one file, by that folder's name. */
const TOOL_FOLDER_NAME = new RegExp(
  `(?:^|[ /])(?:${[...TOOL_FOLDERS].filter(Boolean).join('|').replaceAll('.', '\\.')})$`,
);

/** Maps each file that could contain knowledge to whether git tracks it. Null outside git. */
async function listedByGit(root: string): Promise<Map<string, boolean> | null> {
  const local = LOCAL_FILES.map((name) => `--exclude=!${name}`);
  // These folders can contain most of the files, and are read anyway.
  const skipped = ['learnings', 'patterns', 'pool', 'assay'].map((name) => `:!${AGENTS_FOLDER}/${name}`);
  const flags = ['-z', '-t', '--cached', '--others', '--exclude-standard', ...local];
  const output = await gitAsync(root, ['ls-files', ...flags, '--', ...skipped]);
  if (output === null) return null;
  const listed = new Map<string, boolean>();
  for (const line of output.split('\0'))
    if (READABLE.test(line) || line.includes('skill') || TOOL_FOLDER_NAME.test(line))
      listed.set(line.slice(2), !line.startsWith('?'));
  return listed;
}

function follow(root: string, name: string): ReturnType<Checkout['follow']> {
  const path = join(root, name);
  const real = realPathOf(path);
  if (!real) return { fault: 'is a link to nothing. Remove it.' };
  if (!fs.existsSync(real) || isFolder(real)) return null;
  if (isLinkAsText(root, name)) return { fault: LINK_AS_TEXT };
  return isInside(root, real)
    ? { path: slashed(relative(root, real)) }
    : { fault: 'is a link that leads out of the repository, so it is not read. Replace it with a copy.' };
}

/** A checkout of just these files, none of them ignored. */
export const checkoutOf = (root: string, paths: readonly string[]): Checkout => ({
  machine: machineAt(root),
  paths,
  isTracked: () => false,
  isIgnored: () => false,
  follow: (name) => follow(root, name),
  read: (path) => textOrNull(join(root, path)) ?? '',
  whyUnreadable: (folder, name) => whyUnreadable(root, folder, name),
  hashOf: (folder, names) => hashOfFiles(root, folder, names),
});

export async function wholeCheckoutOf(root: string): Promise<Checkout> {
  const listed = await listedByGit(root);
  const paths = listed
    ? [...listed.keys(), ...ALWAYS_LOADED.filter((name) => !listed.has(name))]
    : [...new Set([...walk(root, '.'), ...SKILL_FOLDERS.flatMap((folder) => pathsUnder(root, folder))])];

  const behindLinks = paths
    .filter((path) => TOOL_FOLDER_NAME.test(path) && isFolder(join(root, path)))
    .filter((path) => isInside(root, realPathOf(join(root, path)) ?? '/'))
    .flatMap((path) => walk(root, path));
  return {
    ...checkoutOf(root, paths.concat(behindLinks)),
    isTracked: (path) => listed?.get(path) === true,
    isIgnored: (path) => READABLE.test(path) && listed?.has(path) === false,
  };
}
