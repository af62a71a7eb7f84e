// The flywheel's figures as charts. Each chart is a selectable row.

import { Box } from 'ink';
import { bar, columns, funnelBar } from '../components/charts.ts';
import { heightFor, inside, Pane, type Size } from '../components/Pane.tsx';
import { tabAt, tabsLine } from '../components/tabs.ts';
import { listOfTab } from '../src/app/lists/list.ts';
import type { FigureRow } from '../src/app/state/rows.ts';
import { FIGURES_TAB } from '../src/app/tabs/flywheel.ts';
import { groupsOf } from '../src/lib/base/groups.ts';
import { fit, wrapHanging } from '../src/lib/text/cells.ts';
import { visibleLine } from '../src/lib/text/safe-text.ts';
import { theme } from '../src/lib/text/theme.ts';
import { frameOf, tabsOf } from './shared/list-frame.ts';
import { RemarkDetail } from './shared/RemarkDetail.tsx';
import { useSelected, useSession } from './shared/session-context.ts';

const HEADINGS: Record<string, string> = {
  conversations: 'Your conversations',
  funnel: 'From the pool to a check',
  use: 'Use in the last 7 days',
  weekly: 'The last 12 weeks',
  tier: 'By tier',
  maturity: 'By what feedback has shown',
  waiting: 'How long the pool has waited',
};
const FIRST_COLUMN = ['conversations', 'funnel', 'use'];
const [LABEL_CELLS, VALUE_CELLS, GAP] = [16, 8, 3];
const TALL_ROWS = 28;

interface Line {
  text: string;
  row?: FigureRow;
}

function figureLines(row: FigureRow, isSelected: boolean, width: number, chartHeight: number): Line[] {
  const { group, name, value, shares } = row.figure;
  const cells = width - LABEL_CELLS - VALUE_CELLS - 1;
  const chart =
    shares.length > 1
      ? columns(shares, cells, chartHeight)
      : [(group === 'funnel' ? funnelBar : bar)(shares[0] ?? 0, cells)];
  const label =
    fit(`${isSelected ? '>' : ' '} ${visibleLine(name)}`, LABEL_CELLS) + value.padStart(VALUE_CELLS - 1);
  return chart.map((line, at) => ({
    row,
    text: `${at < chart.length - 1 ? ' '.repeat(LABEL_CELLS + VALUE_CELLS - 1) : isSelected ? theme.selected(label) : label}  ${line}`,
  }));
}

export function Dashboard(size: Size) {
  const { drawn, point } = useSession();
  const { rows, selected } = useSelected((state) => listOfTab(state, FIGURES_TAB, { id: 'flywheel' }));
  const title = useSelected((state) => tabsLine(tabsOf(state)));
  const { note, whenEmpty } = useSelected(frameOf);
  const { width } = inside(size);
  const isTall = size.height >= TALL_ROWS;
  const isWide = width >= 74;
  const columnWidth = isWide ? Math.floor((width - GAP) / 2) : width;
  const linesOf = (figures: readonly FigureRow[]): Line[] =>
    [...groupsOf(figures, ({ figure }) => figure.group)].flatMap(([group, members], index) => [
      ...(isTall && index > 0 ? [{ text: '' }] : []),
      { text: theme.heading(HEADINGS[group] ?? group) },
      ...members.flatMap((row) =>
        figureLines(row, row === selected, columnWidth, isTall ? Math.floor(size.height / 14) : 1),
      ),
    ]);
  const isLeft = ({ figure }: FigureRow) => !isWide || FIRST_COLUMN.includes(figure.group);
  const sides = [linesOf(rows.filter(isLeft)), linesOf(rows.filter((row) => !isLeft(row)))] as const;
  const needed = Math.max(sides[0].length, sides[1].length, 1);
  const height = Math.min(needed, size.height - 5);
  const cursorLine = Math.max(
    ...sides.map((side) => side.findLastIndex(({ row }) => row && row === selected)),
  );
  const top = Math.max(0, cursorLine + 1 - height);
  const textAt = (side: 0 | 1, at: number) => sides[side][top + at]?.text ?? '';
  const leftWidth = columnWidth + (isWide ? GAP : 0);
  const lines = Array.from({ length: height }, (_, at) => fit(textAt(0, at), leftWidth) + textAt(1, at));
  const shown = selected ? lines : wrapHanging(whenEmpty, width);
  return (
    <Box flexDirection="column">
      <Pane
        width={size.width}
        height={heightFor(shown.length, size.height)}
        title={title}
        lines={shown}
        note={note}
        status={top + height < needed ? theme.muted(`${needed - top - height} more`) : ''}
        isFocused
        onTitleClick={(cell) => point({ at: 'tab', tab: tabAt(tabsOf(drawn.getState()), cell) })}
        onLineClick={(line, cell) => {
          const row = sides[cell < columnWidth ? 0 : 1][top + line]?.row;
          if (row) point({ at: 'row', id: row.id });
        }}
      />
      {selected && <RemarkDetail remark={selected} width={size.width} height={size.height - height - 2} />}
    </Box>
  );
}
