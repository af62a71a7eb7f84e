// Folding and unfolding the Library's files and headings.

import type { Lesson } from '../../model/lessons/lesson.ts';
import type { App, Row, State } from '../state/state.ts';
import { changeView, moveToId } from './navigation.ts';
import { isGrouped, isSection, sectionId, standingOf } from './sections.ts';
import { foldedRows, selectedRow, viewOf } from './selectors.ts';

export function whyNoSections(state: State): string | null {
  if (!isGrouped(state)) return 'Only the live Library folds, when it is sorted by file and not searched.';
  return selectedRow(state) ? null : 'Nothing is selected.';
}

function refold(app: App, folded: Iterable<string>, selects: string): void {
  changeView(app, { folded: new Set(folded) });
  moveToId(app, selects);
}

/** Folds a row's heading. On a folded heading, or without one, it folds the file. */
export function foldAround(app: App, row = selectedRow(app.ui.getState()) as Row): void {
  const state = app.ui.getState();
  const { file, section } = standingOf(row, foldedRows(state));
  const id = sectionId(file, isSection(row) ? null : section || null);
  refold(app, [...viewOf(state).folded, id], id);
}

/** A file opens with all its headings. */
export function unfold(app: App): void {
  const state = app.ui.getState();
  const row = selectedRow(state);
  if (!isSection(row)) return;
  const others = [...viewOf(state).folded].filter(
    (id) => id !== row.id && !(row.section === null && id.startsWith(`${row.id}\n`)),
  );
  refold(app, others, (row.items[0] as Lesson).id);
}

export function foldOrUnfoldAll(app: App): void {
  const state = app.ui.getState();
  const [list, row] = [foldedRows(state), selectedRow(state) as Row];
  const fileIdOf = (each: Row) => sectionId(standingOf(each, list).file, null);
  if (viewOf(state).folded.size === 0) refold(app, list.rows.map(fileIdOf), fileIdOf(row));
  else refold(app, [], isSection(row) ? (row.items[0] as Lesson).id : row.id);
}
