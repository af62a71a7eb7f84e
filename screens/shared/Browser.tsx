// The layout that every list screen shares: tabs and a list, with the selection's detail beside or below it.

import { Box } from 'ink';
import { type ReactNode, useLayoutEffect, useMemo } from 'react';
import { ListPane, type RowText } from '../../components/ListPane.tsx';
import { Pane, type Size } from '../../components/Pane.tsx';
import { tabsLine } from '../../components/tabs.ts';
import { isNew } from '../../src/app/lists/filters.ts';
import {
  cursorIndex,
  matchingRows,
  narrowingOf,
  shownRows,
  tabOf,
  viewOf,
} from '../../src/app/lists/selectors.ts';
import { SCREENS } from '../../src/app/lists/tabs.ts';
import { isItem, type Row, type State } from '../../src/app/state/state.ts';
import { memoizeRecent } from '../../src/lib/base/memo.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { count, joinParts } from '../../src/lib/text/words.ts';
import { shortId } from '../../src/model/lessons/ids.ts';
import { SORTS } from '../../src/rules/review/priority.ts';
import { useSelected, useSession } from './session-context.ts';

interface BrowserProps<T> extends Size {
  /** Takes the place of the tabs, for a screen that shows them elsewhere. */
  title?: string;
  textOf(row: T, state: State): Omit<RowText, 'mark'>;
  detail(row: T, size: Size): ReactNode;
}

const SIDE_BY_SIDE_COLUMNS = 100;

export function splitSpace(
  { width, height }: Size,
  rows = Number.POSITIVE_INFINITY,
): { isStacked: boolean; list: Size; detail: Size } {
  if (width >= SIDE_BY_SIDE_COLUMNS) {
    const listWidth = Math.min(84, Math.floor(width * 0.46));
    return {
      isStacked: false,
      list: { width: listWidth, height },
      detail: { width: width - listWidth, height },
    };
  }
  const listHeight = Math.min(Math.max(4, Math.round(height * 0.36)), Math.max(rows, 2) + 2);
  return {
    isStacked: true,
    list: { width, height: listHeight },
    detail: { width, height: height - listHeight },
  };
}

function markOf(row: Row, { picked, seen }: Pick<State, 'picked' | 'seen'>): string {
  if (picked.has(row.id)) return theme.key('*');
  return isNew(row, seen) ? theme.good('+') : ' ';
}

/** Tells apart neighbouring rows that have the same title. */
function twinLabel(rows: readonly Row[], index: number): string {
  const titleAt = (at: number) => {
    const row = rows[at];
    return row && isItem(row) ? row.title : undefined;
  };
  const hasTwin =
    titleAt(index) !== undefined && [titleAt(index - 1), titleAt(index + 1)].includes(titleAt(index));
  return hasTwin ? theme.muted(visibleLine(shortId(rows[index]?.id ?? '', 12))) : '';
}

export const tabsOf = (state: State, isBare = false): string =>
  tabsLine(
    SCREENS[state.screen].tabs.map((tab) => ({
      label: tab.label,
      count: isBare || tab.isUncounted ? undefined : tab.rows(state).length,
      isActive: tab === tabOf(state),
    })),
  );

/** What the list says around its rows. */
function framingOf(state: State, title: string | undefined) {
  const view = viewOf(state);
  const tab = tabOf(state);
  const total = tab.rows(state).length;
  const narrowing = visibleLine(narrowingOf(view).join(' and '));
  const whyEmpty = () => (typeof tab.whenEmpty === 'string' ? tab.whenEmpty : tab.whenEmpty(state));
  return {
    tabId: tab.id,
    total,
    heading: title ?? tabsOf(state),
    whenEmpty:
      total > 0 ? `All ${count(total)} are hidden by ${narrowing}. Esc shows them again.` : whyEmpty(),
    note: joinParts([
      tab.subject?.(state),
      state.picked.size > 0 && theme.key(`${count(state.picked.size)} marked`),
      narrowing && theme.warning(`${count(total - matchingRows(state).length)} hidden by ${narrowing}`),
      !state.analysis && !title && theme.muted('looking for copies…'),
      view.sort !== 'priority' && SORTS[view.sort].label,
    ]),
  };
}

function listOf(state: State) {
  const { snapshot, analysis, now, picked, seen, isZoomed } = state;
  return {
    rows: shownRows(state),
    cursor: cursorIndex(state),
    snapshot,
    analysis,
    now,
    picked,
    seen,
    isZoomed,
  };
}

export function Browser<T extends Row>({ title, textOf, detail, ...size }: BrowserProps<T>) {
  const { ui, terminal } = useSession();
  const { tabId, total, heading, whenEmpty, note } = useSelected((state) => framingOf(state, title));
  const list = useSelected(listOf);
  const rows = list.rows as readonly T[];
  const selected = rows[list.cursor];
  const space = splitSpace(size, total);
  useLayoutEffect(() => {
    terminal.listRows = space.list.height - 2;
  });
  // A row's text follows from these, and not from the cursor.
  const textOfRow = useMemo(
    () => memoizeRecent((row: T) => textOf(row, ui.getState())),
    [rows, list.snapshot, list.analysis, list.now, size.width],
  );
  if (list.isZoomed && selected) return detail(selected, size);

  return (
    <Box flexDirection={space.isStacked ? 'column' : 'row'}>
      <ListPane
        {...(selected || !space.isStacked ? space.list : size)}
        key={tabId}
        title={heading}
        note={note}
        rows={rows}
        cursor={list.cursor}
        whenEmpty={whenEmpty}
        textOf={(row, index) => {
          const { main, aside } = textOfRow(row);
          return {
            mark: markOf(row, list),
            main,
            aside: [twinLabel(rows, index), aside].filter(Boolean).join(' '),
          };
        }}
      />
      {selected
        ? detail(selected, space.detail)
        : !space.isStacked && <Pane {...space.detail} title="" lines={[]} />}
    </Box>
  );
}
