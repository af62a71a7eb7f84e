// How each host announces an edit, and how it is told to refuse one.

import { isObject, toText } from '../lib/formats/lenient-fields.ts';
import type { Edit } from '../model/constraints/edit.ts';
import { editsInPatch } from './codex/patch.ts';
import { commandOf, type HookEvent, type HookedHost } from './events.ts';

/** For the tools of Claude Code and Gemini CLI, which name their fields alike. Null for any other tool. */
function editsOf({ tool_input: input }: HookEvent): Edit[] | null {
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
const denial = (permissionDecisionReason: string): string =>
  JSON.stringify({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason },
  });

interface EditHook {
  /** Null for an event that announces none. */
  editsOf(event: HookEvent): Edit[] | null;
  denial(reason: string): string;
}

export const EDIT_HOOKS: Record<HookedHost, EditHook> = {
  claude: { editsOf, denial },
  codex: {
    editsOf: (event) => (event.tool_name === 'apply_patch' ? editsInPatch(commandOf(event)) : null),
    denial,
  },
  gemini: { editsOf, denial: (reason) => JSON.stringify({ decision: 'deny', reason }) },
};
