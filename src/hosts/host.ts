import type { HostName } from '../model/vocabulary.ts';
import type { SizeLimit } from '../rules/context/request.ts';
import type { Machine } from '../stores/store.ts';
import type { HookEvent, Moment } from './events.ts';
import type { Gathering } from './loading.ts';
import type { Registration } from './registration.ts';

/** How a host asks for context. */
export interface Hooks {
  /** The project's settings that can hold hooks. The first is shared, and a second is one person's. */
  files: readonly [string, string?];
  userFile(machine: Machine): string;
  allowsComments?: boolean;
  /** Each event that assay answers, with the tools that it is limited to. */
  events: Readonly<Record<string, string | null>>;
  /** How many of its units of time make a second. */
  unitsPerSecond: number;
  /** The longest answer that reaches the model whole. */
  limit: SizeLimit;
  /** Null for an event that calls for nothing. */
  momentOf(event: HookEvent): Moment | null;
  /** The events at which it passes plain output on. The others take JSON. */
  plainEvents: readonly string[];
  /** Why it would not run the project's hooks when started in this folder. */
  obstacle(machine: Machine, folder: string): string | null;
  /** What a person must do once, and assay cannot see. */
  advice?: string;
}

/** An agent client. */
export interface Host {
  name: HostName;
  label: string;
  /** The instruction file to make for it, where it loads none. */
  instructionFile: string;
  /** Files and folders that show it to be in use: in the project, and in the home folder. */
  signs: { project: readonly string[]; home: readonly string[] };
  /** What it puts into a conversation that starts in this folder. */
  load(machine: Machine, folder: string): Gathering;
  /** Null for a host that gets lessons through its instruction file. */
  hooks: Hooks | null;
  mcp: Registration;
}
