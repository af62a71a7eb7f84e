// An item as lines of text, for the detail pane and for `show`.

import { withStyledCode } from '../../lib/markdown/code-spans.ts';
import { renderMarkdown } from '../../lib/markdown/render.ts';
import { leadingHeading, withoutLeadingHeading } from '../../lib/markdown/title.ts';
import { fit, hang, wrap } from '../../lib/text/cells.ts';
import { visible, visibleLine, withMarks } from '../../lib/text/safe-text.ts';
import { theme } from '../../lib/text/theme.ts';
import { score } from '../../lib/text/words.ts';
import { isRule } from '../../model/lessons/lesson.ts';
import type { Item } from '../../snapshot/snapshot.ts';
import { type Alert, isHolding } from '../alerts/alerts.ts';
import { withCommitsOnce } from '../grounding/evidence.ts';
import type { Fact } from './fact.ts';
import type { Bar, Scorecard } from './scorecard.ts';

export const titleLines = (title: string, width: number): string[] =>
  wrap(withStyledCode(visibleLine(title.slice(0, 1000))), width).map((line) => theme.strong(line));

/** Promotion adds this heading to every lesson. */
const STOCK_HEADING = /^## What We Learned[ \t]*$/m;

/** Formats a lone Markdown table row, which would not render as a table, as `a · b`. */
export function flattenTableRow(text: string): string {
  if (!/^\s*\|.*$/.test(text)) return text;
  const cells = text.trim().replace(/^\||\|$/g, '');
  return cells.trim().replace(/\s*(?<!\\)\|\s*/g, ' · ');
}

export function bodyLines(item: Item, width: number, reveals = false): string[] {
  if (item.kind === 'constraint') return titleLines(item.title, width);
  const body = reveals ? item.body : item.body.replace(STOCK_HEADING, '');
  const opening = (
    leadingHeading(body) === item.title && !reveals ? withoutLeadingHeading(body) : body.trimStart()
  ).slice(0, 1000);
  // A lesson without a heading takes its title from its first sentence, so avoid showing it twice.
  const opensWithTitle = opening
    .replaceAll('**', '')
    .replace(/\s+/g, ' ')
    .startsWith(item.title.replace(/…$/, ''));
  // The title is always masked, so when revealing, show the heading instead.
  const showsHeading = reveals && leadingHeading(item.body) === item.title;
  return [
    opensWithTitle || showsHeading || isRule(item) ? [] : titleLines(item.title, width),
    item.kind === 'lesson' && item.description
      ? wrap(theme.emphasis(withStyledCode(visibleLine(item.description))), width)
      : [],
    renderMarkdown(isRule(item) ? flattenTableRow(body) : body, width, reveals ? '' : item.title, reveals),
  ].flat();
}

export function factLines(facts: readonly Fact[], width: number, reveals = false): string[] {
  const labelWidth = Math.max(0, ...facts.map(({ label }) => label.length)) + 2;
  return facts.flatMap(({ label, text }) => {
    const safe = (reveals ? withMarks : visible)(text).slice(0, 4000);
    const styled = withStyledCode(safe);
    const labelStyle = label === 'warning' ? theme.warning : theme.muted;
    return hang(labelStyle(fit(visibleLine(label), labelWidth)), wrap(styled, width - labelWidth));
  });
}

export const alertLines = (alerts: readonly Alert[], width: number): string[] =>
  withCommitsOnce(alerts.map(({ evidence }) => evidence)).flatMap((evidence, at) =>
    wrap(`${alertText(alerts[at] as Alert)}  ${withStyledCode(visibleLine(evidence))}`, width),
  );

export const alertText = (alert: Alert): string =>
  (isHolding(alert) ? theme.danger : theme.warning)(alert.name);

export const sectionLines = (name: string, lines: readonly string[], width: number): string[] =>
  lines.length === 0 ? [] : ['', theme.muted(`── ${name} `.padEnd(width, '─').slice(0, width)), ...lines];

export function gauge(fraction: number, cells: number, style = theme.amount): string {
  const filled = Math.max(0, Math.min(cells, Math.round(fraction * cells)));
  return style('█'.repeat(filled)) + theme.muted('░'.repeat(cells - filled));
}

const barStart = ({ dimension, value, weight }: Bar): string =>
  `${dimension.padEnd(13)} ${gauge(value, 10)} ${score(value)} ${theme.muted(`×${score(weight)}`)}  `;

const BAR_CELLS = 35;

const explanation = ({ evidence, hint }: Bar): string =>
  visibleLine(evidence) + (hint && theme.muted(` → ${hint}`));

export function scorecardLines({ bars, notes }: Scorecard, width: number): string[] {
  return [
    ...bars.flatMap((bar) =>
      width < 2 * BAR_CELLS
        ? [barStart(bar), ...hang('  ', wrap(explanation(bar), width - 2))]
        : hang(barStart(bar), wrap(explanation(bar), width - BAR_CELLS)),
    ),
    ...notes.flatMap((note) => wrap(theme.muted(visibleLine(note)), width)),
  ];
}
