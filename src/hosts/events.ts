// Hook events and answers. All hosts use one shape, with their own names for events and tools.

import * as z from 'zod';
import { Refusal } from '../lib/base/errors.ts';
import { isObject, parserOf, text, toText } from '../lib/formats/lenient-fields.ts';
import type { Edit } from '../model/constraints/edit.ts';

const parseEvent = parserOf(() =>
  z.object({
    hook_event_name: z.string(),
    session_id: text,
    agent_id: text,
    agent_type: text,
    cwd: text,
    source: text,
    trigger: text,
    prompt: text,
    tool_name: text,
    tool_input: z.custom<Record<string, unknown>>(isObject).catch({}),
    tool_response: z.unknown().optional(),
    error: text,
    is_interrupt: z.boolean().catch(false),
  }),
);

export type HookEvent = ReturnType<typeof parseEvent>;

export function readEvent(input: string): HookEvent {
  try {
    return parseEvent(JSON.parse(input));
  } catch {
    throw new Refusal("its input is not a host's event, which is one JSON object with a hook_event_name");
  }
}

/** A moment in a conversation at which lessons can help. */
export type Moment =
  /** With `isSilent`, the host accepts no answer: the event only reports that the context is lost. */
  | { kind: 'start'; past: 'none' | 'lost' | 'resumed' | 'forked'; isSilent?: boolean }
  | { kind: 'subagent'; hasInstructions: boolean }
  | { kind: 'prompt'; text: string }
  /** The paths as the agent wrote them. Some may not be files. */
  | { kind: 'files'; paths: string[] }
  | { kind: 'failure'; command: string; output: string };

/** How to read one host's events. It stands apart from the host, so that a hook loads nothing else. */
export interface EventReader {
  /** Null for an event that needs no answer. */
  momentOf(event: HookEvent): Moment | null;
  editsOf(event: HookEvent): Edit[] | null;
  /** The environment variable with its start folder. Defaults to the event's `cwd`. */
  projectVariable?: string;
}

const PASTS = {
  clear: 'lost',
  compact: 'lost',
  compress: 'lost',
  resume: 'resumed',
  fork: 'forked',
} as const;

export const startMomentOf = ({ source }: HookEvent): Moment => ({
  kind: 'start',
  past: Object.hasOwn(PASTS, source) ? PASTS[source as keyof typeof PASTS] : 'none',
});

export function fileMomentOf({ tool_input: input }: HookEvent): Moment | null {
  const path = toText(input.file_path ?? input.notebook_path);
  return path ? { kind: 'files', paths: [path] } : null;
}

export const startFolderOf = (hooks: EventReader, { cwd }: HookEvent): string =>
  process.env[hooks.projectVariable ?? ''] || cwd || process.cwd();

/** A list is a shell with its flag and the line, or else the words of one command. */
export const commandLineOf = (command: unknown): string =>
  Array.isArray(command)
    ? /^-\w*c$/.test(command[1])
      ? toText(command[2])
      : command.join(' ')
    : toText(command);

export const commandOf = ({ tool_input: input }: HookEvent): string => commandLineOf(input.command);

/** The hook output that adds text to the conversation. */
export const contextAnswer = (event: string, additionalContext: string): string =>
  JSON.stringify({ hookSpecificOutput: { hookEventName: event, additionalContext } });

/** The edits in a tool call of Claude Code or Gemini CLI. Null for a tool that edits nothing. */
export function editsInToolInput({ tool_input: input }: Pick<HookEvent, 'tool_input'>): Edit[] | null {
  const path = toText(input.file_path ?? input.notebook_path);
  if (typeof input.content === 'string') return [{ path, content: input.content }];
  const edits = [input, ...(Array.isArray(input.edits) ? input.edits.filter(isObject) : [])];
  const replacements = edits.flatMap((edit) => {
    const newText = edit.new_string ?? edit.new_source;
    const isEverywhere =
      Boolean(edit.replace_all || edit.allow_multiple) || Number(edit.expected_replacements) > 1;
    return typeof newText === 'string' ? { old: toText(edit.old_string), new: newText, isEverywhere } : [];
  });
  return replacements.length > 0 ? [{ path, replacements }] : null;
}

/** The hook output that makes the host refuse a tool call, and tell the model why. Only Gemini CLI has `BeforeTool`. */
export const denialOf = ({ hook_event_name: hookEventName }: HookEvent, reason: string): string =>
  JSON.stringify(
    hookEventName === 'BeforeTool'
      ? { decision: 'deny', reason }
      : {
          hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason: reason },
        },
  );

export const HOOK_TIMEOUT_SECONDS = 10;
