import fs from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, posix, resolve, sep } from 'node:path';
import { LEARN_FILE } from '../model/paths.ts';
import { STORES } from '../model/stores/all.ts';
import type { Machine } from '../model/stores/store.ts';
import { textOrNull } from './disk.ts';

// Where the other memory stores are. Git's files are read as text, as a hook has no time to run git.

const slashed = (path: string) => path.replaceAll(sep, '/');

function repositoryOf(root: string): { mainRoot: string; originSlug: string } {
  let top = root;
  while (!fs.existsSync(join(top, '.git'))) {
    if (top === dirname(top)) return { mainRoot: slashed(root), originSlug: '' };
    top = dirname(top);
  }
  const linked = /^gitdir: (.+)/.exec(textOrNull(join(top, '.git')) ?? '')?.[1];
  const own = resolve(top, linked?.trim() ?? '.git');
  const shared = textOrNull(join(own, 'commondir'))?.trim();
  const common = resolve(own, shared ?? '.');
  const address =
    /^\[remote "origin"\][^[]*?^\s*url\s*=\s*(\S+)/m.exec(textOrNull(join(common, 'config')) ?? '')?.[1] ??
    '';
  return {
    mainRoot: slashed(shared ? dirname(common) : top),
    originSlug: /([^/:]+)\/([^/]+?)(?:\.git)?\/?$/.exec(address)?.slice(1).join('-') ?? '',
  };
}

export const machineAt = (root: string): Machine => ({
  root: slashed(root),
  ...repositoryOf(root),
  home: slashed(homedir()),
  env: process.env,
  read: textOrNull,
  list(folder) {
    try {
      return fs.readdirSync(folder);
    } catch {
      return [];
    }
  },
});

export function storeFoldersFor(root: string): string[] {
  const machine = machineAt(root);
  return STORES.map((store) => store.folderOn(machine)).map((folder) =>
    folder === posix.dirname(LEARN_FILE) ? folder : slashed(resolve(folder)),
  );
}
