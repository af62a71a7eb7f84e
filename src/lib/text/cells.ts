// Lays out text by terminal cells. Pass the text through `visible` first.

import { stripVTControlCharacters } from 'node:util';
import cliTruncate from 'cli-truncate';
import wrapAnsi from 'wrap-ansi';
import { NARROW, widthOf } from './width.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: style codes begin with ESC
const STYLE_CODE = /(\x1b\[[\d;]*m)/;

/** Truncates until it fits: cli-truncate counts a letter and its vowel sign as one cell, terminals may use two. */
function cutWide(text: string, width: number, attempt: number): string {
  const cut = cliTruncate(text, attempt);
  return widthOf(cut) > width ? cutWide(text, width, attempt - 1) : cut;
}

export function truncate(text: string, width: number): string {
  if (width <= 0) return '';
  if (widthOf(text) <= width) return text;
  const parts = text.split(STYLE_CODE);
  if (!parts.every((part, index) => index % 2 === 1 || NARROW.test(part))) return cutWide(text, width, width);
  let room = width - 1;
  const cut = parts.map((part, index) => {
    if (index % 2 === 1) return part;
    room -= part.length;
    return part.slice(0, Math.max(0, room + part.length));
  });
  return `${cut.join('')}…`;
}

export const truncateStart = (text: string, width: number): string =>
  widthOf(text) <= width ? text : cliTruncate(text, width, { position: 'start' });

/** Truncates or pads to exactly `width` cells. */
export function fit(text: string, width: number): string {
  const cut = truncate(text, width);
  return cut + ' '.repeat(Math.max(0, width - widthOf(cut)));
}

/** One line with `right` aligned right. `left` is truncated if both do not fit. */
export function spread(left: string, right: string, width: number): string {
  return right === '' ? fit(left, width) : fit(`${fit(left, width - widthOf(right) - 1)} ${right}`, width);
}

/** Where to break a very long word first, since wrapping it takes quadratic time. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: a style code must stay whole
const LONG_RUN = /[^\s\x1b]{400}(?=[^\s\x1b]{100})/gu;

export function wrap(text: string, width: number, options: { trim?: boolean } = {}): string[] {
  return text.split('\n').flatMap((line) => {
    if (widthOf(line) <= width) return line;
    const breakable = line.replace(LONG_RUN, '$&\n');
    return wrapAnsi(breakable, Math.max(2, width), { hard: true, ...options }).split('\n');
  });
}

/** Puts a label before the first line, and indents the others to match. */
export const hang = (label: string, lines: readonly string[]): string[] =>
  lines.map((line, index) => (index === 0 ? label : ' '.repeat(widthOf(label))) + line);

/** A line's indent, with its bullet or with a label of up to two words that two spaces set off. */
const LABEL = /^ *(?:[•-] |[^\s`]+(?: [^\s`]+)? {2,})?/;

/** Wraps each line so that it goes on under its text, and not under its bullet or label. */
export const wrapHanging = (text: string, width: number): string[] =>
  text.split('\n').flatMap((line) => {
    const [found = ''] = LABEL.exec(line) ?? [];
    const label = widthOf(found) < width / 3 ? found : '';
    return hang(label, wrap(line.slice(label.length), width - widthOf(label)));
  });

export const unstyled = (text: string): string => stripVTControlCharacters(text);

/** Joins the strings into lines, as many on each as fit. */
export function flow(cells: readonly string[], width: number, gap = '  '): string[] {
  const lines: string[] = [];
  for (const cell of cells) {
    const joined = `${lines.at(-1)}${gap}${cell}`;
    if (lines.length > 0 && widthOf(joined) <= width) lines[lines.length - 1] = joined;
    else lines.push(cell);
  }
  return lines;
}
