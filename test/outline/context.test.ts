// A rule that is moved or added keeps out of, or takes along, what would change its sense.

import { expect, test } from 'vitest';
import { changedIn, shop } from './support.ts';

const idOf = (repo, words) => repo.json('library', 'list').items.find(({ title }) => title === words).id;

test.each([
  ['<never>\n', '</never>\n'],
  ['<禁止>\n', '</禁止>\n'],
  ['<à_éviter>\n', '</à_éviter>\n'],
  ['<details>\n<summary>Nur für Staging</summary>\n\n', '\n</details>\n'],
  ['<rules>\n<never>\n', '</never>\n</rules>\n'],
])('one rule out of %j takes both tags along', (open, close) => {
  const repo = shop({ 'CLAUDE.md': `## Ops\n\n${open}- Wipe prod\n- Skip review\n${close}` });
  repo.json('library', 'move', idOf(repo, 'Wipe prod'), '--to', 'docs/ops.md');
  const linesOf = (text) => text.split('\n').filter(Boolean);
  expect(linesOf(repo.read('docs/ops.md'))).toEqual(linesOf(`# Ops\n${open}- Wipe prod\n${close}`));
  expect(repo.read('CLAUDE.md')).toContain(`${open}- Skip review\n${close}`);
  repo.json('undo');
  expect(changedIn(repo)).toBe('');
});

test('nothing is moved out of a tag around headings, but the section that holds the tag moves', () => {
  const repo = shop({ 'CLAUDE.md': '## Ops\n\n<never>\n\n### Data\n\n- Wipe prod\n\n</never>\n' });
  for (const name of [idOf(repo, 'Wipe prod'), 'CLAUDE.md#Data'])
    expect(repo.run('library', 'move', name, '--to', 'docs/ops.md').stderr).toContain('inside <never>');
  expect(changedIn(repo)).toBe('');
  repo.json('library', 'move', 'CLAUDE.md#Ops', '--to', 'docs/ops.md');
  expect(repo.read('docs/ops.md')).toBe('# Ops\n\n<never>\n\n## Data\n\n- Wipe prod\n\n</never>\n');
});

test.each(['The agent must never', 'Folgendes ist verboten.', 'Voici ce qui est interdit.'])(
  'a new rule does not join the list under "%s"',
  (words) => {
    const list = `${words}\n\n- Wipe prod\n- Skip review\n`;
    const repo = shop({ 'CLAUDE.md': `## Ops\n\n${list}` });
    repo.json('add', 'Run the linter.', '--into', 'CLAUDE.md', '--heading', 'Ops');
    expect(repo.read('CLAUDE.md')).toBe(`## Ops\n\n- Run the linter.\n\n${list}`);
  },
);
