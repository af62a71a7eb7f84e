import { Refusal } from '../../lib/base/errors.ts';
import { needsPerson } from '../../rules/review/priority.ts';
import { type App, isItem, type ScreenId, type State, type View } from '../state/state.ts';
import { cursorIndex, indexOfId, selectedRow, shownRows, tabOf, viewOf } from './selectors.ts';
import type { Screen } from './tabs.ts';
import { SCREENS } from './tabs.ts';

export function moveTo(app: Pick<App, 'store'>, position: number): void {
  const state = app.store.getState();
  const rows = shownRows(state);
  const index = Math.max(0, Math.min(position, rows.length - 1));
  const row = rows[index];
  const tab = tabOf(state).id;
  const stays = row?.id === state.cursors[tab]?.id;
  if (row)
    app.store.setState({
      cursors: { ...state.cursors, [tab]: { id: row.id, index } },
      ...(!stays && { scroll: 0, revealed: null }),
    });
  else app.store.setState({ isZoomed: false });
}

export const moveBy = (app: Pick<App, 'store'>, rows: number): void =>
  moveTo(app, cursorIndex(app.store.getState()) + rows);

/** Ties the cursor to the row that it is on, so that it follows that row from now on. */
export const pinCursor = (app: Pick<App, 'store'>): void => moveBy(app, 0);

/** Says whether the row is on the list. */
export function moveToId(app: App, id: string): boolean {
  const index = indexOfId(app.store.getState(), id);
  if (index >= 0) moveTo(app, index);
  return index >= 0;
}

/** The screen clamps this to the length of the text once it has drawn it. */
export const scrollBy = (app: App, lines: number): void =>
  app.store.setState(({ scroll }) => ({ scroll: Math.max(0, scroll + lines) }));

export function changeView(app: App, change: Partial<View>): void {
  app.store.setState((state) => ({
    views: { ...state.views, [state.screen]: { ...viewOf(state), ...change } },
  }));
  pinCursor(app);
}

export function show(app: App, screen: ScreenId, tab = app.store.getState().views[screen].tab): void {
  const state = app.store.getState();
  if (screen === state.screen && tab === viewOf(state).tab) return;
  app.store.setState({ screen, marks: new Set(), isZoomed: false, scroll: 0, revealed: null });
  changeView(app, { tab });
}

export function cycleTab(app: App, step: number): void {
  const state = app.store.getState();
  const { length } = SCREENS[state.screen].tabs;
  show(app, state.screen, (viewOf(state).tab + step + length) % length);
}

/** Goes to an item, wherever it is, preferring the present screen. */
export function reveal(app: App, id: string): void {
  if (!moveToId(app, id)) goToItem(app, id, SCREENS[app.store.getState().screen]);
}

export function goToItem(app: App, id: string, ...preferred: Screen[]): void {
  const state = app.store.getState();
  for (const screen of [...preferred, SCREENS.pool, SCREENS.library, SCREENS.constraints]) {
    const tab = screen.tabs.findIndex(({ rows }) => rows(state).some((row) => row.id === id));
    if (tab < 0) continue;
    show(app, screen.id, tab);
    if (!moveToId(app, id)) changeView(app, { query: '', filter: null });
    moveToId(app, id);
    return;
  }
}

/** The first place that has something to decide, or else something to see. */
export function openingPlace(state: State): [ScreenId, number] {
  const { entries, lessons, constraints } = state.snapshot;
  const places: [boolean, ScreenId, number][] = [
    [entries.some(({ status }) => status === 'pending'), 'pool', 0],
    [entries.some(({ status }) => status === 'staged'), 'pool', 1],
    [lessons.some(needsPerson), 'library', 0],
    [constraints.some(needsPerson), 'constraints', 0],
    [state.problems.length > 0, 'log', 1],
    [lessons.length > 0, 'library', 0],
  ];
  const [, screen = 'pool', tab = 0] = places.find(([applies]) => applies) ?? [];
  return [screen, tab];
}

export function toggleMark(app: App): void {
  const state = app.store.getState();
  const row = selectedRow(state);
  const marks = new Set(state.marks);
  if (row && !marks.delete(row.id)) marks.add(row.id);
  app.store.setState({ marks });
  moveBy(app, 1);
}

export function markAllShown(app: App): void {
  const state = app.store.getState();
  const ids = shownRows(state)
    .filter(isItem)
    .map(({ id }) => id);
  app.store.setState({
    marks: new Set(ids.every((id) => state.marks.has(id)) ? [] : [...state.marks, ...ids]),
  });
}

/** Stops running work, or undoes one layer of looking: full size, then marks, then the search, then the filter. */
export function goBack(app: App): void {
  const state = app.store.getState();
  if (state.task) state.task.abort(new Refusal('Stopped. Nothing was written.'));
  else if (state.trial?.stop) {
    state.trial.stop.abort();
    app.store.setState({ trial: { key: state.trial.key } });
  } else if (state.isZoomed) app.store.setState({ isZoomed: false, scroll: 0 });
  else if (state.marks.size > 0) app.store.setState({ marks: new Set() });
  else changeView(app, viewOf(state).query ? { query: '' } : { filter: null });
}
