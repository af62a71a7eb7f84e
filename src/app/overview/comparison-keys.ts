// The keys for a todo that shows texts side by side. They are those of the dialog that compares two.

import { settleConflicts } from '../../operations/relations/conflicts.ts';
import { allowAll, keepOfPair } from '../../operations/relations/overlaps.ts';
import type { Analysis } from '../../rules/relations/analysis.ts';
import { type Action, forTodos } from '../effects/action.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { selectedOfKind } from '../lists/selectors.ts';
import { editMerge, walkOverlaps } from '../relations/overlaps.ts';
import type { App } from '../state/app.ts';
import type { State } from '../state/state.ts';

const selected = (state: State) => selectedOfKind(state, 'comparison');

const whyNoPair = (state: State) =>
  selected(state).items.length > 2
    ? 'These are more than two. m merges them, and v shows them in pairs.'
    : null;

const keepSide = (side: 0 | 1) => (app: App, state: State) => {
  const [caller, analysis] = [callerOf(app), state.analysis as Analysis];
  const { items, conflict, group } = selected(state);
  // Having been read here, it need not come up again as new.
  app.ui.setState({ seen: new Set(state.seen).add(items[side].id) });
  return confirmAndCommit(
    app,
    group
      ? keepOfPair(caller, analysis, group.overlaps[0], items[side])
      : settleConflicts(caller, analysis, 'keep', items[side], conflict ? [conflict] : []),
  );
};

function letStand(app: App, state: State): Promise<void> {
  const caller = callerOf(app);
  const { items, conflict } = selected(state);
  return confirmAndCommit(
    app,
    conflict
      ? settleConflicts(caller, state.analysis as Analysis, 'allow', items[0], [conflict])
      : allowAll(caller, items),
  );
}

export const COMPARISON_KEYS: Action[] = forTodos(
  ['comparison'],
  [
    {
      id: 'keep-left',
      keys: ['1'],
      label: 'keep left',
      description: 'Keep the left text, and reject the right one',
      // On the list, a digit opens its screen.
      tabs: ['overview/walk'],
      decides: true,
      blocked: whyNoPair,
      run: keepSide(0),
    },
    {
      id: 'keep-right',
      keys: ['2'],
      label: 'keep right',
      description: 'Keep the right text, and reject the left one',
      tabs: ['overview/walk'],
      decides: true,
      blocked: whyNoPair,
      run: keepSide(1),
    },
    {
      id: 'merge',
      keys: ['m'],
      label: 'merge',
      description: 'Merge the texts into one, in $VISUAL or $EDITOR',
      decides: true,
      run: (app, state) => editMerge(app, selected(state).items),
    },
    {
      id: 'let-stand',
      keys: ['b'],
      label: 'both stay',
      description: 'Let the texts stand as they are, and ask no more',
      decides: true,
      run: letStand,
    },
    {
      id: 'in-pairs',
      keys: ['v'],
      label: 'in pairs',
      description: 'Compare a group of texts pair by pair',
      blocked: (state) => (whyNoPair(state) ? null : 'These are only two.'),
      run(app, state) {
        const ids = new Set(selected(state).items.map(({ id }) => id));
        return walkOverlaps(app, ({ items }) => items.every(({ id }) => ids.has(id)), { isInPairs: true });
      },
    },
  ],
);
