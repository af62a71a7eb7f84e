import { truncate, widthOf, wrap } from '../src/text/cells.ts';
import { gauge } from '../src/text/item-text.ts';
import { theme } from '../src/text/theme.ts';
import { visibleLine } from '../src/text/visible.ts';
import { count } from '../src/text/words.ts';

const MOST_NOTICE_LINES = 4;
const TONES = { done: theme.good, info: theme.warning, refused: theme.danger };

export function noticeLines(tone: keyof typeof TONES, text: string, width: number): string[] {
  const safe = visibleLine(text);
  // Good news keeps to one line, so that the panes do not jump with every decision.
  const [, news = safe, key = ''] = /^(.*)( · [^·]*)$/.exec(safe) ?? [];
  const lines = tone === 'done' ? [truncate(news, width - 2 - key.length) + key] : wrap(safe, width - 2);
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
