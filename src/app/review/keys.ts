// The keys that decide on the selected or picked items.

import type { Verb } from '../../model/lessons/intent.ts';
import { isRule } from '../../model/lessons/lesson.ts';
import { whyNot } from '../../rules/review/decision.ts';
import { type Action, LESSON_SCREENS, whyNoItem, withTitle } from '../effects/action.ts';
import { selectedItem } from '../lists/selectors.ts';
import type { App } from '../state/app.ts';
import type { State } from '../state/state.ts';
import { askReason, decideNow, decideWithNote, editSelected, whyNotNow } from './decisions.ts';

const deciding = (verb: Verb) => ({
  decides: true,
  isBulk: true,
  blocked: (state: State) => whyNotNow(state, verb),
});
/** The fields of an action that decides at once, without a dialog of its own. */
export const decidesNow = (verb: Exclude<Verb, 'reject' | 'edit'>) => ({
  ...deciding(verb),
  run: (app: App) => decideNow(app, { verb }),
});

function whyNotEdit(state: State): string | null {
  const row = selectedItem(state);
  return row ? withTitle(row, whyNot(state.snapshot, 'edit', row, 'screen')) : whyNoItem(state);
}

export const DECIDE: Action[] = [
  {
    id: 'approve',
    keys: ['a'],
    label: 'approve',
    description: 'Approve and stage',
    todos: ['entry'],
    screens: ['pool'],
    ...decidesNow('approve'),
  },
  {
    id: 'approve-with-note',
    keys: ['A'],
    description: 'Approve with a note',
    screens: ['pool'],
    ...deciding('approve'),
    run: (app) => decideWithNote(app, 'approve'),
  },
  {
    id: 'keep',
    keys: ['a'],
    label: 'keep',
    description: 'Keep, until its text changes',
    todos: ['lesson'],
    screens: ['library'],
    ...decidesNow('keep'),
  },
  {
    id: 'keep-with-note',
    keys: ['A'],
    description: 'Keep with a note',
    screens: ['library'],
    ...deciding('keep'),
    run: (app) => decideWithNote(app, 'keep'),
  },
  {
    id: 'activate',
    keys: ['a'],
    label: 'activate',
    description: 'Activate',
    todos: ['constraint'],
    screens: ['constraints'],
    ...decidesNow('activate'),
  },
  {
    id: 'promote',
    keys: ['p'],
    label: 'make live',
    description: 'Promote: make it live in the Library, approving it if need be',
    todos: ['entry'],
    screens: ['pool'],
    ...decidesNow('promote'),
  },
  {
    id: 'reject',
    keys: ['x'],
    label(state) {
      const item = selectedItem(state);
      return item && isRule(item) ? 'remove' : 'reject';
    },
    description: 'Reject with a reason. A rule is removed from its file',
    todos: ['entry', 'lesson'],
    screens: [...LESSON_SCREENS, 'context'],
    ...deciding('reject'),
    run: askReason,
  },
  {
    id: 'retire',
    keys: ['x'],
    label: 'retire',
    description: 'Retire',
    todos: ['constraint'],
    screens: ['constraints'],
    ...decidesNow('retire'),
  },
  {
    id: 'restore',
    keys: ['r'],
    label: 'restore',
    description: 'Restore what was rejected',
    todos: ['entry'],
    screens: LESSON_SCREENS,
    ...decidesNow('restore'),
  },
  {
    id: 'restore',
    keys: ['r'],
    label: 'to draft',
    description: 'Return to draft',
    screens: ['constraints'],
    ...decidesNow('restore'),
  },
  {
    id: 'object',
    keys: ['o'],
    label: 'hold back',
    isMinor: true,
    description: 'Hold back: to the end of the list, and never live without your approval',
    todos: ['entry'],
    screens: LESSON_SCREENS,
    ...decidesNow('object'),
  },
  {
    id: 'edit',
    keys: ['e'],
    label: 'edit',
    description: 'Edit in $VISUAL or $EDITOR',
    todos: ['entry', 'lesson'],
    screens: [...LESSON_SCREENS, 'context'],
    decides: true,
    blocked: whyNotEdit,
    run: editSelected,
  },
];
