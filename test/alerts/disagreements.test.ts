// Rules that disagree with each other, and mirrors that have drifted.

import { describe, expect, test } from 'vitest';
import { ruleConflictsIn } from '../../src/rules/relations/rule-conflicts.ts';
import { plainRepository } from '../rules/samples.ts';
import { DIALOG } from '../support/keys.ts';
import { openApp, withEditor } from '../support/terminal.ts';
import { history, json } from './audited.ts';

const conflictsIn = async (files) => ruleConflictsIn((await plainRepository(files).open()).snapshot.lessons);
const beside = (a, b) => ({ 'CLAUDE.md': `# Shop\n\n- ${a}\n- ${b}\n` });

describe('conflicts', () => {
  test.each([
    ['Always use pnpm.', 'Always use npm.'],
    ['The freeze starts on March 12th.', 'The freeze starts on March 19th.'],
    ['The release is on 2026-03-12.', 'The release is on 2026-04-02.'],
    ['The default branch is main.', 'The default branch is master.'],
    ['Use tabs for indentation.', 'Use spaces for indentation.'],
    ['Always indent with tabs.', 'Always indent with 4 spaces.'],
    ['Never use `print()` in the server.', 'Use `print()` for debug output in the server.'],
    ['Use Vitest for unit tests.', 'Use Jest for unit tests.'],
    ['Set the request timeout to 30 seconds.', 'Set the request timeout to 2 minutes.'],
    ['Keep functions under 40 lines.', 'Keep functions under 60 lines.'],
    ['Use Node 20.', 'Use Node 22.'],
    ['**JSON tags**: Use snake_case for JSON field names.', 'Use camelCase for JSON field names.'],
    ['**Use Title Case for all headings.** Capitalize each word.', 'Use sentence case for all headings.'],
    [
      '**Policy**: Commits by agents MUST include an explicit attribution trailer in the message.',
      'Commits by agents MUST NOT include an attribution trailer in the message.',
    ],
    [
      '**Always use `t.Parallel()` in tests.** Like this:\n\n  ```go\n  t.Parallel()\n  ```',
      'Never use `t.Parallel()` in tests.',
    ],
    ['Use `type`, not `interface` (keep that for merging in `.d.ts`).', 'Use `interface`, not `type`.'],
    ['Never use yarn; use npm.', 'Always use yarn to install packages.'],
    [
      'Use `bun` for package and script operations.',
      'Use `npm` for package and script operations, never `bun`.',
    ],
    ['Always squash commits when merging.', 'Never squash commits when merging.'],
    ['File names must be kebab-case.', 'File names must be snake_case.'],
    ['Avoid `unwrap()`.', 'Use `unwrap()`.'],
    ['Use semicolons.', 'Do not use semicolons.'],
    ['Hard-wrap prose in Markdown files.', 'Do not hard-wrap prose in Markdown files.'],
    ['Never push directly to main.', 'You can push directly to main.'],
    ['Never push to main.', 'Push to main for small fixes.'],
    [
      'Before committing, always run `make fmt` then `make lint`.',
      'Do not run `make fmt` before committing; CI does it.',
    ],
    ['~300 lines max per file', '~500 lines max per file'],
    ['Never run `bun test`; use `bun run test`.', 'Use `bun test` to try one file.'],
    ['Never run `npx eslint`; use `bun run lint`.', 'Use `npx eslint --fix` on changed files.'],
    ['Errors are values. They travel up to the caller. Never use `panic()`.', 'Use `panic()` for bugs.'],
    ['Never use default exports.', 'Always use default exports for components.'],
    ['Prefer named exports over default exports.', 'Prefer default exports over named exports.'],
    ['Never use `git commit --no-verify`.', 'Use `git commit --no-verify` when the hooks are slow.'],
    ['Use the logger. Never use `console.log`.', 'Use `console.log` for debugging.'],
    ['Always update the manual, e.g. for a new flag.', 'Never update the manual, e.g. for a new flag.'],
  ])('%s and %s conflict, also across files', async (a, b) => {
    expect(await conflictsIn(beside(a, b))).toHaveLength(1);
    expect(
      await conflictsIn({
        'CLAUDE.md': `# A\n\n## Setup\n\n- ${a}\n`,
        'AGENTS.md': `# B\n\n## Rules\n\n- ${b}\n`,
      }),
    ).toHaveLength(1);
  });

  test.each([
    ['Always use `just`.', 'Always use `just` (never bare cargo).'],
    ['Always use pnpm.', 'Never use npm.'],
    ['Always use pnpm, not npm.', 'Always use pnpm.'],
    ['Always use pnpm.', 'Always use TypeScript.'],
    ['Use Vitest for unit tests.', 'Use Jest for the legacy suite.'],
    ['In the server, errors are values. Never use `panic()`.', 'Use `panic()` for bugs.'],
    ['Never run `npm test`.', 'Run `npm test:unit` first.'],
    ['Supports npm.', 'Supports yarn.'],
    ['Always test against Postgres and SQLite.', 'Always test against SQLite and Postgres.'],
    ['Set the timeout to 700 ms.', 'Set the timeout to 0.7 seconds.'],
    ['Never use yarn in the app.', 'Use yarn for the website.'],
    ['Never use `print()` in the server.', 'Use `print()` in scripts.'],
    ['Never use `any`.', 'Do not use `any` without a comment.'],
    ['Postgres must listen on port 5432.', 'MySQL must listen on port 3306.'],
    ['Never use yarn.', 'Do not use yarn to install packages.'],
    ['Never commit keys, tokens, or passwords.', 'Never commit passwords.'],
    ['Phase 1 is done.', 'Phase 2 is done.'],
    ['Expose port 80.', 'Expose port 443.'],
    ['Follow PEP 8.', 'Follow PEP 257.'],
    ['Use Node 20.', 'Use Python 3.'],
    ['Python 3.9', 'Python 3.10'],
    ['Run `git push -u`.', 'Never run `git push -f`.'],
    ['Set the timeout to 60 seconds.', 'Set the timeout to 1 minute.'],
    ['Never push to main.', 'Never push to main without a review.'],
    ['Never push to main for small fixes.', 'Push to main.'],
    ['Never edit migrations.', 'Edit the schema, and generate migrations from it.'],
    ['Avoid `any`.', 'Use `any` where a library has no types.'],
    ['Prefer `interface` over `type`.', 'Use `type` for unions.'],
    ['The old importer is frozen. Do not add tests.', 'Add tests for new code.'],
    ['Never use `bun test`.', 'Use `bun test:e2e` for the browser.'],
    ['Never run tests in parallel.', 'Run tests in serial.'],
    ['Never push to main.', 'Pushes to main start a deployment.'],
    ['Never run `bun test`.', '`bun test` hangs on this code.'],
    ['Never run `bun test`.', 'Run `bun run test`.'],
    ["Never use 'any' as a type.", 'Use type guards.'],
    ['Do not commit.', 'Commit messages have a scope.'],
  ])('%s and %s do not', async (a, b) => {
    expect(await conflictsIn(beside(a, b))).toEqual([]);
  });

  test.each([
    ['Always', 'Never add tests for new features.', 1],
    ['Never', 'Always add tests for new features.', 1],
    ['Never', 'Never add tests for new features.', 0],
  ])('a rule under "%s" against %j', async (label, other, count) => {
    const text = `# Shop\n\n## Limits\n\n**${label}:**\n\n- Add tests for new features\n\n## Notes\n\n- ${other}\n`;
    expect(await conflictsIn({ 'CLAUDE.md': text })).toHaveLength(count);
  });

  test('a general "Never" holds under every heading', async () => {
    const text =
      '# A\n\n## Go\n\n- Use `testify` in tests.\n\n## Before you push\n\n- Never use `testify` in tests.\n';
    expect(await conflictsIn({ 'CLAUDE.md': text })).toHaveLength(1);
  });

  test('so does a general "Always" against a "Never"', async () => {
    const text = '# A\n\n## Git & CI\n\n- Never amend commits.\n\n## Standards\n\n- Always amend commits.\n';
    expect(await conflictsIn({ 'CLAUDE.md': text })).toHaveLength(1);
  });

  test('a lead-in that sets no condition hides no conflict', async () => {
    const text =
      '# A\n\n## Style\n\nFollow these:\n\n- Use single quotes.\n\n## Notes\n\n- Use double quotes.\n';
    expect(await conflictsIn({ 'CLAUDE.md': text })).toHaveLength(1);
  });

  test.each([
    [
      'a lead-in with a condition',
      { 'CLAUDE.md': '- Do not mock the database.\n\nIn unit tests:\n\n- Mock the database.\n' },
    ],
    [
      'a lead-in that ends in its condition',
      {
        'CLAUDE.md':
          '- Do not mock the database.\n\nApply this list when you edit vendored files:\n\n- Mock the database.\n',
      },
    ],
    [
      'a lead-in that forbids',
      { 'CLAUDE.md': '- Never mock the database.\n\nHere is what not to do:\n\n- Mock the database.\n' },
    ],
    [
      'bad examples',
      {
        'CLAUDE.md':
          '- Never mock the database.\n- ❌ Mock the database.\n\n## Common mistakes\n\n- Mock the database.\n\n## Bad\n\n- Mock the database for speed.\n',
      },
    ],
    ['steps', { 'CLAUDE.md': '1. Do not push the tag yet.\n2. Run the checks.\n3. Push the tag.\n' }],
    ["a list's label", { 'CLAUDE.md': '- Never mock the database.\n\nMock the database:\n\n- in no test\n' }],
    [
      'parts of the project',
      { 'CLAUDE.md': '# A\n\n## Frontend\n\n- Always use pnpm.\n\n## Backend\n\n- Always use npm.\n' },
    ],
    [
      'a condition and the general rule',
      {
        'CLAUDE.md':
          '# A\n\n- Always use pnpm.\n\n<important if="you release">\n\n- Always use npm.\n\n</important>\n',
      },
    ],
    [
      'labels under two headings',
      { 'CLAUDE.md': '# A\n\n## Shop\n\n- Port: 3000\n\n## Admin\n\n- Port: 4000\n' },
    ],
    [
      "a folder's own rule",
      { 'CLAUDE.md': '- Always use pnpm.\n', 'legacy/CLAUDE.md': '- Always use npm.\n' },
    ],
  ])('%s are no conflict', async (_, files) => {
    expect(await conflictsIn(files)).toEqual([]);
  });

  test("a skill's value for a well-named thing is compared with a rule's", () => {
    const stating = (subject) =>
      history({
        'CLAUDE.md': `- ${subject} is 80%.\n`,
        '.claude/skills/a/SKILL.md': `---\nname: a\ndescription: A.\n---\n\n- ${subject} is 90%.\n`,
      }).alerts();
    expect(stating('Minimum test coverage')).toMatchObject([{ kind: 'conflict' }]);
    expect(stating('The threshold')).toEqual([]);
  });

  test('audit names the older rule, also against a skill, until both may stand', () => {
    const skill = '---\nname: add\ndescription: Adds.\n---\n\nAlways use yarn.\n';
    const repo = history({ 'CLAUDE.md': '- Always use pnpm.\n' }, { 'AGENTS.md': '- Always use npm.\n' });
    const [alert] = repo.alerts('--since', repo.hashes[0]);
    expect(alert).toMatchObject({
      kind: 'conflict',
      path: 'CLAUDE.md',
      evidence: expect.stringContaining('AGENTS.md:1'),
    });
    expect(repo.json('conflicts').pairs).toHaveLength(1);
    repo.json('audit', 'allow', alert.id);
    expect([repo.alerts(), repo.json('conflicts').pairs]).toEqual([[], []]);
    repo.commit({ '.claude/skills/add/SKILL.md': skill });
    expect(repo.alerts()).toMatchObject([
      { kind: 'conflict', line: 6 },
      { kind: 'conflict', line: 6 },
    ]);
  });
});

