import { withStyledCode } from '../src/lib/markdown/code-spans.ts';
import { truncate, wrap } from '../src/lib/text/cells.ts';
import { visibleLine } from '../src/lib/text/safe-text.ts';
import { theme } from '../src/lib/text/theme.ts';
import { widthOf } from '../src/lib/text/width.ts';
import { count } from '../src/lib/text/words.ts';
import { gauge } from '../src/rules/details/item-text.ts';

const MAX_LINES = 4;
const TONES = { done: theme.good, info: theme.plain, caution: theme.plain, refused: theme.danger };

const MIN_TITLE = 12;

/** Truncates the quoted title to keep a success notice on one line, so that the panes do not jump. */
const shortened = (text: string, width: number): string =>
  text.replace(/(?<=").*(?=")/, (title) => {
    const room = width - widthOf(text) + widthOf(title);
    return room >= Math.min(MIN_TITLE, widthOf(title)) ? truncate(title, room) : title;
  });

export function noticeLines(tone: keyof typeof TONES, text: string, width: number): string[] {
  const safe = withStyledCode(visibleLine(text));
  const sign = tone === 'caution' ? `${theme.warning('!')} ` : '';
  const lines = wrap(tone === 'done' ? shortened(safe, width - 2) : sign + safe, width - 2);
  // The end says what to do next, so cut the middle.
  if (lines.length > MAX_LINES)
    lines.splice(
      MAX_LINES - 2,
      lines.length - MAX_LINES + 1,
      truncate(lines.slice(MAX_LINES - 2).join(' '), width - 2),
    );
  return lines.map((line) => ` ${TONES[tone](line)}`);
}

export function progressLine(label: string, done: number, total: number): string {
  return total > 0
    ? `${gauge(done / total, 16)} ${count(done)} of ${count(total)} · ${visibleLine(label)}`
    : `${visibleLine(label)}…`;
}

/** Typed text with its caret, scrolled so that the caret is in view. */
export function inputLine({ before, after }: { before: string; after: string }, width: number): string {
  const shown = [...visibleLine(before)].slice(-width);
  while (widthOf(shown.join('')) > width - 2) shown.shift();
  return truncate(`${shown.join('')}${theme.focus('▏')}${visibleLine(after)}`, width);
}
