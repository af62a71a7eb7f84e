import * as z from 'zod';
import { Refusal } from '../../lib/base/errors.ts';
import { parserOf, text } from '../../lib/formats/lenient-fields.ts';
import type { Host } from '../host.ts';
import { loadedByClaude } from './loaded-context.ts';
import { HOOK_EVENTS } from './settings.ts';

const parseEvent = parserOf(() =>
  z.object({ hook_event_name: z.enum(HOOK_EVENTS), session_id: text, cwd: text, source: text, prompt: text }),
);

function readEvent(input: string) {
  try {
    return parseEvent(JSON.parse(input));
  } catch {
    throw new Refusal('its input is not a SessionStart or UserPromptSubmit event');
  }
}

export const claudeCode: Host = {
  // Anything longer is cut down to a preview.
  mostCharacters: 10_000,
  loaded: loadedByClaude,
  occasionOf(input) {
    const { hook_event_name: event, session_id: session, cwd, source, prompt } = readEvent(input);
    return {
      event,
      session,
      folder: process.env.CLAUDE_PROJECT_DIR || cwd || process.cwd(),
      prompt: event === 'UserPromptSubmit' ? prompt : null,
      isFresh: event === 'SessionStart' && source !== 'resume',
      hasForgotten: source === 'clear' || source === 'compact',
    };
  },
};
