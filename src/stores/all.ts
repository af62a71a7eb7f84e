import { agentsStore } from './agents/store.ts';
import { claudeStore } from './claude/store.ts';
import { geminiStore } from './gemini/store.ts';
import { gstackStore } from './gstack/store.ts';
import { learnStore } from './learn/store.ts';
import { PROJECT_STORES } from './project/formats.ts';
import type { Store } from './store.ts';

export const STORES: readonly Store[] = [
  agentsStore,
  learnStore,
  claudeStore,
  gstackStore,
  geminiStore,
  ...PROJECT_STORES,
];
