// Alerts whose obvious fix would change what a rule means.

import { expect, test } from 'vitest';
import { history, json } from './audited.ts';

const scripts = (tasks) => ({ 'package.json': json({ scripts: tasks }) });
const make = (name, env) => ({ Makefile: `${name}: ENV=${env}\n${name}:\n\t./ship $(ENV)\n` });
const task = (name, dir) => ({
  'Taskfile.yml': `tasks:\n  ${name}:\n    dir: ${dir}\n    cmds: [go test]\n`,
});
const just = (name, env) => ({ justfile: `${name} env="${env}":\n  ./reset {{env}}\n` });
const svelte = (range) => ({ 'package.json': json({ dependencies: { svelte: range } }) });
const reading = (name) => ({ 'a.js': `use(process.env.${name});\n` });
const moving = (from, to) => [{ [from]: 'its text\n' }, { [to]: [from] }];
const PNPM = { 'pnpm-lock.yaml': '', 'uv.lock': '' };

test.each([
  ['Run `make staging`.', make('staging', 'staging'), make('live', 'production')],
  ['Run `task web`.', task('web', 'web'), task('api', 'api')],
  ['Run `just wipe`.', just('wipe', 'dev'), just('reset', 'prod')],
  ['Use Svelte 4, not Svelte 5.', svelte('^4'), svelte('^5')],
  ['We are on Svelte 4. Runes are not available.', svelte('^4'), svelte('^5')],
  ['Write Svelte 4 components (no runes).', svelte('^4'), svelte('^5')],
  ['Keep the secret in `SHOP_KEY`.', reading('SHOP_KEY'), reading('NEXT_PUBLIC_SHOP_KEY')],
  ['Run `npm install`, and commit package-lock.json.', PNPM, PNPM],
  ['Run `poetry install`, then `poetry run pytest`.', PNPM, PNPM],
  ['Set up: `yarn install && yarn test`.', PNPM, PNPM],
  ['Import `app/utils.py` as `app.utils`.', ...moving('app/utils.py', 'core/helpers.py')],
  ['Keep ES5 in `old/**/*.js`.', { 'old/a.js': 'var a;\n', 'src/b.js': '' }, { 'src/a.js': ['old/a.js'] }],
  ['## Target stack\n\n- Svelte 6', svelte('^5'), {}],
  ['Add fixtures to `tests/conftest.py`.', ...moving('tests/conftest.py', 'archive/tests/conftest.py')],
  ['Follow `plans/auth.md`.', ...moving('plans/auth.md', 'plans/done/auth.md')],
  ['Secrets go in `.env`.', ...moving('.env', '.env.dist')],
  ['Build with `bash tools/build.sh`.', ...moving('tools/build.sh', 'tools/build.ps1')],
  ['## The library\n\n- `db.ts`: the client', ...moving('src/lib/db.ts', 'src/server/database.ts')],
  ['Run `npm run dev` (the `dev` script).', scripts({ dev: 'vite' }), scripts({ web: 'vite' })],
  [
    '`npm run build` generates the client.',
    scripts({ prebuild: 'gen', build: 'tsc' }),
    scripts({ prebuild: 'gen', typecheck: 'tsc' }),
  ],
])('%j has an alert, and no fix', (rule, before, after) => {
  const repo = history({ 'CLAUDE.md': `${rule}\n`, ...before }, { ...after, 'notes.txt': '' });
  expect(repo.alerts()).toMatchObject([{ fixable: false }]);
});

test('a short path is still written from the folder that it leaves out', () => {
  const [before, after] = moving('backend/internal/db/x.go', 'backend/internal/shared/db/x.go');
  const repo = history({ 'CLAUDE.md': 'In `backend/`, see `internal/db/x.go`.\n', ...before }, after);
  repo.json('audit', '--fix');
  expect(repo.read('CLAUDE.md')).toBe('In `backend/`, see `internal/shared/db/x.go`.\n');
});

