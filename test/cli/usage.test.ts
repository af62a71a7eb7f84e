import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { entries } from '../support/builders.ts';
import { repository } from '../support/repository.ts';

describe('usage', () => {
  test.each([
    [['nonsense']],
    [['pool']],
    [['pool', 'list', '--tier', 'platinum']],
    [['pool', 'reject', 'a']],
    [['pool', 'list', '--limit', 'x']],
    [['pool', 'list', 'extra']],
  ])('%j exits with 2', (args) => {
    expect(repository().run(...args).status).toBe(2);
  });

  test('a mistyped command gets a suggestion', () => {
    expect(repository().run('libary').stderr).toContain('Did you mean library?');
  });

  test('a refusal exits with 1, with the cause on stderr and one object on stdout', () => {
    const { status, stdout, stderr } = repository(entries('ab1', 'ab2')).run(
      'pool',
      'approve',
      'ab',
      '--json',
    );
    expect(status).toBe(1);
    expect(stderr).toMatch(/could mean 2 ids[\s\S]*ab1[\s\S]*ab2/);
    expect(JSON.parse(stdout).error.message).toContain('could mean');
  });

  test('a wrong root or clock is named', () => {
    expect(repository().run('--root', 'nowhere', 'log').stderr).toContain('--root nowhere is not a folder');
    expect(repository().runWith({ env: { ASSAY_NOW: 'soon' } }, 'log').stderr).toContain(
      'ASSAY_NOW is "soon"',
    );
  });
});

test.each([
  ['po', 'pool'],
  ['pool list --status st', 'staged'],
  ['--root x constraint check --sin', '--since'],
  ['learn --js', '--json'],
])('bash completes "%s"', (typed, word) => {
  const script = `${repository().run('completion', 'bash').stdout}COMP_WORDS=(assay ${typed}); COMP_CWORD=${typed.split(' ').length}; _assay; echo "\${COMPREPLY[*]}"`;
  expect(spawnSync('bash', ['-c', script], { encoding: 'utf8' }).stdout).toBe(`${word}\n`);
});

test('--help puts every command under its job, the everyday ones first', () => {
  const headings = repository()
    .run('--help')
    .stdout.match(/^Commands.*/gm);
  expect(headings[0]).toBe('Commands for every day:');
  expect(headings).not.toContain('Commands:');
});
