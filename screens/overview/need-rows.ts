import type { RowText } from '../../components/row-lines.ts';
import { todosOf } from '../../src/app/overview/needs.ts';
import type { Need } from '../../src/app/state/rows.ts';
import type { State } from '../../src/app/state/state.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { widthOf } from '../../src/lib/text/width.ts';
import { ago, count, orList } from '../../src/lib/text/words.ts';
import { isProvedWrong } from '../../src/rules/alerts/alerts.ts';
import { isKnowledge } from '../../src/snapshot/snapshot.ts';

const figureOf = ({ isUncounted, todos }: Need) => (isUncounted ? '' : count(todos.length));

export const needText = (need: Need): string => `${figureOf(need)} ${need.title}`.trim();

/** The border, the cursor, the mark, and a gap before the aside. */
const FRAME_CELLS = 8;

/** An aside gives way where it would cut into the row's sentence. */
export function needRow(need: Need, all: readonly Need[], width: number): RowText {
  const digits = Math.max(...all.map((each) => figureOf(each).length));
  const main = `${theme.strong(figureOf(need).padStart(digits))} ${need.title}`;
  const aside = visibleLine(need.aside);
  return {
    mark: need.isNew ? theme.changed('+') : ' ',
    main,
    aside: widthOf(main + aside) + FRAME_CELLS <= width ? theme.muted(aside) : '',
  };
}

/** Null on a first visit. */
export const lastVisitText = ({ lastVisitAt, now }: Pick<State, 'lastVisitAt' | 'now'>): string | null =>
  lastVisitAt === null ? null : `your last visit, ${ago(lastVisitAt, now)}`;

/** Says that no false statement, repeat or correction was found, where the list has other rows. */
export function allClearText(state: State): string {
  const todos = todosOf(state);
  const hasFalse = todos.some(({ subject }) => isKnowledge(subject) && isProvedWrong(subject));
  const hasRepeats =
    todos.some(({ subject }) => subject.kind === 'comparison' || subject.kind === 'repeats') ||
    state.analysis?.groups.length !== 0;
  const none = [
    state.snapshot.codebase !== null && !hasFalse && 'false statements',
    !hasRepeats && 'repeats',
    Boolean(state.snapshot.conversations?.all.length) &&
      !todos.some(({ subject }) => subject.kind === 'suggestion') &&
      'corrections',
  ].filter((each) => each !== false);
  return todos.length > 0 && none.length > 0 ? `@ looks deeper · no ${orList(none)} found` : '';
}

/** Divides the rows only where some are new. */
export function needHeader(
  need: Need,
  previous: Need | undefined,
  all: readonly Need[],
  since: string | null,
): string | null {
  if (!all[0]?.isNew || previous?.isNew === need.isNew) return null;
  return need.isNew ? theme.changed(since ? `New since ${since}` : 'New') : theme.muted('From before');
}
