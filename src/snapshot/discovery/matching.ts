// Finds a path's format, from the built-in formats and the team's settings.

import { isAbsolute } from 'node:path';
import ignore from 'ignore';
import { LOADERS } from '../../hosts/all.ts';
import { memoize } from '../../lib/base/memo.ts';
import { type Config, SHAPES } from '../../model/config.ts';
import {
  type FileFormat,
  FORMATS_BY_SHAPE,
  OTHER_FORMATS,
  ruleFormat,
  SKILL_FORMATS,
} from '../../stores/project/formats.ts';
import { skillKindOf } from './skills.ts';

export interface FormatMatch {
  format: FileFormat;
  /** The project folder that the file is about. Empty for the whole project. */
  folder: string;
}

const HOST_FORMATS = LOADERS.flatMap(({ label, ruleFiles }) =>
  ruleFiles.map(({ folder, files, isLocal }) => ruleFormat(label, folder, files, { isLocal })),
);

/** The first match wins, so generators come first, and names that may be in any folder last. */
export const FILE_FORMATS: readonly FileFormat[] = [
  ...OTHER_FORMATS.filter(({ generator }) => generator),
  ...HOST_FORMATS.toSorted((a, b) => Number(a.folder === '') - Number(b.folder === '')),
  ...OTHER_FORMATS.filter(({ generator }) => !generator),
];

/** Whatever the settings say, no other file is read as knowledge, or written on a restore. */
export const READABLE = /(?:\.(?:mdc?|markdown|txt|jsonl|toml)|rules)$/i;
const OFF_LIMITS = /(?:^|\/)(?:\.git|\.\.|node_modules)\//i;

function matchOf(path: string, format: FileFormat): FormatMatch | null {
  const at = format.folder ? `/${path}`.indexOf(`/${format.folder}/`) : path.lastIndexOf('/') + 1;
  if (at < 0 || !format.files.test(path.slice(format.folder ? at + format.folder.length + 1 : at)))
    return null;
  return { format, folder: path.slice(0, Math.max(0, at - 1)) };
}

const globMatcher = (globs: readonly string[]) => {
  const filter = ignore({ ignoreCase: false, allowRelativePaths: true }).add(
    globs.map((glob) => glob.replace(/^\.\//, '/')),
  );
  return (path: string) => globs.length > 0 && filter.ignores(path);
};

export interface Matcher {
  matchOf(path: string): FormatMatch | null;
  isLeftOut(path: string): boolean;
}

export const matcherFor = memoize((settings: Config['stores']): Matcher => {
  const isExcluded = globMatcher(settings.exclude);
  const named = SHAPES.map((shape) => ({
    format: FORMATS_BY_SHAPE[shape],
    has: globMatcher(settings[shape]),
  }));
  const isLeftOut = (path: string) => OFF_LIMITS.test(path) || isAbsolute(path) || isExcluded(path);
  function firstMatchOf(path: string): FormatMatch | null {
    const configured = !path.endsWith('.toml') && named.find(({ has }) => has(path));
    if (configured) return { format: configured.format, folder: '' };
    const kind = skillKindOf(path);
    if (kind) return { format: SKILL_FORMATS[kind], folder: '' };
    // Skills bring instruction files of their own, which no agent loads as this project's.
    if (/(?:^|\/)\.[\w-]+\/skills\//.test(path)) return null;
    for (const format of FILE_FORMATS) {
      const match = matchOf(path, format);
      if (match) return match;
    }
    return null;
  }
  return {
    isLeftOut,
    matchOf(path) {
      const match = READABLE.test(path) ? firstMatchOf(path) : null;
      return match && !isLeftOut(path) ? match : null;
    },
  };
});
