import { describe, expect, test } from 'vitest';
import { constraintJson, constraints, entries, entry, lesson } from '../support/builders.ts';
import { times } from '../support/keys.ts';
import { repository } from '../support/repository.ts';
import { openApp } from '../support/terminal.ts';
import { daysAgo, lines, QUEUE, queue } from './fixtures.ts';

describe('the figures', () => {
  const cited = (stem, days, more) => ({
    artifact_path: `/else/.agents/learnings/${stem}.md`,
    cited_at: daysAgo(days),
    citation_type: 'retrieved',
    ...more,
  });
  const HISTORY = {
    ...Object.assign({}, ...[...'abcdefgh'].map((stem) => lesson(stem))),
    ...entry('new', { added_at: daysAgo(0.5) }),
    ...entry('old', { added_at: daysAgo(30), status: 'staged' }),
    ...entry('bad', { status: 'rejected', added_at: daysAgo(9), rejection: { rejected_at: daysAgo(8) } }),
    ...constraints(
      constraintJson('c', { status: 'active', source: '.agents/learnings/a.md' }),
      constraintJson('d', { source: '.agents/learnings/b.md' }),
    ),
    '.agents/ao/citations.jsonl': lines(
      cited('a', 1, { citation_type: 'applied' }),
      cited('a', 2),
      cited('a', 20),
      cited('b', 6.9, { match_confidence: 0.51 }),
      cited('c', 3, { citation_type: 'applied', match_confidence: 0.5 }),
      cited('d', 4),
      cited('e', 7.1, { citation_type: 'applied' }),
      cited('f', 1, { metric_namespace: 'shadow' }),
      cited('gone', 1),
      cited('g', -1),
    ),
  };

  // Worked out by hand: a, b, c and d of 8 were surfaced in 7 days; a and b have evidence.
  test('match those of a known history', () => {
    const repo = repository(HISTORY);
    expect(repo.json('flywheel', 'status')).toMatchObject({
      status: 'compounding',
      sigma: 0.5,
      rho: 0.5,
      delta: 0.17,
      funnel: { pending: 1, staged: 1, live: 8, cited: 5, constrained: 1 },
      backlog: { 'under a day': 1, 'under a week': 0, 'under 4 weeks': 0, older: 1 },
      weekly: {
        intake: [0, 0, 0, 0, 0, 0, 0, 1, 0, 8, 1, 1],
        rejection: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0],
        use: [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 5],
      },
      never_used: [{ id: 'learnings/f' }, { id: 'learnings/g' }, { id: 'learnings/h' }],
    });
    repo.json('feedback', 'd', '--helpful');
    expect(repo.json('flywheel')).toMatchObject({
      rho: 0.75,
      most_used: expect.arrayContaining([{ id: 'learnings/a', title: 'Lesson a', citations: 3 }]),
    });
  });

  test.each([
    [0.24, 'compounding'],
    [0.25, 'decaying'],
  ])('σρ of 0.25 against a δ of %s is %s', (delta, status) => {
    expect(
      repository({
        ...HISTORY,
        '.agents/assay/config.json': JSON.stringify({ decay: { utility_per_week: delta } }),
      }).json('flywheel').status,
    ).toBe(status);
  });

  test('without citations there is no data', () => {
    expect(repository(lesson('a')).json('flywheel')).toMatchObject({
      status: 'no data',
      sigma: null,
      rho: null,
    });
  });

  test('on screen, a figure leads to its items, and work is claimed and added', async () => {
    const repo = repository({ ...HISTORY, ...queue('first') });
    const app = await openApp(repo);
    await app.do('flywheel').sees('Lessons are used faster than they fade');
    await app
      .do(...times(4, 'down'), 'open')
      .sees(/\[Items\].*> Lesson a bronze Lesson a ╰ counted as "constrained"/);
    await app.do('open').sees('[2 Library');
    await app.selects('Lesson a');
    await app.goTo('flywheel');
    await app.goToTab('Work');
    await app.sees('for no repository in particular');
    await app.do('claim').sees('queue, claimed');
    app.do('new-work');
    await app.submit('Second').sees('Queued');
    await app.do('undo', 'undo').sees('Undone: Claimed');
    expect(repo.read(QUEUE).replace(/ +\}/, '}')).toBe(queue('first')[QUEUE]);
  });
});

test("a figure's items are named, and Esc leads back", async () => {
  const app = await openApp(repository(entries('a')));
  await app.do('flywheel', 'open').sees('counted as "pending"');
  await app.do('back').sees('[Figures]');
});
