// Works out the suggested drafts in the background, whenever the rules or the constraints change.

import type { Progress } from '../../lib/base/job.ts';
import { findSuggestedDrafts } from '../../operations/constraints/suggestions.ts';
import type { SuggestedDraft } from '../../rules/constraints/suggested-drafts.ts';
import { withQuietProgress } from '../effects/background.ts';
import { guardingSelection } from '../effects/publication.ts';
import { pinCursor } from '../lists/navigation.ts';
import { type App, reportError } from '../state/app.ts';
import type { State } from '../state/state.ts';
import { placeOfTab } from '../tabs/all.ts';

const inputsOf = ({ snapshot }: State) => [
  snapshot.lessons,
  snapshot.constraints,
  snapshot.marks.suggestions,
];

/** Shows the drafts. The first that are found make the screen open on them, where it has no saved draft to show. */
function show(app: App, suggestedDrafts: readonly SuggestedDraft[]): void {
  const { ui } = app;
  const isFirst = !ui.getState().suggestedDrafts?.length;
  ui.setState({ suggestedDrafts });
  const state = ui.getState();
  const { views, screen } = state;
  const [drafts, suggested] = [placeOfTab('constraints/draft'), placeOfTab('constraints/suggested')];
  const isOnEmptyDrafts = views.constraints.tab === drafts.index && drafts.tab.rows(state).length === 0;
  if (isFirst && isOnEmptyDrafts && suggested.tab.rows(state).length > 0)
    ui.setState({ views: { ...views, constraints: { ...views.constraints, tab: suggested.index } } });
  if (screen === 'constraints') pinCursor(app);
}

/** Returns a stop function. */
export function watchSuggestedDrafts(app: App, untilIdle: () => Promise<void>): () => void {
  const { ui, workspace } = app;
  let running: { inputs: unknown[]; stop: AbortController } | undefined;

  let hasFailed = false;

  async function find(signal: AbortSignal): Promise<void> {
    await untilIdle();
    for (const isQuick of ui.getState().suggestedDrafts ? [false] : [true, false]) {
      signal.throwIfAborted();
      const drafts = await withQuietProgress(app, (draw) => {
        // Nobody waits for this on the Overview.
        const onProgress = (progress: Progress) => ui.getState().screen === 'constraints' && draw?.(progress);
        return findSuggestedDrafts(workspace, { onProgress, signal, untilIdle }, isQuick);
      });
      await app.enqueue(() => signal.aborted || guardingSelection(app, () => show(app, drafts)));
    }
  }

  /** A history that git cannot read would fail after every decision, so that is said once. */
  function giveUp(error: unknown): void {
    if (!ui.getState().suggestedDrafts) ui.setState({ suggestedDrafts: [] });
    if (!hasFailed) reportError(app, error);
    hasFailed = true;
  }

  function follow(state: State): void {
    const inputs = inputsOf(state);
    const isInView = state.screen === 'overview' || state.screen === 'constraints';
    if (!isInView || running?.inputs.every((part, at) => part === inputs[at])) return;
    running?.stop.abort();
    const stop = new AbortController();
    running = { inputs, stop };
    find(stop.signal).catch((error) => stop.signal.aborted || giveUp(error));
  }

  follow(ui.getState());
  const unsubscribe = ui.subscribe(follow);
  return () => {
    unsubscribe();
    running?.stop.abort();
  };
}
