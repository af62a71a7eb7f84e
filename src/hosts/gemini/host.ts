import { isObject, toText } from '../../lib/formats/lenient-fields.ts';
import { geminiHomeOn } from '../../stores/gemini/store.ts';
import type { Machine } from '../../stores/store.ts';
import { commandOf, fileOf, type HookEvent, type Moment, startOf } from '../events.ts';
import type { Host } from '../host.ts';
import { foldersDownTo, settingsAt } from '../loading.ts';
import { inJson, SERVER_COMMAND } from '../registration.ts';
import { loadedByGemini } from './loading.ts';

const userFile = (machine: Machine) => `${geminiHomeOn(machine)}/settings.json`;

function failureOf(event: HookEvent): Moment | null {
  const said = isObject(event.tool_response) ? toText(event.tool_response.llmContent) : '';
  if (!/^Exit Code: [1-9]/m.test(said)) return null;
  const output = said.replace(
    /^(?:Exit Code|Process Group PGID|Background PIDs):.*|^Output: |<\/?untrusted_context>/gm,
    '',
  );
  return { kind: 'failure', command: commandOf(event), output };
}

function momentOf(event: HookEvent): Moment | null {
  switch (event.hook_event_name) {
    case 'SessionStart':
      return startOf(event);
    case 'BeforeAgent':
      // With -p, the prompt begins with what the start hook gave.
      return {
        kind: 'prompt',
        text: event.prompt.replace(/^\s*<hook_context>[\s\S]*<\/hook_context>/, '').trim(),
      };
    case 'AfterTool':
      return event.tool_name === 'run_shell_command' ? failureOf(event) : fileOf(event);
    default:
      return null;
  }
}

function isTrusted(machine: Machine, folder: string): boolean {
  const { security } = settingsAt(machine, userFile(machine));
  if (isObject(security) && isObject(security.folderTrust) && security.folderTrust.enabled === false)
    return true;
  const rules = Object.entries(settingsAt(machine, `${geminiHomeOn(machine)}/trustedFolders.json`));
  const levels = new Map(
    rules.map(([path, level]) => [level === 'TRUST_PARENT' ? path.replace(/\/[^/]*$/, '') : path, level]),
  );
  const nearest = foldersDownTo(folder).findLast((each) => levels.has(each));
  return nearest !== undefined && levels.get(nearest) !== 'DO_NOT_TRUST';
}

function obstacle(machine: Machine, folder: string): string | null {
  if (folder !== machine.root) return 'it reads .gemini/settings.json only in the folder where it starts';
  return isTrusted(machine, folder)
    ? null
    : 'it does not trust this folder yet. Start `gemini` here once, and say yes';
}

export const geminiCli: Host = {
  name: 'gemini',
  label: 'Gemini CLI',
  instructionFile: 'GEMINI.md',
  signs: { project: ['.gemini', 'GEMINI.md'], home: ['.gemini'] },
  load: loadedByGemini,
  mcp: inJson(['.gemini/settings.json'], 'mcpServers', SERVER_COMMAND),
  hooks: {
    files: ['.gemini/settings.json'],
    userFile,
    allowsComments: true,
    events: {
      SessionStart: null,
      BeforeAgent: null,
      BeforeTool: 'write_file|replace',
      AfterTool: 'read_file|write_file|replace|run_shell_command',
    },
    unitsPerSecond: 1000,
    // It has no cap that we know of. This much was seen to arrive.
    limit: { most: 60_000, unit: 'characters' },
    momentOf,
    plainEvents: [],
    obstacle,
  },
};
