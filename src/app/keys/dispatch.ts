// Routes a key to the open dialog, or else to an action.

import Fuse from 'fuse.js';
import { Refusal } from '../../lib/base/errors.ts';
import { orList } from '../../lib/text/words.ts';
import { checkFormKey, retypeField } from '../constraints/check-form.ts';
import { changeRequest } from '../context/request.ts';
import { type Action, whyBlocked } from '../effects/action.ts';
import { rearrange } from '../effects/menus.ts';
import { changeView, moveBy } from '../lists/navigation.ts';
import { selectedTodo } from '../lists/selectors.ts';
import { type App, type Effect, notify } from '../state/app.ts';
import { openDialog, setDialog } from '../state/ask.ts';
import type { DialogOf } from '../state/dialog.ts';
import { editLine, insert, type Line, lineOf, typedIn } from '../state/line-editor.ts';
import { placeOfTab, SCREENS } from '../tabs/all.ts';
import { ACTION_GROUPS, ALL_ACTIONS, actionsFor, isForTodosOnly, keyName } from './table.ts';

/** Refuses a key that was pressed before what it would decide was on screen. */
function assertSeen({ surprise, pressedAt }: App): void {
  if (surprise && pressedAt < surprise.until)
    throw new Refusal(
      `${surprise.text} Nothing was decided: look at what is selected now, then press the key again.`,
    );
}

function perform(app: App, action: Action): unknown {
  const state = app.ui.getState();
  if (action.decides) assertSeen(app);
  if ((action.decides || ACTION_GROUPS.Decide.includes(action)) && state.isWorking)
    throw new Refusal(
      `Nothing was decided: ${state.progress?.label.toLowerCase() ?? 'work'} is going on. Wait for it, or stop it with Esc.`,
    );
  if (action.decides && selectedTodo(state) && state.counted.snapshot !== state.snapshot)
    throw new Refusal('The files have changed, and the list is being counted again. Nothing was decided.');
  const reason = whyBlocked(action, state);
  if (reason) throw new Refusal(reason);
  return action.run(app, state);
}

function listKey(app: App, key: string): unknown {
  const hasKey = ({ keys }: Action) => keys.includes(key);
  const action = actionsFor(app.ui.getState()).find(hasKey);
  if (action) return perform(app, action);
  const elsewhere = ALL_ACTIONS.filter((each) => hasKey(each) && !isForTodosOnly(each)).flatMap(
    ({ screens = [], tabs }) =>
      tabs && screens.includes(app.ui.getState().screen)
        ? tabs.flatMap((id) => (placeOfTab(id).tab.isHidden ? [] : `the ${placeOfTab(id).tab.label} tab`))
        : screens.map((screen) => SCREENS[screen].label),
  );
  const places = orList([...new Set(elsewhere)]);
  if (places)
    notify(app, 'info', `The key ${keyName(key)} works in ${places}, not here. ? lists this screen's keys.`);
}

export function paletteMatches(actions: Action[], line: Line): Action[] {
  const query = typedIn(line).trim();
  if (query === '') return actions;
  return new Fuse(actions, { keys: ['description', 'label'], threshold: 0.3, ignoreLocation: true })
    .search(query)
    .map(({ item }) => item);
}

const TAB_STEPS: Record<string, number> = { 'ctrl-n': 1, tab: 1, 'ctrl-p': -1, 'shift-tab': -1 };
const STEPS: Record<string, number> = { ...TAB_STEPS, down: 1, up: -1 };

const SCROLLS: Record<string, number> = {
  ...STEPS,
  j: 1,
  k: -1,
  pagedown: 10,
  'ctrl-d': 10,
  pageup: -10,
  'ctrl-u': -10,
  g: -1e9,
  G: 1e9,
};

const wrapIndex = (cursor: number, length: number) => (length === 0 ? 0 : (cursor + length) % length);

function closeThen(app: App, effect: Effect | undefined): unknown {
  setDialog(app, null);
  return effect?.();
}

/** `Menu` itself handles the arrows, j, k, the digits and Enter, and calls `chooseOption`. */
function menuKey(app: App, menu: DialogOf<'menu'>, key: string): void {
  const cursor = { g: 0, G: -1 }[key] ?? (key in TAB_STEPS ? menu.cursor + (TAB_STEPS[key] ?? 0) : null);
  if (key === 'q') setDialog(app, null);
  else if (cursor !== null) setDialog(app, { ...menu, cursor: wrapIndex(cursor, menu.options.length) });
}

export const chooseOption = (app: App, index: number): unknown =>
  closeThen(app, app.answers.choices?.[index]);

async function promptKey(app: App, prompt: DialogOf<'prompt'>, key: string): Promise<void> {
  if (key !== 'enter') return setDialog(app, { ...prompt, line: editLine(prompt.line, key) });
  const shown = app.ui.getState().snapshot;
  const { answers } = app;
  app.unsent = '';
  try {
    await closeThen(app, () => answers.submitText?.(typedIn(prompt.line)));
  } catch (error) {
    // If the snapshot is unchanged, the text was refused: reopen the prompt to correct it.
    if (app.ui.getState().snapshot === shown) openDialog(app, prompt, answers);
    else app.unsent = typedIn(prompt.line);
    throw error;
  }
}

