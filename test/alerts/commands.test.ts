// Commands whose script or target is gone.

import { describe, expect, test } from 'vitest';
import { history, json, testCases } from './audited.ts';

const GONE = 'missing-command';
const scripts = (name, tasks, more = {}) => json({ name, scripts: tasks, ...more });

describe('a command', () => {
  testCases(
    [
      ['Run `npm run preview` to look.', GONE],
      ['Zum Ansehen: npm run preview', GONE],
      ['```sh\n$ CI=1 pnpm preview --port 3 | tee log\n```', GONE],
      ['Never push without `yarn preview`.', GONE],
      ['Run `npm run check`.', GONE, 'Run `npm run verify`.'],
      ['Run `pnpm check`.', GONE, 'Run `pnpm verify`.'],
      ['Do not skip `npm run preview`.', GONE],
      ['Avoid surprises by running `npm run preview`.', GONE],
      ['Try it with `make staging`.', GONE],
      ['In the website repo, run `npm run check`.'],
      ['Run `npm test`.', GONE, 'Run `npm run unit`.'],
      ['Run `make -j4 tests`.', GONE, 'Run `make -j4 test`.'],
      ['Run `make all docs`.', GONE],
      ['Run `just fmt src`.', GONE, 'Run `just format src`.'],
      ['Run `task deploy`.', GONE],
      ['Run `mise run fmt`.', GONE, 'Run `mise run format`.'],
      ['Run `mise run bench`.', GONE],
      ['Run `mise run db:seed`, `mise r t` and `mise install`.'],
      ['```sh\nvitest packages/api/a.test.ts\nnpm run docs\n```', GONE],
      ['In `packages/api`, run `npm run docs`.'],
      ['Run `uv run seed`.', GONE],
      ['Run `pnpm --filter web build`.', GONE],
      ['Run `cd packages/web && npm run build`.', GONE],
      ['```sh\ncd packages/web\nnpm run build\n```', GONE],
      ['Run `npm run build`, and `npm -w @shop/api run build`.'],
      ['Run `pnpm -r build`.'],
      ['Run `npm install` and `pnpm install`.'],
      ['Run `yarn eslint`, which is a dependency.'],
      ['Run `make lint-go`, `make clean` and `make vet`.'],
      ['Run `just t` and `task db:up`.'],
      ['Run `npm run never-was`.'],
      ['Do not run `npm run preview`.'],
      ['`npm run preview` was removed.'],
      ['Run `cd my-app && npm run preview`.'],
      ['Make tests pass, and just fmt it.'],
    ],
    (rules) => [
      {
        ...rules,
        'package.json': scripts('shop', {
          preview: 'vite preview',
          check: 'tsc',
          test: 'vitest',
          build: 'x',
          install: 'y',
          docs: 'typedoc',
          eslint: 'eslint .',
        }),
        'packages/web/package.json': scripts('@shop/web', { build: 'vite build' }),
        'packages/api/package.json': scripts('@shop/api', { build: 'tsc', docs: 'redoc' }),
        'packages/api/a.test.ts': '',
        'mise.toml':
          '[tasks]\nbench = "b"\nt = "t"\n"db:seed" = "s"\n[tasks.fmt]\ndescription = "Old"\nrun = "gofmt"\n',
        Makefile:
          '.PHONY: docs\nall:\n\tgo build\ntests: all\n\tgo test\ndocs:\n\tmkdocs\nlint-go:\n\tx\nclean:\n\ty\nvet:\n\tz\nstaging:\n\tship $@\n',
        justfile: 'fmt dir=".":\n    cargo fmt\nt:\n    cargo test\n',
        'Taskfile.yml': 'tasks:\n  deploy: ship\n  db:up: up\n',
        'pyproject.toml': '[project.scripts]\nseed = "shop:seed"\n',
      },
      {
        'package.json': scripts(
          'shop',
          { verify: 'tsc', unit: 'vitest', build: 'x' },
          { devDependencies: { eslint: '9' } },
        ),
        'packages/web/package.json': scripts('@shop/web', {}),
        Makefile:
          '.PHONY: docs\ninclude tools/go.mk\nTIDY = clean\nall:\n\tgo build\ntest: all\n\tgo test\nlint-%:\n\tx\n$(TIDY):\n\ty\nproduction:\n\tship $@\n',
        'mise.toml': '[tasks.test]\nalias = "t"\nrun = "t"\n[tasks.format]\nrun = "gofmt"\n',
        'mise-tasks/db/seed.sh': 's\n',
        'tools/go.mk': 'vet:\n\tz\n',
        justfile: 'alias t := test\nformat dir=".":\n    cargo fmt\ntest:\n    cargo test\n',
        'Taskfile.yml': 'includes:\n  db: db/Taskfile.yml\n',
        'pyproject.toml': '[project]\nname = "shop"\n',
      },
    ],
  );
});

