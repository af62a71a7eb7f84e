import { Box } from 'ink';
import { visibleLine } from '../src/lib/text/safe-text.ts';
import { theme } from '../src/lib/text/theme.ts';
import { count } from '../src/lib/text/words.ts';
import { ListPane } from './ListPane.tsx';
import { heightFor, inside, type Size } from './Pane.tsx';
import { ScrollPane } from './ScrollPane.tsx';

interface ChecklistProps<Row> extends Size {
  title: string;
  /** Sorted by group. */
  rows: readonly Row[];
  ticked: ReadonlySet<number>;
  cursor: number;
  /** The detail text of the row under the cursor. */
  linesOf(row: Row, width: number): string[];
  scroll: number;
  onOverscroll(limit: number): void;
  onPick(row: number): void;
}

export function Checklist<Row extends { group: string; label: string; detail: string }>(
  props: ChecklistProps<Row>,
) {
  const { title, rows, ticked, cursor, linesOf, scroll, onOverscroll, onPick, width, height } = props;
  const groups = new Set(rows.map(({ group }) => group)).size;
  const listHeight = Math.min(rows.length + groups + 2, Math.max(4, Math.floor(height / 2)));
  const selected = rows[cursor];
  const lines = selected ? linesOf(selected, inside(props).width) : [];
  return (
    <Box flexDirection="column">
      <ListPane
        width={width}
        height={listHeight}
        title={title}
        note={`${count(ticked.size)} ticked`}
        status={`${count(cursor + 1)}/${count(rows.length)}`}
        rows={rows}
        cursor={cursor}
        whenEmpty=""
        textOf={({ label, detail }, index) => ({
          main: `[${ticked.has(index) ? 'x' : ' '}] ${visibleLine(label.slice(0, 300))}`,
          suffix: detail && theme.muted(` · ${visibleLine(detail)}`),
          aside: '',
        })}
        headerAbove={({ group }, previous) =>
          group === previous?.group ? null : theme.heading(visibleLine(group))
        }
        onPick={(row) => onPick(rows.indexOf(row))}
      />
      <ScrollPane
        width={width}
        height={heightFor(lines.length, height - listHeight)}
        title="Its text"
        lines={lines}
        scroll={scroll}
        scrollKey="ctrl-d"
        onOverscroll={onOverscroll}
      />
    </Box>
  );
}
