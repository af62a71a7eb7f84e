import type { Phase } from '../../model/vocabulary.ts';
import type { Source } from './trust.ts';

export interface ContextRequest {
  task: string;
  phase: Phase;
  budget: number;
  /** A second limit, for a host that counts characters. */
  characters?: number;
  /** The keys of what the agent has been given already. */
  given?: ReadonlySet<string>;
  /** Whose confidence floor applies. */
  agent?: string;
  /** What the agent's host loads by itself: the text of its instruction files, and its own memories. */
  loaded?: { text: string; memories: readonly Source[] };
  /** No causes will be shown, so a pool that is not served need not be gone through for them. */
  isTextOnly?: boolean;
}
