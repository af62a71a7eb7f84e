import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { personal, preloading, repository } from '../support/repository.ts';
import { SILVER } from '../support/texts.ts';
import { gstackFor, LINES, line } from './fixtures.ts';

describe('gstack', () => {
  test('the newest line counts; a rejection takes every line of the key, and a restore returns each to its place', () => {
    const repo = repository();
    const gstack = gstackFor(repo);
    expect(repo.run('library', 'show', 'gstack/cache').stdout).toMatch(/Purge[\s\S]*5 of 10, down from 8/);
    repo.json('library', 'reject', 'gstack/cache', '--reason', 'wrong', '--yes');
    expect(gstack.read('learnings.jsonl')).toBe(`{"broken\n${line('other', SILVER, '2026-06-01')}`);
    expect(repo.bytes({ withLogs: true })).toEqual({});
    repo.json('library', 'restore', 'gstack/cache');
    expect(gstack.read('learnings.jsonl').split('\n').sort()).toEqual(LINES.split('\n').sort());
  });

  test('an edit appends a later line with the same source and unknown keys, and an undo takes it out', () => {
    const repo = repository({ draft: 'New words.' });
    const gstack = gstackFor(repo);
    repo.json('library', 'edit', 'gstack/cache', '--file', 'draft', '--yes');
    expect(gstack.read('learnings.jsonl')).toBe(
      LINES + line('cache', 'New words.', '2026-06-15T12:00:00.000Z', { mine: 1 }),
    );
    repo.json('undo');
    expect(gstack.read('learnings.jsonl')).toBe(LINES);
  });

  test('a line that another process appends during our rewrite is kept', () => {
    const repo = repository();
    const gstack = gstackFor(repo);
    const late = line('late', 'Just in.', '2026-06-15');
    const racing = preloading(`const rename = fs.renameSync;
      fs.renameSync = (from, to) => { if (to.endsWith('learnings.jsonl')) fs.appendFileSync(to, ${JSON.stringify(late)}); rename(from, to); };`);
    expect(
      repo.runWith(racing, 'library', 'reject', 'gstack/other', '--reason', 'wrong', '--yes').status,
    ).toBe(0);
    expect(gstack.read('learnings.jsonl')).toBe(LINES.replace(/.*"other".*\n/, '') + late);
  });

  test("its other files are not taken for anyone's memories, and one damaged byte garbles nothing", () => {
    const repo = repository({ draft: 'Größe 日本' });
    const bytes = Buffer.concat([
      Buffer.from(line('a', 'Café.', '2026-01-01') + line('b', 'B.', '2026-01-01')),
      Buffer.from('{"key":"\xc3\n', 'latin1'),
    ]);
    const gstack = gstackFor(repo, bytes).write({ 'design.md': 'A design.' });
    expect(repo.json('library', 'list').total).toBe(2);
    repo.json('library', 'edit', 'gstack/b', '--file', 'draft', '--yes');
    expect(repo.json('library', 'show', 'gstack/b').body).toBe('Größe 日本');
    repo.json('library', 'reject', 'gstack/a', '--reason', 'wrong');
    for (let n = 0; n < 2; n++) repo.json('undo');
    expect(fs.readFileSync(gstack.at('learnings.jsonl'))).toEqual(bytes);
  });

  test('is found by the address of origin', () => {
    const repo = repository();
    repo.commit();
    repo.git('remote', 'add', 'origin', 'git@example.com:acme/shop.git');
    personal('.gstack/projects/acme-shop', { 'learnings.jsonl': LINES });
    expect(repo.json('library', 'list', '--store', 'gstack').total).toBe(2);
  });
});
