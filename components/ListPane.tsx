import { stripVTControlCharacters } from 'node:util';
import { useRef } from 'react';
import { spread, wrap } from '../src/lib/text/cells.ts';
import { theme } from '../src/lib/text/theme.ts';
import { count } from '../src/lib/text/words.ts';
import { inside, Pane, type Size } from './Pane.tsx';

export interface RowText {
  /** One cell: marked, new or blank. */
  mark: string;
  main: string;
  aside: string;
}

interface ListPaneProps<Row> extends Size {
  title: string;
  note: string;
  rows: readonly Row[];
  cursor: number;
  whenEmpty: string;
  textOf(row: Row, index: number): RowText;
}

const MARGIN = 2;

/** Draws only the rows in view, and scrolls only as far as the cursor needs. */
export function ListPane<Row>({ rows, cursor, whenEmpty, textOf, ...pane }: ListPaneProps<Row>) {
  const { width, height } = inside(pane);
  const margin = height > 4 * MARGIN ? MARGIN : 0;
  const top = useRef(0);
  const following = Math.min(Math.max(top.current, cursor + margin + 1 - height), cursor - margin);
  top.current = Math.max(0, Math.min(following, rows.length - height));
  const lines = rows.slice(top.current, top.current + height).map((row, offset) => {
    const { mark, main, aside } = textOf(row, top.current + offset);
    const isSelected = top.current + offset === cursor;
    const line = spread(`${isSelected ? '>' : ' '}${mark}${main}`, aside, width);
    return isSelected ? theme.selected(stripVTControlCharacters(line)) : line;
  });
  const status = rows.length > 0 ? `${count(cursor + 1)}/${count(rows.length)}` : '';
  return (
    <Pane {...pane} isFocused lines={rows.length > 0 ? lines : wrap(whenEmpty, width)} status={status} />
  );
}
