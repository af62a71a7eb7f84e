// Stores as their programs really write them.

import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { personal, repository, scratchFolder } from '../support/repository.ts';
import { GOLD, SILVER } from '../support/texts.ts';
import { claudeFor, gstackFor, line, memory } from './fixtures.ts';

const listed = (repo) => repo.json('library', 'list').items;
const problemsOf = (repo) =>
  JSON.parse(repo.run('doctor', '--json').stdout).problems.map(({ path }) => path.split('/').at(-1));

describe("Claude Code's MEMORY.md", () => {
  test('a note or a token written straight into it is listed, flagged and rejected like any other', () => {
    const repo = repository();
    const [kept, secret] = [
      '# Memory\n- [vat](vat.md)\n- Prefers tabs\n',
      '- Use mqtts://docks:k7Qp2vX9m@gateway.example.com\n',
    ];
    const claude = claudeFor(repo, { 'MEMORY.md': kept + secret, ...memory('vat', GOLD) });
    const notes = listed(repo).filter((item) => item.line);
    expect(notes.map(({ line: at, flags }) => [at, flags]).sort()).toEqual([
      [3, []],
      [4, ['secret']],
    ]);
    repo.json(
      'library',
      'reject',
      notes.find((note) => note.line === 4).id,
      '--reason',
      'sensitive',
      '--yes',
    );
    expect([claude.read('MEMORY.md'), repo.list('.agents')]).toEqual([kept, []]);
  });

  test('memories in a subfolder or behind a second index are no problems, and a true orphan is', () => {
    const repo = repository();
    claudeFor(repo, {
      'MEMORY.md': '- [Short](feedback/short-replies.md)\n- [More](more.md)\n',
      'more.md': '- [Far](far.md)\n',
      ...memory('feedback/short-replies', 'A.'),
      ...memory('far', 'B.'),
      ...memory('orphan', 'C.'),
    });
    expect(listed(repo).map(({ id }) => id)).toContain('claude/feedback/short-replies');
    expect(problemsOf(repo)).toEqual(['orphan.md']);
  });

  test.each([
    [['vat'], '- Money: [Slots](slots.md) — from 1\n'],
    [['slots'], '- Money: [VAT](vat.md) — round it\n'],
    [['vat', 'slots'], ''],
  ])('of two memories on one line, rejecting %s leaves %j', (names, left) => {
    const repo = repository();
    const index = '- Money: [VAT](vat.md) — round it; [Slots](slots.md) — from 1\n';
    const claude = claudeFor(repo, {
      'MEMORY.md': index,
      ...memory('vat', GOLD),
      ...memory('slots', SILVER),
    });
    repo.json('library', 'reject', ...names, '--reason', 'wrong', '--yes');
    expect(claude.read('MEMORY.md')).toBe(left);
    repo.json('library', 'restore', ...names, '--yes');
    expect(claude.read('MEMORY.md')).toBe(index);
  });

  test('its limit counts characters, not bytes', () => {
    const repo = repository();
    claudeFor(repo, { 'MEMORY.md': `${'語'.repeat(9000)}\n- [vat](vat.md)\n`, ...memory('vat', GOLD) });
    expect(problemsOf(repo)).toEqual([]);
  });

  test("a long path finds its own folder, and never another repository's", () => {
    const parent = join(scratchFolder(), 'p'.repeat(200));
    const [ours, theirs] = ['a', 'b'].map((name) => repository({}, join(parent, name)));
    const hash = [...ours.root].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) | 0, 0);
    const folder = `${ours.root.replace(/[^a-z\d]/gi, '-').slice(0, 200)}-${Math.abs(hash).toString(36)}`;
    personal(`.claude/projects/${folder}/memory`, memory('vat', GOLD));
    expect([listed(ours).length, listed(theirs).length]).toEqual([1, 0]);
  });

  test("a worktree of a bare repository has the bare folder's memory", () => {
    const source = repository();
    source.commit();
    const [bare, tree] = ['shop.git', 'tree'].map((name) => join(scratchFolder(), name));
    source.git('clone', '--quiet', '--bare', '.', bare);
    source.git('-C', bare, 'worktree', 'add', '--quiet', tree);
    claudeFor({ root: bare }, memory('vat', GOLD));
    expect(listed(repository({}, tree))).toMatchObject([{ id: 'claude/vat' }]);
  });
});

test("gstack's stores of a checkout and its worktree are both listed, with a confidence of 10 at most", () => {
  const repo = repository();
  repo.commit();
  const tree = join(scratchFolder(), 'hotfix-tree');
  repo.git('worktree', 'add', '--quiet', tree);
  gstackFor(repo, line('vat', GOLD, '2026-06-14', { confidence: 999 }));
  gstackFor({ root: tree }, line('slots', SILVER, '2026-06-14'));
  expect(listed(repo)).toHaveLength(2);
  expect(repo.run('library', 'show', 'gstack/vat').stdout).toContain(' 10 of 10');
});

test('cataloguing a JSON Lines store makes one entry of each record, and names a bad line', () => {
  const records = [GOLD, SILVER].map((content, key) =>
    JSON.stringify({ key, type: 'learned', content, ts: 1_780_000_000 }),
  );
  const repo = repository({ 'knowledge.jsonl': `${records.join('\n')}\n{"half` });
  expect(repo.run('curate', 'catalog', 'knowledge.jsonl').stderr).toContain('line 3');
  const texts = repo
    .ids('pending')
    .map((id) => repo.readJson(`.agents/pool/pending/${id}.json`).candidate.content);
  expect(texts.sort()).toEqual([GOLD, SILVER].sort());
});

test('a lesson just under the size limit can be rejected and restored', () => {
  // Escaping the quotes takes its record among the rejected past the limit.
  const text = `# Big\n\n${`A ${'"'.repeat(1021)}\n`.repeat(5113)}`;
  const repo = repository({ '.agents/learnings/big.md': text });
  repo.json('library', 'reject', 'big', '--reason', 'vague');
  expect(repo.has('.agents/learnings/big.md')).toBe(false);
  repo.json('library', 'restore', 'big');
  expect(repo.read('.agents/learnings/big.md') === text).toBe(true);
});
