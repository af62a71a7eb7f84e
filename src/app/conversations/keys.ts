import { quote } from '../../lib/text/words.ts';
import type { Change } from '../../operations/change.ts';
import {
  acceptSuggestions,
  constrainSuggestion,
  dismissSuggestions,
  editableSuggestion,
  instructSuggestion,
} from '../../operations/conversations/settling.ts';
import { editInEditor } from '../../operations/editable.ts';
import { suggestForm } from '../../rules/constraints/advice.ts';
import { nearestTo } from '../../rules/details/conversation-facts.ts';
import { causesOf, previewOf } from '../../rules/review/suggestions.ts';
import { lessonNamed } from '../../snapshot/indexes.ts';
import { askDraftFrom, openForm } from '../constraints/check-form.ts';
import { type Action, needsCodebase, needsRow } from '../effects/action.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { goToItem } from '../lists/navigation.ts';
import { pickAllShown, togglePick } from '../lists/picking.ts';
import { chosenOfKind, selectedOfKind } from '../lists/selectors.ts';
import { askFile, askHeading } from '../review/instruction.ts';
import { type App, clearPicks } from '../state/app.ts';
import type { State } from '../state/state.ts';
import { fileForCorrections } from './destination.ts';

const selected = (state: State) => selectedOfKind(state, 'suggestion');

const commit = (app: App, change: Change) => confirmAndCommit(app, change, { after: () => clearPicks(app) });

/** Until git's history is read, it is not known whether a rule causes the failure. */
const whyNotYet = (state: State) => needsRow(state) ?? needsCodebase(state);

function askInstructionFile(app: App, state: State): void {
  const [caller, suggestion] = [callerOf(app), selected(state)];
  askFile(app, state, `Write ${quote(suggestion.title)} into`, (path) =>
    askHeading(app, state.snapshot, path, (heading) =>
      commit(app, instructSuggestion(caller, suggestion, path, heading)),
    ),
  );
}

/** On the Overview, the text first goes where the pane shows that `y` would put it. */
async function askDraft(app: App, state: State): Promise<void> {
  const suggestion = selected(state);
  const file = state.screen === 'overview' ? fileForCorrections(state) : null;
  if (file) {
    const change = instructSuggestion(callerOf(app), suggestion, file, '');
    function after() {
      const rule = lessonNamed(app.ui.getState().snapshot, change.plan.subjects[0]?.id ?? '');
      if (rule) askDraftFrom(app, rule);
    }
    return confirmAndCommit(app, change, { after });
  }
  const source = previewOf(suggestion, state.snapshot.config);
  const title = `Approve ${quote(suggestion.title)}, and draft a constraint`;
  openForm(app, title, suggestForm(source), (form) => constrainSuggestion(callerOf(app), suggestion, form), {
    source,
  });
}

/** On the Overview, the edited text goes where the pane shows that `y` would put it. */
function editFirst(app: App, state: State): Promise<void> {
  const caller = callerOf(app);
  const file = state.screen === 'overview' ? fileForCorrections(state) : null;
  const editable = editableSuggestion(caller, selected(state), file);
  return editInEditor(caller, editable, app.terminal.lend, (change) => commit(app, change));
}

const relatedRule = (state: State) =>
  causesOf(state.snapshot, selected(state))[0]?.item ??
  nearestTo(selected(state), state.snapshot, state.analysis);

const ACTIONS: Action[] = [
  {
    id: 'approve',
    keys: ['a'],
    label: 'approve',
    description: 'Approve: make it a live lesson, or correct the rule that causes the failure',
    todos: ['suggestion'],
    decides: true,
    isBulk: true,
    blocked: whyNotYet,
    run: (app, state) => commit(app, acceptSuggestions(callerOf(app), chosenOfKind(state, 'suggestion'))),
  },
  {
    id: 'edit',
    keys: ['e'],
    label: 'edit first',
    description: 'Edit the suggested text, and approve that',
    todos: ['suggestion'],
    decides: true,
    blocked: needsRow,
    run: editFirst,
  },
  {
    id: 'promote-into',
    keys: ['I'],
    label: 'into a file',
    isMinor: true,
    description: 'Write it into an instruction file, under a heading that you pick',
    todos: ['suggestion'],
    decides: true,
    blocked: needsRow,
    run: askInstructionFile,
  },
  {
    id: 'dismiss',
    keys: ['x'],
    label: 'dismiss',
    description: 'Dismiss for good, also if it is repeated',
    todos: ['suggestion'],
    decides: true,
    blocked: needsRow,
    isBulk: true,
    run: (app, state) => commit(app, dismissSuggestions(callerOf(app), chosenOfKind(state, 'suggestion'))),
  },
  {
    id: 'draft-constraint',
    keys: ['C'],
    label: 'enforce',
    isMinor: true,
    description: 'Approve it, and draft a constraint from it',
    todos: ['suggestion'],
    decides: true,
    blocked: needsRow,
    run: askDraft,
  },
  {
    id: 'go-to-lesson',
    keys: ['t'],
    label: 'to the rule',
    isMinor: true,
    description: 'Go to the rule that causes the failure, or that comes nearest',
    blocked: (state) => needsRow(state) ?? (relatedRule(state) ? null : 'No rule or lesson comes near it.'),
    run: (app, state) => goToItem(app, relatedRule(state)?.id ?? ''),
  },
  { id: 'mark', keys: [' '], description: 'Mark or unmark a suggestion', blocked: needsRow, run: togglePick },
  {
    id: 'mark-all',
    keys: ['*'],
    description: 'Mark or unmark all suggestions shown',
    blocked: needsRow,
    run: pickAllShown,
  },
];

export const SUGGESTION_KEYS = ACTIONS.map(
  (action): Action => ({ ...action, screens: ['pool'], tabs: ['pool/suggestions'] }),
);
