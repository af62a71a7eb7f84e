// Seeded property tests: whatever is done to some rules, every other byte stays, and all of it can be undone.

import { diffArrays } from 'diff';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { hasSecret } from '../../src/rules/alerts/alerts.ts';
import { planDecision } from '../../src/rules/review/decision.ts';
import { lessonsAt } from '../../src/snapshot/indexes.ts';
import { callerIn } from '../support/caller.ts';
import { ACTOR } from '../support/repository.ts';
import { runs, SEED, scaled } from '../support/search.ts';
import { checkOut, generatedFile, plainRepository, REAL_REPOSITORIES } from './samples.ts';

const REJECT = { verb: 'reject', reason: { code: 'wrong', detail: '' } };

const movesOf = (...kinds) =>
  fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(999)), { minLength: 3, maxLength: 8 });
const MOVES = movesOf('reject', 'reject', 'rejectSeveral', 'edit', 'restore', 'append', 'reword');

const eolOf = (text) => (text.includes('\r\n') ? '\r\n' : '\n');
const saidIn = (text) => text.split(/\r?\n/).filter((line) => !/^\ufeff?\s*(?:-{3,}|\*{3,})?\s*$/.test(line));
/** What lies between the bytes that two texts start and end with. */
function differenceOf(before, after) {
  let [start, end] = [0, 0];
  while (start < after.length && before[start] === after[start]) start++;
  while (end < Math.min(before.length, after.length) - start && before.at(-1 - end) === after.at(-1 - end))
    end++;
  return [before, after].map((text) => text.slice(start, text.length - end));
}

async function sitting(repo, path) {
  const caller = await callerIn(repo);
  const { workspace } = caller;
  const text = () => repo.read(path);
  // Restoring a secret is refused.
  const rules = () => lessonsAt(workspace.snapshot, path).filter((rule) => !hasSecret(rule));
  const rejected = () => workspace.snapshot.entries.filter(({ original }) => original.path === path);
  const touched = new Set();
  const state = { decisions: 0, expected: text() };

  async function decide(intent, items) {
    await caller.decide(intent, items);
    for (const { file } of items) for (const line of saidIn(file.text)) touched.add(line);
    state.decisions++;
  }
  /** What another writer does must come out the same as if no decision had been made. */
  async function write(change) {
    repo.write({ [path]: change(text()) });
    state.expected = change(state.expected);
    await workspace.refresh([path], true);
  }
  async function reject(chosen) {
    const before = text();
    await decide(REJECT, chosen);
    // Apart from a divider or a link definition that must stay, only whole lines go.
    const [former, left] = [before, text()].map((whole) => saidIn(whole.replace(/^\ufeff/, '')));
    const removed = diffArrays(former, left).filter(({ value }) => !/^\s*\[\w+\]: /.test(value[0]));
    expect(removed.filter(({ added }) => added)).toEqual([]);
    for (const line of removed.flatMap((part) => (part.removed ? part.value : []))) touched.add(line);
    expect(former.length - left.length).toBeGreaterThan(0);
    expect(/(?:\r?\n){3}/.test(text())).toBe(/(?:\r?\n){3}/.test(text()) && /(?:\r?\n){3}/.test(before));
  }
  const moves = {
    reject: (rule) => reject([rule]),
    rejectSeveral: (_, n) =>
      reject(rules().filter((_, at, all) => (n + 1) % 2 ** all.length === 0 || ((n + 1) >> (at % 10)) & 1)),
    async edit(rule, n) {
      const before = text();
      const edited = rule.file.text.replace(/\p{L}{2}/u, `$&${n}x${state.decisions}`);
      if (edited === rule.file.text) return;
      await decide({ verb: 'edit', text: edited }, [rule]);
      for (const line of saidIn(edited)) touched.add(line);
      expect(differenceOf(before, text())[0]).toBe('');
      expect(text().length - before.length).toBe(edited.length - rule.file.text.length);
    },
    async restore(_, n) {
      const entry = rejected()[n % rejected().length];
      if (!entry) return;
      const before = text();
      await decide({ verb: 'restore' }, [entry]);
      const lines = (whole) => saidIn(whole.replace(/^\ufeff/, '')).map((line) => line.trim());
      expect(lines(text())).toEqual(expect.arrayContaining(lines(`${before}\n${entry.original.text}`)));
    },
    append: (_, n) =>
      write((whole) =>
        `${whole}\n\n# Added ${n}\n\n- By another ${n}\n`.replace(/(?<!\r)\n/g, eolOf(state.expected)),
      ),
    reword({ file }, n) {
      const [line] = saidIn(file.text);
      const isOwn =
        !saidIn(file.text).some((each) => touched.has(each)) && state.expected.split(line).length === 2;
      return isOwn && write((whole) => whole.replace(line, () => line.replace(/\p{L}{2}/u, `$&${n}`)));
    },
  };
  return {
    text,
    rules,
    rejected,
    decide,
    async play(chosen) {
      for (const [kind, n] of chosen)
        if (rules().length > 0) await moves[kind](rules()[n % rules().length], n);
      for (; state.decisions > 0; state.decisions--) await caller.undo();
      expect(text()).toBe(state.expected);
      expect(rejected()).toEqual([]);
    },
  };
}

