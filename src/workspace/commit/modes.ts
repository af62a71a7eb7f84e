import fs from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { CONSTRAINT_INDEX, POOL, POOL_FOLDERS } from '../../model/paths.ts';

/** Only its owner may read what `ao` keeps so, or what lies outside the repository. */
export const modeForNew = (path: string) =>
  path.startsWith(`${POOL}/`) || path === CONSTRAINT_INDEX || isAbsolute(path) ? 0o600 : undefined;

/** `ao` fails to move an entry when the target folder is missing, so a pool always gets all four. */
export function createPoolFolders(root: string): void {
  fs.mkdirSync(dirname(join(root, POOL)), { recursive: true });
  for (const folder of POOL_FOLDERS) fs.mkdirSync(join(root, POOL, folder), { recursive: true, mode: 0o700 });
}
