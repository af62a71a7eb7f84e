// Finds possible paths in a text. references.ts checks them against the code.

import { hasExtension } from '../../lib/base/paths.ts';
import { codeSpansIn, linksIn } from '../../lib/markdown/inline.ts';
import { decoded } from '../../lib/markdown/links.ts';
import type { Reference } from '../../model/grounding/codebase.ts';
import { runsIn } from './text-lines.ts';
import { parseTreePaths } from './tree-paths.ts';

export interface Mention {
  text: string;
  offset: number;
  /** Zero-based. */
  line: number;
  kind: Reference['kind'];
  setting: 'span' | 'link' | 'prose' | 'code' | 'drawing';
  /** What it stands for. A path has forward slashes, and in a directory tree its parent folders. */
  path: string;
  /** A command is given it, and so looks for it in one folder only. */
  isArgument?: boolean;
}

/** URLs, email addresses, and the labels of web links, which name remote files. */
export const ADDRESS =
  /\[[^\]]{1,200}\](?=\(https?:)|\b[a-z][a-z\d+]{1,12}:\/\/\S+|\b[\w.-]{1,60}@[\w-]+\.[\w.:/-]+/gi;

/** Brackets count within a path, as in `app/(shop)/[id]/page.tsx`. */
const SEGMENT = String.raw`(?:[\w.@+%\u00c0-\u052f-]|(?<=\w)&(?=\w)|(?<=\/)\[[\w.]{1,40}\]|(?<=\/)\([\w-]{1,40}\)(?=\/))+`;
/** A star before a path makes it a glob, unless two of them open bold text. */
const START = String.raw`(?:(?<![\w.@+%/\\~$}>*\u00c0-\u052f-])|(?<=(?:^|[\s(|[])\*\*)(?=\w|\.[\w-]+\/))`;
const TOKEN = new RegExp(String.raw`${START}\/?${SEGMENT}(?:[/\\]${SEGMENT})*[/\\]?`, 'g');
const BARE_FILE = /^(?:\.[a-z][\w-]+|[A-Z][a-z]+file)$/;
/** A name such as `billing-core` may be a folder. */
export const MODULE = /^[a-z][a-z\d]*(?:[-_][a-z\d]+)+$/;
/** As in `config.maxRetries`, which would read as a file's name. */
const MEMBER = /^\w+\.(?:[A-Za-z][a-z\d]+[A-Z]\w*|[A-Za-z]\w*_\w+)$/;
/** The code before an argument: a program's name and other arguments, and no comment. */
const COMMAND_SO_FAR = /^[\s$`]*[a-z.][\w./-]* (?:(?!#|\/\/ ).)*(?<=[\s=<])$/;
/** A link's target in angle brackets can hold spaces. */
const BRACKETED = /(?<=\]\(\s*<|^\s*\[[^\]]+\]: *<)[^<>#:]* [^<>#:]*(?=[#>])/g;

function looksLikePath(path: string, setting: Mention['setting']): boolean {
  if (!/\p{L}/u.test(path)) return false;
  if (hasExtension(path) || path.endsWith('/') || setting === 'link') return true;
  return path.includes('/') || (setting === 'span' && (BARE_FILE.test(path) || MODULE.test(path)));
}

type LineMention = Omit<Mention, 'line'>;

function mentionsInLine(line: string, isCode: boolean): LineMention[] {
  const spans = isCode ? [] : codeSpansIn(line);
  const links = isCode ? [] : linksIn(line);
  const targets = links.map((link) => link.targetFrom + (link.target.startsWith('mdc:') ? 'mdc:'.length : 0));
  const mentions: LineMention[] = [];
  const rest = line
    .replace(ADDRESS, (address) => ' '.repeat(address.length))
    .replace(BRACKETED, (text, offset: number) => {
      if (targets.includes(offset))
        mentions.push({ text, offset, kind: 'path', setting: 'link', path: text });
      return ' '.repeat(text.length);
    });
  for (const { index, 0: token } of rest.matchAll(TOKEN)) {
    const isWholeSpan = line[index - 1] === '`' && line[index + token.length] === '`';
    if (!(isWholeSpan || /[./\\]|file$/.test(token)) || MEMBER.test(token)) continue;
    // After an escaped space, it is only the end of a path.
    if (line.startsWith('\\ ', index - 2) && /\S/.test(line[index - 3] ?? '')) continue;
    // A pattern or a placeholder names no file.
    const end = index + token.length;
    if (/[*{<$]/.test(line[end] ?? '') && !/^\*\*(?![/.])|^<\/|^<br/.test(line.slice(end))) continue;
    const isImport = /^@.*\.md$/.test(token);
    // After a forward slash, before a quote, or as the only one, a backslash escapes something or continues the line.
    const text = (/["']/.test(line[end] ?? '') ? token.replace(/\\$/, '') : token)
      .replace(/(?<=\/.*)\\(?!_).*|(?<=^[^\\]*\.\w+)\\$/, '')
      .replace(/(?<![./])\.+$/, '')
      .slice(Number(isImport));
    const span = spans.find(({ from, to }) => index > from && index < to);
    const isLinked = isImport || targets.includes(index);
    const setting = isCode ? 'code' : span ? 'span' : isLinked ? 'link' : 'prose';
    const path = decoded(text.replaceAll('\\_', '_').replaceAll('\\', '/'));
    if (!looksLikePath(path, setting)) continue;
    const isArgument = (isCode || span) && COMMAND_SO_FAR.test(line.slice(span?.from, index));
    mentions.push({ text, offset: index + Number(isImport), kind: 'path', setting, path, isArgument });
  }
  return mentions.sort((a, b) => a.offset - b.offset);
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
