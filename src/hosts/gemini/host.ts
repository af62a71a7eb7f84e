import { geminiHomeOn } from '../../stores/gemini/store.ts';
import type { Machine } from '../../stores/store.ts';
import type { InstallableHost, InstalledHook } from '../host.ts';
import { firstSetting, foldersDownTo, settingsAt } from '../machine-files.ts';
import { inJson, SERVER_COMMAND } from '../registration.ts';
import { geminiEvents } from './events.ts';
import { geminiSettingsOf, loadedByGemini } from './loading.ts';
import { geminiSkills } from './skills.ts';

const userFile = (machine: Machine) => `${geminiHomeOn(machine)}/settings.json`;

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
    ...geminiEvents,
    plainEvents: [],
    whyOff,
  },
};
