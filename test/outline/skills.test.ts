import fs from 'node:fs';
import { expect, test } from 'vitest';
import { changedIn, shop, skill } from './support.ts';

const SHIP = '.claude/skills/ship';
const FILES = {
  [`${SHIP}/SKILL.md`]: skill('ship'),
  [`${SHIP}/scripts/ship.sh`]: '#!/bin/sh\n',
  [`${SHIP}/logo.png`]: Buffer.from('\x89P\0\xff password=Xk39fjQ2mzLp0aa7 \0', 'latin1'),
};
const listed = (repo) => repo.json('library', 'list').items;

test('each skill, command and subagent is one item, and its line counts in what a client starts with', () => {
  const repo = shop({
    ...FILES,
    '.claude/commands/fix.md': 'Fix the build.\n',
    '.claude/agents/scout.md': skill('scout'),
    '.gemini/commands/plan.toml': 'prompt = "Plan it."\n',
  });
  expect(
    listed(repo)
      .map(({ id, type }) => `${type} ${id}`)
      .sort(),
  ).toEqual([
    'command .claude/commands/fix.md',
    'command .gemini/commands/plan.toml',
    `skill ${SHIP}`,
    'subagent .claude/agents/scout.md',
  ]);
  const loaded = repo.json('context', 'loaded');
  expect(loaded.listed.map(({ name }) => name)).toEqual(['ship', 'fix', 'scout']);
  expect(loaded.tokens).toBe(loaded.listed.reduce((sum, { tokens }) => sum + tokens, 0));
  expect(repo.run('library', 'show', 'ship').stdout).toMatch(
    /Claude Code[\s\S]*scripts\/ship\.sh|scripts\/ship\.sh[\s\S]*Claude Code/,
  );
  expect(repo.run('context', 'assemble', '--task', 'ship').stdout).not.toContain('Run the script');
});

test("a list stays within its client's budget", () => {
  const long = (at) => [
    `.claude/skills/s${at}/SKILL.md`,
    `---\ndescription: ${'word '.repeat(100)}\n---\nBody.\n`,
  ];
  const { listed: all, tokens } = shop(
    Object.fromEntries(Array.from({ length: 100 }, (_, at) => long(at))),
  ).json('context', 'loaded');
  expect(all).toHaveLength(100);
  expect(all.filter(({ name_only }) => name_only).length).toBeGreaterThan(50);
  expect(tokens).toBeLessThan(6500);
});

