import { isObject, toText } from '../../lib/formats/lenient-fields.ts';
import { geminiHomeOn } from '../../stores/gemini/store.ts';
import type { Machine } from '../../stores/store.ts';
import {
  commandOf,
  editsInToolInput,
  fileMomentOf,
  type HookEvent,
  type Moment,
  startMomentOf,
} from '../events.ts';
import type { InstallableHost, InstalledHook } from '../host.ts';
import { firstSetting, foldersDownTo, settingsAt } from '../machine-files.ts';
import { inJson, SERVER_COMMAND } from '../registration.ts';
import { geminiSettingsOf, loadedByGemini } from './loading.ts';
import { geminiSkills } from './skills.ts';

const userFile = (machine: Machine) => `${geminiHomeOn(machine)}/settings.json`;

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

function isTrusted(machine: Machine, folder: string): boolean {
  if (firstSetting(machine, [userFile(machine)], 'security', 'folderTrust', 'enabled') === false) return true;
  const rules = Object.entries(settingsAt(machine, `${geminiHomeOn(machine)}/trustedFolders.json`));
  const levels = new Map(
    rules.map(([path, level]) => [level === 'TRUST_PARENT' ? path.replace(/\/[^/]*$/, '') : path, level]),
  );
  const nearest = foldersDownTo(folder).findLast((each) => levels.has(each));
  return nearest !== undefined && levels.get(nearest) !== 'DO_NOT_TRUST';
}

function whyOff(machine: Machine, start: string, { isUsers, id }: InstalledHook): string | null {
  const files = geminiSettingsOf(machine, start);
  if (!isUsers && start !== machine.root)
    return 'it reads .gemini/settings.json only in the folder where it starts';
  if (!isUsers && !isTrusted(machine, start))
    return 'it does not trust this folder yet. Start `gemini` here once, and say yes';
  if (firstSetting(machine, files, 'hooksConfig', 'enabled') === false)
    return 'its settings have hooksConfig.enabled set to false';
  const disabled = files.flatMap((file) => firstSetting(machine, [file], 'hooksConfig', 'disabled'));
  return disabled.includes(id) ? 'its settings list them under hooksConfig.disabled' : null;
}

export const geminiCli: InstallableHost = {
  name: 'gemini',
  label: 'Gemini CLI',
  source: 'recorded',
  shellVariables: ['GEMINI_CLI'],
  ruleFiles: [
    { folder: '.gemini', files: /^GEMINI\.md$/ },
    { folder: '', files: /^GEMINI\.md$/ },
  ],
  instructionFile: 'GEMINI.md',
  moreFiles: 'import',
  signs: { project: ['.gemini', 'GEMINI.md'], home: ['.gemini'] },
  load: loadedByGemini,
  skills: geminiSkills,
  mcp: inJson(['.gemini/settings.json'], 'mcpServers', SERVER_COMMAND),
  hooks: {
    files: ['.gemini/settings.json'],
    userFile,
    allowsComments: true,
    events: {
      SessionStart: null,
      PreCompress: 'manual',
      BeforeAgent: null,
      BeforeTool: 'write_file|replace|run_shell_command',
      AfterTool: 'read_file|write_file|replace|run_shell_command',
    },
    shell: { event: 'BeforeTool', matcher: 'run_shell_command' },
    unitsPerSecond: 1000,
    // It has no cap that we know of. This much was seen to arrive.
    limit: { max: 60_000, unit: 'characters' },
    momentOf,
    plainEvents: [],
    whyOff,
    projectVariable: 'CLAUDE_PROJECT_DIR',
    editsOf: (event) =>
      editsInToolInput(event)?.map((edit) => ({ ...edit, isCompleted: event.tool_name === 'replace' })) ??
      null,
  },
};
