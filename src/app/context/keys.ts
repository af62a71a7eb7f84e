import { type Action, LESSONS, needsRow } from '../effects/action.ts';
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
  whyNoFamily,
} from './request.ts';

export const CONTEXT: Action[] = [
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
    blocked: whyNoFamily,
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
