// How two instruction files that should say the same differ.

import { groupsOf } from '../../lib/base/groups.ts';
import { fit, wrap } from '../../lib/text/cells.ts';
import { visibleLine } from '../../lib/text/safe-text.ts';
import { count, excerpt } from '../../lib/text/words.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { ANY_IMPORT } from '../../stores/project/imports.ts';
import { areCopies } from '../relations/copies.ts';
import { similarity, termSetOf } from '../search/similarity.ts';

export interface Drift {
  path: string;
  source: string;
  /** The rules of `path` that the source has too, and those that it lacks. */
  shared: Lesson[];
  onlyOurs: Lesson[];
  /** What only one of them says, side by side. Two wordings of one rule share a row. */
  rows: [ours: Lesson | undefined, theirs: Lesson | undefined][];
}

/** From this similarity on, two rules are shown as wordings of one. */
const SAME_RULE = 0.5;
const MAX_ROWS = 30;

/** Whether a rule does nothing but import files. */
export const isImport = ({ body }: Lesson): boolean =>
  body.includes('@') && body.replace(ANY_IMPORT, '').trim() === '';

/** Numbering that Markdown does not know, as in "2、" or "Step 2:". */
const NUMBERED = /^\P{L}*?(?:\p{L}+ ?)?\d+ ?[.:)、：](?!\d)/u;

const isStep = ({ context, body }: Lesson): boolean => context?.isStep || NUMBERED.test(body);

/** Whether `known` has a copy of each step, in the same order. */
function standInOrder(steps: readonly Lesson[], known: readonly Lesson[]): boolean {
  let last = -1;
  return steps.every((step) => {
    last = known.findIndex((other, at) => at > last && areCopies(step, other));
    return last >= 0;
  });
}

export function driftBetween(
  path: string,
  rules: readonly Lesson[],
  source: string,
  known: readonly Lesson[],
): Drift {
  const lacking = rules.filter((rule) => !known.some((other) => areCopies(rule, other)));
  // A step means nothing without its place among the others, so a procedure that differs goes whole.
  const procedures = groupsOf(
    rules.filter(isStep),
    ({ context }) => `${context?.headings} ${context?.leadIn}`,
  );
  const differing = [...procedures.values()].filter((steps) => !standInOrder(steps, known)).flat();
  const onlyOurs = rules.filter((rule) => lacking.includes(rule) || differing.includes(rule));
  const onlyTheirs = new Set(known.filter((other) => !rules.some((rule) => areCopies(rule, other))));
  function takeWordingOf({ body }: Lesson): Lesson | undefined {
    const terms = termSetOf(body);
    const wording = [...onlyTheirs].find((other) => similarity(terms, termSetOf(other.body)) >= SAME_RULE);
    if (wording) onlyTheirs.delete(wording);
    return wording;
  }
  const rows: Drift['rows'] = lacking.map((rule) => [rule, takeWordingOf(rule)]);
  for (const rule of onlyTheirs) rows.push([undefined, rule]);
  return { path, source, shared: rules.filter((rule) => !onlyOurs.includes(rule)), onlyOurs, rows };
}

/** The rows as two columns of text, each `width` cells wide. Two wordings of one rule come first. */
export function sideBySide({ path, source, rows }: Drift, width: number): string[] {
  const cells = (left: string, right: string) => {
    const [ours = [], theirs = []] = [left, right].map((text) =>
      wrap(visibleLine(excerpt(text, 4 * width)), width),
    );
    return Array.from({ length: Math.max(ours.length, theirs.length) }, (_, at) =>
      `${fit(ours[at] ?? '', width)} │ ${theirs[at] ?? ''}`.trimEnd(),
    );
  };
  const isPair = (row: Drift['rows'][number]) => Number(row.every(Boolean));
  return [
    ...cells(`Only in ${path}`, `Only in ${source}`),
    ...rows
      .toSorted((a, b) => isPair(b) - isPair(a))
      .slice(0, MAX_ROWS)
      .flatMap(([ours, theirs]) => [
        `${'─'.repeat(width)}─┼─${'─'.repeat(width)}`,
        ...cells(ours?.body ?? '', theirs?.body ?? ''),
      ]),
    ...(rows.length > MAX_ROWS ? [`… and ${count(rows.length - MAX_ROWS)} more`] : []),
  ];
}
