import { count } from '../../lib/text/words.ts';
import { SORTS, type SortName } from '../../rules/review/priority.ts';
import { filterCounts } from '../lists/filters.ts';
import { changeView, moveTo } from '../lists/navigation.ts';
import { tabOf, viewOf } from '../lists/selectors.ts';
import { type App, openDialog, type View } from '../state/state.ts';
import { showingProgress } from './background.ts';

export function rearrange(app: App, change: Partial<View>): void {
  changeView(app, change);
  moveTo(app, 0);
}

export async function askFilter(app: App): Promise<void> {
  const state = app.ui.getState();
  const rows = tabOf(state).rows(state);
  const counts = await showingProgress(app, filterCounts(rows, state));
  const choices: [string | null, number][] = [[null, rows.length], ...counts];
  openDialog(app, {
    kind: 'menu',
    title: 'Show',
    options: choices.map(([filter, matches]) => ({
      label: filter ?? 'everything',
      hint: count(matches),
      run: () => rearrange(app, { filter }),
    })),
    cursor: Math.max(
      0,
      choices.findIndex(([filter]) => filter === viewOf(state).filter),
    ),
  });
}

export const sortLabelOf = (sort: View['sort']): string =>
  sort === 'file' ? 'by file and heading' : SORTS[sort].label;

export function askSort(app: App): void {
  const state = app.ui.getState();
  const sorts = [
    ...(Object.keys(SORTS) as SortName[]),
    ...(state.screen === 'library' ? (['file'] as const) : []),
  ];
  openDialog(app, {
    kind: 'menu',
    title: 'Sort',
    options: sorts.map((sort) => ({ label: sortLabelOf(sort), run: () => rearrange(app, { sort }) })),
    cursor: sorts.indexOf(viewOf(state).sort),
  });
}
