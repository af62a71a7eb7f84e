// Which items the reviewer has had on their list before. Disposable: without it, nothing is marked as new.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { SCHEMA_VERSION } from '../model/limits.ts';
import { writeAtomically } from './disk.ts';

const visitSchema = z.object({ schema_version: z.literal(SCHEMA_VERSION), seen: z.array(z.string()) });

const pathIn = (stateFolder: string) => join(stateFolder, 'visit.json');

export function readLastVisit(stateFolder: string): Set<string> | null {
  try {
    return new Set(visitSchema.parse(JSON.parse(fs.readFileSync(pathIn(stateFolder), 'utf8'))).seen);
  } catch {
    return null;
  }
}

export function saveVisit(stateFolder: string, seen: readonly string[]): void {
  try {
    fs.mkdirSync(stateFolder, { recursive: true, mode: 0o700 });
    const bytes = Buffer.from(JSON.stringify({ schema_version: SCHEMA_VERSION, seen }));
    writeAtomically(pathIn(stateFolder), bytes, randomBytes(4).toString('hex'), 0o600);
  } catch {
    // A read-only home must not turn quitting into an error.
  }
}
