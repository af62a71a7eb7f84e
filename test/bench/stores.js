// The stores that are measured, and what a running app takes.

import { execSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { bundle, sandbox } from './harness.js';
import { lessonMaker } from './lessons.js';

const { entryJson, lesson } = await import(await bundle('test/support/builders.ts'));

/** A store of this many items in one folder. `fileOf` gives an item's name and text. */
function storeOf(place, size, fileOf, next = lessonMaker()) {
  const root = fs.mkdtempSync(join(sandbox, 'store-'));
  const folder = join(root, '.agents', place);
  fs.mkdirSync(folder, { recursive: true });
  const add = (id) => {
    const [name, text] = fileOf(id, next());
    fs.writeFileSync(join(folder, name), text);
  };
  for (let index = 0; index < size; index++) add(`e${index}`);
  return { root, folder, add };
}

export const pool = (size, next) =>
  storeOf(
    'pool/pending',
    size,
    (id, words) => [`${id}.json`, JSON.stringify(entryJson(id, words), null, 2)],
    next,
  );

export const library = (size) =>
  storeOf('learnings', size, (id, { title, body }) => [
    `${id}.md`,
    Object.values(lesson(id, body, { title }))[0],
  ]);

export function committed(store) {
  execSync(
    'git init --quiet && git add --all && git -c user.name=a -c user.email=a@example.com commit -qm a',
    { cwd: store.root },
  );
  return store;
}

const statOf = (app, name) => fs.readFileSync(`/proc/${app.pid}/${name}`, 'utf8');
export const megabytesOf = (app) => Number(/VmRSS:\s+(\d+)/.exec(statOf(app, 'status'))[1]) / 1024;

/** The share of one core that it uses over these seconds, in percent. */
export async function cpuOver(app, seconds) {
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
export async function settled(app, seconds = 1) {
  while ((await cpuOver(app, seconds)) > 5);
}

export const counted = (tab, count) => `${tab} ${count.toLocaleString('en')}]`;
