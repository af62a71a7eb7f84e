// Recounts the Overview's rows when the state changes, while it is in view.

import type { JobOptions } from '../../lib/base/job.ts';
import { memoize } from '../../lib/base/memo.ts';
import { loadedContexts } from '../../operations/context/loaded.ts';
import { findSlimming } from '../../operations/outline/slimming.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { runJob } from '../../workspace/system/slices.ts';
import { callerOf } from '../effects/caller.ts';
import { moveTo, pinCursor } from '../lists/navigation.ts';
import type { App } from '../state/app.ts';
import type { State } from '../state/state.ts';
import { needsOf } from './needs.ts';

/** With more items than this, keys do not wait for the count. */
const SMALL_STORE = 2000;
/** A skill is about as long as this many lessons. */
const SKILL_SIZE = 10;

const sizeOf = memoize(({ entries, lessons }: Snapshot) =>
  lessons.reduce((sum, { skill }) => sum + (skill ? SKILL_SIZE : 1), entries.length),
);
const isSmall = ({ snapshot }: State) => sizeOf(snapshot) <= SMALL_STORE;

export function watchOverview(app: App, untilIdle: JobOptions['untilIdle']) {
  const { ui } = app;
  let running: { inputs: unknown[]; stop: AbortController; done: Promise<void> } | null = null;
  let planning: { snapshot: State['snapshot']; stop: AbortController } | null = null;
  let loadedFor: State['snapshot'] | null = null;

  async function count(state: State, signal: AbortSignal): Promise<void> {
    const needs = await runJob(needsOf(state), { signal, untilIdle: isSmall(state) ? undefined : untilIdle });
    signal.throwIfAborted();
    ui.setState({ needs });
    if (ui.getState().screen !== 'overview') return;
    // Rows from git's history arrive late, at the top. Until the first key, keep the cursor on top.
    if (app.pressedAt === 0) moveTo(app, 0);
    else pinCursor(app);
  }

  /** Plans what could load later, once the rules were checked against the code. */
  function planSlimming({ snapshot, screen }: State): void {
    if (screen !== 'overview' || !snapshot.codebase || planning?.snapshot === snapshot) return;
    planning?.stop.abort();
    const stop = new AbortController();
    planning = { snapshot, stop };
    Promise.resolve(untilIdle?.())
      .then(() =>
        stop.signal.aborted
          ? null
          : findSlimming(callerOf(app), undefined, { signal: stop.signal, untilIdle }),
      )
      .then((slimming) => stop.signal.aborted || ui.setState({ slimming }))
      .catch((error) => (stop.signal.aborted ? undefined : app.terminal.exit(error)));
  }

  function follow(): void {
    planSlimming(ui.getState());
    const { screen, snapshot } = ui.getState();
    // The user's own files are not watched, so they are read again at each visit.
    if (screen !== 'overview' && screen !== 'context') loadedFor = null;
    else if (loadedFor !== snapshot) {
      loadedFor = snapshot;
      ui.setState({ loaded: loadedContexts(callerOf(app)) });
    }
    const state = ui.getState();
    const inputs = [
      state.slimming,
      state.suggestedDrafts,
      state.history,
      state.snapshot,
      state.analysis,
      state.offer,
      state.now,
      state.problems.length,
    ];
    if (state.screen !== 'overview' || running?.inputs.every((part, index) => part === inputs[index])) return;
    running?.stop.abort();
    const stop = new AbortController();
    const done = Promise.resolve()
      .then(() => count(state, stop.signal))
      .catch((error) => (stop.signal.aborted ? undefined : app.terminal.exit(error)));
    running = { inputs, stop, done };
  }

  const unsubscribe = ui.subscribe(follow);
  return {
    /** Resolves when the Overview's rows are up to date, or at once in a big store. */
    async ready(): Promise<void> {
      if (ui.getState().screen === 'overview' && isSmall(ui.getState())) await running?.done;
    },
    stop(): void {
      unsubscribe();
      planning?.stop.abort();
      running?.stop.abort();
    },
  };
}
