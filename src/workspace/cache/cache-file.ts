import fs from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { makeFolder, writeAtomically } from '../system/disk.ts';
import { cacheFolderOf } from '../system/environment.ts';

const VERSION = 1;

/** Texts by name that took long to get from git. One that is missing, damaged or of another version is empty. */
export function readCache(root: string, name: string): Map<string, string> {
  try {
    const schema = z.object({
      schema_version: z.literal(VERSION),
      texts: z.array(z.tuple([z.string(), z.string()])),
    });
    return new Map(schema.parse(JSON.parse(fs.readFileSync(join(cacheFolderOf(root), name), 'utf8'))).texts);
  } catch {
    return new Map();
  }
}

export function writeCache(root: string, name: string, texts: Iterable<[string, string]>): void {
  try {
    makeFolder(cacheFolderOf(root), 0o700);
    const bytes = Buffer.from(JSON.stringify({ schema_version: VERSION, texts: [...texts] }));
    writeAtomically(join(cacheFolderOf(root), name), bytes, 0o600);
  } catch {
    // Without it the next run is only slower.
  }
}
