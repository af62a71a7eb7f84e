import { type Action, LESSON_SCREENS, LIST_SCREENS } from '../effects/action.ts';
import { askFilter, askSort } from '../effects/menus.ts';
import { foldAround, foldOrUnfoldAll, whyNoSections } from '../lists/section-folds.ts';
import { tabOf, viewOf } from '../lists/selectors.ts';
import { toggleFold, toggleReveal, whyNoFold, whyNoSecret } from '../relations/conflicts.ts';
import { type App, notify } from '../state/app.ts';
import { setDialog } from '../state/ask.ts';
import { lineOf } from '../state/line-editor.ts';
import type { State } from '../state/state.ts';

function startSearch(app: App, state: State): void {
  app.ui.setState({ isZoomed: false });
  setDialog(app, { kind: 'search', line: lineOf(viewOf(state).query) });
}

function toggleMouse(app: App, state: State): void {
  const hasMouse = !state.hasMouse;
  app.ui.setState({ hasMouse });
  notify(
    app,
    'info',
    hasMouse
      ? 'A click selects a row or a tab.'
      : 'The mouse selects text now. ASSAY_MOUSE=0 starts that way.',
  );
}

const ifListed = (label: string) => (state: State) =>
  tabOf(state).rows(state).length > 1 ? label : undefined;

export const FIND: Action[] = [
  {
    id: 'toggle-copies',
    keys: ['v'],
    label: 'copies',
    description: 'Unfold or fold a group of copies',
    screens: LESSON_SCREENS,
    blocked: whyNoFold,
    run: toggleFold,
  },
  {
    id: 'fold',
    keys: ['Z'],
    label: 'fold',
    isMinor: true,
    description: 'Fold the heading; again for the whole file',
    screens: ['library'],
    blocked: whyNoSections,
    run: (app) => foldAround(app),
  },
  {
    id: 'fold-all',
    keys: ['='],
    description: 'Fold every file, or unfold everything',
    screens: ['library'],
    blocked: whyNoSections,
    run: foldOrUnfoldAll,
  },
  {
    id: 'reveal',
    keys: ['R'],
    label: 'reveal',
    description: 'Reveal or mask the secrets in this text',
    todos: ['entry', 'lesson'],
    screens: LESSON_SCREENS,
    blocked: whyNoSecret,
    run: toggleReveal,
  },
  {
    id: 'search',
    keys: ['/'],
    label: ifListed('search'),
    isMinor: true,
    description: 'Search as you type',
    blocked: (state) => (tabOf(state).isOneText ? 'Only a list is searched.' : null),
    run: startSearch,
  },
  {
    id: 'filter',
    keys: ['f'],
    label: ifListed('filter'),
    isMinor: true,
    description: 'Filter',
    screens: [...LIST_SCREENS, 'log'],
    run: askFilter,
  },
  { id: 'sort', keys: ['s'], description: 'Sort', screens: LIST_SCREENS, run: askSort },
  {
    id: 'palette',
    keys: [':'],
    description: 'Command palette',
    run: (app) => setDialog(app, { kind: 'palette', line: lineOf(), cursor: 0 }),
  },
  {
    id: 'help',
    keys: ['?'],
    label: 'help',
    description: 'Help',
    run: (app) => setDialog(app, { kind: 'help', scroll: 0 }),
  },
  {
    id: 'toggle-mouse',
    keys: ['T'],
    description: 'Leave the mouse to the terminal, to select text, or take it back',
    run: toggleMouse,
  },
  { id: 'quit', keys: ['q', 'ctrl-c'], description: 'Quit', run: (app) => app.terminal.exit() },
];
