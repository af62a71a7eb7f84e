import type { Machine } from '../../stores/store.ts';
import type { InstallableHost, InstalledHook } from '../host.ts';
import { firstSetting, settingsAt } from '../machine-files.ts';
import { inJson, SERVER_COMMAND } from '../registration.ts';
import { claudeEvents } from './events.ts';
import { loadedByClaude, settingsFilesOf, userSettingsOf } from './loading.ts';
import { claudeSkills } from './skills.ts';

function whyOff(machine: Machine, start: string, { file }: InstalledHook): string | null {
  const files = settingsFilesOf(machine, start);
  if (!files.includes(file)) return 'it reads .claude/settings.json only in the folder where it starts';
  // Only the local settings can turn hooks on again: the project's cannot overrule the user's.
  const localFiles = files.filter((path) => path.endsWith('.local.json'));
  const isOff =
    firstSetting(machine, localFiles, 'disableAllHooks') ??
    files.some((path) => settingsAt(machine, path).disableAllHooks === true);
  return isOff === true ? 'its settings have disableAllHooks' : null;
}

export const claudeCode: InstallableHost = {
  name: 'claude',
  label: 'Claude Code',
  source: 'recorded',
  shellVariables: ['CLAUDECODE', 'CLAUDE_CODE_SESSION_ID'],
  ruleFiles: [
    {
      folder: '.claude/rules',
      files: /\.md$/i,
      // Unquoted, a glob that starts with * is broken YAML, and the file is always loaded.
      scoping: {
        extension: '.md',
        fieldsFor: (globs) => ['paths:', ...globs.map((glob) => `  - ${JSON.stringify(glob)}`)],
      },
    },
    { folder: '.claude', files: /^CLAUDE\.md$/ },
    { folder: '', files: /^CLAUDE\.md$/ },
    { folder: '', files: /^CLAUDE\.local\.md$/, isLocal: true },
  ],
  instructionFile: 'CLAUDE.md',
  moreFiles: 'import',
  signs: { project: ['.claude', 'CLAUDE.md'], home: ['.claude'] },
  load: loadedByClaude,
  skills: claudeSkills,
  mcp: inJson(['.mcp.json'], 'mcpServers', SERVER_COMMAND),
  hooks: {
    files: ['.claude/settings.json', '.claude/settings.local.json'],
    userFile: userSettingsOf,
    events: {
      SessionStart: null,
      UserPromptSubmit: null,
      SubagentStart: null,
      PreToolUse: 'Edit|MultiEdit|Write|NotebookEdit|Bash',
      PostToolUse: 'Read|Edit|MultiEdit|Write|NotebookEdit',
      PostToolUseFailure: 'Bash',
    },
    shell: { event: 'PreToolUse', matcher: 'Bash' },
    unitsPerSecond: 1,
    limit: { max: 10_000, unit: 'characters' },
    ...claudeEvents,
    plainEvents: ['SessionStart', 'UserPromptSubmit'],
    whyOff,
  },
};
