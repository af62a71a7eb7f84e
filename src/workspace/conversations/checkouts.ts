// Whether a conversation is this repository's.

import { posix } from 'node:path';
import { foldersDownTo } from '../../hosts/machine-files.ts';
import { isWithin, slashed } from '../../lib/base/paths.ts';
import type { ReaderState } from '../../model/conversations/digest.ts';
import type { Machine } from '../../stores/store.ts';
import { exists } from '../system/disk.ts';
import { ownerAndNameIn } from '../system/machine.ts';

/** The root in each worktree, the innermost first. */
export function checkoutsOf({ root, top, mainRoot, bareFolder, worktrees = [] }: Machine): string[] {
  const tops = [top, ...(bareFolder ? [] : [mainRoot]), ...worktrees];
  return [...new Set(tops.map((each) => each + root.slice(top.length)))].sort((a, b) => b.length - a.length);
}

/** The checkout in which a conversation started. Null if it is another repository's. */
export function checkoutOf(machine: Machine, { folder, origin }: ReaderState): string | null {
  if (!posix.isAbsolute(folder) && !/^[a-z]:/i.test(folder)) return null;
  const start = machine.follow(posix.normalize(slashed(folder)));
  const checkout = checkoutsOf(machine).find((each) => isWithin(each, start));
  const slug = ownerAndNameIn(origin).join('-');
  // A clone that stood in a subfolder may be gone.
  if (checkout && start !== checkout && slug && slug !== machine.originSlug && !exists(start)) return null;
  // A folder with a `.git` of its own holds another repository.
  if (checkout)
    return foldersDownTo(start, checkout)
      .slice(1)
      .some((each) => exists(`${each}/.git`))
      ? null
      : checkout;
  // Git forgets a removed worktree, and only the address of its origin is left to go by.
  const isRemovedWorktree =
    machine.originSlug !== '' &&
    slug === machine.originSlug &&
    machine.root === machine.top &&
    !exists(start);
  return isRemovedWorktree ? start : null;
}
