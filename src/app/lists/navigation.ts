import { Refusal } from '../../lib/base/errors.ts';
import { count, quote } from '../../lib/text/words.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { type App, isItem, notify, type ScreenId, type State, type View } from '../state/state.ts';
import {
  cursorIndex,
  indexOfId,
  matchingRows,
  selectedRow,
  shownRows,
  shownTabs,
  tabOf,
  viewOf,
} from './selectors.ts';
import type { Screen } from './tabs.ts';
import { SCREENS } from './tabs.ts';

export function moveTo(app: Pick<App, 'ui'>, position: number): void {
  const state = app.ui.getState();
  const rows = shownRows(state);
  const index = Math.max(0, Math.min(position, rows.length - 1));
  const row = rows[index];
  const tab = tabOf(state).id;
  const stays = row?.id === state.cursors[tab]?.id;
  if (row)
    app.ui.setState({
      cursors: { ...state.cursors, [tab]: { id: row.id, index } },
      ...(!stays && { scroll: 0, revealed: null }),
    });
  else app.ui.setState({ isZoomed: false });
}

export const moveBy = (app: Pick<App, 'ui'>, rows: number): void =>
  moveTo(app, cursorIndex(app.ui.getState()) + rows);

/** Ties the cursor to the row that it is on, so that it follows that row from now on. */
export const pinCursor = (app: Pick<App, 'ui'>): void => moveBy(app, 0);

/** Says whether the row is on the list. */
export function moveToId(app: App, id: string): boolean {
  const index = indexOfId(app.ui.getState(), id);
  if (index >= 0) moveTo(app, index);
  return index >= 0;
}

/** The screen clamps this to the length of the text once it has drawn it. */
export const scrollBy = (app: App, lines: number): void =>
  app.ui.setState(({ scroll }) => ({ scroll: Math.max(0, scroll + lines) }));

export function changeView(app: App, change: Partial<View>): void {
  app.ui.setState((state) => ({
    views: { ...state.views, [state.screen]: { ...viewOf(state), ...change } },
  }));
  pinCursor(app);
}

export function show(app: App, screen: ScreenId, tab = app.ui.getState().views[screen].tab): void {
  const state = app.ui.getState();
  if (screen === state.screen && tab === viewOf(state).tab) return;
  app.ui.setState({ screen, picked: new Set(), isZoomed: false, scroll: 0, revealed: null });
  changeView(app, { tab });
}

export function cycleTab(app: App, step: number): void {
  const state = app.ui.getState();
  const { length } = shownTabs(state);
  show(app, state.screen, (viewOf(state).tab + step + length) % length);
}

/** Goes to an item, wherever it is, preferring the present screen. */
export function reveal(app: App, id: string): void {
  if (!moveToId(app, id)) goToItem(app, id, SCREENS[app.ui.getState().screen]);
}

export function goToItem(app: App, id: string, ...preferred: Screen[]): void {
  const state = app.ui.getState();
  for (const screen of [...preferred, SCREENS.pool, SCREENS.library, SCREENS.constraints]) {
    const tab = screen.tabs.findIndex(({ rows }) => rows(state).some((row) => row.id === id));
    if (tab < 0) continue;
    show(app, screen.id, tab);
    if (!moveToId(app, id)) changeView(app, { query: '', filter: null, folded: new Set() });
    moveToId(app, id);
    return;
  }
}

/** Shows the rows that pass a filter, and no others, from the first. */
export function showFiltered(app: App, screen: ScreenId, tab: number, filter: string | null): void {
  show(app, screen, tab);
  const { [tabOf(app.ui.getState()).id]: _, ...cursors } = app.ui.getState().cursors;
  app.ui.setState({ cursors });
  changeView(app, { filter, query: '', folded: new Set() });
}

export function openingPlace({ snapshot: { entries } }: State): [ScreenId, number] {
  if (entries.some(({ status }) => status === 'pending')) return ['pool', 0];
  return entries.some(({ status }) => status === 'staged') ? ['pool', 1] : ['overview', 0];
}

export function togglePick(app: App): void {
  const state = app.ui.getState();
  const row = selectedRow(state);
  const picked = new Set(state.picked);
  if (row && !picked.delete(row.id)) picked.add(row.id);
  app.ui.setState({ picked });
  moveBy(app, 1);
}

export function pickAllShown(app: App): void {
  const state = app.ui.getState();
  const ids = shownRows(state)
    .filter((row) => isItem(row) || row.kind === 'proposal')
    .map(({ id }) => id);
  app.ui.setState({
    picked: new Set(ids.every((id) => state.picked.has(id)) ? [] : [...state.picked, ...ids]),
  });
}

/** Marks the selected part's section. Each further press takes in the section around that, and at last the file. */
export function pickSection(app: App): void {
  const state = app.ui.getState();
  const { path, headings = [] } = selectedRow(state) as Lesson;
  const shown = matchingRows(state).filter(
    (row): row is Lesson => row.kind === 'lesson' && row.path === path,
  );
  // A folded copy is marked by its group's row.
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

/** Stops running work, or undoes one layer of looking: full size, then marks, then the search, then the filter. */
export function goBack(app: App): void {
  const state = app.ui.getState();
  if (state.job) state.job.abort(new Refusal('Stopped. Nothing was written.'));
  else if (state.trial?.stop) {
    state.trial.stop.abort();
    app.ui.setState({ trial: { key: state.trial.key } });
  } else if (state.isZoomed) app.ui.setState({ isZoomed: false, scroll: 0 });
  else if (state.picked.size > 0) app.ui.setState({ picked: new Set() });
  else changeView(app, viewOf(state).query ? { query: '' } : { filter: null });
}
