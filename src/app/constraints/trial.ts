// Runs a background trial of the check in view.

import { setTimeout as sleep } from 'node:timers/promises';
import { throttled } from '../../lib/base/job.ts';
import type { Check } from '../../model/constraints/check.ts';
import { tryCheck } from '../../operations/constraints/checks.ts';
import { checkHashOf } from '../../rules/constraints/drafts.ts';
import { checkOf } from '../../rules/constraints/form.ts';
import { canTryUnasked } from '../../rules/detectors/trial.ts';
import { selectedRow } from '../lists/selectors.ts';
import { type App, reportError } from '../state/app.ts';
import type { State } from '../state/state.ts';
import { preselectLines } from './check-form.ts';

/** Debounces trials while the user types or moves through a list. */
const DEBOUNCE_MS = 150;

function checkInView(state: State): Check | null {
  if (state.dialog?.kind === 'check') return { ...checkOf(state.dialog.form), id: state.dialog.edits };
  const row = ['overview', 'constraints'].includes(state.screen) ? selectedRow(state) : undefined;
  return row?.kind === 'constraint' ? row : null;
}

function start(app: App, check: Check, key: string): void {
  const { ui, workspace } = app;
  const stop = new AbortController();
  app.running.trial = stop;
  const onProgress = throttled((progress) => ui.setState({ trial: { key, progress } }));
  ui.setState({ trial: { key, progress: { label: 'Trying', done: 0, total: 0 } } });
  sleep(DEBOUNCE_MS, undefined, { signal: stop.signal })
    .then(() => tryCheck(workspace, check, { onProgress, signal: stop.signal }))
    .then((result) => {
      if (stop.signal.aborted) return;
      ui.setState({ trial: { key, result: { ...result, check } } });
      preselectLines(app, result);
    })
    .catch((error) => {
      if (stop.signal.aborted) return;
      ui.setState({ trial: { key } });
      reportError(app, error);
    });
}

/** Starts a trial whenever the check in view changes. Returns a stop function. */
export function watchChecks(app: App): () => void {
  const { ui } = app;
  const follow = () => {
    const state = ui.getState();
    const check = checkInView(state);
    const key = check && canTryUnasked(check) ? `${check.id} ${checkHashOf(check)}` : undefined;
    if (key === state.trial?.key) return;
    app.running.trial?.abort();
    if (check && key) start(app, check, key);
    else ui.setState({ trial: null });
  };
  follow();
  const unsubscribe = ui.subscribe(follow);
  return () => {
    unsubscribe();
    app.running.trial?.abort();
  };
}
