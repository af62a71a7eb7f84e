// Finds the project's knowledge files that have no fixed place.

import { posix } from 'node:path';
import { memoize } from '../../lib/base/memo.ts';
import { PERSONAL_KEY } from '../../model/paths.ts';
import { discoverFiles } from '../../snapshot/discovery/discover.ts';
import { FILE_FORMATS, matcherFor } from '../../snapshot/discovery/matching.ts';
import type { Checkout, Discovery } from '../../snapshot/discovery/types.ts';
import { lessonsKeyed } from '../../snapshot/indexes.ts';
import { fixedPlaceAt } from '../../snapshot/layout.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { extentOf } from '../../stores/skills/store.ts';
import { ALWAYS_LOADED, checkoutOf, wholeCheckoutOf } from './checkout.ts';
import type { WorkspaceOptions } from './reader.ts';

/** Other tools' files with a reviewed lesson. Only those can contain one that assay serves. */
function reviewedFilesOf(snapshot: Snapshot): string[] {
  const { marks, config } = snapshot;
  const { matchOf } = matcherFor(config.stores);
  const isElsewhere = (key: string) => lessonsKeyed(snapshot, key).some(({ loading }) => !loading);
  const paths = Object.keys(marks.reviews)
    .filter((key) => !key.startsWith(PERSONAL_KEY) && !isElsewhere(key))
    .map((key) => key.replace(/#[^#/]*$/, ''));
  const kept = [...new Set(paths)].filter((path) => matchOf(path)?.format.isOnDemand);
  // The host itself loads what these files import.
  return kept.length > 0 ? [...kept, ...ALWAYS_LOADED] : [];
}

export async function discoverFor(
  root: string,
  snapshot: Snapshot,
  { onlyServes }: WorkspaceOptions,
  listed?: Promise<Checkout>,
): Promise<Discovery> {
  const { layout, config } = snapshot;
  const checkout = onlyServes
    ? checkoutOf(root, reviewedFilesOf(snapshot))
    : await (listed ?? wholeCheckoutOf(root));
  const isKept = (path: string) =>
    [path, PERSONAL_KEY + extentOf(path)].some((key) => Object.hasOwn(snapshot.marks.reviews, key));
  const hasFixedPlace = (path: string) => fixedPlaceAt(layout, path) !== undefined;
  return discoverFiles(checkout, matcherFor(config.stores), hasFixedPlace, onlyServes ? undefined : isKept);
}

const withParents = (folder: string): string[] =>
  folder === '.' ? [folder] : [folder, ...withParents(posix.dirname(folder))];

/** Where new files are likely to appear: beside the known ones, and in each tool's folder. */
export const foldersToWatch = memoize(({ files }: Discovery): string[] => {
  const names = [...files].flatMap(([path, { routes }]) => [path, ...routes.map(({ name }) => name)]);
  const folders = [...names.map(posix.dirname), ...FILE_FORMATS.map(({ folder }) => folder || '.')];
  return [...new Set([...new Set(folders)].flatMap(withParents))];
});
