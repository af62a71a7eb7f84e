import type { LoadFault } from '../../hosts/load-faults.ts';
import type { Range } from '../../lib/markdown/parse.ts';
import type { SkillDetails } from '../../model/lessons/lesson.ts';
import type { Scope } from '../../model/vocabulary.ts';
import type { FileFormat } from '../../stores/project/formats.ts';
import type { Machine } from '../../stores/store.ts';
import type { FormatMatch } from './matching.ts';

/** What discovery may read. Paths are relative to the root. */
export interface Checkout {
  machine: Machine;
  /** Every file that git does not ignore, and the local ones. */
  paths: readonly string[];
  isTracked(path: string): boolean;
  isIgnored(path: string): boolean;
  /** The file's real path, or why it is not read. Null if it does not exist. */
  follow(path: string): { path: string } | { fault: string } | null;
  read(path: string): string;
  /** What keeps a file of a folder from being read, and why. */
  whyUnreadable(folder: string, name: string): [path: string, fault: string] | null;
  hashOf(folder: string, names: readonly string[]): string;
}

/** One way by which a file reaches an agent. */
export interface FileRoute extends FormatMatch {
  /** The file that the tool opens. */
  name: string;
  how: 'itself' | 'link' | 'import' | 'generator';
}

export interface FileReader {
  tool: string;
  /** Worded to follow the tool's name. */
  when: string;
  /** The link or generated file by which the tool gets it. */
  as?: string;
  importer?: string;
  /** Set if it is loaded only for these files. */
  globs?: string;
  /** The file's lines that the tool does not get. */
  skipped?: readonly Range[];
  /** It is loaded once the tool reads a file in its folder. */
  isOnVisit?: boolean;
  /** Known only from the tool's documentation. */
  isDocumented?: boolean;
}

export interface DiscoveredFile {
  scope: Scope;
  format: FileFormat;
  routes: FileRoute[];
  readers: FileReader[];
  /** For a document behind pointers: the tools that the pointing files are written for. */
  pointedFor?: string[];
  skill?: SkillDetails;
  loadFaults?: LoadFault[];
}

export interface Discovery {
  /** By real path. */
  files: ReadonlyMap<string, DiscoveredFile>;
  faults: ReadonlyMap<string, string>;
}

export const EMPTY_DISCOVERY: Discovery = { files: new Map(), faults: new Map() };
