// Checks how git is set up: the pre-commit hook, ignore rules and attributes.

import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { Unreadable } from '../../lib/base/errors.ts';
import { type Content, utf8 } from '../../lib/formats/encoding.ts';
import { andList } from '../../lib/text/words.ts';
import { AGENTS_FOLDER, CONSTRAINT_INDEX, CONSTRAINTS, GIT_ATTRIBUTES } from '../../model/paths.ts';
import type { Step } from '../../model/plan/plan.ts';
import { checkCommand, isOurHook } from '../../rules/constraints/git-hook.ts';
import { shownPath } from '../project/notes.ts';
import { readFile, textOrNull } from '../system/disk.ts';
import { hasGitFolder } from '../system/machine.ts';
import { isGitIgnored } from './ignore.ts';
import { git, whyNoGit } from './runner.ts';

/** The file of each hook manager. The first part of its path shows that the manager is in use. */
const HOOK_MANAGERS = [
  '.husky/pre-commit',
  'lefthook.yml',
  'lefthook.yaml',
  '.lefthook.yml',
  '.pre-commit-config.yaml',
  '.overcommit.yml',
  '.simple-git-hooks.json',
];

/** Returns the pre-commit hook's default and active paths, any hook manager's file, and the root's path in the checkout. */
function hookPaths(root: string) {
  const [top, common, folder = ''] =
    git(root, ['rev-parse', '--show-toplevel', '--git-common-dir', '--show-prefix'])?.split('\n') ?? [];
  if (!top || !common) return null;
  // The last value is our own, which keeps hooks from running.
  const configured = git(root, ['config', '--type=path', '--get-all', 'core.hooksPath'])?.split('\n').at(-2);
  const manager = HOOK_MANAGERS.find((path) => fs.existsSync(join(top, ...path.split('/', 1))));
  const usual = shownPath(root, resolve(root, common, 'hooks/pre-commit'));
  return {
    usual,
    running: configured ? shownPath(root, resolve(top, configured, 'pre-commit')) : usual,
    manager: manager && shownPath(root, join(top, manager)),
    folder: folder.replace(/\/$/, ''),
  };
}

/** `own` is the pre-commit hook if assay may write it; `elsewhere` is where a user must add the command. Null outside git. */
export function preCommitTarget(
  root: string,
): { own?: { path: string; content: Content | null }; elsewhere?: string; folder: string } | null {
  const setUp = hookPaths(root);
  if (!setUp) return null;
  const { usual: path, running, manager, folder } = setUp;
  const elsewhere = manager ?? running;
  try {
    const content = path.startsWith('.git/') ? (readFile(join(root, path))?.content ?? null) : undefined;
    if (content && isOurHook(content))
      return { own: { path, content }, elsewhere: running === path ? undefined : elsewhere, folder };
    return content === null && elsewhere === path
      ? { own: { path, content }, folder }
      : { elsewhere, folder };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { elsewhere, folder };
  }
}

/** Once a file is tracked no ignore rule applies to it, so the advice holds whichever rule hides it. */
export function ignoredIndexWarnings(root: string): string[] {
  if (!isGitIgnored(root, CONSTRAINT_INDEX)) return [];
  return [
    `git ignores ${CONSTRAINT_INDEX}, so CI and other clones would enforce nothing. Run \`git add -f ${CONSTRAINTS}\` to share the constraints.`,
  ];
}

/** Warns if commits here could skip the constraint check. Someone else's hook is trusted if it names the command. */
export function uncheckedCommitWarnings(root: string): string[] {
  const setUp = hookPaths(root);
  if (!setUp) return [];
  const { usual, running, manager, folder } = setUp;
  const [hook = '', managed = ''] = [running, manager].map(
    (path) => (path && textOrNull(resolve(root, path))) ?? '',
  );
  const unchecked = (cause: string) => [`No git hook checks commits against the constraints here${cause}.`];
  const add = `Add \`${checkCommand('assay', folder)}\` to ${manager ?? running}`;
  const checks = (text: string) => /^[^#\n]*constraint check/m.test(text) && text.includes(folder);
  if (!checks(hook) && !checks(managed)) {
    if (running !== usual) return unchecked(`, as core.hooksPath makes git run ${running}. ${add}`);
    return unchecked(
      hook || manager || folder ? `. ${add}` : '. `assay init`, or i in the app, sets that up',
    );
  }
  if (!hook) return unchecked(`, as the hooks of ${manager} are not installed in this clone`);
  if (process.platform !== 'win32' && !(fs.statSync(resolve(root, running)).mode & 0o100))
    return unchecked(`, as ${running} is not executable. Run \`chmod +x\` on it`);
  const [, ...paths] = /^if (?:! )?ls '([^']+)' '([^']+)'/m.exec(hook) ?? [];
  if (!isOurHook(utf8(hook)) || (paths.length > 0 && paths.every(fs.existsSync))) return [];
  return [
    `${running} finds assay only on the PATH, so a git GUI may commit unchecked. Run \`assay init\` again.`,
  ];
}

export function gitWarnings(root: string): string[] {
  const cause = hasGitFolder(root) && whyNoGit(root);
  if (cause) return [`Nothing is checked against the history, as ${cause}`];
  const attributes = textOrNull(join(root, GIT_ATTRIBUTES));
  if (attributes === null || attributes.includes('merge=union')) return [];
  return [
    `${GIT_ATTRIBUTES} does not let logs merge. Add the line \`/pool/chain.jsonl merge=union\`, or delete the file to have it written anew.`,
  ];
}

export function unsharedWarnings(root: string, path: string): string[] {
  if (!isGitIgnored(root, path)) return [];
  return [
    `git ignores ${path}, so your team will not see it. Take ${AGENTS_FOLDER}/ out of .gitignore to share it.`,
  ];
}

/** Warns of the settings files that these steps write, and that teammates will not get. */
export function ignoredSettingsWarnings(root: string, steps: readonly Step[]): string[] {
  const ignored = [...new Set(steps.map(({ path }) => path))].filter(
    (path) => !path.includes('.local.') && isGitIgnored(root, path),
  );
  return ignored.length > 0
    ? [`git ignores ${andList(ignored)}, so each teammate has to run \`assay init\` too.`]
    : [];
}
