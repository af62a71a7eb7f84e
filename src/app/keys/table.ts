// The one table of actions. It drives dispatch, the footer, help, the palette and docs/keys.md.

import { memoizeWithArgs } from '../../lib/base/memo.ts';
import { CONSTRAIN } from '../constraints/keys.ts';
import { SUGGESTED_DRAFT_KEYS } from '../constraints/suggested-keys.ts';
import { CONTEXT } from '../context/keys.ts';
import { SUGGESTION_KEYS } from '../conversations/keys.ts';
import { STORE_KEYS } from '../curation/keys.ts';
import type { Action } from '../effects/action.ts';
import { FLYWHEEL } from '../flywheel/keys.ts';
import { CHECK } from '../grounding/keys.ts';
import { selectedTodo, tabOf } from '../lists/selectors.ts';
import { OUTLINE_KEYS } from '../outline/keys.ts';
import { OVERVIEW } from '../overview/keys.ts';
import { SUMMARY_KEYS } from '../overview/summary.ts';
import { TODO_KEYS } from '../overview/todo-keys.ts';
import { ASK_KEYS } from '../proposals/asking.ts';
import { PROPOSAL_KEYS } from '../proposals/keys.ts';
import { RELATION_KEYS } from '../relations/keys.ts';
import { DECIDE } from '../review/keys.ts';
import type { ScreenId, TabId } from '../state/ids.ts';
import type { Subject } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import type { Tab } from '../tabs/tab.ts';
import { HISTORY_KEYS } from '../upkeep/keys.ts';
import { MARK_KEYS } from './mark-keys.ts';
import { MOVE } from './movement-keys.ts';
import { FIND } from './search-keys.ts';

export const ACTION_GROUPS = {
  Overview: [...TODO_KEYS, ...OVERVIEW],
  Decide: [...DECIDE, ...RELATION_KEYS, ...STORE_KEYS, ...MARK_KEYS, ...HISTORY_KEYS],
  'Shape the instructions': OUTLINE_KEYS,
  'Suggestions from conversations': SUGGESTION_KEYS,
  Proposals: [...ASK_KEYS, ...PROPOSAL_KEYS],
  'Check against the code': CHECK,
  'Suggested drafts': SUGGESTED_DRAFT_KEYS,
  Constrain: CONSTRAIN,
  Context: CONTEXT,
  Flywheel: FLYWHEEL,
  'Show the team': SUMMARY_KEYS,
  Move: MOVE,
  'Find and more': FIND,
};

export const appliesOn = (screen: ScreenId, { screens }: Action): boolean =>
  screens?.includes(screen) ?? true;

export const ALL_ACTIONS: readonly Action[] = Object.values(ACTION_GROUPS).flat();

export const actionsOn = (screen: ScreenId): Action[] =>
  ALL_ACTIONS.filter((action) => appliesOn(screen, action));

/** Whether the action is one of the Overview's own for a kind of todo, and not one that it borrows. */
export const isForTodosOnly = (action: Action) => action.todos !== undefined && appliesOn('overview', action);

const worksOnTodo = (action: Action, kind: Subject['kind'], tab: TabId): boolean =>
  action.todos?.includes(kind) === true && (!isForTodosOnly(action) || (action.tabs?.includes(tab) ?? true));

/** The first action that has a key gets it: the todo's, then the tab's, then the screen's. */
const actionsOnTab = memoizeWithArgs(({ id }: Tab, screen: ScreenId, kind?: Subject['kind']): Action[] => {
  const forTodo = ALL_ACTIONS.filter((action) => kind && worksOnTodo(action, kind, id));
  const all = actionsOn(screen).filter((action) => !isForTodosOnly(action));
  const onTab = all.filter(({ tabs }) => tabs?.includes(id));
  const ordered = [...forTodo, ...onTab, ...all.filter(({ tabs }) => !tabs)];
  return ordered.filter(
    (action) => ordered.find(({ keys }) => keys.includes(action.keys[0] ?? '')) === action,
  );
});

/** The actions of the active tab. */
export const actionsFor = (state: State): Action[] =>
  actionsOnTab(tabOf(state), state.screen, selectedTodo(state)?.subject.kind);

const KEY_NAMES: Record<string, string> = {
  ' ': 'space',
  escape: 'esc',
  pagedown: 'pgdn',
  pageup: 'pgup',
  up: '↑',
  down: '↓',
  left: '←',
  right: '→',
};

export const keyName = (key: string): string => KEY_NAMES[key] ?? key;
