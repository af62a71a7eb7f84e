import { expect, test } from 'vitest';
import { history } from '../alerts/audited.ts';

test('a file that went in one commit, and came in another case in the next, has moved', () => {
  const repo = history(
    { 'CLAUDE.md': '- Read `docs/guide.md` first.\n', 'docs/guide.md': 'Old.\n', 'docs/more.md': 'More.\n' },
    { 'docs/guide.md': null },
    { 'docs/GUIDE.md': 'New.\n' },
  );
  repo.run('audit', '--fix', '--yes');
  expect(repo.read('CLAUDE.md')).toBe('- Read `docs/GUIDE.md` first.\n');
});
