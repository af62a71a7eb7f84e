import { useRef } from 'react';
import { withStyledCode } from '../src/lib/markdown/code-spans.ts';
import { wrapHanging } from '../src/lib/text/cells.ts';
import { heightFor, inside, Pane, type PaneProps } from './Pane.tsx';
import { type RowText, rowLines } from './row-lines.ts';

interface ListPaneProps<Row> extends Omit<PaneProps, 'lines'> {
  rows: readonly Row[];
  /** -1 while another pane has the focus. */
  cursor: number;
  whenEmpty: string;
  /** It ends after its last row, instead of filling `height`. */
  isFitted?: boolean;
  /** Whether titles wrap where all rows still fit. Default: true. */
  wraps?: boolean;
  textOf(row: Row, index: number): RowText;
  /** A group's header line. The top visible row gets no `previous`, so its group is always named. */
  headerAbove?(row: Row, previous: Row | undefined): string | null;
  onPick(row: Row, isHeader: boolean): void;
}

const MARGIN = 2;

/** Draws only the visible rows, scrolling as far as the cursor needs. Wraps titles if all rows still fit. */
export function ListPane<Row>(props: ListPaneProps<Row>) {
  const {
    rows,
    cursor,
    whenEmpty,
    textOf,
    headerAbove,
    onPick,
    isFitted,
    wraps = true,
    status,
    ...pane
  } = props;
  const { width, height } = inside(pane);
  const headerAt = (index: number, first: number) =>
    headerAbove?.(rows[index] as Row, index > first ? rows[index - 1] : undefined);
  const indexes = (first: number, last: number) =>
    Array.from({ length: Math.min(rows.length - 1, last) + 1 - first }, (_, offset) => first + offset);
  const heightOf = (first: number, last: number) =>
    indexes(first, last).reduce((sum, index) => sum + (headerAt(index, first) ? 2 : 1), 0);

  const margin = height > 4 * MARGIN ? MARGIN : 0;
  const lastTop = useRef(0);
  // After a jump, the row lands with room below it.
  const isFar = cursor < lastTop.current - 1 || cursor > lastTop.current + height;
  const wanted = isFar ? cursor - Math.floor(height / 3) : lastTop.current;
  let top = Math.max(
    0,
    Math.min(Math.max(wanted, cursor + margin + 1 - height), cursor - margin, rows.length - 1),
  );
  while (top < cursor && heightOf(top, cursor + margin) > height) top++;
  while (top > 0 && rows.length - top < height && heightOf(top - 1, rows.length) <= height) top--;
  lastTop.current = top;

  const draw = (isWrapping: boolean) =>
    indexes(top, top + height - 1).flatMap((index) => {
      const [row, header] = [rows[index] as Row, headerAt(index, top)];
      const lines = rowLines(textOf(row, index), width, { isSelected: index === cursor, wraps: isWrapping });
      return [
        ...(header ? [{ row, line: header, isHeader: true }] : []),
        ...lines.map((line) => ({ row, line, isHeader: false })),
      ];
    });
  const wrapped = wraps && top === 0 && rows.length < height ? draw(true) : null;
  const drawn = wrapped && wrapped.length <= height ? wrapped : draw(false);
  const lines =
    rows.length > 0 ? drawn.map(({ line }) => line) : wrapHanging(withStyledCode(whenEmpty), width);
  const isScrolled = top > 0 || rows.length > height || lines.length > height;
  return (
    <Pane
      {...pane}
      height={isFitted ? heightFor(lines.length, pane.height) : pane.height}
      status={isScrolled ? status : ''}
      isFocused={cursor >= 0}
      lines={lines}
      onLineClick={(line) => drawn[line] && onPick(drawn[line].row, drawn[line].isHeader)}
    />
  );
}
