// The dialogs for moving a section or some rules: where to, with what that does for each client.

import { Refusal } from '../../lib/base/errors.ts';
import { isRule, type Lesson } from '../../model/lessons/lesson.ts';
import type { Caller } from '../../operations/caller.ts';
import { moveRules, selectionOf, suggestDestinations } from '../../operations/outline/moves.ts';
import { askInApp } from '../../operations/questions.ts';
import { type Destination, kindOfDestination } from '../../rules/outline/destination.ts';
import { nameOfSelection, type Selection } from '../../rules/outline/selection.ts';
import { inOrderOfFit } from '../../rules/outline/suggestion.ts';
import { containerAt } from '../../stores/store.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { ensureChecked } from '../grounding/watch.ts';
import { selectedSection, targetsOf } from '../lists/selectors.ts';
import { askHeading } from '../review/instruction.ts';
import { type App, clearPicks } from '../state/app.ts';
import { type MenuOption, openMenu, openPrompt } from '../state/ask.ts';
import type { State } from '../state/state.ts';

export function whyNoMove(state: State): string | null {
  const targets = targetsOf(state);
  return targets.length > 0 && targets.every(isRule)
    ? null
    : 'Only the rules of an instruction file can be moved.';
}

const WHEN_LOADED = {
  scoped: ({ globs = [] }: Destination) => `for ${globs.join(', ')}`,
  instructions: () => 'for work in that folder',
  skill: () => 'a skill, read when a task calls for it',
  document: () => 'behind a one-line link',
};

/** A destination that cannot be used stays in the menu, and says why. */
async function optionFor(
  app: App,
  caller: Caller,
  selection: Selection,
  to: Destination,
): Promise<MenuOption> {
  try {
    const change = await moveRules(caller, selection, to);
    const hint = WHEN_LOADED[kindOfDestination(caller.snapshot, to)](to);
    const run = () => confirmAndCommit(app, change, { after: () => clearPicks(app) });
    return { label: to.path, hint, preview: change.preview, run };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return {
      label: to.path,
      hint: 'not possible',
      preview: [error.message],
      run: () => Promise.reject(error),
    };
  }
}

export async function askDestination(app: App): Promise<void> {
  await ensureChecked(app);
  const state = app.ui.getState();
  const caller = callerOf(app);
  const { snapshot } = caller;
  const section = selectedSection(state);
  const selection = selectionOf(snapshot, targetsOf(state) as Lesson[], section ? [section] : []);
  const title = `Move ${nameOfSelection(selection)}`;
  const suggestions = suggestDestinations(caller, selection);

  async function moveTo(to: Destination): Promise<void> {
    const change = await moveRules(caller, selection, to);
    const questions = [...change.questions, ...askInApp('preview', change.preview)];
    await confirmAndCommit(
      app,
      { ...change, questions },
      { title: `${title} to ${to.path}?`, after: () => clearPicks(app) },
    );
  }
  function moveToTyped(path: string): unknown {
    if (kindOfDestination(snapshot, { path }) !== 'scoped' || containerAt(snapshot, path))
      return moveTo({ path });
    // A comma within braces is part of its glob.
    const submit = (text: string) => moveTo({ path, globs: text.match(/(?:\{[^}]*\}|[^\s,])+/g) ?? [] });
    return openPrompt(
      app,
      `The files that ${path} is for, as globs`,
      submit,
      suggestions.scoped?.globs?.join(', '),
    );
  }
  const { path } = selection;
  openMenu(app, title, [
    ...(await Promise.all(inOrderOfFit(suggestions).map((to) => optionFor(app, caller, selection, to)))),
    {
      label: 'under another heading…',
      run: () => askHeading(app, snapshot, path, (heading) => moveTo({ path, heading })),
    },
    {
      label: 'another file…',
      run: () => openPrompt(app, `${title} to the file`, (text) => moveToTyped(text.trim())),
    },
  ]);
}
