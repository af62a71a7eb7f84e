import { memoizeRecent } from '../src/lib/base/memo.ts';
import { withStyledCode } from '../src/lib/markdown/code-spans.ts';
import { fit, hang, spread, truncate, unstyled, wrap } from '../src/lib/text/cells.ts';
import { theme } from '../src/lib/text/theme.ts';
import { widthOf } from '../src/lib/text/width.ts';
import { indented } from '../src/lib/text/words.ts';

export interface RowText {
  /** One cell: picked, new, reviewed or blank. */
  mark?: string;
  main: string;
  /** A suffix that distinguishes similar rows, so `main` is truncated first. */
  suffix?: string;
  aside: string;
}

const GUTTER = 3;
const MIN_MAIN = 10;
const MIN_SUFFIX = 14;

function onOneLine(main: string, suffix: string, room: number): string {
  if (widthOf(main) + Math.min(widthOf(suffix), MIN_SUFFIX) <= room) return main + suffix;
  const mainRoom = suffix ? Math.max(MIN_MAIN, Math.floor(room / 2), room - widthOf(suffix)) : room;
  return truncate(main, mainRoom) + suffix;
}

/** Wraps to `room`, which leaves space for the aside, and indents the further lines. */
function wrapped(text: string, room: number): string[] {
  if (widthOf(text) <= room) return [text];
  const [indent = ''] = /^ */.exec(text) ?? [];
  const [first = '', ...others] = wrap(text.trimStart(), Math.max(MIN_MAIN, room - 2 - indent.length));
  return [first, ...indented(others)].map((line) => indent + line);
}

function layOut(text: RowText, width: number, isSelected: boolean, wraps: boolean): string[] {
  const { mark = ' ', aside } = text;
  const [main, suffix] = [withStyledCode(text.main), withStyledCode(text.suffix ?? '')];
  const room = width - GUTTER - (aside ? widthOf(aside) + 1 : 0);
  const parts = wraps ? wrapped(main + suffix, room) : [onOneLine(main, suffix, room)];
  return hang(`${isSelected ? '>' : ' '}${mark} `, parts)
    .map((line, index) => (index === 0 ? spread(line, aside, width) : fit(line, width)))
    .map((line) => (isSelected ? theme.selected(unstyled(line)) : line));
}

/** A key changes two rows of a list, so the others are laid out once. */
const cachedLines = memoizeRecent((args: string) =>
  layOut(...(JSON.parse(args) as Parameters<typeof layOut>)),
);

export const rowLines = (text: RowText, width: number, { isSelected = false, wraps = false }): string[] =>
  cachedLines(JSON.stringify([text, width, isSelected, wraps]));
