// Facts about the machine and checkout. Git's files are read as text, as a hook has no time to run git.

import fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { slashed } from '../../lib/base/paths.ts';
import { encode } from '../../lib/formats/encoding.ts';
import type { Machine } from '../../stores/store.ts';
import { realPathOf } from './confinement.ts';
import { entriesIn, readFile, tryOr } from './disk.ts';
import { homeFolder } from './environment.ts';

function gitText(path: string): string | null {
  const isFile = () => fs.statSync(path, { throwIfNoEntry: false })?.isFile();
  return tryOr(() => (isFile() ? fs.readFileSync(path, 'utf8') : null), null);
}

/** Agent clients take every file for UTF-8, so they garble UTF-16. */
function textAsClientsReadIt(path: string, marked: Set<string>): string | null {
  const content = fs.existsSync(path) && tryOr(() => readFile(path)?.content, null);
  if (!content) return null;
  if (content.encoding.endsWith('bom')) marked.add(path);
  return content.encoding.startsWith('utf-16') ? encode(content).toString() : content.text;
}

export const ownerAndNameIn = (url: string): string[] =>
  /([^/:]+)\/([^/]+?)(?:\.git)?\/?$/.exec(url)?.slice(1) ?? [];

function repositoryOf(root: string) {
  let top = root;
  while (!fs.existsSync(join(top, '.git'))) {
    if (top === dirname(top)) return { top: root, mainRoot: slashed(root), origin: [] };
    top = dirname(top);
  }
  const linked = /^gitdir: (.+)/.exec(gitText(join(top, '.git')) ?? '')?.[1];
  const own = resolve(top, linked?.trim() ?? '.git');
  const shared = gitText(join(own, 'commondir'))?.trim();
  const common = resolve(own, shared ?? '.');
  const url =
    /^\[remote "origin"\][^[]*?^\s*url\s*=\s*(\S+)/m.exec(gitText(join(common, 'config')) ?? '')?.[1] ?? '';
  return {
    top,
    own,
    common,
    mainRoot: slashed(shared ? dirname(common) : top),
    origin: ownerAndNameIn(url),
  };
}

export const hasGitFolder = (root: string): boolean => repositoryOf(root).own !== undefined;

/** Undefined outside git, and with a detached head. */
export function currentBranchOf(folder: string): string | undefined {
  const { own } = repositoryOf(folder);
  return own && /^ref: refs\/heads\/(.+)/.exec(gitText(join(own, 'HEAD')) ?? '')?.[1];
}

/** Where `root` is in the worktree that holds `folder`. A worktree can lie within the root itself. */
export function rootInWorktreeOf(root: string, folder: string): string {
  const [ours, theirs] = [repositoryOf(root), repositoryOf(folder)];
  return ours.common && ours.common === theirs.common
    ? slashed(theirs.top) + root.slice(ours.top.length)
    : root;
}

/** Changes with each commit, branch switch and staged move. Does not run git. */
export function checkoutStampOf(root: string): string {
  const { own } = repositoryOf(root);
  const stampOf = (name: string) =>
    own && fs.existsSync(join(own, name)) && fs.statSync(join(own, name)).mtimeMs;
  return ['HEAD', 'index', 'logs/HEAD', 'shallow'].map(stampOf).join();
}

/** The names that work items may use for this repository. New work gets the first. */
export function repositoryNames(root: string): string[] {
  const { top, mainRoot, origin } = repositoryOf(root);
  return [...new Set([basename(mainRoot), basename(top), ...origin.slice(1)])];
}

export function machineAt(root: string): Machine {
  const { top, mainRoot, origin, common } = repositoryOf(root);
  const marked = new Set<string>();
  const worktrees = (common ? entriesIn(join(common, 'worktrees')) : []).flatMap(({ name }) => {
    const link = gitText(join(common ?? '', 'worktrees', name, 'gitdir'))?.trim();
    return link ? slashed(dirname(link)) : [];
  });
  return {
    worktrees,
    bareFolder:
      common && worktrees.length > 0 && basename(common) !== '.git' && slashed(dirname(common)) === mainRoot
        ? slashed(common)
        : undefined,
    root: slashed(root),
    top: slashed(top),
    mainRoot,
    originSlug: origin.join('-'),
    home: slashed(homeFolder()),
    env: process.env,
    read: (path) => textAsClientsReadIt(path, marked),
    hasByteOrderMark: (path) => marked.has(path),
    follow: (path) => slashed(realPathOf(path) ?? path),
    list: (folder) => entriesIn(folder).map(({ name }) => name),
  };
}

export const gitConfigText = (root: string): string => {
  const { common } = repositoryOf(root);
  return (common && gitText(join(common, 'config'))) ?? '';
};
