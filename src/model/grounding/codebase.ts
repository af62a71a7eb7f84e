import { shortHash } from '../../lib/base/hash.ts';
import type { Memoized } from '../../lib/base/memo.ts';
import type { Commit, GitHistory } from './git-history.ts';

/** The code and git history that lessons are checked against. Paths are from the root. */
export interface Codebase {
  /** Every file that git does not ignore. One may have been deleted since it was committed. */
  files(): readonly string[];
  /** Whether a file or folder is part of the checkout. */
  exists(path: string): boolean;
  isIgnored(path: string): boolean;
  history: GitHistory;
  /** For files whose parts are lessons: the commit that wrote each line, by `lineKeyOf`. */
  blames: ReadonlyMap<string, Readonly<Record<string, string>>>;
  /** Identifiers that were looked for in the code, and not found. */
  absentNames: ReadonlySet<string>;
  /** What cannot be known here, and why. */
  caveat: string | null;
}

/** Identifies a line by its text, so that the key survives edits around it. */
export const lineKeyOf = (line: string): string => shortHash(line.trim(), 10);

export interface Reference {
  /** The reference as written, its offset in the item's editable text, and its line in the file, from 1. */
  text: string;
  offset: number;
  line: number;
  kind: 'path' | 'name';
  state: 'there' | 'moved' | 'removed' | 'unknown';
  /** The resolved path, from the root. */
  path: string;
  /** The commit that moved or removed it. Null if uncommitted. */
  commit?: Commit | null;
  /** The commit that first broke it. Earlier than `commit` if the path was moved, then removed. */
  since?: string;
  movedTo?: string;
  /** Why a person must check a move, which is then not followed. */
  doubt?: string;
  /** The replacement text, if a move can be followed. */
  correction?: string;
  /** Why its move or removal raises no alert. */
  excuse?: string;
}

/** What checking against the codebase adds to an entry or a lesson. */
export interface Grounded extends Memoized {
  /** Its dead references, except those that a person has allowed. Never empty. */
  dead?: readonly Reference[];
  origin?: Commit;
}

export const isDead = ({ state }: Reference): boolean => state === 'moved' || state === 'removed';

/** An item's date, or else that of the commit that wrote it. Decay uses only the former. */
export const dateOf = ({ date, origin }: { date: number | null } & Grounded): number | null =>
  date ?? origin?.date ?? null;
