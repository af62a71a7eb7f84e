// Lessons on one subject: comparing, merging and correcting them.

import { describe, expect, test } from 'vitest';
import { opposeOnCode } from '../../src/rules/relations/opposed-code.ts';
import { entry, lesson } from '../support/builders.ts';
import { DIALOG, KEY } from '../support/keys.ts';
import { repository } from '../support/repository.ts';
import { openApp, openLibrary, withEditor } from '../support/terminal.ts';
import { GOLD, SILVER } from '../support/texts.ts';

const RETRY =
  'Retry the gateway unlock twice, because the gateway drops its first idle call. Log each attempt.';
const AGAIN =
  'Retry the gateway unlock twice, because the gateway drops its first idle call. Riders must see a spinner meanwhile, or they pull at the bike and jam it.';
const fed = (helpful) => ({
  fields: `utility: 0.${helpful + 4}\nreward_count: ${helpful}\nhelpful_count: ${helpful}`,
});
const twoOnRetries = () =>
  repository({ ...lesson('a', RETRY, fed(1)), ...lesson('b', AGAIN, fed(3)), ...lesson('vat', GOLD) });
const liveIds = (repo) =>
  repo
    .json('library', 'list')
    .items.map(({ id }) => id)
    .sort();
const storeOf = (...texts) =>
  repository(Object.assign({}, ...texts.map((text, at) => ({ [`.agents/learnings/${at}.md`]: text }))));

describe('overlaps', () => {
  test('pairs across stores come with a hint, and one that both stand is remembered', () => {
    const repo = repository({ ...lesson('a', RETRY), ...lesson('vat', GOLD), 'CLAUDE.md': `- ${AGAIN}\n` });
    const { pairs } = repo.json('overlaps');
    expect(pairs).toMatchObject([{ ids: expect.arrayContaining(['learnings/a']), hint: 'same subject' }]);
    const [{ id }] = repo.json('library', 'show', 'a', '--related').neighbours;
    expect(pairs[0].ids).toContain(id);
    repo.json('overlaps', 'allow', ...pairs[0].ids);
    expect(repo.json('overlaps').pairs).toEqual([]);
  });

  test.each([
    ['Build the bundle with Webpack', 'We replaced Webpack with Vite to build the bundle', 'may correct it'],
    [
      'Copy the nightly database dump from staging to production',
      'Copy the nightly database dump from production to staging',
      'may correct it',
    ],
    [
      'Der Cache darf vor dem Import der Bilder geleert werden',
      'Der Cache darf vor dem Import der Bilder nicht geleert werden',
      'may correct it',
    ],
    [
      'The default branch of the firmware repository is master',
      'The default branch of the firmware repository is main',
      'differs in a value',
    ],
    [
      'Format all Python code with tabs, not spaces',
      'All Python code: format with spaces, never tabs',
      'may correct it',
    ],
  ])('%j and %j are no copies, and are put side by side', (one, other, hint) => {
    const repo = storeOf(one, other);
    expect([repo.json('duplicates').groups, repo.json('overlaps').pairs]).toMatchObject([[], [{ hint }]]);
    expect(repo.json('context', 'assemble').selected).toHaveLength(2);
  });

  test("a conflict is one repository's two branches, and both sides are served with a warning", () => {
    const branch = (name, of) => `The default branch of the ${of} repository is ${name}`;
    const repo = storeOf(
      branch('master', 'firmware'),
      branch('main', 'firmware'),
      branch('trunk', 'website'),
    );
    expect(repo.json('conflicts').pairs.map(({ ids }) => ids.sort())).toEqual([
      ['learnings/0', 'learnings/1'],
    ]);
    expect(
      repo.json('context', 'assemble').text.match(/Warning: this contradicts learnings\/[01]/g),
    ).toHaveLength(1);
  });

  test('a copy that is named as an anti-pattern is not the best of its group', () => {
    const repo = repository({
      '.agents/learnings/anti_pattern-slots.md': `---\ntype: anti-pattern\ndate: 2026-01-01\n---\n${SILVER}`,
      '.agents/learnings/slots.md': `---\ntype: learning\ndate: 2026-02-01\n---\n${SILVER}`,
    });
    expect(repo.json('duplicates').groups).toMatchObject([{ best: 'learnings/slots' }]);
    expect(repo.json('context', 'assemble').selected).toMatchObject([{ id: 'learnings/slots' }]);
  });

  test('long reports of nothing are one group, whatever their dates', () => {
    const report = (day) =>
      `# Nightly extract ${day}\n\nSignals found: 0\n\n${['sessions', 'commits', 'issues', 'reviews'].map((name) => `The ${name} of the day were read through, and none stood out from the rest.`).join('\n')}`;
    const repo = storeOf(...['2026-01-02', '2026-02-13', '2026-03-24'].map(report));
    expect(repo.json('duplicates').groups).toMatchObject([{ ids: { length: 3 } }]);
    expect(repo.json('library', 'list').items.map(({ tier }) => tier)).not.toContain('gold');
  });
});

