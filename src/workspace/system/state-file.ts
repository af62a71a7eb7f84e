import fs from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { formatTime } from '../../lib/base/time.ts';
import { time } from '../../lib/formats/lenient-fields.ts';
import { makeFolder, tryOr, writeAtomically } from './disk.ts';

/** Reads a JSON state file. Null if it is missing, damaged or of another schema version. */
export function readState<Shape extends z.ZodRawShape>(path: string, shape: Shape) {
  const schema = z.object({ schema_version: z.literal(SCHEMA_VERSION) }).and(z.object(shape));
  return tryOr(() => schema.parse(JSON.parse(fs.readFileSync(path, 'utf8'))), null);
}

export function saveState(path: string, fields: object): void {
  try {
    makeFolder(dirname(path), 0o700);
    writeAtomically(path, Buffer.from(JSON.stringify({ schema_version: SCHEMA_VERSION, ...fields })), 0o600);
  } catch {
    // With a read-only home, nothing is marked as new and the question is asked again.
  }
}

/** A state file with one list of strings under `key`. */
const stateList = (name: string, key: string) => ({
  read(stateFolder: string): Set<string> | null {
    const state = readState(join(stateFolder, name), { [key]: z.array(z.string()) });
    return state && new Set(state[key]);
  },
  save: (stateFolder: string, values: Iterable<string>): void =>
    saveState(join(stateFolder, name), { [key]: [...values] }),
});

/** When the app was last closed, and the ids of its items and its todos. An earlier release may have saved only `seen`. */
export const lastVisit = {
  read: (stateFolder: string) =>
    readState(join(stateFolder, 'visit.json'), {
      seen: z.array(z.string()),
      at: time,
      todos: z.array(z.string()).optional(),
    }),
  save: (stateFolder: string, { at, ...ids }: { at: number; seen: string[]; todos?: string[] }): void =>
    saveState(join(stateFolder, 'visit.json'), { ...ids, at: formatTime(at) }),
};

/** The commands that the user has agreed to run in this repository. */
export const consents = stateList('consents.json', 'commands');

/** `code <command>` or `conversations <command>` for each reader that the user has agreed to send those. */
export const readerConsents = stateList('readers.json', 'agreed');

/** The folders outside the repository that the user has let assay write in. */
export const writableFolders = stateList('folders.json', 'folders');

/** `<server> <company> <issue>` for each Paperclip issue that holds this repository's learnings. */
export const containers = stateList('paperclip.json', 'containers');

/** The state folders of linked worktrees with decisions. Git forgets a removed worktree. */
export const worktreeFolders = stateList('worktrees.json', 'folders');
