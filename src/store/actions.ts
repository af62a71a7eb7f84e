// The one table of actions. It drives dispatch, the footer, help, the palette and docs/keys.md.

import { whyNot } from '../review/decide.ts';
import type { Verb } from '../review/intent.ts';
import type { Decision } from '../review/undo.ts';
import { quote } from '../text/words.ts';
import {
  askBudget,
  askExport,
  askWhy,
  nextPhase,
  onTab,
  replayDelivery,
  stepBudget,
  toggleFamilyReview,
  typeTask,
} from './context-actions.ts';
import { previewCuration } from './curating.ts';
import {
  askReason,
  decide,
  decideWithNote,
  editSelected,
  repair,
  reverse,
  whyNoItem,
  whyNotNow,
} from './deciding.ts';
import { lineOf } from './line-editor.ts';
import { askFilter, askSort } from './menus.ts';
import { cycleTab, goBack, markAllShown, moveBy, scrollBy, show, toggleMark } from './navigation.ts';
import {
  giveFeedback,
  keepBest,
  openConflict,
  openSweep,
  toggleFold,
  toggleReveal,
  whyNoConflict,
  whyNoFeedbackNow,
  whyNoFold,
  whyNoGroup,
  whyNoSecret,
} from './relating.ts';
import { SCREENS } from './screens.ts';
import { selectedItem, selectedRow, viewOf } from './selectors.ts';
import { type App, type Effect, openDialog, type ScreenId, type State } from './state.ts';

export interface Action {
  keys: readonly string[];
  /** For help and the palette. */
  description: string;
  /** For the footer. Without one, the action is not shown there. */
  label?: string;
  /** Leaves the footer first when that is crowded. */
  isMinor?: boolean;
  /** Where the keys mean this. Everywhere, if not given. */
  screens?: readonly ScreenId[];
  /** Whether it acts on what is selected, and so must not land on something unseen. */
  decides?: boolean;
  /** Why it cannot act now. */
  blocked?(state: State): string | null;
  run(app: App): ReturnType<Effect>;
}

const LISTS = ['pool', 'library', 'constraints'] as const;
const LESSONS = ['pool', 'library'] as const;

const deciding = (verb: Verb) => ({ decides: true, blocked: (state: State) => whyNotNow(state, verb) });
const plainly = (verb: Exclude<Verb, 'reject' | 'edit'>) => ({
  ...deciding(verb),
  run: (app: App) => decide(app, { verb }),
});
const needsRow = (state: State) => (selectedRow(state) ? null : 'Nothing is selected.');

function whyNotEdit(state: State): string | null {
  const row = selectedItem(state);
  if (!row) return whyNoItem(state);
  const reason = whyNot(state.snapshot, 'edit', row, 'screen');
  return reason && `${quote(row.title)} ${reason}`;
}

function whyNotReverse(state: State, wantsUndone: boolean): string | null {
  const row = selectedRow(state);
  if (row?.kind !== 'decision') return 'No decision is selected.';
  return row.undone === wantsUndone ? null : `That decision ${row.undone ? 'is undone already' : 'stands'}.`;
}

const selectedDecision = (app: App) => selectedRow(app.store.getState()) as Decision;

const CONTEXT: Action[] = [
  { keys: ['t'], label: 'task', description: 'Type the task', screens: ['context'], run: typeTask },
  { keys: ['P'], label: 'phase', description: 'Next phase', screens: ['context'], run: nextPhase },
  { keys: ['B'], label: 'budget', description: 'Set the budget', screens: ['context'], run: askBudget },
  { keys: ['>'], description: 'Raise the budget', screens: ['context'], run: (app) => stepBudget(app, 1) },
  { keys: ['<'], description: 'Lower the budget', screens: ['context'], run: (app) => stepBudget(app, -1) },
  {
    keys: ['a'],
    label: 'reviewed',
    description: 'Record that an experimental family is reviewed, or withdraw that',
    screens: ['context'],
    blocked: onTab('Packets'),
    run: toggleFamilyReview,
  },
  {
    keys: ['r'],
    label: 'replay',
    description: "Replay a delivery's task with today's knowledge",
    screens: ['context'],
    blocked: onTab('Sent'),
    run: replayDelivery,
  },
  {
    keys: ['E'],
    label: 'export',
    isMinor: true,
    description: 'Export to AGENTS.md or CLAUDE.md',
    screens: ['context'],
    run: askExport,
  },
  {
    keys: ['w'],
    label: 'why',
    isMinor: true,
    description: 'Why it is or is not in the context, and what it would displace',
    screens: LESSONS,
    blocked: needsRow,
    run: askWhy,
  },
];

