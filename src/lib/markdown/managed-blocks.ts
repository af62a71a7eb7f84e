// A part of someone else's Markdown file that assay maintains, between two comment lines.

import { Unreadable } from '../base/errors.ts';
import { escapeUnit } from '../base/literal.ts';
import { lineEndingOf, linesWithEndings, withUnixLines } from '../formats/line-endings.ts';
import { blockParser } from './block-parser.ts';

export interface ManagedBlock {
  name: string;
  /** Its offsets in the file, marker lines included. */
  from: number;
  to: number;
  text: string;
  /** The JSON on its first marker line. */
  settings: string;
  /** The text between the marker lines. */
  body: string;
}

/** Blanks the lines of each closed code fence, where a marker is only an example. Offsets stay the same. */
function withoutFencedCode(text: string): string {
  if (!text.includes('<!-- assay:') || !/```|~~~/.test(text)) return text;
  const lines = linesWithEndings(text);
  for (const { type, map, markup } of blockParser().parse(withUnixLines(text), {})) {
    const [start = 0, end = 0] = map ?? [];
    if (type !== 'fence' || !lines[end - 1]?.trim().startsWith(markup)) continue;
    for (let at = start; at < end; at++) lines[at] = (lines[at] as string).replace(/./g, ' ');
  }
  return lines.join('');
}

const BLOCK = /^<!-- assay:([\w-]+):start\b(.*)-->[\s\S]*?^<!-- assay:\1:end -->/gm;

/** Finds the markers in `unfenced`, which is `text` with its fenced code blanked. */
const blocksOf = (text: string, unfenced: string): ManagedBlock[] =>
  [...unfenced.matchAll(BLOCK)].map(({ index: from, 0: { length }, 1: name = '', 2: settings = '' }) => {
    const whole = text.slice(from, from + length);
    const body = whole.slice(whole.indexOf('-->') + '-->'.length, whole.lastIndexOf('<!--'));
    return { name, from, to: from + length, text: whole, settings, body };
  });

export const managedBlocksIn = (text: string): ManagedBlock[] => blocksOf(text, withoutFencedCode(text));

/** Throws if the block's markers do not pair up, as it could not be replaced safely. */
export function findManagedBlock(text: string, name: string): ManagedBlock | null {
  const unfenced = withoutFencedCode(text);
  const markers = unfenced.match(new RegExp(`^<!-- assay:${name}:(?:start\\b.*|end )-->`, 'gm')) ?? [];
  const block = blocksOf(text, unfenced).find((each) => each.name === name) ?? null;
  if (markers.length !== (block ? 2 : 0))
    throw new Unreadable(
      `must have one assay:${name}:start line and then one assay:${name}:end line. Fix or remove them.`,
    );
  return block;
}

export function formatManagedBlock(name: string, settings: object, body: string): string {
  const json = JSON.stringify(settings).replace(/[<>@\u2028\u2029]|-(?=-)/g, escapeUnit);
  return `<!-- assay:${name}:start ${json} -->\n${body}<!-- assay:${name}:end -->`;
}

/** Replaces, appends or (given null) removes a block. Removing also drops the line breaks that appending added. */
export function withManagedBlock(text: string, name: string, block: string | null): string {
  const old = findManagedBlock(text, name);
  const eol = lineEndingOf(text);
  if (!old) return block === null ? text : `${text}${text === '' ? '' : eol}${block}${eol}`;
  const [before, after] = [text.slice(0, old.from), text.slice(old.to)];
  if (block !== null) return before + block + after;
  const rest = after.replace(/^(?:\r\n|\n|\r)/, '');
  return (rest === '' || /^[\r\n]/.test(rest) ? before.replace(/(?:\r\n|\n|\r)$/, '') : before) + rest;
}
