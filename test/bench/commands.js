// The hooks, the everyday commands, the MCP server and the app's start, as the store grows.

import fs from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { BIN, env, medianOf, onTerminal, report, sizesOr, timeProcess } from './harness.js';
import { lessonMaker } from './lessons.js';
import { compareWarm, hook, PROMPT } from './measures.js';
import { committed, library, megabytesOf, pool } from './stores.js';

const QUERY = 'retry the database migration';

const command =
  (root, ...words) =>
  () =>
    timeProcess([BIN, '--root', root, ...words]);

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
