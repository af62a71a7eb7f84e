import fs from 'node:fs';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { LIMITS } from '../../src/lib/base/limits.ts';
import { planDecision, whyNot } from '../../src/rules/review/decision.ts';
import { historyOf, planReversal } from '../../src/rules/upkeep/undo.ts';
import { formatOf } from '../../src/snapshot/record-formats.ts';
import { itemsOf } from '../../src/snapshot/snapshot.ts';
import { skippedByAo } from '../support/ao-reader.ts';
import { constraintJson, constraints, entries, entry, lesson, poolPath } from '../support/builders.ts';
import { ACTOR, preloading, repository } from '../support/repository.ts';
import { runs, scaled } from '../support/search.ts';

const WRITES = ['mkdirSync', 'writeFileSync', 'fchmodSync', 'fsyncSync', 'renameSync', 'unlinkSync'];

const STORE = {
  ...entries('a', 'b'),
  ...entry('c', { tier: 'gold' }),
  ...lesson('x'),
  ...lesson('y'),
  ...constraints(constraintJson('c1'), constraintJson('c2')),
};

const INTENTS = [
  ...['approve', 'stage', 'promote', 'object', 'restore', 'keep', 'activate', 'retire'].map((verb) => ({
    verb,
  })),
  { verb: 'reject', reason: { code: 'wrong', detail: '' } },
];

afterEach(() => vi.restoreAllMocks());

/** Fails the nth write, halfway through if it can. A lasting failure fails every later write too. */
function injectFailure({ at, lasts }) {
  let count = 0;
  for (const name of WRITES) {
    const real = fs[name];
    vi.spyOn(fs, name).mockImplementation((...args) => {
      // A real death would release the locks; this process lives on, so it must be let do so.
      const isUnlock = name === 'unlinkSync' && /\/lock\/|compile\.lock/.test(args[0]);
      if (isUnlock || ++count < at || (count > at && !lasts)) return real(...args);
      if (name === 'writeFileSync' && typeof args[0] === 'number' && count === at)
        real(args[0], args[1].subarray(0, args[1].length >> 1));
      throw Object.assign(new Error('injected'), { code: 'ENOSPC' });
    });
  }
  return () => count >= at;
}

function filesAfter(files, plan) {
  const result = { ...files };
  for (const step of plan.steps.filter(({ kind }) => kind !== 'append')) {
    const text =
      step.kind === 'file' ? step.after?.text : formatOf(step).write(result[step.path] ?? null, step.changes);
    if (text == null) delete result[step.path];
    else result[step.path] = text;
  }
  return result;
}

function planFor(workspace, { action, picks }) {
  const { snapshot, journal } = workspace;
  if (typeof action === 'string') {
    const decision = historyOf(journal.headers())[action === 'undo' ? 'nextUndo' : 'nextRedo'];
    return decision && planReversal(action, decision, journal.stepsOf(decision.id), ACTOR);
  }
  const possible = itemsOf(snapshot).filter((item) => !whyNot(snapshot, action.verb, item, 'screen'));
  return (
    possible.length > 0 &&
    planDecision(snapshot, action, [...new Set(picks.map((pick) => possible[pick % possible.length]))], ACTOR)
  );
}

/** Commits under a failure, starts again, and checks that the plan happened wholly or not at all. */
async function attempt(repo, move, failure) {
  const workspace = await repo.open();
  const plan = planFor(workspace, move);
  if (!plan) return false;
  const before = repo.bytes();
  const recorded = workspace.journal.headers().length;
  const hasFailed = failure ? injectFailure(failure) : () => false;
  const error = await workspace.commit(plan, ACTOR).then(
    () => null,
    (thrown) => thrown,
  );
  vi.restoreAllMocks();
  if (error) expect(error.message).toContain('the disk is full');

  const restarted = await repo.open();
  const header = restarted.journal.headers()[recorded];
  expect(repo.bytes()).toEqual(header ? filesAfter(before, plan) : before);
  expect(Boolean(header)).toBe(!error?.message.includes('Nothing was changed'));
  expect(restarted.problems()).toEqual([]);
  expect(skippedByAo(repo)).toEqual([]);
  const logged = plan.steps.flatMap((step) => step.lines ?? []).length;
  if (header && logged)
    expect(repo.read('.agents/pool/chain.jsonl').split(`"plan":"${header.id}"}`)).toHaveLength(logged + 1);
  return hasFailed();
}

describe('failures at every write', () => {
  test.each(INTENTS.flatMap((intent) => [false, true].map((lasts) => [intent.verb, lasts, intent])))(
    '%s, lasting: %s',
    async (_, lasts, action) => {
      let at = 0;
      let hasFailed = true;
      while (hasFailed) {
        const repo = repository({ ...STORE, ...entry('d', { status: 'rejected' }) });
        hasFailed = await attempt(repo, { action, picks: [0, 4] }, { at: ++at, lasts });
      }
      expect(at).toBeGreaterThan(8);
    },
  );

  test('random decisions, undos and failures lose nothing, and undoing them all gives back the first bytes', async () => {
    const move = fc.record({
      action: fc.constantFrom(...INTENTS, 'undo', 'undo', 'redo'),
      picks: fc.array(fc.nat(9), { minLength: 1, maxLength: 3 }),
      failure: fc.option(fc.record({ at: fc.integer({ min: 1, max: 36 }), lasts: fc.boolean() }), {
        freq: 3,
      }),
    });
    const property = fc.asyncProperty(fc.array(move, { minLength: 4, maxLength: 14 }), async (moves) => {
      const repo = repository(STORE);
      for (const each of moves) {
        await attempt(repo, each, each.failure);
        const { entries: pool, lessons } = (await repo.open()).snapshot;
        const texts = [...pool, ...lessons].map(({ body }) => /The text of (\w)/.exec(body)[1]);
        expect(texts.sort()).toEqual(['a', 'b', 'c', 'x', 'y']);
      }
      const workspace = await repo.open();
      for (
        let plan = planFor(workspace, { action: 'undo' });
        plan;
        plan = planFor(workspace, { action: 'undo' })
      )
        await workspace.commit(plan, ACTOR);
      expect(repo.bytes()).toEqual(STORE);
    });
    await fc.assert(property, runs(8));
  });
});

