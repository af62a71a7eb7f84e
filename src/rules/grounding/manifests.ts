// Finds the manifests that speak for a folder, and what became of their keys.

import { posix } from 'node:path';
import { groupsOf } from '../../lib/base/groups.ts';
import { memoize } from '../../lib/base/memo.ts';
import type { Codebase } from '../../model/grounding/codebase.ts';
import { eventsByPath } from '../../model/grounding/git-history.ts';
import { manifestFormatOf } from '../../model/manifests/formats.ts';
import type { Manifest, ManifestSection } from '../../model/manifests/manifest.ts';

/** The folder of a file. Empty for the root. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

/** A folder and those above it, the nearest first. */
export const foldersUpFrom = (folder: string): string[] =>
  folder === '' ? [''] : [folder, ...foldersUpFrom(folderOf(folder))];

export const isBelow = (folder: string, path: string): boolean =>
  folder === '' || path.startsWith(`${folder}/`);

/** The project's manifests, by folder: those that exist, and those that history knows. */
const pathsByFolder = memoize((codebase: Codebase) => {
  const paths = new Set(
    [...codebase.files(), ...eventsByPath(codebase.history).keys()].filter(manifestFormatOf),
  );
  return groupsOf(paths, folderOf);
});

/** The present and former manifests in a folder. */
export const manifestPathsIn = (codebase: Codebase, folder: string): readonly string[] =>
  pathsByFolder(codebase).get(folder) ?? [];

export interface ManifestFile extends Manifest {
  path: string;
}

export const manifestsOf = memoize((codebase: Codebase): ManifestFile[] =>
  [...pathsByFolder(codebase).values()].flat().flatMap((path) => {
    const manifest = codebase.manifestAt(path);
    return manifest ? { ...manifest, path } : [];
  }),
);

/** Samples and test data have manifests of their own, which say nothing of the project. */
const SAMPLE =
  /(?:^|\/)(?:\.\w+|_*(?:tests?|fixtures?|testdata|examples?|samples?|templates?|vendor|third.party|demos?)_*)\//i;

/** The project's own manifests that cannot be parsed. */
export const invalidManifestsOf = (codebase: Codebase): string[] =>
  [...pathsByFolder(codebase).values()]
    .flat()
    .filter((path) => !SAMPLE.test(path) && codebase.manifestAt(path) === null);

/** The instructions in such a folder are about a made-up project. */
const FIXTURE = /(?:^|\/)_*(?:fixtures?|testdata|templates?)_*\//i;

/** The manifests of a text about `folder`. Any of `related` can bear it out, and only `own` can prove it wrong. */
export function manifestsFor(codebase: Codebase, folder: string): Record<'own' | 'related', ManifestFile[]> {
  const above = foldersUpFrom(folder);
  const related = manifestsOf(codebase)
    .filter(({ path }) => above.includes(folderOf(path)) || isBelow(folder, path))
    .sort((a, b) => a.path.length - b.path.length);
  const isOwn = ({ path }: ManifestFile) =>
    above.includes(folderOf(path))
      ? !FIXTURE.test(`${posix.relative(`/${folderOf(path)}`, `/${folder}`)}/`)
      : !SAMPLE.test(posix.relative(`/${folder}`, `/${path}`));
  return { related, own: related.filter(isOwn) };
}

const changesByKey = memoize((changes: ReturnType<Codebase['changesOf']>) =>
  groupsOf(changes, ({ section, key }) => `${section} ${key}`),
);

/** What happened to one key of a manifest, the newest first. */
export const changesOfKey = (codebase: Codebase, path: string, section: ManifestSection, key: string) =>
  changesByKey(codebase.changesOf(path)).get(`${section} ${key}`) ?? [];
