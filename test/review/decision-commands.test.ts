import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { skippedByAo } from '../support/ao-reader.ts';
import { entries, entry, lesson, poolPath } from '../support/builders.ts';
import { preloading, repository } from '../support/repository.ts';

const idsIn = ({ items }) => items.map(({ id }) => id);

describe('deciding', () => {
  test('no command promotes unapproved bronze', () => {
    const repo = repository(entries('bronze-1'));
    expect(repo.run('pool', 'promote', 'bronze-1', '--yes').stderr).toContain("needs a person's approval");
    repo.json('pool', 'stage', 'bronze-1');
    expect(repo.run('pool', 'promote', 'bronze-1').status).toBe(1);
    repo.json('gate', 'approve', 'bro');
    repo.json('pool', 'promote', 'bro');
    expect(repo.list('.agents/learnings')).toEqual(['2026-06-15-bronze-1.md']);
  });

  test.each([[['object']], [['reject', 'restore']]])('gold needs an approval after %j', (verbs) => {
    const repo = repository(entry('a', { tier: 'gold' }));
    for (const verb of verbs)
      repo.json('pool', verb, 'a', ...(verb === 'reject' ? ['--reason', 'wrong'] : []));
    expect(repo.readJson(poolPath('pending', 'a')).scoring_result.gate_required).toBe(true);
    expect(repo.run('pool', 'promote', 'a').status).toBe(1);
  });

  test('the promoted file has one clean heading, and valid front matter that carries the entry’s facts', () => {
    const candidate = {
      type: 'decision',
      context: 'At checkout',
      metadata: { tags: ['money'] },
      origin: { deep: [1] },
    };
    const repo = repository(
      entry('a', { candidate, verification: { tests_passed: true }, mine: 'kept: "as is"' }),
    );
    repo.json('pool', 'approve', 'a', '--note', 'two\nlines: yes');
    repo.json('pool', 'promote', 'a');
    const [, header, body] = repo.read('.agents/patterns/2026-06-15-a.md').split('---\n');
    expect(Object.keys(parseYaml(header)).slice(0, 11).join(' ')).toBe(
      'id type date tier utility confidence maturity reward_count helpful_count harmful_count source_session',
    );
    expect(parseYaml(header)).toMatchObject({
      schema_version: 1,
      utility: 0.5,
      maturity: 'provisional',
      score: 0.6,
      tags: ['money'],
      rubric: { specificity: 0.8 },
      review: { approved: true, notes: 'two\nlines: yes', via: 'command' },
      verification: { tests_passed: true },
      extra: { 'candidate.origin': { deep: [1] }, mine: 'kept: "as is"' },
    });
    expect(body.match(/^#.*/gm)).toEqual([
      '# Decision: Lesson a',
      '## What We Learned',
      '## Context',
      '## Source',
    ]);
    expect(repo.chain().at(-1)).toMatchObject({
      operation: 'promote',
      from_status: 'staged',
      to_status: 'archived',
    });
  });

  test('an approval lapses when another program changes the text, but not with our own edit', () => {
    const repo = repository(entries('a', 'b'));
    repo.json('pool', 'approve', 'a', 'b');
    repo.write({
      [poolPath('staged', 'a')]: repo.read(poolPath('staged', 'a')).replace('text of a', 'opposite'),
    });
    expect(repo.run('pool', 'promote', 'a').stderr).toContain("needs a person's approval");
    repo.runWith({ input: 'My own words.' }, 'pool', 'edit', 'b', '--file', '-');
    expect(repo.run('pool', 'promote', 'b').status).toBe(0);
  });

  test('gold is not promoted when its tests failed, or when it has no text', () => {
    const repo = repository({
      ...entry('a', { tier: 'gold', verification: { tests_passed: false } }),
      ...entry('b', { tier: 'gold', candidate: { content: '' } }),
    });
    expect(repo.run('pool', 'promote', 'a').stderr).toContain('tests failed');
    expect(repo.run('pool', 'promote', 'b').stderr).toContain('has no text');
  });

  test('promotion never overwrites a file', () => {
    const repo = repository({ ...entry('a', { tier: 'gold' }), ...lesson('2026-06-15-a') });
    repo.json('pool', 'promote', 'a');
    expect(repo.list('.agents/learnings')).toHaveLength(2);
    expect(repo.bytes()).toMatchObject(lesson('2026-06-15-a'));
  });

  test('one refused id refuses them all', () => {
    const repo = repository({ ...entry('a', { tier: 'gold' }), ...entry('b') });
    const before = repo.bytes({ withLogs: true });
    expect(repo.run('pool', 'promote', 'a', 'b').status).toBe(1);
    expect(repo.bytes({ withLogs: true })).toEqual(before);
  });

  test('--dry-run shows the plan and writes nothing', () => {
    const repo = repository(entries('a'));
    const before = repo.bytes({ withLogs: true });
    expect(repo.run('pool', 'reject', 'a', '--reason', 'vague', '--dry-run').stdout).toMatch(
      /create +\.agents\/pool\/rejected\/a\.json\n +remove/,
    );
    expect(repo.bytes({ withLogs: true })).toEqual(before);
    expect(repo.json('log').items).toEqual([]);
  });

  test('a reason is limited to 1000 bytes', () => {
    const repo = repository(entries('a'));
    expect(repo.run('pool', 'reject', 'a', '--reason', 'é'.repeat(501)).stderr).toContain('1002 bytes');
    expect(repo.run('pool', 'reject', 'a', '--reason', ' ').status).toBe(1);
    expect(repo.run('pool', 'reject', 'a', '--reason', 'é'.repeat(500)).status).toBe(0);
  });

  test('one file name in two folders needs its folder; a front-matter id works', () => {
    const repo = repository({
      ...lesson('same', 'One.', { fields: 'id: L-7' }),
      '.agents/patterns/same.md': '# Two',
      '.agents/patterns/same.json': '{"content":"Three"}',
    });
    expect(idsIn(repo.json('library', 'list')).sort()).toEqual([
      'learnings/same',
      'patterns/same',
      'patterns/same.json',
    ]);
    expect(repo.run('library', 'keep', 'same').stderr).toContain('could mean 3 ids');
    expect(repo.json('library', 'keep', 'L-7').items[0].id).toBe('learnings/same');
  });

  test('restoring a lesson never overwrites the file that took its place', () => {
    const repo = repository(lesson('x', 'First.'));
    repo.json('pool', 'reject', 'learnings/x', '--reason', 'wrong');
    repo.write(lesson('x', 'Second.'));
    expect(repo.run('pool', 'restore', 'learnings/x').stderr).toContain('another file now stands');
    repo.remove('.agents/learnings/x.md');
    repo.json('library', 'restore', 'x');
    expect(repo.bytes()).toEqual(lesson('x', 'First.'));
  });

  test('the same file can be rejected twice', () => {
    const repo = repository();
    for (const _ of [1, 2])
      repo.write(lesson('x')).json('library', 'reject', 'learnings/x', '--reason', 'wrong');
    expect(repo.ids('rejected')).toHaveLength(2);
    expect(skippedByAo(repo)).toEqual([]);
  });

  test('edit takes new text from standard input, but not none', () => {
    const repo = repository(entries('a'));
    expect(repo.runWith({ input: ' \n' }, 'pool', 'edit', 'a', '--file', '-').stderr).toContain('empty');
    repo.runWith({ input: '# Better\n\nText.\n' }, 'pool', 'edit', 'a', '--file', '-');
    expect(repo.json('pool', 'show', 'a')).toMatchObject({
      title: 'Better',
      history: [{ operation: 'edit' }],
    });
  });

  test('a command on a full id opens no other entry, and no command loads React', () => {
    const repo = repository(entries('a', 'b', 'c'));
    const spying = preloading(`
      for (const name of ['openSync', 'readdirSync']) { const real = fs[name]; fs[name] = (path, ...a) => { console.error(name, String(path)); return real(path, ...a); }; }
      const symbolFor = Symbol.for;
      Symbol.for = (key) => { if (key.startsWith('react.')) console.error('REACT'); return symbolFor(key); };`);
    for (const verb of ['show', 'object', 'approve', 'promote']) {
      const { status, stderr } = repo.runWith(spying, 'pool', verb, 'b', '--yes');
      expect(status).toBe(0);
      expect(stderr).toMatch(/\/b\.json/);
      expect(stderr).not.toMatch(/\/[ac]\.json|readdirSync \S+\/pool|REACT/);
    }
  });
});
