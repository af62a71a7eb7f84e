import { compileAllFindings, keepFindings, retireFindings } from '../../operations/constraints/findings.ts';
import { mergedFindings } from '../../rules/constraints/findings.ts';
import { LESSON_SCREENS, needsRow, onScreens } from '../effects/action.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { moveBy } from '../lists/navigation.ts';
import { selectedRow } from '../lists/selectors.ts';
import { decidesNow } from '../review/keys.ts';
import type { App } from '../state/app.ts';
import { setDialog } from '../state/ask.ts';
import type { State } from '../state/state.ts';
import { askCheckEdit, askDraft, whyNoCheckEditNow, whyNoDraftNow } from './check-form.ts';

const selectedFindings = (state: State) =>
  mergedFindings(state.snapshot).filter(({ id }) => id === selectedRow(state)?.id);

const keepFinding = (app: App, state: State): Promise<void> =>
  confirmAndCommit(app, keepFindings(callerOf(app), selectedFindings(state)), {
    after: () => state.screen === 'constraints' && moveBy(app, 1),
  });

const retireFinding = (app: App, state: State): Promise<void> =>
  confirmAndCommit(app, retireFindings(callerOf(app), selectedFindings(state)), {
    title: 'Retire the finding?',
  });

async function runCompile(app: App): Promise<void> {
  const { notes, ...change } = await compileAllFindings(callerOf(app));
  const showNotes = () => {
    if (notes.length > 0) setDialog(app, { kind: 'info', title: 'Left as it was', lines: notes, scroll: 0 });
  };
  await confirmAndCommit(app, change, { after: showNotes });
  if (change.isNeedless) showNotes();
}

export const CONSTRAIN = onScreens('constraints', [
  {
    id: 'draft-constraint',
    keys: ['C'],
    label: 'enforce',
    isMinor: true,
    description: 'Draft a constraint from this lesson',
    screens: LESSON_SCREENS,
    decides: true,
    blocked: whyNoDraftNow,
    run: askDraft,
  },
  {
    id: 'edit',
    keys: ['e'],
    label: 'edit',
    description: 'Edit the detector and its scope',
    todos: ['constraint'],
    decides: true,
    blocked: whyNoCheckEditNow,
    run: askCheckEdit,
  },
  {
    id: 'retry',
    keys: ['t'],
    label: 'try again',
    isMinor: true,
    description: 'Try it again on the files and the history',
    blocked: ({ trial }) =>
      trial ? null : 'Only a valid check of files is tried here. `assay constraint test` runs a command.',
    run(app) {
      app.running.trial?.abort();
      app.ui.setState({ trial: null });
    },
  },
  {
    id: 'keep',
    keys: ['a'],
    label: 'still holds',
    description: 'Record that an active constraint still holds',
    tabs: ['constraints/active'],
    ...decidesNow('keep'),
  },
  {
    id: 'keep',
    keys: ['a'],
    label: 'keep',
    description: 'Keep a finding, until its text changes',
    todos: ['remark'],
    tabs: ['constraints/findings'],
    decides: true,
    blocked: needsRow,
    run: keepFinding,
  },
  {
    id: 'retire',
    keys: ['x'],
    label: 'retire',
    description: 'Retire a finding, with its rule, check and constraint',
    todos: ['remark'],
    tabs: ['constraints/findings'],
    decides: true,
    blocked: needsRow,
    run: retireFinding,
  },
  {
    id: 'compile',
    keys: ['c'],
    label: 'compile',
    description: 'Compile the findings',
    tabs: ['constraints/findings'],
    run: runCompile,
  },
]);
