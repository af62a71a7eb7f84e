// MEMORY.md, in which an agent keeps one line for each memory.

import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { lineEndingOf, linesWithEndings } from '../../lib/formats/line-endings.ts';
import { LINE_BREAK } from '../../lib/markdown/block-parser.ts';
import { bodyStartOf } from '../../lib/markdown/front-matter.ts';
import { linksIn } from '../../lib/markdown/inline.ts';
import { blockCommentsIn } from '../../lib/markdown/ranges.ts';
import { count } from '../../lib/text/words.ts';
import { parseStoredList, type Stored } from '../../model/plan/json-records.ts';
import type { RecordFormat } from '../../model/plan/plan.ts';

const LOADED_LINES = 200;
const LOADED_CHARACTERS = 25_000;

export const LOAD_LIMIT = `${LOADED_LINES} lines or ${count(LOADED_CHARACTERS)} characters`;

export interface IndexLine extends Stored {
  /** The memory files that it links to, relative to the index's folder. */
  links: string[];
  /** Whether it is within the limit that Claude Code loads. */
  isLoaded: boolean;
}

function decoded(link: string): string {
  try {
    return decodeURIComponent(link);
  } catch {
    return link;
  }
}

/** The links of a line to Markdown files in or below its folder. `from` includes a `**` before the link. */
const memoryLinksIn = (line: string): { from: number; name: string }[] =>
  linksIn(line).flatMap(({ from, target }) => {
    const path = /^(?!\.\.\/|\/)[^:#]+\.md(?=#|$)/i.exec(target)?.[0];
    return path
      ? { from: line.slice(0, from).replace(/\*\*$/, '').length, name: posix.normalize(decoded(path)) }
      : [];
  });

export function linkedNamesIn(text: string): string[] {
  const links = text.split(LINE_BREAK).flatMap(memoryLinksIn);
  return [...new Set(links.map(({ name }) => name))];
}

/** Whether a line is a memory link with at most a marker and a label before it. Other lines are notes. */
export function isPointer(line: string): boolean {
  const [link] = memoryLinksIn(line);
  return (
    link !== undefined && /^\s*(?:[-*+|]|\d+[.)])?\s*(?:[^:]{1,40}:\**\s*)?$/.test(line.slice(0, link.from))
  );
}

/** Front matter, comments on lines of their own and blank lines at the top do not count towards the limit. */
function uncountedSpans(text: string): [number, number][] {
  const start = bodyStartOf(text);
  const blank = /^(?:[ \t]*(?:\r\n|\n|\r))*/.exec(text.slice(start))?.[0].length ?? 0;
  return [[0, start + blank], ...blockCommentsIn(text).map(({ from, to }): [number, number] => [from, to])];
}

export function parseMemoryIndex(text: string): IndexLine[] {
  const uncounted = uncountedSpans(text);
  let [offset, lines, characters] = [0, 0, 0];
  return linesWithEndings(text)
    .filter(Boolean)
    .map((line, at) => {
      if (!uncounted.some(([start, end]) => offset >= start && offset < end))
        [lines, characters] = [lines + 1, characters + line.length];
      offset += line.length;
      const isLoaded = lines <= LOADED_LINES && characters <= LOADED_CHARACTERS;
      return { at, text: line, links: linkedNamesIn(line), isLoaded };
    });
}

const TRAILING_JOINER = /[\s,;·|—–-]*(?:\(?\b(?:and|see also|also|see):?)?\s*$/i;

/** Removes one link, and the words after it, from a line with several. */
export function withoutLink(line: string, name: string): string {
  const links = memoryLinksIn(line);
  const at = links.findIndex((link) => link.name === name);
  const [before, next] = [line.slice(0, links[at]?.from), links[at + 1]];
  return next ? before + line.slice(next.from) : before.replace(TRAILING_JOINER, '');
}

/** The lines whose first link is `name`, except those that another memory depends on for its only link. */
export function ownLines(lines: readonly IndexLine[], name: string): Stored[] {
  const hasOwnLine = (other: string) => lines.some(({ links }) => links[0] === other);
  return lines
    .filter(({ links: [first, ...others] }) => first === name && others.every(hasOwnLine))
    .map(({ at, text }) => ({ at, text }));
}

/** The format of what the first release journalled or rejected: a record is the lines that link to one file. */
export const indexLinesFormat: RecordFormat = {
  read(text) {
    const lines = parseMemoryIndex(text ?? '');
    const words = (stored: readonly Stored[]) => stored.map((line) => line.text.trimEnd());
    return (name, value) => isDeepStrictEqual(words(ownLines(lines, name)), words(parseStoredList(value)));
  },
  write(text, changes) {
    const parsed = parseMemoryIndex(text ?? '');
    const slots: (string | null)[] = parsed.map((line) => line.text);
    const added = changes.flatMap(({ key, after }) => {
      const [present, wanted] = [ownLines(parsed, key), parseStoredList(after)];
      for (const [index, { at }] of present.entries()) slots[at] = wanted[index]?.text ?? null;
      return wanted.slice(present.length);
    });
    const lines = slots.filter((line) => line !== null);
    for (const line of added.sort((a, b) => a.at - b.at)) lines.splice(line.at, 0, line.text);
    const eol = lineEndingOf(text ?? '');
    return lines
      .map((line, at) => (at === lines.length - 1 || /[\r\n]$/.test(line) ? line : line + eol))
      .join('');
  },
};
