// Actions on learn records and other stores' lessons.

import { Refusal } from '../../lib/base/errors.ts';
import { confirmRecord, prunableRecords, pruneRecords } from '../../operations/learn/records.ts';
import { syncLearn, syncWarnings } from '../../operations/learn/sync.ts';
import { shareLesson } from '../../operations/review/team-copy.ts';
import { byConfidence } from '../../rules/exports/learn-export.ts';
import { isPrunedByDefault } from '../../rules/learn/prunable.ts';
import { whyNotShare } from '../../rules/review/team-copy.ts';
import { recordOf } from '../../stores/learn/store.ts';
import { withTitle } from '../effects/action.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { publishOutside } from '../effects/publication.ts';
import { selectedOfKind, selectedRow } from '../lists/selectors.ts';
import { type App, notify } from '../state/app.ts';
import { openChecklist } from '../state/ask.ts';
import type { State } from '../state/state.ts';

const SYNC_MS = 60_000;

export function whyNoConfirm(state: State): string | null {
  const row = selectedRow(state);
  return row?.kind === 'lesson' && row.store === 'learn'
    ? null
    : 'Here y only confirms a note of `assay learn`. The bottom line has the keys for this row.';
}

export const confirmSelected = (app: App, state: State): Promise<void> =>
  confirmAndCommit(app, confirmRecord(callerOf(app), selectedOfKind(state, 'lesson')));

export function whyNoShare(state: State): string | null {
  const row = selectedRow(state);
  return row?.kind === 'lesson' ? withTitle(row, whyNotShare(row)) : 'No live lesson is selected.';
}

export const shareSelected = (app: App, state: State): Promise<void> =>
  confirmAndCommit(app, shareLesson(callerOf(app), selectedOfKind(state, 'lesson')));

export async function openPrune(app: App): Promise<void> {
  const caller = callerOf(app);
  const flagged = (await prunableRecords(caller)).sort((a, b) => byConfidence(b.lesson, a.lesson));
  if (flagged.length === 0)
    throw new Refusal('No note of `assay learn` names a missing file, is old and weak, or conflicts.');
  openChecklist(app, flagged, {
    title: 'Reject the ticked notes?',
    yes: 'reject the ticked',
    rowOf: ({ lesson, reasons }) => ({
      group: recordOf(lesson).confidence,
      item: lesson,
      label: lesson.title,
      detail: reasons.join('; '),
    }),
    startsTicked: isPrunedByDefault,
    submit: (ticked) => ticked.size > 0 && confirmAndCommit(app, pruneRecords(caller, [...ticked])),
  });
}

/** Syncs with Paperclip in the background: now, after each change, and every minute. Returns a stop function. */
export function keepInSync(app: App): () => void {
  const stop = new AbortController();
  let [isRunning, isDue, lastWarning] = [false, false, ''];
  async function run() {
    isDue = true;
    if (isRunning) return;
    isRunning = true;
    while (isDue && !stop.signal.aborted) {
      isDue = false;
      const warning = syncWarnings(await syncLearn(app.workspace, callerOf(app).actor, stop.signal)).join(
        ' ',
      );
      const isNew = warning !== '' && warning !== lastWarning;
      lastWarning = warning;
      await app.enqueue(async () => {
        if (app.workspace.snapshot !== app.ui.getState().snapshot) await publishOutside(app);
        if (isNew) notify(app, 'info', warning);
      });
    }
    isRunning = false;
  }
  const start = () => void run().catch(app.terminal.exit);
  const timer = setInterval(start, SYNC_MS);
  const unsubscribe = app.ui.subscribe(({ snapshot: { outbox } }, before) => {
    if (outbox.some(({ plan }) => !before.snapshot.outbox.some((known) => known.plan === plan))) start();
  });
  start();
  return () => {
    stop.abort();
    clearInterval(timer);
    unsubscribe();
  };
}
