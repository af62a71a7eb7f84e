// npm run bench [-- SIZE…]: each figure beside its baseline from the same run.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  BIN,
  bundle,
  compare,
  median,
  medianOf,
  onTerminal,
  report,
  sandbox,
  timeProcess,
} from './harness.js';
import { lessonMaker } from './lessons.js';

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number).filter(Boolean) : [1000, 10_000];
const { entryJson, lesson } = await import(await bundle('test/support/builders.ts'));
const minimalList = await bundle('test/bench/minimal-list.jsx');
const READ_FILES = 'test/bench/read-files.js';

function pool(size) {
  const root = fs.mkdtempSync(join(sandbox, 'pool-'));
  const folder = join(root, '.agents/pool/pending');
  fs.mkdirSync(folder, { recursive: true });
  const next = lessonMaker();
  const add = (id) =>
    fs.writeFileSync(join(folder, `${id}.json`), JSON.stringify(entryJson(id, next()), null, 2));
  for (let index = 0; index < size; index++) add(`e${index}`);
  return { root, folder, add };
}

async function firstFrame(args, text) {
  const app = onTerminal(args);
  const time = await app.sinceStart(text);
  await app.close();
  return time;
}

const compareFirstFrame = (args) =>
  compare(
    'first frame',
    () => firstFrame(args, 'Reading'),
    'a minimal Ink app',
    () => firstFrame([minimalList], ' 1/'),
  );

async function compareKeys(name, app) {
  const list = onTerminal([minimalList]);
  await list.sinceStart(' 1/');
  const down = (program) => (run) => program.until(` ${run + 2}/`, 'j');
  await compare(name, down(app), 'a minimal Ink list', down(list), 60);
  await list.close();
}

async function loading(args) {
  const app = onTerminal(args);
  const frame = await app.sinceStart('Reading');
  const loaded = await app.sinceStart('help');
  await app.close();
  return loaded - frame;
}

async function sitting(args, size, add) {
  const app = onTerminal(args);
  await app.sinceStart('help');
  await compareKeys('key to paint, just after loading', app);
  await sleep(1000 + size / 2);
  await app.until(' 1/', 'g');
  await compareKeys('key to paint', app);
  report(
    'a decision on screen',
    await medianOf(21, (run) => app.until(`Pending ${(size - run - 1).toLocaleString('en')}]`, 'x1')),
  );
  await app.until('keep the search', '/');
  const query = 'flush the cahce';
  const times = [];
  for (const [index, letter] of [...query].entries())
    times.push(await app.until(`/ ${query.slice(0, index + 1)}`, letter));
  report('search, median key', median(times));
  report('search, slowest key', Math.max(...times));
  await app.until('help', '\x1b');
  const pending = (count) => `Pending ${count.toLocaleString('en')}`;
  report(
    'outside change to screen',
    await medianOf(7, (run) => app.until(pending(size - 20 + run), () => add(`new${run}`))),
  );
  if (process.platform === 'linux') {
    const status = fs.readFileSync(`/proc/${app.pid}/status`, 'utf8');
    report('memory', Number(/VmRSS:\s+(\d+)/.exec(status)[1]) / 1024, '', 0, 'MB');
  }
  await app.close();
}

const screenful = [BIN, '--root', pool(40).root];

console.log('empty');
await compareFirstFrame([BIN, '--root', pool(0).root]);

for (const size of sizes) {
  const { root, folder, add } = pool(size);
  const args = [BIN, '--root', root];
  console.log(`${size.toLocaleString('en')} entries`);
  await compareFirstFrame(args);
  const reading = () => Number.parseFloat(execFileSync(process.execPath, [READ_FILES, folder]));
  await compare('first frame to all loaded', () => loading(args), 'reading and parsing', reading);
  await compare(
    'the same, less drawing a screen',
    async () => (await loading(args)) - (await loading(screenful)),
    'reading and parsing',
    reading,
  );
  await compare(
    'pool list',
    () => timeProcess([...args, 'pool', 'list']),
    'a process that only reads',
    () => timeProcess([READ_FILES, folder]),
  );
  report('pool show, one full id', await medianOf(5, () => timeProcess([...args, 'pool', 'show', 'e1'])));
  await sitting(args, size, add);
}

function cataloguing(size) {
  const root = fs.mkdtempSync(join(sandbox, 'notes-'));
  const next = lessonMaker();
  fs.mkdirSync(join(root, '.agents/retros'), { recursive: true });
  for (let note = 0; note < size / 20; note++) {
    const items = Array.from({ length: 20 }, next).map(({ title, body }) => `- **${title}.** ${body}`);
    fs.writeFileSync(join(root, `.agents/retros/${note}.md`), ['## Learnings', ...items].join('\n'));
  }
  return timeProcess([BIN, '--root', root, 'curate']);
}

console.log('growth from 1,000 to 10,000');
await compare(
  'curate: catalog, index, score',
  () => cataloguing(10_000),
  'a tenth as many',
  () => cataloguing(1000),
  3,
);
const relating =
  (size, root = pool(size).root) =>
  () =>
    timeProcess([BIN, '--root', root, 'duplicates']);
await compare('groups and conflicts', relating(10_000), 'a tenth as many', relating(1000), 3);

function library(size) {
  const root = fs.mkdtempSync(join(sandbox, 'library-'));
  const next = lessonMaker();
  fs.mkdirSync(join(root, '.agents/learnings'), { recursive: true });
  for (let index = 0; index < size; index++) {
    const { title, body } = next();
    for (const [path, text] of Object.entries(lesson(`l${index}`, body, { title })))
      fs.writeFileSync(join(root, path), text);
  }
  return root;
}

console.log('context');
const cwd = library(200);
const event = (run) =>
  JSON.stringify({
    hook_event_name: 'UserPromptSubmit',
    session_id: `s${run}`,
    cwd,
    prompt: 'flush the webhook queue before the migration',
  });
await compare(
  'hook, 200 learnings',
  (run) => timeProcess([BIN, 'hook'], { input: event(run) }),
  'node -e 0',
  () => timeProcess(['-e', '0']),
  15,
);

const app = onTerminal([BIN, '--root', library(10_000)]);
await app.sinceStart('help');
await sleep(8000);
await app.until('Given', '4');
await app.until('done', 't');
const task = 'flush the webhook queue';
const keys = [];
for (const [index, letter] of [...task].entries())
  keys.push(await app.until(` ${task.slice(0, index + 1)}`, letter));
report('retyping, 10,000 learnings: median', median(keys));
report('slowest key', Math.max(...keys));
await app.close();
