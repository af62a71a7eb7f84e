// The keys that curate a store, or move a lesson from one store to another.

import { describeReason } from '../../model/lessons/reason.ts';
import { findSweep, sweep } from '../../operations/curation/sweep.ts';
import { type Action, LESSON_SCREENS } from '../effects/action.ts';
import { inBackground } from '../effects/background.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { confirmSelected, openPrune, shareSelected, whyNoConfirm, whyNoShare } from '../learn/records.ts';
import { askInstructionFile, whyNoInstruction } from '../review/instruction.ts';
import { decidesNow } from '../review/keys.ts';
import type { App } from '../state/app.ts';
import { openChecklist } from '../state/ask.ts';
import { previewCuration } from './preview.ts';

/** Opens the checklist of items that can be rejected by rule. */
function openSweep(app: App): void {
  const caller = callerOf(app);
  const offer = (candidates: Awaited<ReturnType<typeof findSweep>>) =>
    openChecklist(app, candidates, {
      title: 'Reject the ticked items? The others are spared',
      yes: 'reject the ticked',
      rowOf: ({ item, reason, topic }) => ({
        item,
        group: topic,
        label: `${item.status}: ${item.title}`,
        detail: describeReason(reason),
      }),
      startsTicked: ({ isSuggestion }) => !isSuggestion,
      submit: (ticked) => confirmAndCommit(app, sweep(caller, candidates, ticked)),
    });
  inBackground(app, (options) => findSweep(caller, options), offer);
}

export const STORE_KEYS: Action[] = [
  {
    id: 'sweep',
    keys: ['X'],
    description: 'Reject by rule: a checklist of what is stale, harmful, superseded or expired',
    screens: ['overview', ...LESSON_SCREENS],
    run: openSweep,
  },
  {
    id: 'confirm',
    keys: ['y'],
    label: 'confirm',
    description: 'Confirm a note of `assay learn`: it was seen to hold once more',
    screens: ['library'],
    decides: true,
    blocked: whyNoConfirm,
    run: confirmSelected,
  },
  {
    id: 'prune',
    keys: ['D'],
    description: 'Clear out notes of `assay learn`: a checklist of the outdated and disputed',
    screens: ['library'],
    run: openPrune,
  },
  {
    id: 'share',
    keys: ['p'],
    label: 'to pool',
    isMinor: true,
    description: 'Copy from another store into the pool, for the team',
    screens: ['library'],
    decides: true,
    blocked: whyNoShare,
    run: shareSelected,
  },
  {
    id: 'promote-into',
    keys: ['I'],
    description: 'Write it into an instruction file, under a heading that you pick',
    screens: LESSON_SCREENS,
    decides: true,
    blocked: whyNoInstruction,
    run: askInstructionFile,
  },
  {
    id: 'split',
    keys: ['S'],
    label: 'split',
    description: 'Split a file that bundles several lessons',
    screens: ['library'],
    ...decidesNow('split'),
  },
  {
    id: 'curate',
    keys: ['c'],
    label: ({ screen, offer, snapshot }) =>
      screen === 'pool' && (offer?.lessons || snapshot.entries.some(({ status }) => status !== 'rejected'))
        ? 'tidy up'
        : undefined,
    isMinor: true,
    description:
      'Tidy up, after a preview: collect lessons from notes, score them, and make the good ones live',
    screens: ['overview', ...LESSON_SCREENS],
    run: (app) => previewCuration(app),
  },
];
