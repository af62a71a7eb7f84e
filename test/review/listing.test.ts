import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { entries, entry, lesson, poolPath } from '../support/builders.ts';
import { BIN, repository } from '../support/repository.ts';

const idsIn = ({ items }) => items.map(({ id }) => id);

describe('listing', () => {
  const files = {
    ...entries('a', 'b'),
    ...entry('c', { tier: 'gold' }),
    ...entry('d', { status: 'staged' }),
    ...lesson('x', 'Über die 在庫の更新 Sperre.'),
  };

  test('gives the keys of the contract, and filters', () => {
    const repo = repository(files);
    expect(repo.json('pool', 'list').items[0]).toMatchObject({
      id: 'a',
      title: 'Lesson a',
      status: 'pending',
      tier: 'bronze',
      score: 0.6,
      path: poolPath('pending', 'a'),
      flags: [],
    });
    expect(idsIn(repo.json('pool', 'list', '--status', 'staged'))).toEqual(['d']);
    expect(idsIn(repo.json('pool', 'list', '--tier', 'gold'))).toEqual(['c']);
    expect(repo.json('pool', 'list', '--limit', '1')).toMatchObject({
      items: [{ id: 'a' }],
      total: 4,
      problems: [],
    });
    expect(idsIn(repo.json('gate', 'pending'))).toEqual(['a', 'b']);
    expect(repo.json('library', 'list').items).toMatchObject([{ id: 'learnings/x', status: 'live' }]);
  });

  test.each(['sperre', 'sprere', 'uber', '在庫', 'die sperre'])('search finds %s', (query) => {
    expect(idsIn(repository(files).json('search', query))).toEqual(['learnings/x']);
  });

  test('search finds nothing for an unrelated word', () => {
    expect(idsIn(repository(files).json('search', 'kubernetes'))).toEqual([]);
  });

  test('without a terminal, bare assay prints a summary, also from a subfolder', () => {
    const repo = repository({ ...files, 'src/deep/file': '' });
    const { stdout, status } = spawnSync(process.execPath, [BIN], {
      cwd: repo.at('src/deep'),
      encoding: 'utf8',
    });
    expect(status).toBe(0);
    expect(stdout).toContain('3 pending, 1 staged, 0 rejected');
  });

  test('a long listing is whole through a pipe, and quiet through head', () => {
    const repo = repository(entries(...Array.from({ length: 2000 }, (_, index) => `e${index}`)));
    const shell = (line) =>
      spawnSync('sh', ['-c', `"${process.execPath}" "${BIN}" pool list --json | ${line}`], {
        cwd: repo.root,
        encoding: 'utf8',
      });
    expect(JSON.parse(shell('(sleep 1; cat)').stdout).items).toHaveLength(2000);
    expect(shell('head -1')).toMatchObject({ stdout: '{\n', stderr: '' });
  });

  test.skipIf(!fs.existsSync('/dev/full'))('output that cannot be written is a failure', () => {
    const { status, stderr } = spawnSync(
      'sh',
      ['-c', `"${process.execPath}" "${BIN}" pool list >/dev/full`],
      { cwd: repository(entries('a')).root, encoding: 'utf8' },
    );
    expect(status).toBe(1);
    expect(stderr).toMatch(/^assay: The output could not be written \(ENOSPC/);
  });
});

test('a listing reads a big entry whole', () => {
  const repo = repository(entry('big', { body: `${'Words. '.repeat(20_000)}AKIA${'Q'.repeat(16)}` }));
  expect(repo.run('pool', 'list').stdout).toMatch(/big .* \[secret\]/);
});
