// A screen's visible list: its tab's rows, filtered, searched and folded, with the cursor.

import { memoize, memoizeWithArgs } from '../../lib/base/memo.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { isProvedWrong } from '../../rules/alerts/alerts.ts';
import { needsPerson } from '../../rules/lists/priority.ts';
import type { Analysis } from '../../rules/relations/analysis.ts';
import { search } from '../../rules/search/search.ts';
import { Vocabulary } from '../../rules/search/spelling.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { FilterId } from '../state/ids.ts';
import { isItem, type Row } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import { type FoldedCopies, foldCopies, isExpanded } from '../tabs/copies.ts';
import { isGrouped } from '../tabs/library.ts';
import type { Screen, Tab } from '../tabs/tab.ts';
import { filterTest } from './filters.ts';

export interface List<R extends Row = Row> {
  tab: Tab<R>;
  /** The tab's rows that pass the filter and the search. */
  matching: readonly R[];
  /** `matching`, with copies folded. */
  folded: FoldedCopies<R>;
  /** The rows on screen: `folded`, with files and headings folded too. */
  rows: readonly R[];
  cursor: number;
  selected: R | undefined;
}

/** The words of all searched texts, for correcting typos. */
export const VOCABULARY = new Vocabulary();

const asSearchable = memoize((row: Row) => {
  const { id } = row;
  if (row.kind === 'problem') return { id, title: row.path, body: row.message };
  if (row.kind === 'proposal') return { id, title: row.title, body: `${row.why}\n${row.body}` };
  if (row.kind === 'need')
    return { id, title: row.title, body: row.todos.map(({ title }) => title).join('\n') };
  if (row.kind !== 'decision')
    return isItem(row) ? row : { id, title: row.title, body: 'body' in row ? row.body : '' };
  return { id, title: row.summary, body: row.subjects.map((item) => `${item.id} ${item.title}`).join('\n') };
});

const searchablesOf = memoize((rows: readonly Row[]) => {
  const rowOf = new Map(rows.map((row) => [asSearchable(row), row]));
  return { all: [...rowOf.keys()], rowOf };
});

// Each step caches its latest result on its input, so moving the cursor repeats none of them.
// A step only drops and reorders rows, so its result has the type of its input.
type Step<Args extends unknown[]> = <R extends Row>(rows: readonly R[], ...args: Args) => readonly R[];

const filtered = memoizeWithArgs(
  (
    rows: readonly Row[],
    filter: readonly FilterId[],
    snapshot: Snapshot,
    analysis: Analysis | null,
    seen: State['seen'],
    now: number,
  ) => (filter.length === 0 ? rows : rows.filter(filterTest(filter, { snapshot, analysis, seen, now }))),
) as Step<[readonly FilterId[], Snapshot, Analysis | null, State['seen'], number]>;

const searched = memoizeWithArgs((rows: readonly Row[], query: string) => {
  if (query.trim() === '') return rows;
  const { all, rowOf } = searchablesOf(rows);
  return search(all, query, VOCABULARY).flatMap((match) => rowOf.get(match) ?? []);
}) as Step<[string]>;

const withCopiesFolded = memoizeWithArgs(foldCopies) as typeof foldCopies;

const positionIn = memoizeWithArgs((rows: readonly Row[], id: string) =>
  rows.findIndex((row) => row.id === id),
);

/** The index of an item's row, or of the group of copies that it is folded into, or -1. */
export function indexIn(
  { rows, folded }: Pick<List, 'rows' | 'folded'>,
  id: string,
  { expanded }: State,
): number {
  const copies = folded.copies.get(id) ?? [];
  return positionIn(rows, isExpanded(copies, expanded) ? id : (copies[0]?.id ?? id));
}

/** The initial cursor in a list by file: the first lesson that needs a person, preferring one proved wrong. */
const firstToReview = memoize((rows: readonly Row[]): number => {
  const waits = (row: Row): row is Lesson => row.kind === 'lesson' && needsPerson(row);
  const wrong = rows.findIndex((row) => waits(row) && isProvedWrong(row));
  return wrong >= 0 ? wrong : Math.max(0, rows.findIndex(waits));
});

/** The index of the cursor's row, or its former index if that row is gone. */
function cursorIn(list: Pick<List, 'tab' | 'rows' | 'folded'>, state: State): number {
  const { tab, rows } = list;
  const cursor = state.cursors[tab.id];
  if (!cursor) return tab.id === 'library/live' && isGrouped(state) ? firstToReview(rows) : 0;
  const index = rows[cursor.index]?.id === cursor.id ? cursor.index : indexIn(list, cursor.id, state);
  return index >= 0 ? index : Math.max(0, Math.min(cursor.index, rows.length - 1));
}

export const tabOn = <R extends Row>({ views }: State, { id, tabs }: Screen<R>): Tab<R> =>
  tabs[views[id].tab] ?? tabs[0];

export const listOn = <R extends Row>(state: State, screen: Screen<R>): List<R> =>
  listOfTab(state, tabOn(state, screen), screen);

/** One tab's list, under its screen's filter and search. */
export function listOfTab<R extends Row>(
  state: State,
  tab: Tab<R>,
  screen: Omit<Screen<R>, 'tabs' | 'key' | 'label'>,
): List<R> {
  const { snapshot, analysis, seen, now, expanded } = state;
  const { filter, query } = state.views[screen.id];
  const matching = searched(filtered(tab.rows(state), filter, snapshot, analysis, seen, now), query);
  const isByFile = screen.foldSections !== undefined && isGrouped(state);
  const folded = withCopiesFolded(matching, screen.foldsCopies ? analysis : null, expanded, isByFile);
  const rows = screen.foldSections?.(folded, state) ?? folded.rows;
  const cursor = cursorIn({ tab, rows, folded }, state);
  return { tab, matching, folded, rows, cursor, selected: rows[cursor] };
}
