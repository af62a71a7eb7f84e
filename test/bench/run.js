import { execSync } from 'node:child_process';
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
const { BLANK_FORM, checkOf, SYNTAX } = await import(await bundle('src/rules/constraints/form.ts'));
const { constraintJson, entryJson, lesson } = await import(await bundle('test/support/builders.ts'));
const minimalList = await bundle('test/bench/minimal-list.jsx');
const TASK = 'flush the webhook queue';
const READ_FILES = 'test/bench/read-files.js';

/** A store of this many items in one folder. `fileOf` gives an item's name and text. */
function storeOf(place, size, fileOf) {
  const root = fs.mkdtempSync(join(sandbox, 'store-'));
  const folder = join(root, '.agents', place);
  fs.mkdirSync(folder, { recursive: true });
  const next = lessonMaker();
  const add = (id) => {
    const [name, text] = fileOf(id, next());
    fs.writeFileSync(join(folder, name), text);
  };
  for (let index = 0; index < size; index++) add(`e${index}`);
  return { root, folder, add };
}

const pool = (size) =>
  storeOf('pool/pending', size, (id, words) => [`${id}.json`, JSON.stringify(entryJson(id, words), null, 2)]);

const library = (size) =>
  storeOf('learnings', size, (id, { title, body }) => [
    `${id}.md`,
    Object.values(lesson(id, body, { title }))[0],
  ]);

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

const counted = (tab, count) => `${tab} ${count.toLocaleString('en')}]`;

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
  await app.until(' 1/', 'g');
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

async function compareCommand(name, words, { root, folder }, size) {
  const reading = () => timeProcess([READ_FILES, folder]);
  await compare(
    name,
    () => timeProcess([BIN, '--root', root, ...words]),
    'reading the files',
    reading,
    Math.max(5, Math.min(21, 110_000 / size)),
  );
}

const EXPLAIN = ['context', 'explain', '--task', TASK];

console.log('empty');
await compareFirstFrame([BIN, '--root', pool(0).root]);

for (const size of sizes) {
  console.log(`${size.toLocaleString('en')} pool entries`);
  const entries = pool(size);
  await compareFirstFrame([BIN, '--root', entries.root]);
  await compareCommand('pool list', ['pool', 'list'], entries, size);
  await compareCommand('context explain', EXPLAIN, entries, size);
  await (await sitting(entries, size, { tab: 'Pending', yes: 'p', answer: 'Promoted' })).close();
  fs.rmSync(entries.root, { recursive: true });

  console.log(`${size.toLocaleString('en')} live lessons`);
  const lessons = library(size);
  await compareCommand('context explain', EXPLAIN, lessons, size);
  const app = await sitting(lessons, size, { tab: 'Live', yes: 'a', answer: 'Kept' });
  await app.until('Given', '4');
  await app.until('done', 't');
  await typing('retyping the task', app, TASK, ' ');
  await app.close();
  fs.rmSync(lessons.root, { recursive: true });
}

console.log('200 rules in one CLAUDE.md');
const guide = fs.mkdtempSync(join(sandbox, 'guide-'));
const rules = Array.from({ length: 200 }, lessonMaker()).map(
  ({ title, body }, at) => `${at % 8 === 0 ? `\n## Part ${at}\n\n` : ''}- ${title}. ${body.slice(0, 120)}\n`,
);
fs.writeFileSync(join(guide, 'CLAUDE.md'), rules.join(''));
const reading = onTerminal([BIN, '--root', guide]);
report('start to the Overview', await reading.sinceStart('not yet reviewed'));
await reading.until('[Live', '2');
await settled(reading);
await compareKeys('key to paint', reading);
await reading.close();

if (process.argv.length > 2) process.exit();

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

