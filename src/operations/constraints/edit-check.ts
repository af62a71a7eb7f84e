// Stops an agent's edit that would break a constraint. It runs before every edit, so it reads as little as it can.

import { isAbsolute, join, posix, resolve } from 'node:path';
import { isWithin, slashed } from '../../lib/base/paths.ts';
import { parseConfig } from '../../model/config-file.ts';
import { parseConstraintIndex } from '../../model/constraints/constraint.ts';
import type { Edit } from '../../model/constraints/edit.ts';
import { CONFIG, CONSTRAINT_INDEX } from '../../model/paths.ts';
import { checkEdit, loosensGuards, waiversAddedBy } from '../../rules/detectors/edits.ts';
import { projectFiles } from '../../workspace/project/files.ts';
import { realPathOf } from '../../workspace/system/confinement.ts';
import { exists, textOrNull } from '../../workspace/system/disk.ts';
import { findRootFrom, isFolder } from '../../workspace/system/environment.ts';
import { rootInWorktreeOf } from '../../workspace/system/machine.ts';
import { refuse } from './hook-refusal.ts';

function existingFolderOf(path: string): string {
  const folder = posix.dirname(path);
  return isFolder(folder) || folder === path ? folder : existingFolderOf(folder);
}

/** Resolves symbolic links in the part of the path that exists. */
function resolveLinks(path: string): string {
  const folder = existingFolderOf(path);
  return slashed(realPathOf(path) ?? posix.join(realPathOf(folder) ?? folder, posix.relative(folder, path)));
}

/** The path of the file that the host will write. */
function completedPath({ path, isCompleted }: Edit, folder: string): string {
  const written = slashed(resolve(folder, path));
  if (!isCompleted || isAbsolute(path) || exists(written)) return written;
  const [only, other] = projectFiles(folder).filter(
    (each) => each.endsWith(slashed(path)) && posix.basename(each) === posix.basename(written),
  );
  return only && !other ? slashed(resolve(folder, only)) : written;
}

function refusalsIn(root: string, edits: readonly Edit[]): string[] {
  const index = textOrNull(join(root, CONSTRAINT_INDEX));
  if (index === null && !edits.some(({ path }) => path.endsWith(CONFIG))) return [];
  const inRoot = edits.flatMap((edit) => {
    const base = rootInWorktreeOf(root, existingFolderOf(edit.path));
    // A worktree that has its own constraints is judged by those.
    if (!isWithin(base, edit.path) || (base !== root && exists(join(base, CONSTRAINT_INDEX)))) return [];
    return {
      edit: { ...edit, path: posix.relative(base, edit.path) },
      readCurrent: () => textOrNull(edit.from ?? edit.path),
    };
  });
  if (inRoot.some(({ edit, readCurrent }) => loosensGuards(edit, readCurrent)))
    return [
      'assay refused this edit, as only a person may switch off a constraint or a review. Nothing was written. Ask the user.',
    ];
  const config = textOrNull(join(root, CONFIG));
  if (index === null || (config !== null && !parseConfig(config).config.constraints.stop_edits)) return [];
  const constraints = parseConstraintIndex(index).constraints.filter(({ status }) => status === 'active');
  const violations = inRoot.flatMap(({ edit, readCurrent }) => [
    ...checkEdit(constraints, edit, readCurrent).violations,
    ...waiversAddedBy(constraints, edit, readCurrent),
  ]);
  return violations.length > 0 ? [refuse(root, 'edit', violations)] : [];
}

/** Returns why the edits are refused, or ''. In a monorepo, the store nearest to each file applies too. */
export function whyNotEdits(given: readonly Edit[], project: string, folder: string): string {
  const edits = given.map((edit) => ({
    ...edit,
    path: resolveLinks(completedPath(edit, folder)),
    from: edit.from && resolveLinks(slashed(resolve(folder, edit.from))),
  }));
  const starts = [project, ...edits.map(({ path }) => existingFolderOf(path))];
  return [...new Set(starts.map((start) => slashed(findRootFrom(start))))]
    .flatMap((root) => refusalsIn(root, edits))
    .join('\n\n');
}