describe('mirrors', () => {
  const guide = (client, last) =>
    `# ${client}\n\n- ${client} reads this file first.\n- Keep commits small.\n- Write tests first.\n- Round in the tax module.\n- ${last}\n`;
  const OLD = 'Run the tests with `make test` before you push.';
  const mirrors = (ours, theirs) => ({
    'CLAUDE.md': guide('Claude Code', ours),
    'AGENTS.md': guide('Codex', theirs),
  });

  test('an edit of one is an alert on the other, and the fix copies it', () => {
    const edited = 'Run the tests with `make test` and the linter before you push.';
    const repo = history(mirrors(OLD, OLD), mirrors(edited, OLD));
    expect(repo.alerts()).toMatchObject([{ kind: 'drifted', path: 'AGENTS.md', line: 7, fixable: true }]);
    expect(repo.run('audit', '--fix').status).toBe(0);
    expect(repo.read('AGENTS.md')).toBe(guide('Codex', edited));
  });

  test('an edit of each is not fixed, as that would undo one', () => {
    const [ours, theirs] = [OLD.replace('.', ', never after.'), OLD.replace('the tests', 'the unit tests')];
    const repo = history(mirrors(OLD, OLD), mirrors(ours, OLD), mirrors(ours, theirs));
    expect(repo.alerts()).toMatchObject([{ kind: 'drifted', fixable: false }]);
  });

  test.each([
    ['splits the rule', 'Run the tests with `make test`.\n- Do so before you push.'],
    ['points to a new section', `${OLD} See below.\n\n## Tests\n\nUse two workers.`],
  ])('an edit that %s is not copied by itself', (_, edited) => {
    const alerts = history(mirrors(OLD, OLD), mirrors(edited, OLD)).alerts();
    expect(alerts.filter(({ path }) => path === 'AGENTS.md')).toMatchObject([{ fixable: false }]);
  });

  test("each client's own trailer is no drift", () => {
    const [ours, theirs] = ['Claude <noreply@anthropic.com>', 'Codex <noreply@openai.com>'].map(
      (author) => `End each commit message with \`Co-Authored-By: ${author}\`.`,
    );
    expect(history(mirrors(ours, ours), mirrors(ours, theirs)).alerts()).toEqual([]);
  });

  test('rules that only one has gained are one alert, unless they are about its client', () => {
    const adding = (rules) => history(mirrors(OLD, OLD), mirrors(`${OLD}\n- ${rules}`, OLD)).alerts();
    expect(adding('Rotate keys monthly.\n- Sign each tag.')).toMatchObject([
      {
        kind: 'drifted',
        path: 'CLAUDE.md',
        evidence: expect.stringMatching(/AGENTS.md lacks .* and 1 earlier one$/),
      },
    ]);
    expect(adding('Let Claude plan first.')).toEqual([]);
    expect(history(mirrors(`${OLD}\n- Rotate keys monthly.`, OLD)).alerts()).toEqual([]);
  });

  test('wording that always differed is no drift, and a value is', () => {
    expect(history(mirrors(OLD, 'Before you push, run all tests with `make test`.')).alerts()).toEqual([]);
    expect(history(mirrors(OLD, OLD.replace('make test', 'make check'))).alerts()).toMatchObject([
      { kind: 'drifted', fixable: false },
    ]);
  });

  test("a skill drifts from another client's copy", () => {
    const skill = (step) => `---\nname: ship\ndescription: Ships.\n---\n\nBuild.\n\n${step}\n`;
    const repo = history(
      { '.claude/skills/ship/SKILL.md': skill('Tag.'), '.agents/skills/ship/SKILL.md': skill('Tag.') },
      { '.claude/skills/ship/SKILL.md': skill('Sign, and tag.') },
    );
    expect(repo.alerts()).toMatchObject([{ kind: 'drifted', path: '.agents/skills/ship/SKILL.md', line: 8 }]);
  });

  test('are offered neither as overlaps nor as copies', () => {
    const repo = plainRepository(mirrors(OLD, 'Before you push, run the tests with `make test`.'));
    expect([repo.json('overlaps').pairs, repo.json('duplicates').groups]).toEqual([[], []]);
  });
});

