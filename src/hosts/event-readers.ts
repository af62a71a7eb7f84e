import { claudeEvents } from './claude/events.ts';
import { codexEvents } from './codex/events.ts';
import type { EventReader } from './events.ts';
import { geminiEvents } from './gemini/events.ts';

/** By host name. The first is the default. */
export const EVENT_READERS: ReadonlyMap<string, EventReader> = new Map([
  ['claude', claudeEvents],
  ['codex', codexEvents],
  ['gemini', geminiEvents],
]);
