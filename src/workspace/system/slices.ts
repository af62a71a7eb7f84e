import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { forEach, type Progress, type Work } from '../../lib/base/job.ts';

export type OnProgress = (done: number, total: number) => void;

const SLICE_MILLISECONDS = 8;
const BUSY_MILLISECONDS = 150;

/** Does synchronous work for each item, pausing often enough for keys and frames to get through. */
export const inSlices = <T>(
  items: readonly T[],
  work: (item: T) => void,
  onProgress?: OnProgress,
): Promise<void> => runWork(forEach('', items, work), ({ done, total }) => onProgress?.(done, total));

const patient = new WeakSet<AbortSignal>();
let busyUntil = 0;

/** For work that nobody waits for: it pauses while keys are coming. */
export function patientController(): AbortController {
  const controller = new AbortController();
  patient.add(controller.signal);
  return controller;
}

export function pausePatientWork(): void {
  busyUntil = performance.now() + BUSY_MILLISECONDS;
}

/** Runs a long computation in the same way. Aborting ends it with the signal's reason. */
export async function runWork<Result>(
  work: Work<Result>,
  onProgress?: (progress: Progress) => void,
  signal?: AbortSignal,
): Promise<Result> {
  let deadline = performance.now() + SLICE_MILLISECONDS;
  for (;;) {
    signal?.throwIfAborted();
    const step = work.next();
    if (step.done) return step.value;
    if (performance.now() < deadline) continue;
    onProgress?.(step.value);
    await nextTurn();
    if (signal && patient.has(signal))
      while (performance.now() < busyUntil) await sleep(busyUntil - performance.now());
    deadline = performance.now() + SLICE_MILLISECONDS;
  }
}
