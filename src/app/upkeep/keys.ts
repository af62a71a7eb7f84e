import { Refusal } from '../../lib/base/errors.ts';
import { repairProblems } from '../../operations/upkeep/doctor.ts';
import { reverseDecision } from '../../operations/upkeep/history.ts';
import type { Decision, Direction } from '../../rules/upkeep/undo.ts';
import type { Action } from '../effects/action.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { publish } from '../effects/publication.ts';
import { reveal } from '../lists/navigation.ts';
import { selectedOfKind, selectedRow } from '../lists/selectors.ts';
import type { App } from '../state/app.ts';
import type { State } from '../state/state.ts';

function undoOrRedo(app: App, direction: Direction, chosen?: Decision): Promise<void> {
  const { history, screen } = app.ui.getState();
  const change = reverseDecision(callerOf(app), direction, history, chosen);
  const [subject] = change.plan.subjects;
  const showsSubject = direction === 'undo' && !['overview', 'log', 'context'].includes(screen);
  return confirmAndCommit(app, change, { after: () => subject && showsSubject && reveal(app, subject.id) });
}

async function repair(app: App): Promise<void> {
  await app.workspace.recover();
  await publish(app);
  const change = repairProblems(callerOf(app));
  if (change.isNeedless)
    throw new Refusal(change.warnings[0] ?? 'None of these problems can be fixed automatically.');
  await confirmAndCommit(app, change);
}

function whyNotReverse(state: State, wantsUndone: boolean): string | null {
  const row = selectedRow(state);
  if (row?.kind !== 'decision') return 'No decision is selected.';
  if (row.isTeams)
    return 'That was decided in another clone, so it has no undo here. Decide on the item again.';
  if (row.role !== 'decision') return 'That was no decision, so it has no undo. Decide on what it added.';
  return row.undone === wantsUndone ? null : `That decision ${row.undone ? 'is undone already' : 'stands'}.`;
}

export const HISTORY_KEYS: Action[] = [
  {
    id: 'undo-this',
    keys: ['x'],
    label: 'undo this',
    description: 'Undo the selected decision',
    todos: ['decision'],
    screens: ['log'],
    decides: true,
    blocked: (state) => whyNotReverse(state, false),
    run: (app, state) => undoOrRedo(app, 'undo', selectedOfKind(state, 'decision')),
  },
  {
    id: 'redo-this',
    keys: ['r'],
    label: 'redo this',
    description: 'Redo the selected decision',
    screens: ['log'],
    decides: true,
    blocked: (state) => whyNotReverse(state, true),
    run: (app, state) => undoOrRedo(app, 'redo', selectedOfKind(state, 'decision')),
  },
  {
    id: 'repair',
    keys: ['F'],
    label: 'fix',
    description: 'Fix the problems that can be fixed',
    todos: ['problem'],
    screens: ['log'],
    blocked: ({ problems }) =>
      problems.some(({ fixable }) => fixable) ? null : 'No problem can be fixed automatically.',
    run: repair,
  },
  {
    id: 'undo',
    keys: ['u', 'z'],
    label: 'undo',
    description: 'Undo the latest decision',
    blocked: ({ history }) => (history.nextUndo ? null : 'There is nothing to undo.'),
    run: (app) => undoOrRedo(app, 'undo'),
  },
  {
    id: 'redo',
    keys: ['U'],
    description: 'Redo',
    blocked: ({ history }) => (history.nextRedo ? null : 'There is nothing to redo.'),
    run: (app) => undoOrRedo(app, 'redo'),
  },
];