test.each([
  ['## Supported hosts\n\n- Svelte 4\n- Svelte 5', svelte('^5')],
  ['```sh\nnpx create-shop my-app\ncd my-app\nnpm install\n```', PNPM],
])('%j is not about this project, and has no alert', (rules, files) => {
  expect(history({ 'CLAUDE.md': `${rules}\n`, ...files }).alerts()).toEqual([]);
});

const RENAME = [scripts({ bundle: 'webpack' }), scripts({ build: 'webpack' })];

test.each(['`npm run bundle` → `npm run build`', '`npm run bundle` 已废弃，请改用 `npm run build`。'])(
  '%j names both, and has no alert',
  (rule) => {
    expect(history({ 'CLAUDE.md': `${rule}\n`, ...RENAME[0] }, RENAME[1]).alerts()).toEqual([]);
  },
);

test('a line that was written after the rename may be about it', () => {
  const repo = history(...RENAME, { 'CLAUDE.md': '`npm run bundle` schlägt fehl.\n' });
  expect(repo.alerts()).toMatchObject([{ fixable: false }]);
});

test('a command stays as its front matter allows it', () => {
  const command = '---\nallowed-tools: Bash(npm run bundle)\n---\nRun `npm run bundle`.\n';
  const repo = history({ '.claude/commands/go.md': command, ...RENAME[0] }, RENAME[1]);
  expect(repo.alerts()).toMatchObject([{ fixable: false }]);
});

test("a script does not become one of Yarn's own commands", () => {
  const repo = history(
    { 'CLAUDE.md': 'Run `yarn verify`.\n', ...scripts({ verify: 'tsc' }) },
    scripts({ check: 'tsc' }),
  );
  repo.json('audit', '--fix');
  expect(repo.read('CLAUDE.md')).toBe('Run `yarn run check`.\n');
});

test('an import that moves to a name with a space is fixed for good', () => {
  const repo = history(
    { 'CLAUDE.md': '@docs/style.md\n', 'docs/style.md': '- Be brief.\n' },
    { 'team docs/style.md': ['docs/style.md'] },
  );
  repo.run('audit', '--fix');
  expect([repo.read('CLAUDE.md'), repo.alerts()]).toEqual(['@team\\ docs/style.md\n', []]);
});

test('a line with an invalid byte has no fix, and the lines around it have theirs', () => {
  const rules = (task) =>
    Buffer.from(`- Run \`npm run a\` in the café.\n- In the café:\n  run \`npm run ${task}\`.\n`, 'latin1');
  const repo = history({ 'CLAUDE.md': rules('a'), ...scripts({ a: 'tsc' }) }, scripts({ b: 'tsc' }));
  const { alerts, references } = repo.audit();
  const expected = [
    { line: 1, fixable: false },
    { line: 3, fixable: true },
  ];
  expect([alerts, references]).toMatchObject([expected, expected]);
  repo.run('audit', '--fix');
  expect(repo.bytes()['CLAUDE.md']).toBe(rules('b').toString('latin1'));
});

test('`npm start` needs no script where there is a server.js', () => {
  const before = {
    'CLAUDE.md': 'Run `npm start`.\n',
    'server.js': '',
    ...scripts({ start: 'node server.js' }),
  };
  const repo = history(before, scripts({}));
  expect(repo.alerts()).toEqual([]);
  expect(history(before, { ...scripts({}), 'server.js': null }).alerts()).toHaveLength(1);
});

test.each([
  ['AGENTS.md', '# A\n\n- Run `npm run bundle`.\n  One.\r\n  Two.\r\n- Tag.\n'],
  ['.claude/commands/go.md', '\ufeff# Go\r\n\r\nRun `npm run bundle`.\r\n'],
  ['.claude/skills/go/SKILL.md', '\ufeff---\nname: go\ndescription: Builds\n---\nRun `npm run bundle`.\n'],
])('a fix in %s changes no other byte', (path, text) => {
  const repo = history({ [path]: text, ...RENAME[0] }, RENAME[1]);
  repo.run('audit', '--fix');
  expect(repo.bytes()[path]).toBe(Buffer.from(text.replace('bundle', 'build')).toString('latin1'));
});
