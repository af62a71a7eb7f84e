// Only the same words in the same context are copies.

import { describe, expect, test } from 'vitest';
import { plainRepository } from '../rules/samples.ts';
import { openLibrary } from '../support/terminal.ts';
import { ruleIn } from './support.ts';

const storeOf = (...texts) =>
  plainRepository(Object.fromEntries(texts.map((text, at) => [`.agents/learnings/${at}.md`, text])));
const served = (repo) => repo.json('context', 'assemble').selected.length;

test.each([
  [
    'Prefer pnpm over yarn for installing packages in CI',
    'Prefer yarn over pnpm for installing packages in CI',
  ],
  [
    'The scheduler stores its jobs in Redis.',
    'We switched from Redis to Postgres, where the scheduler stores its jobs.',
  ],
  ['Delete the temporary bucket after each run.', 'Delete the temporary bucket after each failed run.'],
  ['Der Cache wird vor dem Import geleert.', 'Der Cache wird nach dem Import geleert.'],
  [
    'Purge the CDN cache by tag after every catalogue import.',
    'After each catalogue import, the CDN cache should be purged by tag.',
  ],
])('an agent gets both %j and %j', (...texts) => {
  const repo = storeOf(...texts);
  expect(served(repo)).toBe(2);
  repo.json('library', 'reject', '0', '--reason', 'wrong', '--yes');
  expect(served(repo)).toBe(1);
});

test('an agent gets one of two texts that differ in case, spacing and markup', () => {
  expect(
    served(storeOf('Always purge the `cache` by tag.', '- always  _purge_ the **cache**\n  by tag')),
  ).toBe(1);
});

describe('a group of rewordings', () => {
  const rewordings = () =>
    storeOf(
      'Purge the CDN cache by tag after every catalogue import.',
      'After each catalogue import, the CDN cache should be purged by tag.',
    );

  test.each([[['keep', '0']], [['reject', '0', '--reason', 'wrong']]])(
    'shows a script what differs before %j',
    (args) => {
      const repo = rewordings();
      expect(repo.run('duplicates', ...args).stderr).toMatch(/\{\+should be purged\+\}[\s\S]*Add --yes/);
      expect(repo.run('duplicates', ...args, '--yes').status).toBe(0);
    },
  );

  test('shows a reviewer what differs', async () => {
    const app = await openLibrary(rewordings());
    await app.sees('×2');
    app.do('reject');
    await app.choose('wrong');
    await app.sees(/\[-.*-\].*\{\+.*\+\}/);
  });
});

describe('rejecting a rule', () => {
  const RULE = '- Tests must not sleep\n';
  const ROOT = `# Shop\n\n## Testing\n\n${RULE}- Other\n`;

  test.each([
    ['.claude/rules/testing.md', `# Testing\n\n${RULE}`, true],
    ['.claude/rules/all.md', `# Rules\n\n## Testing\n\n* tests must **not** sleep.\n`, true],
    ['.claude/rules/bare.md', RULE, true],
    ['AGENTS.md', ROOT.replace('Shop', 'Agents'), true],
    ['.claude/rules/api.md', `---\npaths: ["api/**"]\n---\n# Testing\n\n${RULE}`, false],
    ['pkg/CLAUDE.md', ROOT, false],
    ['AGENTS.md', ROOT.replace('Testing', 'Benchmarks'), false],
    ['AGENTS.md', ROOT.replace(RULE, `These no longer hold:\n${RULE}`), false],
  ])('with its words in %s as %j takes those too: %s', (path, text, isCopy) => {
    const repo = plainRepository({ 'CLAUDE.md': ROOT, [path]: text });
    const { id } = repo
      .json('library', 'list')
      .items.find((item) => item.path === 'CLAUDE.md' && item.line === 5);
    // A mirror for another client is needed, so it is not listed.
    expect(repo.json('duplicates').groups.some(({ ids }) => ids.includes(id))).toBe(
      isCopy && path !== 'AGENTS.md',
    );
    repo.json('library', 'reject', id, '--reason', 'wrong', '--yes');
    expect(repo.read(path).includes('sleep')).toBe(!isCopy);
  });

  test('as a duplicate leaves the other', () => {
    const repo = plainRepository({ 'CLAUDE.md': ROOT, '.claude/rules/bare.md': RULE });
    repo.json('library', 'reject', ruleIn(repo, 'sleep', 'CLAUDE.md').id, '--reason', 'duplicate', '--yes');
    expect(repo.read('.claude/rules/bare.md')).toBe(RULE);
  });
});

describe('a script that merges without a text', () => {
  const merging = (repo) =>
    repo.run('merge', ...repo.json('library', 'list').items.map(({ id }) => id), '--yes');

  test.each([
    ['Run the migrations on staging', 'Never run the migrations on production'],
    ['Retry twice. Log each attempt.', 'Retry twice. Log no attempt.'],
    ['Run it:\n\n```sh\nmake a\n```', '# Not on Fridays\n\nNever run:\n\n- `make a`'],
  ])('keeps all of %j and %j', (...texts) => {
    const repo = storeOf(...texts);
    merging(repo);
    const [name, ...others] = repo.list('.agents/learnings');
    const merged = repo.read(`.agents/learnings/${name}`);
    for (const part of texts.flatMap((text) => text.replace('# ', '').split(/\n+|(?<=\.) /)))
      expect(merged).toContain(part);
    expect([others, merged.split('Retry twice').length <= 2]).toEqual([[], true]);
  });

  test('joins two rules as two sentences', () => {
    const repo = plainRepository({
      'AGENTS.md': '- Run the migrations on staging\n- Never run the migrations on production\n',
    });
    merging(repo);
    expect(repo.read('AGENTS.md')).toBe(
      '- Run the migrations on staging. Never run the migrations on production\n',
    );
  });

  test('is refused where a rule would leave its context', () => {
    const text = '**Do:**\n- Migrate staging\n\n**Never:**\n- Migrate production\n';
    const repo = plainRepository({ 'AGENTS.md': text });
    expect([merging(repo).stderr, repo.read('AGENTS.md')]).toEqual([expect.stringContaining('--file'), text]);
  });
});

describe('an export', () => {
  const LESSON = 'Run `make migrate` before the tests, as the fixtures need the tables.';
  const timesIn = (repo) => repo.read('AGENTS.md').split('the fixtures need').length - 1;

  test('leaves out a lesson that the file has as a rule', () => {
    const repo = storeOf(LESSON).write({
      'AGENTS.md': `# A\n\n- ${LESSON.replace('before', '**before**')}\n`,
    });
    repo.json('context', 'export');
    expect(timesIn(repo)).toBe(1);
  });

  test.each([`Never do this:\n- ${LESSON}\n`, `- On Windows only: ${LESSON}\n`])(
    'has it beside %j',
    (text) => {
      const repo = storeOf(LESSON).write({ 'AGENTS.md': text });
      repo.json('context', 'export');
      expect(timesIn(repo)).toBe(2);
    },
  );
});
