import { fit } from '../src/lib/text/cells.ts';
import { visibleLine } from '../src/lib/text/safe-text.ts';
import { theme } from '../src/lib/text/theme.ts';
import { count } from '../src/lib/text/words.ts';
import { inside, Pane, type Size } from './Pane.tsx';

interface ChecklistProps extends Size {
  title: string;
  /** Sorted by group. */
  rows: readonly { group: string; label: string; detail: string }[];
  ticked: ReadonlySet<number>;
  cursor: number;
}

/** A group's heading, the item and its detail. */
const MOST_LINES_PER_ROW = 3;

export function Checklist({ title, rows, ticked, cursor, ...size }: ChecklistProps) {
  const { width, height } = inside(size);
  const perPage = Math.max(1, Math.floor(height / MOST_LINES_PER_ROW));
  const top = cursor - (cursor % perPage);
  const lines = rows.slice(top, top + perPage).flatMap(({ group, label, detail }, offset) => {
    const index = top + offset;
    const line = fit(
      `${index === cursor ? '>' : ' '} [${ticked.has(index) ? 'x' : ' '}] ${visibleLine(label.slice(0, 300))}`,
      width,
    );
    return [
      ...(offset === 0 || rows[index - 1]?.group !== group ? [theme.heading(visibleLine(group))] : []),
      index === cursor ? theme.selected(line) : line,
      `      ${theme.muted(visibleLine(detail))}`,
    ];
  });
  return (
    <Pane
      {...size}
      title={title}
      lines={lines}
      note={`${count(ticked.size)} ticked`}
      status={`${count(cursor + 1)}/${count(rows.length)}`}
      isFocused
    />
  );
}