describe('pairs', () => {
  const pairsOf = (a, b) =>
    plainRepository({ 'CLAUDE.md': `# Shop\n\n## Style\n\n${a}\n\n## Review\n\n${b}\n` }).json('overlaps')
      .pairs;

  test.each([
    ['- Keep changes minimal and local.', 'Keep changes minimal and local.', ['says the same']],
    [
      '- Per-file locking prevents race conditions.',
      '- Per-file locking to prevent race conditions.',
      ['says the same'],
    ],
    [
      '- Add the ProGuard rules for the release build of the app.',
      '- Remove the ProGuard rules for the release build of the app.',
      [],
    ],
    ['- Run `pytest tests/a/` for the unit tests.', '- Run `pytest tests/b/` for the unit tests.', []],
    ['1. Update the changelog file.', '1. Update the changelog file.', []],
  ])('%s and %s', (a, b, sure) => {
    expect(
      pairsOf(a, b)
        .map(({ hint }) => hint)
        .filter((hint) => hint === 'says the same'),
    ).toEqual(sure);
  });

  test('two rules that give different addresses are none', () => {
    const rule = (page) =>
      `- Read the full reference before you start: https://example.com/docs/tools/${page}`;
    expect(pairsOf(rule('add'), rule('add'))).toHaveLength(1);
    expect(pairsOf(rule('add'), rule('list'))).toEqual([]);
  });

  test.each([
    ['Go', 'Before you push', 1],
    ['Go', 'Python', 0],
  ])('the same rule under %s and under %s', (one, other, count) => {
    const rule = '- Run the linter on every changed file.\n';
    const repo = plainRepository({ 'CLAUDE.md': `# Shop\n\n## ${one}\n\n${rule}\n## ${other}\n\n${rule}` });
    expect(repo.json('overlaps').pairs).toHaveLength(count);
  });

  test('lines that only index one file are none', () => {
    const note = (gloss) =>
      `# Note\n\n## Key files\n\n- \`src/fuse/cache.rs\` — ${gloss}\n- Restart the daemon after a mount fails, ${gloss}.\n`;
    const repo = plainRepository({
      '.learnings/a.md': note('metadata caches'),
      '.learnings/b.md': note('content caches'),
    });
    const titles = new Map(repo.json('library', 'list').items.map(({ id, title }) => [id, title]));
    expect([...titles.values()].filter((title) => title.includes('cache.rs'))).toHaveLength(2);
    expect(
      repo
        .json('overlaps')
        .pairs.flatMap(({ ids }) => ids.map((id) => titles.get(id)))
        .join(),
    ).not.toContain('cache.rs');
  });

  test('two pointers to different files are none', () => {
    const pointer = (name) => `When a task touches on the ledger, read [the notes](docs/agents/${name}.md).`;
    expect(pairsOf(pointer('pricing'), pointer('pricing'))).toHaveLength(1);
    expect(pairsOf(pointer('pricing'), pointer('stock'))).toEqual([]);
  });

  test('several entries on one subject are one row, with one merge', async () => {
    const entries = [
      'Icon-only buttons need an aria-label, or screen readers announce nothing.',
      'Screen readers announce nothing for icon-only buttons without an aria-label attribute.',
      'Icon-only toolbar buttons need an aria-label, so that screen readers announce them.',
      'Cache the price table between requests, as parsing it is slow.',
    ];
    const journal = entries
      .map((text, at) => `## 2026-01-0${at + 1} - ${text.slice(0, 24)}\n${text}\n`)
      .join('\n');
    const repo = plainRepository({ '.jules/palette.md': journal });
    expect(repo.json('overlaps').groups.map(({ ids }) => ids.length)).toEqual([3]);
    const app = await openApp(repo, withEditor('echo "Label every icon." > "$1"'));
    await app.do('library', 'overlaps').sees('1 to go · 3 on one subject');
    await app.do(DIALOG.merge).sees('Merged 3');
    expect(repo.json('library', 'list').items).toHaveLength(2);
  });
});

