import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { corpus, preloading, repository, scratchFolder } from '../support/repository.ts';
import { daysAgo, lines, QUEUE, queue } from './fixtures.ts';

const shop = (files) => repository(files, join(scratchFolder(), 'shop'));
const idsIn = (repo, ...args) => repo.json('work', 'list', ...args).items.map(({ id }) => id);

describe('the cascade', () => {
  test('goes from the queue to beads, goals and generators, each in its own order', () => {
    const item = (id, more) => ({
      id,
      title: id,
      severity: 'medium',
      type: 'bug',
      target_repo: 'shop',
      ...more,
    });
    const bead = (id, more) => ({ id, title: id, status: 'open', priority: 2, ...more });
    const repo = shop({
      [QUEUE]:
        lines(
          { consumed: true, items: [item('old')] },
          {
            consumed: false,
            items: [
              item('none', { target_repo: undefined, severity: 'high' }),
              item('other', { target_repo: 'blog' }),
              item('process', { type: 'process-improvement' }),
            ],
          },
          item('flat'),
        ) +
        JSON.stringify(
          {
            items: [
              item('star', { target_repo: '*' }),
              item('failed', { severity: 'high', failed_at: daysAgo(1) }),
              item('high', { severity: 'High', confidence: 0.5 }),
            ],
          },
          null,
          2,
        ),
      '.beads/issues.jsonl': lines(
        bead('later'),
        bead('urgent', {
          priority: 0,
          dependencies: [
            { depends_on_id: 'shut', type: 'blocks' },
            { depends_on_id: 'later', type: 'parent-child' },
          ],
        }),
        bead('shut', { status: 'closed' }),
        bead('blocked', { dependencies: [{ depends_on_id: 'later', type: 'blocks' }] }),
        bead('deferred', { defer_until: daysAgo(-1) }),
      ),
      'GOALS.md':
        '# Goals\n\n## Directives\n\n### 1. Ship less\n\nCut scope.\n\n## Gates\n\n| ID | Check | Weight |\n|-|-|-|\n| lint | `false` | 3 |\n| fine | `true` | 9 |\n',
      '.agents/ao/baselines/1.json': JSON.stringify({
        goals: [
          { goal_id: 'lint', result: 'fail' },
          { goal_id: 'fine', result: 'pass' },
        ],
      }),
      'docs/a.md': 'See src/gone.ts, src/hot.ts and TODO: this.',
      'src/calm.ts': 'const TODO = 1; // TODO: handle refunds\n',
    });
    for (let n = 0; n < 5; n++)
      repo.commit({ 'src/hot.ts': `${n}`, ...(n > 0 && { 'src/warm.ts': `${n}` }) });
    expect(repo.json('work', 'list').items.map(({ source, title }) => `${source} ${title}`)).toEqual([
      ...['high', 'flat', 'process', 'failed', 'star', 'none'].map((id) => `queue ${id}`),
      'beads urgent',
      'beads later',
      'goals Ship less',
      'goals Make the goal lint pass',
      ...[
        /no test/,
        /bugs/,
        /hotspot src\/hot.ts/,
        /TODO: handle refunds/,
        /docs\/a.md, which names 1 missing/,
        /drifted/,
        /feature/,
      ].map((title) => expect.stringMatching(title)),
    ]);
    const beads = repo.read('.beads/issues.jsonl');
    repo.json('work', 'done', 'urgent');
    expect([idsIn(repo).includes('urgent'), repo.read('.beads/issues.jsonl')]).toEqual([false, beads]);
  });

  test('an item without a title is a problem', () => {
    expect(
      repository({ [QUEUE]: lines({ items: [{ id: 'a' }] }) }).json('work', 'list').problems,
    ).toMatchObject([{ message: expect.stringContaining('"title"') }]);
  });

  test('a claim is held by one name, and its batch follows its items', () => {
    const repo = repository(queue('a', 'b'));
    repo.json('work', 'claim', '--by', 'ada');
    expect(repo.readJson(QUEUE)).toMatchObject({
      claim_status: 'in_progress',
      claimed_by: 'ada',
      consumed: false,
    });
    expect(repo.run('work', 'claim', 'a', '--by', 'bob').stderr).toContain('claimed by ada');
    repo.json('work', 'release', 'a', '--failed');
    expect(repo.json('work', 'next').item.id).toBe('b');
    for (const id of 'ab') repo.json('work', 'done', id);
    expect(repo.readJson(QUEUE)).toMatchObject({
      consumed: true,
      claimed_by: null,
      items: [{ consumed: true }, { claim_status: 'consumed' }],
    });
    expect(repo.read(QUEUE)).not.toContain('failed_at');
  });

  test('a post-mortem is harvested once, without what is done', () => {
    const repo = shop({
      '.agents/council/2026-06-01-post-mortem-x.md':
        '# Post-mortem\n\n## Next Work\n\n| # | Title | Severity | Status |\n|-|-|-|-|\n| 1 | Add a rollback | high | open |\n| 2 | Shipped | low | ✅ Complete |\n\n## Action Items\n\n- [ ] Alert on slow docks. They time out.\n- [x] Ticked\n- Done: the index\n- Complete the ✅ badge\n',
    });
    expect(repo.json('curate', 'catalog').harvested).toEqual([
      'Add a rollback',
      'Alert on slow docks',
      'Complete the ✅ badge',
    ]);
    repo.json('undo');
    expect(repo.has(QUEUE)).toBe(false);
    repo.json('curate');
    const { item } = repo.json('work', 'next');
    expect(item).toMatchObject({ title: 'Add a rollback', severity: 'high' });
    repo.json('work', 'done', item.id);
    expect(repo.json('curate').harvested).toEqual([]);
  });

  test.skipIf(!process.env.ASSAY_SHARED)('a real queue reads whole', () => {
    const repo = corpus('agentops');
    const titles = repo.read(QUEUE).match(/"title":/g);
    const { items, problems } = repo.json('work', 'list', '--all');
    expect([items.filter(({ source }) => source === 'queue').length, problems]).toEqual([titles.length, []]);
  });
});

