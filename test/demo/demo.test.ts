import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { skippedByAo } from '../support/ao-reader.ts';
import { entries } from '../support/builders.ts';
import { repository, scratchFolder } from '../support/repository.ts';

describe('the demo', () => {
  test('is a sound repository with something on every screen, whose own tests pass', () => {
    const folder = scratchFolder();
    repository().json('demo', folder);
    const demo = repository({}, folder);
    for (const group of ['pool', 'library', 'constraint'])
      expect(demo.json(group, 'list').items.length).toBeGreaterThan(3);
    expect(demo.json('doctor').problems).toEqual([]);
    expect(skippedByAo(demo)).toEqual([]);
    expect(demo.git('log', '--oneline').split('\n').length).toBeGreaterThan(2);
    expect(spawnSync(process.execPath, ['--test'], { cwd: folder }).status).toBe(0);
  });

  test('refuses a folder that holds anything', () => {
    const repo = repository(entries('a'));
    expect(repo.run('demo', '.').stderr).toContain('is not empty');
  });

  test('--if-empty prefers a repository that has something to review', () => {
    const repo = repository(entries('a'));
    expect(repo.json('demo', '--if-empty').root).toBe(repo.root);
    expect(repository().json('demo', '--if-empty').root).toMatch(/spokes$/);
  });
});
