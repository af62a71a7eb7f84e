// npm run soak [-- KILLS [SECONDS]]: real kills timed into commits, then processes that race. Ends with 1 at the first fault.

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { killInAsking } from './asking.js';
import { killDuring, workspaceAt } from './killing.js';
import { killInRedactions } from './redactions.js';
import { killInSharedFiles } from './shared-files.js';
import { makeStore, pick } from './store.js';
import { killInWholeChanges } from './whole-changes.js';

const [kills = 1000, seconds = 60] = process.argv.slice(2).map(Number);

const MOVES = [
  ['pool/pending', 'reject', '--reason', 'wrong'],
  ['pool/pending', 'stage'],
  ['pool/staged', 'reject', '--reason', 'wrong'],
  ['pool/rejected', 'restore'],
  ['pool/rejected', 'restore'],
  ['learnings', 'reject', '--reason', 'wrong'],
];

function someDecision(lessons, most) {
  const unreviewed = lessons.filter(
    ({ folder, text }) => folder === 'pool/pending' && !text.includes('"approved": true'),
  );
  if (Math.random() < 0.1 && unreviewed.length > 0)
    return { args: ['pool', 'approve', pick(unreviewed).id], count: 1 };
  const approved = lessons.filter(
    ({ text, folder }) => folder === 'pool/staged' && text.includes('"approved": true'),
  );
  if (Math.random() < 0.2 && approved.length > 0)
    return { args: ['pool', 'promote', pick(approved).id], count: 1 };
  const [from, verb, ...options] = pick(
    MOVES.filter(([folder]) => lessons.some((lesson) => lesson.folder === folder)),
  );
  const ids = new Set(
    Array.from({ length: most }, () => pick(lessons.filter(({ folder }) => folder === from)).id),
  );
  return { args: ['pool', verb, ...ids, ...options], count: ids.size };
}

async function killing() {
  const store = makeStore(60);
  const workspace = workspaceAt(store.root);
  const undone = [];
  const tally = { single: 0, bulk: 0, undo: 0, 'mid-commit': 0 };
  for (let attempts = 0; tally.single + tally.bulk + tally.undo < kills; attempts++) {
    assert.ok(attempts < 10 * kills, 'too few kills arrive in time');
    const before = store.read();
    const kind = pick(undone.length > 0 ? ['single', 'bulk', 'undo'] : ['single', 'bulk']);
    const { args, count } =
      kind === 'undo' ? { args: ['undo'] } : someDecision(before, kind === 'bulk' ? 8 : 1);
    const { wasKilled, wasMidCommit } = await killDuring(
      workspace,
      store.start(args),
      kind === 'single' ? 5 : 15,
    );
    tally[kind] += Number(wasKilled);
    tally['mid-commit'] += Number(wasMidCommit);
    const after = store.read();
    store.checkChain(after);
    const changed = after.filter((lesson, number) => !isDeepStrictEqual(lesson, before[number])).length;
    if (changed === 0) continue;
    if (kind === 'undo') assert.deepEqual(after, undone.pop(), 'an undo did not bring the bytes back');
    else {
      assert.equal(changed, count, 'a decision is half done');
      // Older ones may have left the journal.
      undone.splice(0, undone.push(before) - 50);
    }
  }
  console.log(
    `${kills} kills: ${tally.single} in decisions, ${tally.bulk} in bulk decisions, ${tally.undo} in undos; ${tally['mid-commit']} left a commit to finish`,
  );
}

async function racing() {
  const store = makeStore(20);
  const until = performance.now() + seconds * 1000;
  const tally = { made: 0, refused: 0, written: 0 };
  async function decide() {
    while (performance.now() < until) {
      // Few ids, so that the four often want the same one.
      const ids = Array.from({ length: pick([1, 1, 3]) }, () => `e${Math.floor(Math.random() * 12)}`);
      const args = pick([
        ['pool', 'approve', ids[0]],
        ['pool', 'reject', ...ids, '--reason', 'wrong'],
        ['pool', 'restore', ...ids],
        ['pool', 'object', ids[0]],
        ['undo'],
      ]);
      const { status, stderr } = await store.start(args).ended;
      assert.ok(status <= 1 && !stderr.includes('fault in assay'), stderr);
      tally[status === 0 ? 'made' : 'refused']++;
    }
  }
  async function write() {
    for (; performance.now() < until; tally.written++) {
      store.add();
      await sleep(50);
    }
  }
  await Promise.all([decide(), decide(), decide(), decide(), write()]);
  store.checkChain(store.read());
  assert.equal((await store.start(['doctor']).ended).status, 0);
  console.log(
    `${seconds} s of four deciding and one writing: ${tally.made} decisions made, ${tally.refused} refused, ${tally.written} entries written`,
  );
}

await killing();
await killInSharedFiles(Math.ceil(kills / 4));
await killInWholeChanges(Math.ceil(kills / 4));
await killInAsking(Math.ceil(kills / 16));
await killInRedactions(Math.ceil(kills / 16));
await racing();
console.log('Nothing was lost, doubled or half written.');
