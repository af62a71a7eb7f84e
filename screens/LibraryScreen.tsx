import { posix } from 'node:path';
import { useMemo } from 'react';
import { bar } from '../components/charts.ts';
import { inside, type Size } from '../components/Pane.tsx';
import type { RowText } from '../components/row-lines.ts';
import { listOn } from '../src/app/lists/list.ts';
import { unreviewedAmong, unreviewedInGroup } from '../src/app/lists/progress.ts';
import type { OutlineRow } from '../src/app/state/rows.ts';
import type { State } from '../src/app/state/state.ts';
import type { LibraryRow } from '../src/app/tabs/library.ts';
import { isGrouped, LIBRARY_SCREEN, nameOfSection, sectionOf } from '../src/app/tabs/library.ts';
import { withStyledCode } from '../src/lib/markdown/code-spans.ts';
import { renderMarkdown } from '../src/lib/markdown/render.ts';
import { truncate, truncateStart } from '../src/lib/text/cells.ts';
import { visibleLine } from '../src/lib/text/safe-text.ts';
import { theme } from '../src/lib/text/theme.ts';
import { widthOf } from '../src/lib/text/width.ts';
import { count } from '../src/lib/text/words.ts';
import { isVouchedFor } from '../src/model/lessons/vouching.ts';
import { fileOutlines } from '../src/rules/outline/sections.ts';
import { Browser } from './shared/Browser.tsx';
import { DetailPane } from './shared/DetailPane.tsx';
import { detailOf } from './shared/ItemDetail.tsx';
import { knowledgeRow } from './shared/item-rows.ts';
import { leftText } from './shared/list-frame.ts';

const BAR_CELLS = 10;

/** The bar is a section's share of the largest file. */
function outlineRow({ title, depth, section: { tokens, rules } }: OutlineRow, state: State): RowText {
  const most = Math.max(1, ...fileOutlines(state.snapshot).map((file) => file.tokens));
  return {
    mark: rules.length > 0 && rules.every(isVouchedFor) ? theme.good('✓') : ' ',
    main: '  '.repeat(depth) + (depth === 0 ? theme.code : theme.plain)(visibleLine(title)),
    aside: `${bar(tokens / most, BAR_CELLS)} ${count(tokens).padStart(6)}`,
  };
}

function OutlineDetail({ row, ...size }: Size & { row: OutlineRow }) {
  const { width } = inside(size);
  const lines = useMemo(() => renderMarkdown(row.body, width), [row, width]);
  return <DetailPane {...size} title={visibleLine(row.heading ?? '')} lines={lines} />;
}

const detail = (row: LibraryRow, room: Size) =>
  row.kind === 'outline' ? <OutlineDetail row={row} {...room} /> : detailOf(row, room);

function rowOf(row: LibraryRow, state: State, neighbours: readonly LibraryRow[]): RowText {
  if (row.kind === 'outline') return outlineRow(row, state);
  if (row.kind !== 'section') return knowledgeRow(row, state, neighbours);
  const { file, section, items } = row;
  return {
    mark: '▸',
    main: section === null ? theme.code(visibleLine(file)) : theme.heading(visibleLine(row.title)),
    aside: theme.muted(leftText(section === null ? unreviewedInGroup(state, file) : unreviewedAmong(items))),
  };
}

function headerAbove(
  row: LibraryRow,
  previous: LibraryRow | undefined,
  state: State,
  width: number,
): string | null {
  if (!isGrouped(state)) return null;
  const { folded } = listOn(state, LIBRARY_SCREEN);
  const { file, section } = sectionOf(row, folded);
  const before = previous && sectionOf(previous, folded);
  const name = nameOfSection(section);
  // Many files open with their own name as a title.
  const heading =
    row.kind === 'section' || name === posix.basename(file) ? '' : withStyledCode(visibleLine(name));
  if (section === null) return null;
  if (before?.file === file)
    return before.section === section || !heading ? null : ` ${theme.heading(heading)}`;
  const tally = leftText(unreviewedInGroup(state, file));
  const room = width - widthOf(tally) - 3;
  const nameWidth = Math.max(Math.floor(room / 2), room - (heading ? widthOf(heading) + 3 : 0));
  const path = theme.code(truncateStart(visibleLine(file), nameWidth));
  const label = truncate(heading ? `${path} › ${theme.heading(heading)}` : path, room);
  return `${label} ${theme.muted('─'.repeat(room + 1 - widthOf(label)))} ${theme.muted(tally)}`;
}

export function LibraryScreen(size: Size) {
  return (
    <Browser screen={LIBRARY_SCREEN} {...size} textOf={rowOf} headerAbove={headerAbove} detail={detail} />
  );
}
