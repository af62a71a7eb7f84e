import { throttled } from '../../lib/base/job.ts';
import { checkoutStampOf } from '../../workspace/system/machine.ts';
import { publishOutside } from '../effects/publication.ts';
import { type App, reportError } from '../state/app.ts';

const POLL_MS = 1000;

/** Reads git's history in the background, and again when the checkout changes. Returns a stop function. */
export function watchCheckout(app: App): () => void {
  const { ui, workspace } = app;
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
    let shown: unknown = null;
    const onProgress = throttled((progress) => {
      if (ui.getState().progress !== shown) return;
      shown = progress;
      ui.setState({ progress });
    });
    await workspace.checkAgainstCode({ isThorough: true, onProgress, signal: stop.signal });
    if (ui.getState().progress === shown) ui.setState({ progress: null });
    await app.enqueue(() => publishOutside(app));
    isReading = false;
  }
  function onError(error: unknown): void {
    if (stop.signal.aborted) return;
    isReading = false;
    ui.setState({ progress: null });
    reportError(app, error);
  }
  const poll = () => read().catch(onError);
  const timer = setInterval(poll, POLL_MS);
  void poll();
  return () => {
    clearInterval(timer);
    stop.abort();
  };
}
