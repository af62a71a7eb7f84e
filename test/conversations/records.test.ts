// What conversations show of each rule and skill, and the alert on a rule that causes failures.

import { beforeEach, expect, test } from 'vitest';
import { openApp } from '../support/terminal.ts';
import {
  emptyHome,
  HOSTS,
  hold,
  MENDED,
  NO_TARGET,
  project,
  ran,
  raw,
  read,
  skill,
  typed,
} from './support.ts';

beforeEach(emptyHome);

const recordsOf = (repo) =>
  Object.fromEntries(
    repo
      .json('library', 'list')
      .items.map(({ title, record }) => [
        title,
        record && [record.conversations, record.failed, record.used],
      ]),
  );

const skillFile = (name) => `---\nname: ${name}\ndescription: Does the ${name} work.\n---\nDo it.\n`;

test('a record stands only where something can be shown', () => {
  const repo = project(
    {
      'CLAUDE.md':
        '- Be brief.\n- Test with `make tests`.\n- Lint with `make lint`.\n- Never run `make tests` at night.\n',
      '.claude/rules/api.md': '---\npaths: ["api/**"]\n---\n- Version routes.\n',
      'web/CLAUDE.md': '- Use hooks.\n',
      '.claude/skills/ship/SKILL.md': skillFile('ship'),
      '.claude/skills/pack/SKILL.md': skillFile('pack'),
      '.claude/commands/triage.md': 'Sort the issues.\n',
    },
    [NO_TARGET, read('api/a.ts'), skill('ship'), ran('make lint', 'a.c:1: error: unused', 2)],
    [raw({ type: 'user', message: { content: '<command-name>/triage</command-name>' } }), skill('ship')],
    [typed('Hello.'), read('apis/b.ts')],
  );
  hold(repo.root, [typed('Hello.')], { host: 'gemini' });
  expect(recordsOf(repo)).toEqual({
    'Be brief': null,
    'Test with `make tests`': [3, 1, null],
    'Lint with `make lint`': null,
    'Never run `make tests` at night': null,
    'Version routes': [3, 0, 1],
    'Use hooks': [3, 0, 0],
    ship: [3, 0, 2],
    pack: [3, 0, 0],
    '/triage': [3, 0, 1],
  });
});

test.each(HOSTS)("a skill's use is seen in %s", (host) => {
  const repo = project({
    [`${host === 'claude' ? '.claude' : '.agents'}/skills/ship/SKILL.md`]: skillFile('ship'),
  });
  hold(repo.root, [skill('ship')], { host });
  expect(recordsOf(repo)).toEqual({ ship: [1, 0, 1] });
});

const WRAPPED = [ran('wrap bun test', "error: unrecognized subcommand 'bun'", 2), ran('bun test')];
const NO_GO = [ran('go build', 'bash: go: command not found', 127), ran('/opt/go/bin/go build')];

test.each([
  ['Test with `make tests V=1`.', MENDED, 'Test with `make test V=1`.'],
  ['```sh\n$ make build && make tests\n```', MENDED, '```sh\n$ make build && make test\n```'],
  ['Prefix all commands with `wrap`.', WRAPPED, 'Prefix all commands with `wrap` (except for `bun`).'],
  ['Test with `make tests`.', [NO_TARGET], 'Test with `make tests`.'],
  ['Use `make test`, as `make tests` fails.', MENDED],
  ['Build with `go build`.', NO_GO],
  ['`make tests` is forbidden at night.', MENDED],
  ['Führe niemals `make tests` aus.', MENDED],
  [
    'On Windows run `python a.py`, and elsewhere `python3 a.py`.',
    [ran('python a.py', 'sh: python: not found', 127), ran('python3 a.py')],
  ],
  [
    'Run `tsc --fast`.',
    [ran('tsc --fast', "error: unknown option '--fast'", 1), ran('tsc')],
    'Run `tsc --fast`.',
  ],
  [
    'Run `make test`.',
    [ran('make test', "make: *** No rule to make target 'test'.  Stop.", 2), ran('make test-unit')],
    'Run `make test`.',
  ],
  [
    'Run `mvn verify`.',
    [ran('mvn verify', 'sh: mvn: not found', 127), ran('./mvnw verify -DskipTests')],
    'Run `./mvnw verify`.',
  ],
  ['Run `go lint`.', [ran('go lint', 'go lint: unknown command', 2), ran('go vet')], 'Run `go lint`.'],
  [
    'Run `pytest`.',
    [ran('pytest', 'sh: pytest: not found', 127), ran('uv run pytest')],
    'Run `uv run pytest`.',
  ],
  ['Run `mypy` in `ml/`.', [ran('cd api && mypy', 'sh: mypy: not found', 127), ran('cd api && uv run mypy')]],
  ['Run `make tests`.', [{ ...NO_TARGET, command: 'make tests -C web' }]],
  ['Run `pnpm i`.', [ran('pnpm i', 'sh: pnpm: not found', 127), ran('npm i')], 'Run `pnpm i`.'],
  ['Test with `make tests`.', [NO_TARGET, ran('make clean')], 'Test with `make tests`.'],
  ['Test with `make tests`.', [NO_TARGET, typed('Leave it.'), ran('make docs')], 'Test with `make tests`.'],
  ['Test with `make tests`.', [NO_TARGET, ran('make test || true')], 'Test with `make tests`.'],
  ['Test with `make tests`.', [NO_TARGET, ran('ENV=prod make test FORCE=1')], 'Test with `make tests`.'],
  ['Test with `make tests`.', MENDED.map((step) => ({ ...step, command: `cd web && ${step.command}` }))],
])('the rule %j', (rule, steps, fixed = undefined) => {
  const repo = project({ 'CLAUDE.md': `${rule}\n` }, steps, steps);
  const flagged = () => repo.json('library', 'list', '--flag', 'failing-command').items.length;
  expect(flagged()).toBe(fixed ? 1 : 0);
  expect(repo.json('audit').alerts).toEqual([]);
  repo.json('conversations', 'accept', repo.found().suggestions[0].id);
  expect(repo.read('CLAUDE.md')).toBe(`${fixed ?? rule}\n`);
  expect(flagged()).toBe(fixed === rule ? 1 : 0);
});

test('a task that some package has stays in its rule', () => {
  const rule = '- In `api/`, run `make tests`.\n';
  const repo = project({ 'CLAUDE.md': rule, 'api/Makefile': 'tests:\n\tgo test\n' }, MENDED, MENDED);
  repo.json('conversations', 'accept', repo.found().suggestions[0].id);
  expect(repo.read('CLAUDE.md')).toBe(rule);
});

test('the Overview leads to a rule that causes failures, and its fix settles the suggestion', async () => {
  const repo = project({ 'CLAUDE.md': '- Be brief.\n- Test with `make tests`.\n' }, MENDED, MENDED, [
    typed('Hi.'),
  ]);
  const app = await openApp(repo);
  await app.sees(/1 rule makes a command fail.*failed in 2 of 3 conversations/);
  await app.do('open').sees(/▌ Test with.*esc finish/);
  await app.takeALook();
  await app.do('accept-todo').sees('Changed make tests to make test');
  expect(repo.found()).toMatchObject({ suggestions: [], approved: [{ since: 0 }] });
});
