// A stamp changes whenever its file does.

import fs from 'node:fs';
import { isAbsolute } from 'node:path';

/** Faster than `resolve`, which matters once for every file. */
export const absolutePathOf = (root: string, path: string) => (isAbsolute(path) ? path : `${root}/${path}`);

/** A number, as building a string would cost more than the stat. The odd factors keep two changes from cancelling out. */
export const stampOf = ({ ctimeMs, mtimeMs, size, ino }: fs.Stats): number =>
  ctimeMs + 0.618 * mtimeMs + 31.7 * size + 1013.3 * (ino % 2 ** 20);

export function currentStamp(root: string, path: string): number | null {
  try {
    // An error for a missing file would take longer than the call.
    const stats = fs.statSync(absolutePathOf(root, path), { throwIfNoEntry: false });
    return stats ? stampOf(stats) : null;
  } catch {
    return null;
  }
}

/** Whether a file is old enough to be indexed. It could change again within one tick of its file system's clock, and keep its stamp. Some tick only every two seconds. */
export const isSettled = (changedAt: number, now = Date.now()): boolean =>
  now - changedAt > (changedAt % 1000 === 0 ? 2000 : 20);
