// Mouse input. It selects, and never decides.

import { moveToId, openScreen, scrollBy, showTab } from '../lists/navigation.ts';
import { foldAround } from '../lists/section-folds.ts';
import { shownTabs } from '../lists/selectors.ts';
import type { App } from '../state/app.ts';
import { setDialog } from '../state/ask.ts';
import { isModal } from '../state/dialog.ts';
import type { ScreenId } from '../state/ids.ts';

export type MouseTarget =
  | { at: 'screen'; screen: ScreenId }
  /** `tab` is -1 for a click beside the tabs. */
  | { at: 'tab'; tab: number }
  /** `tab` is for a screen that shows two lists at once. */
  | { at: 'row' | 'header'; id: string; tab?: number }
  | { at: 'text'; lines: number }
  | { at: 'option'; index: number };

function select(app: App, event: Exclude<MouseTarget, { at: 'text' | 'option' }>): void {
  setDialog(app, null);
  if (event.at === 'screen') openScreen(app, event.screen);
  else if (event.tab !== undefined) {
    const tab = shownTabs(app.ui.getState())[event.tab];
    if (tab) showTab(app, tab.id);
  }
  if (event.at === 'row') moveToId(app, event.id);
  if (event.at === 'header') foldAround(app, event.id);
}

export function handleMouse(app: App, event: MouseTarget): void {
  const { dialog } = app.ui.getState();
  if (isModal(dialog)) {
    if (event.at === 'option' && 'cursor' in dialog) setDialog(app, { ...dialog, cursor: event.index });
  } else if (event.at === 'text') scrollBy(app, event.lines);
  else if (event.at !== 'option') select(app, event);
}
