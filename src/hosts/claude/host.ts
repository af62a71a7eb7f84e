import { claudeHomeOn } from '../../stores/claude/store.ts';
import type { Machine } from '../../stores/store.ts';
import { commandOf, fileOf, type HookEvent, type Moment, startOf } from '../events.ts';
import type { Host } from '../host.ts';
import { settingsAt } from '../loading.ts';
import { inJson, SERVER_COMMAND } from '../registration.ts';
import { loadedByClaude } from './loading.ts';

const SETTINGS = ['.claude/settings.json', '.claude/settings.local.json'] as const;
/** These subagents start without CLAUDE.md. */
const BARE_AGENTS = ['Explore', 'Plan'];

const userFile = (machine: Machine) => `${claudeHomeOn(machine)}/settings.json`;

function momentOf(event: HookEvent): Moment | null {
  switch (event.hook_event_name) {
    case 'SessionStart':
      return startOf(event);
    case 'SubagentStart':
      return { kind: 'subagent', hasInstructions: !BARE_AGENTS.includes(event.agent_type) };
    case 'UserPromptSubmit':
      return { kind: 'prompt', text: event.prompt };
    case 'PreToolUse':
    case 'PostToolUse':
      return fileOf(event);
    case 'PostToolUseFailure':
      return event.is_interrupt ? null : { kind: 'failure', command: commandOf(event), output: event.error };
    default:
      return null;
  }
}

function obstacle(machine: Machine, folder: string): string | null {
  if (folder !== machine.root) return 'it reads .claude/settings.json only in the folder where it starts';
  const files = [...SETTINGS.toReversed().map((name) => `${folder}/${name}`), userFile(machine)];
  const isOff = files
    .map((path) => settingsAt(machine, path).disableAllHooks)
    .find((value) => value !== undefined);
  return isOff === true ? 'its settings have disableAllHooks' : null;
}

export const claudeCode: Host = {
  name: 'claude',
  label: 'Claude Code',
  instructionFile: 'CLAUDE.md',
  signs: { project: ['.claude', 'CLAUDE.md'], home: ['.claude'] },
  load: loadedByClaude,
  mcp: inJson(['.mcp.json'], 'mcpServers', SERVER_COMMAND),
  hooks: {
    files: SETTINGS,
    userFile,
    events: {
      SessionStart: null,
      UserPromptSubmit: null,
      SubagentStart: null,
      PreToolUse: 'Edit|MultiEdit|Write|NotebookEdit',
      PostToolUse: 'Read|Edit|MultiEdit|Write|NotebookEdit',
      PostToolUseFailure: 'Bash',
    },
    unitsPerSecond: 1,
    limit: { most: 10_000, unit: 'characters' },
    momentOf,
    plainEvents: ['SessionStart', 'UserPromptSubmit'],
    obstacle,
  },
};
