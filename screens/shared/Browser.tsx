// The layout that every list screen shares: tabs and a list, with the selection's detail beside or below it.

import { Box } from 'ink';
import { type ReactNode, useLayoutEffect, useMemo } from 'react';
import { ListPane } from '../../components/ListPane.tsx';
import type { Size } from '../../components/Pane.tsx';
import type { RowText } from '../../components/row-lines.ts';
import { fitTabs, tabAt, tabsLine } from '../../components/tabs.ts';
import { isNew } from '../../src/app/lists/filters.ts';
import type { Row } from '../../src/app/state/rows.ts';
import type { State } from '../../src/app/state/state.ts';
import type { Screen } from '../../src/app/tabs/tab.ts';
import { memoizeRecent } from '../../src/lib/base/memo.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { widthOf } from '../../src/lib/text/width.ts';
import { count, joinParts } from '../../src/lib/text/words.ts';
import { isRule } from '../../src/model/lessons/lesson.ts';
import { isVouchedFor } from '../../src/model/lessons/vouching.ts';
import { isKnowledge } from '../../src/snapshot/snapshot.ts';
import { frameOf, tabsOf } from './list-frame.ts';
import { WithFinish } from './SessionSummary.tsx';
import { useFields, useList, useSelected, useSession } from './session-context.ts';
import { isStacked, splitSpace } from './space.ts';

interface BrowserProps<T extends Row> extends Size {
  screen: Screen<T>;
  /** Replaces the tabs, for a screen that shows them elsewhere. */
  title?: string;
  /** The height that the detail pane needs in a narrow window. */
  detailRows?: number;
  /** `neighbours` are the nearby rows, from which this one must be distinguishable. */
  textOf(row: T, state: State, neighbours: readonly T[]): RowText;
  headerAbove?(row: T, previous: T | undefined, state: State, width: number): string | null;
  detail(row: T, size: Size): ReactNode;
}

const NEIGHBOURS = 50;
/** For headers, and for titles that wrap. */
const SPARE_ROWS = 2;

function markOf(row: Row, { picked, seen }: Pick<State, 'picked' | 'seen'>): string {
  if (picked.has(row.id)) return theme.key('*');
  const isAccepted = isKnowledge(row) && isVouchedFor(row) && row.status !== 'rejected';
  if (isNew(row, seen) && !(isAccepted && isRule(row))) return theme.changed('+');
  return isAccepted ? theme.good('✓') : ' ';
}

export function Browser<T extends Row>(props: BrowserProps<T>) {
  const { screen, title, detailRows, textOf, headerAbove, detail, ...size } = props;
  const { drawn, terminal, point } = useSession();
  const { tabId, total, whenEmpty, progress, note } = useSelected(frameOf);
  const { rows, matching, cursor, selected } = useList(screen);
  const shown = useFields('snapshot', 'analysis', 'now', 'picked', 'seen', 'isZoomed');
  const space = splitSpace(size, total + SPARE_ROWS, detailRows);
  const pane = selected ? space.list : size;
  const tabsIn = (state: State) => fitTabs(tabsOf(state), pane.width - 4);
  const heading = useSelected((state) => title ?? tabsLine(tabsIn(state)));
  useLayoutEffect(() => {
    terminal.listRows = space.list.height - 2;
  });
  const neighboursAt = (index: number) => rows.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS);
  // A row's text does not depend on the cursor, so it is cached across moves.
  const textAt = useMemo(
    () => memoizeRecent((index: number) => textOf(rows[index] as T, drawn.getState(), neighboursAt(index))),
    [rows, shown.snapshot, shown.analysis, shown.now, size.width],
  );
  if (shown.isZoomed && selected) return detail(selected, size);

  // With folded rows, a count of rows would disagree with the tab's count of items.
  const status =
    rows.length === matching.length
      ? `${count(cursor + 1)}/${count(rows.length)}`
      : `row ${count(cursor + 1)}`;
  const hasRoom = widthOf(joinParts([note, progress, status])) + 6 <= pane.width;
  const listPane = (room: Size) => (
    <ListPane
      {...room}
      key={tabId}
      isFitted
      title={heading}
      note={joinParts([note, (hasRoom || !note) && progress])}
      status={status}
      rows={rows}
      cursor={cursor}
      whenEmpty={whenEmpty}
      textOf={(row, index) => ({ mark: markOf(row, shown), ...textAt(index) })}
      headerAbove={(row, previous) => headerAbove?.(row, previous, drawn.getState(), room.width - 4) ?? null}
      onPick={({ id }, isHeader) => point({ at: isHeader ? 'header' : 'row', id })}
      onTitleClick={(cell) => !title && point({ at: 'tab', tab: tabAt(tabsIn(drawn.getState()), cell) })}
    />
  );
  if (!selected) return <WithFinish {...size}>{listPane}</WithFinish>;
  return (
    <Box flexDirection={isStacked(size) ? 'column' : 'row'} alignItems="flex-start">
      {listPane(space.list)}
      <WithFinish {...space.detail}>{(room) => detail(selected, room)}</WithFinish>
    </Box>
  );
}
