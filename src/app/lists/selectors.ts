// Selectors for the active screen's list.

import { Refusal } from '../../lib/base/errors.ts';
import type { OutlineSection } from '../../rules/outline/sections.ts';
import { asLesson } from '../../rules/review/library.ts';
import type { Item, Knowledge } from '../../snapshot/snapshot.ts';
import { isItem, type Row, type Todo } from '../state/rows.ts';
import type { State, View } from '../state/state.ts';
import { SCREENS } from '../tabs/all.ts';
import { isExpanded } from '../tabs/copies.ts';
import type { Tab } from '../tabs/tab.ts';
import { filterLabel } from './filters.ts';
import { indexIn, type List, listOn, tabOn } from './list.ts';

export const viewOf = (state: State): View => state.views[state.screen];

export const tabOf = (state: State): Tab => tabOn(state, SCREENS[state.screen]);

export const shownTabs = (state: State): Tab[] =>
  SCREENS[state.screen].tabs.filter(
    (tab) =>
      tab === tabOf(state) ||
      (!tab.isHidden && !tab.isMoot?.(state) && (!tab.isOptional || tab.rows(state).length > 0)),
  );

/** Whether the cursor keys scroll a text instead. */
export const isReading = (state: State): boolean => state.isZoomed || tabOf(state).isOneText === true;

export const activeList = (state: State): List => listOn(state, SCREENS[state.screen]);

export const shownRows = (state: State): readonly Row[] => activeList(state).rows;

/** The copies of an item on this list, including itself, or [] if it has none. */
export const copiesOf = (state: State, id: string): readonly Knowledge[] =>
  activeList(state).folded.copies.get(id) ?? [];

/** The copies hidden under a folded row. */
export function foldedUnder(state: State, id: string): readonly Knowledge[] {
  const todo = selectedTodo(state);
  if (todo) return todo.copies ?? [];
  const copies = copiesOf(state, id);
  return copies[0]?.id !== id || isExpanded(copies, state.expanded) ? [] : copies.slice(1);
}

export const indexOfId = (state: State, id: string): number => indexIn(activeList(state), id, state);

export const cursorIndex = (state: State): number => activeList(state).cursor;

/** On the Overview: the todo in view, which for a row of the list is its first. */
export function selectedTodo(state: State): Todo | undefined {
  const row = state.screen === 'overview' ? activeList(state).selected : undefined;
  if (row?.kind === 'need') return row.todos[0];
  return row?.kind === 'todo' ? row : undefined;
}

/** The row that keys act on. For a todo, that is its subject. */
export const selectedRow = (state: State): Row | undefined =>
  selectedTodo(state)?.subject ?? activeList(state).selected;

/** The selected row. Throws a Refusal unless it is of one of these kinds. */
export function selectedOfKind<Kind extends Row['kind']>(
  state: State,
  ...kinds: Kind[]
): Extract<Row, { kind: Kind }> {
  const row = selectedRow(state);
  if (!kinds.some((kind) => kind === row?.kind)) throw new Refusal('Nothing is selected.');
  return row as Extract<Row, { kind: Kind }>;
}

export const selectedKnowledge = (state: State): Knowledge => selectedOfKind(state, 'entry', 'lesson');

export function pickedRows(state: State): Row[] {
  const rows = state.picked.size > 0 ? tabOf(state).rows(state) : [];
  return rows.filter(({ id }) => state.picked.has(id));
}

/** The marked rows of this kind, or else the selected one. */
export const chosenOfKind = <Kind extends Row['kind']>(state: State, kind: Kind) =>
  state.picked.size > 0
    ? pickedRows(state).filter((row): row is Extract<Row, { kind: Kind }> => row.kind === kind)
    : [selectedOfKind(state, kind)];

export const pickedItems = (state: State): Item[] => pickedRows(state).filter(isItem);

export function selectedItem(state: State): Item | null {
  const row = selectedRow(state);
  if (row?.kind === 'document') return asLesson(row);
  return row && isItem(row) ? row : null;
}

export function selectedSection(state: State): OutlineSection | undefined {
  const row = selectedRow(state);
  return row?.kind === 'outline' ? row.section : undefined;
}

/** The picked items, or else the selected one, or the rules of the selected section. */
export function targetsOf(state: State): Item[] {
  const section = selectedSection(state);
  if (section) return section.rules;
  const item = selectedItem(state);
  return state.picked.size > 0 ? pickedItems(state) : item ? [item] : [];
}

/** Describes the active search and filter. */
export function describeView({ query, filter }: View): string[] {
  return [
    ...(query.trim() ? [`search "${query.trim()}"`] : []),
    ...(filter.length > 0 ? [`filter "${filter.map(filterLabel).join(' + ')}"`] : []),
  ];
}