describe('merging', () => {
  test('a list under a heading that forbids is not joined unread', () => {
    const repo = repository({
      ...lesson('a', "## Don't\n\n- Skip the tests\n\n## Do\n\n- Rebase"),
      ...lesson('b', "## Don't\n\n- Push to main"),
    });
    expect(repo.run('merge', 'a', 'b', '--yes').stderr).toContain('a heading that forbids');
  });

  test('the draft has no repeats, use and origins are carried over, and one undo takes it back', () => {
    const repo = twoOnRetries();
    const before = repo.bytes();
    repo.json('merge', 'a', 'b');
    const [kept] = liveIds(repo);
    const { text } = repo.json('library', 'show', kept);
    expect([liveIds(repo).length, text.match(/Retry the gateway|Log each|spinner/g).sort()]).toEqual([
      2,
      ['Log each', 'Retry the gateway', 'spinner'],
    ]);
    expect(text).toMatch(
      /utility: 0.65\nreward_count: 4\nhelpful_count: 4\n.*merged_from: .*learnings\/[ab]/s,
    );
    repo.json('undo');
    expect(repo.bytes()).toEqual(before);
  });

  test('two rules of one file become one, with the given text', () => {
    const repo = repository({ 'AGENTS.md': '# A\n\n- Use tabs.\n- Keep this.\n- Tabs are four wide.\n' });
    const ids = repo
      .json('library', 'list')
      .items.flatMap(({ id, title }) => (/tabs/i.test(title) ? id : []));
    repo.runWith({ input: 'Use tabs, four wide.' }, 'merge', ...ids, '--file', '-');
    expect(repo.read('AGENTS.md')).toBe('# A\n\n- Use tabs, four wide.\n- Keep this.\n');
    expect(repo.run('merge', 'AGENTS.md', 'AGENTS.md').status).toBe(1);
  });

  test('on screen, M goes through the pairs and m merges one in the editor', async () => {
    const repo = twoOnRetries();
    const app = await openLibrary(repo, withEditor('echo "Retry twice, with a spinner." > "$1"'));
    await app.do('overlaps').sees(/1 to go · \d+% alike: same subject/);
    await app.do(DIALOG.merge).sees('Merged 2 lessons');
    expect(repo.json('library', 'show', liveIds(repo)[0]).body).toBe('Retry twice, with a spinner.');
  });

  test('a neighbour opens beside the selected lesson, where one key keeps either', async () => {
    const repo = repository({ ...entry('new', { body: AGAIN }), ...lesson('a', RETRY) });
    const app = await openApp(repo);
    await app.do('compare').sees(/1 learning from.*2 learnings\/a/);
    await app.do(DIALOG.keepRight).sees('Kept "Lesson a" and rejected 1 other');
    expect(repo.ids('rejected')).toEqual(['new']);
  });
});

describe('corrections', () => {
  const ALWAYS = 'Always restart the print spooler after changing the label template.';

  test('one that contradicts a live lesson waits for a person, and add says beside what', () => {
    const repo = storeOf(ALWAYS);
    expect(repo.json('add', ALWAYS.replace('Always', 'Never'))).toMatchObject({
      discarded: [],
      nearest: [{ id: 'learnings/0', hint: 'may correct it' }],
    });
    repo.runWith({ env: { ASSAY_NOW: '2026-06-25T00:00:00Z' } }, 'curate');
    expect(repo.json('pool', 'list').items).toMatchObject([
      { status: 'pending', needs_person: true, flags: ['conflict'] },
    ]);
  });

  test('--supersedes changes nothing until a person promotes it, whatever its score', () => {
    const repo = storeOf(ALWAYS);
    const [{ id }] = repo.json('add', 'No restart.', '--supersedes', '0').added;
    repo.json('curate');
    expect([liveIds(repo), repo.ids('pending')]).toEqual([['learnings/0'], [id]]);
    repo.json('pool', 'approve', id, '--yes');
    repo.json('pool', 'promote', id);
    expect(liveIds(repo)).toEqual([expect.stringContaining('no-restart')]);
    repo.json('undo');
    expect(liveIds(repo)).toEqual(['learnings/0']);
    expect(repo.run('add', 'Other.', '--supersedes', 'nothing').status).toBe(1);
  });
});

test('a rule under a condition is no repeat of a general one, and a comparison shows the condition', async () => {
  const rules = (open, close) => ({
    'CLAUDE.md': `# Shop\n\n## Habits\n\n- Run the linter before every commit.\n\n## Notes\n\n${open}\n\n- Always run the linter before you commit.\n\n${close}\n`,
  });
  expect(repository(rules('', '')).json('overlaps').pairs).toHaveLength(1);
  const repo = repository(rules('<important if="you release">', '</important>'));
  expect(repo.json('overlaps').pairs).toEqual([]);
  const app = await openLibrary(repo);
  await app.do('compare').sees('in <important if="you release">');
});

test('an editor that closes without saving merges nothing', async () => {
  const repo = twoOnRetries();
  const app = await openLibrary(repo, withEditor('true'));
  await app.search('gateway').do(KEY.enter, 'compare').sees('alike');
  await app.type('m').sees('closed without saving');
  expect(liveIds(repo)).toHaveLength(3);
});

test.each([
  ['Fail if it is missing. Do not use `t.Skip` for that.', 'Use `t.Skip` when the CLI is missing.', true],
  ['Install: `pip install -e .`', 'Never run `npx` or `pip install`.', true],
  ['Never use `npm`; use `pnpm`.', 'Install with `pnpm`.', false],
  ['Never use `npm`.', 'Use `pnpm`, not `npm`.', false],
  ['Do not push, and run `make test` first.', 'Run `make test`.', false],
])('%j and %j take opposite sides on code: %s', (a, b, isOpposed) => {
  expect(opposeOnCode(a, b)).toBe(isOpposed);
});
