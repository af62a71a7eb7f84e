// Seeded property tests: whatever is done to some rules, the others mean what they did, by another parser's HTML.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Refusal } from '../../src/lib/base/errors.ts';
import { exportContext } from '../../src/operations/context/exports.ts';
import { audit } from '../../src/operations/grounding/audit.ts';
import { fixAlerts } from '../../src/operations/grounding/corrections.ts';
import { moveRules, selectionOf } from '../../src/operations/outline/moves.ts';
import { propose } from '../../src/operations/proposals/filing.ts';
import { acceptProposals } from '../../src/operations/proposals/settling.ts';
import { merge } from '../../src/operations/relations/overlaps.ts';
import { editItem } from '../../src/operations/review/edits.ts';
import { promoteIntoFile } from '../../src/operations/review/instruction.ts';
import { repairProblems } from '../../src/operations/upkeep/doctor.ts';
import { headingsIn } from '../../src/rules/review/insertion.ts';
import { introducedBy } from '../../src/rules/review/lead-ins.ts';
import { lessonsAt } from '../../src/snapshot/indexes.ts';
import { ALL_AREAS } from '../../src/snapshot/own-places.ts';
import { callerIn } from '../support/caller.ts';
import { runs, SEED, scaled } from '../support/search.ts';
import { lineOf, missingFrom, statementsOf } from './rendered.ts';
import { checkOut, generatedFile, plainRepository, REAL_REPOSITORIES } from './samples.ts';

const REJECT = { verb: 'reject', reason: { code: 'wrong', detail: '' } };
const TIPS = Object.fromEntries(
  [1, 2, 3].map((n) => [`.agents/learnings/tip${n}.md`, `Tag release ${n} first.\n`]),
);

const DECISIONS = ['reject', 'reject', 'rejectSeveral', 'rejectSection', 'restore', 'restore', 'undoAndRedo'];
const REWRITES = ['edit', 'merge', 'promote', 'accept', 'follow', 'export', 'move'];
const movesOf = (...kinds) =>
  fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(999)), { minLength: 3, maxLength: 8 });

