// Shared by the hook's bundles. They always exit soon and with 0, as another status could block the agent.

import { HOOK_TIMEOUT_SECONDS, type HookEvent, readEvent } from '../../hosts/events.ts';
import { messageOf } from '../../lib/base/errors.ts';

/** The event's JSON, passed in by the launcher. */
declare const hookInput: string;

/** Printing masks secrets, and their patterns take time to load. */
async function exitWith(warning?: string): Promise<void> {
  if (warning) (await import('../shared/output.ts')).warn(warning);
  // Otherwise Node would wait for the optimizing compiler to finish.
  process.exit(0);
}

export async function runHook(handle: (event: HookEvent) => Promise<void> | void): Promise<void> {
  setTimeout(exitWith, (HOOK_TIMEOUT_SECONDS - 1) * 1000, 'the hook gave up, as its time is over.').unref();
  try {
    await handle(readEvent(hookInput));
    await exitWith();
  } catch (error) {
    await exitWith(`the hook gave nothing: ${messageOf(error)}`);
  }
}
