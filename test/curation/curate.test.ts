import { describe, expect, test } from 'vitest';
import { skippedByAo } from '../support/ao-reader.ts';
import { entries, entry, lesson, poolPath } from '../support/builders.ts';
import { DIALOG } from '../support/keys.ts';
import { repository } from '../support/repository.ts';
import { openApp, openLibrary, openPool } from '../support/terminal.ts';
import { BRONZE, GOLD, SILVER } from '../support/texts.ts';

const NOTES = {
  '.agents/retros/2025-01-01-old.md': `## Lessons\n- ${GOLD}\n- ${SILVER}\n- ${BRONZE}\n- Keep the code clean.`,
};
const SEARCH_INDEX = '.agents/ao/search-index.jsonl';
const promotedAt = (repo, time) =>
  JSON.parse(repo.runWith({ env: { ASSAY_NOW: time } }, 'curate', '--json').stdout).promoted.map(
    ({ tier }) => tier,
  );
const indexedFiles = (repo) => repo.read(SEARCH_INDEX).match(/(?<="file":")[^"]+/g);

describe('bare curate', () => {
  test('runs every stage as one undo step, and a second run changes nothing', () => {
    const repo = repository(NOTES);
    expect(repo.json('curate', 'status').catalog).toEqual({ notes: 1, new_lessons: 4, known_lessons: 0 });
    repo.json('curate');
    expect(repo.json('curate', 'status')).toMatchObject({
      pool: { pending: 2, staged: 0, rejected: 1 },
      verify: { no_verdict: 2 },
      index: { indexed: 2 },
      score: { silver: 1, bronze: 1 },
      promote: { due: 0, counting_down: 1, held: 1 },
      library: { live: 1 },
    });
    expect(
      repo
        .chain()
        .filter(({ candidate_id }) => candidate_id === repo.chain()[0].candidate_id)
        .map(({ operation }) => operation),
    ).toEqual(['add', 'stage', 'promote']);
    expect(skippedByAo(repo)).toEqual([]);
    const after = repo.bytes({ withLogs: true });
    repo.json('curate');
    expect(repo.bytes({ withLogs: true })).toEqual(after);
    repo.json('undo');
    expect(repo.bytes()).toEqual(NOTES);
    expect(repo.json('curate').added).toHaveLength(3);
  });

  test('promotes gold at once, silver 24 h after it arrived, and bronze never', () => {
    const repo = repository(NOTES);
    const times = [
      '2026-06-15T12:00:00Z',
      '2026-06-16T11:59:59Z',
      '2026-06-16T12:00:00Z',
      '2030-01-01T00:00:00Z',
    ];
    expect(times.map((time) => promotedAt(repo, time))).toEqual([['gold'], [], ['silver'], []]);
  });

  test('an entry that ao backdated counts from when ao scored it, also after a rescore', () => {
    const repo = repository(entry('a', { tier: 'silver', body: SILVER }));
    repo.runWith({ env: { ASSAY_NOW: '2026-06-11T00:00:00Z' } }, 'curate', 'score', '--rescore');
    expect(['2026-06-11T08:00:00Z', '2026-06-11T09:00:00Z'].map((time) => promotedAt(repo, time))).toEqual([
      [],
      ['silver'],
    ]);
  });

  test('promotes what was approved, and holds what was objected to, restored or flagged', () => {
    const repo = repository({
      ...entry('approved'),
      ...entry('objected', { tier: 'silver' }),
      ...entry('restored', { tier: 'gold', status: 'rejected' }),
      ...entry('flagged', { tier: 'gold', body: 'a\u200bb' }),
    });
    for (const [verb, id] of [
      ['approve', 'approved'],
      ['object', 'objected'],
      ['restore', 'restored'],
    ])
      repo.json('pool', verb, id);
    expect(promotedAt(repo, '2030-01-01T00:00:00Z')).toEqual(['bronze']);
  });

  test('a restored discard is not discarded again', () => {
    const repo = repository(NOTES);
    const [{ id }] = repo.json('curate').discarded;
    repo.json('pool', 'restore', id);
    repo.json('curate', 'score', '--rescore');
    expect(repo.ids('pending')).toContain(id);
  });
});

