import { commandOf, type EventReader, type HookEvent, type Moment, startMomentOf } from '../events.ts';
import { editsInPatch } from './patch.ts';
import { toolMomentOf } from './tools.ts';

function momentOf(event: HookEvent): Moment | null {
  switch (event.hook_event_name) {
    case 'SessionStart':
      return startMomentOf(event);
    case 'SubagentStart':
      return { kind: 'subagent', hasInstructions: true };
    case 'UserPromptSubmit':
      return { kind: 'prompt', text: event.prompt };
    case 'PreToolUse':
    case 'PostToolUse':
      return toolMomentOf(event);
    default:
      return null;
  }
}

export const codexEvents: EventReader = {
  momentOf,
  editsOf: (event) => (event.tool_name === 'apply_patch' ? editsInPatch(commandOf(event)) : null),
};
