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

const sizes =
  process.argv.length > 2 ? process.argv.slice(2).map(Number).filter(Boolean) : [1000, 10_000, 100_000];
const { entryJson, lesson } = await import(await bundle('test/support/builders.ts'));
const minimalList = await bundle('test/bench/minimal-list.jsx');
const TASK = 'flush the webhook queue';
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

const statOf = (app, name) => fs.readFileSync(`/proc/${app.pid}/${name}`, 'utf8');
const megabytesOf = (app) => Number(/VmRSS:\s+(\d+)/.exec(statOf(app, 'status'))[1]) / 1024;

/** The share of one core that it uses over these seconds, in percent. */
async function cpuOver(app, seconds) {
  const ticks = () =>
    statOf(app, 'stat')
      .split(' ')
      .slice(13, 15)
      .reduce((sum, each) => sum + Number(each), 0);
  const before = ticks();
  await sleep(seconds * 1000);
  return (ticks() - before) / seconds;
}

/** Waits for the work behind the screen. */
async function settled(app) {
  while ((await cpuOver(app, 1)) > 5);
}

const pending = (count) => `Pending ${count.toLocaleString('en')}`;

async function sitting(args, size, add) {
  const app = onTerminal(args);
  report('start to all loaded', await app.sinceStart('help'));
  await compareKeys('key to paint, while grouping', app);
  await settled(app);
  await app.until(' 1/', 'g');
  await compareKeys('key to paint', app);
  await app.until('keep the search', '/');
  const query = 'flush the cahce';
  const times = [];
  for (const [index, letter] of [...query].entries())
    times.push(await app.until(`/ ${query.slice(0, index + 1)}`, letter));
  report('search, median key', median(times));
  report('search, slowest key', Math.max(...times));
  await app.until('help', '\x1b');
  await sleep(5000);
  report('idle CPU', await cpuOver(app, 10), '', 0, '%');
  report('memory', megabytesOf(app), '', 0, 'MB');
  const reject = async (run) => {
    await app.until('too vague', 'x');
    return app.until(`${pending(size - run - 1)}]`, '1');
  };
  report('a decision on screen', await medianOf(21, reject));
  report(
    'outside change to screen',
    await medianOf(7, (run) => app.until(pending(size - 20 + run), () => add(`new${run}`))),
  );
  await app.close();
}

console.log('empty');
await compareFirstFrame([BIN, '--root', pool(0).root]);

for (const size of sizes) {
  const { root, folder, add } = pool(size);
  const args = [BIN, '--root', root];
  const runs = size > 10_000 ? 3 : 7;
  console.log(`${size.toLocaleString('en')} entries`);
  await compareFirstFrame(args);
  const reading = () => timeProcess([READ_FILES, folder]);
  await compare(
    'pool list',
    () => timeProcess([...args, 'pool', 'list']),
    'reading and parsing',
    reading,
    runs,
  );
  await compare(
    'context explain',
    () => timeProcess([...args, 'context', 'explain', '--task', TASK]),
    'reading and parsing',
    reading,
    runs,
  );
  await sitting(args, size, add);
  fs.rmSync(root, { recursive: true });
}

console.log('memory over 5,000 decisions, with 6,000 entries');
const deciding = onTerminal([BIN, '--root', pool(6000).root]);
await deciding.sinceStart('help');
for (let made = 50; made <= 5000; made += 50) {
  await deciding.until(`${pending(6000 - made)}]`, 'x1'.repeat(50));
  if (![1000, 3000, 5000].includes(made)) continue;
  await settled(deciding);
  report(`after ${made.toLocaleString('en')}`, megabytesOf(deciding), '', 0, 'MB');
}
await deciding.close();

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
  1,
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
  61,
);

const learnings = library(10_000);
await compare(
  'context explain, 10,000 learnings',
  () => timeProcess([BIN, '--root', learnings, 'context', 'explain', '--task', TASK]),
  'reading',
  () => timeProcess([READ_FILES, join(learnings, '.agents/learnings')]),
  3,
);
const app = onTerminal([BIN, '--root', learnings]);
await app.sinceStart('help');
await settled(app);
await app.until('Given', '4');
await app.until('done', 't');

const keys = [];
for (const [index, letter] of [...TASK].entries())
  keys.push(await app.until(` ${TASK.slice(0, index + 1)}`, letter));
report('retyping, 10,000 learnings: median', median(keys));
report('slowest key', Math.max(...keys));
await app.close();
