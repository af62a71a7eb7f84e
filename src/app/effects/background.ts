import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, type JobOptions, throttled } from '../../lib/base/job.ts';
import { runJob } from '../../workspace/system/slices.ts';
import type { App } from '../state/app.ts';

const BUSY_MS = 150;
const QUIET_PROGRESS_MS = 300;

/** Lets background work pause while keys are being pressed, or while more urgent work runs. */
export function createIdleness() {
  let busyUntil = 0;
  let urgent: Promise<unknown> = Promise.resolve();
  let stopGivingWay = () => {};
  return {
    noteKey(): void {
      busyUntil = performance.now() + BUSY_MS;
      // The key may need the result of paused work.
      stopGivingWay();
    },
    giveWayTo(work: Promise<unknown>): void {
      const key = new Promise<void>((resolve) => {
        stopGivingWay = resolve;
      });
      urgent = Promise.race([work, key]);
    },
    async untilIdle(): Promise<void> {
      await urgent;
      while (performance.now() < busyUntil) await sleep(busyUntil - performance.now());
    },
  };
}

/** Runs a job without blocking keys, then queues `then` with its result. */
export function inBackground<T>(
  app: App,
  job: (options: JobOptions) => Promise<T>,
  then: (result: T) => unknown,
): void {
  const stop = new AbortController();
  const onProgress = throttled((progress) => app.ui.setState({ progress }));
  app.running.job = stop;
  app.ui.setState({ isWorking: true, progress: { label: 'Working', done: 0, total: 0 } });
  const result = job({ onProgress, signal: stop.signal });
  const finish = () =>
    app.enqueue(async () => {
      app.ui.setState({ isWorking: false, progress: null });
      stop.signal.throwIfAborted();
      await then(await result);
    });
  result.then(finish, finish);
}

/** Runs a job with a progress bar. Later keys wait for it. */
export const runWithProgress = <T>({ ui }: App, job: Job<T>): Promise<T> =>
  runJob(job, { onProgress: throttled((progress) => ui.setState({ progress })) }).finally(() =>
    ui.setState({ progress: null }),
  );

/** Runs work that nobody waits for. It shows its progress only while no other work does. */
export async function withQuietProgress<T>(
  { ui }: App,
  work: (onProgress: JobOptions['onProgress']) => Promise<T>,
): Promise<T> {
  let shown: unknown = null;
  const ownsBar = () => [null, shown].includes(ui.getState().progress);
  const onProgress = throttled((progress) => {
    if (!ownsBar()) return;
    shown = progress;
    ui.setState({ progress });
  }, QUIET_PROGRESS_MS);
  try {
    return await work(onProgress);
  } finally {
    if (ui.getState().progress !== null && ownsBar()) ui.setState({ progress: null });
  }
}
