import {
  commandOf,
  type EventReader,
  editsInToolInput,
  fileMomentOf,
  type HookEvent,
  type Moment,
  startMomentOf,
} from '../events.ts';

/** These subagents start without CLAUDE.md. */
const BARE_AGENTS = ['Explore', 'Plan'];

function momentOf(event: HookEvent): Moment | null {
  switch (event.hook_event_name) {
    case 'SessionStart':
      return startMomentOf(event);
    case 'SubagentStart':
      return { kind: 'subagent', hasInstructions: !BARE_AGENTS.includes(event.agent_type) };
    case 'UserPromptSubmit':
      return { kind: 'prompt', text: event.prompt };
    case 'PreToolUse':
    case 'PostToolUse':
      return fileMomentOf(event);
    case 'PostToolUseFailure':
      return event.is_interrupt ? null : { kind: 'failure', command: commandOf(event), output: event.error };
    default:
      return null;
  }
}

export const claudeEvents: EventReader = {
  momentOf,
  editsOf: editsInToolInput,
  projectVariable: 'CLAUDE_PROJECT_DIR',
};
