import { loadedContexts } from '../../operations/context/loaded.ts';
import { callerOf } from '../effects/caller.ts';
import type { App } from '../state/app.ts';
import type { State } from '../state/state.ts';

/** Reads what each host loads, while a screen shows that. Returns a stop function. */
export function watchLoaded(app: App): () => void {
  let loadedFor: State['snapshot'] | null = null;
  return app.ui.subscribe(({ screen, snapshot }) => {
    // The user's own files are not watched, so they are read again at each visit.
    if (screen !== 'overview' && screen !== 'context') loadedFor = null;
    else if (loadedFor !== snapshot) {
      loadedFor = snapshot;
      app.ui.setState({ loaded: loadedContexts(callerOf(app)) });
    }
  });
}