const holds = (...args) => fc.assert(fc.asyncProperty(...args), runs(20));
const sittingOn = (text) => sitting(plainRepository({ 'AGENTS.md': text }), 'AGENTS.md');

describe('generated files', () => {
  test('decisions and another writer leave the rest, and undoing them gives the original', () =>
    holds(generatedFile, MOVES, async (text, moves) => (await sittingOn(text)).play(moves)));

  test('rules that are restored in any order give the original', () =>
    holds(generatedFile, fc.array(fc.nat(999), { minLength: 1, maxLength: 4 }), async (text, picks) => {
      const { rules, rejected, decide, text: now } = await sittingOn(text);
      const original = new Set(rules().map(({ words }) => words));
      for (const n of picks) {
        const left = rules().filter(({ words }) => original.has(words));
        if (left.length > 0) await decide(REJECT, [left[n % left.length]]);
      }
      for (let at = 0; rejected().length > 0; at++)
        await decide({ verb: 'restore' }, [rejected()[picks[at % picks.length] % rejected().length]]);
      expect(now()).toBe(text);
    }));
});

describe.skipIf(REAL_REPOSITORIES.length === 0)('real files', () => {
  test.each(REAL_REPOSITORIES)('%s', async (name, rows) => {
    const repo = checkOut(rows);
    const { lessons } = (await repo.open()).snapshot;
    const paths = [...new Set(lessons.filter(({ words }) => words).map(({ path }) => path))].slice(
      0,
      scaled(2),
    );
    const sequences = fc.sample(MOVES, { seed: SEED + name.length, numRuns: paths.length });
    for (const [at, path] of paths.entries()) await (await sitting(repo, path)).play(sequences[at]);
    expect(paths.length).toBeGreaterThan(0);
  });
});

test('a rule of 150,000 lines is rejected and put back whole', async () => {
  const text = `- first\n${'  and on\n'.repeat(150_000)}- second\n`;
  const repo = plainRepository({ 'CLAUDE.md': text });
  const workspace = await repo.open();
  const decide = (intent, items) =>
    workspace.commit(planDecision(workspace.snapshot, intent, items, ACTOR), ACTOR);

  await decide(REJECT, lessonsAt(workspace.snapshot, 'CLAUDE.md').slice(0, 1));
  expect(repo.read('CLAUDE.md')).toBe('- second\n');
  await decide({ verb: 'restore' }, workspace.snapshot.entries);
  expect(repo.read('CLAUDE.md') === text).toBe(true);
});
