import { describe, expect, test } from 'vitest';
import { entry, lesson } from '../support/builders.ts';
import { installed, LESSONS } from '../support/hook.ts';
import { SILVER } from '../support/texts.ts';

describe('a rejected text that an agent writes again', () => {
  const TASK = 'why is the firmware telemetry off by one?';
  const servedIn = (repo) =>
    repo
      .json('context', 'explain')
      .selected.map(({ id }) => id)
      .sort();
  const comingBack = (reason) => {
    const hooked = installed();
    hooked.repo.json('pool', 'reject', 'learnings/slots', '--reason', reason);
    hooked.repo.write(lesson('again', SILVER, { title: 'Lesson slots' }));
    return hooked;
  };

  test('reaches no agent, by hook or by export, until a person keeps it', () => {
    const { repo, ask } = comingBack('wrong: slots count from 0');
    // The second answer comes from the cache.
    expect([ask(TASK), ask(TASK)]).toEqual(['', '']);
    repo.json('context', 'export');
    expect(repo.read('CLAUDE.md')).toContain('learnings/vat');
    expect(repo.read('CLAUDE.md')).not.toContain('slot_no');
    expect(repo.json('context', 'explain', '--task', TASK).excluded).toContainEqual(
      expect.objectContaining({
        id: 'learnings/again',
        cause: 'quality: the same text was rejected: wrong: slots count from 0, until a person keeps it',
      }),
    );
    repo.json('library', 'keep', 'again', '--yes');
    expect(repo.read('CLAUDE.md')).toContain('slot_no');
  });

  test.each([
    ['a heading', `# Slots\n\n${SILVER}`],
    ['no title', SILVER],
    [
      'a title and a description in its front matter',
      `---\ntitle: Slots\ndescription: Mind them\n---\n${SILVER}`,
    ],
  ])('with %s, stays out although it was once kept, and can be kept again', (_, text) => {
    const file = { '.agents/learnings/slots.md': text };
    const { repo, ask } = installed(file);
    const onDay = (day, ...args) =>
      repo.runWith({ env: { ASSAY_NOW: `2026-06-0${day}T12:00:00Z` } }, ...args);
    onDay(1, 'library', 'keep', 'slots');
    onDay(2, 'pool', 'reject', 'learnings/slots', '--reason', 'wrong');
    repo.write(file);
    expect(ask(TASK)).toBe('');
    expect(onDay(3, 'library', 'keep', 'learnings/slots', '--yes').status).toBe(0);
    expect(ask(TASK)).toContain('learnings/slots');
  });

  test.each([
    ['duplicate', true],
    ['same as the other one', true],
    ['Duplicates rows in production', false],
  ])('rejected with the reason %j, is served: %s', (reason, isServed) => {
    expect(comingBack(reason).ask(TASK).includes('learnings/again')).toBe(isServed);
  });

  test('stays out, and is flagged, under another title or none', () => {
    const { repo, ask } = comingBack('wrong');
    repo.write({
      '.agents/learnings/bare.md': SILVER,
      ...lesson('renamed', SILVER, { title: 'Docks count in their own way' }),
    });
    expect(ask(TASK)).toBe('');
    expect(repo.json('library', 'list', '--flag', 'rejected-before').total).toBe(3);
  });

  test('is not mistaken for a lesson whose title says the opposite, or whose body says nothing', () => {
    const reason = 'Use the merge button in the web view, because the release notes are built from it.';
    const { repo } = installed({
      ...lesson('always', reason, { title: 'Always squash commits when merging to main' }),
      ...lesson('never', reason, { title: 'Never squash commits when merging to main' }),
      ...lesson('tabs', 'From the retro.', { title: 'Indent with tabs' }),
      ...lesson('pnpm', 'From the retro.', { title: 'Install with pnpm' }),
    });
    repo.json('pool', 'reject', 'learnings/never', 'learnings/tabs', '--reason', 'wrong');
    expect(servedIn(repo)).toEqual(['learnings/always', 'learnings/pnpm']);
  });

  test('stays out when it had lost a conflict', () => {
    const loser = { '.agents/learnings/no.md': 'Never use port 8080 for the staging server.' };
    const { repo } = installed({
      ...loser,
      '.agents/learnings/yes.md': 'Always use port 8080 for the staging server.',
    });
    repo.json('conflicts', 'keep', 'learnings/yes');
    expect(servedIn(repo.write(loser))).toEqual(['learnings/yes']);
  });

  test('does not take a kept twin with it, and a restore says what a rejected twin still does', () => {
    const { repo } = installed(
      Object.assign({}, ...['a', 'b', 'c'].map((name) => ({ [`.agents/learnings/${name}.md`]: SILVER }))),
    );
    repo.runWith({ env: { ASSAY_NOW: '2026-06-01T12:00:00Z' } }, 'library', 'keep', 'learnings/a');
    repo.json('pool', 'reject', 'learnings/b', 'learnings/c', '--reason', 'wrong');
    expect(servedIn(repo)).toEqual(['learnings/a']);
    const [{ id }] = repo.json('pool', 'list', '--status', 'rejected').items;
    expect(repo.json('pool', 'restore', id, '--dry-run').summary).toContain('a copy is still rejected');
    expect(repo.json('pool', 'restore', 'learnings/b').summary).toContain('a copy is still rejected');
    expect(repo.json('pool', 'restore', 'learnings/c').summary).not.toContain('still rejected');
  });

  test('is served when only its score was against it', () => {
    const rejection = { reason: 'low_score' };
    const { ask } = installed({
      ...LESSONS,
      ...entry('low', { status: 'rejected', title: 'Lesson slots', body: SILVER, rejection }),
    });
    expect(ask(TASK)).toContain('learnings/slots');
  });

  test('is kept out as a learn record too', () => {
    const { repo, ask } = installed({});
    const add = (key) => repo.json('learn', 'add', SILVER, '--key', key).items[0].id;
    repo.json('pool', 'reject', add('slots'), '--reason', 'wrong');
    add('slots-again');
    expect(ask(TASK)).toBe('');
    repo.json('learn', 'export');
    expect(repo.read('CLAUDE.md')).toContain('There are none yet');
  });
});
