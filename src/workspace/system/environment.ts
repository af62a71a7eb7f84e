import fs from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { Refusal } from '../../lib/base/errors.ts';
import { shortHash } from '../../lib/base/hash.ts';
import { slashed } from '../../lib/base/paths.ts';
import { parseTime } from '../../lib/base/time.ts';
import { AGENTS_FOLDER, slug } from '../../model/paths.ts';
import { tryOr } from './disk.ts';

export const isFolder = (path: string): boolean =>
  tryOr(() => fs.statSync(path, { throwIfNoEntry: false })?.isDirectory() === true, false);

const OWN_FOLDERS = ['pool', 'learnings', 'patterns', 'findings', 'constraints', 'ao', 'assay'];

/** Whether the folder has a store. An `.agents/` with only skills, as many tools make, is none. */
export function hasAgentsFolder(folder: string): boolean {
  const has = (name: string) => isFolder(join(folder, AGENTS_FOLDER, name));
  return has('') && (!has('skills') || OWN_FOLDERS.some(has));
}

/** The given folder, or else the nearest one upward with `.agents/` or `.git`, or else the current one. */
export function findRoot(given?: string): string {
  if (given === undefined) return findRootFrom(process.cwd());
  if (!isFolder(given))
    throw new Refusal(`--root ${given} is not a folder. Give the folder that holds ${AGENTS_FOLDER}/.`);
  const root = resolve(given);
  return fs.realpathSync(basename(root) === AGENTS_FOLDER ? dirname(root) : root);
}

export function findRootFrom(from: string): string {
  const start = fs.realpathSync(from);
  for (let folder = start; ; folder = dirname(folder)) {
    if (hasAgentsFolder(folder) || fs.existsSync(join(folder, '.git'))) return folder;
    if (folder === dirname(folder)) return start;
  }
}

/** Refuses if there is none, as in many containers. */
export function homeFolder(): string {
  const home = tryOr(homedir, '');
  if (isAbsolute(home)) return home;
  throw new Refusal(
    'HOME is not set, so there is no place for the undo journal. Set it to a folder that you can write in.',
  );
}

function xdgFolder(variable: string, standard: string): string {
  const configured = process.env[variable] ?? '';
  return isAbsolute(configured) ? configured : join(homeFolder(), standard);
}

const folderFor = (root: string, base: string): string =>
  join(base, 'assay', `${slug(basename(root)).slice(0, 40) || 'root'}-${shortHash(root, 12)}`);

/** Outside the repository, so that a clone can never supply a plan or a consent. */
export const stateFolderOf = (root: string): string =>
  slashed(folderFor(root, xdgFolder('XDG_STATE_HOME', '.local/state')));

/** A second home in the state folder, where the demo puts its conversations. */
export const sampleHomeOf = (root: string): string => `${stateFolderOf(root)}/sample-home`;

export const configHome = (): string => xdgFolder('XDG_CONFIG_HOME', '.config');

export const cacheFolderOf = (root: string): string => folderFor(root, xdgFolder('XDG_CACHE_HOME', '.cache'));

export function now(): number {
  const pinned = process.env.ASSAY_NOW;
  if (!pinned) return Date.now();
  const time = parseTime(pinned);
  if (time === null)
    throw new Refusal(`ASSAY_NOW is "${pinned}", which is no time. Write it like 2026-05-04T09:15:00Z.`);
  return time;
}

export const agentName = (): string | undefined => process.env.ASSAY_AGENT || process.env.PAPERCLIP_AGENT_ID;
