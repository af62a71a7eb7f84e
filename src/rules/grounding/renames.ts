// Reads a commit's diff for the removal of a declaration, and for the name that took its place.

import { includesAll } from '../../lib/base/groups.ts';
import { termsOf } from '../search/terms.ts';
import { isDeclaredOn } from './declarations.ts';

interface Hunk {
  /** The file before and after. */
  from: string;
  to: string;
  removed: string[];
  added: string[];
}

/** Parses a patch without context lines. */
export function hunksIn(patch: string): Hunk[] {
  return patch.split(/^diff --git /m).flatMap((file) => {
    const [head = '', ...hunks] = file.split(/^@@ .*\n/m);
    const [from = '', to = ''] = [/^--- a\/([^\t\n]+)/m, /^\+\+\+ b\/([^\t\n]+)/m].map(
      (line) => line.exec(head)?.[1],
    );
    return hunks.map((hunk) => {
      const linesWith = (sign: string) =>
        hunk.split(/\r?\n/).flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []));
      return { from, to, removed: linesWith('-'), added: linesWith('+') };
    });
  });
}

/** What stands in `other` where `line` has the name, if the lines start alike. */
function replacementIn(line: string, name: string, other: string): string | undefined {
  const start = line.slice(0, line.indexOf(name));
  const word = /^\w+$/.test(name) ? /^\w+/ : /^[^"'`\s]+/;
  return line.includes(name) && other.startsWith(start)
    ? word.exec(other.slice(start.length))?.[0]
    : undefined;
}

/** These words negate a variable, or have a bundler send its value to the browser. */
const CHANGES_MEANING = /^(?:NOT?|DISABLE|SKIP|PUBLIC|VITE|REACT|VUE|GATSBY)$/;

/** A variable's name says what its value means, as in `TIMEOUT_MS` and `NO_CACHE`, so it may only become more specific. */
function keepsMeaning(name: string, successor: string): boolean {
  const [before, after] = [name.split('_'), successor.split('_')];
  return (
    /[a-z]/.test(name) ||
    (before.at(-1) === after.at(-1) &&
      includesAll(after, before) &&
      !after.some((word) => !before.includes(word) && CHANGES_MEANING.test(word)))
  );
}

export interface Removal extends Pick<Hunk, 'from' | 'to'> {
  successor?: string;
  /** The hunk changed nothing but the name. */
  isSure?: boolean;
}

/** Null if these hunks remove no declaration of the name, or write it again. */
export function removalIn(hunks: readonly Hunk[], name: string): Removal | null {
  const hunk = hunks.find(({ from, removed }) => removed.some((line) => isDeclaredOn(line, name, from)));
  if (!hunk || hunks.some(({ to, added }) => added.some((line) => isDeclaredOn(line, name, to)))) return null;
  const { from, to, removed, added } = hunk;
  const line = removed.find((each) => isDeclaredOn(each, name, from)) as string;
  const candidates = added.flatMap((other) => {
    const word = replacementIn(line, name, other);
    return word && isDeclaredOn(other, word, to) && !removed.some((old) => isDeclaredOn(old, word, from))
      ? word
      : [];
  });
  const isAlike = (word: string) => termsOf(word).some((term) => termsOf(name).includes(term));
  const isOnlyChange = (word: string) => removed.join('\n').replaceAll(name, word) === added.join('\n');
  // In a line as bare as `API_KEY=`, any other name would fit.
  const renamed = candidates.find(
    (word) => isOnlyChange(word) && (isAlike(word) || /\w/.test(line.replace(name, ''))),
  );
  const likely = candidates.filter((word) => isAlike(word) && added.includes(line.replaceAll(name, word)));
  const successor = renamed ?? (likely.length === 1 ? likely[0] : undefined);
  return { from, to, successor, isSure: renamed !== undefined && keepsMeaning(name, renamed) };
}
