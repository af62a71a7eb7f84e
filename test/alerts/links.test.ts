// Broken links, and paths that are written in unusual ways.

import { describe, expect, test } from 'vitest';
import { history, testCases } from './audited.ts';

const FILES = {
  'R&D/specs/plan.md': 'Plan.\n',
  'a/index.md': 'A.\n',
  'b/index.md': 'B.\n',
  '.gitignore': 'out/\n',
};
const withRule = (rule) => history({ ...FILES, 'web/CLAUDE.md': `- ${rule}\n` });

test('a broken link is an alert, and is fixed if only one file can be meant', () => {
  const repo = withRule('Read [the plan](../research/specs/plan.md#goals) and [the index](../index.md).');
  expect(repo.alerts()).toMatchObject([
    { kind: 'broken-link', fixable: true },
    { kind: 'broken-link', fixable: false },
  ]);
  repo.run('audit', '--fix');
  expect(repo.read('web/CLAUDE.md')).toContain('[the plan](../R&D/specs/plan.md#goals)');
});

test('one that no file fits has no fix', () => {
  expect(withRule('Read [the notes](../docs/notes.md).').alerts()).toMatchObject([
    { kind: 'broken-link', fixable: false, evidence: expect.stringContaining('docs/notes.md') },
  ]);
});

test.each([
  'Read [the plan](../R&D/specs/plan.md).',
  'Read [the plan](R&D/specs/plan.md).',
  'Open [the report](../out/report.html).',
  'Write links as `[text](docs/page.md)`.',
  'Link it like [this](path/to/file.md).',
  'The notes are in `docs/notes.md`.',
  'See [the site](https://example.com/docs/notes.md).',
])('%s is none', (rule) => {
  expect(withRule(rule).alerts()).toEqual([]);
});

test('a path with an ampersand is followed', () => {
  const repo = history(
    { ...FILES, 'CLAUDE.md': '- Read `R&D/specs/plan.md`.\n' },
    { 'R&D/specs/plan.md': null },
  );
  expect(repo.alerts()).toMatchObject([
    { kind: 'missing-file', evidence: expect.stringContaining('R&D/specs/plan.md') },
  ]);
});

test.each([
  ['Do not use `.optional()` in `schema` (`app/server/schema.ts`).', 1],
  ['Prompts (app/server/prompts) go with the tools.', 1],
  ['Do not import `app/server/schema.ts`.', 0],
])('%s has %i alerts once its path is gone', (rule, count) => {
  const files = {
    'app/server/schema.ts': 'a\n',
    'app/server/prompts/a.ts': 'b\n',
    'app/server/main.ts': 'c\n',
  };
  const repo = history(
    { ...files, 'CLAUDE.md': `- ${rule}\n` },
    { 'app/server/schema.ts': null, 'app/server/prompts/a.ts': null },
  );
  expect(repo.alerts()).toHaveLength(count);
});

describe('a bare file name whose file has left the root', () => {
  testCases(
    [
      ['Seal with `kubeseal --cert cert.pem`.', 'missing-file', 'Seal with `kubeseal --cert keys/cert.pem`.'],
      ['```sh\nseal --cert=cert.pem\n```', 'missing-file', '```sh\nseal --cert=keys/cert.pem\n```'],
      ['The certificate is `cert.pem`.'],
      ['```sh\nseal # reads cert.pem\n```'],
    ],
    (rules) => [{ ...rules, 'cert.pem': 'a certificate\n' }, { 'keys/cert.pem': ['cert.pem'] }],
  );
});

test("a link in a client's folder is corrected from its own file", () => {
  const path = '.claude/rules/docker.md';
  const repo = history(
    { [path]: '- Read [the guide](./DOCKER.md).\n', 'DOCKER.md': 'Guide.\n' },
    { 'docs/DOCKER.md': ['DOCKER.md'] },
  );
  repo.run('audit', '--fix');
  expect(repo.read(path)).toBe('- Read [the guide](../../docs/DOCKER.md).\n');
});

test('a file whose absence the text allows for is followed when it moves, and not missed when it goes', () => {
  const rule = '- If `docs/standards.md` does not exist, say so.\n';
  const start = { 'CLAUDE.md': rule, 'docs/standards.md': 'Standards.\n' };
  expect(history(start, { 'docs/standards.md': null }).alerts()).toEqual([]);
  const repo = history(start, { 'docs/rules.md': ['docs/standards.md'] });
  repo.run('audit', '--fix');
  expect(repo.read('CLAUDE.md')).toBe(rule.replace('standards', 'rules'));
});

test('a folder whose files only left git is not gone', () => {
  const repo = history(
    {
      'CLAUDE.md': '- Goals are in `data/goals/`.\n- Plans are in `data/plans/`.\n',
      'data/goals/a.yaml': 'a\n',
      'data/plans/b.md': 'b\n',
    },
    { 'data/goals/a.yaml': null, 'data/plans/b.md': null, '.gitignore': 'data/goals/*.yaml\n' },
  );
  expect(repo.alerts()).toMatchObject([{ line: 2 }]);
});
