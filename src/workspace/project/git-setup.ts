// How git is set up here, as far as enforcing constraints goes.

import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { Unreadable } from '../../lib/base/errors.ts';
import type { Content } from '../../lib/formats/encoding.ts';
import { AGENTS_FOLDER, CONSTRAINT_INDEX, CONSTRAINTS, GIT_ATTRIBUTES } from '../../model/paths.ts';
import { isOurHook } from '../../rules/constraints/git-hook.ts';
import { readFile, textOrNull } from '../system/disk.ts';
import { git, isInGit, whyNotInGit } from '../system/git.ts';
import { hasGitFolder } from '../system/machine.ts';
import { shownPath } from './notes.ts';

const HOOK_MANAGERS = {
  '.husky': '.husky/pre-commit',
  'lefthook.yml': 'lefthook.yml',
  'lefthook.yaml': 'lefthook.yaml',
  '.lefthook.yml': '.lefthook.yml',
  '.pre-commit-config.yaml': '.pre-commit-config.yaml',
  '.overcommit.yml': '.overcommit.yml',
  '.simple-git-hooks.json': '.simple-git-hooks.json',
};

/** The pre-commit hook if we may write it, or else where a person should put the command. Null outside git. */
export function preCommitPlace(
  root: string,
): { path: string; content: Content | null } | { elsewhere: string } | null {
  if (!isInGit(root)) return null;
  // The last value is our own, which keeps hooks from running.
  const configured = git(root, 'config', '--get-all', 'core.hooksPath')?.split('\n').at(-2);
  const path = shownPath(
    root,
    resolve(root, git(root, 'rev-parse', '--git-common-dir') ?? '.git', 'hooks/pre-commit'),
  );
  try {
    const content = path.startsWith('.git/') ? (readFile(join(root, path))?.content ?? null) : undefined;
    if (content && isOurHook(content)) return { path, content };
    const manager = Object.entries(HOOK_MANAGERS).find(([name]) => fs.existsSync(join(root, name)))?.[1];
    const elsewhere = manager ?? (configured && `${configured}/pre-commit`);
    return elsewhere || content !== null ? { elsewhere: elsewhere || path } : { path, content };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { elsewhere: path };
  }
}

export function ignoredFolderWarnings(root: string): string[] {
  if (!git(root, 'check-ignore', '--', CONSTRAINT_INDEX)) return [];
  return [
    `git ignores ${CONSTRAINT_INDEX}, so CI and other clones would enforce nothing. Ignore \`${AGENTS_FOLDER}/*\` instead of the whole folder, and add \`!${CONSTRAINTS}/\` after it.`,
  ];
}

/** Whether a commit here would pass without a look at the constraints. Someone else's hook is taken at its word. */
export function missingHookWarnings(root: string): string[] {
  const place = preCommitPlace(root);
  const path = place && ('elsewhere' in place ? place.elsewhere : place.path);
  return path && !textOrNull(resolve(root, path))?.includes('constraint check')
    ? ['No git hook checks commits against the constraints here. `assay init` sets that up.']
    : [];
}

export function gitWarnings(root: string): string[] {
  const cause = hasGitFolder(root) && whyNotInGit(root);
  if (cause) return [`Nothing is checked against the history, as ${cause}`];
  const attributes = textOrNull(join(root, GIT_ATTRIBUTES));
  return attributes === null || attributes.includes('merge=union')
    ? []
    : [
        `${GIT_ATTRIBUTES} does not let logs merge. Add the line \`/pool/chain.jsonl merge=union\`, or delete the file to have it written anew.`,
      ];
}

export function unsharedWarnings(root: string, path: string): string[] {
  return git(root, 'check-ignore', '--', path)
    ? [
        `git ignores ${path}, so your team will not see it. Take ${AGENTS_FOLDER}/ out of .gitignore to share it.`,
      ]
    : [];
}
