import { plural, quote } from '../../lib/text/words.ts';
import { selectedItem, selectedRow } from '../lists/selectors.ts';
import type { App } from '../state/app.ts';
import type { ScreenId, TabId } from '../state/ids.ts';
import type { Subject } from '../state/rows.ts';
import type { State } from '../state/state.ts';

export interface Action {
  /** Tests press an action by this name. Actions that share an id are on different tabs, and share their keys. */
  id: string;
  keys: readonly string[];
  /** For help and the palette. */
  description: string;
  /** For the footer. Without one, the action is not shown there. */
  label?: string | ((state: State) => string | undefined);
  /** Dropped first from a crowded footer. */
  isMinor?: boolean;
  /** Default: all screens. */
  screens?: readonly ScreenId[];
  /** Limits it to these tabs, where it overrides the screen's action for the same key. */
  tabs?: readonly TabId[];
  /** It also works on the Overview, while the selected todo is about a subject of one of these kinds. */
  todos?: readonly Subject['kind'][];
  /** It decides on the selection, so it is refused if that has only just changed. */
  decides?: boolean;
  /** It decides on all marked rows. Any other action that decides is refused while rows are marked. */
  isBulk?: boolean;
  /** Returns why it cannot run now, or null. */
  blocked?(state: State): string | null;
  /** `state` is the state at the key press. */
  run(app: App, state: State): unknown;
}

export const LIST_SCREENS = ['pool', 'library', 'constraints'] as const;
export const LESSON_SCREENS = ['pool', 'library'] as const;

/** Sets `screens` on those actions that do not name their own. */
export const onScreens = (screens: ScreenId | readonly ScreenId[], actions: Action[]): Action[] =>
  actions.map((action) => ({ screens: [screens].flat(), ...action }));

/** For actions that work only on the Overview, on todos of these kinds. */
export const forTodos = (todos: Action['todos'], actions: Action[]): Action[] =>
  actions.map((action) => ({ screens: ['overview'], todos, ...action }));

/** Puts the item's title before a reason, if there is one. */
export const withTitle = ({ title }: { title: string }, reason: string | null): string | null =>
  reason && `${quote(title)} ${reason}`;

/** Why the action cannot run now, or null. */
export function whyBlocked({ decides, isBulk, blocked, keys }: Action, state: State): string | null {
  const { picked } = state;
  const marksOthers = picked.size > Number(picked.has(selectedRow(state)?.id ?? ''));
  if (decides && !isBulk && marksOthers)
    return `${keys[0]} works on one row at a time, and ${plural(picked.size, 'row is', 'rows are')} marked. Esc clears the marks.`;
  return blocked?.(state) ?? null;
}

export const needsRow = (state: State) => (selectedRow(state) ? null : 'Nothing is selected.');

export const needsItem = (state: State) => (selectedItem(state) ? null : whyNoItem(state));

export function whyNoItem(state: State): string {
  const row = selectedRow(state);
  if (row?.kind === 'section') return 'This row is folded. Enter unfolds it.';
  if (row?.kind === 'outline')
    return row.section.rules.length > 0
      ? 'That works on one rule, in the Live tab.'
      : 'This section holds no rule.';
  return row ? 'That works on a lesson, an entry or a Markdown file.' : 'Nothing is selected.';
}

export const needsCodebase = ({ snapshot, hasGitFailed }: State): string | null =>
  snapshot.codebase ? null : `Git's history ${hasGitFailed ? 'could not be read' : 'is still being read'}.`;
