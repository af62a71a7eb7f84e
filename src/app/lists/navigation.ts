import { Refusal } from '../../lib/base/errors.ts';
import { type App, clearPicks } from '../state/app.ts';
import type { FilterId, ScreenId, TabId } from '../state/ids.ts';
import type { State, View } from '../state/state.ts';
import { placeOfTab, SCREENS } from '../tabs/all.ts';
import type { Screen, Tab } from '../tabs/tab.ts';
import { cursorIndex, indexOfId, shownRows, shownTabs, tabOf, viewOf } from './selectors.ts';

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

/** Stores the id of the cursor's row, so that the cursor follows that row. */
export const pinCursor = (app: Pick<App, 'ui'>): void => moveBy(app, 0);

/** Returns whether the row is on the list. */
export function moveToId(app: App, id: string): boolean {
  const index = indexOfId(app.ui.getState(), id);
  if (index >= 0) moveTo(app, index);
  return index >= 0;
}

/** The screen clamps this to the length of the text once it has drawn it. */
export const scrollBy = (app: App, lines: number): void =>
  app.ui.setState(({ scroll }) => ({ scroll: Math.max(0, scroll + lines) }));

export const toggleZoom = (app: App): void =>
  app.ui.setState(({ isZoomed }) => ({ isZoomed: !isZoomed, scroll: 0 }));

export function changeView(app: App, change: Partial<View>): void {
  app.ui.setState((state) => ({
    views: { ...state.views, [state.screen]: { ...viewOf(state), ...change } },
  }));
  pinCursor(app);
}

function showScreen(app: App, screen: ScreenId, tab: number): void {
  const state = app.ui.getState();
  if (screen === state.screen && tab === viewOf(state).tab) return;
  app.ui.setState({ screen, picked: new Set(), isZoomed: false, scroll: 0, revealed: null });
  changeView(app, { tab });
}

/** Shows a screen at the tab where it was left, or with `opensOnRows` at one that has something to show. */
export function openScreen(app: App, id: ScreenId): void {
  const state = app.ui.getState();
  const { tabs, opensOnRows } = SCREENS[id];
  const last = tabs[state.views[id].tab]?.isHidden ? 0 : state.views[id].tab;
  const hasRows = (tab?: Tab) => tab !== undefined && tab.rows(state).length > 0;
  const fuller =
    opensOnRows && id !== state.screen && !hasRows(tabs[last])
      ? tabs.findIndex((tab) => !tab.isArchive && hasRows(tab))
      : -1;
  showScreen(app, id, fuller < 0 ? last : fuller);
}

export function cycleTab(app: App, step: number): void {
  const state = app.ui.getState();
  const tabs = shownTabs(state);
  showTab(app, tabs.at((tabs.indexOf(tabOf(state)) + step) % tabs.length)?.id ?? tabOf(state).id);
}

/** Selects an item on whichever tab has it, preferring the current screen. */
export function reveal(app: App, id: string): void {
  if (!moveToId(app, id)) goToItem(app, id, SCREENS[app.ui.getState().screen]);
}

export function goToItem(app: App, id: string, ...preferred: Screen[]): void {
  const state = app.ui.getState();
  for (const screen of [...preferred, SCREENS.pool, SCREENS.library, SCREENS.constraints]) {
    const tab = screen.tabs.findIndex(({ rows }) => rows(state).some((row) => row.id === id));
    if (tab < 0) continue;
    showScreen(app, screen.id, tab);
    if (!moveToId(app, id)) changeView(app, { query: '', filter: [], folded: new Set() });
    moveToId(app, id);
    return;
  }
}

export const showTab = (app: App, id: TabId): void =>
  showScreen(app, placeOfTab(id).screen.id, placeOfTab(id).index);

/** Shows a tab from its first row, with this filter and no search. */
export function showFiltered(app: App, id: TabId, filter: readonly FilterId[] = []): void {
  showTab(app, id);
  const { [id]: _, ...cursors } = app.ui.getState().cursors;
  app.ui.setState({ cursors });
  changeView(app, { filter, query: '', folded: new Set() });
}

export function openingTab({ snapshot: { entries } }: State): TabId {
  if (entries.some(({ status }) => status === 'pending')) return 'pool/pending';
  return entries.some(({ status }) => status === 'staged') ? 'pool/staged' : 'overview/needs';
}

/** Esc: stops running work, or else clears the first of zoom, picked rows, search, a reader and the filter. */
export function goBack(app: App): void {
  const state = app.ui.getState();
  if (state.isWorking) app.running.job?.abort(new Refusal('Stopped. Nothing was written.'));
  else if (state.trial?.progress) {
    app.running.trial?.abort();
    app.ui.setState({ trial: { key: state.trial.key } });
  } else if (state.isZoomed) toggleZoom(app);
  else if (state.picked.size > 0) clearPicks(app);
  else if (state.isAsking && !viewOf(state).query)
    app.running.asking?.abort(new Refusal('Stopped. What had arrived is kept.'));
  else changeView(app, viewOf(state).query ? { query: '' } : { filter: [] });
}
