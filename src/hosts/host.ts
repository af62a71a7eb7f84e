import type { ContextRequest } from '../rules/context/request.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** A moment in a conversation at which a host asks for context. */
export interface Occasion {
  /** The host's own name for it. */
  event: string;
  session: string;
  /** Where the agent works. */
  folder: string;
  /** Null where there is none, as at the start. */
  prompt: string | null;
  /** The agent holds nothing that it was given before. */
  isFresh: boolean;
  /** It did hold something, and has lost it. */
  hasForgotten: boolean;
}

/** What a delivery needs to know of an agent client. */
export interface Host {
  /** The longest output that reaches the agent whole. */
  mostCharacters: number;
  /** Reads what the host writes to a hook's standard input. */
  occasionOf(input: string): Occasion;
  /** What the host puts into a conversation by itself. */
  loaded(workspace: Workspace): ContextRequest['loaded'];
}
