// Names that the repository declared, and globs that matched.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../support/repository.ts';
import { history, json, testCases } from './audited.ts';

const GONE = 'missing-name';

describe('a name', () => {
  testCases(
    [
      ['Call `oldName()` first.', GONE, 'Call `newName()` first.'],
      ['価格はPriceTableで計算する。', GONE],
      ['Use `load_docks` for that.', GONE, 'Use `read_docks` for that.'],
      ['See `Server.HandleLogin`.', GONE],
      ['```rust\nlet n = count_bikes(&dock);\n```', GONE],
      ['Keep to `MAX_RETRIES`.', GONE],
      ['Set `$SHOP_TOKEN` first.', GONE, 'Set `$SHOP_API_TOKEN` first.'],
      ['Set `ENABLE_CACHE=1`.', GONE],
      ['Set `WAIT_SECONDS=30`.', GONE],
      ['Set `NODE_OPTIONS` for more memory.'],
      ['Call `GET /api/v1/orders`.', GONE, 'Call `GET /api/v2/orders`.'],
      ['Shared code is in `@shop/helpers`.', GONE, 'Shared code is in `@shop/utils`.'],
      ['The tool `wait_time` waits.', GONE],
      ['Only a comment still has `roundUp`.', GONE],
      ["A library's `useEffect` and `readFileSync` are fine."],
      ['`movedAway()` lives in another file now.'],
      ['`fromLibrary` is imported now.'],
      ['Call `/api/v1/users`, which is mounted in parts.'],
      ['`neverWas()` is made up.'],
      ['Sort with `DepthSorter`.', GONE],
      ['Start at `MainHandler`.'],
      ['`oldName()` has been replaced.'],
      ['Never call `oldName()`.'],
      ['Name things well, e.g. `oldName`.'],
      ['Use camel case, like `oldName`.'],
    ],
    (rules) => [
      {
        ...rules,
        'src/a.ts':
          "import { useEffect } from 'react';\n\nexport function oldName(dock) {\n  return 1;\n}\n\nexport class PriceTable {}\n",
        'src/b.ts':
          'export const MAX_RETRIES = 3;\nfs.readFileSync(x);\nfunction roundUp() {}\nfunction movedAway() {}\nfunction fromLibrary() {}\n',
        'src/env.ts': 'const token = process.env.SHOP_TOKEN;\n',
        'src/cache.ts':
          'use(process.env.ENABLE_CACHE);\n\nwait(process.env.WAIT_SECONDS);\n\nlog(process.env.NODE_OPTIONS);\n',
        'src/routes.ts': "app.get('/api/v1/orders', list);\n\napp.get('/api/v1/users', all);\n",
        'src/tools.ts': "register({ name: 'wait_time' });\n",
        'docks.py': 'def load_docks(path):\n    return []\n',
        'server.go': 'func (s *Server) HandleLogin(w Writer) {\n}\n',
        'lib.rs': 'pub fn count_bikes(dock: &Dock) -> u32 {\n}\n',
        'lib/package.json': json({ name: '@shop/helpers' }),
        'src/d.ts': 'export class DepthSorter {}\nexport class MainHandler {}\n',
        'module.json': json({
          notes: 'Put it ahead of `DepthSorter` in the pipeline.',
          entry: 'MainHandler',
        }),
      },
      {
        'src/a.ts': '\nexport function newName(dock) {\n  return 1;\n}\n',
        'src/b.ts': "// roundUp is no more\nimport { fromLibrary } from 'lib';\n",
        'src/c.ts': 'export function movedAway() {}\n',
        'src/env.ts': 'const token = process.env.SHOP_API_TOKEN;\n',
        'src/cache.ts': 'use(process.env.DISABLE_CACHE);\n\nwait(process.env.WAIT_MS);\n',
        'src/routes.ts': "app.get('/api/v2/orders', list);\n\nv1.get('/users', all);\n",
        'src/tools.ts': "console.log('Try wait_time, if you have it');\n",
        'docks.py': 'def read_docks(path):\n    return []\n',
        'server.go': null,
        'lib.rs': '',
        'src/d.ts': '',
        'lib/package.json': json({ name: '@shop/utils' }),
      },
    ],
  );
});

test.each([
  ['`user.can_ride?`', 'a.rb', 'class User\n  def can_ride?\n  end\nend\n'],
  ['`Billing.charge_card/2`', 'a.ex', 'defmodule Billing do\n  defp charge_card(a, b) do\n  end\nend\n'],
  ['`pool_alloc()`', 'a.c', 'void *pool_alloc(size_t size)\n{\n}\n'],
  ['`loadProfile()`', 'a.dart', 'Future<void> loadProfile(int id) async {\n}\n'],
  ['`MaxBatch`', 'a.go', 'const (\n\tMaxBatch = 5\n)\n'],
])('%s was declared in %s', (name, path, code) => {
  const repo = history({ 'CLAUDE.md': `- Use ${name}.\n`, [path]: code }, { [path]: '' });
  expect(repo.alerts()).toMatchObject([{ kind: GONE }]);
});

