// Finds what may be a path or an identifier in a text. Whether it is one shows against the code.

import { bodyStartOf } from '../../lib/formats/front-matter.ts';
import { drawnPathsIn } from './drawings.ts';

export interface Mention {
  text: string;
  offset: number;
  /** From 0. */
  line: number;
  kind: 'path' | 'name';
  setting: 'span' | 'link' | 'prose' | 'code' | 'drawing';
  /** With forward slashes. A drawing's line comes with its parents. */
  path: string;
}

const LONGEST_TEXT = 200_000;
const LONGEST_LINE = 4000;

const FENCE = /^[\s>]*(?:[-*+] +|\d+[.)] +)?(`{3,}|~{3,})([^`]*)$/;
const SPAN = /(`+)(.+?)\1/g;
/** With the label of a link to one, which names a file that lies there. */
const ADDRESS =
  /\[[^\]]{1,200}\](?=\(https?:)|\b[a-z][a-z\d+]{1,12}:\/\/\S+|\b[\w.-]{1,60}@[\w-]+\.[\w.:/-]+/gi;
const LINK_TARGET = /\]\(<?(?:mdc:)?$|^\s*\[[^\]]+\]: *$/;
/** Brackets count within a path, as in `app/(shop)/[id]/page.tsx`. */
const SEGMENT = String.raw`(?:[\w.@+%\u00c0-\u052f-]|(?<=\/)\[[\w.]{1,40}\]|(?<=\/)\([\w-]{1,40}\)(?=\/))+`;
const TOKEN = new RegExp(
  String.raw`(?<![\w.@+%/\\~$}>*\u00c0-\u052f-])\/?${SEGMENT}(?:[/\\]${SEGMENT})*[/\\]?`,
  'g',
);
const FILE_NAME = /[^/]\.[a-z][a-z\d]{0,9}$/i;
const BARE_FILE = /^(?:\.[a-z][\w-]+|[A-Z][a-z]+file)$/;
/** camelCase, PascalCase of two words or more, or snake_case. A plain word could be anything. */
const IDENTIFIER = /^(?:\w+\.)?([A-Za-z][a-z\d]+[A-Z]\w*|[A-Za-z]\w*_\w+)(?:\(.*\))?$/;

export const hasExtension = (path: string): boolean => FILE_NAME.test(path);

function looksLikePath(path: string, setting: Mention['setting']): boolean {
  if (!/\p{L}/u.test(path)) return false;
  if (hasExtension(path) || path.endsWith('/') || setting === 'link') return true;
  // In prose, "client/server" is no path.
  return setting !== 'prose' && (path.includes('/') || (setting === 'span' && BARE_FILE.test(path)));
}

type Found = Omit<Mention, 'line'>;

function mentionsInLine(line: string, isCode: boolean): Found[] {
  const spans = isCode || !line.includes('`') ? [] : [...line.matchAll(SPAN)];
  const found: Found[] = [];
  for (const { index, 0: token } of line.replace(ADDRESS, (all) => ' '.repeat(all.length)).matchAll(TOKEN)) {
    if (!/[./\\]|file$/.test(token)) continue;
    // A pattern or a placeholder names no file.
    if (
      /[*{<$]/.test(line[index + token.length] ?? '') &&
      !/^\*\*(?![/.])|^<\/|^<br/.test(line.slice(index + token.length))
    )
      continue;
    const isImport = /^@.*\.md$/.test(token);
    const text = token.replace(/(?<![./])\.+$/, '').slice(Number(isImport));
    const isInSpan = spans.some((span) => index > span.index && index < span.index + span[0].length);
    const isLinked = isImport || LINK_TARGET.test(line.slice(0, index));
    const setting = isCode ? 'code' : isInSpan ? 'span' : isLinked ? 'link' : 'prose';
    const path = text.replaceAll('\\_', '_').replaceAll('\\', '/').replaceAll('%20', ' ');
    if (looksLikePath(path, setting))
      found.push({ text, offset: index + Number(isImport), kind: 'path', setting, path });
  }
  for (const { index, 1: ticks = '', 2: text = '' } of spans) {
    const name = text.length <= 80 ? IDENTIFIER.exec(text)?.[1] : undefined;
    if (name) found.push({ text, offset: index + ticks.length, kind: 'name', setting: 'span', path: name });
  }
  const names = new Set(found.filter(({ kind }) => kind === 'name').map(({ offset }) => offset));
  return found.filter(({ kind, offset }) => kind === 'name' || !names.has(offset));
}

interface Line {
  text: string;
  offset: number;
  line: number;
}

/** The lines after any front matter, in runs that are prose or one code block. */
function runsIn(text: string): { isCode: boolean; lines: Line[] }[] {
  const runs = [{ isCode: false, lines: [] as Line[] }];
  const start = bodyStartOf(text);
  let [offset, fence] = [0, ''];
  for (const [line, whole] of text
    .slice(0, LONGEST_TEXT)
    .split(/(?<=\n|\r(?!\n))/)
    .entries()) {
    const own = whole.slice(0, LONGEST_LINE).trimEnd();
    const [, marks = '', info] = FENCE.exec(own) ?? [];
    if (marks && (!fence || (marks.startsWith(fence) && !info))) {
      fence = fence ? '' : marks;
      runs.push({ isCode: fence !== '', lines: [] });
    } else if (offset >= start) runs.at(-1)?.lines.push({ text: own, offset, line });
    offset += whole.length;
  }
  return runs;
}

export function mentionsIn(text: string): Mention[] {
  return runsIn(text).flatMap(({ isCode, lines }) => {
    const drawn = drawnPathsIn(
      lines.map((line) => line.text),
      isCode,
    );
    return lines.flatMap(({ text: own, offset, line }, at) => {
      const entry = drawn.get(at);
      const found: Found[] = entry
        ? [{ ...entry, kind: 'path', setting: 'drawing' }]
        : mentionsInLine(own, isCode);
      return found.map((each) => ({ ...each, line, offset: offset + each.offset }));
    });
  });
}
