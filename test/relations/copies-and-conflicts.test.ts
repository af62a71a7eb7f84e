import { describe, expect, test } from 'vitest';
import { finish } from '../../src/lib/base/job.ts';
import { utf8 } from '../../src/lib/formats/encoding.ts';
import { analyze } from '../../src/rules/relations/analysis.ts';
import { parseLesson } from '../../src/stores/agents/lesson-files.ts';
import { skippedByAo } from '../support/ao-reader.ts';
import { entry, lesson, poolPath } from '../support/builders.ts';
import { DIALOG, reason } from '../support/keys.ts';
import { lessonMaker } from '../support/made-up-lessons.js';
import { repository } from '../support/repository.ts';
import { NO_FILES } from '../support/snapshots.ts';
import { openApp } from '../support/terminal.ts';
import { BRONZE, GOLD, SILVER } from '../support/texts.ts';

const analysisOf = (texts) =>
  finish(
    analyze({
      ...NO_FILES,
      lessons: texts.map((text, index) => parseLesson(`.agents/learnings/${index}.md`, utf8(text))),
    }),
  );

function relationOf(...texts) {
  const { groups, conflicts } = analysisOf(texts);
  return (
    [...groups.map(({ kind }) => kind), ...conflicts.map(({ reason }) => reason.split(':')[0])].join() ||
    'unrelated'
  );
}

const saying = (id, content, options = {}) => entry(id, { candidate: { content }, ...options });

const COPIES = [
  ['exact', 'Purge the cache by tag after a deploy.', '- **purge** the cache  by tag after a deploy'],
  [
    'reworded',
    'Purge the CDN cache by tag after every catalogue import.',
    'After each catalogue import, the CDN cache should be purged by tag.',
  ],
  [
    'reworded',
    'Retry the carrier API twice, because it drops the first request when idle.',
    'The carrier API drops the first request when it is idle, so retry it 2 times.',
  ],
  [
    'reworded',
    'Always round VAT per invoice line in `totalVat()`, or totals drift by a cent.',
    'Totals drift by a cent unless `totalVat()` rounds the VAT for each invoice line; always do that.',
  ],
  [
    'reworded',
    'Never run the migration before the backup has finished.',
    'Run the migration only after the backup has finished.',
  ],
  [
    'template',
    'Session 9a41: no significant learnings were recorded on 2026-01-02.',
    'Session 77fe: no significant learnings were recorded on 2026-03-09.',
  ],
  [
    'template',
    'Worker: alpha\nRole: builder\nOutcome: process killed by watchdog',
    'Worker: beta\nRole: builder\nOutcome: process killed by watchdog',
  ],
];

const CONFLICTS = [
  [
    'opposite advice',
    'Always squash commits when merging to main.',
    'Never squash commits when merging to main.',
  ],
  [
    'opposite advice',
    'Never deploy on Fridays, because nobody is on call.',
    'Deploy on Fridays, since traffic is lowest and rollbacks are quiet.',
  ],
  [
    'opposite advice',
    'Enable response caching for the search endpoint.',
    'Disable response caching for the search endpoint.',
  ],
  [
    'opposite advice',
    'Run the migration before restarting the workers.',
    'Run the migration after restarting the workers.',
  ],
  [
    'opposite advice',
    'Run the linter before the formatter in CI.',
    'Run the formatter before the linter in CI.',
  ],
  [
    'a different value',
    'Use pnpm instead of yarn in the web workspace.',
    'Use yarn instead of pnpm in the web workspace.',
  ],
  [
    'opposite advice',
    '# Mocks\n\nMock the database in integration tests.',
    "# Real stores\n\nDon't mock the database in integration tests. It hid a broken migration.",
  ],
  ['a different value', 'Set the upload timeout to 30 seconds.', 'Set the upload timeout to 2 minutes.'],
  [
    'a different value',
    'Retry the carrier API twice before giving up.',
    'Retry the carrier API 5 times before giving up.',
  ],
  [
    'a different value',
    'Limit login attempts to 5 per minute for each account.',
    'Limit login attempts to 5 per hour for each account.',
  ],
  ['a different value', 'Access tokens expire after 15 minutes.', 'Access tokens expire after one hour.'],
  ['a different value', 'Retry failed mail jobs 3 times.', 'Retry failed mail jobs five times.'],
  ['a different value', 'The dev server listens on port 3000.', 'The dev server listens on port 8080.'],
  [
    'a different value',
    'Use tabs for indentation in Python files.',
    'Use spaces for indentation in Python files.',
  ],
];

