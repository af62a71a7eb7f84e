import fs from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { writeAtomically } from './disk.ts';

/** A file that holds one list of strings under `key`. */
function stateList(name: string, key: string) {
  const schema = z.looseObject({ schema_version: z.literal(SCHEMA_VERSION) });
  return {
    read(stateFolder: string): Set<string> | null {
      try {
        return new Set(
          z
            .array(z.string())
            .parse(schema.parse(JSON.parse(fs.readFileSync(join(stateFolder, name), 'utf8')))[key]),
        );
      } catch {
        return null;
      }
    },
    save(stateFolder: string, values: Iterable<string>): void {
      try {
        fs.mkdirSync(stateFolder, { recursive: true, mode: 0o700 });
        const bytes = Buffer.from(JSON.stringify({ schema_version: SCHEMA_VERSION, [key]: [...values] }));
        writeAtomically(join(stateFolder, name), bytes, 0o600);
      } catch {
        // With a read-only home, nothing is marked as new and the question is asked again.
      }
    },
  };
}

/** The ids that were on the lists when the app was last closed. */
export const lastVisit = stateList('visit.json', 'seen');

/** The commands that the user has agreed to run in this repository. */
export const consents = stateList('consents.json', 'commands');

export function agreeTo({ stateFolder }: { stateFolder: string }, commands: readonly string[]): void {
  consents.save(stateFolder, new Set([...(consents.read(stateFolder) ?? []), ...commands]));
}

/** The folders outside the repository that the user has let assay write in. */
export const writableFolders = stateList('folders.json', 'folders');

/** `<server> <company> <issue>` for each Paperclip issue that holds this repository's learnings. */
export const containers = stateList('paperclip.json', 'containers');
