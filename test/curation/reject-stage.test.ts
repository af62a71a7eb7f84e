import { describe, expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../src/model/config.ts';
import { maturityAfter } from '../../src/rules/usage/feedback.ts';
import { causesFor, staleness } from '../../src/rules/usage/sweep-causes.ts';
import { useOf } from '../../src/rules/usage/use.ts';
import { skippedByAo } from '../support/ao-reader.ts';
import { entries, entry, lesson, poolPath } from '../support/builders.ts';
import { DIALOG } from '../support/keys.ts';
import { NOW, repository } from '../support/repository.ts';
import { openApp, openLibrary } from '../support/terminal.ts';

const WEEK = 7 * 24 * 3_600_000;
const weeksAgo = (weeks, seconds = 0) => new Date(NOW - weeks * WEEK + seconds * 1000).toISOString();
const cited = (...citations) => ({
  '.agents/ao/citations.jsonl': citations
    .map(
      ([stem, time]) =>
        `${JSON.stringify({ artifact_path: `/old/place/.agents/learnings/${stem}.md`, cited_at: time })}\n`,
    )
    .join(''),
});
const live = (fields, date = weeksAgo(0), stem = 'x') => lesson(stem, undefined, { fields, date });
const OLD_LOG = cited(['other', weeksAgo(50)]);

async function judge(files) {
  const { snapshot } = await repository(files).open();
  const item = snapshot.entries[0] ?? snapshot.lessons.find(({ id }) => id === 'learnings/x');
  return {
    code: causesFor(item, snapshot, NOW).at(-1)?.code ?? null,
    isStale: staleness(item, snapshot, NOW) !== null,
    use: useOf(item, snapshot, NOW),
  };
}

describe('the six rules, on both sides of each threshold', () => {
  test.each([
    ['a score of .4999', entry('a', { score: 0.4999 }), 'low_score'],
    ['a score of .50', entry('a', { score: 0.5 }), null],
    [
      'a low score that a person approved',
      entry('a', { score: 0.3, human_review: { approved: true } }),
      null,
    ],
    ['a low score that is live', live('score: 0.1'), null],
    ['12 weeks old and never cited', { ...live('utility: 1', weeksAgo(12)), ...OLD_LOG }, 'stale_decay'],
    ['a second younger', { ...live('utility: 1', weeksAgo(12, 1)), ...OLD_LOG }, null],
    ['a log of 12 weeks', { ...live('', weeksAgo(30)), ...cited(['other', weeksAgo(12)]) }, 'stale_decay'],
    ['a log a second younger', { ...live('', weeksAgo(30)), ...cited(['other', weeksAgo(12, 1)]) }, null],
    ['no log', live('', weeksAgo(30)), null],
    [
      'cited 12 weeks ago',
      { ...live('', weeksAgo(30)), ...cited(['other', weeksAgo(50)], ['x', weeksAgo(12)]) },
      'stale_decay',
    ],
    [
      'cited a second later',
      { ...live('', weeksAgo(30)), ...cited(['other', weeksAgo(50)], ['x', weeksAgo(12, 1)]) },
      null,
    ],
    [
      'decayed to .2988',
      { ...live(`utility: 0.36\nlast_reward_at: ${weeksAgo(1)}`, weeksAgo(30)), ...OLD_LOG },
      'stale_decay',
    ],
    [
      'decayed to .3005',
      { ...live(`utility: 0.362\nlast_reward_at: ${weeksAgo(1)}`, weeksAgo(30)), ...OLD_LOG },
      null,
    ],
    ['.2999 after 3 events', live('utility: 0.2999\nreward_count: 3'), 'negative_feedback'],
    ['.30 after 3 events', live('utility: 0.3\nreward_count: 3'), null],
    ['.1 after 2 events', live('utility: 0.1\nreward_count: 2'), null],
    ['a successor', live('superseded_by: y'), 'superseded'],
    ['an empty successor', live('superseded_by: ""'), null],
    [
      'successors in a circle',
      { ...live('superseded_by: y'), ...live('superseded_by: x', undefined, 'y') },
      null,
    ],
    [
      'successors in a circle of four',
      Object.assign(
        live('superseded_by: p'),
        ...['pq', 'qr', 'rx'].map(([id, next]) => live(`superseded_by: ${next}`, undefined, id)),
      ),
      null,
    ],
    ['valid until yesterday', live('valid_until: 2026-06-14'), 'expired'],
    ['valid until today', live('valid_until: 2026-06-15'), null],
    [
      'an entry valid until a second ago',
      entry('a', { candidate: { valid_until: '2026-06-15T11:59:59Z' } }),
      'expired',
    ],
    [
      'an anti-pattern with 5 harmful events',
      live('maturity: anti-pattern\nharmful_count: 5'),
      'anti_pattern',
    ],
    ['an anti-pattern with 4', live('maturity: anti-pattern\nharmful_count: 4'), null],
    [
      'several causes, of which the last counts',
      live('utility: 0.1\nreward_count: 9\nsuperseded_by: y\nvalid_until: 2020-01-01'),
      'expired',
    ],
  ])('%s', async (_, files, code) => {
    expect((await judge(files)).code).toBe(code);
  });

  test('without an old log, decay neither flags nor rejects', async () => {
    expect(await judge(live('', weeksAgo(30)))).toMatchObject({ code: null, isStale: false });
    expect((await judge(live('', weeksAgo(2)))).isStale).toBe(false);
  });

  test('confidence decays 10% a week, and utility 17%', async () => {
    const { use } = await judge(
      live(`utility: 0.8\nconfidence: 0.5\nlast_reward_at: ${weeksAgo(2)}`, weeksAgo(30)),
    );
    expect([use.utilityNow, use.confidenceNow]).toEqual([expect.closeTo(0.55112), expect.closeTo(0.405)]);
  });
});

test.each([
  ['provisional', 0.7, 3, 0, 'candidate'],
  ['provisional', 0.6999, 3, 0, 'provisional'],
  ['provisional', 0.9, 2, 0, 'provisional'],
  ['candidate', 0.7, 5, 0, 'established'],
  ['candidate', 0.9, 4, 0, 'candidate'],
  ['established', 0.3, 9, 4, 'established'],
  ['established', 0.2999, 9, 4, 'candidate'],
  ['candidate', 0.2999, 9, 4, 'provisional'],
  ['established', 0.2999, 9, 5, 'anti-pattern'],
  ['provisional', 0.3, 9, 5, 'provisional'],
])('%s at utility %d after %d events, %d harmful, is %s', (maturity, utility, events, harmful, expected) => {
  expect(maturityAfter({ maturity, utility, events, harmful }, DEFAULT_CONFIG.feedback)).toBe(expected);
});

describe('feedback', () => {
  test('changes only its own lines, even in invalid YAML', () => {
    const repo = repository({
      '.agents/patterns/p.md':
        '---\r\ndescription: Learning: a: b\r\nutility: 0.80\r\n# note\r\n---\r\n# Title\r\n',
    });
    expect(repo.json('feedback', 'p', '--helpful')).toMatchObject({ utility: 0.82, maturity: 'provisional' });
    const added = [
      'reward_count: 1',
      'last_reward: 1',
      'confidence: 0.1667',
      'helpful_count: 1',
      'last_reward_at: 2026-06-15T12:00:00Z',
      'last_decay_at: 2026-06-15T12:00:00Z',
    ];
    expect(repo.read('.agents/patterns/p.md')).toBe(
      ['---', 'description: Learning: a: b', 'utility: 0.82', '# note', ...added, '---', '# Title', ''].join(
        '\r\n',
      ),
    );
  });

  test('works on entries, JSON and files without front matter, and needs a direction', () => {
    const repo = repository({
      ...entries('a'),
      '.agents/learnings/j.json': '{"content":"One"}',
      '.agents/learnings/l.jsonl': '{"content":"Two"}\nrest',
      '.agents/learnings/m.md': 'Three.',
    });
    for (const id of ['a', 'j', 'learnings/l', 'm']) repo.json('feedback', id, '--harmful');
    expect([
      repo.readJson(poolPath('pending', 'a')).candidate.utility,
      repo.readJson('.agents/learnings/j.json').utility,
    ]).toEqual([0.45, 0.45]);
    expect(repo.read('.agents/learnings/l.jsonl')).toMatch(/"utility":0\.45.*\nrest$/);
    expect(repo.read('.agents/learnings/m.md')).toMatch(/^---\nutility: 0\.45\n[\s\S]*---\nThree\.$/);
    expect(skippedByAo(repo)).toEqual([]);
    expect([
      repo.run('feedback', 'a').status,
      repo.run('feedback', 'a', '--helpful', '--harmful').status,
    ]).toEqual([2, 2]);
  });

  test('from five agents at once loses no event, and five harmful ones make an anti-pattern', async () => {
    const repo = repository(lesson('x'));
    await Promise.all(Array.from({ length: 5 }, () => repo.start('feedback', 'learnings/x', '--harmful')));
    expect(repo.read('.agents/learnings/x.md')).toMatch(
      /utility: 0\.295\d[\s\S]*harmful_count: 5[\s\S]*maturity: anti-pattern/,
    );
    expect(repo.run('undo').stderr).toContain('nothing to undo');
  });

  test('by key is undoable, and the Library shows use and decay', async () => {
    const files = {
      ...live('utility: 0.8\nconfidence: 0.5', weeksAgo(2)),
      ...cited(['x', weeksAgo(1)], ['x', weeksAgo(1)]),
    };
    const repo = repository(files);
    const app = await openLibrary(repo);
    await app
      .do('open')
      .sees(/utility \.80, now \.66 ▆▅▄[▁-▄]{9}.*cited 2 times, last 7 days ago.*confidence \.50, now \.40/);
    await app.do('helpful').sees('utility .80 → .82');
    await app.do('undo').sees('Undone');
    expect(repo.bytes()).toEqual(files);
  });
});

describe('the reject stage', () => {
  const files = {
    ...entry('low', { tier: 'discard' }),
    ...entry('failed', { verification: { tests_passed: false } }),
    ...live('valid_until: 2026-01-01'),
    ...live('', weeksAgo(30), 'old'),
    ...OLD_LOG,
  };

  test('takes pool entries at once, and live lessons only with --yes', () => {
    const repo = repository(files);
    expect(repo.json('curate', 'reject')).toMatchObject({
      rejected: [{ id: 'low', reason: 'low_score' }],
      needs_confirmation: [{ reason: 'stale_decay' }, { reason: 'expired' }],
      suggested: [{ id: 'failed' }],
    });
    expect(repo.list('.agents/learnings')).toHaveLength(2);
    expect(repo.json('curate', 'reject', '--stale', '--yes', '--threshold', '0.001').rejected).toEqual([]);
    expect(repo.json('curate', 'reject', '--stale', '--yes').rejected).toMatchObject([
      { id: 'learnings/old' },
    ]);
    expect(skippedByAo(repo)).toEqual([]);
  });

  test('does not sweep out again what was restored, except for a new cause', () => {
    const repo = repository(files);
    repo.json('curate', 'reject', '--yes');
    repo.json('pool', 'restore', 'low', 'learnings/x', 'learnings/old');
    expect(repo.bytes()).toMatchObject(live('valid_until: 2026-01-01'));
    expect(repo.json('curate', 'reject', '--yes').rejected).toEqual([]);
    expect(
      repo.write(live('valid_until: 2026-01-01\nsuperseded_by: y')).json('curate', 'reject', '--yes')
        .rejected,
    ).toMatchObject([{ reason: 'superseded' }]);
  });

  test('is a checklist on screen, with reasons in numbers, where any can be spared', async () => {
    const repo = repository(files);
    const app = await openApp(repo, { columns: 110 });
    await app
      .do('sweep')
      .sees(
        /\[ \] pending: Lesson failed.*\[x\] live: Lesson old · stale decay: utility \.50 has decayed to \.00 in 30 weeks.*valid until 2026-01-01.*scored \.30, under \.50/,
      );
    await app.do('down', DIALOG.toggleTick, DIALOG.yes).sees('Rejected 2 items by rule, and spared 1');
    expect([repo.list('.agents/learnings'), repo.ids('pending')]).toEqual([['old.md'], ['failed']]);
    expect(repo.json('curate', 'reject', '--yes').rejected).toEqual([]);
    await app.do('undo').sees('Undone');
    expect(repo.bytes()).toEqual(files);
  });
});

test('the checklist says why what is flagged stale is not on it', async () => {
  const repo = repository(lesson('old', 'Pin the version.', { fields: 'valid_until: 2025-01-01' }));
  repo.write({
    '.agents/assay/spared.json': '{"schema_version":1,"marks":{"learnings/old.md":{"causes":["expired"]}}}',
  });
  const app = await openLibrary(repo);
  await app.selects('stale');
  await app.do('sweep').sees(/What is flagged stale stays if you have/);
});