const UNRELATED = [
  ['Plan A failed.', 'Plan B failed.'],
  [
    'Run git clean -n before switching branches, because stale files break the build.',
    'Run git clean -x before switching branches, because stale files break the build.',
  ],
  ['Restart the gateway after each deploy.', 'Restart the scheduler after each deploy.'],
  ['Never call `eval()` in src/a.ts.', 'Never call `exec()` in src/b.ts.'],
  ['Set the upload timeout to 30 seconds.', 'Set the download timeout to 60 seconds.'],
  [
    'Cache the response when the visitor is anonymous.',
    'Never cache the response when the visitor has a basket.',
  ],
  ['Never use var in new scripts.', 'Use const instead of var, since hoisting hides mistakes.'],
  ...[
    ['Invoice', 'Refund'],
    ['Every invoice', 'Every credit note'],
  ].map((subjects) =>
    subjects.map(
      (subject) =>
        `${subject} numbers come from the counters table, because sequences skip values on rollback and the auditors object to gaps.`,
    ),
  ),
  ...[
    ['Rotate the signing keys every quarter.', 'Vacuum the orders table weekly.'],
    ['Pin the firmware of the gateway.', 'Purge thumbnails once an album is deleted.'],
  ].map((advice) =>
    advice.map(
      (own) =>
        `${own} This came up in the release review; check it before every deploy to production, and record the result in the runbook.`,
    ),
  ),
  [GOLD, SILVER],
];

describe('two texts', () => {
  test.each([...COPIES, ...CONFLICTS])('%s: %j and %j', (relation, a, b) => {
    expect([relationOf(a, b), relationOf(b, a)]).toEqual([relation, relation]);
  });

  test.each(UNRELATED)('unrelated: %j and %j', (a, b) => {
    expect(relationOf(a, b)).toBe('unrelated');
  });

  test('one value in two units is no conflict', () => {
    expect(
      analysisOf(['Set the upload timeout to 60 seconds.', 'Set the upload timeout to 1 minute.']).conflicts,
    ).toEqual([]);
  });
});

describe('many texts', () => {
  test('a conflict is never folded away through a third text', () => {
    const { groupOf, conflicts } = analysisOf([
      'Set the image upload timeout to 30 seconds on the gateway.',
      'Set the image upload timeout to 90 seconds on the gateway.',
      'Set the image upload timeout on the gateway.',
    ]);
    expect(conflicts).toHaveLength(1);
    expect(groupOf.get('learnings/0')?.members.map(({ id }) => id) ?? []).not.toContain('learnings/1');
  });

  test('a text that differs only in a counter is a template, not a heap of conflicts', () => {
    expect(
      relationOf(
        ...Array.from(
          { length: 30 },
          (_, count) => `Keep the queue under ${count + 2} jobs while importing.`,
        ),
      ),
    ).toBe('template');
  });

  test('planted pairs are found among 5,000 others', () => {
    const next = lessonMaker();
    const crowd = Array.from({ length: 5000 }, next).map(({ title, body }) => `# ${title}\n\n${body}`);
    const planted = [COPIES[1], COPIES[3], CONFLICTS[0], CONFLICTS[1], CONFLICTS[7]];
    const { groupOf, conflictsOf } = analysisOf([...planted.flatMap(([, ...texts]) => texts), ...crowd]);
    const partnerOf = (index) =>
      (groupOf.get(`learnings/${index}`)?.members ?? conflictsOf.get(`learnings/${index}`)?.[0].sides)
        ?.map(({ id }) => id)
        .sort();
    expect(planted.map((_, pair) => partnerOf(2 * pair))).toEqual(
      planted.map((_, pair) => [`learnings/${2 * pair}`, `learnings/${2 * pair + 1}`]),
    );
  });
});

describe('commands', () => {
  const copies = {
    ...saying('a', SILVER, { tier: 'gold' }),
    ...saying('b', `${SILVER}\n`),
    '.agents/learnings/x.md': SILVER,
    ...saying('other', BRONZE),
  };
  const dispute = {
    ...saying('yes', CONFLICTS[0][1], { tier: 'gold' }),
    ...saying('yes2', CONFLICTS[0][1]),
    '.agents/learnings/no.md': CONFLICTS[0][2],
  };

  test('groups span pool and Library; keeping the best supersedes the rest, in one undo step', () => {
    const repo = repository(copies);
    expect(repo.json('duplicates').groups).toMatchObject([{ ids: ['learnings/x', 'a', 'b'], kind: 'exact' }]);
    expect(repo.json('curate', 'promote').promoted).toEqual([]);
    repo.json('duplicates', 'keep', 'b', '--best');
    expect(repo.readJson(poolPath('rejected', 'a')).rejection).toMatchObject({
      reason: 'superseded',
      detail: 'by learnings/x',
    });
    expect(repo.json('library', 'list').items[0].flags).toEqual([]);
    expect(skippedByAo(repo)).toEqual([]);
    repo.json('undo');
    expect(repo.bytes()).toEqual(copies);
    repo.json('duplicates', 'reject', 'a', '--reason', 'wrong');
    expect([repo.ids('pending'), repo.list('.agents/learnings')]).toEqual([['other'], []]);
  });

  test('keeping one side of a conflict supersedes the other with its copies', () => {
    const repo = repository(dispute);
    expect(repo.json('conflicts').pairs).toMatchObject([
      {
        ids: expect.arrayContaining(['yes', 'learnings/no']),
        reason: expect.stringContaining('opposite advice'),
      },
    ]);
    expect(repo.json('curate', 'promote').promoted).toEqual([]);
    repo.json('conflicts', 'keep', 'learnings/no');
    expect(repo.ids('rejected')).toEqual(['yes', 'yes2']);
  });

  test('that both stand is remembered, through a promotion, until a text changes', () => {
    const repo = repository(dispute);
    repo.json('conflicts', 'allow', 'yes2');
    expect(repo.json('curate', 'promote').promoted).toHaveLength(1);
    expect(repo.json('conflicts').pairs).toEqual([]);
    expect(
      repo.write({ '.agents/learnings/no.md': `${CONFLICTS[0][2]} Ever.` }).json('conflicts').pairs,
    ).toHaveLength(1);
  });
});

