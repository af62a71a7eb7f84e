// Writes made-up conversations as each client does.

import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { vi } from 'vitest';
import { plainRepository } from '../rules/samples.ts';
import { NOW, scratchFolder } from '../support/repository.ts';

/** For `beforeEach`, so that no test finds what another held or kept. */
export function emptyHome() {
  vi.stubEnv('HOME', scratchFolder());
}

export const typed = (text) => ({ typed: text });
export const ran = (command, output = '', code = 0) => ({ command, output, code });
export const read = (path) => ({ path });
export const skill = (name) => ({ name });
/** A record that is written as it is. Claude Code's get the common fields too. */
export const raw = (record) => ({ record });

export const NO_TARGET = ran('make tests', "make: *** No rule to make target 'tests'.  Stop.", 2);
export const MENDED = [NO_TARGET, ran('make test', 'ok')];
export const MAKE_ADVICE = 'Run `make test`, not `make tests`, because the target `tests` is unknown.';

const message = (type, content) => ({ type, message: { role: type, content } });

function asClaude(step, id) {
  const call = (name, input) => message('assistant', [{ type: 'tool_use', id, name, input }]);
  if (step.typed) return [message('user', step.typed)];
  if (step.path) return [call('Read', { file_path: step.path })];
  if (step.name) return [call('Skill', { skill: step.name })];
  const content = step.code ? `Exit code ${step.code}\n${step.output}` : step.output;
  const result = { type: 'tool_result', tool_use_id: id, content, is_error: step.code > 0 };
  const moved = step.cwd && { cwd: step.cwd };
  return [{ ...call('Bash', { command: step.command }), ...moved }, message('user', [result])];
}

function asCodex(step, id) {
  if (step.typed) return [{ type: 'event_msg', payload: { type: 'user_message', message: step.typed } }];
  const cmd = step.command ?? `cat ${step.path ?? `.agents/skills/${step.name}/SKILL.md`}`;
  const output = `Wall time: 0.1 seconds\nProcess exited with code ${step.code ?? 0}\nOutput:\n${step.output ?? ''}`;
  return [
    { type: 'function_call', name: 'exec_command', call_id: id, arguments: JSON.stringify({ cmd }) },
    { type: 'function_call_output', call_id: id, output },
  ].map((payload) => ({ type: 'response_item', payload }));
}

function asGemini(step, id) {
  if (step.typed) return [{ id, type: 'user', content: [{ text: step.typed }] }];
  const [name, args] = step.command
    ? ['run_shell_command', { command: step.command }]
    : step.path
      ? ['read_file', { file_path: step.path }]
      : ['activate_skill', { name: step.name }];
  const output = `Output: ${step.output}${step.code ? `\nExit Code: ${step.code}` : ''}`;
  const ended = { status: 'success', result: [{ functionResponse: { response: { output } } }] };
  return [{ status: 'scheduled' }, ended, ended].map((more) => ({
    id: `message-${id}`,
    type: 'gemini',
    toolCalls: [{ id, name, args, ...more }],
  }));
}

const CLIENTS = {
  claude: {
    recordsOf: asClaude,
    pathOf: (id, folder) => `.claude/projects/${folder.replace(/[^a-z\d]/gi, '-')}/${id}.jsonl`,
    common: (id, folder, more) => ({ sessionId: id, cwd: folder, ...more }),
  },
  codex: {
    recordsOf: asCodex,
    pathOf: (id) => `.codex/sessions/2026/06/01/rollout-${id}.jsonl`,
    header: (id, folder, more) => ({
      type: 'session_meta',
      payload: { id, cwd: folder, source: 'cli', ...more },
    }),
  },
  gemini: {
    recordsOf: asGemini,
    pathOf: (id, folder) => `.gemini/tmp/${Buffer.from(folder).toString('hex')}/chats/session-${id}.jsonl`,
    header: (id, _, more) => ({ sessionId: id, kind: 'main', ...more }),
  },
};

export const HOSTS = Object.keys(CLIENTS);

let serial = 0;

/** Holds a conversation in a folder, later than those before it, and gives its file. `more` goes where the client marks one. */
export function hold(
  folder,
  steps,
  { host = 'claude', id = `talk-${++serial}`, at = NOW - 1e9 + serial * 1e5, ...more } = {},
) {
  const { recordsOf, pathOf, common, header } = CLIENTS[host];
  const records = [
    ...(header ? [header(id, folder, more)] : []),
    ...steps.flatMap((step, turn) => step.record ?? recordsOf(step, `call-${turn}`)),
  ];
  const file = join(process.env.HOME, pathOf(id, folder));
  const lines = records.map((record) =>
    JSON.stringify({ timestamp: new Date(at).toISOString(), ...common?.(id, folder, more), ...record }),
  );
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, `${lines.join('\n')}\n`);
  if (host === 'gemini') fs.writeFileSync(join(file, '../../.project_root'), folder);
  return file;
}

/** A repository in which these conversations were held. */
export function project(files = {}, ...conversations) {
  const repo = plainRepository();
  repo.commit(files);
  for (const steps of conversations) hold(repo.root, steps);
  const found = () => repo.json('conversations');
  return Object.assign(repo, { found, texts: () => found().suggestions.map(({ text }) => text) });
}

/** Every text that assay has stored outside the repository. */
export const keptTexts = () =>
  fs
    .readdirSync(process.env.HOME, { recursive: true, withFileTypes: true })
    .filter((each) => each.isFile() && /\/\.(?:local|cache)\//.test(each.parentPath))
    .map(({ parentPath, name }) => fs.readFileSync(join(parentPath, name), 'latin1'))
    .join('\n');