function paletteKey(app: App, palette: DialogOf<'palette'>, key: string): unknown {
  const matches = paletteMatches(actionsFor(app.ui.getState()), palette.line);
  const action = matches[palette.cursor];
  if (key === 'enter') return closeThen(app, action && (() => perform(app, action)));
  const step = STEPS[key];
  if (step) setDialog(app, { ...palette, cursor: wrapIndex(palette.cursor + step, matches.length) });
  else retype(app, palette, editLine(palette.line, key));
}

function retype(app: App, dialog: DialogOf<'search' | 'task' | 'palette' | 'prompt'>, line: Line): void {
  const isChanged = typedIn(line) !== typedIn(dialog.line);
  setDialog(app, { ...dialog, line, ...(dialog.kind === 'palette' && isChanged && { cursor: 0 }) });
  if (dialog.kind === 'search' && isChanged) rearrange(app, { query: typedIn(line) });
  if (dialog.kind === 'task' && isChanged) changeRequest(app, { task: typedIn(line) });
}

function searchKey(app: App, dialog: DialogOf<'search' | 'task'>, key: string): void {
  const step = STEPS[key];
  if (key === 'enter') setDialog(app, null);
  else if (step) moveBy(app, step);
  else retype(app, dialog, editLine(dialog.line, key));
}

function checklistKey(app: App, list: DialogOf<'checklist'>, key: string): unknown {
  const leaves = ['n', 'q', 'escape'].includes(key);
  if (list.isStep ? leaves || key === 'enter' : key === 'y')
    return closeThen(app, () => app.answers.submitTicks?.(list.ticked));
  if (leaves) return setDialog(app, null);
  if (key === 'ctrl-d' || key === 'ctrl-u')
    return setDialog(app, { ...list, scroll: Math.max(0, list.scroll + (key === 'ctrl-d' ? 4 : -4)) });
  let ticked = new Set(list.ticked);
  if (key === ' ' && !ticked.delete(list.cursor)) ticked.add(list.cursor);
  if (key === '*') ticked = new Set(ticked.size === list.rows.length ? [] : list.rows.keys());
  const step = key === ' ' ? 1 : (SCROLLS[key] ?? 0);
  const cursor = Math.max(0, Math.min(list.rows.length - 1, list.cursor + step));
  const title = app.answers.titleOfTicks?.(ticked) ?? list.title;
  setDialog(app, { ...list, title, ticked, cursor, scroll: 0 });
}

function pageKey(app: App, dialog: DialogOf<'confirm' | 'help' | 'info' | 'pair'>, key: string): unknown {
  if (dialog.kind === 'pair' && dialog.keys.includes(key)) {
    assertSeen(app);
    return closeThen(app, app.answers.choices?.[key]);
  }
  if (dialog.kind === 'help' && (key === '/' || key === ':'))
    return setDialog(app, { kind: 'palette', line: lineOf(), cursor: 0 });
  if (dialog.kind === 'confirm' && key.toLowerCase() === 'y') {
    if (app.terminal.linesSeen < (dialog.mustSee ?? 0))
      throw new Refusal('Scroll through all the commands with j before agreeing to them.');
    return closeThen(app, app.answers.choices?.y);
  }
  if (dialog.kind === 'confirm' && dialog.others?.some((other) => other.key === key))
    return closeThen(app, app.answers.choices?.[key]);
  if (['n', 'N', 'q', '?', 'enter'].includes(key)) return setDialog(app, null);
  setDialog(app, { ...dialog, scroll: Math.max(0, dialog.scroll + (SCROLLS[key] ?? 0)) });
}

export function handleKey(app: App, key: string): unknown {
  const { dialog } = app.ui.getState();
  if (key === 'ctrl-c') return app.terminal.exit();
  if (!dialog) return listKey(app, key);
  if (key === 'escape' && dialog.kind !== 'checklist')
    return closeThen(app, dialog.kind === 'search' ? () => changeView(app, { query: '' }) : undefined);
  switch (dialog.kind) {
    case 'menu':
      return menuKey(app, dialog, key);
    case 'prompt':
      return promptKey(app, dialog, key);
    case 'palette':
      return paletteKey(app, dialog, key);
    case 'search':
    case 'task':
      return searchKey(app, dialog, key);
    case 'check':
      return checkFormKey(app, dialog, key, STEPS[key] ?? 0);
    case 'checklist':
      return checklistKey(app, dialog, key);
    default:
      return pageKey(app, dialog, key);
  }
}

/** Inserts pasted text into the open input. It is never treated as keys. */
export function handlePaste(app: App, text: string): void {
  const { dialog } = app.ui.getState();
  if (dialog?.kind === 'check') retypeField(app, dialog, insert(dialog.line, text.trim()));
  else if (dialog && 'line' in dialog) retype(app, dialog, insert(dialog.line, text.trim()));
  else notify(app, 'info', 'Pasted text was ignored. Press / first to search for it.');
}
