// An item as lines of text, for the detail pane and for `show`.

import { leadingHeading } from '../../lib/formats/title.ts';
import { fit, hang, truncate, wrap } from '../../lib/text/cells.ts';
import { renderMarkdown } from '../../lib/text/markdown.ts';
import { visible, visibleLine, withMarks } from '../../lib/text/safe-text.ts';
import { theme } from '../../lib/text/theme.ts';
import { score } from '../../lib/text/words.ts';
import { isRule } from '../../model/lessons/lesson.ts';
import type { Item } from '../../snapshot/snapshot.ts';
import { type Flag, isHolding } from '../flags/flags.ts';
import type { Fact } from './facts.ts';
import type { Bar, Scorecard } from './scorecard.ts';

export const titleLines = (title: string, width: number): string[] =>
  wrap(visibleLine(title.slice(0, 1000)), width).map((line) => theme.strong(line));

export function bodyLines(item: Item, width: number, reveals = false): string[] {
  if (item.kind === 'constraint') return titleLines(item.title, width);
  // A lesson without a heading takes its title from its first sentence, which need not stand twice.
  const opensWithTitle = item.body.trimStart().replace(/\s+/g, ' ').startsWith(item.title.replace(/…$/, ''));
  // The title is masked, so the heading itself stands in its place.
  const showsHeading = reveals && leadingHeading(item.body) === item.title;
  const parts = [
    opensWithTitle || showsHeading || isRule(item) ? [] : titleLines(item.title, width),
    item.kind === 'lesson' && item.description
      ? wrap(theme.emphasis(visibleLine(item.description)), width)
      : [],
    renderMarkdown(item.body, width, reveals ? '' : item.title, reveals),
  ];
  return parts.filter((part) => part.length > 0).flatMap((part, index) => (index > 0 ? ['', ...part] : part));
}

export function factLines(facts: readonly Fact[], width: number, reveals = false): string[] {
  const labelWidth = Math.max(0, ...facts.map(({ label }) => label.length)) + 2;
  return facts.flatMap(({ label, text }) => {
    const safe = (reveals ? withMarks : visible)(text).slice(0, 4000);
    const styled =
      label === 'warning' ? theme.warning(safe) : safe.replace(/`[^`\n]+`/g, (code) => theme.code(code));
    return hang(theme.muted(fit(visibleLine(label), labelWidth)), wrap(styled, width - labelWidth));
  });
}

export const flagLines = (flags: readonly Flag[], width: number): string[] =>
  flags.flatMap((flag) =>
    hang(`${flagText(flag)}  `, wrap(visibleLine(flag.evidence), width - flag.name.length - 2)),
  );

export const flagText = (flag: Flag): string => (isHolding(flag) ? theme.danger : theme.warning)(flag.name);

export const sectionLines = (name: string, lines: readonly string[], width: number): string[] =>
  lines.length === 0 ? [] : ['', theme.muted(`── ${name} `.padEnd(width, '─').slice(0, width)), ...lines];

export function gauge(fraction: number, cells: number): string {
  const filled = Math.max(0, Math.min(cells, Math.round(fraction * cells)));
  return theme.focus('█'.repeat(filled)) + theme.muted('░'.repeat(cells - filled));
}

const barStart = ({ dimension, value, weight }: Bar): string =>
  `${dimension.padEnd(13)} ${gauge(value, 10)} ${score(value)} ${theme.muted(`×${score(weight)}`)}  `;

const BAR_CELLS = 35;

const explanation = ({ evidence, hint }: Bar): string =>
  visibleLine(evidence) + (hint && theme.muted(` → ${hint}`));

export const barLine = (bar: Bar, width: number): string =>
  barStart(bar) + truncate(explanation(bar), width - BAR_CELLS);

/** The whole scorecard, with nothing cut off. */
export function scorecardLines({ bars, notes }: Scorecard, width: number): string[] {
  return [
    ...bars.flatMap((bar) => hang(barStart(bar), wrap(explanation(bar), Math.max(12, width - BAR_CELLS)))),
    ...notes.flatMap((note) => wrap(theme.muted(visibleLine(note)), width)),
  ];
}