const DECIDE: Action[] = [
  {
    keys: ['a'],
    label: 'approve',
    description: 'Approve and stage',
    screens: ['pool'],
    ...plainly('approve'),
  },
  {
    keys: ['A'],
    description: 'Approve with a note',
    screens: ['pool'],
    ...deciding('approve'),
    run: (app) => decideWithNote(app, 'approve'),
  },
  {
    keys: ['a'],
    label: 'keep',
    description: 'Keep, until its text changes',
    screens: ['library'],
    ...plainly('keep'),
  },
  {
    keys: ['A'],
    description: 'Keep with a note',
    screens: ['library'],
    ...deciding('keep'),
    run: (app) => decideWithNote(app, 'keep'),
  },
  {
    keys: ['a'],
    label: 'activate',
    description: 'Activate',
    screens: ['constraints'],
    ...plainly('activate'),
  },
  {
    keys: ['p'],
    label: 'promote',
    description: 'Promote into the Library, approving if need be',
    screens: ['pool'],
    ...plainly('promote'),
  },
  {
    keys: ['x'],
    label: 'reject',
    description: 'Reject with a reason',
    screens: [...LESSONS, 'context'],
    ...deciding('reject'),
    run: askReason,
  },
  { keys: ['x'], label: 'retire', description: 'Retire', screens: ['constraints'], ...plainly('retire') },
  {
    keys: ['r'],
    label: 'restore',
    description: 'Restore what was rejected',
    screens: LESSONS,
    ...plainly('restore'),
  },
  {
    keys: ['r'],
    label: 'to draft',
    description: 'Return to draft',
    screens: ['constraints'],
    ...plainly('restore'),
  },
  {
    keys: ['o'],
    label: 'object',
    isMinor: true,
    description: 'Object, or "not now": to the end of the queue, and no automatic promotion',
    screens: LESSONS,
    ...plainly('object'),
  },
  {
    keys: ['e'],
    label: 'edit',
    description: 'Edit in $VISUAL or $EDITOR',
    screens: [...LESSONS, 'context'],
    decides: true,
    blocked: whyNotEdit,
    run: editSelected,
  },
  {
    keys: ['b'],
    label: 'keep best',
    isMinor: true,
    description: 'Keep the best copy, or the selected one of an unfolded group, and reject the rest',
    screens: LESSONS,
    decides: true,
    blocked: whyNoGroup,
    run: keepBest,
  },
  {
    keys: ['d'],
    label: 'conflict',
    description: 'Compare with what conflicts, and decide',
    screens: LESSONS,
    decides: true,
    blocked: whyNoConflict,
    run: openConflict,
  },
  {
    keys: ['+'],
    label: 'helpful',
    isMinor: true,
    description: 'Feedback: it helped',
    screens: ['library', 'context'],
    decides: true,
    blocked: whyNoFeedbackNow,
    run: (app) => giveFeedback(app, true),
  },
  {
    keys: ['-'],
    label: 'harmful',
    isMinor: true,
    description: 'Feedback: it did harm',
    screens: ['library', 'context'],
    decides: true,
    blocked: whyNoFeedbackNow,
    run: (app) => giveFeedback(app, false),
  },
  {
    keys: ['X'],
    description: 'Reject by rule: a checklist of what is stale, harmful, superseded or expired',
    screens: LESSONS,
    run: openSweep,
  },
  {
    keys: ['S'],
    label: 'split',
    description: 'Split a file that bundles several lessons',
    screens: ['library'],
    ...plainly('split'),
  },
  {
    keys: ['c'],
    label: 'curate',
    isMinor: true,
    description: 'Curate: preview, then catalogue, verify, index, score, reject and promote',
    screens: LESSONS,
    run: previewCuration,
  },
  {
    keys: [' '],
    label: 'mark',
    isMinor: true,
    description: 'Mark or unmark, to decide on many at once',
    screens: LISTS,
    blocked: needsRow,
    run: toggleMark,
  },
  {
    keys: ['*'],
    description: 'Mark or unmark all shown',
    screens: LISTS,
    blocked: needsRow,
    run: markAllShown,
  },
  {
    keys: ['x'],
    label: 'undo this',
    description: 'Undo the selected decision',
    screens: ['log'],
    decides: true,
    blocked: (state) => whyNotReverse(state, false),
    run: (app) => reverse(app, 'undo', selectedDecision(app)),
  },
  {
    keys: ['r'],
    label: 'redo this',
    description: 'Redo the selected decision',
    screens: ['log'],
    decides: true,
    blocked: (state) => whyNotReverse(state, true),
    run: (app) => reverse(app, 'redo', selectedDecision(app)),
  },
  {
    keys: ['F'],
    label: 'fix',
    description: 'Mend the problems that can be mended',
    screens: ['log'],
    blocked: ({ problems }) =>
      problems.some(({ fixable }) => fixable) ? null : 'No problem can be mended automatically.',
    run: repair,
  },
  {
    keys: ['u', 'z'],
    label: 'undo',
    description: 'Undo the latest decision',
    blocked: ({ history }) => (history.nextUndo ? null : 'There is nothing to undo.'),
    run: (app) => reverse(app, 'undo'),
  },
  {
    keys: ['U'],
    description: 'Redo',
    blocked: ({ history }) => (history.nextRedo ? null : 'There is nothing to redo.'),
    run: (app) => reverse(app, 'redo'),
  },
];

