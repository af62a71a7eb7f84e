// What a project states about itself in a package manifest, a task file or a formatter's config.

import { shortHash } from '../../lib/base/hash.ts';

export interface Manifest {
  /** The package's name. */
  name?: string;
  /** What each script, target or recipe runs. */
  tasks?: ReadonlyMap<string, string>;
  /** The version range of each dependency and runtime, in npm's syntax. Empty if it has none. */
  versions?: ReadonlyMap<string, string>;
  /** The values of each style setting, separated by commas. Overrides give it several. */
  settings?: ReadonlyMap<string, string>;
  /** The package manager that it asks for. */
  manager?: string;
}

const SECTIONS = ['tasks', 'versions', 'settings'] as const;

export type ManifestSection = (typeof SECTIONS)[number];

/** One key that a commit added, changed or removed. A task's value is a hash, since its text could hold a secret. */
export interface ManifestChange {
  section: ManifestSection;
  key: string;
  before?: string;
  after?: string;
}

export function changesBetween(before: Manifest, after: Manifest): ManifestChange[] {
  return SECTIONS.flatMap((section) => {
    const valueIn = (manifest: Manifest, key: string) => {
      const value = manifest[section]?.get(key);
      return value && section === 'tasks' ? shortHash(value, 10) : value;
    };
    const keys = new Set([...(before[section]?.keys() ?? []), ...(after[section]?.keys() ?? [])]);
    return [...keys]
      .filter((key) => before[section]?.get(key) !== after[section]?.get(key))
      .map((key) => ({ section, key, before: valueIn(before, key), after: valueIn(after, key) }));
  });
}