test('a folder that is kept for release notes may be empty', () => {
  const repo = history(
    { 'CLAUDE.md': '- Notes are `news/*.rst`.\n', 'news/1.rst': 'a', 'news/.gitkeep': '' },
    { 'news/1.rst': null },
  );
  expect(repo.alerts()).toEqual([]);
});

const RULE = { 'CLAUDE.md': '- Call `oldName()` first.\n' };
const declaring = (name) => ({ 'a.js': `export function ${name}(dock) {\n}\n` });

test('a name that was gone before its line was written is only a hint', () => {
  const repo = history(declaring('oldName'), declaring('newName'), RULE);
  expect(repo.audit()).toMatchObject({ alerts: [], references: [{ kind: 'name', state: 'unknown' }] });
});

test('rewording the line does not hide the alert, and declaring the name again ends it', () => {
  const repo = history({ ...RULE, ...declaring('oldName') }, declaring('newName'), {
    'CLAUDE.md': '- Always start by `oldName()`.\n',
  });
  expect(repo.audit().references).toMatchObject([
    { state: 'moved', moved_to: 'newName', commit: repo.hashes[1] },
  ]);
  repo.write({ 'b.js': 'export const oldName = newName;\n' });
  expect(repo.alerts()).toEqual([]);
});

test('nor does rewording hide a folder that is gone, though one that is named only afterwards may be another', () => {
  const repo = history(
    { 'CLAUDE.md': '- `Games/` has three games.\n', 'Games/a.cs': 'a\n', 'Tools/b.cs': 'b\n' },
    { 'Games/a.cs': null, 'Tools/b.cs': null },
    { 'CLAUDE.md': '- `Games/` has two games.\n- `Tools/` has the tools.\n' },
  );
  expect(repo.alerts()).toMatchObject([{ kind: 'missing-file', line: 1 }]);
});

test('git runs as often for forty lost names as for one', () => {
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  const [few, many] = [1, 40].map((count) => {
    const names = Array.from({ length: count }, (_, at) => `lostName${at}`);
    const files = (text) => Object.fromEntries(names.map((name) => [`${name}.js`, text(name)]));
    const repo = history(
      {
        'CLAUDE.md': names.map((name) => `- Call \`${name}()\`.\n`).join(''),
        ...files((name) => `function ${name}() {}\n`),
      },
      files(() => null),
    );
    const bin = scratchFolder();
    fs.writeFileSync(join(bin, 'git'), `#!/bin/sh\necho >> ${bin}/runs\nexec ${real} "$@"\n`, {
      mode: 0o755,
    });
    const { stdout } = repo.runWith({ env: { PATH: `${bin}:${process.env.PATH}` } }, 'audit', '--json');
    expect(JSON.parse(stdout).alerts).toHaveLength(count);
    return fs.readFileSync(join(bin, 'runs')).length;
  });
  expect(many).toBe(few);
});

describe('a glob', () => {
  testCases(
    [
      ['Prompts are in `prompts/system*.md`.', 'empty-glob'],
      ['Die Prompts liegen in prompts/system*.md.', 'empty-glob'],
      ['Handlers are `server/api/**/*.{ts,js}`.', 'empty-glob', 'Handlers are `backend/api/**/*.{ts,js}`.'],
      ['Tests are `*.spec.ts`.', 'empty-glob'],
      ['Prompts are in `prompts/*.md`.'],
      ['Plugins go in `plugins/**/*.ts`.'],
      ['Delete every `*.bak`.'],
      ['The build makes `out/*.js`.'],
      ['Do not write `*.spec.ts`.'],
    ],
    (rules) => [
      {
        ...rules,
        'prompts/system-a.md': 'a',
        'prompts/user.md': 'u',
        'server/api/x.ts': 'x',
        'a.spec.ts': 's',
        'a.bak': 'b',
        'out/a.js': 'o',
      },
      {
        'prompts/system-a.md': null,
        'backend/api/x.ts': ['server/api/x.ts'],
        'a.spec.ts': null,
        'a.bak': null,
        out: null,
        '.gitignore': 'out\n',
      },
    ],
  );
});

describe('a path that is gone', () => {
  testCases(
    [
      ['The manual is in `docs/`.', 'missing-file', 'The manual is in `manual/`.'],
      ['Swagger answers at `/docs`.'],
      ['Type /docs for help.'],
      ['Plans are in `plans/a/`.', 'missing-file'],
      ['Specs wait in `work/specs/`.'],
      ['Hooks are in `cfg/own.json`.', 'missing-file', 'Hooks are in `cfg/hooks.json`.'],
      ['Keep `cfg/hooks.json`, as `cfg/own.json` breaks the search.'],
    ],
    (rules) => [
      { ...rules, 'docs/a.md': 'a', 'plans/a/1.md': '1', 'work/specs/1.md': '2', 'cfg/own.json': '[3]' },
      { 'manual/a.md': ['docs/a.md'], 'cfg/hooks.json': ['cfg/own.json'], 'work/specs/1.md': null },
      { 'work/specs/2.md': '4', 'plans/a/2.md': '5', 'plans/a/1.md': null },
      { 'work/specs/2.md': null, 'plans/a/2.md': null },
    ],
  );
});

