// Kills in changes to files that hold many records: the constraint index, marks, exports, the other stores and the work queue.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { bundle, sandbox } from '../bench/harness.js';
import { bytesIn, killDuring, start, succeedIn, workspaceAt } from './killing.js';
import { pick } from './store.js';

const { constraintJson, constraints, lesson } = await import(await bundle('test/support/builders.ts'));
const NAMES = ['a', 'b', 'c', 'd'];
const QUEUE = '.agents/rpi/next-work.jsonl';

const jsonLines = (recordOf) => NAMES.map((name) => `${JSON.stringify(recordOf(name))}\n`).join('');

function makeRepository() {
  const root = fs.realpathSync(fs.mkdtempSync(join(sandbox, 'shared-')));
  const memory = join(sandbox, '.claude/projects', root.replace(/[^a-z\d]/gi, '-'), 'memory');
  const gstack = join(sandbox, '.gstack/projects', root.split('/').at(-1));
  const files = Object.assign(
    constraints(...NAMES.map((name) => constraintJson(name))),
    ...NAMES.map((name) => ({
      ...lesson(name),
      [`${memory}/${name}.md`]: `Memory ${name} says something.\n`,
    })),
    {
      'AGENTS.md': '# Rules\n',
      '.context/learnings.json': JSON.stringify(
        NAMES.map((name) => ({ id: `learn-${name}`, key: name, insight: `Record ${name} holds.` })),
        null,
        2,
      ),
      [`${memory}/MEMORY.md`]: NAMES.map((name) => `- [${name}](${name}.md)\n`).join(''),
      [`${gstack}/learnings.jsonl`]: jsonLines((key) => ({
        key,
        type: 'tool',
        insight: `Row ${key} holds.`,
      })),
      [QUEUE]: jsonLines((name) => ({
        source_epic: name,
        items: [{ id: `work-${name}`, title: `Do ${name}` }],
      })),
    },
  );
  for (const [name, text] of Object.entries(files)) {
    const path = name.startsWith('/') ? name : join(root, name);
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, text);
  }
  return { root, folders: [root, memory, gstack] };
}

function someDecision() {
  const names = [...new Set([pick(NAMES), pick(NAMES)])];
  const among = (prefix) => names.map((name) => prefix + name);
  return pick([
    ['constraint', pick(['activate', 'retire']), ...names],
    ['library', 'keep', ...among('learnings/')],
    [
      'library',
      'reject',
      ...among(pick(['learnings/', 'learn/learn-', 'claude/', 'gstack/'])),
      '--reason',
      'wrong',
    ],
  ]);
}

export async function killInSharedFiles(kills) {
  const { root, folders } = makeRepository();
  const workspace = workspaceAt(root);
  const succeed = (...args) => succeedIn(root, args);
  const claims = () =>
    fs
      .readFileSync(join(root, QUEUE), 'utf8')
      .trim()
      .split(/\s*\n\s*/)
      .map((line) => JSON.parse(line).items[0].claim_status === 'in_progress');
  await succeed('context', 'export');
  await succeed('learn', 'export');

  const tally = { killed: 0, midCommit: 0 };
  for (let attempts = 0; tally.killed < kills; attempts++) {
    assert.ok(attempts < 10 * kills, 'too few kills arrive in time');
    const [before, claimed, item] = [bytesIn(folders), claims(), pick([...NAMES.keys()])];
    const isWork = Math.random() < 0.25;
    const args = isWork
      ? ['work', claimed[item] ? 'release' : 'claim', `work-${NAMES[item]}`]
      : someDecision();
    const { wasKilled, wasMidCommit } = await killDuring(workspace, start(root, args), 15);
    tally.killed += Number(wasKilled);
    tally.midCommit += Number(wasMidCommit);
    assert.deepEqual(claims().with(item, claimed[item]), claimed, 'another item of the queue has changed');
    // An undo is refused unless every step of the decision stands.
    if (!isDeepStrictEqual(bytesIn(folders), before)) await succeed('undo');
    assert.deepEqual(bytesIn(folders), before, `the undo of ${args.join(' ')} did not bring the bytes back`);
  }
  await succeed('doctor');
  console.log(`${kills} kills in changes to shared files; ${tally.midCommit} left a commit to finish`);
}
