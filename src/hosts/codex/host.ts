import type { Machine } from '../../stores/store.ts';
import type { InstallableHost, InstalledHook } from '../host.ts';
import { codexHomeOn, configOn, inCodexConfig } from './config.ts';
import { codexEvents } from './events.ts';
import { loadedByCodex } from './loading.ts';
import { codexSkills } from './skills.ts';

function whyOff(machine: Machine, _start: string, hook: InstalledHook): string | null {
  const { file, isUsers, event, position } = hook;
  const { trust, areHooksOn, hookStates } = configOn(machine);
  if (!areHooksOn) return 'its config.toml has turned the hooks feature off';
  if (!isUsers && trust !== 'trusted')
    return 'it does not trust this project yet. Start `codex` here once, and say yes';
  const key = [file, event.replace(/\B[A-Z]/g, '_$&').toLowerCase(), ...position].join(':');
  return hookStates[key]?.enabled === false
    ? 'they are switched off under hooks.state in its config.toml'
    : null;
}

export const codex: InstallableHost = {
  name: 'codex',
  label: 'Codex',
  source: 'recorded',
  shellVariables: ['CODEX_THREAD_ID', 'CODEX_SESSION_ID', 'CODEX_CI'],
  ruleFiles: [
    { folder: '', files: /^AGENTS\.md$/ },
    { folder: '', files: /^AGENTS\.override\.md$/, isLocal: true },
  ],
  instructionFile: 'AGENTS.md',
  signs: { project: ['.codex', 'AGENTS.override.md'], home: ['.codex'] },
  load: loadedByCodex,
  skills: codexSkills,
  mcp: inCodexConfig,
  hooks: {
    files: ['.codex/hooks.json'],
    userFile: (machine) => `${codexHomeOn(machine)}/hooks.json`,
    events: {
      SessionStart: null,
      UserPromptSubmit: null,
      SubagentStart: null,
      PreToolUse: 'apply_patch|Bash',
      PostToolUse: 'Bash|apply_patch',
    },
    shell: { event: 'PreToolUse', matcher: 'Bash' },
    unitsPerSecond: 1,
    // It cuts at about 10,000.
    limit: { max: 9500, unit: 'bytes' },
    ...codexEvents,
    plainEvents: [],
    whyOff,
    advice: 'Codex runs new hooks only after you have reviewed them: start `codex` here, and accept them.',
  },
};
