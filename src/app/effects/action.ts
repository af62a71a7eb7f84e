import { quote } from '../../lib/text/words.ts';
import { selectedItem, selectedRow } from '../lists/selectors.ts';
import type { App } from '../state/app.ts';
import type { ScreenId, TabId } from '../state/ids.ts';
import type { State } from '../state/state.ts';

export interface Action {
  /** Tests press an action by this name. Actions that share an id are on different tabs, and share their keys. */
  id: string;
  keys: readonly string[];
  /** For help and the palette. */
  description: string;
  /** For the footer. Without one, the action is not shown there. */
  label?: string;
  /** Dropped first from a crowded footer. */
  isMinor?: boolean;
  /** Default: all screens. */
  screens?: readonly ScreenId[];
  /** Limits it to these tabs, where it overrides the screen's action for the same key. */
  tabs?: readonly TabId[];
  /** It decides on the selection, so it is refused if that has only just changed. */
  decides?: boolean;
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

/** Puts the item's title before a reason, if there is one. */
export const withTitle = ({ title }: { title: string }, reason: string | null): string | null =>
  reason && `${quote(title)} ${reason}`;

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
