import { truncate, widthOf, wrap } from '../src/lib/text/cells.ts';
import { visibleLine } from '../src/lib/text/safe-text.ts';
import { theme } from '../src/lib/text/theme.ts';
import { count } from '../src/lib/text/words.ts';
import { gauge } from '../src/rules/details/item-text.ts';

const MOST_NOTICE_LINES = 4;
const TONES = { done: theme.good, info: theme.warning, refused: theme.danger };

const SHORTEST_TITLE = 12;

/** Good news keeps to one line, so that the panes do not jump with every decision. The quoted title gives way first. */
function onOneLine(text: string, width: number): string {
  const [, news = text, key = ''] = /^(.*)( · [^·]*)$/.exec(text) ?? [];
  const room = width - key.length;
  const shortened = news.replace(/(?<=").*(?=")/, (title) =>
    truncate(title, Math.max(SHORTEST_TITLE, room - widthOf(news) + widthOf(title))),
  );
  return truncate(shortened, room) + key;
}

export function noticeLines(tone: keyof typeof TONES, text: string, width: number): string[] {
  const safe = visibleLine(text);
  const lines = tone === 'done' ? [onOneLine(safe, width - 2)] : wrap(safe, width - 2);
  return lines.slice(0, MOST_NOTICE_LINES).map((line) => ` ${TONES[tone](line)}`);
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
