// Records what a release stores and answers, for release.test.ts. Build the release first:
//   node test/compatibility/record.js CHECKOUT test/compatibility/releases/COMMIT.json

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { build } from 'esbuild';
import { bundleOptions } from '../../scripts/bundle-options.js';
import { commandTree, filesUnder, keysOf, placeholdersFor, replacing } from './recording.js';
import { DECISIONS, PERSONAL_FILES, QUESTIONS, TEAM_FILES } from './scenario.js';

const [checkout, output] = process.argv.slice(2).map((path) => resolve(path));
const bin = join(checkout, 'dist/assay.js');
const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'assay-release-')));
const [root, home] = [join(folder, 'shop'), join(folder, 'home')];
const placeholders = placeholdersFor(root, home, bin);
const filled = replacing(Object.entries(placeholders));
const blanked = replacing(Object.entries(placeholders).map((pair) => pair.reverse()));
// A cache belongs to one build, and is no part of what was stored.
const env = {
  PATH: process.env.PATH,
  HOME: home,
  XDG_CACHE_HOME: join(folder, 'cache'),
  ASSAY_NOW: '2026-06-15T12:00:00Z',
};

const run = (args, cwd = root) => spawnSync(process.execPath, [bin, ...args], { cwd, env, encoding: 'utf8' });

function answer(...args) {
  const { status, stdout, stderr } = run([...args, '--json']);
  if (status !== 0) throw new Error(`assay ${args.join(' ')}: ${stderr}`);
  return JSON.parse(stdout);
}

function write(path, content) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, content);
}

const stored = () =>
  Object.fromEntries(
    Object.entries({ ...filesUnder(root), ...filesUnder(home) }).map((pair) => pair.map(blanked)),
  );

/** Takes a look that may change things, and then puts every file back. */
function aside(look) {
  const copy = `${folder}-copy`;
  fs.cpSync(folder, copy, { recursive: true });
  const result = look();
  fs.rmSync(folder, { recursive: true });
  fs.renameSync(copy, folder);
  return result;
}

run(['demo', root], folder);
fs.rmSync(join(root, '.git'), { recursive: true });
for (const [path, content] of Object.entries(TEAM_FILES)) write(join(root, path), content);
for (const [path, content] of Object.entries(PERSONAL_FILES)) write(filled(path), content);
for (const args of DECISIONS) answer(...args, '--yes');

const files = stored();
const listed = Object.fromEntries(
  ['pool', 'library', 'constraint'].map((area) => [
    area,
    answer(area, 'list').items.map(({ id, status, review }) => ({ id, status, review })),
  ]),
);
const log = answer('log').items.map(({ id, action, summary }) => ({ id, action, summary }));

const undone = aside(() => {
  for (const _ of log) answer('undo', '--yes');
  const after = stored();
  const changed = Object.keys({ ...files, ...after }).filter((path) => files[path] !== after[path]);
  const isLog = (path) => path.endsWith('chain.jsonl') || path.includes('/journal/');
  return Object.fromEntries(
    changed.filter((path) => !isLog(path)).map((path) => [path, after[path] ?? null]),
  );
});

const answers = aside(() =>
  QUESTIONS.map((args) => {
    const { status, stdout } = run(['--json', ...args]);
    return { args, status, keys: keysOf(JSON.parse(stdout)).join(',') };
  }),
);

const installed = aside(() => {
  spawnSync('git', ['init'], { cwd: root, env });
  answer('init', '--yes');
  const paths = ['.claude/settings.json', '.git/hooks/pre-commit'];
  return Object.fromEntries(
    paths.map((path) => [path, blanked(fs.readFileSync(join(root, path), 'latin1'))]),
  );
});

/** Each action's id, keys and screens. */
async function recordKeys() {
  const outfile = join(folder, 'table.mjs');
  await build({ ...bundleOptions, entryPoints: [join(checkout, 'src/app/keys/table.ts')], outfile });
  const { ALL_ACTIONS } = await import(outfile);
  return ALL_ACTIONS.map(({ id, keys, screens = [] }) => [id, keys.join('|'), ...screens].join('\t'));
}

const commands = commandTree((words) => run([...words, '--help']).stdout);
const recording = { commands, answers, files, listed, log, undone, installed, keys: await recordKeys() };
write(output, `${JSON.stringify(recording, null, 2)}\n`);
fs.rmSync(folder, { recursive: true });
