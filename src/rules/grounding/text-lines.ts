// Splits a text into lines of prose and of code, with their offsets.

import { linesWithEndings } from '../../lib/formats/line-endings.ts';
import { bodyStartOf } from '../../lib/markdown/front-matter.ts';
import { codeSpansIn } from '../../lib/markdown/inline.ts';
import { codeBlocksIn } from '../../lib/markdown/ranges.ts';

const MAX_TEXT = 200_000;
const MAX_LINE = 4000;

export interface Line {
  text: string;
  offset: number;
  /** Zero-based. */
  line: number;
}

/** What stands before an offset on its line. */
export const lineBefore = (text: string, offset: number): string =>
  text.slice(text.lastIndexOf('\n', offset) + 1, offset);

interface Run {
  isCode: boolean;
  lines: Line[];
}

/** Splits the lines after any front matter into runs of prose or of one code block. */
export function runsIn(text: string): Run[] {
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

/** A line of a code block, the inside of a code span, or the prose between those. */
export interface Piece extends Line {
  setting: 'code' | 'span' | 'prose';
  /** The same for the lines of one code block, and for one stretch of prose. */
  run: number;
}

function piecesOfProse({ text, offset, line }: Line, run: number): Piece[] {
  const pieces: Piece[] = [];
  const add = (setting: Piece['setting'], from: number, to: number) =>
    to > from && pieces.push({ text: text.slice(from, to), offset: offset + from, line, setting, run });
  let end = 0;
  for (const { from, to } of codeSpansIn(text)) {
    const marks = /^`+/.exec(text.slice(from))?.[0].length ?? 1;
    add('prose', end, from);
    add('span', from + marks, to - marks);
    end = to;
  }
  add('prose', end, text.length);
  return pieces;
}

export const piecesIn = (text: string): Piece[] =>
  runsIn(text).flatMap(({ isCode, lines }, run) =>
    lines.flatMap((line) => (isCode ? { ...line, setting: 'code' as const, run } : piecesOfProse(line, run))),
  );

export const linesIn = (text: string): (Line & { isCode: boolean })[] =>
  runsIn(text).flatMap(({ isCode, lines }) => lines.map((line) => ({ ...line, isCode })));

/** Whether these words are a value by themselves: on a line of code, or first after a label or in a cell. */
export function standsAlone(text: string, { offset, setting }: { offset: number; setting: string }): boolean {
  const before = lineBefore(text, offset);
  return setting === 'code' || /(?:^[\s*+-]*|[:|])[\s*_`]*$/.test(before);
}
