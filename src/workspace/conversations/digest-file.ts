// The file of digests in the user's state folder. It is no cache, as it outlasts the conversations.

import fs from 'node:fs';
import * as z from 'zod';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { memoizeLast } from '../../lib/base/memo.ts';
import { type Digest, digestSchema } from '../../model/conversations/digest.ts';
import { slug } from '../../model/paths.ts';
import type { Machine } from '../../stores/store.ts';
import { currentStamp } from '../cache/stamps.ts';
import { readState, saveState } from '../system/state-file.ts';

export interface Kept {
  digests: Digest[];
  /** Hashes of the paths of other repositories' conversations, so that those are not opened again. */
  others: string[];
}

/** Worktrees share the file, and a store in a subfolder has its own. */
export const digestFileOf = (personalFolder: string, { root, top }: Machine): string =>
  `${personalFolder}/conversations${slug(root.slice(top.length)).replace(/^./, '-$&')}.json`;

const readVersion = memoizeLast(
  (path: string, _stamp: unknown): Kept =>
    readState(path, { digests: z.array(digestSchema()), others: z.array(z.string()) }) ?? {
      digests: [],
      others: [],
    },
);

/** Returns the same object until the file changes. */
export const readDigests = (path: string): Kept => readVersion(path, currentStamp('/', path));

/** Leaves the file of a newer assay as it is. */
export function saveDigests(path: string, kept: Kept): void {
  const version = /^\{"schema_version":(\d+)/.exec(
    fs.existsSync(path) ? fs.readFileSync(path, 'utf8') : '',
  )?.[1];
  if (Number(version ?? 0) <= SCHEMA_VERSION) saveState(path, kept);
}
