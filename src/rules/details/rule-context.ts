// Shows a rule among the neighbouring rules of its file.

import { memoize } from '../../lib/base/memo.ts';
import { withStyledCode } from '../../lib/markdown/code-spans.ts';
import { renderMarkdown } from '../../lib/markdown/render.ts';
import { unstyled, wrap } from '../../lib/text/cells.ts';
import { visibleLine } from '../../lib/text/safe-text.ts';
import { theme } from '../../lib/text/theme.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { byLine } from '../../model/lessons/reading-order.ts';
import { flattenTableRow } from './item-text.ts';

/** The width of the left margin, where a bar marks the rule. */
export const RULE_MARGIN = 2;

const MAX_NEIGHBOURS = 8;
const MAX_NEIGHBOUR_CHARS = 2000;

const inOrder = memoize((parts: readonly Lesson[]) => parts.toSorted(byLine));

const sectionOf = ({ headings = [], context }: Lesson) => [...headings, ...(context?.tags ?? [])].join('\n');

export interface ContextLayout {
  width: number;
  room: number;
  hasHeading?: boolean;
}

/** Returns the rule's heading and `body`, with as many rules before and after it as fit in `room` lines. */
export function ruleInContext(
  rule: Lesson,
  body: readonly string[],
  parts: readonly Lesson[],
  { width, room, hasHeading = true }: ContextLayout,
  linesOf: (neighbour: Lesson) => readonly string[],
): string[] {
  const ordered = inOrder(parts);
  const at = ordered.indexOf(rule);
  const headingOf = ({ headings }: Lesson) =>
    headings?.length ? wrap(theme.heading(withStyledCode(visibleLine(headings.at(-1) ?? ''))), width) : [];
  const tags = (rule.context?.tags ?? []).flatMap((tag) => wrap(theme.heading(visibleLine(tag)), width));
  const heading = [...(hasHeading ? headingOf(rule) : []), ...tags];
  const spare = Math.max(0, room - body.length - heading.length);
  const earlier = ordered
    .slice(Math.max(0, at - MAX_NEIGHBOURS), Math.max(0, at))
    .filter((other) => sectionOf(other) === sectionOf(rule));
  const before: string[] = [];
  for (const lines of earlier.reverse().map(linesOf)) {
    if (before.length + lines.length > spare / 2) break;
    before.unshift(...lines);
  }
  const after: string[] = [];
  for (const [step, other] of ordered.slice(at + 1, at + 1 + MAX_NEIGHBOURS).entries()) {
    const previous = ordered[at + step] as Lesson;
    // A paragraph that introduces a list is also its heading, so avoid showing it twice.
    const opensSection = sectionOf(other) !== sectionOf(previous) && !/:\**$/.test(previous.body);
    const lines = [
      ...(opensSection ? ['', ...headingOf(other).map((line) => theme.muted(unstyled(line)))] : []),
      ...linesOf(other),
    ];
    if (before.length + after.length + lines.length > spare) break;
    after.push(...lines);
  }
  const indented = (line: string) => `  ${line}`;
  return [
    ...heading,
    ...before.map(indented),
    ...body.map((line) => `${theme.focus('▌')} ${line}`),
    ...after.map(indented),
  ];
}

/** Renders a neighbouring rule, dimmed. */
export const neighbourLines = ({ file, title }: Lesson, width: number): string[] =>
  renderMarkdown(
    file.text.length > MAX_NEIGHBOUR_CHARS ? `${title} …` : flattenTableRow(file.text.trimStart()),
    width,
  ).map((line) => theme.muted(unstyled(line)));
