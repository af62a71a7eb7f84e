import { plural } from '../../lib/text/words.ts';
import type { Change } from '../../operations/change.ts';
import { editInEditor } from '../../operations/editable.ts';
import { acceptProposals, declineProposals, editableProposal } from '../../operations/proposals/settling.ts';
import { whyNotAccept } from '../../rules/proposals/settling.ts';
import { itemsOfProposal } from '../../rules/proposals/targets.ts';
import { type Action, needsRow } from '../effects/action.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { goToItem, moveTo } from '../lists/navigation.ts';
import { pickAllShown, togglePick } from '../lists/picking.ts';
import { chosenOfKind, cursorIndex, selectedOfKind } from '../lists/selectors.ts';
import { type App, clearPicks } from '../state/app.ts';
import { chooseAmong } from '../state/ask.ts';
import type { State } from '../state/state.ts';

const selected = (state: State) => selectedOfKind(state, 'proposal');

const whyNotSelected = (state: State) => needsRow(state) ?? whyNotAccept(state.snapshot, selected(state));

function commitProposals(app: App, verb: string, change: Change): Promise<void> {
  // Keep the cursor's index, even if accepting one proposal makes others lapse and move down.
  const row = cursorIndex(app.ui.getState());
  const { length } = change.plan.subjects;
  return confirmAndCommit(app, change, {
    title: `${verb} ${length === 1 ? 'it' : plural(length, 'proposal')}?`,
    after() {
      clearPicks(app);
      if (app.ui.getState().screen === 'pool') moveTo(app, row);
    },
  });
}

function goToLesson(app: App, state: State): unknown {
  const items = itemsOfProposal(state.snapshot, selected(state)) ?? [];
  const options = items.map(({ id, title }) => ({ label: title, run: () => goToItem(app, id) }));
  return chooseAmong(app, 'Go to', options);
}

const ACTIONS: Action[] = [
  {
    id: 'accept',
    keys: ['a'],
    label: 'accept',
    description: 'Accept: make the change, and keep the new text',
    todos: ['proposal'],
    decides: true,
    blocked: (state) => (state.picked.size > 0 ? null : whyNotSelected(state)),
    isBulk: true,
    run: (app, state) =>
      commitProposals(app, 'Accept', acceptProposals(callerOf(app), chosenOfKind(state, 'proposal'))),
  },
  {
    id: 'edit',
    keys: ['e'],
    label: 'edit first',
    description: 'Edit the proposed text, and accept that',
    todos: ['proposal'],
    decides: true,
    blocked: (state) =>
      whyNotSelected(state) ??
      (selected(state).change === 'reject' ? 'A rejection has no text to edit.' : null),
    run: (app, state) =>
      editInEditor(
        callerOf(app),
        editableProposal(callerOf(app), selected(state)),
        app.terminal.lend,
        (change) => commitProposals(app, 'Accept', change),
      ),
  },
  {
    id: 'decline',
    keys: ['x'],
    label: 'decline',
    description: 'Decline for good, or clear away one that has lapsed',
    todos: ['proposal'],
    decides: true,
    blocked: needsRow,
    isBulk: true,
    run: (app, state) =>
      commitProposals(app, 'Decline', declineProposals(callerOf(app), chosenOfKind(state, 'proposal'))),
  },
  {
    id: 'go-to-lesson',
    keys: ['t'],
    label: 'to the lesson',
    description: 'Go to the lesson that it is about',
    blocked: whyNotSelected,
    run: goToLesson,
  },
  {
    id: 'mark',
    keys: [' '],
    label: 'mark',
    description: 'Mark or unmark a proposal',
    blocked: needsRow,
    run: togglePick,
  },
  {
    id: 'mark-all',
    keys: ['*'],
    description: 'Mark or unmark all proposals shown',
    blocked: needsRow,
    run: pickAllShown,
  },
];

export const PROPOSAL_KEYS = ACTIONS.map(
  (action): Action => ({ ...action, screens: ['pool'], tabs: ['pool/proposals'] }),
);
