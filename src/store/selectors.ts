import { memoize, memoizeLast } from '../model/memo.ts';
import type { Item } from '../model/snapshot.ts';
import { search } from '../search/search.ts';
import { filtersMatching } from './filters.ts';
import { SCREENS, type Tab } from './screens.ts';
import { isItem, type Row, type State, type View } from './state.ts';

export const viewOf = (state: State): View => state.views[state.screen];

export function tabOf(state: State): Tab {
  const { tabs } = SCREENS[state.screen];
  return tabs[viewOf(state).tab] ?? tabs[0];
}

const asSearchable = memoize((row: Exclude<Row, Item>) => ({
  row,
  id: row.id,
  title: row.kind === 'problem' ? row.path : row.summary,
  body:
    row.kind === 'problem' ? row.message : row.subjects.map(({ id, title }) => `${id} ${title}`).join('\n'),
}));

const filtered = memoizeLast((rows: readonly Row[], filter: string | null, seen: State['seen']) =>
  filter === null ? rows : rows.filter((row) => filtersMatching(row, seen).includes(filter)),
);

const searched = memoizeLast((rows: readonly Row[], query: string): readonly Row[] => {
  if (query.trim() === '') return rows;
  if (rows.every(isItem)) return search(rows, query);
  return search(
    rows.flatMap((row) => (isItem(row) ? [] : asSearchable(row))),
    query,
  ).map(({ row }) => row);
});

/** The rows on screen: this tab's, after filter and search. */
export function shownRows(state: State): readonly Row[] {
  const { filter, query } = viewOf(state);
  return searched(filtered(tabOf(state).rows(state), filter, state.seen), query);
}

export function cursorIndex(state: State): number {
  const rows = shownRows(state);
  const cursor = state.cursors[tabOf(state).id];
  if (!cursor) return 0;
  const index =
    rows[cursor.index]?.id === cursor.id ? cursor.index : rows.findIndex(({ id }) => id === cursor.id);
  return index >= 0 ? index : Math.max(0, Math.min(cursor.index, rows.length - 1));
}

export const selectedRow = (state: State): Row | undefined => shownRows(state)[cursorIndex(state)];

export const markedItems = (state: State): Item[] =>
  state.marks.size === 0
    ? []
    : tabOf(state)
        .rows(state)
        .filter((row): row is Item => isItem(row) && state.marks.has(row.id));

/** What a decision would apply to: the marks, or else the selection. */
export function targetsOf(state: State): Item[] {
  const row = selectedRow(state);
  if (state.marks.size > 0) return markedItems(state);
  return row && isItem(row) ? [row] : [];
}

/** What narrows the list, in words. */
export function narrowingOf({ query, filter }: View): string[] {
  return [...(query.trim() ? [`search "${query.trim()}"`] : []), ...(filter ? [`filter "${filter}"`] : [])];
}