describe('the index', () => {
  test('derives topics, keywords, skills and goals', () => {
    const body = 'Never call `rawQuery()` in a migration; run /vibe first. It broke the schema-lint goal.';
    const repo = repository({
      ...entry('a', { title: 'Avoid raw SQL', body }),
      'GOALS.yaml': 'goals:\n  - {id: schema-lint, check: "true"}\n  - {id: bundle-size, check: "true"}',
    });
    repo.json('curate', 'index');
    expect(repo.readJson(poolPath('pending', 'a')).index).toMatchObject({
      schema_version: 1,
      topics: expect.arrayContaining(['database', 'constraint', 'anti-pattern']),
      keywords: expect.arrayContaining(['rawquery']),
      skills_used: ['vibe'],
      goals_related: ['schema-lint'],
    });
    expect(repo.readJson(SEARCH_INDEX)).toMatchObject({
      file: poolPath('pending', 'a'),
      title: 'Avoid raw SQL',
      timestamp: '2026-06-15T12:00:00Z',
    });
  });

  test('--reindex derives again, and --rebuild drops what is gone but keeps what it cannot read', () => {
    const repo = repository({ ...entries('a', 'b'), ...lesson('x'), [SEARCH_INDEX]: '{"half' });
    repo.json('curate', 'index');
    repo.runWith({ input: SILVER }, 'pool', 'edit', 'a', '--file', '-');
    expect(repo.json('curate', 'index', '--reindex').indexed).toMatchObject({ entries: 1, appended: 1 });
    repo.remove(poolPath('pending', 'b'));
    expect(repo.json('search', 'lesson').items.map(({ id }) => id)).not.toContain('b');
    expect(repo.json('curate', 'index', '--rebuild').indexed.removed).toBe(2);
    expect(indexedFiles(repo).sort()).toEqual(['.agents/learnings/x.md', poolPath('pending', 'a')]);
    expect(repo.read(SEARCH_INDEX)).toMatch(/^\{"half\n/);
    expect(repo.json('curate', 'index', '--rebuild').steps).toEqual([]);
  });
});

describe('on screen', () => {
  const withTests = (command) => {
    const repo = repository({
      '.agents/assay/config.json': JSON.stringify({ verify: { test_command: command } }),
    });
    repo.commit();
    for (const text of [SILVER, BRONZE]) repo.json('add', text);
    return repo;
  };

  test('an empty pool offers its notes; c previews, y runs, and u takes it all back', async () => {
    const repo = repository(NOTES);
    const app = await openPool(repo);
    await app.sees(/4 new lessons.*retros\/2025-01-01-old\.md/);
    await app.do('curate').sees(/Tidy up\?.*3 added, 1 discarded.*1 into the Library/);
    expect(repo.bytes({ withLogs: true })).toEqual(NOTES);
    await app.confirm().sees(/Library 1.*live in 24 h silver.*Tidied up: 3 added/);
    await app.sees(/actionability \.\d\d.*to raise it, /);
    await app.do('curate').sees('nothing to tidy');
    await app.do('undo').sees(/4 new lessons.*Undone/);
    expect(repo.bytes()).toEqual(NOTES);
  });

  test('tests run with live output while keys still move, and decisions wait', async () => {
    const repo = withTests('echo halfway; while [ ! -e go ]; do sleep 0.05; done');
    const app = await openApp(repo);
    await app.do('curate').sees(/runs these commands.*echo halfway/);
    await app.confirm().sees(/\d s · halfway/);
    app.do('down');
    await app.selects('When reading telemetry');
    await app.do('approve').sees('is going on. Wait for it');
    repo.write({ go: '' });
    await app.sees(/tests passed.*Tidied up: 2 tested/);
  });

  test('Esc stops the run and its processes, and writes nothing', async () => {
    const repo = withTests('echo started; while :; do echo x >> .git/beats; sleep 0.05; done');
    const before = repo.bytes({ withLogs: true });
    const app = await openApp(repo);
    await app.do('curate').sees('Tidy up?');
    await app.confirm().sees('s · started');
    await app.do('back').sees('Stopped. Nothing was written.');
    const beats = repo.read('.git/beats');
    await app.takeALook();
    expect([repo.read('.git/beats'), repo.bytes({ withLogs: true })]).toEqual([beats, before]);
  });

  test('commands that run off the pane must be scrolled to before y counts, and s skips them', async () => {
    const repo = withTests(`true${'\n'.repeat(40)}touch ran`);
    const app = await openApp(repo, { columns: 80, rows: 24 });
    await app.do('curate').sees('Tidy up?');
    await app.confirm().sees('Scroll through all the commands');
    await app.do(DIALOG.skipCommands).sees('Tidied up');
    expect(repo.has('ran')).toBe(false);
  });

  test('S splits a bundle', async () => {
    const app = await openLibrary(
      repository(lesson('both', `${SILVER}\n\n# Learning: Second\n\n${BRONZE}`, { title: 'First' })),
    );
    await app.selects('2 in 1');
    await app.do('split').sees(/Live 2.*Split "First"/);
  });
});

test('the preview lets a person read what would go live, and hold one back for good', async () => {
  const repo = repository({
    ...entry('a', { tier: 'gold', body: 'Round each fare once.' }),
    ...entry('b', { tier: 'gold', body: 'Pin the toolchain version.' }),
  });
  const app = await openApp(repo);
  await app.do('curate').sees('These go live');
  await app.do(DIALOG.listPromotions).sees(/2 ticked.*Round each fare once/);
  await app.do(DIALOG.toggleTick).sees(/1 ticked.*Pin the toolchain version/);
  await app.cancel().sees('1 into the Library, 1 held back by you');
  await app.confirm().sees('1 promoted, 1 held back');
  await app.do('overview').sees(/Needs you.*╰ 1 promoted/);
  repo.json('curate');
  expect([repo.ids('pending'), repo.list('.agents/learnings')]).toEqual([['a'], ['2026-06-15-b.md']]);
});

test('a promoted file is named by its title, and is still found by its entry', () => {
  const titles = {
    'ao-cand-0123456789abcdef': 'Don’t round Café fares twice',
    'ao-cand-fedcba9876543210': 'Don’t round Café fares twice',
    'ao-cand-00000000000000aa': '在庫の更新',
  };
  const bodies = ['Pin the toolchain version.', 'Purge stale caches nightly.', 'Rotate each certificate.'];
  const repo = repository(
    Object.assign(
      {},
      ...Object.entries(titles).map(([id, title], at) =>
        entry(id, { title, body: bodies[at], tier: 'gold' }),
      ),
    ),
  );
  repo.json('pool', 'promote', ...Object.keys(titles));
  const named = expect.stringMatching(/^2026-06-15-dont-round-cafe-fares-twice-[0-9a-f]{6}\.md$/);
  expect(repo.list('.agents/learnings')).toEqual(['2026-06-15-ao-cand-00000000000000aa.md', named, named]);
  for (const name of ['ao-cand-0123456789abcdef', 'learnings/2026-06-15-ao-cand-0123456789abcdef'])
    expect(repo.json('library', 'show', name).body).toContain(bodies[0]);
});
