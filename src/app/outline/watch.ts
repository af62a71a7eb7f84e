import { findSlimming } from '../../operations/outline/slimming.ts';
import { callerOf } from '../effects/caller.ts';
import { type App, reportError } from '../state/app.ts';
import type { State } from '../state/state.ts';

/** Plans what could load later, while the Overview is in view. Returns a stop function. */
export function watchSlimming(app: App, untilIdle: () => Promise<void>): () => void {
  let planning: { snapshot: State['snapshot']; stop: AbortController } | null = null;

  async function plan(signal: AbortSignal): Promise<void> {
    await untilIdle();
    signal.throwIfAborted();
    const slimming = await findSlimming(callerOf(app), undefined, { signal, untilIdle });
    signal.throwIfAborted();
    app.ui.setState({ slimming });
  }

  const unsubscribe = app.ui.subscribe(({ snapshot, screen, hasReadConversations }) => {
    // Each of these would replace the snapshot, and so the plan.
    const isSettled = snapshot.codebase && hasReadConversations;
    if (screen !== 'overview' || !isSettled || planning?.snapshot === snapshot) return;
    planning?.stop.abort();
    const stop = new AbortController();
    planning = { snapshot, stop };
    plan(stop.signal).catch((error) => stop.signal.aborted || reportError(app, error));
  });
  return () => {
    unsubscribe();
    planning?.stop.abort();
  };
}
