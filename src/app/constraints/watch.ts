// Works out the suggested drafts in the background, whenever the rules or the constraints change.

import { findSuggestedDrafts } from '../../operations/constraints/suggestions.ts';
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

/** Lets the screen open on its suggestions, where it has no draft to show. */
function preferSuggested({ ui }: App): void {
  const state = ui.getState();
  const { views } = state;
  const [drafts, suggested] = [placeOfTab('constraints/draft'), placeOfTab('constraints/suggested')];
  if (views.constraints.tab !== drafts.index || drafts.tab.rows(state).length > 0) return;
  if (suggested.tab.rows(state).length === 0) return;
  ui.setState({ views: { ...views, constraints: { ...views.constraints, tab: suggested.index } } });
}

/** Returns a stop function. */
export function watchSuggestedDrafts(app: App, untilIdle: () => Promise<void>): () => void {
  const { ui, workspace } = app;
  let running: { inputs: unknown[]; stop: AbortController } | undefined;

  async function find(signal: AbortSignal): Promise<void> {
    await untilIdle();
    signal.throwIfAborted();
    const drafts = await withQuietProgress(app, (onProgress) =>
      findSuggestedDrafts(workspace, { onProgress, signal, untilIdle }),
    );
    const show = () => {
      const isFirst = ui.getState().suggestedDrafts === null;
      ui.setState({ suggestedDrafts: drafts });
      if (isFirst) preferSuggested(app);
      if (ui.getState().screen === 'constraints') pinCursor(app);
    };
    await app.enqueue(() => signal.aborted || guardingSelection(app, show));
  }

  function follow(state: State): void {
    const inputs = inputsOf(state);
    const isInView = state.screen === 'overview' || state.screen === 'constraints';
    if (!isInView || running?.inputs.every((part, at) => part === inputs[at])) return;
    running?.stop.abort();
    const stop = new AbortController();
    running = { inputs, stop };
    find(stop.signal).catch((error) => stop.signal.aborted || reportError(app, error));
  }

  follow(ui.getState());
  const unsubscribe = ui.subscribe(follow);
  return () => {
    unsubscribe();
    running?.stop.abort();
  };
}
