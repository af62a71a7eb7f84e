import { checkoutStampOf } from '../../workspace/system/machine.ts';
import { withQuietProgress } from '../effects/background.ts';
import { publish, publishOutside } from '../effects/publication.ts';
import { type App, reportError } from '../state/app.ts';

const POLL_MS = 1000;

/** For a key whose answer depends on the project's files, if it is pressed before the first check has ended. */
export async function ensureChecked(app: App): Promise<void> {
  const { snapshot, hasGitFailed } = app.ui.getState();
  if (snapshot.codebase || hasGitFailed) return;
  await withQuietProgress(app, (onProgress) =>
    app.workspace.checkAgainstCode({ isThorough: true, onProgress }),
  );
  await publish(app);
}

/** Reads git's history in the background, and again when the checkout changes. */
export function watchCheckout(app: App): { firstCheck: Promise<void>; stop(): void } {
  const { workspace } = app;
  const stop = new AbortController();
  let stamp: string | null = null;
  let isReading = false;
  async function read(): Promise<void> {
    const current = checkoutStampOf(workspace.root);
    if (isReading || current === stamp) return;
    const isFirst = stamp === null;
    [stamp, isReading] = [current, true];
    // Git may now list instruction files in folders that are not watched.
    if (!isFirst) await workspace.discover();
    await withQuietProgress(app, (onProgress) =>
      workspace.checkAgainstCode({ isThorough: true, onProgress, signal: stop.signal }),
    );
    await app.enqueue(() => publishOutside(app));
    isReading = false;
  }
  function onError(error: unknown): void {
    if (stop.signal.aborted) return;
    isReading = false;
    app.ui.setState({ hasGitFailed: true });
    reportError(app, error);
  }
  const poll = () => read().catch(onError);
  const timer = setInterval(poll, POLL_MS);
  return {
    firstCheck: poll(),
    stop() {
      clearInterval(timer);
      stop.abort();
    },
  };
}
