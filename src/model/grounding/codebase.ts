import { shortHash } from '../../lib/base/hash.ts';
import type { Memoized } from '../../lib/base/memo.ts';
import type { Manifest, ManifestChange } from '../manifests/manifest.ts';
import type { Commit, GitHistory } from './git-history.ts';

/** The code and git history that lessons are checked against. Paths are from the root. */
export interface Codebase {
  /** Every file that git does not ignore. One may have been deleted since it was committed. */
  files(): readonly string[];
  /** Whether a file or folder is part of the checkout. */
  exists(path: string): boolean;
  isIgnored(path: string): boolean;
  /** A file's present text. Null if it cannot be read. */
  read(path: string): string | null;
  /** Its text just before the commit of this age. Empty if git does not have that. */
  readBefore(path: string, age: number): string;
  history: GitHistory;
  /** For files whose parts are lessons: the commit that wrote each line, by `lineKeyOf`. A line may stand twice. */
  blames: ReadonlyMap<string, ReadonlyMap<string, readonly { line: number; hash: string }[]>>;
  /** A manifest as it is on disk. Undefined if it is not there, and null if it is not valid. */
  manifestAt(path: string): Manifest | null | undefined;
  /** What happened to a manifest's keys, the newest first. */
  changesOf(path: string): readonly (ManifestChange & { age: number })[];
  /** Null if only paths are checked. The other checks take a search of all the code. */
  names: NameSearch | null;
  /** What cannot be known here, and why. */
  caveat: string | null;
}

/** A name that the repository declared, and declares no more. */
export interface LostName {
  /** The file that declared it. */
  path: string;
  /** The commit that removed it. Unset if none shows it, as before it is committed. */
  commit?: string;
  /** The name that this commit put in its place, and whether it changed nothing else there. */
  successor?: string;
  isSure?: boolean;
}

export interface NameSearch {
  /** The names that were looked for and that no code uses, each with whether running text in the code still has it. */
  unused: ReadonlyMap<string, boolean>;
  /** By `nameKeyOf`. */
  lost: ReadonlyMap<string, LostName>;
}

/** Stands for a name as the file at `path` means it. */
export const nameKeyOf = (name: string, path: string): string => `${name} ${path}`;

/** Identifies a line by its text, so that the key survives edits around it. */
export const lineKeyOf = (line: string): string => shortHash(line.trim(), 10);

export interface Reference {
  /** The reference as written, its offset in the item's editable text, and its line in the file, from 1. */
  text: string;
  offset: number;
  line: number;
  kind: 'path' | 'name' | 'command' | 'glob';
  state: 'there' | 'moved' | 'removed' | 'unknown';
  /** What it stands for: a path from the root, a name, a task or a glob. */
  path: string;
  /** For a name or a task, the file that declared it. For a glob, the last file that it matched. */
  declaredIn?: string;
  /** Another package's manifest that has a task of this name. */
  elsewhere?: string;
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

/** Words in an item's file that the repository proves wrong. */
export interface Occurrence {
  text: string;
  /** `offset` is within the item's text, or with `isInFrontMatter` within its file. `line` is in the file, from 1. */
  offset: number;
  line: number;
  isInFrontMatter?: boolean;
  /** The file that `line` and `offset` count in, if that is not the item's own. */
  file?: string;
  /** What the words refer to. Several occurrences of one path count once. */
  path: string;
  evidence: string;
  /** The replacement text, if that is sure. */
  correction?: string;
  /** The commits that made them wrong, besides the one that wrote them. Null for a change that is not committed. */
  causes: readonly (string | null)[];
  /** If another rule proves them wrong: the key of the mark that lets both stand. */
  pairKey?: string;
  /** The fault is its file's as a whole, and the item only carries the alert. */
  isOfFile?: boolean;
  /** If the fault is the length of their file: the client that cuts it off. */
  tooLongFor?: string;
  /** If conversations prove them wrong: the key of the suggestion that the correction settles. */
  suggestionKey?: string;
}

/** `kind` is the name of the alert's kind. */
export type Proof = Occurrence & { kind: string };

/** What checking against the codebase adds to an entry or a lesson. */
export interface Grounded extends Memoized {
  /** Its dead paths, which agents are warned of, and all that is proved wrong. Each is unset when empty, and omits what a person has allowed. */
  dead?: readonly Reference[];
  proofs?: readonly Proof[];
  origin?: Commit;
}

export const isDead = ({ state }: Reference): boolean => state === 'moved' || state === 'removed';

/** Whether a dead path was never right, as its file has always had other capitals. No commit broke it. */
export const isMiscased = ({ kind, state, commit }: Reference): boolean =>
  kind === 'path' && state === 'moved' && commit === undefined;

/** An item's date, or else that of the commit that wrote it. Decay uses only the former. */
export const dateOf = ({ date, origin }: { date: number | null } & Grounded): number | null =>
  date ?? origin?.date ?? null;
