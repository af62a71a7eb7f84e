import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { skippedByAo } from '../support/ao-reader.ts';
import { entries, lesson, poolPath } from '../support/builders.ts';
import { corpus, repository } from '../support/repository.ts';
import { BRONZE, GOLD, SILVER } from '../support/texts.ts';

describe('curate catalog', () => {
  const NOTES = {
    '.agents/forge/2026-01-01-forge.md': `## Learnings\n- [L1] ${SILVER}\n- [L1] ${BRONZE}\n- [L2] Always write clean code.`,
    '.agents/retros/again.md': `## Lessons\n1. **${BRONZE.toUpperCase()}**`,
    '.agents/retros/empty.md': '# Retro\n',
    '.agents/council/pre-mortem.md': `## Learnings\n- ${GOLD}`,
  };

  test('reports added, known, discarded and empty, leaves its sources, and a second run changes nothing', () => {
    const repo = repository(NOTES);
    const report = repo.json('curate', 'catalog');
    expect(report).toMatchObject({
      added: [{ tier: 'silver', source: '.agents/forge/2026-01-01-forge.md:2' }, { tier: 'bronze' }],
      discarded: [{ status: 'rejected' }],
      known: [{ source: '.agents/retros/again.md:2', id: report.added[1].id }],
      empty: ['.agents/retros/empty.md'],
    });
    expect(repo.readJson(report.added[0].path)).toMatchObject({
      candidate: {
        id: expect.stringMatching(/^ao-cand-[0-9a-f]{16}$/),
        source: { timestamp: '2026-01-01T00:00:00Z' },
        metadata: { schema_version: 1, source_skill: 'forge', catalog_version: 1 },
      },
      added_at: '2026-06-15T12:00:00Z',
    });
    expect(repo.readJson(report.discarded[0].path).rejection).toMatchObject({
      reason: 'low_score',
      recoverable: true,
    });
    expect(skippedByAo(repo)).toEqual([]);
    const after = repo.bytes({ withLogs: true });
    expect(after).toMatchObject(NOTES);
    expect(repo.json('curate', 'catalog').known).toHaveLength(4);
    expect(repo.bytes({ withLogs: true })).toEqual(after);
  });

  test('what was edited, promoted, rejected afterwards or archived by another tool is not queued again', () => {
    const repo = repository({ '.agents/retros/r.md': `- ${GOLD}\n- ${SILVER}\n- ${BRONZE}` });
    const [gold, silver, bronze] = repo.json('curate', 'catalog').added.map(({ id }) => id);
    repo.runWith({ input: 'Quite another text about the feed.' }, 'pool', 'edit', bronze, '--file', '-');
    repo.json('pool', 'promote', gold, silver);
    repo.json('library', 'reject', gold, '--reason', 'wrong');
    repo.remove(repo.json('library', 'show', silver).path);
    expect(repo.json('curate', 'catalog').known.map(({ status }) => status)).toEqual([
      'rejected',
      'promoted',
      'pending',
    ]);
  });

  test('a lesson that ao promoted is known', () => {
    const block = `# Learning: Slots\n\n**ID**: L1\n**Confidence**: low\n\n${SILVER}`;
    const promoted = `---\nid: pend-x\n---\n\n# Learning: # Learning: Slots\n\n## What We Learned\n\n${block}\n\n## Source\n\n- **Session**: x\n`;
    expect(
      repository({ '.agents/knowledge/pending/x.md': block, '.agents/learnings/x.md': promoted }).json(
        'curate',
        'catalog',
      ),
    ).toMatchObject({ added: [], known: [{ id: 'learnings/x' }] });
  });

  test('an unreadable source is named, and the others go on', () => {
    const repo = repository({
      '.agents/retros/bad.md': Buffer.from([1, 0, 0, 2, 0]),
      '.agents/retro/cut.json': '{"key',
      '.agents/retros/good.txt': Buffer.from(`\ufeff${SILVER}`, 'utf16le'),
    });
    fs.symlinkSync('/nowhere', repo.at('.agents/retros/link.md'));
    const { added, problems } = repo.json('curate', 'catalog');
    expect(added).toHaveLength(1);
    expect(problems.map(({ path }) => path).sort()).toEqual([
      '.agents/retro/cut.json',
      '.agents/retros/bad.md',
      '.agents/retros/link.md',
    ]);
    expect(repo.write({ 'docs/a.md': BRONZE }).run('curate', 'catalog', 'docs', 'typo.md')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('1 added'),
      stderr: expect.stringContaining('typo.md does not exist'),
    });
  });

  test.skipIf(!process.env.ASSAY_SHARED).each(['twelve-factor', 'agentops'])(
    'the notes of %s give short single lessons, once',
    (name) => {
      const repo = corpus(name);
      const { added } = repo.json('curate', 'catalog');
      expect(added.length).toBeGreaterThan(5);
      for (const { path } of added)
        expect(repo.readJson(path).candidate.content).toMatch(/^[^#][\s\S]{20,600}$/);
      expect(skippedByAo(repo)).toEqual([]);
      expect(repo.json('curate', 'catalog').steps).toEqual([]);
    },
  );
});

describe('add', () => {
  test('records the current commit, and stays off the undo stack', () => {
    const repo = repository(entries('a'));
    const commit = repo.commit();
    repo.json('pool', 'approve', 'a');
    const [{ id }] = repo.json('add', SILVER, '--type', 'failure', '--tag', 'docks').added;
    expect(repo.readJson(poolPath('pending', id)).candidate).toMatchObject({
      type: 'failure',
      content: SILVER,
      metadata: { commit_hash: commit, tags: ['docks'] },
    });
    expect(repo.json('undo').summary).toContain('Approved');
    expect(repo.ids('pending')).toEqual(['a', id]);
  });

  test('standard input is one lesson, unless it is a list of them', () => {
    const added = (input) => JSON.parse(repository().runWith({ input }, 'add', '--json').stdout).added;
    expect(added(`${SILVER}\n\n${BRONZE}`)).toHaveLength(1);
    expect(added(`- ${SILVER}\n- ${BRONZE}`)).toHaveLength(2);
    expect(repository().run('add')).toMatchObject({ status: 1, stderr: expect.stringContaining('no text') });
  });

  test('agents adding the same lesson at once leave one entry', async () => {
    const repo = repository();
    const results = await Promise.all([1, 2, 3].map(() => repo.start('add', SILVER)));
    expect(results.map(({ status }) => status)).toEqual([0, 0, 0]);
    expect(repo.ids('pending')).toHaveLength(1);
  });
});

describe('a Library file that bundles lessons', () => {
  const bundle = lesson('both', `${SILVER}\n\n---\n\n# Learning: Second\n\n${BRONZE}`, {
    title: 'First',
    fields: 'utility: 0.8',
  });

  test('splits into live files, with the bundle kept among the rejected, in one undo step', () => {
    const repo = repository(bundle);
    repo.json('library', 'split', 'both');
    expect(
      repo
        .json('library', 'list')
        .items.map(({ id }) => id)
        .sort(),
    ).toEqual(['learnings/both-1-first', 'learnings/both-2-second']);
    expect(repo.read('.agents/learnings/both-2-second.md')).toMatch(
      /date: 2026-06-01\nutility: 0\.8[\s\S]*# Learning: Second\n\nPurge/,
    );
    expect(repo.ids('rejected')).toHaveLength(1);
    expect(repo.run('library', 'split', 'both-1').stderr).toContain('nothing to split');
    repo.json('undo');
    expect(repo.bytes()).toEqual(bundle);
  });

  test('gives one entry for each lesson when catalogued by name, where a single lesson is just known', () => {
    const repo = repository({ ...bundle, ...lesson('one', GOLD) });
    expect(
      repo.json('curate', 'catalog', '.agents/learnings/both.md', '.agents/learnings/one.md'),
    ).toMatchObject({ added: [{ title: 'First' }, { title: 'Second' }], known: [{ id: 'learnings/one' }] });
  });
});
