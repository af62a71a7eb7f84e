// The app in a 120×36 pseudo-terminal.

import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { BIN, compare, median, medianOf, onTerminal, report, sizesOr } from './harness.js';
import { atRow, compareKeys, minimalList } from './measures.js';
import { counted, cpuOver, library, megabytesOf, pool, settled } from './stores.js';

const TASK = 'flush the webhook queue';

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

async function typing(name, app, text, shown) {
  const times = [];
  for (const [index, letter] of [...text].entries())
    times.push(await app.until(`${shown}${text.slice(0, index + 1)}`, letter));
  report(`${name}, median key`, median(times));
  report(`${name}, slowest key`, Math.max(...times));
}

/** `tab` counts the items, and `yes` is the key that says yes to one, with what the screen answers. */
async function sitting({ root, add }, size, { tab, yes, answer }) {
  const app = onTerminal([BIN, '--root', root]);
  const started = performance.now();
  report('start to all loaded', await app.sinceStart('help'));
  if (tab === 'Live') await app.until('[Live', '2');
  await compareKeys('key to paint, while grouping', app);
  await settled(app);
  report('start to copies found', performance.now() - started);
  await app.until(atRow(1), 'g');
  await compareKeys('key to paint', app);
  await app.until('keep the search', '/');
  await typing('search', app, 'flush the cahce', '/ ');
  await app.until('help', '\x1b');
  await sleep(5000);
  report('idle CPU', await cpuOver(app, 10), '', 0, '%');
  report('memory', megabytesOf(app), '', 0, 'MB');
  const reject = async (run) => {
    await app.until('too vague', 'x');
    return app.until(counted(tab, size - run - 1), '1');
  };
  report('a rejection on screen', await medianOf(21, reject));
  report(
    'outside change to screen',
    await medianOf(7, (run) => app.until(counted(tab, size - 20 + run), () => add(`new${run}`))),
  );
  report(`${yes} on screen`, await medianOf(21, () => app.until(answer, yes)));
  const decidedAt = performance.now();
  await settled(app);
  report('from then to copies found again', performance.now() - decidedAt);
  return app;
}

console.log('empty');
await compareFirstFrame([BIN, '--root', pool(0).root]);

for (const size of sizesOr(1000, 10_000)) {
  console.log(`${size.toLocaleString('en')} pool entries`);
  const entries = pool(size);
  await compareFirstFrame([BIN, '--root', entries.root]);
  await (await sitting(entries, size, { tab: 'Pending', yes: 'p', answer: 'Promoted' })).close();
  fs.rmSync(entries.root, { recursive: true });

  console.log(`${size.toLocaleString('en')} live lessons`);
  const lessons = library(size);
  const app = await sitting(lessons, size, { tab: 'Live', yes: 'a', answer: 'Kept' });
  await app.until('Loaded', '4');
  await app.until('done', 't');
  await typing('retyping the task', app, TASK, ' ');
  await app.close();
  fs.rmSync(lessons.root, { recursive: true });
}
