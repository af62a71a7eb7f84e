// Keeps a text's relative links working when the text goes to a file in another folder.

import { posix } from 'node:path';
import { linksIn } from './inline.ts';
import { codeBlocksIn, mapRanges } from './ranges.ts';

/** Addresses, places within the file, and paths from the root. */
const NOT_RELATIVE = /^(?:[a-z][a-z\d+.-]*:|[#/~]|$)/i;

const TAG_TARGET = /(?<!`)(<(?:a|img) [^<>\n]{0,200}?\b(?:href|src)=")([^"\n]+)/g;

/** Without its percent escapes, if they are valid. */
export function decoded(target: string): string {
  try {
    return decodeURI(target);
  } catch {
    return target;
  }
}

/** The target by which one file links to another. Both are given from the root. */
export const relativeLink = (from: string, to: string): string =>
  posix
    .relative(posix.dirname(`/r/${from}`), `/r/${to}`)
    .replace(/[ ()]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);

/** Rewrites the target of each link outside code. */
export function withLinkTargets(text: string, rewrite: (target: string) => string): string {
  const inLine = (line: string) =>
    linksIn(line).reduceRight(
      (result, { target, targetFrom: at }) =>
        result.startsWith(target, at)
          ? result.slice(0, at) + rewrite(target) + result.slice(at + target.length)
          : result,
      line,
    );
  const inProse = (prose: string) =>
    prose
      .replace(/^.*\][(:].*$/gm, inLine)
      .replace(TAG_TARGET, (_, start: string, target: string) => start + rewrite(target));
  return mapRanges(text, codeBlocksIn(text), { outside: inProse });
}

/**
 * Rewrites links for a move between two files, given from the root.
 * A link that leads nowhere from its own file is read from the root, as agents write them so.
 */
export function withLinksMoved(
  text: string,
  from: string,
  to: string,
  exists: (path: string) => boolean,
): string {
  if (posix.dirname(from) === posix.dirname(to)) return text;
  return withLinkTargets(text, (target) => {
    if (NOT_RELATIVE.test(target)) return target;
    const [, written = '', rest = ''] = /^([^#?]*)(.*)$/.exec(target) ?? [];
    const own = posix.join(posix.dirname(from), written);
    const path = [own, posix.normalize(written)].find((each) => exists(decoded(each)));
    if (path === undefined || posix.isAbsolute(path)) return target;
    const moved = relativeLink(to, path) || '.';
    return moved + (written.endsWith('/') ? '/' : '') + rest;
  });
}
