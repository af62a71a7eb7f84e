import type { WorkVerb } from '../../rules/flywheel/cascade.ts';
import { needsRow, onScreens } from '../effects/action.ts';
import { goToItem } from '../lists/navigation.ts';
import { selectedOfKind, selectedRow } from '../lists/selectors.ts';
import { askWork, leaveFigure, listFigure, moveSelectedTask, toggleLoop, whyNotTask } from './work-queue.ts';

const onWork = (verb: WorkVerb) => ({
  tabs: ['flywheel/work'] as const,
  decides: true,
  blocked: whyNotTask(verb),
  run: moveSelectedTask(verb),
});

export const FLYWHEEL = onScreens('flywheel', [
  {
    id: 'open',
    keys: ['enter'],
    label: (state) => (selectedOfKind(state, 'figure').items?.length ? 'its items' : undefined),
    description: "List a figure's items",
    tabs: ['flywheel/figures'],
    blocked: needsRow,
    run: listFigure,
  },
  {
    id: 'open',
    keys: ['enter'],
    label: 'go there',
    description: 'Go to the item in the Pool or the Library',
    tabs: ['flywheel/items'],
    blocked: needsRow,
    run: (app, state) => goToItem(app, selectedRow(state)?.id ?? ''),
  },
  {
    id: 'back',
    keys: ['escape'],
    label: 'back',
    description: 'Back to the figures',
    tabs: ['flywheel/items'],
    run: leaveFigure,
  },
  { id: 'claim', keys: ['c'], label: 'claim', description: 'Claim the work', ...onWork('claim') },
  { id: 'release', keys: ['r'], label: 'release', description: 'Release the claim', ...onWork('release') },
  {
    id: 'finish',
    keys: ['a'],
    label: 'done',
    description: 'Record that the work is done',
    ...onWork('done'),
  },
  {
    id: 'new-work',
    keys: ['n'],
    label: 'new',
    description: 'Queue new work',
    tabs: ['flywheel/work'],
    run: askWork,
  },
  {
    id: 'toggle-loop',
    keys: ['K'],
    label: ({ loop }) =>
      loop.switches.length > 0 ? 'resume the loop' : loop.running ? 'stop the loop' : undefined,
    description: 'Stop the loop at once, or let it run again',
    run: toggleLoop,
  },
]);
