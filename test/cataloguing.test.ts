import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseNote } from '../src/rules/notes/note.ts';
import { skippedByAo } from './support/ao-reader.ts';
import { entries, lesson, poolPath } from './support/builders.ts';
import { corpus, repository } from './support/repository.ts';
import { BRONZE, GOLD, SILVER } from './support/texts.ts';

const lessonsIn = (text, path = '.agents/retros/notes.md') => parseNote(path, text, true).lessons;
const textsIn = (text, path) => lessonsIn(text, path).map((each) => each.text);

describe('finding the lessons in a note', () => {
  test('a forge list gives typed lessons with their provenance', () => {
    const text =
      '# Forged: 2026-06-01\n\n## Decisions\n- [D1] Use cents.\n  - Source: src/a.ts\n  - Confidence: 0.9\n  - Commit: abcdef1\n\n## Failures\n- [F1] It broke\n  over two lines.\n\n## Patterns\n- None\n';
    expect(lessonsIn(text, '.agents/forge/notes.md')).toMatchObject([
      {
        text: 'Use cents.',
        type: 'decision',
        confidence: 0.9,
        source: {
          line: 4,
          cites: 'src/a.ts',
          commit: 'abcdef1',
          skill: 'forge',
          time: Date.parse('2026-06-01'),
        },
      },
      { text: 'It broke\nover two lines.', type: 'failure', source: { line: 10, commit: null } },
    ]);
  });

  test.each([
    '## Lessons Learned\n- One thing.\n- Another thing.',
    '## LEARNINGS:\n* One thing.\n\n* Another thing.',
    '### 🎯 2. Key takeaways\r\n1) One thing.\r\n2) Another thing.\r\n',
    'What went well:\n• One thing.\n• Another thing.\n\nAction items:\n- A chore.',
    '**Do differently next time**\n  + One thing.\n  + Another thing.',
    'Learnings\n---------\n[L1] One thing.\n[L2] Another thing.',
    '# Notes\n\nOne thing.\n\nAnother thing.\n\n## Next steps\n- A chore.',
    '- One thing.\n- [x] Another thing.',
    '## Learnings\n\n| # | Lesson |\n|---|---|\n| 1 | One thing. |\n| 2 | Another thing. |',
  ])('%j holds two', (text) => {
    expect(textsIn(text)).toEqual(['One thing.', 'Another thing.']);
  });

  test.each([
    '# Pin the toolchain\n\n## Pattern\n\nPin it.\n\n## How To Apply\n\n1. First.\n2. Second.',
    '# Pin the toolchain\n\nPin it.\n\nIt drifts otherwise.',
    'To rotate the key:\n1. Stop the worker.\n2. Swap the file.',
    'Run this first.\n\n```sh\n# Learning: not a heading\n\n- not a bullet\n```',
    '# Learning: One\n\n## What We Learned\n\n- A detail.\n- Another.\n\n## Source\n\nHere.',
    '## Learnings\n1. **Lead.** Text.\n   - Problem: a\n   - Solution: b',
  ])('%j is one', (text) => {
    expect(textsIn(text)).toHaveLength(1);
  });

  test('bundles split at each block and each numbered lesson, and keep what stood around them', () => {
    const text =
      '# Learning: A\n\n**Category**: convention\n\nText a.\n\n---\n\n# learning: B\n\n## What We Learned\n\n### L1: B one\nText one.\n\n### L2: B two\nText two.\n\n## Why It Matters\n\nShared.';
    expect(lessonsIn(text)).toMatchObject([
      { text: '# Learning: A\n\n**Category**: convention\n\nText a.', type: 'decision' },
      { text: '# learning: B\n\n## Why It Matters\n\nShared.' },
      { text: '# B one\n\nText one.' },
      { text: '# B two\n\nText two.' },
    ]);
  });

  test('in a retro, paragraphs and sections under other headings are not passed over', () => {
    const text =
      '# Retro\n## Learnings\nFirst.\n\nThese too:\n- Second.\n\nThird.\n## Was gut lief\n- Viertens.\n## Summary\nKey lesson: fifth.\n## Next steps\n- A chore.';
    expect(textsIn(text)).toEqual(['First.', 'Second.', 'Third.', 'Viertens.', 'Key lesson: fifth.']);
  });

  test('what stands above a bundle’s first lesson goes with every part', () => {
    const repo = repository({
      '.agents/learnings/b.md':
        'Only for the infra repository.\n\n# Learning: A\n\nOne.\n\n# Learning: B\n\nTwo.',
    });
    expect(repo.json('library', 'split', 'b').summary).toContain('into 2 files');
    expect(repo.json('search', 'infra', '--status', 'live').total).toBe(2);
  });

  test('a bare item under anti-patterns does not come out as advice', () => {
    expect(textsIn("## Anti-Patterns to Avoid\n- One huge commit\n- Don't skip review")).toEqual([
      'Avoid: One huge commit',
      "Don't skip review",
    ]);
  });

  test('a post-mortem gives its learnings only, and a JSON retro its findings', () => {
    expect(
      textsIn(
        '## Council Verdict: PASS\n- Fine.\n## Learnings\n### What Was Hard\n- Locks.\n## Next Work\n- A chore.',
        '.agents/council/x-post-mortem.md',
      ),
    ).toEqual(['Locks.']);
    expect(
      textsIn(
        '{"verdict": "PASS", "key_findings": ["One thing.", "Another thing."]}',
        '.agents/retro/x.json',
      ),
    ).toHaveLength(2);
  });

  test.each([
    ['x.md', '---\ndate: "2026-03-04"\n---\n'],
    ['x.md', '**Date:** March 4, 2026\n\n'],
    ['20260304T1400Z-x.md', ''],
  ])('the date is found in %s %j', (name, start) => {
    expect(lessonsIn(`${start}## Lessons\n- One.`, name)[0].source.time).toBe(Date.parse('2026-03-04'));
  });
});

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
    repo.remove(`.agents/learnings/2026-06-15-${silver}.md`);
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
