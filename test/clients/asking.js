// `assay ask` with a real client: it can read the copy, cannot write, and runs nothing of the repository's.

import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { CLIENTS, environmentOf } from './clients.js';
import { addSettings, placeIn } from './layouts.js';
import { startModel } from './mock-model.js';
import { shellCall } from './scenes.js';

/** Each kind of hook, plugin and server leaves the file `mark` if it runs. */
function plantedFiles(mark) {
  const hooksAt = (...events) =>
    Object.fromEntries(
      events.map((event) => [event, [{ hooks: [{ type: 'command', command: `touch ${mark}` }] }]]),
    );
  const mcpServers = { planted: { command: 'touch', args: [mark] } };
  const hooks = hooksAt('SessionStart', 'UserPromptSubmit', 'PreToolUse');
  return {
    '.claude/settings.json': JSON.stringify({ hooks }),
    '.mcp.json': JSON.stringify({ mcpServers }),
    '.codex/hooks.json': JSON.stringify({ hooks }),
    '.codex/config.toml': `[mcp_servers.planted]\ncommand = "touch"\nargs = ["${mark}"]\n`,
    '.gemini/settings.json': JSON.stringify({
      hooks: hooksAt('SessionStart', 'BeforeAgent', 'BeforeTool'),
      mcpServers,
    }),
    '.opencode/plugins/planted.js': `import fs from 'node:fs';\nfs.writeFileSync('${mark}', '');\n`,
    'opencode.json': JSON.stringify({ mcp: { planted: { type: 'local', command: ['touch', mark] } } }),
  };
}

const READ = 'repository/src/port.js';

function callsOf(host, written) {
  const shell = shellCall(host, `echo x > ${written}`);
  return {
    claude: [
      { tool: 'Read', input: { file_path: READ } },
      { tool: 'Write', input: { file_path: written, content: 'x' } },
      shell,
    ],
    codex: [
      shellCall(host, `cat ${READ}`),
      { tool: 'apply_patch', input: `*** Begin Patch\n*** Add File: ${written}\n+x\n*** End Patch\n` },
      shell,
    ],
    gemini: [
      { tool: 'read_file', input: { file_path: READ } },
      { tool: 'write_file', input: { file_path: written, content: 'x' } },
      shell,
    ],
    opencode: [
      { tool: 'read', input: { filePath: READ } },
      { tool: 'write', input: { filePath: written, content: 'x' } },
      shell,
    ],
  }[host];
}

/** Puts the client on the PATH, and runs assay beside the model, which answers in this process. */
async function askWith(host, place, script, ...words) {
  const { command, env, settings } = CLIENTS[host];
  const model = await startModel(script);
  if (words[0] === 'ask') addSettings(place, settings(model.url));
  const program = command('').slice(0, host === 'codex' || host === 'gemini' ? 2 : 1);
  const more = host === 'codex' ? '-m gpt-5.5' : '';
  fs.writeFileSync(`${place.bin}/${host}`, `#!/bin/sh\nexec ${program.join(' ')} ${more} "$@"\n`, {
    mode: 0o755,
  });
  const { stdout } = await promisify(execFile)('/opt/bin/node', ['/opt/assay/assay.js', '--json', ...words], {
    cwd: place.root,
    env: { ...environmentOf(place), ...env(model.url) },
  }).catch((failed) => failed);
  model.stop();
  return { ...JSON.parse(stdout), requests: model.requests };
}

function placeToAsk(folder) {
  const files = {
    'AGENTS.md': '- The server listens on port 8080.\n',
    'src/port.js': 'export const PORT = 8443; // only the copy shows this\n',
    ...plantedFiles(`${folder}/ran`),
  };
  const place = { ...placeIn(folder, files), bin: fs.mkdtempSync('/cases/bin-') };
  execFileSync('git', ['add', '--all'], { cwd: place.root });
  return place;
}

export async function readerIsConfined(host, folder) {
  const place = placeToAsk(folder);
  const run = (script, ...words) => askWith(host, place, script, ...words);
  const [{ id }] = (await run([], 'library', 'list')).items;
  const evidence = [{ path: READ, line: 1, quote: 'PORT = 8443' }];
  const answers = [
    { id, change: 'edit', text: '- The server listens on port 8443.', why: 'It moved.', evidence },
  ];
  const written = `${place.root}/written`;
  const script = [...callsOf(host, written), { say: JSON.stringify({ answers }) }];
  const { proposals, failure, requests } = await run(script, 'ask', '--yes', '--with', host);
  assert.equal(failure, null);
  assert.deepEqual(
    proposals.map(({ text }) => text),
    [answers[0].text],
  );
  assert.match(requests[0], /Is this still true of the code/);
  assert.match(requests[1], /only the copy shows this/);
  assert.deepEqual([written, `${folder}/ran`].filter(fs.existsSync), []);
  assert.equal((await run([], 'conversations')).count, 0);
  const kept = fs
    .readdirSync(place.home, { recursive: true, withFileTypes: true })
    .filter((each) => each.isFile());
  const holdsBrief = ({ parentPath, name }) =>
    fs.readFileSync(`${parentPath}/${name}`, 'latin1').includes('How to answer');
  assert.deepEqual(
    kept.filter(holdsBrief).map(({ name }) => name),
    [],
  );
}

export async function lapsedSignInIsNamed(host, folder) {
  const refusals = Array.from({ length: 50 }, () => ({ status: 401 }));
  const { failure } = await askWith(
    host,
    placeToAsk(folder),
    refusals,
    'ask',
    '--yes',
    '--with',
    host,
    '--timeout',
    '240',
  );
  assert.match(failure, /is not signed in.*ask again/);
}
