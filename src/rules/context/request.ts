import type { SizeLimit } from '../../model/lessons/delivery.ts';
import type { Phase } from '../../model/vocabulary.ts';

export const sizeIn = (unit: SizeLimit['unit'], text: string): number =>
  unit === 'bytes' ? Buffer.byteLength(text) : text.length;

export interface ContextRequest {
  task: string;
  /** Instead of a task: the files that the agent reads or edits, relative to the root. */
  files?: readonly string[];
  /** At a conversation's start, lessons that do not fit are listed by title. */
  isStart?: boolean;
  /** After the lessons for a task, the next likely ones are named by title. */
  namesLikely?: boolean;
  phase: Phase;
  budget: number;
  limit?: SizeLimit;
  /** Lowers the maximum number of matches. */
  maxItems?: number;
  /** The keys of what the agent has been given already. */
  given?: ReadonlySet<string>;
  /** The ids of what a subagent's parent was given. */
  carried?: ReadonlySet<string>;
  /** Whose confidence floor applies. */
  agent?: string;
  /** Returns the text that the host loads by itself. Called only if there is something to serve. */
  loaded?: () => string;
  /** Skips collecting the causes of exclusions, when they will not be shown. */
  isTextOnly?: boolean;
}
