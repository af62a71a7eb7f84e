import { isObject, toText } from '../../lib/formats/lenient-fields.ts';
import {
  commandOf,
  type EventReader,
  editsInToolInput,
  fileMomentOf,
  type HookEvent,
  type Moment,
  startMomentOf,
} from '../events.ts';

function failureOf(event: HookEvent): Moment | null {
  const response = isObject(event.tool_response) ? toText(event.tool_response.llmContent) : '';
  if (!/^Exit Code: [1-9]/m.test(response)) return null;
  const output = response.replace(
    /^(?:Exit Code|Process Group PGID|Background PIDs):.*|^Output: |<\/?untrusted_context>/gm,
    '',
  );
  return { kind: 'failure', command: commandOf(event), output };
}

function momentOf(event: HookEvent): Moment | null {
  switch (event.hook_event_name) {
    case 'SessionStart':
      return startMomentOf(event);
    case 'PreCompress':
      // No start event follows a compression. With `auto`, this fires before every request, so it is ignored.
      return event.trigger === 'manual' ? { kind: 'start', past: 'lost', isSilent: true } : null;
    case 'BeforeAgent':
      // With -p, the prompt begins with the start hook's output.
      return {
        kind: 'prompt',
        text: event.prompt.replace(/^\s*<hook_context>[\s\S]*<\/hook_context>/, '').trim(),
      };
    case 'AfterTool':
      return event.tool_name === 'run_shell_command' ? failureOf(event) : fileMomentOf(event);
    default:
      return null;
  }
}

export const geminiEvents: EventReader = {
  momentOf,
  projectVariable: 'CLAUDE_PROJECT_DIR',
  editsOf: (event) =>
    editsInToolInput(event)?.map((edit) => ({ ...edit, isCompleted: event.tool_name === 'replace' })) ?? null,
};