describe('real processes', () => {
  const killedAt = (at) =>
    preloading(
      `let count = 0; for (const name of ['renameSync', 'unlinkSync', 'fsyncSync']) { const real = fs[name]; fs[name] = (...a) => { if (++count === ${at}) process.kill(process.pid, 'SIGKILL'); return real(...a); }; }`,
    );

  test.each([
    [['pool', 'reject', 'a', 'learnings/x', '--reason', 'wrong']],
    [['constraint', 'activate', 'c1']],
  ])('kill -9 anywhere in %j: the next run finishes it or has not begun it', async (args) => {
    const finished = repository(STORE);
    finished.json(...args);
    const outcomes = new Set();
    for (let at = 1; ; at++) {
      const repo = repository(STORE);
      if (repo.runWith(killedAt(at), ...args).signal !== 'SIGKILL') break;
      const isDone = (await repo.open()).journal.headers().length === 1;
      // The dead process's locks must not stand in the way of the next decision.
      const workspace = await repo.open();
      await workspace.commit(planFor(workspace, { action: { verb: 'retire' }, picks: [1] }), ACTOR);
      await workspace.commit(planFor(workspace, { action: 'undo' }), ACTOR);
      expect(repo.bytes()).toEqual(isDone ? finished.bytes() : STORE);
      outcomes.add(isDone);
    }
    expect(outcomes).toEqual(new Set([false, true]));
  });

  test('a half-done plan gives way to an edit made after the crash', () => {
    const repo = repository(entries('a'));
    repo.runWith(
      preloading(
        "const real = fs.unlinkSync; fs.unlinkSync = (path) => path.endsWith('a.json') ? process.kill(process.pid, 'SIGKILL') : real(path);",
      ),
      'pool',
      'approve',
      'a',
    );
    expect([repo.ids('pending'), repo.ids('staged')]).toEqual([['a'], ['a']]);
    const edited = entry('a', { body: 'Edited since.' });
    expect(repo.write(edited).run('pool', 'list').stderr).toContain('Took back an interrupted change');
    expect(repo.bytes()).toEqual(edited);
  });

  test('a read-only folder refuses the decision, names the cause and changes nothing', () => {
    const repo = repository(entries('a'));
    const readOnly = preloading(
      "const real = fs.unlinkSync; fs.unlinkSync = (path) => { if (path.includes('/pending/')) throw Object.assign(new Error(), { code: 'EACCES', path }); real(path); };",
    );
    expect(repo.runWith(readOnly, 'pool', 'approve', 'a').stderr).toMatch(
      /pending\/a\.json: permission is denied.*Nothing was changed/,
    );
    expect(repo.bytes({ withLogs: true })).toEqual(entries('a'));
  });

  test('approve and reject racing leave one copy whose folder, status, review and chain agree', async () => {
    const ids = Array.from({ length: scaled(4) }, (_, index) => `e${index}`);
    const repo = repository(entries(...ids));
    for (const id of ids) {
      await Promise.all([
        repo.start('pool', 'approve', id),
        repo.start('pool', 'reject', id, '--reason', 'wrong'),
      ]);
      const folders = ['pending', 'staged', 'rejected'].filter((folder) => repo.has(poolPath(folder, id)));
      expect(folders).toHaveLength(1);
      expect(repo.readJson(poolPath(folders[0], id))).toMatchObject({
        status: folders[0],
        human_review: { approved: folders[0] === 'staged' },
      });
      expect(repo.chain().at(-1)).toMatchObject({ candidate_id: id, to_status: folders[0] });
    }
  });
});

test('the journal keeps only the latest decisions', async () => {
  const repo = repository(entries('a'));
  const workspace = await repo.open();
  const { id } = await workspace.commit(
    planFor(workspace, { action: { verb: 'object' }, picks: [0] }),
    ACTOR,
  );
  const { folder } = workspace.journal;
  const record = fs.readFileSync(`${folder}/000000001-${id}.jsonl`);
  for (let sequence = 2; sequence <= LIMITS.journalRecords; sequence++)
    fs.writeFileSync(`${folder}/${String(sequence).padStart(9, '0')}-f.jsonl`, record);
  await workspace.commit(planFor(workspace, { action: { verb: 'approve' }, picks: [0] }), ACTOR);
  expect(fs.readdirSync(folder)).toHaveLength(LIMITS.journalRecords);
  expect(fs.readdirSync(folder).sort()[0]).toBe('000000002-f.jsonl');
});
