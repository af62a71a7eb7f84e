import type { Answers, App, Effect } from './app.ts';
import type { Dialog, DialogOf, MenuEntry } from './dialog.ts';
import { lineOf } from './line-editor.ts';

export interface MenuOption extends MenuEntry {
  run: Effect;
}

/** Shows a dialog without callbacks, updates the open one, or with null closes it. */
export const setDialog = (app: App, dialog: Dialog | null): void => app.ui.setState({ dialog });

export function openDialog(app: App, dialog: Dialog, answers: Answers): void {
  app.answers = answers;
  setDialog(app, dialog);
}

export const openMenu = (app: App, title: string, options: readonly MenuOption[], cursor = 0): void =>
  openDialog(
    app,
    { kind: 'menu', title, options: options.map(({ run: _, ...entry }) => entry), cursor },
    { choices: Object.fromEntries(options.map(({ run }, index) => [index, run])) },
  );

/** Opens a menu, or runs the option at once if there is only one. */
export const chooseAmong = (app: App, title: string, options: readonly MenuOption[], cursor = 0): unknown =>
  options.length === 1 ? options[0]?.run() : openMenu(app, title, options, cursor);

export const openPrompt = (app: App, title: string, submitText: Answers['submitText'], typed = ''): void =>
  openDialog(app, { kind: 'prompt', title, line: lineOf(typed) }, { submitText });

export const openPair = (
  app: App,
  heading: string,
  sides: DialogOf<'pair'>['sides'],
  choices: Record<string, Effect>,
): void =>
  openDialog(app, { kind: 'pair', heading, sides, scroll: 0, keys: Object.keys(choices) }, { choices });

interface Checklist<T> extends Pick<DialogOf<'checklist'>, 'yes' | 'isStep'> {
  title: string | ((ticked: Set<T>) => string);
  rowOf(item: T): DialogOf<'checklist'>['rows'][number];
  startsTicked(item: T): boolean;
  submit(ticked: Set<T>): unknown;
}

export function openChecklist<T>(app: App, items: readonly T[], checklist: Checklist<T>): void {
  const { title, rowOf, startsTicked, submit, ...dialog } = checklist;
  const ticked = new Set(items.flatMap((item, index) => (startsTicked(item) ? index : [])));
  const itemsAt = (ticks: ReadonlySet<number>) => new Set(items.filter((_, index) => ticks.has(index)));
  const titleOfTicks = (ticks: ReadonlySet<number>) =>
    typeof title === 'string' ? title : title(itemsAt(ticks));
  openDialog(
    app,
    {
      kind: 'checklist',
      title: titleOfTicks(ticked),
      cursor: 0,
      scroll: 0,
      rows: items.map(rowOf),
      ticked,
      ...dialog,
    },
    { submitTicks: (ticks) => submit(itemsAt(ticks)), titleOfTicks },
  );
}
