// The dependencies that a project has and had, by the names that people call them.

import { memoize, memoizeRecent } from '../../lib/base/memo.ts';
import type { Codebase } from '../../model/grounding/codebase.ts';
import { manifestFormatOf } from '../../model/manifests/formats.ts';
import type { Excerpt } from './excerpt.ts';
import { folderOf, foldersUpFrom, manifestPathsIn, manifestsFor, manifestsOf } from './manifests.ts';
import type { Mention } from './mentions.ts';
import { piecesIn } from './text-lines.ts';

/** The same for "Next.js" and `next`, and for "Tailwind CSS" and `tailwindcss`. */
export const spellingOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^a-z\d]/g, '')
    .replace(/(?<=...)(?:js|css)$|(?<=^go)lang$/, '');

/** A package goes by its name, by its scope if it is that scope's core, and by the end of its address. */
function spellingsOf(name: string): string[] {
  const short = name.startsWith('@')
    ? /^@(.+)\/(?:core|test|client|sdk|\1)$/.exec(name)?.[1]
    : name
        .replace(/\/(?:v\d+|framework)$/, '')
        .split('/')
        .at(-1);
  return [...new Set([name, short ?? name].map(spellingOf))];
}

export interface Dependency {
  name: string;
  range: string;
  spellings: string[];
  /** Its manifest, and whether that can prove a text wrong. */
  path: string;
  isOwn: boolean;
}

const dependenciesByFolder = memoize((codebase: Codebase) =>
  memoizeRecent((folder: string): Dependency[] => {
    const { related, own } = manifestsFor(codebase, folder);
    return related.flatMap((manifest) =>
      [...(manifest.versions ?? [])].map(([name, range]) => ({
        name,
        range,
        spellings: spellingsOf(name),
        path: manifest.path,
        isOwn: own.includes(manifest),
      })),
    );
  }),
);

export const dependenciesFor = (codebase: Codebase, folder: string): Dependency[] =>
  dependenciesByFolder(codebase)(folder);

interface Dropped {
  name: string;
  /** The manifest, and the age of the commit that removed it from there. */
  path: string;
  age: number;
}

/** What a folder's manifests once had, and none has now in any form, by spelling. */
const droppedByFolder = memoize((codebase: Codebase) => {
  const present = [
    ...new Set(
      manifestsOf(codebase).flatMap(({ name = '', versions }) => [name, ...(versions?.keys() ?? [])]),
    ),
  ]
    .map(spellingOf)
    .join(' ');
  return memoizeRecent((folder: string) => {
    // A project's instructions also tell of its parts, such as `web/`.
    const parts = manifestsFor(codebase, folder)
      .own.map(({ path }) => folderOf(path))
      .filter((each) => folderOf(each) === folder);
    const removals = [...new Set([...foldersUpFrom(folder), ...parts])]
      .flatMap((each) => manifestPathsIn(codebase, each))
      .filter((path) => manifestFormatOf(path)?.listsDependencies)
      .flatMap((path) =>
        codebase
          .changesOf(path)
          .flatMap(({ section, key, after, age }): Dropped | [] =>
            section === 'versions' && after === undefined ? { name: key, path, age } : [],
          ),
      );
    const gone = removals.filter(
      ({ name }) => !spellingsOf(name).some((spelling) => present.includes(spelling)),
    );
    return new Map(
      gone
        .sort((a, b) => b.age - a.age)
        .flatMap((each) => spellingsOf(each.name).map((spelling) => [spelling, each])),
    );
  });
});

const WORD = /(?<![\w./@-])[A-Za-z@][\w./@-]*\w/g;

/** Where a text names a dependency that was dropped after the line was written. */
export function droppedIn(codebase: Codebase, excerpt: Excerpt): (Dropped & { mention: Mention })[] {
  const dropped = droppedByFolder(codebase)(excerpt.folder ?? '');
  return (dropped.size > 0 ? piecesIn(excerpt.text) : []).flatMap(({ text: source, offset, line, setting }) =>
    [...source.matchAll(WORD)].flatMap(({ 0: text, index }) => {
      const dependency = dropped.get(spellingOf(text));
      // Many packages are named by a plain word, so it has to be written as a name.
      const isName =
        setting === 'span'
          ? text === source
          : setting === 'prose' && (/[A-Z]/.test(text) || /[/.-]/.test(text));
      // "The `request`" is a thing, and "Playwright MCP" another product.
      const isOtherThing =
        /\b(?:the|an?|are|is) `$/i.test(excerpt.text.slice(0, offset)) ||
        (setting === 'prose' && /^ [A-Z]/.test(source.slice(index + text.length)));
      if (!dependency || !isName || isOtherThing || excerpt.isWrittenAfter(offset + index, dependency.age))
        return [];
      return {
        ...dependency,
        mention: { kind: 'name' as const, text, path: text, offset: offset + index, line, setting },
      };
    }),
  );
}
