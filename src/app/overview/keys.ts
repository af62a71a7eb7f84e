import { Refusal } from '../../lib/base/errors.ts';
import { HOST_NAMES } from '../../model/vocabulary.ts';
import { changeRequest } from '../context/request.ts';
import { type Action, needsRow } from '../effects/action.ts';
import { ASSAYS_ROW, type LoadedRow, loadedOf } from '../lists/loaded-rows.ts';
import { pinCursor, show, showFiltered } from '../lists/navigation.ts';
import { selectedRow } from '../lists/selectors.ts';
import type { App, Need } from '../state/state.ts';

function goToItsRules(app: App): void {
  const {
    id,
    items: [first],
  } = selectedRow(app.ui.getState()) as LoadedRow;
  if (id === ASSAYS_ROW) {
    show(app, 'context', 0);
    changeRequest(app, { task: '', phase: 'startup', budget: null });
  } else if (first) showFiltered(app, 'library', 0, `file ${first.path}`);
  else throw new Refusal('It holds nothing that is reviewed in this repository.');
}

function nextHost(app: App): void {
  const current = loadedOf(app.ui.getState())?.host ?? 'claude';
  app.ui.setState({ host: HOST_NAMES[(HOST_NAMES.indexOf(current) + 1) % HOST_NAMES.length] });
  pinCursor(app);
}

export const OVERVIEW: Action[] = [
  {
    keys: ['enter'],
    label: 'go there',
    description: 'Go to the items that need you',
    screens: ['overview'],
    tab: 'Needs you',
    blocked: needsRow,
    run: (app) => (selectedRow(app.ui.getState()) as Need).follow(app),
  },
  {
    keys: ['enter'],
    label: 'its rules',
    description: "Go to a loaded file's rules",
    screens: ['overview'],
    tab: 'Loaded',
    blocked: needsRow,
    run: goToItsRules,
  },
  {
    keys: ['H'],
    label: 'next agent',
    description: 'Show what the next agent client loads',
    screens: ['overview'],
    run: nextHost,
  },
];
