// The hooks, the everyday commands, the MCP server and the app's start, as the store grows.

import fs from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { BIN, bundle, compare, env, medianOf, onTerminal, report, sizesOr, timeProcess } from './harness.js';
import { lessonMaker } from './lessons.js';
import { committed, library, megabytesOf, pool } from './stores.js';

const { BLANK_FORM, checkOf, SYNTAX } = await import(await bundle('src/rules/constraints/form.ts'));
const { constraintJson } = await import(await bundle('test/support/builders.ts'));

const PROMPT = 'why does the worker fail to retry the database migration after a timeout in the tests';
const QUERY = 'retry the database migration';

const hook = (cwd, event) => (run) =>
  timeProcess([BIN, 'hook'], {
    input: JSON.stringify({ ...event, cwd, session_id: `${run} ${performance.now()}` }),
  });
const command =
  (root, ...words) =>
  () =>
    timeProcess([BIN, '--root', root, ...words]);

/** A hook stops at its deadline, so a large index takes it several runs. */
async function compareWarm(name, measure, baselineName, baseline, times) {
  for (let run = 0; run < 4; run++) await measure(run);
  await compare(name, measure, baselineName, baseline, times);
}

const compareToReading = (name, measure, { folder }, size) =>
  compareWarm(
    name,
    measure,
    'reading the files',
    () => timeProcess(['test/bench/read-files.js', folder]),
    size > 5000 ? 7 : 21,
  );

async function start(root) {
  const app = onTerminal([BIN, '--root', root]);
  const time = await app.sinceStart('help');
  const megabytes = megabytesOf(app);
  await app.quit();
  return { time, megabytes };
}

async function search(root) {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, '--root', root, 'mcp'], env }),
  );
  const next = lessonMaker(2);
  const time = await medianOf(41, async () => {
    const started = performance.now();
    const { isError } = await client.callTool({ name: 'find_lessons', arguments: { task: next().title } });
    if (isError) throw new Error('find_lessons failed');
    return performance.now() - started;
  });
  await client.close();
  return time;
}

for (const size of sizesOr(200, 2000, 20_000)) {
  console.log(`${size.toLocaleString('en')} lessons`);
  const store = committed(library(size));
  const { root } = store;
  report('library list, without an index', command(root, 'library', 'list')());
  const measures = {
    'prompt hook': hook(root, { hook_event_name: 'UserPromptSubmit', prompt: PROMPT }),
    lookup: command(root, 'lookup', '--query', QUERY),
    'context explain': command(root, 'context', 'explain', '--task', QUERY),
    'library list': command(root, 'library', 'list'),
    'library list --json': command(root, 'library', 'list', '--json'),
  };
  for (const [name, measure] of Object.entries(measures)) await compareToReading(name, measure, store, size);
  report('a search through MCP', await search(root));
  await start(root);
  report('the app, start to usable', await medianOf(5, async () => (await start(root)).time));
  report('its memory by then', (await start(root)).megabytes, '', 0, 'MB');
  fs.rmSync(root, { recursive: true });
}

console.log('10,000 pool entries');
const entries = pool(10_000);
await compareToReading('pool list', command(entries.root, 'pool', 'list'), entries, 10_000);

console.log('tool hooks, 200 lessons and 50 constraints');
const { root } = committed(library(200));
const checks = Array.from({ length: 50 }, (_, at) => {
  const regex = at % 2 === 1 && { pattern: `\\bold${at}\\w*\\s*\\(`, syntax: SYNTAX.regex };
  const { record } = checkOf({ ...BLANK_FORM, pattern: `old${at}(`, globs: 'src/*.ts', ...regex });
  return constraintJson(`c${at}`, { status: 'active', ...record });
});
fs.mkdirSync(join(root, '.agents/constraints'));
fs.writeFileSync(join(root, '.agents/constraints/index.json'), JSON.stringify({ constraints: checks }));
const code = fs.readFileSync('src/workspace/workspace.ts', 'utf8');
const writes = (content) => ({
  hook_event_name: 'PreToolUse',
  tool_name: 'Write',
  tool_input: { file_path: 'src/a.ts', content },
});
const reads = (file_path) => ({
  hook_event_name: 'PostToolUse',
  tool_name: 'Read',
  tool_input: { file_path },
});
const [named] = /src\S+\.ts(?=\.$)/.exec(lessonMaker()().body);
const events = {
  'an edit that passes': writes(code),
  'an edit that is refused': writes(`${code}old1();`),
  'a file with a lesson is read': reads(named),
  'a file without one is read': reads('src/other.ts'),
};
for (const [name, event] of Object.entries(events))
  await compareWarm(name, hook(root, event), 'node -e 0', () => timeProcess(['-e', '0']), 41);

console.log('the hook before a command, 50 constraints on commands');
const forbidden = Array.from({ length: 50 }, (_, at) => {
  const pattern = `${['git', 'npm', 'docker', 'make', 'cargo'][at % 5]} old${at} --force`;
  const { record } = checkOf({ ...BLANK_FORM, kind: 'forbid-command', pattern, message: PROMPT });
  return constraintJson(`c${at}`, { status: 'active', ...record });
});
fs.writeFileSync(join(root, '.agents/constraints/index.json'), JSON.stringify({ constraints: forbidden }));
const lines = {
  'a command that passes': 'cd src && CI=1 npm test -- --run 2>&1 | tail -20; git status --short',
  'a command that is refused': 'git add . && git old0 --force',
};
for (const [name, command] of Object.entries(lines)) {
  const event = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } };
  await compareWarm(name, hook(root, event), 'node -e 0', () => timeProcess(['-e', '0']), 41);
}
