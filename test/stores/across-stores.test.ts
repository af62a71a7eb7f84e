import { describe, expect, test } from 'vitest';
import { lesson } from '../support/builders.ts';
import { repository } from '../support/repository.ts';
import { SILVER } from '../support/texts.ts';
import { claudeFor, gstackFor, hook, MEMORIES, memory } from './fixtures.ts';

describe('across stores', () => {
  test("copies group, with the team's as the best; personal lessons are not served", () => {
    const repo = repository({
      ...lesson('slots', SILVER, { title: SILVER }),
      ...lesson('own', 'Deploy with `make ship` only from main.'),
    });
    claudeFor(repo, MEMORIES);
    gstackFor(repo);
    expect(repo.json('duplicates').groups).toMatchObject([
      { ids: ['learnings/slots', expect.any(String), expect.any(String)] },
    ]);
    expect(repo.json('search', 'firmware').total).toBe(3);
    expect(repo.run('duplicates', 'keep', 'claude/slots', '--yes').stderr).toContain('yours alone');
    // Of its memories, the host sends only the index.
    expect(hook(repo)).toMatch(/^(?![\s\S]*(?:totalVat|Purge))[\s\S]*firmware[\s\S]*make ship/);
    repo.json('context', 'export');
    repo.json('curate');
    expect(JSON.stringify(repo.bytes({ withLogs: true }))).not.toMatch(/totalVat|Purge|Hint of/);
  });

  test('a personal lesson is copied into the pool once, without its path, and waits for a person', () => {
    const repo = repository();
    claudeFor(repo, { ...MEMORIES, ...memory('key', `Use the key ghp_${'a1B2'.repeat(9)}.`) });
    repo.json('library', 'share', 'claude/vat');
    repo.json('curate');
    expect(repo.json('pool', 'list').items).toMatchObject([{ status: 'pending', needs_person: true }]);
    expect(JSON.stringify(repo.bytes({ withLogs: true }))).not.toContain('.claude');
    expect(['vat', 'key'].map((name) => repo.run('library', 'share', name).stderr)).toEqual([
      expect.stringContaining('pending already'),
      expect.stringContaining('secret'),
    ]);
  });
});
