// MEMORY.md, in which Claude Code keeps one line for each memory.

import { isDeepStrictEqual } from 'node:util';
import { lineEndingOf } from '../../lib/formats/line-endings.ts';
import { type Stored, storedIn } from '../../model/plan/json-records.ts';
import type { RecordFormat } from '../../model/plan/plan.ts';

const LOADED_LINES = 200;
const LOADED_BYTES = 25_000;

export const LOAD_LIMIT = `${LOADED_LINES} lines or 25 KB`;

export interface IndexLine extends Stored {
  /** The memory files that it links to. */
  links: string[];
  /** Whether a session starts with it. */
  isLoaded: boolean;
}

function decoded(link: string): string {
  try {
    return decodeURIComponent(link);
  } catch {
    return link;
  }
}

const linesOf = (text: string): string[] => text.split(/(?<=\n|\r(?!\n))/).filter(Boolean);

export function parseMemoryIndex(text: string): IndexLine[] {
  let bytes = 0;
  return linesOf(text).map((line, at) => {
    bytes += Buffer.byteLength(line);
    const links = [...line.matchAll(/\]\(<?(?:\.\/)?([^:<>/#)]+\.md)(?:#[^)]*)?>?(?: "[^"]*")?\)/gi)].map(
      ([, link = '']) => decoded(link),
    );
    return {
      at,
      text: line,
      links: [...new Set(links)],
      isLoaded: at < LOADED_LINES && bytes <= LOADED_BYTES,
    };
  });
}

/** A line belongs to its first link, unless it is also the only way to another memory. */
export function ownLines(lines: readonly IndexLine[], name: string): Stored[] {
  const hasOwnLine = (other: string) => lines.some(({ links }) => links[0] === other);
  return lines
    .filter(({ links: [first, ...others] }) => first === name && others.every(hasOwnLine))
    .map(({ at, text }) => ({ at, text }));
}

/** A record is the lines that link to one file. */
export const indexLinesFormat: RecordFormat = {
  keepsEncoding: true,
  read(text) {
    const lines = parseMemoryIndex(text ?? '');
    const words = (stored: readonly Stored[]) => stored.map((line) => line.text.trimEnd());
    return (name, value) => isDeepStrictEqual(words(ownLines(lines, name)), words(storedIn(value)));
  },
  write(text, changes) {
    const parsed = parseMemoryIndex(text ?? '');
    const slots: (string | null)[] = parsed.map((line) => line.text);
    const added = changes.flatMap(({ key, after }) => {
      const [present, wanted] = [ownLines(parsed, key), storedIn(after)];
      for (const [index, { at }] of present.entries()) slots[at] = wanted[index]?.text ?? null;
      return wanted.slice(present.length);
    });
    const lines = slots.filter((line) => line !== null);
    for (const line of added.sort((a, b) => a.at - b.at)) lines.splice(line.at, 0, line.text);
    return lines
      .map((line, at) =>
        at === lines.length - 1 || /[\r\n]$/.test(line) ? line : line + lineEndingOf(text ?? ''),
      )
      .join('');
  },
};
