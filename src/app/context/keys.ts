import { LESSON_SCREENS, needsItem, onScreens } from '../effects/action.ts';
import { tabOf } from '../lists/selectors.ts';
import { decidesNow } from '../review/keys.ts';
import type { State } from '../state/state.ts';
import { hasNothingToGive } from '../tabs/context.ts';
import { loadedOf } from '../tabs/loaded-rows.ts';
import { askConnect } from './connection.ts';
import {
  askBudget,
  askExport,
  askWhy,
  needsRowOn,
  nextPhase,
  replayDelivery,
  stepBudget,
  toggleClass,
  toggleFamilyReview,
  togglePin,
  typeTask,
  whyNoFamily,
  whyNoPin,
} from './request.ts';

const ifGiving = (label: string) => (state: State) => (hasNothingToGive(state) ? undefined : label);
const onAdditions = (label: string) => (state: State) =>
  tabOf(state).id === 'context/loaded' ? undefined : ifGiving(label)(state);

export const CONTEXT = onScreens('context', [
  { id: 'task', keys: ['t'], label: ifGiving('try a task'), description: 'Type the task', run: typeTask },
  { id: 'phase', keys: ['P'], label: onAdditions('phase'), description: 'Next phase', run: nextPhase },
  { id: 'budget', keys: ['B'], label: onAdditions('budget'), description: 'Set the budget', run: askBudget },
  { id: 'raise-budget', keys: ['>'], description: 'Raise the budget', run: stepBudget(1) },
  { id: 'lower-budget', keys: ['<'], description: 'Lower the budget', run: stepBudget(-1) },
  {
    id: 'review-family',
    keys: ['a'],
    label: 'reviewed',
    description: 'Record that an experimental family is reviewed, or withdraw that',
    blocked: whyNoFamily,
    run: toggleFamilyReview,
  },
  {
    id: 'keep',
    keys: ['a'],
    label: 'keep',
    description: 'Keep, which lets in what waits for a person',
    tabs: ['context/left-out'],
    ...decidesNow('keep'),
  },
  {
    id: 'toggle-class',
    keys: ['o'],
    label: 'on/off',
    description: 'Switch a class of knowledge off, or on again',
    decides: true,
    blocked: needsRowOn('context/classes'),
    run: toggleClass,
  },
  {
    id: 'pin',
    keys: ['^'],
    label: 'pin',
    isMinor: true,
    description: 'Pin, so that every agent gets it whatever the task; or unpin',
    screens: ['library', 'context'],
    decides: true,
    isBulk: true,
    blocked: whyNoPin,
    run: togglePin,
  },
  {
    id: 'replay',
    keys: ['r'],
    label: 'replay',
    description: "Replay a delivery's task with today's knowledge",
    blocked: needsRowOn('context/sent'),
    run: replayDelivery,
  },
  {
    id: 'export',
    keys: ['E'],
    label: onAdditions('export'),
    isMinor: true,
    description: 'Export to the instruction files that the agent clients load',
    run: askExport,
  },
  {
    id: 'connect',
    keys: ['i'],
    label: (state) => (state.screen === 'context' && !loadedOf(state)?.route.by ? 'connect' : undefined),
    description: 'Connect your agent: hooks give it lessons that fit its task, and enforce checks',
    screens: ['overview', 'pool', 'constraints', 'context', 'flywheel'],
    run: askConnect,
  },
  {
    id: 'why',
    keys: ['w'],
    label: 'why',
    isMinor: true,
    description: 'Why it is or is not in the context, and what it would displace',
    screens: LESSON_SCREENS,
    blocked: needsItem,
    run: askWhy,
  },
]);
