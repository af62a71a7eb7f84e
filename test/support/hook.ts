import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { lesson } from './builders.ts';
import { repository, scratchFolder } from './repository.ts';
import { runCommand } from './runner.ts';
import { GOLD, SILVER } from './texts.ts';

export const SETTINGS = '.claude/settings.json';
export const LESSONS = { ...lesson('vat', GOLD), ...lesson('slots', SILVER) };

const SETTINGS_OF = { claude: SETTINGS, codex: '.codex/hooks.json', gemini: '.gemini/settings.json' };

/** `send` runs the installed command as the host does: through a shell, from elsewhere, with the event on standard input. */
export function installed(files = LESSONS, host = 'claude') {
  const repo = repository(files);
  repo.json('init', '--yes', '--host', host);
  const environment = () => ({ ...process.env, ...(host !== 'codex' && { CLAUDE_PROJECT_DIR: repo.root }) });
  const send = (input, event = 'SessionStart', env = {}) => {
    const [{ command }] = repo.readJson(SETTINGS_OF[host]).hooks[event][0].hooks;
    return spawnSync(command, {
      shell: true,
      cwd: scratchFolder(),
      input,
      encoding: 'utf8',
      env: { ...environment(), ...env },
    });
  };
  const fire = (event, fields) => {
    const input = JSON.stringify({
      session_id: 's1',
      transcript_path: '/x.jsonl',
      cwd: repo.root,
      hook_event_name: event,
      added_later: 1,
      ...fields,
    });
    expect(repo.readJson(SETTINGS_OF[host]).hooks).toHaveProperty(event);
    return runCommand(['hook', '--host', host], { cwd: scratchFolder(), env: environment(), input });
  };
  return {
    repo,
    send,
    fire,
    start: (source, more) => fire('SessionStart', { source, ...more }).stdout,
    ask: (prompt, more) => fire('UserPromptSubmit', { prompt, ...more }).stdout,
    open: (path, more) =>
      fire('PostToolUse', { tool_name: 'Read', tool_input: { file_path: repo.at(path) }, ...more }).stdout,
  };
}