describe('on screen', () => {
  test('668 copies among 3,000 are one row, one decision and one undo, and keys work while they are found', async () => {
    const make = lessonMaker();
    // A guess would wait for a person too, and so come before the copies.
    const next = () => JSON.parse(JSON.stringify(make()).replaceAll('probably ', ''));
    const files = Array.from({ length: 3000 }, (_, index) =>
      index < 668 ? saying(`copy${index}`, BRONZE, { score: 0.69 }) : entry(`e${index}`, next()),
    );
    const repo = repository(Object.assign({}, ...files));
    const app = await openApp(repo);
    await app.do('down').sees(/looking for copies.* 2\/3,000/);
    await app.selects(/Purge the image.*×668/);
    await app.do('reject', reason('vague')).sees('Reject 668 copies of');
    await app.confirm().sees('Rejected 668 items');
    expect(repo.ids('rejected')).toHaveLength(668);
    await app.do('undo').sees('Undone');
    expect([repo.ids('rejected').length, repo.read(poolPath('pending', 'copy667'))]).toEqual([
      0,
      Object.values(files[667])[0],
    ]);
  });

  test('approving a folded row keeps its best; unfolded, the reviewer picks', async () => {
    const repo = repository({ ...saying('a', COPIES[1][1]), ...saying('b', COPIES[1][2], { score: 0.68 }) });
    const app = await openApp(repo);
    await app.selects(/After each.*×2/);
    await app.do('approve').sees('1 copy will be rejected as superseded');
    await app.confirm().sees('and rejected 1 copy');
    expect([repo.ids('staged'), repo.ids('rejected')]).toEqual([['b'], ['a']]);
    await app.do('undo', 'toggle-copies', 'down').sees(/> └ Purge the CDN/);
    await app.do('keep-best', DIALOG.yes).sees('Kept "Purge the CDN');
    expect([repo.ids('pending'), repo.ids('rejected')]).toEqual([['a'], ['b']]);
  });

  test('copies stay when the one to keep has gone meanwhile', async () => {
    const repo = repository({ ...saying('a', SILVER), '.agents/learnings/x.md': SILVER });
    const app = await openApp(repo);
    await app.do('keep-best').sees('Keep one');
    repo.remove('.agents/learnings/x.md');
    await app.confirm().sees('x.md has gone');
    expect(repo.ids('pending')).toEqual(['a']);
  });

  test('the pane shows the closest live and rejected items', async () => {
    const rejection = { reason: 'wrong' };
    const repo = repository({
      ...saying('a', BRONZE),
      ...lesson('x', 'The image cache holds catalogue photos.', { title: 'Image cache' }),
      ...saying('r', 'Never import the supplier feed by hand.', { status: 'rejected', rejection }),
    });
    await (await openApp(repo)).sees(
      /close to Never import the supplier feed by hand \(wrong\) \(rejected, \d+%\) close to Image cache \(live/,
    );
  });

  test.each([
    ['keepLeft', ['a'], []],
    ['keepRight', [], ['x.md']],
    ['keepBoth', ['a'], ['x.md']],
  ])(
    'a conflict shows side by side with the differing words, and %s decides it',
    async (answer, pending, live) => {
      const repo = repository({
        ...saying('a', 'Set the upload timeout to 30 seconds.'),
        '.agents/learnings/x.md': 'Set the upload timeout to 90 seconds.',
      });
      const app = await openApp(repo, { columns: 100, rows: 24 });
      await app.selects('conflict');
      await app.do('settle-conflict').sees(/to \[30\] seconds\. Set the upload timeout to \[90\] seconds/);
      await app.do(DIALOG[answer]).sees('u to undo');
      await app.losesSightOf('conflict');
      expect([repo.ids('pending'), repo.list('.agents/learnings')]).toEqual([pending, live]);
    },
  );
});

test('an alternative that differs only in case contradicts nothing', () => {
  expect(
    relationOf(
      'Use `list`, `dict` and `set` in type hints.',
      'Use `list`/`dict`/`set` in type hints instead of `List`/`Dict`/`Set`.',
    ),
  ).not.toMatch(/opposite|different value/);
});
