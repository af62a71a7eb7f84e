// What happens in a conversation, in the same terms for every client.

import type { Edit } from '../constraints/edit.ts';

export interface CommandEvent {
  kind: 'command';
  /** The client's id of the call. A fork repeats it. */
  id: string;
  command: string;
  /** Null if the client did not record one. */
  exitCode: number | null;
  output: string;
}

export type ConversationEvent =
  /** Only what a person typed. `line` is set if that was on an earlier line of the file. */
  | { kind: 'typed'; text: string; line?: number }
  | { kind: 'reply'; text: string }
  | CommandEvent
  | { kind: 'edit'; edit: Edit }
  | { kind: 'read'; path: string }
  /** A skill, slash command or subagent. */
  | { kind: 'skill'; name: string };