const tokensOf = (text): string[] => text.replace(/&#?\w+;/g, ' ').match(/\p{L}{2,}/gu) ?? [];
/** Whether a statement is one of these texts. A link's target may be defined elsewhere. */
const isAmong = (texts, { words }) =>
  texts.some((text) =>
    tokensOf(words.replace(/(?:https|mailto):\S+/g, '')).every((token) => text.includes(token)),
  );
const framesAfter = ({ frames }, words) => frames.map((frame) => frame.replaceAll(words, '')).join(' › ');

async function sitting(repo, path) {
  const caller = await callerIn(repo);
  const text = () => repo.read(path);
  const rules = () => lessonsAt(caller.snapshot, path).filter(({ words }) => words);
  const rejected = () => caller.snapshot.entries.filter(({ original }) => original?.path === path);
  /** For each decision, the statements that it took out. `seen` is every statement that the file has had. */
  const state = { decisions: [], expected: text(), seen: new Set(), refusals: 0 };

  /** Runs an operation. Only the `named` rules and the lead-ins that go with them may change. */
  async function step(run, named, check = (..._) => {}) {
    const [source, before] = [text(), statementsOf(text())];
    for (const each of before) state.seen.add(lineOf(each));
    try {
      if (!(await run())) return;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      state.refusals++;
      return expect(text()).toBe(source);
    }
    const after = statementsOf(text());
    const [lost, all] = [missingFrom(after, before), missingFrom(before, after)];
    // In a file without headings, each line of a paragraph may be a rule.
    const isPartly = (one, other) =>
      framesAfter(one, '') === framesAfter(other, '') &&
      !one.isListed &&
      one.lines.some((line) => other.lines.includes(line));
    const gained = all.filter((each) => !lost.some((old) => isPartly(old, each)));
    const wentWithList = (each) => each.leadsIn && lost.some(({ frames }) => frames.includes(each.words));
    const texts = named.map(({ file }) => file.text);
    expect(
      lost
        .filter(
          (each) => !isAmong(texts, each) && !wentWithList(each) && !all.some((rest) => isPartly(each, rest)),
        )
        .map(lineOf),
    ).toEqual([]);
    check(gained, lost);
    state.decisions.push(lost);
  }
  const gainsNothing = (gained) => expect(gained.map(lineOf)).toEqual([]);
  const reject = (chosen) => {
    const listed = introducedBy(caller.snapshot, chosen);
    return (
      chosen.length > 0 && step(() => caller.decide(REJECT, chosen), [...chosen, ...listed], gainsNothing)
    );
  };
  /** A new text has the context of the old. A lead-in is left to the example tests, as its list changes with it. */
  function rewrite(rule, change, ...others) {
    const edited = rule.file.text.replace(/(?<![\w/.`<[(-])\p{L}{3,}(?= )/u, '$&zzq');
    if (edited === rule.file.text || /:\**\s*$|^\*\*[^\n]*\*\*$/m.test(rule.file.text)) return false;
    return step(
      async () => caller.commit(await change(edited)),
      [rule, ...others],
      (gained, lost) => {
        for (const each of gained)
          expect(lost.map((old) => framesAfter(old, 'zzq'))).toContain(framesAfter(each, 'zzq'));
      },
    );
  }
  /** What another writer does must come out the same as if no decision had been made. */
  async function write(change, isUndoable = true) {
    repo.write({ [path]: change(text()) });
    state.expected = isUndoable && state.expected !== null ? change(state.expected) : null;
    await caller.workspace.refresh([path], true);
  }
  const eol = text().includes('\r\n') ? '\r\n' : '\n';

  const moves = {
    reject: (rule) => reject([rule]),
    rejectSeveral: (_, n) => reject(rules().filter((_, at) => ((n + 1) >> (at % 10)) & 1)),
    rejectSection: ({ headings }) =>
      reject(rules().filter((rule) => headings.every((name, at) => rule.headings[at] === name))),
    restore(_, n) {
      const entry = rejected()[n % rejected().length];
      const standsAsBefore = (gained) => {
        for (const each of gained) expect([...state.seen]).toContain(lineOf(each));
      };
      return entry && step(() => caller.decide({ verb: 'restore' }, [entry]), [], standsAsBefore);
    },
    async undoAndRedo() {
      const before = text();
      if (state.decisions.length === 0 || !(await undo())) return;
      await caller.redo();
      state.decisions.push([]);
      expect(missingFrom(statementsOf(text()), statementsOf(before)).map(lineOf)).toEqual([]);
    },
    edit: (rule) => rewrite(rule, (edited) => editItem(caller, rule, edited, true)),
    merge(rule, n) {
      const other = rules().filter((each) => each.lines[0] > rule.lines[0] && !/:\**$/.test(each.body))[
        n % 3
      ];
      const isFirst = other && other.review === rule.review && other.date === rule.date;
      return isFirst && rewrite(rule, (edited) => merge(caller, [rule, other], edited), other);
    },
    accept: (rule) =>
      rewrite(rule, async (body) => {
        const filing = await propose(caller, [rule.id], { change: 'edit', body, why: 'It is clearer.' });
        if (await caller.commit(filing))
          state.decisions.push(...(filing.plan.role === 'decision' ? [[]] : []));
        const filed = caller.snapshot.proposals.filter(({ id }) => id === filing.proposal.id);
        return acceptProposals(caller, filed);
      }),
    promote(_, n) {
      const tip = caller.snapshot.lessons.find(({ id }) => id.startsWith('learnings/tip'));
      const headings = headingsIn(caller.snapshot, path);
      const { address = 'Tips', node } = headings[n % (headings.length + 1)] ?? {};
      const isUnderHeading = ([rule, ...others]) => {
        expect([rule.words, rule.frames.at(-1), others]).toEqual([tip.body.trim(), 'ul', []]);
        expect(tokensOf(node?.text ?? address)).toEqual(expect.arrayContaining(tokensOf(rule.frames.at(-2))));
      };
      return (
        tip &&
        step(async () => caller.commit(await promoteIntoFile(caller, tip, path, address)), [], isUnderHeading)
      );
    },
    /** What a rule's move leaves is a pointer. Within the file, it is the rule, under the heading that was named. */
    move(rule, n) {
      const heading = headingsIn(caller.snapshot, path)[n % 4];
      const to = heading
        ? { path, heading: heading.address }
        : { path: `docs/moved${state.decisions.length}-${n}.md` };
      const selection = selectionOf(caller.snapshot, [rule], []);
      const isRight = (gained) => {
        for (const each of gained)
          if (heading)
            expect(tokensOf(each.frames.join(' '))).toEqual(
              expect.arrayContaining(tokensOf(heading.name.replace(/\]\(.*\)/, ''))),
            );
          else expect(each.words).toContain(to.path);
      };
      const run = async () => caller.commit(await moveRules(caller, selection, to));
      // A move that would change nothing is refused, which is no fault.
      state.refusals -= Number(heading !== undefined);
      return step(run, selection.rules, isRight);
    },
    async follow() {
      const alerts = repo.has('.git') ? (await audit(caller)).alerts : [];
      const named = alerts.map(({ item }) => item);
      await step(() => caller.commit(fixAlerts(caller, alerts)), named);
    },
    export: () =>
      step(async () => caller.commit(await exportContext(caller, { file: path })), [], gainsNothing),
    append: (_, n) =>
      /^(?:\s*```[\s\S]*?```|[^`]|`(?!``))*$/.test(text()) &&
      !text().includes('assay:context') &&
      write((whole) => `${whole}\n\n# Added ${n}\n\n- By another ${n}\n`.replace(/(?<!\r)\n/g, eol)),
    /** Someone deletes a whole list or table with what leads into it, or a section. */
    clear: (_, n) =>
      write((whole) => {
        const parts = whole.split(n % 2 ? /(?<=\n)(?=## )/ : /(?<=\n\r?\n)(?=\*\*|\| Name|Never)/);
        return parts
          .filter((part, at) => at === 0 || at !== n % parts.length || part.includes(']:'))
          .join('');
      }, false),
  };

  /** An undo may be refused after others' edits. Otherwise what it brings back stands as it did. */
  async function undo() {
    const taken = state.decisions.at(-1);
    const before = statementsOf(text());
    for (const each of before) state.seen.add(lineOf(each));
    try {
      await caller.undo();
    } catch (error) {
      if (error instanceof Refusal && state.expected === null) return false;
      throw error;
    }
    state.decisions.pop();
    const after = statementsOf(text());
    expect(missingFrom(after, taken).map(lineOf)).toEqual([]);
    for (const each of missingFrom(before, after)) expect([...state.seen]).toContain(lineOf(each));
    return true;
  }

  return {
    caller,
    state,
    async play(chosen) {
      for (const [kind, n] of chosen)
        if (rules().length > 0) await moves[kind](rules()[n % rules().length], n);
    },
    async undoAll() {
      while (state.decisions.length > 0) if (!(await undo())) return;
      if (state.expected !== null) expect(text()).toBe(state.expected);
    },
  };
}

const holds = (usual, ...args) => fc.assert(fc.asyncProperty(...args), runs(usual));

/** A repository in which `src/old.ts`, which generated files name, has moved. */
function repositoryWith(text) {
  const repo = plainRepository({ 'AGENTS.md': text, 'src/old.ts': 'export const one = 1;\n', ...TIPS });
  repo.commit();
  repo.git('mv', 'src/old.ts', 'src/new.ts');
  repo.commit();
  return repo;
}

describe('generated files', () => {
  test('meaning holds after each step, and undoing everything gives the original bytes', () =>
    holds(12, generatedFile, movesOf(...DECISIONS, ...REWRITES, 'append'), async (text, moves) => {
      const { play, undoAll, state } = await sitting(repositoryWith(text), 'AGENTS.md');
      await play(moves);
      await undoAll();
      expect(state.refusals).toBeLessThanOrEqual(1);
    }));

  test('what comes back stands as it did, also after its list, table or section was deleted', () =>
    holds(12, generatedFile, movesOf(...DECISIONS, 'clear', 'clear', 'append'), async (text, moves) => {
      const { play, undoAll } = await sitting(plainRepository({ 'AGENTS.md': text }), 'AGENTS.md');
      await play(moves);
      await undoAll();
    }));

  const onBranch = movesOf('reject', 'reject', 'rejectSection', 'edit', 'edit', 'promote', 'append').map(
    (moves) => moves.slice(0, 4),
  );

  test('two branches are merged so that each statement stands as it does on one of them', () =>
    holds(8, generatedFile, onBranch, onBranch, async (text, ...branches) => {
      const repo = repositoryWith(text);
      const base = repo.git('rev-parse', 'HEAD');
      const sides = [];
      for (const [at, moves] of branches.entries()) {
        repo.git('checkout', '--quiet', '-b', `branch${at}`, base);
        await (await sitting(repo, 'AGENTS.md')).play(moves);
        sides.push(statementsOf(repo.read('AGENTS.md')));
        repo.git('commit', '--quiet', '--allow-empty', '--message', 'work', 'AGENTS.md');
        repo.git('checkout', '--quiet', '--', '.');
        repo.git('clean', '--quiet', '--force', '-d');
      }
      try {
        return void repo.git('merge', '--no-edit', 'branch0');
      } catch {
        // Only a conflict is assay's to settle.
      }
      const conflicted = repo.read('AGENTS.md');
      const { caller } = await sitting(repo, 'AGENTS.md');
      const repair = repairProblems(caller);
      expect(await caller.commit(repair), repair.warnings.join()).toBe(true);
      await caller.workspace.load(ALL_AREAS);
      const [original, merged] = [statementsOf(text), statementsOf(repo.read('AGENTS.md'))];
      const known = new Set(sides.flat().map(lineOf));
      const isOnBoth = (each) =>
        missingFrom(sides[0], [each]).length + missingFrom(sides[1], [each]).length === 0;
      const added = sides.flatMap((side) => missingFrom(original, side));
      const kept = original.filter((each) => isOnBoth(each) && !each.leadsIn && !each.words.includes('twin'));
      expect(merged.map(lineOf).filter((line) => !known.has(line))).toEqual([]);
      expect([...added, ...kept].flatMap((each) => missingFrom(merged, [each])).map(lineOf)).toEqual([]);
      await caller.undo();
      expect(repo.read('AGENTS.md')).toBe(conflicted);
    }));
});

describe.skipIf(REAL_REPOSITORIES.length === 0)('real files', () => {
  test.each(REAL_REPOSITORIES)('%s', async (name, rows) => {
    const repo = checkOut(rows).write(TIPS);
    const { lessons } = (await repo.open()).snapshot;
    const paths = [
      ...new Set(lessons.filter(({ store }) => store === 'rules').map(({ path }) => path)),
    ].slice(0, scaled(1));
    const sequences = fc.sample(
      movesOf(...DECISIONS, 'edit', 'merge', 'promote', 'accept', 'move', 'append'),
      {
        seed: SEED + name.length,
        numRuns: paths.length,
      },
    );
    const before = repo.bytes();
    for (const [at, path] of paths.entries()) {
      const { play, undoAll } = await sitting(repo, path);
      await play(sequences[at]);
      await undoAll();
      repo.write({ [path]: Buffer.from(before[path], 'latin1') });
    }
    expect(repo.ids('rejected')).toEqual([]);
  });
});
