import { setImmediate as nextTurn } from 'node:timers/promises';

export type OnProgress = (done: number, total: number) => void;

const SLICE_MILLISECONDS = 8;

/** Does synchronous work for each item, pausing often enough for keys and frames to get through. */
export async function inSlices<T>(
  items: readonly T[],
  work: (item: T) => void,
  onProgress?: OnProgress,
): Promise<void> {
  let deadline = performance.now() + SLICE_MILLISECONDS;
  for (let index = 0; index < items.length; index++) {
    work(items[index] as T);
    if (performance.now() < deadline) continue;
    onProgress?.(index + 1, items.length);
    await nextTurn();
    deadline = performance.now() + SLICE_MILLISECONDS;
  }
}
