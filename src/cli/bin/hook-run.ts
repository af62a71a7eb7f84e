// What both bundles of `assay hook` share. Whatever goes wrong, they end soon and with 0: another status could block the agent.

import {
  HOOK_TIMEOUT_SECONDS,
  HOOKED_HOSTS,
  type HookEvent,
  type HookedHost,
  readEvent,
} from '../../hosts/events.ts';
import { messageOf, Refusal } from '../../lib/base/errors.ts';
import { warn } from '../shared/output.ts';

/** The event, which the launcher has read to choose the bundle. */
declare const hookInput: string;

function namedHost(): HookedHost {
  const name = /(?:^| )--host[ =](\S*)/.exec(process.argv.slice(2).join(' '))?.[1] ?? 'claude';
  const host = HOOKED_HOSTS.find((each) => each === name);
  if (!host) throw new Refusal(`--host is "${name}", and must be claude, codex or gemini`);
  return host;
}

function giveUp(): void {
  warn('the hook gave up, as its time is over.');
  process.exit(0);
}

export async function runHook(
  answer: (host: HookedHost, event: HookEvent) => Promise<void> | void,
): Promise<void> {
  setTimeout(giveUp, (HOOK_TIMEOUT_SECONDS - 1) * 1000).unref();
  try {
    await answer(namedHost(), readEvent(hookInput));
  } catch (error) {
    warn(`the hook gave nothing: ${messageOf(error)}`);
  }
  // Left to itself, Node would first wait for the optimizing compiler to finish.
  process.exit(0);
}
