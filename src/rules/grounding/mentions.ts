// Finds possible paths and identifiers in a text. references.ts checks them against the code.

import { linesWithEndings } from '../../lib/formats/line-endings.ts';
import { bodyStartOf } from '../../lib/markdown/front-matter.ts';
import { codeSpansIn, linksIn } from '../../lib/markdown/inline.ts';
import { codeBlocksIn } from '../../lib/markdown/ranges.ts';
import { parseTreePaths } from './tree-paths.ts';

export interface Mention {
  text: string;
  offset: number;
  /** Zero-based. */
  line: number;
  kind: 'path' | 'name';
  setting: 'span' | 'link' | 'prose' | 'code' | 'drawing';
  /** With forward slashes. In a directory tree, it includes the parent folders. */
  path: string;
}

const MAX_TEXT = 200_000;
const MAX_LINE = 4000;

/** URLs, email addresses, and the labels of web links, which name remote files. */
const ADDRESS =
  /\[[^\]]{1,200}\](?=\(https?:)|\b[a-z][a-z\d+]{1,12}:\/\/\S+|\b[\w.-]{1,60}@[\w-]+\.[\w.:/-]+/gi;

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

type LineMention = Omit<Mention, 'line'>;

function mentionsInLine(line: string, isCode: boolean): LineMention[] {
  const spans = isCode ? [] : codeSpansIn(line);
  const links = isCode ? [] : linksIn(line);
  const targets = links.map((link) => link.targetFrom + (link.target.startsWith('mdc:') ? 'mdc:'.length : 0));
  const mentions: LineMention[] = [];
  for (const { index, 0: token } of line.replace(ADDRESS, (all) => ' '.repeat(all.length)).matchAll(TOKEN)) {
    if (!/[./\\]|file$/.test(token)) continue;
    // A pattern or a placeholder names no file.
    const end = index + token.length;
    if (/[*{<$]/.test(line[end] ?? '') && !/^\*\*(?![/.])|^<\/|^<br/.test(line.slice(end))) continue;
    const isImport = /^@.*\.md$/.test(token);
    // After a forward slash, or as the only one, a backslash escapes something or continues the line.
    const text = token
      .replace(/(?<=\/.*)\\(?!_).*|(?<=^[^\\]*\.\w+)\\$/, '')
      .replace(/(?<![./])\.+$/, '')
      .slice(Number(isImport));
    const isInSpan = spans.some(({ from, to }) => index > from && index < to);
    const isLinked = isImport || targets.includes(index);
    const setting = isCode ? 'code' : isInSpan ? 'span' : isLinked ? 'link' : 'prose';
    const path = text.replaceAll('\\_', '_').replaceAll('\\', '/').replaceAll('%20', ' ');
    if (looksLikePath(path, setting))
      mentions.push({ text, offset: index + Number(isImport), kind: 'path', setting, path });
  }
  for (const { from, to } of spans) {
    const text = line.slice(from, to).replace(/^`+|`+$/g, '');
    const name = text.length <= 80 ? IDENTIFIER.exec(text)?.[1] : undefined;
    if (name)
      mentions.push({ text, offset: line.indexOf(text, from), kind: 'name', setting: 'span', path: name });
  }
  const names = new Set(mentions.filter(({ kind }) => kind === 'name').map(({ offset }) => offset));
  return mentions.filter(({ kind, offset }) => kind === 'name' || !names.has(offset));
}

interface Line {
  text: string;
  offset: number;
  line: number;
}

/** Splits the lines after any front matter into runs of prose or of one code block. */
function runsIn(text: string): { isCode: boolean; lines: Line[] }[] {
  const source = text.slice(0, MAX_TEXT);
  let next = 0;
  const lines = linesWithEndings(source).map((whole, line): Line => {
    next += whole.length;
    return { text: whole.slice(0, MAX_LINE).trimEnd(), offset: next - whole.length, line };
  });
  // A nested list item comes with its indentation, and would be read as code.
  const indent = /^[ \t]*/.exec(source)?.[0] ?? '';
  const unindented = indent ? source.replace(new RegExp(`^${indent}`, 'gm'), '') : source;
  const blocks = codeBlocksIn(unindented).map(({ block }) => block);
  const bodyStart = bodyStartOf(text);
  const proseBefore = (at: number) => ({
    isCode: false,
    lines: lines
      .slice(blocks[at - 1]?.end ?? 0, blocks[at]?.start)
      .filter(({ offset }) => offset >= bodyStart),
  });
  const runs = blocks.flatMap(({ start, marker, content }, at) => {
    const first = marker ? start + 1 : start;
    return [proseBefore(at), { isCode: true, lines: lines.slice(first, first + content.split('\n').length) }];
  });
  return [...runs, proseBefore(blocks.length)];
}

export function mentionsIn(text: string): Mention[] {
  return runsIn(text).flatMap(({ isCode, lines }) => {
    const drawn = parseTreePaths(isCode ? lines.map((line) => line.text) : []);
    return lines.flatMap(({ text: content, offset, line }, at) => {
      const entry = drawn.get(at);
      const mentions: LineMention[] = entry
        ? [{ ...entry, kind: 'path', setting: 'drawing' }]
        : mentionsInLine(content, isCode);
      return mentions.map((mention) => ({ ...mention, line, offset: offset + mention.offset }));
    });
  });
}
