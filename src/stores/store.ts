// The interface of a store. To add one, add a folder here and a line in all.ts.

import type { Problem } from '../lib/base/errors.ts';
import type { Content } from '../lib/formats/encoding.ts';
import type { Entry, Original } from '../model/lessons/entry.ts';
import type { Lesson, Part, StoreFile } from '../model/lessons/lesson.ts';
import type { FileStep, RecordFormat, RecordsStep, Step } from '../model/plan/plan.ts';
import type { Scope } from '../model/vocabulary.ts';

/** What a store may look at to find its places. */
export interface Machine {
  root: string;
  /** The top of the repository, or else the root. */
  top: string;
  /** The checkout that a worktree belongs to. Otherwise the top of the repository, or the root. */
  mainRoot: string;
  /** The bare repository that a worktree belongs to, if it does. */
  bareFolder?: string;
  worktrees?: string[];
  /** `owner-repo`, from the address of `origin`. */
  originSlug: string;
  home: string;
  env: Record<string, string | undefined>;
  list(folder: string): string[];
  read(path: string): string | null;
  /** Whether a file that was read began with a byte order mark, which `read` strips. */
  hasByteOrderMark?(path: string): boolean;
  /** Resolves symbolic links. */
  follow(path: string): string;
}

/** A folder, and which of its files count. It need not exist yet. */
export interface Place {
  scope: Scope;
  /** Relative to the root (`.`). Only a personal place may be absolute. */
  folder: string;
  /** Tested against a file's path below the folder. */
  files: RegExp;
  /** A prefix that tells its files' names from those in the store's other places. */
  name?: string;
  /** Its subfolders are read too, apart from hidden ones. */
  isTree?: boolean;
  /** Each file contains many records, so the size limit is higher. */
  isShared?: boolean;
}

/** A whole file whose lessons are parts of it, or that lists them, such as CLAUDE.md or MEMORY.md. */
export interface ContainerFile {
  store: string;
  path: string;
  file: Content;
}

export interface ParsedStoreFile {
  lessons?: Lesson[];
  container?: ContainerFile;
  faults?: string[];
  /** Problems that do not prevent listing or changing the file. */
  warnings?: string[];
}

/** The part of the snapshot that a store may read. */
export interface StoreContents {
  lessons: readonly Lesson[];
  containers: readonly ContainerFile[];
  entries: readonly Entry[];
}

export const containerAt = ({ containers }: StoreContents, path: string): ContainerFile | undefined =>
  containers.find((each) => each.path === path);

/** Empty if there is no such file. */
export const containerTextAt = (contents: StoreContents, path: string): string =>
  containerAt(contents, path)?.file.text ?? '';

export interface Store {
  /** The `store` of its lessons. */
  name: string;
  /** The tool that loads it by itself. Without one, assay serves its lessons. */
  loadedBy?: string;
  /** `curate` promotes into it, and may split, rescore and sweep its lessons. */
  isCurated?: boolean;
  /** Its own record formats, by the name that steps use. */
  formats?: Record<string, RecordFormat>;
  /** Empty for a store whose files are found by discovery. */
  placesOn(machine: Machine): Place[];
  /** `name` is the file's path below its place. Throws `Unreadable` for an unusable file. */
  read(source: StoreFile, name: string): ParsedStoreFile;
  /** Removes a lesson, `along` with others. `part` is what `restore` needs besides the lesson's file. */
  withdraw(
    lesson: Lesson,
    contents: StoreContents,
    along?: readonly { path: string }[],
  ): { steps: (FileStep | RecordsStep)[]; part?: Part };
  /** The reason follows the entry's name. `existing` are the lessons now in the original's file. */
  whyNotRestore(original: Original, existing: readonly Lesson[], contents: StoreContents): string | null;
  restore(original: Original, existing: readonly Lesson[], contents: StoreContents): Step[];
  /** `text` is the whole file, or for a part only its words. */
  edit(lesson: Lesson, text: string, contents: StoreContents, now: number): Step[];
  /** Sets the fields that feedback changes. Without this, its lessons take no feedback. */
  recordUse?(lesson: Lesson, fields: Record<string, string | number>): Step[];
  facts?(lesson: Lesson, contents: StoreContents, now: number): Record<string, string | false | null>;
  /** A word or two for its row in a list. */
  remark?(lesson: Lesson, contents: StoreContents): string;
  problems?(contents: StoreContents): Problem[];
}

export type StoreMoves = Pick<Store, 'withdraw' | 'whyNotRestore' | 'restore'>;

/** The methods shared by stores with the same kind of file. */
export type StoreShape = StoreMoves & Pick<Store, 'read' | 'edit' | 'formats' | 'facts' | 'remark'>;
