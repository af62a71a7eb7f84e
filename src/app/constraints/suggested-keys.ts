import { quote } from '../../lib/text/words.ts';
import { draftConstraint } from '../../operations/constraints/drafts.ts';
import { activateSuggested, dismissSuggested } from '../../operations/constraints/suggestions.ts';
import { type Action, needsRow } from '../effects/action.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { goToItem } from '../lists/navigation.ts';
import { pickAllShown, togglePick } from '../lists/picking.ts';
import { chosenOfKind, selectedOfKind } from '../lists/selectors.ts';
import { type App, clearPicks } from '../state/app.ts';
import type { State } from '../state/state.ts';
import { openForm } from './check-form.ts';
import { offerHooks } from './hook-offer.ts';

const selected = (state: State) => selectedOfKind(state, 'draft');

/** Activates the picked drafts, or else the selected one. */
function activate(app: App, state: State): Promise<void> {
  const drafts = chosenOfKind(state, 'draft');
  return confirmAndCommit(app, activateSuggested(callerOf(app), drafts), {
    after() {
      clearPicks(app);
      return offerHooks(
        app,
        drafts.map(({ check }) => check),
      );
    },
  });
}

function editFirst(app: App, state: State): void {
  const { source, form, title } = selected(state);
  const save = (filled: typeof form) => draftConstraint(callerOf(app), source, filled);
  openForm(app, `Draft a constraint from ${quote(title)}`, form, save, { source });
}

const ACTIONS: Action[] = [
  {
    id: 'activate',
    keys: ['a'],
    label: 'activate',
    description: 'Enforce the suggested draft as it stands',
    todos: ['draft'],
    decides: true,
    blocked: needsRow,
    isBulk: true,
    run: activate,
  },
  {
    id: 'edit',
    keys: ['e'],
    label: 'edit first',
    description: 'Change it, and save it as a draft',
    todos: ['draft'],
    decides: true,
    blocked: needsRow,
    run: editFirst,
  },
  {
    id: 'dismiss',
    keys: ['x'],
    label: 'dismiss',
    description: 'Dismiss it for good. The rule stays',
    todos: ['draft'],
    decides: true,
    blocked: needsRow,
    isBulk: true,
    run: (app, state) =>
      confirmAndCommit(app, dismissSuggested(callerOf(app), chosenOfKind(state, 'draft')), {
        after: () => clearPicks(app),
      }),
  },
  {
    id: 'go-to-lesson',
    keys: ['t'],
    label: 'to the rule',
    isMinor: true,
    description: 'Go to its rule',
    blocked: needsRow,
    run: (app, state) => goToItem(app, selected(state).source.id),
  },
  { id: 'mark', keys: [' '], description: 'Mark or unmark a draft', blocked: needsRow, run: togglePick },
  {
    id: 'mark-all',
    keys: ['*'],
    description: 'Mark or unmark all drafts shown',
    blocked: needsRow,
    run: pickAllShown,
  },
];

export const SUGGESTED_DRAFT_KEYS = ACTIONS.map(
  (action): Action => ({ ...action, screens: ['constraints'], tabs: ['constraints/suggested'] }),
);