/** At full size, the keys that move the cursor move through the text. */
const travel = (app: App, rows: number, lines = rows) =>
  app.store.getState().isZoomed ? scrollBy(app, lines) : moveBy(app, rows);
const halfPage = (app: App) => Math.max(1, Math.floor(app.terminal.detailRows / 2));
const FAR = 1e9;

const MOVE: Action[] = [
  { keys: ['j', 'down'], description: 'Down', run: (app) => travel(app, 1) },
  { keys: ['k', 'up'], description: 'Up', run: (app) => travel(app, -1) },
  { keys: ['g', 'home'], description: 'To the top', run: (app) => travel(app, -FAR) },
  { keys: ['G', 'end'], description: 'To the bottom', run: (app) => travel(app, FAR) },
  {
    keys: ['pagedown'],
    description: 'A page down',
    run: (app) => travel(app, app.terminal.listRows, app.terminal.detailRows),
  },
  {
    keys: ['pageup'],
    description: 'A page up',
    run: (app) => travel(app, -app.terminal.listRows, -app.terminal.detailRows),
  },
  {
    keys: ['ctrl-d'],
    description: 'Scroll the detail pane down',
    run: (app) => scrollBy(app, halfPage(app)),
  },
  { keys: ['ctrl-u'], description: 'Scroll the detail pane up', run: (app) => scrollBy(app, -halfPage(app)) },
  { keys: ['l', ']', 'tab', 'right'], description: 'Next tab', run: (app) => cycleTab(app, 1) },
  { keys: ['h', '[', 'shift-tab', 'left'], description: 'Previous tab', run: (app) => cycleTab(app, -1) },
  {
    keys: ['enter'],
    description: 'Open at full size, or close',
    blocked: needsRow,
    run: (app) => app.store.setState(({ isZoomed }) => ({ isZoomed: !isZoomed, scroll: 0 })),
  },
  {
    keys: ['escape'],
    description: 'Go back; stop running work; clear the marks, search or filter',
    run: goBack,
  },
  ...Object.values(SCREENS).map(
    ({ id, key, label }): Action => ({
      keys: [key],
      description: `Go to ${label}`,
      run: (app) => show(app, id),
    }),
  ),
  { keys: ['!'], description: 'Go to the problems', run: (app) => show(app, 'log', 1) },
];

function startSearch(app: App): void {
  app.store.setState({ isZoomed: false });
  openDialog(app, { kind: 'search', line: lineOf(viewOf(app.store.getState()).query) });
}

const FIND: Action[] = [
  {
    keys: ['v'],
    label: 'copies',
    description: 'Unfold or fold a group of copies',
    screens: LESSONS,
    blocked: whyNoFold,
    run: toggleFold,
  },
  {
    keys: ['R'],
    label: 'reveal',
    description: 'Reveal or mask the secrets in this text',
    screens: LESSONS,
    blocked: whyNoSecret,
    run: toggleReveal,
  },
  { keys: ['/'], label: 'search', description: 'Search as you type', run: startSearch },
  {
    keys: ['f'],
    label: 'filter',
    isMinor: true,
    description: 'Filter',
    screens: [...LISTS, 'log'],
    run: askFilter,
  },
  { keys: ['s'], description: 'Sort', screens: LISTS, run: askSort },
  {
    keys: [':'],
    description: 'Command palette',
    run: (app) => openDialog(app, { kind: 'palette', line: lineOf(), cursor: 0 }),
  },
  {
    keys: ['?'],
    label: 'help',
    description: 'Help',
    run: (app) => openDialog(app, { kind: 'help', scroll: 0 }),
  },
  { keys: ['q', 'ctrl-c'], description: 'Quit', run: (app) => app.terminal.exit() },
];

export const ACTION_GROUPS = { Decide: DECIDE, Context: CONTEXT, Move: MOVE, 'Find and more': FIND };

export const appliesOn = (screen: ScreenId, { screens }: Action): boolean =>
  screens?.includes(screen) ?? true;

export const actionsOn = (screen: ScreenId): Action[] =>
  Object.values(ACTION_GROUPS)
    .flat()
    .filter((action) => appliesOn(screen, action));

const KEY_NAMES: Record<string, string> = {
  ' ': 'space',
  escape: 'esc',
  pagedown: 'pgdn',
  pageup: 'pgup',
  up: '↑',
  down: '↓',
  left: '←',
  right: '→',
};

export const keyName = (key: string): string => KEY_NAMES[key] ?? key;
