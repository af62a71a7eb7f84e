import { Footer, type Hint } from '../components/Footer.tsx';
import type { Action } from '../src/app/effects/action.ts';
import { offeredActions } from '../src/app/keys/footer.ts';
import { keyName } from '../src/app/keys/table.ts';
import { selectedRow } from '../src/app/lists/selectors.ts';
import type { Dialog } from '../src/app/state/dialog.ts';
import type { State } from '../src/app/state/state.ts';
import { memoize, memoizeWithArgs } from '../src/lib/base/memo.ts';
import { visibleLine } from '../src/lib/text/safe-text.ts';
import { useSelected } from './shared/session-context.ts';

const WHILE_LOADING: Hint[] = [['q', 'quit']];
const UNFOLD: Hint = ['enter', 'unfold'];
const DURING_A_JOB: Hint[] = [
  ['j k', 'move'],
  ['esc', 'stop'],
];

/** A pane that has more to show names its scroll key itself. */
const HINTS: Record<Dialog['kind'], Hint[]> = {
  menu: [
    ['digit', 'pick'],
    ['j k', 'move'],
    ['enter', 'choose'],
    ['esc', 'cancel'],
  ],
  prompt: [
    ['enter', 'confirm'],
    ['esc', 'cancel'],
  ],
  confirm: [
    ['y', 'yes'],
    ['n', 'no'],
  ],
  palette: [
    ['↑ ↓', 'move'],
    ['enter', 'run'],
    ['esc', 'cancel'],
  ],
  search: [
    ['↑ ↓', 'move'],
    ['enter', 'keep the search'],
    ['esc', 'clear it'],
  ],
  pair: [
    ['1', 'keep left'],
    ['2', 'keep right'],
    ['m', 'merge'],
    ['b', 'both stay'],
    ['v', 'in pairs'],
    ['space', 'skip'],
    ['esc', 'not now'],
  ],
  checklist: [
    ['space', 'tick or untick'],
    ['*', 'all or none', true],
    ['esc', 'cancel'],
  ],
  check: [
    ['tab ↑ ↓', 'field'],
    ['← →', 'choose', true],
    ['ctrl-o', 'one more', true],
    ['enter', 'save the draft'],
    ['esc', 'cancel'],
  ],
  task: [
    ['↑ ↓', 'move'],
    ['ctrl-u', 'clear'],
    ['enter', 'done'],
  ],
  info: [['esc', 'close']],
  help: [
    ['j k', 'scroll'],
    ['/', 'search'],
    ['esc', 'close'],
  ],
};

const hintsOfDialog = memoize((dialog: Dialog): Hint[] => {
  const hints = HINTS[dialog.kind];
  switch (dialog.kind) {
    case 'confirm':
      return hints.toSpliced(1, 0, ...(dialog.others ?? []).map(({ key, label }): Hint => [key, label]));
    case 'checklist':
      return dialog.isStep
        ? hints.with(-1, ['enter', dialog.yes])
        : hints.toSpliced(-1, 0, ['y', dialog.yes]);
    case 'pair':
      return hints.filter(([key]) => key === 'esc' || dialog.keys.includes(key === 'space' ? ' ' : key));
    default:
      return hints;
  }
});

// Cached so that `useSelected` can compare hints by identity.
const hintOf = memoizeWithArgs(
  ({ keys, isMinor, isBulk }: Action, label: string, hasMarks: boolean): Hint => [
    keyName(keys[0] ?? ''),
    visibleLine(label),
    // While rows are marked, what acts on them matters most.
    isMinor && !(isBulk && hasMarks),
  ],
);

const STOP_ASKING: Hint = ['esc', 'stop asking'];

function hintsFor(state: State): Hint[] {
  if (!state.isLoaded) return WHILE_LOADING;
  if (state.dialog) return hintsOfDialog(state.dialog);
  if (state.isWorking) return DURING_A_JOB;
  const hints = offeredActions(state).map(({ action, label }) =>
    hintOf(action, label, state.picked.size > 0),
  );
  return [
    ...(state.isAsking && !hints.some(([key]) => key === STOP_ASKING[0]) ? [STOP_ASKING] : []),
    ...(selectedRow(state)?.kind === 'section' ? [UNFOLD] : []),
    ...hints,
  ];
}

/** The bottom line: the keys that can act now. */
export function KeyBar({ width }: { width: number }) {
  return <Footer hints={useSelected(hintsFor)} width={width} />;
}
