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

test('a file that was only ever there in other capitals is corrected, unless any such file may be meant', () => {
  const text = '- Run `dotnet build Shop.sln`.\n- See `docs/Guide.md`.\n- Each package has a `README.md`.\n';
  const repo = history({ 'CLAUDE.md': text, 'shop.sln': 'a\n', 'docs/guide.md': 'b\n', 'readme.md': 'c\n' });
  expect(repo.alerts()[0].evidence).toBe('Shop.sln has other capitals than the file, shop.sln');
  expect(repo.alerts('--since', 'HEAD')).toEqual([]);
  repo.run('audit', '--fix', '--yes');
  expect(repo.read('CLAUDE.md')).toBe(text.replace('Shop', 'shop').replace('Guide', 'guide'));
});
