// Which actions the bottom line offers.

import { hasUnclearedSecret, isProvedWrong } from '../../rules/alerts/alerts.ts';
import { isKnowledge } from '../../snapshot/snapshot.ts';
import { type Action, whyBlocked } from '../effects/action.ts';
import { selectedRow, selectedTodo, tabOf } from '../lists/selectors.ts';
import { selectedAcceptance } from '../overview/todo-keys.ts';
import type { State } from '../state/state.ts';
import { actionsFor } from './table.ts';

const KEEPING = ['a', 'b', 'p'];
/** The keys that accept on the other screens. Beside `y`, they would say the same twice. */
const ACCEPTING = [...KEEPING, 'F'];
/** While a person goes through the todos, only these join the keys that answer one. */
const ALWAYS_OFFERED = ['undo', 'help'];
const FIRST = ['open', 'accept-todo'];

function isOfferedOnOverview(action: Action, state: State): boolean {
  const row = selectedRow(state);
  // Keeping a text settles neither a proof nor a secret.
  const isUnsettled = isKnowledge(row) && (isProvedWrong(row) || hasUnclearedSecret(state.snapshot, row));
  const [key = ''] = action.keys;
  const isNeedless = selectedAcceptance(state)
    ? ACCEPTING.includes(key)
    : isUnsettled && KEEPING.includes(key);
  if (selectedTodo(state) && isNeedless) return false;
  return !tabOf(state).isHidden || Boolean(action.todos ?? action.tabs) || ALWAYS_OFFERED.includes(action.id);
}

/** The actions that can act on the selection now, each with its label. */
export function offeredActions(state: State): { action: Action; label: string }[] {
  const rankOf = ({ id }: Action) =>
    state.screen === 'overview' && FIRST.includes(id) ? FIRST.indexOf(id) : FIRST.length;
  return actionsFor(state)
    .filter((action) => action.label && !whyBlocked(action, state))
    .filter((action) => state.screen !== 'overview' || isOfferedOnOverview(action, state))
    .sort((a, b) => rankOf(a) - rankOf(b))
    .flatMap((action) => {
      const label = typeof action.label === 'function' ? action.label(state) : action.label;
      return label ? { action, label } : [];
    });
}
