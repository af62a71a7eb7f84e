// Finds a project's knowledge files among all its files, and follows links, imports and generators.

import { posix } from 'node:path';
import type { Scope } from '../../model/vocabulary.ts';
import { type FileFormat, IMPORTED } from './formats.ts';
import { leadToSources } from './generated.ts';
import { ANYWHERE, importedNames } from './imports.ts';
import type { FormatMatch, Matcher } from './matching.ts';

/** What a survey may look at. Paths are from the root. */
export interface Checkout {
  /** Every file that git does not ignore, and the local ones. */
  paths: readonly string[];
  isTracked(path: string): boolean;
  isIgnored(path: string): boolean;
  /** Where a file really is, or why it is not read. Null if there is none. */
  follow(path: string): { path: string } | { fault: string } | null;
  read(path: string): string;
}

/** One way by which a file reaches an agent. */
export interface Route extends FormatMatch {
  /** The file that the tool opens. */
  name: string;
  how: 'itself' | 'link' | 'import' | 'generator';
}

export interface Surveyed {
  scope: Scope;
  format: FileFormat;
  routes: Route[];
}

export interface Survey {
  /** By their real paths. */
  files: ReadonlyMap<string, Surveyed>;
  faults: ReadonlyMap<string, string>;
}

export const NO_SURVEY: Survey = { files: new Map(), faults: new Map() };

const DEEPEST_IMPORT = 5;

/** The project's Markdown files that a text imports. */
const importsIn = (path: string, text: string): string[] =>
  importedNames(text, ANYWHERE)
    .flatMap((name) => /^[^~/].*\.mdc?(?![\w/])/.exec(name)?.[0] ?? [])
    .map((name) => posix.join(posix.dirname(path), name));

/** `isTaken` names the files that another store reads already. */
export function survey(
  checkout: Checkout,
  { matchOf, isLeftOut }: Matcher,
  isTaken: (path: string) => boolean,
): Survey {
  const files = new Map<string, Surveyed>();
  const faults = new Map<string, string>();

  /** Gives the real path, if this route to it is new. */
  function add(name: string, route: Route, format: FileFormat): string | null {
    const found = isLeftOut(name) ? null : checkout.follow(name);
    if (found && 'fault' in found && route.how !== 'import') faults.set(name, found.fault);
    if (!found || 'fault' in found || isLeftOut(found.path) || isTaken(found.path)) return null;
    const { path } = found;
    const own = matchOf(path)?.format;
    const isPersonal = (own ?? format).isLocal ? !checkout.isTracked(path) : checkout.isIgnored(path);
    const file = files.get(path) ?? {
      scope: isPersonal ? 'personal' : 'team',
      format: own ?? format,
      routes: [],
    };
    if (file.routes.some((each) => each.name === route.name)) return null;
    file.routes.push(route.how === 'itself' && path !== name ? { ...route, how: 'link' } : route);
    files.set(path, file);
    return path;
  }

  function addImports(path: string, route: Route, depth: number): void {
    for (const name of depth > DEEPEST_IMPORT ? [] : importsIn(path, checkout.read(path))) {
      const imported = add(name, { ...route, how: 'import' }, IMPORTED);
      if (imported) addImports(imported, route, depth + 1);
    }
  }

  const routes = checkout.paths
    .flatMap((name): Route[] => {
      const match = matchOf(name);
      return match ? [{ ...match, name, how: 'itself' }] : [];
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const reached = routes.map((route) => ({ route, path: add(route.name, route, route.format) }));
  for (const { route, path } of reached) if (path && route.format.hasImports) addImports(path, route, 1);
  leadToSources(files, faults, checkout);
  return { files, faults };
}
