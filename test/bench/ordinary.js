// What users feel in an ordinary repository: the hooks, the first minute, keys and decisions.

import fs from 'node:fs';
import { join } from 'node:path';
import { BIN, medianOf, onTerminal, report, sandbox } from './harness.js';
import { compareHooks, compareKeys, PROMPT, reads, runs, writes } from './measures.js';
import { MOVED, ordinaryRepository, SIZE } from './ordinary-repository.js';
import { megabytesOf, settled } from './stores.js';

const { root, withLesson, withoutLesson } = ordinaryRepository();
const code = fs.readFileSync('src/workspace/workspace.ts', 'utf8');
const open = () => onTerminal([BIN, '--root', root]);

console.log(
  Object.entries(SIZE)
    .map(([name, size]) => `${size} ${name}`)
    .join(', '),
);
await compareHooks(root, {
  'a file without a lesson is read': reads(withoutLesson),
  'an edit that passes': writes(code),
  'a command that passes': runs('cd src && CI=1 npm test -- --run 2>&1 | tail -20; git status --short'),
  'a file with a lesson is read': reads(withLesson),
  'an edit that is refused': writes(`${code}old0();`),
  'a command that is refused': runs('git add . && npm old1 --force'),
  'a prompt': { hook_event_name: 'UserPromptSubmit', prompt: PROMPT },
});

async function sinceStart(text, before = () => {}) {
  before();
  const app = open();
  const time = await app.sinceStart(text);
  await settled(app);
  await app.quit();
  return time;
}

const forget = () => {
  for (const folder of ['.local', '.cache'])
    fs.rmSync(join(sandbox, folder), { recursive: true, force: true });
};
report('first alert, without any cache', await medianOf(3, () => sinceStart('no longer true', forget)));
report('the app, start to usable', await medianOf(5, () => sinceStart('help')));
report('first alert, later', await medianOf(3, () => sinceStart('no longer true')));

const app = open();
await app.sinceStart('could load later');
await settled(app);
report('memory, once all is read', megabytesOf(app), '', 0, 'MB');

/** A person reads before the next key, which gives the work behind the screen a moment. */
const afterReading = (text, key) => settled(app, 0.25).then(() => app.until(text, key));

await app.until('1 of ', '\r');
await compareKeys('next in the queue', app, (run) => afterReading(`${run + 2} of `, 'n'), 11);
report('a fix in the queue', await medianOf(MOVED - 14, () => afterReading('to undo', 'y')));

await app.until(' 1/', '2');
await compareKeys('key to paint, among the rules', app);
report('keeping a rule', await medianOf(11, () => afterReading('Kept', 'a')));
report(
  'rejecting a rule',
  await medianOf(11, async () => {
    await app.until('too vague', 'x');
    return afterReading('Rejected "', '1');
  }),
);
await app.close();
