import { setTimeout as sleep } from 'node:timers/promises';

const BUSY_MILLISECONDS = 150;

/** Lets what runs behind the screen pause while keys are coming. */
export function createIdleness() {
  let busyUntil = 0;
  return {
    noteKey(): void {
      busyUntil = performance.now() + BUSY_MILLISECONDS;
    },
    async untilIdle(): Promise<void> {
      while (performance.now() < busyUntil) await sleep(busyUntil - performance.now());
    },
  };
}
