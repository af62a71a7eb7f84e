// Learn records and the other stores, on screen.

import { Refusal } from '../../lib/base/errors.ts';
import { quote } from '../../lib/text/words.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import type { Plan } from '../../model/plan/plan.ts';
import { syncLearn, syncWarnings } from '../../operations/learn/sync.ts';
import { mostCertainFirst } from '../../rules/context/learn-export.ts';
import { findPrunable, isPrunedByDefault, planPrune } from '../../rules/learn/prunable.ts';
import { planConfirm } from '../../rules/learn/records.ts';
import type { Analysis } from '../../rules/relations/analysis.ts';
import { planShare, whyNotShare } from '../../rules/review/team-copy.ts';
import { recordOf } from '../../stores/learn/store.ts';
import { actorFor } from '../../workspace/system/environment.ts';
import { commitWith } from '../effects/changes.ts';
import { publishOutside } from '../effects/publication.ts';
import { selectedRow } from '../lists/selectors.ts';
import type { App, State } from '../state/state.ts';
import { notify, openDialog } from '../state/state.ts';

const SYNC_MILLISECONDS = 60_000;

const selectedLesson = (state: State) => selectedRow(state) as Lesson;

export function whyNoConfirm(state: State): string | null {
  const row = selectedRow(state);
  return row?.kind === 'lesson' && row.store === 'learn' ? null : 'Only a learn record is confirmed.';
}

export function confirmSelected(app: App): Promise<Plan> {
  const state = app.ui.getState();
  return commitWith(app, (actor) => planConfirm(state.snapshot, selectedLesson(state), actor));
}

export function whyNoShare(state: State): string | null {
  const row = selectedRow(state);
  if (row?.kind !== 'lesson') return 'No live lesson is selected.';
  const reason = whyNotShare(row);
  return reason && `${quote(row.title)} ${reason}`;
}

export function shareSelected(app: App): Promise<Plan> {
  const state = app.ui.getState();
  return commitWith(app, (actor) => planShare(state.snapshot, selectedLesson(state), actor));
}

export async function openPrune(app: App): Promise<void> {
  await app.analyzer.settle();
  const { snapshot, analysis, now } = app.ui.getState();
  const flagged = findPrunable(snapshot, analysis as Analysis, now).sort((a, b) =>
    mostCertainFirst(b.lesson, a.lesson),
  );
  if (flagged.length === 0)
    throw new Refusal('No learn record names a missing file, is old and weak, or conflicts.');
  openDialog(app, {
    kind: 'checklist',
    title: 'Prune: reject the ticked learn records?',
    cursor: 0,
    rows: flagged.map(({ lesson, reasons }) => ({
      group: recordOf(lesson).confidence,
      label: lesson.title,
      detail: reasons.join('; '),
    })),
    ticked: new Set(flagged.flatMap((each, index) => (isPrunedByDefault(each) ? index : []))),
    run: (ticked) =>
      ticked.size > 0 &&
      commitWith(app, (actor) =>
        planPrune(
          snapshot,
          flagged.filter((_, index) => ticked.has(index)),
          actor,
        ),
      ),
  });
}

/** Syncs with Paperclip behind the screen: now, after each change, and every minute. Gives a function that stops. */
export function keepInSync(app: App): () => void {
  const stop = new AbortController();
  let [isRunning, isDue, lastSaid] = [false, false, ''];
  async function run() {
    isDue = true;
    if (isRunning) return;
    isRunning = true;
    while (isDue && !stop.signal.aborted) {
      isDue = false;
      const warning = syncWarnings(await syncLearn(app.workspace, actorFor('screen'), stop.signal)).join(' ');
      const isNews = warning !== '' && warning !== lastSaid;
      lastSaid = warning;
      await app.enqueue(async () => {
        if (app.workspace.snapshot !== app.ui.getState().snapshot) await publishOutside(app);
        if (isNews) notify(app, 'info', warning);
      });
    }
    isRunning = false;
  }
  const start = () => void run().catch(app.terminal.exit);
  const timer = setInterval(start, SYNC_MILLISECONDS);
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