/** Each commit changes three of 2,000 files and removes a fourth. CLAUDE.md names 200 of those. */
function longHistory(commits) {
  const root = fs.mkdtempSync(join(sandbox, 'history-'));
  const file = (path, text) => `M 644 inline ${path}\ndata ${text.length}\n${text}\n`;
  const rules = Array.from({ length: 200 }, (_, at) => `- See \`src/old/${at * 50}.ts\`.\n`).join('');
  const input = Array.from({ length: commits }, (_, at) =>
    [
      `commit refs/heads/main\ncommitter a <a@example.com> ${1e9 + at} +0000\ndata 6\nchange\n`,
      ...[0, 1, 2].map((n) => file(`src/${(at + n) % 40}/${(at * 3 + n) % 2000}.ts`, `${at}`)),
      file(`src/old/${at}.ts`, `file ${at}`),
      at === 0 ? file('CLAUDE.md', rules) : `D src/old/${at - 1}.ts\n`,
    ].join(''),
  ).join('');
  execSync('git init --quiet -b main && git fast-import --quiet && git reset --quiet --hard', {
    cwd: root,
    input,
  });
  return () => timeProcess([BIN, '--root', root, 'audit'], { exitCode: 1 });
}

console.log('audit with 10,000 commits');
const auditing = longHistory(10_000);
report('the first', await auditing());
report('a later one', await medianOf(11, auditing));

function changedLessons(size) {
  const { root, folder } = library(size);
  execSync(
    'git init --quiet && git add --all && git -c user.name=a -c user.email=a@example.com commit -qm a',
    { cwd: root },
  );
  for (const name of fs.readdirSync(folder)) fs.appendFileSync(join(folder, name), 'It has changed.\n');
  return () => timeProcess([BIN, '--root', root, 'diff', 'HEAD']);
}
console.log('diff');
report('1,000 edited lessons', await medianOf(7, changedLessons(1000)));

console.log('memory over 5,000 decisions, with 6,000 entries');
const deciding = onTerminal([BIN, '--root', pool(6000).root]);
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
for (const command of ['duplicates', 'overlaps'])
  await compare(command, relating(command, 10_000), 'a tenth as many', relating(command, 1000), 3);

console.log('context');
const cwd = library(200).root;
const PROMPT = {
  hook_event_name: 'UserPromptSubmit',
  prompt: 'flush the webhook queue before the migration',
};
const reads = (path) => ({
  hook_event_name: 'PostToolUse',
  tool_name: 'Read',
  tool_input: { file_path: path },
});
const compareHook = (name, event = PROMPT) =>
  compare(
    name,
    (run) =>
      timeProcess([BIN, 'hook'], { input: JSON.stringify({ ...event, cwd, session_id: `${name} ${run}` }) }),
    'node -e 0',
    () => timeProcess(['-e', '0']),
    61,
  );
await compareHook('prompt hook, 200 learnings');
const [named] = /src\S+\.ts/.exec(JSON.stringify(Array.from({ length: 200 }, lessonMaker())));
await compareHook('tool hook, a file with a lesson', reads(named));
await compareHook('tool hook, a file without', reads('src/other.ts'));
const checks = Array.from({ length: 50 }, (_, at) => {
  const regex = at % 2 === 1 && { pattern: `\\bold${at}\\w*\\s*\\(`, syntax: SYNTAX.regex };
  const { record } = checkOf({ ...BLANK_FORM, pattern: `old${at}(`, globs: 'src/*.ts', ...regex });
  return constraintJson(`c${at}`, { status: 'active', ...record });
});
fs.mkdirSync(join(cwd, '.agents/constraints'));
fs.writeFileSync(join(cwd, '.agents/constraints/index.json'), JSON.stringify({ constraints: checks }));
const content = fs.readFileSync('src/workspace/workspace.ts', 'utf8');
await compareHook('an edit, 50 constraints', {
  hook_event_name: 'PreToolUse',
  tool_name: 'Write',
  tool_input: { file_path: 'src/a.ts', content },
});
const rejectedFolder = join(cwd, '.agents/pool/rejected');
fs.mkdirSync(rejectedFolder, { recursive: true });
// The first texts are those of the learnings.
for (const [index, words] of Array.from({ length: 1200 }, lessonMaker()).slice(200).entries()) {
  const json = entryJson(`r${index}`, { ...words, status: 'rejected', rejection: { reason: 'wrong' } });
  fs.writeFileSync(join(rejectedFolder, `r${index}.json`), JSON.stringify(json, null, 2));
}
await compareHook('and 1,000 rejected entries');
