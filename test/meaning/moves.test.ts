// `audit --fix` writes only a move that is sure, and a path that works.

import fs from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { plainRepository } from '../rules/samples.ts';

const code = (name, lines = 30) =>
  Array.from({ length: lines }, (_, n) => `export const ${name}${n} = ${n};\n`).join('');

/** Each commit is a function of the repository. Returns the rule after the fix, and what is still reported. */
function fixed(rule, files, ...commits) {
  const repo = plainRepository();
  repo.commit({ 'AGENTS.md': rule, ...files });
  const move = (from, to) => {
    fs.mkdirSync(dirname(repo.at(to)), { recursive: true });
    fs.renameSync(repo.at(from), repo.at(to));
  };
  for (const commit of commits) {
    commit({ ...repo, move });
    repo.commit();
  }
  const { alerts } = JSON.parse(repo.run('audit', '--fix', '--json').stdout);
  return { text: repo.read('AGENTS.md'), left: alerts.map(({ evidence }) => evidence), repo };
}

const AUTH = ['- See `src/auth.js`.\n', { 'src/auth.js': code('auth') }];

test('a file is followed, and not the name that it had in between', () => {
  const { text } = fixed(
    ...AUTH,
    ({ move }) => move('src/auth.js', 'src/index.js'),
    ({ move }) => move('src/index.js', 'src/login.js'),
    ({ write }) => write({ 'src/index.js': code('main') }),
  );
  expect(text).toBe('- See `src/login.js`.\n');
});

test('an empty file is followed with its folder', () => {
  const files = { 'billing/__init__.py': '', 'billing/pay.py': code('pay') };
  const { text } = fixed('- `billing/__init__.py` and `billing/`\n', files, ({ move }) =>
    move('billing', 'money'),
  );
  expect(text).toBe('- `money/__init__.py` and `money/`\n');
});

const HEADER = code('licence', 20);

test.each([
  [
    'empty files',
    '- See `billing/__init__.py`.\n',
    { 'billing/__init__.py': '' },
    [(repo) => repo.write({ 'search/__init__.py': '' }).remove('billing')],
  ],
  [
    'a shared header',
    '- See `src/bill.js`.\n',
    { 'src/bill.js': HEADER + code('bill', 4) },
    [(repo) => repo.write({ 'src/find.js': HEADER + code('find', 4) }).remove('src/bill.js')],
  ],
  [
    'boilerplate',
    '- See `a/mod.py`.\n',
    { 'a/mod.py': HEADER, 'a/x.py': code('x') },
    [(repo) => repo.write({ 'b/mod.py': HEADER, 'b/y.py': 'other\n' }).remove('a')],
  ],
  [
    'a split',
    ...AUTH,
    [
      (repo) =>
        repo
          .write({ 'src/auth/auth.js': code('auth', 20), 'src/auth/b.js': 'b\n', 'src/auth/c.js': 'c\n' })
          .remove('src/auth.js'),
    ],
  ],
  [
    'a reused destination',
    ...AUTH,
    [
      ({ move }) => move('src/auth.js', 'src/b.js'),
      (repo) => repo.remove('src/b.js'),
      (repo) => repo.write({ 'src/b.js': code('b') }),
    ],
  ],
  [
    'a reused path',
    ...AUTH,
    [
      ({ move }) => move('src/auth.js', 'src/a.js'),
      (repo) => repo.write({ 'src/auth.js': code('b') }),
      ({ move }) => move('src/auth.js', 'src/b.js'),
    ],
  ],
])('%s: reported, and not rewritten', (_, rule, files, commits) => {
  expect(fixed(rule, files, ...commits)).toMatchObject({ text: rule, left: [expect.any(String)] });
});

test.each([
  ['```sh\nsh bin/go.sh\\\n  --fast\n```\n', 'tools/go.sh', '```sh\nsh tools/go.sh\\\n  --fast\n```\n'],
  [
    '```sh\nsh bin/go.sh\\\n  --fast\n```\n',
    'my tools/go.sh',
    '```sh\nsh "my tools/go.sh"\\\n  --fast\n```\n',
  ],
  [
    '- Run `sh bin/go.sh -v` or `sh "bin/go.sh"`\n',
    'my tools/go.sh',
    '- Run `sh "my tools/go.sh" -v` or `sh "my tools/go.sh"`\n',
  ],
  [
    '- See `bin/go.sh`, [it](bin/go.sh) or bin/go.sh.\n',
    'a (b)/go.sh',
    '- See `a (b)/go.sh`, [it](a%20%28b%29/go.sh) or `a (b)/go.sh`.\n',
  ],
  ['- Run `bin\\go.sh`\n', 'tools/go.sh', '- Run `tools\\go.sh`\n'],
])('%j, moved to %s', (rule, to, text) => {
  expect(fixed(rule, { 'bin/go.sh': code('go') }, ({ move }) => move('bin/go.sh', to))).toMatchObject({
    text,
    left: [],
  });
});

test("a file that ends inside a code fence, or another tool's block, does not stop the others", () => {
  const [rule, files] = AUTH;
  const managed = `<!-- BEGIN:x -->\n${rule}<!-- END:x -->\n`;
  const { text, repo } = fixed(
    rule,
    { ...files, 'CLAUDE.md': '```sh\nnode src/auth.js\n', 'GEMINI.md': managed },
    ({ move }) => move('src/auth.js', 'src/login.js'),
  );
  expect([text, repo.read('CLAUDE.md'), repo.read('GEMINI.md')]).toEqual([
    '- See `src/login.js`.\n',
    '```sh\nnode src/login.js\n',
    managed,
  ]);
});

test.each([
  ['- Run `scripts/run.sh --all`.\n', 'run.sh', '- Run `./run.sh --all`.\n'],
  ['```sh\nscripts/run.sh\n```\n', 'run.sh', '```sh\n./run.sh\n```\n'],
  ['- See `scripts/run.sh`.\n', 'run.sh', '- See `run.sh`.\n'],
  ['- See <a href="scripts/run.sh">it</a>.\n', 'my bin/run.sh', '- See <a href="my%20bin/run.sh">it</a>.\n'],
  ['- Run `cd scripts && sh ./run.sh`, or `cd . && sh scripts/run.sh`.\n', 'bin/run.sh', null],
  ['- Compare with `git show v1:scripts/run.sh`.\n', 'bin/run.sh', null],
])('%j gets a path that works where it stands, or none', (rule, to, text) => {
  expect(fixed(rule, { 'scripts/run.sh': code('run') }, ({ move }) => move('scripts/run.sh', to)).text).toBe(
    text ?? rule,
  );
});

test('a file that became two is not followed', () => {
  const { text, left } = fixed(
    ...AUTH,
    (repo) =>
      repo.write({ 'api/auth.js': code('auth') }).remove('src') ||
      repo.write({ 'web/auth.js': code('auth') }),
  );
  expect([text, left]).toEqual([AUTH[0], [expect.stringContaining('was added with it')]]);
});