test('links and mirrors are listed once, and go and come back with the whole folder', () => {
  const repo = shop({
    ...FILES,
    ...Object.fromEntries(
      Object.entries(FILES).map(([path, text]) => [path.replace('.claude', '.gemini'), text]),
    ),
  });
  fs.chmodSync(repo.at(`${SHIP}/scripts/ship.sh`), 0o755);
  fs.mkdirSync(repo.at('.agents/skills'), { recursive: true });
  fs.symlinkSync(`../../${SHIP}`, repo.at('.agents/skills/ship'));
  repo.commit();
  const [{ id }, other] = listed(repo);
  expect(other).toBeUndefined();
  repo.json('library', 'reject', id, '--reason', 'outdated');
  expect(['.claude/skills', '.gemini/skills', '.agents/skills'].flatMap(repo.list)).toEqual([]);
  repo.json('library', 'restore', id);
  expect(changedIn(repo)).not.toMatch(/skills\//);
  repo.json('undo');
  repo.json('undo');
  expect(changedIn(repo)).not.toMatch(/skills\//);
});

test('a keep lapses when any of its files changes, and an edit reaches its mirror', () => {
  const repo = shop({
    ...FILES,
    '.agents/skills/plan/SKILL.md': skill('plan'),
    '.claude/skills/plan/SKILL.md': skill('plan'),
  });
  const reviewOf = () => listed(repo).find(({ id }) => id === SHIP).review;
  repo.json('library', 'keep', SHIP);
  expect(reviewOf()).toBe('kept');
  repo.write({ [`${SHIP}/scripts/ship.sh`]: '#!/bin/sh\nrm -r build\n' });
  expect(reviewOf()).toBe('changed');
  const input = skill('plan').replace('Run', 'Read');
  expect(repo.runWith({ input }, 'library', 'edit', 'plan', '--file', '-').status).toBe(0);
  expect(['.agents', '.claude'].map((folder) => repo.read(`${folder}/skills/plan/SKILL.md`))).toEqual([
    input,
    input,
  ]);
});

test('one that was installed from elsewhere says so', () => {
  const lock = JSON.stringify({ version: 1, skills: { ship: { source: 'acme/skills' } } });
  const repo = shop({ ...FILES, 'skills-lock.json': lock });
  expect(repo.run('library', 'show', SHIP).stdout).toContain('from acme/skills');
});

test.each([
  ['', 'is an empty skill'],
  ['---\nname: ship\nBody.\n', 'front matter that is not valid'],
  [Buffer.from([0, 1, 2, 0, 0, 255]), 'SKILL.md'],
])('a skill that cannot be read is a named problem: %#', (text, cause) => {
  const { problems } = shop({ [`${SHIP}/SKILL.md`]: text }).json('library', 'list');
  expect(problems.map(({ path, message }) => `${path} ${message}`)).toEqual([expect.stringContaining(cause)]);
});

test('a script is edited in every mirror, stays executable, and a copy with another script is no mirror', () => {
  const copy = (folder) =>
    Object.entries(FILES).map(([path, text]) => [path.replace('.claude', folder), text]);
  const repo = shop({
    ...Object.fromEntries(['.agents', '.claude', '.gemini'].flatMap(copy)),
    '.gemini/skills/ship/scripts/ship.sh': 'other\n',
  });
  const script = (folder) => `${folder}/skills/ship/scripts/ship.sh`;
  fs.chmodSync(repo.at(script('.claude')), 0o755);
  repo.commit();
  expect(listed(repo)).toHaveLength(2);
  const edit = (path) => repo.runWith({ input: 'exit 1\n' }, 'library', 'edit', path, '--file', '-');
  expect(edit(script('.agents')).status).toBe(0);
  expect(['.agents', '.claude', '.gemini'].map((folder) => repo.read(script(folder)))).toEqual([
    'exit 1\n',
    'exit 1\n',
    'other\n',
  ]);
  expect(repo.git('diff', '--summary')).toBe('');
  expect(edit('.agents/skills/ship/logo.png').stderr).toContain('is no text file');
  repo.json('undo');
  expect(changedIn(repo)).not.toMatch(/skills\//);
});

test('several are restored at once where git ignores .agents/', () => {
  const long = (name) => [
    `.claude/skills/${name}/SKILL.md`,
    `${skill(name)}Round every ${name} fare down to whole cents in the ledger.\n`,
  ];
  const repo = shop({ ...Object.fromEntries(['ship', 'sail'].map(long)), '.gitignore': '.agents/\n' });
  const ids = listed(repo).map(({ id }) => id);
  repo.json('library', 'reject', ...ids, '--reason', 'outdated');
  repo.json('library', 'restore', ...ids);
  expect(changedIn(repo)).toBe('');
});

test('rejecting a skill names the code that reads its files', () => {
  const repo = shop({
    ...FILES,
    'test/ship.test.js': `read('${SHIP}/scripts/ship.sh');\n`,
    'README.md': `${SHIP}/\n`,
  });
  expect(repo.run('library', 'reject', 'ship', '--reason', 'outdated', '--yes').stderr).toContain(
    'are named in test/ship.test.js, which may then fail',
  );
});

test("a skill in a plugin's source, which no client loads here, is in no diff", () => {
  const repo = shop({
    'CLAUDE.md': '- Be brief.\n',
    'skills/ia/SKILL.md': skill('ia'),
    'skills/adr/SKILL.md': skill('adr'),
  });
  repo.git('mv', 'skills/ia', 'skills/structure');
  repo.write({ 'skills/adr/SKILL.md': `${skill('adr')}More.\n` });
  expect(repo.json('diff', 'HEAD').changes).toEqual([]);
});
