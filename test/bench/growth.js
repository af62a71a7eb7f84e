// Large checkouts, long sittings, and how the slow commands grow.

import { execSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { lessonMaker as distinctLessons } from '../support/made-up-lessons.js';
import { BIN, compare, medianOf, onTerminal, report, sandbox, timeProcess } from './harness.js';
import { lessonMaker } from './lessons.js';
import { committed, counted, library, megabytesOf, pool, settled } from './stores.js';

/** A git checkout of this many files, of which one in a thousand is an AGENTS.md. */
function checkout(size) {
  const root = fs.mkdtempSync(join(sandbox, 'checkout-'));
  for (let index = 0; index < size; index++) {
    const folder = join(root, `part${Math.floor(index / 1000)}/${Math.floor(index / 20)}`);
    if (index % 20 === 0) fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(join(folder, index % 1000 === 0 ? 'AGENTS.md' : `${index}.ts`), `- Rule ${index}\n`);
  }
  execSync('git init --quiet && git add --all', { cwd: root });
  return () => timeProcess([BIN, '--root', root, 'library', 'list']);
}

console.log('finding instruction files among 100,000');
await compare('library list', checkout(100_000), 'among 100', checkout(100), 11);

function changedLessons(size) {
  const { root, folder } = committed(library(size));
  for (const name of fs.readdirSync(folder)) fs.appendFileSync(join(folder, name), 'It has changed.\n');
  return () => timeProcess([BIN, '--root', root, 'diff', 'HEAD']);
}
console.log('diff');
report('1,000 edited lessons', await medianOf(7, changedLessons(1000)));

console.log('memory over 5,000 decisions, with 6,000 entries');
// Real wording has copies, which would be asked about.
const deciding = onTerminal([BIN, '--root', pool(6000, distinctLessons()).root]);
await deciding.sinceStart('help');
for (let made = 50; made <= 5000; made += 50) {
  await deciding.until(counted('Pending', 6000 - made), 'x1'.repeat(50));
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
  (command, size, root = pool(size).root) =>
  () =>
    timeProcess([BIN, '--root', root, command]);
for (const command of ['duplicates', 'overlaps', 'conflicts'])
  await compare(command, relating(command, 10_000), 'a tenth as many', relating(command, 1000), 3);
