import { type HookEvent, type Moment, startOf } from '../events.ts';
import type { Host } from '../host.ts';
import { codexHomeOn, configOn } from './config.ts';
import { loadedByCodex } from './loading.ts';
import { inCodexConfig } from './registration.ts';
import { toolMomentOf } from './tools.ts';

function momentOf(event: HookEvent): Moment | null {
  switch (event.hook_event_name) {
    case 'SessionStart':
      return startOf(event);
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

export const codex: Host = {
  name: 'codex',
  label: 'Codex',
  instructionFile: 'AGENTS.md',
  signs: { project: ['.codex', 'AGENTS.override.md'], home: ['.codex'] },
  load: loadedByCodex,
  mcp: inCodexConfig,
  hooks: {
    files: ['.codex/hooks.json'],
    userFile: (machine) => `${codexHomeOn(machine)}/hooks.json`,
    events: {
      SessionStart: null,
      UserPromptSubmit: null,
      SubagentStart: null,
      PreToolUse: 'apply_patch',
      PostToolUse: 'Bash|apply_patch',
    },
    unitsPerSecond: 1,
    // It cuts at about 10,000.
    limit: { most: 9500, unit: 'bytes' },
    momentOf,
    plainEvents: [],
    obstacle: (machine) =>
      configOn(machine).isTrusted
        ? null
        : 'it does not trust this project yet. Start `codex` here once, and say yes',
    advice: 'Codex runs new hooks only after you have reviewed them: start `codex` here, and accept them.',
  },
};
