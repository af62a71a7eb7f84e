// Real front matter is often invalid YAML, so each key is parsed alone and edits replace single lines.
// Libraries reject such a file whole, and reformat what they write.

import { parse as parseYaml } from 'yaml';
import { messageOf, Unreadable } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { isObject } from '../formats/lenient-fields.ts';
import { lineEndingOf, withUnixLines } from '../formats/line-endings.ts';

export interface MarkdownFile {
  fields: Record<string, unknown>;
  body: string;
}

const OPENING = /^\s*---[ \t]*(?:\r\n|\n|\r)/;
const KEY_LINE = /^["']?([\p{L}_][\p{L}\d_ .-]*)["']?[ \t]*:(.*)$/u;

/** Offsets of the lines between the fences, and of the body after them. */
function locateFrontMatter(text: string): { start: number; end: number; bodyStart: number } | null {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return null;
  const closing = /^(?:---|\.\.\.)[ \t]*(?:\r\n|\n|\r|$)/m.exec(text.slice(start));
  if (!closing) return null;
  const end = start + closing.index;
  const lines = withUnixLines(text.slice(start, end)).split('\n');
  const firstContent = lines.find((line) => line.trim() !== '' && !line.startsWith('#'));
  // Two horizontal rules around prose are not front matter.
  if (firstContent === undefined ? end > start : !KEY_LINE.test(firstContent.trim())) return null;
  return { start, end, bodyStart: end + closing[0].length };
}

/** The offset of the text after any front matter. */
export const bodyStartOf = (text: string): number => locateFrontMatter(text)?.bodyStart ?? 0;

function tryYaml(source: string): unknown {
  try {
    return parseYaml(source, { maxAliasCount: LIMITS.yamlAliases, logLevel: 'error', uniqueKeys: false });
  } catch (error) {
    if (!/excessive alias/i.test(messageOf(error))) return undefined;
    throw new Unreadable(
      `expands more YAML aliases than the limit of ${LIMITS.yamlAliases}. Write the values out.`,
    );
  }
}

function parseValue(source: string): unknown {
  const value = source.trim();
  if (!source.includes('\n')) {
    if (value === '' || value === '~' || value === 'null') return null;
    // Plain scalars stay text, which is also twenty times faster than asking the YAML parser.
    if (!/^["'[{]/.test(value)) return value.replace(/\s+#\s.*$/, '');
    try {
      return JSON.parse(value);
    } catch {
      // Not JSON, but it may be YAML.
    }
  }
  const parsed = tryYaml(`value: ${source}`);
  return isObject(parsed) ? parsed.value : value.replace(/\s*\n\s*/g, ' ');
}

function parseFields(source: string): Record<string, unknown> {
  if (source.length > LIMITS.frontMatterCharacters) {
    throw new Unreadable(
      `has front matter over the limit of ${LIMITS.frontMatterCharacters} characters. Shorten it.`,
    );
  }
  if (/[\s:]&\S/.test(source) && /[\s[,]\*\S/.test(source)) {
    const withAliases = tryYaml(source);
    if (isObject(withAliases)) return withAliases;
  }
  const sources = new Map<string, string>();
  let key: string | undefined;
  for (const line of source.split('\n')) {
    const match = KEY_LINE.exec(line);
    if (match) {
      key = match[1]?.trim().toLowerCase() ?? '';
      sources.set(key, match[2] ?? '');
    } else if (key && line.trim() !== '' && !line.startsWith('#')) {
      sources.set(key, `${sources.get(key)}\n${line}`);
    }
  }
  return Object.fromEntries([...sources].map(([name, value]) => [name, parseValue(value)]));
}

export function parseMarkdownFile(source: string): MarkdownFile {
  // Text copied from a web page has no-break spaces, after which a heading or a bullet would not count.
  const text = withUnixLines(source).replaceAll('\u00a0', ' ');
  const span = locateFrontMatter(text);
  if (span)
    return { fields: parseFields(text.slice(span.start, span.end)), body: text.slice(span.bodyStart).trim() };
  const afterOpening = text.replace(OPENING, '').trim();
  const opensWithKey = OPENING.test(text) && KEY_LINE.test(afterOpening.split('\n', 1)[0] ?? '');
  if (opensWithKey && !afterOpening.includes('\n\n'))
    throw new Unreadable('ends inside its front matter, as if cut off. Fix it, or restore it from git.');
  return { fields: {}, body: text.trim() };
}

function locateLine(text: string, key: string): { start: number; line: string } | null {
  const span = locateFrontMatter(text);
  if (!span) return null;
  const pattern = new RegExp(`^["']?${key}["']?[ \\t]*:.*(?:\\r?\\n(?:[ \\t]+\\S|- ).*)*`, 'gim');
  const match = [...text.slice(span.start, span.end).matchAll(pattern)].at(-1);
  return match ? { start: span.start + match.index, line: match[0] } : null;
}

/** The source line of `key`, with its continuation lines. */
export const fieldLine = (text: string, key: string): string | null => locateLine(text, key)?.line ?? null;

/** Replaces, adds or (given null) removes the line of `key`. Nothing else changes. */
export function withFieldLine(text: string, key: string, line: string | null): string {
  const eol = lineEndingOf(text);
  const old = locateLine(text, key);
  if (old) {
    const rest = text.slice(old.start + old.line.length);
    return text.slice(0, old.start) + (line === null ? rest.replace(/^(?:\r\n|\n|\r)/, '') : line + rest);
  }
  if (line === null) return text;
  const span = locateFrontMatter(text);
  return span
    ? text.slice(0, span.end) + line + eol + text.slice(span.end)
    : ['---', line, '---', text].join(eol);
}

/** Formats `key: value` for both YAML parsers and line scanners: bare if possible, else JSON. */
export function formatField(key: string, value: unknown): string {
  const isBare = typeof value === 'string' && /^\w[\w./:+-]*(?<!:)$/.test(value);
  return `${key}: ${isBare ? value : JSON.stringify(value)}`;
}

export function withFrontMatter(fields: Record<string, unknown>, body: string): string {
  const present = Object.entries(fields).filter(([, value]) => value !== undefined);
  return ['---', ...present.map(([key, value]) => formatField(key, value)), '---', body].join('\n');
}

/** The source between the `---` lines. Empty if there is no front matter. */
export function frontMatterSource(text: string): string {
  const span = locateFrontMatter(text);
  return span ? text.slice(span.start, span.end) : '';
}

/** Parses the front matter's fields. Unreadable front matter counts as empty. */
export function frontMatterFields(text: string): Record<string, unknown> {
  try {
    return parseFields(withUnixLines(frontMatterSource(text)));
  } catch (error) {
    if (error instanceof Unreadable) return {};
    throw error;
  }
}

/** Agent clients retry broken YAML with the top-level values quoted. Null if that fails too. */
export function parseAsClients(source: string): unknown {
  const quoted = source.replace(
    /^([\w-]+: +)([^"'\s].*)/gm,
    (_, key, value) => key + JSON.stringify(value.trim()),
  );
  for (const attempt of [source, quoted]) {
    try {
      return parseYaml(attempt, { maxAliasCount: LIMITS.yamlAliases, logLevel: 'error' });
    } catch {
      // Try the next.
    }
  }
  return null;
}
