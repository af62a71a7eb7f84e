import type { SizeLimit } from '../model/lessons/delivery.ts';
import type { Machine } from '../stores/store.ts';
import type { EventReader } from './events.ts';
import type { LoadedFiles } from './loaded-files.ts';
import type { Skills } from './skills.ts';

/** How assay's MCP server is entered in a host's settings. */
export interface Registration {
  /** Candidate settings files. The first that exists is used, or else the first. */
  files: readonly [string, ...string[]];
  /** Adds the server, unless one of that name exists. */
  added(text: string): string;
  /** Removes the server, unless a person wrote the entry. */
  removed(text: string): string;
}

export interface InstalledHook {
  /** The absolute path of the settings. */
  file: string;
  isUsers: boolean;
  event: string;
  /** The tools that it is limited to. Empty for all. */
  matcher: string;
  /** The index of its group, and its index in that group. */
  position: readonly [number, number];
  /** Its `name`, or else its command. */
  id: string;
}

/** How a host asks for context. */
export interface Hooks extends EventReader {
  /** The project's settings files for hooks: the shared one, then any personal one. */
  files: readonly [string, string?];
  userFile(machine: Machine): string;
  allowsComments?: boolean;
  /** Each event that assay answers, with the tools that it is limited to. */
  events: Readonly<Record<string, string | null>>;
  /** The event before a shell command, and the name of that tool. */
  shell: { event: string; matcher: string };
  /** Converts seconds to its timeout unit. */
  unitsPerSecond: number;
  /** The longest answer that reaches the model whole. */
  limit: SizeLimit;
  /** The events that accept plain text output. The others need JSON. */
  plainEvents: readonly string[];
  /** Why it would not run this hook when started in this folder. Null if it would. */
  whyOff(machine: Machine, folder: string, hook: InstalledHook): string | null;
  /** A manual setup step that assay cannot check. */
  advice?: string;
}

/** The location of one kind of instruction file. They are listed in any folder, even if not loaded. */
export interface RuleFiles {
  /** Relative to the project folder that they are about. Empty for that folder itself. */
  folder: string;
  /** Tested against the path below `folder`. */
  files: RegExp;
  /** The files are personal, unless git tracks them. */
  isLocal?: boolean;
  /** The front matter that limits such a file to these globs, and the name's ending that the tool needs. */
  scoping?: { extension: string; fieldsFor(globs: readonly string[], description: string): string[] };
}

/** A tool that loads instruction files. */
export interface Loader {
  label: string;
  /** `recorded` from the requests of the real client, or only read in its documentation. */
  source: 'recorded' | 'documented';
  ruleFiles: readonly RuleFiles[];
  /** The files loaded by a conversation that starts in `start` and then reads a file in `visited`, at or below it. */
  load(machine: Machine, start: string, visited?: string): LoadedFiles;
}

/** An agent client that `--host` can name. */
export interface Host extends Loader {
  name: string;
  /** The environment variables that it sets for the commands that it runs. */
  shellVariables: readonly string[];
  /** Files and folders that show that it is in use. */
  signs: { project: readonly string[]; home: readonly string[] };
  skills: Skills;
}

/** A host that `assay init` can set up. */
export interface InstallableHost extends Host {
  /** The instruction file to create for it, where it loads none. */
  instructionFile: string;
  /** How it is made to load a further file at the start: by `@file`, or by a list in its settings. */
  moreFiles?: 'import' | { files: readonly [string, ...string[]]; key: string };
  /** Null for a host that gets lessons through its instruction file. */
  hooks: Hooks | null;
  mcp: Registration;
}
