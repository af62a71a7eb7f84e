// Going through the todos one at a time.

import { guardArrival, guardTypedAhead } from '../effects/publication.ts';
import { changeView, moveTo, moveToId, pinCursor, showTab } from '../lists/navigation.ts';
import { sessionTotalsOf } from '../lists/progress.ts';
import { selectedTodo, tabOf } from '../lists/selectors.ts';
import type { App } from '../state/app.ts';
import type { Need, Todo } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import { needWith, todoAfter, todosOf } from './needs.ts';

const isWalking = (state: State): boolean => tabOf(state).id === 'overview/walk';

export function walkTo(app: App, { id }: Todo): void {
  showTab(app, 'overview/walk');
  changeView(app, { query: '' });
  moveToId(app, id);
}

/** Shows the list of needs, with the cursor on the row of this todo. */
export function showNeeds(app: App, todo?: Todo): void {
  showTab(app, 'overview/needs');
  const need = needWith(app.ui.getState(), todo);
  if (need) moveToId(app, need.id);
  else moveTo(app, 0);
}

/** Goes on to `next`. The walk ends after the last todo, and after the last one that is new. */
function goOn(app: App, wasNew: boolean | undefined, next: Todo | undefined): void {
  if (next && needWith(app.ui.getState(), next)?.isNew === wasNew) walkTo(app, next);
  else showTab(app, 'overview/summary');
}

export function skipTodo(app: App, state: State): void {
  const todo = selectedTodo(state) as Todo;
  goOn(app, needWith(state, todo)?.isNew, todoAfter(state, todo));
}

export function skipNeed(app: App, state: State): void {
  const need = needWith(state, selectedTodo(state)) as Need;
  goOn(app, need.isNew, state.needs?.[state.needs.indexOf(need) + 1]?.todos[0]);
}

export function leaveWalk(app: App, state: State): void {
  if (sessionTotalsOf(state).paths.length > 0) showTab(app, 'overview/summary');
  else showNeeds(app, selectedTodo(state));
}

/** The todo that has taken the place of one that is gone: one that it has become, or the next that remains. */
function successorOf(gone: Todo, before: State, state: State): Todo | undefined {
  const former = todosOf(before);
  const positions = new Map(former.map(({ id }, at) => [id, at]));
  const position = positions.get(gone.id) ?? 0;
  const isLater = ({ id }: Todo) => (positions.get(id) ?? -1) > position;
  const row = state.needs?.find(({ id }) => id === needWith(before, gone)?.id)?.todos ?? [];
  const lastEarlier = row.findLastIndex(({ id }) => (positions.get(id) ?? position) < position);
  return row[lastEarlier + 1] ?? todosOf(state).find(isLater);
}

/** Moves the cursor once the rows have changed. `returned` is a todo that an undo has brought back. */
export function followTodos(
  app: App,
  before: State,
  { isOwn, returned }: { isOwn: boolean; returned?: Todo },
): void {
  const state = app.ui.getState();
  if (state.screen !== 'overview') return;
  const [todos, former] = [todosOf(state), selectedTodo(before)];
  const isListing = !tabOf(state).isOneText;
  if (returned) (isListing ? showNeeds : walkTo)(app, returned);
  else if (isWalking(state) && former && !todos.some(({ id }) => id === former.id))
    goOn(app, needWith(before, former)?.isNew, successorOf(former, before, state));
  // Rows from git's history arrive late, at the top. Until the first key, keep the cursor on top.
  else if (app.pressedAt === 0) moveTo(app, 0);
  else pinCursor(app);
  if (selectedTodo(app.ui.getState())?.id === former?.id) return;
  if (isOwn) guardTypedAhead(app);
  else guardArrival(app);
}
