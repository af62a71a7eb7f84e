// The paths that a mention could mean, today and in git's history.

import { isAbsolute, posix } from 'node:path';
import { hasExtension } from '../../lib/base/paths.ts';
import type { Codebase } from '../../model/grounding/codebase.ts';
import { AGENTS_FOLDER } from '../../model/paths.ts';
import type { Excerpt } from './excerpt.ts';
import { type Mention, MODULE } from './mentions.ts';
import { formerEndingIn, outcomeOfPath, presentEndingIn } from './path-outcomes.ts';

/** A path that a mention could mean, relative to `base`. Without a base, it was matched by its suffix. */
export interface PathCandidate {
  path: string;
  base?: string;
}

/** These are installed or built, even if they were once committed. */
const NOT_CODE = /(?:^|\/)(?:\.git|node_modules|__pycache__)(?:\/|$)/;
/** The end of such a path names another project's package, which is still there to import. */
const VENDORED = /(?:^|\/)(?:vendor|third.party)\//;
const IN_STORE = new RegExp(`(?:^|/)\\${AGENTS_FOLDER}(?!/skills)(?:/|$)`);

/** A store's files move by design. A document that a team keeps there, and points to from outside, does not. */
export const isSkipped = (path: string, excerpt: Excerpt): boolean =>
  NOT_CODE.test(path) || (IN_STORE.test(path) && (IN_STORE.test(excerpt.path) || !path.endsWith('.md')));

const MODULE_EXTENSIONS = ['ts', 'tsx', 'js', 'jsx', 'mjs', 'py', 'rs', 'go', 'rb', 'md'];

export const bare = (path: string) => posix.normalize(path).replace(/\/$/, '');

export function candidatesOf({ path, setting }: Mention, excerpt: Excerpt): PathCandidate[] {
  const folder = isAbsolute(excerpt.path) ? [] : [posix.dirname(excerpt.path)];
  const bases = path.startsWith('/') ? ['.'] : [...new Set([...folder, excerpt.folder || '.', '.'])];
  const below = (base: string, form: string) => ({ base, path: bare(posix.join(base, form)) });
  // A directory tree's top line often stands for the folder that the text is about.
  const isDrawn = setting === 'drawing' && /[^/]\/./.test(path);
  return bases
    .map((base) => below(base, path))
    .concat(isDrawn ? below(excerpt.folder || '.', path.replace(/^\/?[^/]*\//, '')) : [])
    .filter((candidate) => !candidate.path.startsWith('..'));
}

/** Returns the path if it exists, also trying module extensions. Files in a submodule may not be checked out. */
export function existingPath(codebase: Codebase, { path }: PathCandidate): string | undefined {
  const forms = hasExtension(path) ? [] : MODULE_EXTENSIONS.map((ending) => `${path}.${ending}`);
  return [path, ...forms].find(codebase.exists);
}

/** "client/server" and `billing-core` are paths only if they are whole ones. */
export const mayBeWords = ({ path, setting }: Mention): boolean =>
  MODULE.test(path) || (setting === 'prose' && /^[\w-]+\/[\w-]+$/.test(path));

/** For a path that does not exist as it is written: the files that end in it, and the former one that it most likely means. */
export function lookUp(codebase: Codebase, excerpt: Excerpt, mention: Mention) {
  const end = bare(mention.path);
  // A leading slash often means a route or a system path.
  const isShortName =
    !mayBeWords(mention) &&
    !mention.path.startsWith('/') &&
    !(mention.setting === 'link' && mention.path.startsWith('./'));
  const elsewhere = isShortName ? presentEndingIn(codebase, end) : [];
  const short: PathCandidate[] =
    isShortName && elsewhere.length === 0
      ? formerEndingIn(codebase, end).flatMap((path) => (VENDORED.test(path) ? [] : { path }))
      : [];
  const outcomesOf = (list: PathCandidate[]) =>
    list.flatMap((candidate) => {
      const outcome = isSkipped(candidate.path, excerpt) ? null : outcomeOfPath(codebase, candidate.path);
      return outcome ? [{ candidate, outcome }] : [];
    });
  const [gone] = [
    ...outcomesOf(candidatesOf(mention, excerpt)),
    ...outcomesOf(short).sort((a, b) => a.outcome.left - b.outcome.left),
  ];
  return { elsewhere, gone };
}
