// Finds the globs in a text, and what became of the files that one matched.

import { posix } from 'node:path';
import picomatch from 'picomatch';
import { memoize, memoizeRecent } from '../../lib/base/memo.ts';
import type { Codebase } from '../../model/grounding/codebase.ts';
import { commitAt, eventsByPath } from '../../model/grounding/git-history.ts';
import type { Excerpt, Outcome } from './excerpt.ts';
import { excuseFor } from './excuses.ts';
import type { Mention } from './mentions.ts';
import { firstAgeOf, outcomeOfPath, type PathOutcome } from './path-outcomes.ts';
import type { Piece } from './text-lines.ts';

/** More could take hours to match against one path. */
const MAX_WILDCARDS = 6;
const WORD = /(?<![^\s"'(=[])(?:[\w.@/*-]|\{[\w.,-]+\})+(?![^\s"'),;:\]])/g;
/** A folder, or more of a name than its extension. `*.log` speaks of any such file that there may be. */
const NARROW = /^[^*]*\w[^*]*\/|\w[^/]*\*[^/]*\.[\w{]|\*[^/]*\w\.[\w{]|\*\/[\w.-]+\/./;

/** Splits the globs of a scope, which are joined by commas. */
export const globsOfScope = (globs: string): string[] => globs.split(/, (?![^{]*\})/).filter(Boolean);

/** False for a glob that is empty, negated, too long or has too many wildcards. */
export const isMatchable = (glob: string): boolean =>
  glob.length <= 200 && glob.split(/\*+/).length <= MAX_WILDCARDS + 1 && !/^!|^$/.test(glob);

export const globsIn = (pieces: readonly Piece[]): Mention[] =>
  pieces
    .filter(({ text }) => text.includes('*'))
    .flatMap(({ text: source, offset, line, setting }) =>
      [...source.matchAll(WORD)].flatMap(({ 0: word, index }): Mention | [] => {
        const text = word.replace(/\.+$/, '');
        // In prose, stars are also emphasis.
        const isPlain = setting !== 'prose' || /^\w.*\/.*\.\w+$/.test(text);
        const isGlob = text.includes('*') && NARROW.test(text) && isPlain && !/^[/@]/.test(text);
        return isGlob ? { kind: 'glob', text, path: text, offset: offset + index, line, setting } : [];
      }),
    );

/** A glob for a folder also matches the files in it. */
export function matcherOf(glob: string): (path: string) => boolean {
  const bare = glob.replace(/\/$/, '');
  const isMatch = picomatch([bare, `${bare}/**`], { dot: true, literalBrackets: bare.includes('/[') });
  const [literal = ''] = bare.split(/\{.*\}|\[.*\]|\(.*\)|[*?/\\]/).sort((a, b) => b.length - a.length);
  return (path) => path.includes(literal) && isMatch(path);
}

const matchesNow = memoize((codebase: Codebase) =>
  memoizeRecent((glob: string) => {
    const isMatch = matcherOf(glob);
    return codebase.files().some((path) => isMatch(path) && codebase.exists(path));
  }, 4096),
);

/** The folder that took the place of `base` for all the files that moved, if there is one. */
function newBaseOf(base: string, outcomes: readonly PathOutcome[]): string | undefined {
  const bases = outcomes.flatMap(({ path, movedTo }) => {
    const below = path.slice(base.length);
    return movedTo ? (movedTo.endsWith(below) ? movedTo.slice(0, movedTo.length - below.length) : '') : [];
  });
  return base && bases.length > outcomes.length / 2 && new Set(bases).size === 1
    ? bases[0] || undefined
    : undefined;
}

/** Whether a glob is for a folder that is kept, though empty, as one for release notes is between releases. */
function waitsForFiles(codebase: Codebase, glob: string): boolean {
  const folder = /^([^*]+\/)\*\.\w+$/.exec(glob)?.[1];
  const left = folder ? codebase.files().filter((path) => path.startsWith(folder)) : [];
  return left.length > 0 && left.every((path) => /\/(?:\.|readme|config\.|_?template)[^/]*$/i.test(path));
}

interface GlobEnd {
  /** The age of the commit that took its last match, and one of those files. */
  age: number;
  lastMatch: string;
  /** The glob that matches those files where they are now. */
  movedTo?: string;
  /** That glob also matches files that were there before. */
  isWider: boolean;
}

/** How a glob lost its last match. Null if it matches a file, or never has. `folders` are those that it may be meant from. */
export function endOfGlob(codebase: Codebase, written: string, folders: readonly string[]): GlobEnd | null {
  const glob = written.replace(/^\.?\//, '');
  if (!isMatchable(glob)) return null;
  const isAnywhere = !glob.includes('/');
  const placed = (folder: string) => posix.join(folder, isAnywhere ? '**' : '', glob);
  if (folders.map(placed).some(matchesNow(codebase))) return null;
  for (const folder of folders) {
    const former = [...eventsByPath(codebase.history).keys()].filter(matcherOf(placed(folder)));
    // Files that git now ignores are still made.
    if (former.some(codebase.isIgnored)) return null;
    const outcomes = former
      .flatMap((path) => outcomeOfPath(codebase, path) ?? [])
      .sort((a, b) => a.left - b.left);
    const [last] = outcomes;
    if (!last) continue;
    const { base } = picomatch.scan(placed(folder));
    const newBase = newBaseOf(
      base,
      outcomes.filter(({ left }) => left === last.left),
    );
    const moved = newBase && newBase + placed(folder).slice(base.length);
    const movedTo =
      moved && matchesNow(codebase)(moved) ? posix.relative(`/${folder}`, `/${moved}`) : undefined;
    if (!movedTo && waitsForFiles(codebase, placed(folder))) return null;
    const wasThereBefore = (path: string) => firstAgeOf(codebase, path) > last.left;
    const isWider =
      Boolean(moved) &&
      codebase
        .files()
        .filter(matcherOf(moved as string))
        .some(wasThereBefore);
    return { age: last.left, lastMatch: last.path, movedTo, isWider };
  }
  return null;
}

export function resolveGlob(codebase: Codebase, excerpt: Excerpt, mention: Mention): Outcome | null {
  const { text, offset } = mention;
  const folders = [...new Set([excerpt.folder ?? '', ''])];
  const end = endOfGlob(codebase, text, folders);
  if (!end || excuseFor(excerpt, mention)) return null;
  // It may be a short form for files deeper down, unless it meant the lost ones when it was written.
  const isShort = matchesNow(codebase)(posix.join('**', text));
  if (excerpt.isWrittenAfter(offset, end.age) && (excerpt.isPortable || isShort || !/^[\w.].*\//.test(text)))
    return null;
  if (isShort && !end.movedTo) return null;
  const commit = commitAt(codebase.history, end.age);
  return {
    state: end.movedTo ? 'moved' : 'removed',
    path: text,
    declaredIn: end.lastMatch,
    commit,
    since: commit?.hash,
    movedTo: end.movedTo,
    correction:
      end.movedTo && !end.isWider && !excerpt.isWrittenAfter(offset, end.age) && !/\s/.test(end.movedTo)
        ? end.movedTo + (text.endsWith('/') ? '/' : '')
        : undefined,
  };
}
