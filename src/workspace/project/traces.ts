// Where a secret may have been copied to.

import fs from 'node:fs';
import { resolve } from 'node:path';
import { naming } from '../../lib/base/errors.ts';
import { LIMITS } from '../../lib/base/limits.ts';
import { type Content, encode, withText } from '../../lib/formats/encoding.ts';
import { redacted } from '../../lib/text/redaction.ts';
import { AGENTS_FOLDER } from '../../model/paths.ts';
import { holding } from '../commit/application.ts';
import { isLink } from '../system/confinement.ts';
import { entriesIn, readFile, writeAtomically } from '../system/disk.ts';
import { cacheFolderOf } from '../system/environment.ts';
import { git } from '../system/git.ts';
import { acquireLock } from '../system/lock.ts';
import type { Workspace } from '../workspace.ts';

function filesUnder(folder: string): string[] {
  return entriesIn(folder).flatMap((found) => {
    const path = `${folder}/${found.name}`;
    return found.isDirectory() ? filesUnder(path) : found.isFile() ? path : [];
  });
}

export interface Trace {
  path: string;
  before: Content;
  after: Content;
}

function traceIn(root: string, path: string, secrets: readonly string[]): Trace[] {
  const before = isLink(resolve(root, path))
    ? null
    : naming(path, () => readFile(resolve(root, path), LIMITS.sharedFileBytes))?.content;
  const text = before && redacted(before.text, secrets);
  return before && text && text !== before.text ? [{ path, before, after: withText(before, text) }] : [];
}

/** In these files, and in all under .agents/. */
export function tracesIn(root: string, paths: readonly string[], secrets: readonly string[]): Trace[] {
  const own = filesUnder(`${root}/${AGENTS_FOLDER}`).map((path) => path.slice(root.length + 1));
  return [...new Set([...paths, ...own])].flatMap((path) => traceIn(root, path, secrets));
}

/** The journal, deliveries and unsaved edits keep all but the secrets, so earlier decisions can still be undone. */
export function scrubOwnFiles(
  { root, stateFolder, index }: Workspace,
  secrets: readonly string[],
  except: readonly string[],
): Promise<void> {
  return holding(acquireLock(stateFolder), async () => {
    for (const file of filesUnder(stateFolder).filter((path) => !except.includes(path)))
      for (const { path, after } of traceIn(root, file, secrets)) writeAtomically(path, encode(after), 0o600);
    index.forget();
    fs.rmSync(cacheFolderOf(root), { recursive: true, force: true });
  });
}

/** The commits, on any branch, that add or remove one of the secrets. Null if git cannot say. */
export function commitsHolding(root: string, secrets: readonly string[]): string[] | null {
  const found = secrets.map((secret) =>
    git(root, 'log', '--all', '--format=%h', `-S${secret.trim().split(/\s/, 1)[0]}`),
  );
  return found.includes(null) ? null : [...new Set(found.join('\n').split('\n').filter(Boolean))];
}
