import { dirname, isAbsolute, join } from 'node:path';
import { CONSTRAINT_INDEX, POOL, POOL_FOLDERS } from '../../model/paths.ts';
import { makeFolder } from '../system/disk.ts';

/** Only its owner may read what `ao` keeps so, or what lies outside the repository. */
export const modeForNew = (path: string) =>
  path.startsWith(`${POOL}/`) || path === CONSTRAINT_INDEX || isAbsolute(path) ? 0o600 : undefined;

/** `ao` fails to move an entry when the target folder is missing, so a pool always gets all four. */
export function createPoolFolders(root: string): void {
  makeFolder(dirname(join(root, POOL)));
  for (const folder of POOL_FOLDERS) makeFolder(join(root, POOL, folder), 0o700);
}