const [WITH, WITHOUT] = [scripts('web', { dev: 'vite' }), scripts('web', {})];

test("a package's own rules mean its own script, though another package has one", () => {
  const rule = '- Start with `npm run dev`.\n';
  const files = {
    'web/AGENTS.md': rule,
    'api/AGENTS.md': rule,
    'web/package.json': WITH,
    'api/package.json': WITH,
  };
  const repo = history(files, { 'web/package.json': WITHOUT });
  expect(repo.audit()).toMatchObject({
    alerts: [
      {
        path: 'web/AGENTS.md',
        line: 1,
        evidence: expect.stringMatching(/dev was removed from web\/package.json in \w{7}/),
      },
    ],
    references: [{ kind: 'command', reference: 'npm run dev', state: 'removed', commit: repo.hashes[1] }],
  });
});

test.each([
  ['as it is', (text) => text],
  ['with a byte order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])('a removal that is not committed counts, in a manifest saved %s', (_, saved) => {
  const repo = history({ 'CLAUDE.md': '- Start with `npm run dev`.\n', 'package.json': saved(WITH) });
  expect(repo.alerts()).toEqual([]);
  repo.write({ 'package.json': saved(WITHOUT) });
  expect(repo.alerts()).toMatchObject([{ evidence: expect.stringContaining('not yet committed') }]);
});

test('a manifest that cannot be parsed proves nothing', () => {
  const repo = history(
    { 'CLAUDE.md': '- Start with `npm run dev`.\n', 'package.json': WITH },
    { 'package.json': '{ "scri' },
  );
  expect(repo.alerts()).toEqual([]);
});

test("a package's rule about the root's script is neither reported nor rewritten", () => {
  const text = '- `pnpm -w dev` starts all.\n- From the root, run `pnpm dev`.\n- Start it with `pnpm dev`.\n';
  const repo = history(
    { 'package.json': scripts('shop', { dev: 'turbo' }), 'web/package.json': WITH, 'web/CLAUDE.md': text },
    { 'web/package.json': scripts('web', { start: 'vite' }) },
  );
  expect(repo.alerts()).toMatchObject([{ line: 3, fixable: false }]);
  repo.json('audit', 'allow', 'web/CLAUDE.md:3');
  expect(repo.alerts()).toEqual([]);
});

test('a file that bun runs is not looked for among the scripts', () => {
  const hintsFor = (name) =>
    history({
      'package.json': scripts('shop', {}),
      'seed.ts': '',
      'CLAUDE.md': `- Run \`bun run ${name}\`.\n`,
    }).run('audit', '--all').stdout;
  expect(hintsFor('seeds')).toContain('among the scripts');
  expect(hintsFor('seed.ts')).not.toContain('among the scripts');
});

test('a task of mise is followed from its manifest into a script, and through the rename of that', () => {
  const repo = history(
    { 'CLAUDE.md': '- Run `mise run test:cargo`.\n', 'mise.toml': '[tasks]\n"test:cargo" = "cargo test"\n' },
    { 'mise.toml': '[tools]\n', 'mise-tasks/test/cargo': 'cargo test\n' },
    { 'mise-tasks/test/rust': ['mise-tasks/test/cargo'] },
  );
  expect(repo.alerts()).toMatchObject([{ evidence: expect.stringContaining(repo.hashes[2].slice(0, 7)) }]);
  repo.run('audit', '--fix', '--yes');
  expect(repo.read('CLAUDE.md')).toBe('- Run `mise run test:rust`.\n');
});
