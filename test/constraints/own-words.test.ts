// A check beside the text that it comes from.

import { expect, test } from 'vitest';
import { history } from '../alerts/audited.ts';
import { repository } from '../support/repository.ts';

test('a check cannot allow what it forbids by quoting it', () => {
  const repo = history({ 'CLAUDE.md': '- Quote the globs.\n' });
  const [{ id }] = repo.json('library', 'list').items;
  const args = ['--forbid-command', 'grep --include=*.go', '--allow', 'grep --include="*.go"'];
  expect(repo.run('constraint', 'draft', id, ...args).stderr).toContain('does not see quotes');
});

test('an agent gets a lesson once, although its check has the same words', () => {
  const text =
    'Never run `npm publish` by hand in this repository, because the release job signs each package with the key of the team, and an unsigned one is refused by every mirror that we use.';
  const repo = repository();
  repo.json('add', text);
  const [entry] = repo.json('pool', 'list').items;
  repo.json('pool', 'approve', entry.id);
  repo.json('pool', 'promote', entry.id);
  const [{ id }] = repo.json('library', 'list').items;
  repo.json('constraint', 'draft', id, '--forbid-command', 'npm publish');
  repo.json('constraint', 'activate', repo.json('constraint', 'list').items[0].id, '--yes');
  expect(repo.run('context', 'assemble').stdout.split('every mirror')).toHaveLength(2);
});

test('a check against a forced push is not said to advise one', () => {
  const repo = history({ 'CLAUDE.md': '- Never run `git push --force`.\n' });
  const [{ id }] = repo.json(
    'constraint',
    'draft',
    'CLAUDE.md',
    '--forbid-command',
    'git push --force',
  ).items;
  expect(repo.run('constraint', 'show', id).stdout).not.toContain('risky');
});
