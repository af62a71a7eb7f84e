import { readConversations } from '../../operations/conversations/reading.ts';
import { withQuietProgress } from '../effects/background.ts';
import { callerOf } from '../effects/caller.ts';
import { publishOutside } from '../effects/publication.ts';
import { type App, reportError } from '../state/app.ts';

const POLL_MS = 30_000;

/** Reads the conversations in the background, and what is added to them later. Returns a stop function. */
export function watchConversations(app: App, untilIdle: () => Promise<void>): () => void {
  const { workspace } = app;
  const stop = new AbortController();
  const { actor } = callerOf(app);
  let timer: NodeJS.Timeout | undefined;
  async function read(): Promise<void> {
    const before = workspace.snapshot.conversations;
    await withQuietProgress(app, (onProgress) =>
      readConversations(workspace, actor, { onProgress, signal: stop.signal, untilIdle }),
    );
    if (workspace.snapshot.conversations !== before) await app.enqueue(() => publishOutside(app));
    if (!app.ui.getState().hasReadConversations) app.ui.setState({ hasReadConversations: true });
    if (!stop.signal.aborted) timer = setTimeout(poll, POLL_MS);
  }
  const poll = () => read().catch((error) => stop.signal.aborted || reportError(app, error));
  void poll();
  return () => {
    clearTimeout(timer);
    stop.abort();
  };
}
