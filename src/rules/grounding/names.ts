// Finds the names in a text that a repository could declare: functions, types, variables, packages and routes.

import { type Codebase, nameKeyOf } from '../../model/grounding/codebase.ts';
import { agesByHash, commitAt } from '../../model/grounding/git-history.ts';
import { wordSet } from '../search/terms.ts';
import { dependenciesFor } from './dependencies.ts';
import type { Excerpt, Outcome } from './excerpt.ts';
import { excuseFor } from './excuses.ts';
import { ADDRESS, type Mention } from './mentions.ts';
import type { Piece } from './text-lines.ts';

/** camelCase, PascalCase of two words or more, or snake_case, and no part of a path. A plain word could be anything. */
const IDENTIFIER =
  /(?<![\w/\\$@-])(?:[A-Za-z][a-z\d]+[A-Z]\w*|[A-Z]{2,}[a-z]{2}\w*|[A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+)(?![\w\\-]|\/(?!\d\b)[\w*{]|\/$|\.[a-z]{1,5}\b(?![(\w])|\*(?!\*))|(?<=\$)[A-Z]+(?:_[A-Z\d]+)+/g;
/** These count only in code: a call of a plain name, a package or command, a route, and a folder that the program makes. */
const CALL = /^[A-Za-z]{4,}(?=\(.*\)$)/g;
const PACKAGE =
  /@[\w-]+\/[\w-]+(?![\w/-])|(?<=^|(?:--filter|--package|--workspace|--bin|workspace|-[pwF])[ =])[a-z][a-z\d]*(?:-[a-z\d]+)+(?=\s|$)/g;
const ROUTE = /(?<=^|\b(?:GET|POST|PUT|PATCH|DELETE) +)(?:\/[\w:{}<>-]+)+(?=$|[\s?])/g;

const FOLDER = /(?<=^[\w.~<>/-]*\/)[a-z]+(?:[_-][a-z]+)+(?=\/)/g;

const PATTERNS = {
  prose: [IDENTIFIER, ROUTE],
  span: [IDENTIFIER, CALL, PACKAGE, ROUTE, FOLDER],
  code: [IDENTIFIER, PACKAGE, ROUTE],
};
const MAX_LENGTH = 80;

export const namesIn = (pieces: readonly Piece[]): Mention[] =>
  pieces.flatMap(({ text: source, offset, line, setting }) => {
    const text = source.replace(ADDRESS, (address) => ' '.repeat(address.length));
    const matches = PATTERNS[setting].flatMap((pattern) => [...text.matchAll(pattern)]);
    return [...new Map(matches.map(({ 0: name, index }) => [index, name]))]
      .filter(([, name]) => name.length <= MAX_LENGTH)
      .map(
        ([index, name]): Mention => ({
          kind: 'name',
          text: name,
          path: name,
          offset: offset + index,
          line,
          setting,
        }),
      );
  });

/** Whether a code span holds this identifier and little else, so that it is worth a hint if the code lacks it. */
const fillsSpan = ({ text }: Excerpt, { setting, offset, path }: Mention): boolean =>
  setting === 'span' &&
  /^\w+(?:[A-Z]|_)\w+$/.test(path) &&
  /`(?:\w+\.)?$/.test(text.slice(Math.max(0, offset - MAX_LENGTH), offset)) &&
  /^(?:\([^`]*\))?`/.test(text.slice(offset + path.length));

/** Runtimes and common tools read the variables that start with their names. */
const PLATFORMS = wordSet(
  'node npm rust cargo python pip java aws azure gcp google github git docker otel ssl',
);

/** As with `OPENAI_API_KEY` and `NODE_OPTIONS`. */
function isReadByDependency(codebase: Codebase, name: string): boolean {
  const prefix = /^([A-Z]+)_[A-Z\d_]+$/.exec(name)?.[1]?.toLowerCase() ?? '';
  return (
    PLATFORMS.has(prefix) || dependenciesFor(codebase, '').some(({ spellings }) => spellings.includes(prefix))
  );
}

export function resolveName(codebase: Codebase, excerpt: Excerpt, mention: Mention): Outcome | null {
  const { names, history } = codebase;
  const { path: name } = mention;
  const lost = names?.lost.get(nameKeyOf(name, excerpt.path));
  if (!lost)
    return names?.unused.get(name) === false && !excerpt.isPortable && fillsSpan(excerpt, mention)
      ? { state: 'unknown', path: name }
      : null;
  const commit = commitAt(history, agesByHash(history).get(lost.commit ?? '')) ?? undefined;
  const excuse = isReadByDependency(codebase, name)
    ? 'a dependency may read it by itself'
    : excuseFor(excerpt, mention);
  if (excuse) return { state: 'unknown', path: name, commit, excuse };
  const { successor, isSure } = lost;
  return {
    state: successor ? 'moved' : 'removed',
    path: name,
    declaredIn: lost.path,
    commit,
    since: commit?.hash,
    movedTo: successor,
    doubt: successor && !isSure ? 'more may have changed than the name' : undefined,
    correction: isSure ? successor : undefined,
  };
}
