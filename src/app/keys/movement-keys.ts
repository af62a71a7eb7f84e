import { type Action, needsRow } from '../effects/action.ts';
import { cycleTab, goBack, moveBy, openScreen, scrollBy, showTab, toggleZoom } from '../lists/navigation.ts';
import { unfold } from '../lists/section-folds.ts';
import { isReading, selectedRow } from '../lists/selectors.ts';
import type { App } from '../state/app.ts';
import { SCREENS } from '../tabs/all.ts';

const travel = (app: App, rows: number, lines = rows) =>
  isReading(app.ui.getState()) ? scrollBy(app, lines) : moveBy(app, rows);
const halfPage = (app: App) => Math.max(1, Math.floor(app.terminal.detailRows / 2));
const FAR = 1e9;

export const MOVE: Action[] = [
  { id: 'down', keys: ['j', 'down'], description: 'Down', run: (app) => travel(app, 1) },
  { id: 'up', keys: ['k', 'up'], description: 'Up', run: (app) => travel(app, -1) },
  { id: 'top', keys: ['g', 'home'], description: 'To the top', run: (app) => travel(app, -FAR) },
  { id: 'bottom', keys: ['G', 'end'], description: 'To the bottom', run: (app) => travel(app, FAR) },
  {
    id: 'page-down',
    keys: ['pagedown'],
    description: 'A page down',
    run: (app) => travel(app, app.terminal.listRows, app.terminal.detailRows),
  },
  {
    id: 'page-up',
    keys: ['pageup'],
    description: 'A page up',
    run: (app) => travel(app, -app.terminal.listRows, -app.terminal.detailRows),
  },
  {
    id: 'scroll-down',
    keys: ['ctrl-d'],
    description: 'Scroll the detail pane down',
    run: (app) => scrollBy(app, halfPage(app)),
  },
  {
    id: 'scroll-up',
    keys: ['ctrl-u'],
    description: 'Scroll the detail pane up',
    run: (app) => scrollBy(app, -halfPage(app)),
  },
  {
    id: 'next-tab',
    keys: ['l', ']', 'tab', 'right'],
    description: 'Next tab or pane',
    run: (app) => cycleTab(app, 1),
  },
  {
    id: 'previous-tab',
    keys: ['h', '[', 'shift-tab', 'left'],
    description: 'Previous tab or pane',
    run: (app) => cycleTab(app, -1),
  },
  {
    id: 'open',
    keys: ['enter'],
    description: 'Open at full size with every detail, or close; unfold a file or heading',
    blocked: needsRow,
    run: (app, state) => (selectedRow(state)?.kind === 'section' ? unfold(app, state) : toggleZoom(app)),
  },
  {
    id: 'back',
    keys: ['escape'],
    description: 'Go back; stop running work; clear the marks, search or filter',
    run: goBack,
  },
  ...Object.values(SCREENS).map(
    ({ id, key, label }): Action => ({
      id,
      keys: [key],
      description: `Go to ${label}`,
      run: (app) => openScreen(app, id),
    }),
  ),
  {
    id: 'problems',
    keys: ['!'],
    description: 'Go to the problems',
    run: (app) => showTab(app, 'log/problems'),
  },
];
