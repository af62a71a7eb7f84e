// Picking rows ("marking" on screen), to decide on many at once.

import { count, quote } from '../../lib/text/words.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { type App, notify } from '../state/app.ts';
import { isItem } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import { moveBy } from './navigation.ts';
import { activeList, indexOfId, selectedOfKind, selectedRow, shownRows } from './selectors.ts';

export function togglePick(app: App, state: State): void {
  const row = selectedRow(state);
  const picked = new Set(state.picked);
  if (row && !picked.delete(row.id)) picked.add(row.id);
  app.ui.setState({ picked });
  moveBy(app, 1);
}

export function pickAllShown(app: App, state: State): void {
  const ids = shownRows(state)
    .filter((row) => isItem(row) || ['proposal', 'suggestion', 'draft'].includes(row.kind))
    .map(({ id }) => id);
  app.ui.setState({
    picked: new Set(ids.every((id) => state.picked.has(id)) ? [] : [...state.picked, ...ids]),
  });
}

/** Picks the selected part's section. Further presses add the enclosing ones, up to the file, then unpick. */
export function pickSection(app: App, state: State): void {
  const { path, headings = [] } = selectedOfKind(state, 'lesson');
  const shown = activeList(state).matching.filter(
    (row): row is Lesson => row.kind === 'lesson' && row.path === path,
  );
  // A folded copy is picked through its group's row.
  const rowOf = ({ id }: Lesson) => shownRows(state)[indexOfId(state, id)]?.id ?? id;
  for (let depth = headings.length; depth >= 0; depth--) {
    const section = headings.slice(0, depth);
    const ids = shown.filter((row) => section.every((name, at) => row.headings?.[at] === name)).map(rowOf);
    if (ids.every((id) => state.picked.has(id))) continue;
    app.ui.setState({ picked: new Set([...state.picked, ...ids]) });
    const isWhole = ids.length === shown.length;
    const what = isWhole ? path : `${quote(section.at(-1) ?? '')}; V again marks more`;
    notify(app, 'info', `Marked ${count(ids.length)} in ${what}.`);
    return;
  }
  const all = new Set(shown.map(rowOf));
  app.ui.setState({ picked: new Set([...state.picked].filter((id) => !all.has(id))) });
}