describe('the queue file', () => {
  const OTHERS = [
    '{ "items": [{"title":"spaced","n":1.50,"consumed":true}] }\r\n{"half\n',
    '{"items":[{"title":"last","consumed":true}]}\n',
  ];
  const withOthers = () => repository({ [QUEUE]: OTHERS.join(queue('a', 'b', 'c', 'd')[QUEUE]) });

  test('processes that claim at once get different items, also with different homes', async () => {
    const repo = withOthers();
    const claims = await Promise.all(
      [1, 2, 3, 4].map((n) =>
        repo.startWith({ env: n > 2 ? { HOME: scratchFolder() } : {} }, 'work', 'claim', '--json'),
      ),
    );
    expect(claims.map(({ stdout }) => JSON.parse(stdout).item.id).sort()).toEqual([...'abcd']);
  });

  test('other lines keep their bytes and order, with those appended before each of our writes', () => {
    const repo = withOthers();
    const { ino } = fs.statSync(repo.at(QUEUE));
    const appending = preloading(`const open = fs.openSync; let n = 0;
      fs.openSync = (path, flags, ...rest) => {
        if (String(path).endsWith('next-work.jsonl') && (flags === 'a' || flags === 'r+')) {
          const file = open(path, 'a'); fs.writeSync(file, '{"late":' + n++ + '}\\n'); fs.closeSync(file); console.error('late');
        }
        return open(path, flags, ...rest);
      };`);
    const late = [
      ['claim', 'a'],
      ['release', 'a'],
      ['done', 'b'],
      ['add', 'e'],
    ].flatMap((args) =>
      repo
        .runWith(appending, 'work', ...args)
        .stderr.match(/late/g)
        .map((_, n) => `{"late":${n}}\n`),
    );
    expect(repo.read(QUEUE).replace(/^\{"(?:items":\[\{"id"|source_epic).*\r?\n/gm, '')).toBe(
      OTHERS.join('') + late.join(''),
    );
    expect([
      fs.statSync(repo.at(QUEUE)).ino,
      repo.json('work', 'list').items.filter(({ source }) => source === 'queue').length,
    ]).toEqual([ino, 4]);
  });

  test('a write that a kill tears in half is completed by the next run', () => {
    const repo = withOthers();
    const tearing = preloading(`const write = fs.writeSync;
      fs.writeSync = (file, bytes, from, length, at) => {
        if (typeof at !== 'number') return write(file, bytes, from, length, at);
        write(file, bytes, from, length >> 1, at);
        process.kill(process.pid, 'SIGKILL');
      };`);
    expect(repo.runWith(tearing, 'work', 'claim', 'a').signal).toBe('SIGKILL');
    expect(repo.json('work', 'list').items[0]).toMatchObject({ id: 'a', status: 'claimed' });
    expect([repo.read(QUEUE).endsWith(OTHERS[1]), repo.list('.agents/rpi')]).toEqual([
      true,
      ['next-work.jsonl'],
    ]);
  });

  test("we wait for ao's lock", async () => {
    const repo = repository(queue('a'));
    const holder = spawn('flock', [repo.at(QUEUE), 'sh', '-c', `echo; sleep 1.5; cp ${QUEUE} seen`], {
      cwd: repo.root,
    });
    await once(holder.stdout, 'data');
    expect((await repo.start('work', 'claim')).status).toBe(0);
    expect(repo.read('seen')).toBe(queue('a')[QUEUE]);
  });
});
