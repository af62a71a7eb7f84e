// The files that a rule is about: by its words, its headings, and where it loads.

import { posix } from 'node:path';
import { groupsOf } from '../../lib/base/groups.ts';
import { memoize } from '../../lib/base/memo.ts';
import type { Loading } from '../../model/lessons/lesson.ts';
import { extensionsOf, LANGUAGES, languageNamed } from '../detectors/languages.ts';
import { globsOfScope } from '../grounding/globs.ts';

/** The names that are no ordinary words. */
export const LANGUAGE_NAME =
  'typescript|javascript|python|rust|golang|go(?= code| files)|java|kotlin|swift|ruby|php|dart|elixir|scala|lua|c#|c\\+\\+';

const NOT_PROGRAMS = ['markdown', 'yaml', 'json', 'toml', 'xml', 'sql', 'css', 'terraform'];
const PROGRAMMING = LANGUAGES.filter((name) => !NOT_PROGRAMS.includes(name));
/** A language with a smaller share of the code is incidental. */
const MIN_SHARE = 0.1;

const sharesOf = memoize((files: readonly string[]): Map<string, number> => {
  const byExtension = groupsOf(files, (path) => posix.extname(path));
  const counts = PROGRAMMING.map((name) =>
    extensionsOf(name).reduce((sum, extension) => sum + (byExtension.get(extension)?.length ?? 0), 0),
  );
  const total = counts.reduce((a, b) => a + b);
  return new Map(
    PROGRAMMING.flatMap((name, at) => (counts[at] ? [[name, counts[at] / total] as const] : [])),
  );
});

export const hasCode = (files: readonly string[]): boolean => sharesOf(files).size > 0;

/** The language that `words` name, else those of an idiom, else the project's main ones. */
export function languagesFor(words: string, idiom: readonly string[], files: readonly string[]): string[] {
  const named = (words.match(new RegExp(`\\b(?:${LANGUAGE_NAME})(?!\\w)`, 'gi')) ?? []).map((name) =>
    languageNamed(name.toLowerCase()),
  );
  const fitting = named.filter((name) => idiom.length === 0 || idiom.includes(name));
  if (fitting.length > 0) return [...new Set(fitting)];
  const shares = sharesOf(files);
  if (idiom.length === 0) return [...shares].flatMap(([name, share]) => (share >= MIN_SHARE ? name : []));
  const present = idiom.filter((name) => shares.has(name));
  return present.length > 0 ? present : [...idiom];
}

/** Converts a path or a glob, as people write it, to a constraint's glob. */
export function asGlob(place: string): string {
  const path = place
    .replace(/\.$/, '')
    .replace(/^\.?\//, '')
    .replace(/\*\*\/\*|\*\*$/g, '*')
    .replaceAll('**/', '?(*/)')
    .replace(/\{([^{}]*,[^{}]*)\}/g, (_, choices: string) => `@(${choices.split(/, ?/).join('|')})`);
  return /[*.][^/]*$/.test(path) ? path : path.replace(/\/?$/, '/*');
}

/** A path in a nested instruction file is from its folder, unless it says otherwise. */
export const inFolder = (glob: string, { folder = '' }: Partial<Loading> = {}): string =>
  folder && !glob.startsWith(`${folder}/`) ? `${folder}/${glob}` : glob;

/** The globs for the places that a rule names, or else for the files that it loads for. */
export function globsFor(places: readonly string[], loading?: Loading): string[] {
  const loaded = loading?.globs ? globsOfScope(loading.globs) : loading?.folder ? ['*'] : [];
  return [...new Set((places.length > 0 ? places : loaded).map((place) => inFolder(asGlob(place), loading)))];
}
