import fs from 'node:fs';
import { expect, test } from 'vitest';
import { changedIn, facts, SHOP, shop, skill } from './support.ts';

const loadedBy = (repo, host) => repo.json('context', 'loaded', '--host', host);
const rulesOf = (repo, host) =>
  loadedBy(repo, host).files.flatMap(({ ids }) => ids.filter((id) => id.startsWith('AGENTS.md')));

test('CLAUDE.md becomes AGENTS.md for Codex, and Claude Code imports that', () => {
  const repo = shop();
  repo.json('library', 'keep', 'CLAUDE.md#Git');
  repo.commit();
  repo.json('context', 'reach', 'codex', 'gemini');
  expect(['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'].map(repo.read)).toEqual([
    SHOP,
    '@AGENTS.md\n',
    '@AGENTS.md\n',
  ]);
  expect(repo.has('opencode.json')).toBe(false);
  for (const host of ['claude', 'codex', 'gemini', 'opencode']) expect(rulesOf(repo, host)).toHaveLength(4);
  expect(repo.json('library', 'list').items.filter(({ review }) => review === 'kept')).toMatchObject([
    { path: 'AGENTS.md' },
  ]);
  expect(repo.json('context', 'reach', 'codex').summary).toBe('Codex gets all of it already.');
  repo.json('undo');
  expect(changedIn(repo)).toBe('');
});

test('a client that can import needs no move', () => {
  const repo = shop();
  repo.json('context', 'reach', 'gemini');
  expect(changedIn(repo)).toBe('?? GEMINI.md');
  expect(loadedBy(repo, 'gemini').files.map(({ path }) => path)).toEqual(['GEMINI.md', 'CLAUDE.md']);
});

test('files that have drifted apart are shown side by side first, and nothing of either is lost', () => {
  const repo = shop({
    'AGENTS.md': '## Git\n\n- Rebase.\n- Use pnpm 9 to install packages.\n',
    'CLAUDE.md': '## Git\n\n- Rebase.\n- Use pnpm 8 to install packages.\n\n## Style\n\n- Tabs.\n',
  });
  const { status, stderr } = repo.run('context', 'reach', 'codex');
  expect(status).toBe(1);
  expect(stderr).toMatch(/pnpm 8.* │ .*pnpm 9/);
  expect(stderr).not.toContain('Rebase');
  repo.json('context', 'reach', 'codex', '--yes');
  expect(repo.read('AGENTS.md')).toBe(
    '## Git\n\n- Rebase.\n- Use pnpm 9 to install packages.\n- Use pnpm 8 to install packages.\n\n## Style\n\n- Tabs.\n',
  );
  expect(repo.read('CLAUDE.md')).toBe('@AGENTS.md\n');
  repo.json('undo');
  expect(changedIn(repo)).toBe('');
});

test('two files become a new one', () => {
  const repo = shop({ 'CLAUDE.md': SHOP, 'GEMINI.md': '## Git\n\n- Rebase.\n- Sign.\n' });
  repo.json('context', 'reach', 'codex', '--yes');
  expect(repo.read('AGENTS.md')).toBe(`${SHOP}- Sign.\n`);
  for (const host of ['claude', 'codex', 'gemini']) expect(rulesOf(repo, host)).toHaveLength(5);
  repo.json('undo');
  expect(changedIn(repo)).toBe('');
});

test("a folder's file, scoped rules and skills reach it too", () => {
  const repo = shop({
    'CLAUDE.md': SHOP,
    'lib/CLAUDE.md': '- Keep it pure.\n',
    '.claude/rules/ui.md': '---\npaths: src/**\n---\n- Tabs.\n',
    '.claude/skills/ship/SKILL.md': skill('ship'),
  });
  repo.json('context', 'reach', 'codex');
  expect([repo.read('lib/AGENTS.md'), repo.read('lib/CLAUDE.md')]).toEqual([
    '- Keep it pure.\n',
    '@AGENTS.md\n',
  ]);
  expect(repo.read('AGENTS.md')).toContain('Before you work on `src/**`, read [.claude/rules/ui.md]');
  expect(fs.readlinkSync(repo.at('.agents/skills/ship'))).toBe('../../.claude/skills/ship');
  expect(loadedBy(repo, 'codex').listed).toMatchObject([{ name: 'ship' }]);
  expect(repo.json('library', 'list').items.filter(({ type }) => type === 'skill')).toHaveLength(1);
  repo.json('undo');
  expect(changedIn(repo)).toBe('');
});

test('a file that only another client imports gets a pointer', () => {
  const repo = shop({
    'CLAUDE.md': '# P\n\n- Use pnpm.\n\n@docs/safety.md\n',
    'docs/safety.md': '- Never drop tables.\n',
  });
  repo.json('context', 'reach', 'codex');
  expect(repo.read('AGENTS.md')).toContain('Before any task, read [docs/safety.md](docs/safety.md)');
  expect(loadedBy(repo, 'claude').files.map(({ path }) => path)).toContain('docs/safety.md');
});

test('a procedure that differs goes whole, in its order', () => {
  const repo = shop({
    'AGENTS.md': '## Setup\n\n1. Install.\n2. Migrate.\n',
    'CLAUDE.md': '## Setup\n\n1. Install.\n2. Back up.\n3. Migrate.\n',
  });
  repo.json('context', 'reach', 'codex', '--yes');
  expect(repo.read('AGENTS.md')).toContain('1. Install.\n2. Back up.\n3. Migrate.\n');
});

test.each([
  ['1) Sichern\n2) Migrieren\n', '1) Migrieren\n2) Sichern\n'],
  ['- Paso 1: probar\n- Paso 3: publicar\n', '- Paso 1: probar\n- Paso 2: compilar\n- Paso 3: publicar\n'],
  ['1、测试\n\n2、签名\n\n3、发布\n', '1、测试\n\n2、构建\n\n3、发布\n'],
])('both procedures are kept where the order differs, or the numbers are typed: %#', (ours, theirs) => {
  const repo = shop({ 'AGENTS.md': `## Setup\n\n${ours}`, 'CLAUDE.md': `## Setup\n\n${theirs}` });
  repo.json('context', 'reach', 'codex', '--yes');
  for (const steps of [ours, theirs]) expect(repo.read('AGENTS.md')).toContain(steps);
});

test.each([
  [{ 'CLAUDE.md': SHOP, '.gitignore': 'AGENTS.md\n' }, 'Git ignores AGENTS.md'],
  [{ 'CLAUDE.md': SHOP, '.gitignore': 'CLAUDE.md\n' }, 'no rules or skills to share'],
  [{ 'CLAUDE.md': `## Parts\n\n${facts('part', 400)}\n` }, 'Codex does not get all of AGENTS.md'],
  [
    { '.claude/skills/ship/SKILL.md': skill('ship', 'disable-model-invocation: true\n') },
    'only a person may start it',
  ],
  [
    { '.claude/skills/ship/SKILL.md': skill('ship'), '.agents/skills/ship/SKILL.md': skill('sail') },
    'has that name, and differs',
  ],
])('what would not reach it is said first: %#', (files, words) => {
  const repo = shop(files);
  expect(repo.run('context', 'reach', 'codex').stderr).toContain(words);
  expect(changedIn(repo)).toBe('');
});