describe('a path', () => {
  test('in angle brackets raises no hint before its move, and an alert after', () => {
    const repo = history({ 'CLAUDE.md': '- Read [it](<docs/on call.md>).\n', 'docs/on call.md': 'Page.\n' });
    expect(repo.audit().references).toEqual([]);
    repo.git('mv', 'docs/on call.md', 'docs/on duty.md');
    repo.commit();
    expect(repo.alerts()).toMatchObject([{ kind: 'missing-file', fixable: true }]);
    repo.json('audit', '--fix');
    expect(repo.read('CLAUDE.md')).toBe('- Read [it](<docs/on duty.md>).\n');
  });

  test.each([
    ['moves a file of both branches', 'src/a.ts', 'moved', (repo) => repo.git('mv', 'src/a.ts', 'src/z.ts')],
    ["moves one branch's file", 'src/b.ts', 'moved', (repo) => repo.git('mv', 'src/b.ts', 'src/z.ts')],
    ['removes a file', 'src/a.ts', 'removed', (repo) => repo.git('rm', 'src/a.ts')],
  ])('is followed where a merge commit itself %s', (_, path, state, change) => {
    const repo = history({ 'CLAUDE.md': `- See \`${path}\`.\n`, 'src/a.ts': 'the first\n' });
    repo.git('checkout', '-b', 'side');
    repo.commit({ 'src/b.ts': 'the second\n' });
    repo.git('checkout', '-');
    repo.commit({ 'other.txt': 'other\n' });
    repo.git('merge', '--no-commit', 'side');
    change(repo);
    const commit = repo.commit();
    expect(repo.audit().references).toMatchObject([{ state, commit }]);
  });

  test('is still checked where git cannot read one past version of a file', () => {
    const text = 'a line of the file\n'.repeat(20);
    const repo = history(
      { 'CLAUDE.md': '- See `src/a.ts`.\n', 'src/a.ts': text },
      { 'src/a.ts': null, 'src/b.ts': `${text}more\n` },
    );
    const object = repo.git('rev-parse', 'HEAD^:src/a.ts').replace(/^../, '.git/objects/$&/');
    fs.renameSync(repo.at(object), repo.at('.git/aside'));
    expect(repo.audit()).toMatchObject({
      references: [{ state: 'removed' }],
      caveat: expect.stringContaining('git fsck'),
    });
    fs.renameSync(repo.at('.git/aside'), repo.at(object));
    expect(repo.audit()).toMatchObject({ references: [{ state: 'moved' }], caveat: null });
  });
});

describe('in skills, commands and subagents', () => {
  const head = (name) => `---\nname: ${name}\ndescription: Ships.\n---\n\n`;
  const CODE = {
    'tools/ship.sh': 'ship it\n',
    'build/app.txt': 'app\n',
    ...declaring('oldName'),
    Makefile: 'ship:\n\tx\n',
  };
  const LATER = {
    'bin/ship.sh': ['tools/ship.sh'],
    build: null,
    ...declaring('newName'),
    Makefile: 'OUT = build\nall:\n\tmkdir -p $(OUT)/x\n',
  };
  const TEXT =
    'Run `tools/ship.sh`.\n\nRun `scripts/own.sh`, and look in `build/x`, below `./build/`.\n\nCall `oldName()`, then `make ship`.\n';

  test.each(['.claude/skills/ship/SKILL.md', '.claude/commands/ship.md', '.claude/agents/ship.md'])(
    '%s is checked and fixed',
    (path) => {
      const repo = history(
        { ...CODE, [path]: head('ship') + TEXT, '.claude/skills/ship/scripts/own.sh': 'own\n' },
        LATER,
      );
      expect(repo.alerts().map(({ kind, line }) => `${line} ${kind}`)).toEqual([
        '6 missing-file',
        '10 missing-name',
        '10 missing-command',
      ]);
      repo.run('audit', '--fix');
      expect(repo.read(path)).toBe(
        head('ship') + TEXT.replace('tools/', 'bin/').replace('oldName', 'newName'),
      );
    },
  );

  test("the names of a skill's sample code raise nothing", () => {
    const text =
      '---\nname: auth\ndescription: Guards routes.\n---\nAttach `oldName`:\n\n```js\nuse(oldName);\n```\n';
    const repo = history(
      { '.claude/skills/auth/SKILL.md': text, 'a.ts': 'function oldName() {}\n' },
      { 'a.ts': '' },
    );
    expect(repo.alerts()).toEqual([]);
  });

  test('what was never true while the skill was written, or is in an installed one, raises nothing', () => {
    const skill = { '.claude/skills/ship/SKILL.md': head('ship') + TEXT };
    expect(history(CODE, LATER, skill).audit()).toMatchObject({ alerts: [], references: [] });
    const lock = json({ skills: { ship: { source: 'acme/skills', sourceType: 'github' } } });
    expect(history({ ...CODE, ...skill, 'skills-lock.json': lock }, LATER).alerts()).toEqual([]);
  });
});
