// A file as lines and the gaps between them, and the spots of some of those lines.

import { shortHash } from '../../lib/base/hash.ts';
import { bodyStartOf } from '../../lib/formats/front-matter.ts';
import type { Spot } from '../../model/plan/spot.ts';

/** A line that says something. Blank lines, and a rule among them, are the gap before it. */
export interface FileLine {
  text: string;
  gap: string;
  hash: string;
  /** In the file, from 0. */
  number: number;
  /** It goes on from the line before, so nothing may be put between them. */
  isInside: boolean;
}

export const [START, END] = ['^', '$'];

const THEMATIC_BREAK = /^ {0,3}(?:-{3,}|\*{3,}|_{3,})\s*$/;

export const isHeadingLine = ({ text }: Pick<FileLine, 'text'>): boolean => /^#{1,6}\s/.test(text);

/** Between an empty line for the file's start and one for its end. `joinLines` gives the text back. */
export function linesOf(text: string): FileLine[] {
  const lines: FileLine[] = [{ text: '', gap: '', hash: START, number: -1, isInside: false }];
  const pieces = text.split(/(\r\n|\n|\r)/);
  const bodyStart = bodyStartOf(text);
  let [gap, offset, followsBlank] = ['', 0, false];
  for (let at = 0; at < pieces.length; at += 2) {
    const [line, ending = ''] = [pieces[at] as string, pieces[at + 1]];
    const isBlank = line.trim() === '';
    if (isBlank || (followsBlank && offset >= bodyStart && THEMATIC_BREAK.test(line))) gap += line + ending;
    else {
      lines.push({ text: line, gap, hash: shortHash(line.trimEnd(), 8), number: at / 2, isInside: false });
      gap = ending;
    }
    followsBlank = isBlank;
    offset += line.length + ending.length;
  }
  return [...lines, { text: '', gap, hash: END, number: Number.POSITIVE_INFINITY, isInside: false }];
}

export const joinLines = (lines: readonly FileLine[]): string =>
  lines.map(({ gap, text }) => gap + text).join('');

/** The lines of a text that is only a part of a file. */
export const ownLinesOf = ({ text }: Pick<Spot, 'text'>): FileLine[] => linesOf(text).slice(1, -1);

const NEIGHBOURS = 12;

/** For a text that stands, or is to stand, in place of the lines from `start` up to `end`. */
export function spotAt(
  lines: readonly FileLine[],
  start: number,
  end: number,
  text: string,
  copies: number,
): Spot {
  const hashesOf = (some: FileLine[]) => some.map(({ hash }) => hash);
  let heading = start - 1;
  while (heading > 0 && !isHeadingLine(lines[heading] as FileLine)) heading--;
  return {
    text,
    copies,
    at: start,
    above: hashesOf(lines.slice(Math.max(0, start - NEIGHBOURS), start).reverse()),
    below: hashesOf(lines.slice(end, end + NEIGHBOURS)),
    // An entry that has a heading of its own does not belong to the one before.
    heading: heading > 0 && !isHeadingLine({ text }) ? lines[heading]?.hash : undefined,
    gaps: [lines[start]?.gap ?? '', lines[end]?.gap ?? ''],
  };
}

/** Adds what the spots that were taken out of the file earlier say about this one's neighbours. */
export function withFormerNeighbours(spot: Spot, earlier: readonly Spot[]): Spot {
  const own = ownLinesOf(spot);
  const former: Spot['former'] = { above: {}, below: {} };
  for (const other of earlier) {
    const isAbove = other.above[0] === spot.above[0] || other.below[0] === own[0]?.hash;
    const isBelow = other.below[0] === spot.below[0] || other.above[0] === own.at(-1)?.hash;
    const hash = isAbove || isBelow ? (ownLinesOf(other)[0]?.hash ?? '') : '';
    if (isAbove && other.at <= spot.at) former.above[hash] = other.gaps[1];
    else if (isBelow) former.below[hash] = other.gaps[0];
  }
  return Object.keys({ ...former.above, ...former.below }).length > 0 ? { ...spot, former } : spot;
}
