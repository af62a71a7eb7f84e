// npm run bench [-- SIZE…]: each figure beside its baseline from the same run.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BIN, bundle, median, medianOf, onTerminal, report, sandbox, timeProcess } from './harness.js';
import { lessonMaker } from './lessons.js';

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000];
const { entryJson } = await import(await bundle('test/support/builders.ts'));
const minimalList = await bundle('test/bench/minimal-list.jsx');
const READ_FILES = 'test/bench/read-files.js';

function pool(size) {
  const root = join(sandbox, `pool-${size}`);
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

const keyToPaint = (app) => medianOf(60, (run) => app.until(` ${run + 2}/`, 'j'));

async function inkBaseline() {
  const app = onTerminal([minimalList]);
  await app.sinceStart(' 1/');
  const key = await keyToPaint(app);
  await app.close();
  return { key, frame: await medianOf(7, () => firstFrame([minimalList], ' 1/')) };
}

async function loading(args) {
  const app = onTerminal(args);
  const frame = await app.sinceStart('Reading');
  const loaded = await app.sinceStart('help');
  await app.close();
  return loaded - frame;
}

async function sitting(args, size, add, ink) {
  const app = onTerminal(args);
  await app.sinceStart('help');
  report('key to paint, just after loading', await keyToPaint(app), 'a minimal Ink list', ink.key);
  await sleep(1000 + size / 2);
  await app.until(' 1/', 'g');
  report('key to paint', await keyToPaint(app), 'a minimal Ink list', ink.key);
  report('a decision on screen', await medianOf(21, (run) => app.until(`Staged ${run + 1} `, 'a')));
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

const ink = await inkBaseline();
console.log('empty');
report(
  'first frame',
  await medianOf(7, () => firstFrame([BIN, '--root', pool(0).root], 'Reading')),
  'a minimal Ink app',
  ink.frame,
);

for (const size of sizes) {
  const { root, folder, add } = pool(size);
  const args = [BIN, '--root', root];
  console.log(`${size.toLocaleString('en')} entries`);
  report('first frame', await medianOf(7, () => firstFrame(args, 'Reading')), 'a minimal Ink app', ink.frame);
  const reading = await medianOf(5, () =>
    Number.parseFloat(execFileSync(process.execPath, [READ_FILES, folder])),
  );
  report('first frame to all loaded', await medianOf(5, () => loading(args)), 'reading and parsing', reading);
  const readingProcess = await medianOf(5, () => timeProcess([READ_FILES, folder]));
  report(
    'pool list',
    await medianOf(5, () => timeProcess([...args, 'pool', 'list'])),
    'a process that only reads',
    readingProcess,
  );
  report('pool show, one full id', await medianOf(5, () => timeProcess([...args, 'pool', 'show', 'e1'])));
  await sitting(args, size, add, ink);
}
