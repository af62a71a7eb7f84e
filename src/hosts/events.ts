// What the hosts write to a hook. All of them follow one shape, under their own names for events and tools.

import * as z from 'zod';
import { Refusal } from '../lib/base/errors.ts';
import { isObject, parserOf, text, toText } from '../lib/formats/lenient-fields.ts';
import type { Edit } from '../model/constraints/edit.ts';
import type { HostName } from '../model/vocabulary.ts';

const parseEvent = parserOf(() =>
  z.object({
    hook_event_name: z.string(),
    session_id: text,
    agent_id: text,
    agent_type: text,
    cwd: text,
    source: text,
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
  | { kind: 'start'; past: 'none' | 'lost' | 'resumed' | 'forked' }
  | { kind: 'subagent'; hasInstructions: boolean }
  | { kind: 'prompt'; text: string }
  /** As the agent wrote them. Some may be no files. */
  | { kind: 'files'; paths: string[] }
  | { kind: 'failure'; command: string; output: string };

const PASTS = {
  clear: 'lost',
  compact: 'lost',
  compress: 'lost',
  resume: 'resumed',
  fork: 'forked',
} as const;

export const startOf = ({ source }: HookEvent): Moment => ({
  kind: 'start',
  past: Object.hasOwn(PASTS, source) ? PASTS[source as keyof typeof PASTS] : 'none',
});

/** For a tool that names one file. */
export function fileOf({ tool_input: input }: HookEvent): Moment | null {
  const path = toText(input.file_path ?? input.notebook_path);
  return path ? { kind: 'files', paths: [path] } : null;
}

/** For the tools of Claude Code and Gemini CLI, which name their fields alike. Null for any other tool. */
export function editsOf({ tool_input: input }: HookEvent): Edit[] | null {
  const path = toText(input.file_path ?? input.notebook_path);
  if (typeof input.content === 'string') return [{ path, content: input.content }];
  const replacements = [input, ...(Array.isArray(input.edits) ? input.edits.filter(isObject) : [])].flatMap(
    (each) => {
      const fresh = each.new_string ?? each.new_source;
      const isEverywhere =
        Boolean(each.replace_all || each.allow_multiple) || Number(each.expected_replacements) > 1;
      return typeof fresh === 'string' ? { old: toText(each.old_string), new: fresh, isEverywhere } : [];
    },
  );
  return replacements.length > 0 ? [{ path, replacements }] : null;
}

/** What makes Claude Code and Codex refuse a tool call, and tell the model why. */
export const denial = (permissionDecisionReason: string): string =>
  JSON.stringify({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason },
  });

/** The folder of the project, in which the host was started. */
export const startedIn = (host: HostName, { cwd }: HookEvent): string =>
  (host !== 'codex' && process.env.CLAUDE_PROJECT_DIR) || cwd || process.cwd();

export const commandOf = ({ tool_input: input }: HookEvent): string =>
  [input.command].flat().map(toText).join(' ');

/** What makes the host add the text to the conversation. */
export const contextAnswer = (event: string, additionalContext: string): string =>
  JSON.stringify({ hookSpecificOutput: { hookEventName: event, additionalContext } });
