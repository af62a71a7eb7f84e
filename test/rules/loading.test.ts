// The labels on rules and `context loaded` must give one answer.

import { expect, test } from 'vitest';
import { HOSTS } from '../../src/hosts/all.ts';
import { LAYOUTS, layOut } from '../clients/layouts.js';
import { repository, scratchFolder } from '../support/repository.ts';

const labelsIn = (repo) =>
  Object.fromEntries(
    repo.json('library', 'list').items.map(({ title, loaded }) => [title, loaded.join('; ')]),
  );

test.each(Object.keys(LAYOUTS).filter((name) => !LAYOUTS[name].from))(
  'a rule is labelled as in every conversation exactly when `context loaded` has it, given %s',
  (name) => {
    const { root, home } = layOut(scratchFolder(), LAYOUTS[name]);
    const json = (...words) =>
      JSON.parse(repository({}, root).runWith({ env: { HOME: home } }, ...words, '--json').stdout);
    const rules = json('library', 'list').items.filter(({ type }) => type === 'rule');
    const { hosts = ['cursor', 'copilot'] } = LAYOUTS[name];
    for (const { name: host, label } of HOSTS.filter((each) => hosts.includes(each.name))) {
      const labelled = rules.filter(({ loaded }) =>
        loaded.some((each) => each.startsWith(`${label}, in every`)),
      );
      const loaded = json('context', 'loaded', '--host', host).files.flatMap(({ ids }) => ids);
      expect(labelled.map(({ id }) => id).sort(), host).toEqual(loaded.sort());
    }
  },
);

test('neither an import nor a rule past 32 KiB is labelled as reaching Codex', () => {
  const filler = `${'Keep it short. '.repeat(2400)}\n\n`;
  const labels = labelsIn(
    repository({
      'AGENTS.md': `Read @style.md first\n\n${filler}Come last\n`,
      'style.md': 'Indent with tabs\n',
    }),
  );
  expect(labels['Read @style.md first']).toContain('Codex, in every conversation');
  expect(labels['Indent with tabs']).toMatch(
    /^Claude Code, in every conversation \(imported by AGENTS.md\); Copilot/,
  );
  expect(labels['Come last']).toMatch(/^Claude Code[^;]*; opencode/);
});

test('a nested file comes when an agent works there, but for Codex only when it starts there', () => {
  expect(labelsIn(repository({ 'api/AGENTS.md': 'Version every route\n' }))['Version every route']).toMatch(
    /^Claude Code, when working in api\/; Codex, when started in api\/; opencode, when working in api\//,
  );
});

test('a scoped rule in a subfolder names both its scope and its folder', () => {
  const repo = repository({ 'api/.claude/rules/a.md': '---\npaths: ["lib/**"]\n---\nVersion it\n' });
  expect(labelsIn(repo)['Version it']).toMatch(/^Claude Code, for lib\/\*\*, when working in api\//);
});

test('what a missed import imports is not called unreadable', () => {
  const repo = repository({
    'CLAUDE.md': '@docs/a.md\n',
    'docs/a.md': '@b.md\n',
    'docs/b.md': 'Two\n',
    'sub/a.js': '',
  });
  expect(repo.json('context', 'loaded', '--host', 'claude', '--from', 'sub').missed).toMatchObject([
    { path: 'docs/a.md', cause: expect.stringContaining('approval') },
    { path: 'docs/b.md', cause: 'is not loaded when Claude Code starts in this folder' },
  ]);
});

test('an instruction file in UTF-16 is listed, reaches no agent, and is named by doctor', () => {
  const repo = repository({ 'CLAUDE.md': Buffer.from('\ufeff- Lint first\n', 'utf16le') });
  expect(labelsIn(repo)).toEqual({ 'Lint first': '' });
  expect(repo.run('doctor')).toMatchObject({ status: 1, stdout: expect.stringContaining('iconv -f UTF-16') });
});

test('what is known only from documentation says so', () => {
  const repo = repository({
    '.cursor/rules/a.mdc': '---\nalwaysApply: true\n---\nOne\n',
    '.cursor/rules/b.md': 'Two\n',
  });
  expect(repo.json('context', 'loaded', '--host', 'cursor')).toMatchObject({
    source: 'documented',
    files: [{ path: '.cursor/rules/a.mdc' }],
    missed: [{ path: '.cursor/rules/b.md', cause: expect.stringContaining('only .mdc') }],
  });
  const shown = repo.json('library', 'list').items.map(({ id }) => repo.run('library', 'show', id).stdout);
  expect(shown.join()).toMatch(
    /not tested: Cursor[\s\S]*loaded by no agent|loaded by no agent[\s\S]*not tested: Cursor/,
  );
});

test.each([
  [60, []],
  [150, [expect.stringContaining('nests deeper than the limit of 100')]],
])('a list nested %i deep is read, or a named problem', (depth, messages) => {
  const list = Array.from({ length: depth }, (_, at) => `${'  '.repeat(at)}- Level ${at}\n`).join('');
  const { items, problems } = repository({ 'AGENTS.md': `${list}\n# After\n\n- The last rule\n` }).json(
    'library',
    'list',
  );
  expect(problems.map(({ message }) => message)).toEqual(messages);
  expect(items.some(({ title }) => title === 'The last rule')).toBe(messages.length === 0);
});

test('a rule within 20,000 tags is read', () => {
  const text = `${'<a>\n\n'.repeat(20_000)}- The one rule\n\n${'</a>\n\n'.repeat(20_000)}`;
  expect(repository({ 'AGENTS.md': text }).json('library', 'list').items).toMatchObject([
    { title: 'The one rule' },
  ]);
});
