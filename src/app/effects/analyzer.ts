// Recomputes the analysis in the background when the snapshot changes.

import { setTimeout as sleep } from 'node:timers/promises';
import type { JobOptions } from '../../lib/base/job.ts';
import { analyzeWorkspace } from '../../operations/relations/analysis.ts';
import { Comparisons } from '../../rules/relations/comparisons.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { pinCursor } from '../lists/navigation.ts';
import type { Analyzer, App } from '../state/app.ts';

/** Up to this many items are fully analysed before the next key is handled. */
const SMALL_STORE = 400;
/** With more, the analysis waits this long for a pause, and compares only new texts. */
const DEBOUNCE_MS = 400;

const isSmall = ({ entries, lessons }: Snapshot) => entries.length + lessons.length <= SMALL_STORE;

export function createAnalyzer(
  app: Omit<App, 'analyzer' | 'overview'>,
  untilIdle: JobOptions['untilIdle'],
): Analyzer {
  const { ui, workspace } = app;
  const comparisons = new Comparisons();
  let running: { inputs: unknown[]; stop: AbortController; done: Promise<void> } | null = null;

  function start(delay: number) {
    const { entries, lessons, marks } = workspace.snapshot;
    const inputs = [entries, lessons, marks.conflicts];
    if (running?.inputs.every((part, index) => part === inputs[index])) return running.done;
    running?.stop.abort();
    const stop = new AbortController();
    const run = async () => {
      if (delay > 0) await sleep(delay, undefined, { signal: stop.signal });
      const { signal } = stop;
      // Keys wait for a small store's analysis, so that one must not wait for them.
      const analysis = await (isSmall(workspace.snapshot)
        ? analyzeWorkspace(workspace, undefined, { signal })
        : analyzeWorkspace(workspace, comparisons, { signal, untilIdle }));
      ui.setState({ analysis });
      pinCursor(app);
    };
    const done = run().catch((error) => (stop.signal.aborted ? undefined : app.terminal.exit(error)));
    running = { inputs, stop, done };
    return done;
  }

  return {
    async refresh(): Promise<void> {
      if (isSmall(workspace.snapshot)) await start(0);
      else void start(ui.getState().analysis ? DEBOUNCE_MS : 0);
    },
    async settle(): Promise<void> {
      for (let awaited: Promise<void> | null = null; awaited !== start(0); ) {
        awaited = start(0);
        await awaited;
      }
    },
    stop: () => running?.stop.abort(),
  };
}