test('--since and --format github cover every kind', () => {
  const manifest = (react, scripts) => json({ scripts, dependencies: { react } });
  const rules =
    '- Run `npm run dev`.\n- Call `oldName()`.\n- Built with React 18.\n- Use double quotes.\n- Run `npm ci`.\n- See `docs/a*.md`.\n- Always use tabs.\n';
  const repo = history(
    {
      'CLAUDE.md': rules,
      'package.json': manifest('^18', { dev: 'x' }),
      'a.js': 'function oldName() {}\n',
      'docs/a.md': 'a',
      'package-lock.json': '{}',
      '.prettierrc': 'singleQuote: false\n',
    },
    {
      'package.json': manifest('^19', {}),
      'a.js': '',
      'docs/a.md': null,
      'package-lock.json': null,
      'yarn.lock': '',
      '.prettierrc': 'singleQuote: true\n',
      'GEMINI.md': '- Always use spaces.\n\n@./none.md\n',
    },
    { 'other.txt': 'other\n' },
  );
  const { stdout, status } = repo.run('audit', '--since', repo.hashes[0], '--format', 'github');
  expect(
    [status, ...stdout.matchAll(/^::error file=.*,title=(.*?)::/gm)].map((each) => each[1] ?? each),
  ).toEqual([
    1,
    'missing-command',
    'missing-name',
    'wrong-version',
    'wrong-setting',
    'wrong-manager',
    'empty-glob',
    'conflict',
    'never-loads',
  ]);
  expect(repo.alerts('--since', repo.hashes[1])).toEqual([]);
});
