import { Footer, type Hint } from '../components/Footer.tsx';
import type { Action } from '../src/app/effects/action.ts';
import { actionsFor, keyName } from '../src/app/keys/table.ts';
import type { State } from '../src/app/state/state.ts';
import { derived } from '../src/lib/base/memo.ts';
import { DIALOG_HINTS } from './dialogs/DialogLayer.tsx';
import { useSelected } from './shared/session-context.ts';

const WHILE_LOADING: Hint[] = [['q', 'quit']];
const DURING_A_JOB: Hint[] = [
  ['j k', 'move'],
  ['esc', 'stop'],
];

const hintOf = derived(
  ({ keys, label = '', isMinor }: Action): Hint => [keyName(keys[0] ?? ''), label, isMinor],
);

function hintsFor(state: State): Hint[] {
  if (!state.isLoaded) return WHILE_LOADING;
  if (state.dialog) return DIALOG_HINTS[state.dialog.kind];
  if (state.job) return DURING_A_JOB;
  return actionsFor(state)
    .filter(({ label, blocked }) => label && !blocked?.(state))
    .map((action) => hintOf(action));
}

/** The bottom line: the keys that can act now. */
export function KeyBar({ width }: { width: number }) {
  const hints = useSelected(hintsFor);
  const other = useSelected(({ dialog }) => (dialog?.kind === 'confirm' ? dialog.other : undefined));
  return <Footer hints={other ? hints.toSpliced(1, 0, [other.key, other.label]) : hints} width={width} />;
}
