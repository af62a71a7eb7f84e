import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { entry } from '../support/builders.ts';
import { personal, repository, scratchFolder } from '../support/repository.ts';
import { openLibrary, withEditor } from '../support/terminal.ts';
import { claudeFor, INDEX, MEMORIES, memory } from './fixtures.ts';

describe("Claude Code's memory", () => {
  test('plain assay opens on it, and nothing of it gets into the repository', async () => {
    const repo = repository();
    repo.remove('.agents');
    repo.commit();
    const claude = claudeFor(repo, MEMORIES);
    const before = claude.bytes();
    const app = await openLibrary(repo);
    await app.sees(/\[2 Library 3\].*Claude Code's memory.*A free note.*Hint of slots/);
    await app.do('keep').sees('Kept');
    await app.do('keep').sees('Kept "Hint of slots"');
    app.do('reject');
    await app.choose('wrong');
    await app.sees('writes outside the repository');
    expect(claude.bytes()).toEqual(before);
    await app.confirm().sees('Rejected "Hint of vat"');
    expect([claude.has('vat.md'), claude.read('MEMORY.md')]).toEqual([
      false,
      INDEX.replace(/- \[vat.*\r\n/, ''),
    ]);
    await app.goToTab('Rejected');
    await app.do('restore').sees('Restored');
    expect([claude.bytes(), repo.list('.')]).toEqual([before, ['.git']]);
    expect(repo.json('library', 'list', '--unreviewed').items).toMatchObject([
      { id: 'claude/vat', store: 'claude', tier: 'gold', type: 'feedback' },
    ]);
  });

  test('the first write asks; an undo keeps the lines that Claude Code has added since', () => {
    const repo = repository();
    const claude = claudeFor(repo, MEMORIES);
    expect(repo.run('library', 'reject', 'vat', '--reason', 'wrong').stderr).toContain(
      'outside the repository',
    );
    repo.json('library', 'reject', 'vat', '--reason', 'wrong', '--yes');
    fs.appendFileSync(claude.at('MEMORY.md'), '\r\nLater');
    repo.json('undo');
    expect(claude.read('MEMORY.md')).toBe(`${INDEX}\r\nLater`);
  });

  test('an edit changes the file and its index line together', async () => {
    const repo = repository();
    const claude = claudeFor(repo, MEMORIES);
    const app = await openLibrary(repo, withEditor('sed -i "s/Hint of/New hint for/" "$1"'));
    await app.select('Hint of slots');
    await app.do('edit').sees('Go ahead?');
    await app.confirm().sees('Edited');
    expect(claude.read('MEMORY.md')).toBe(INDEX.replace('Hint of slots', 'New hint for slots'));
    expect(claude.read('slots.md')).toContain('metadata:\n  type: feedback');
  });

  test.each([
    ['- **[vat](vat.md)** — Hint of vat\n', '- **[vat](vat.md)** — New hint\n'],
    ['| Memory | Hint |\n|-|-|\n| [vat](vat.md) | Hint of vat |\n', null],
  ])('an edit keeps the form of the index %j', (index, edited) => {
    const repo = repository();
    const claude = claudeFor(repo, { ...memory('vat', 'Round the tax last.'), 'MEMORY.md': index });
    const input = claude.read('vat.md').replace('Hint of vat', 'New hint');
    expect(repo.runWith({ input }, 'library', 'edit', 'claude/vat', '--file', '-', '--yes').status).toBe(0);
    expect(claude.read('MEMORY.md')).toBe(edited ?? index);
  });

  test.each([['\n'.repeat(197), `${'x'.repeat(24_900)}\n`]].flat())(
    'dead links, unindexed files and what lies beyond the load limit are named: %#',
    (filler) => {
      const repo = repository();
      claudeFor(repo, {
        ...memory('in', 'A.'),
        ...memory('out', 'B.'),
        ...memory('lost', 'C.'),
        'MEMORY.md': `- [Dead](dead.md)\n- [Web](https://example.com/a.md)\n${filler}- [In](in.md)\n- [Out](out.md) — ${'y'.repeat(50)}\n`,
      });
      const { problems } = JSON.parse(repo.run('doctor', '--json').stdout);
      expect(problems.map(({ path, message }) => `${path.split('/').at(-1)} ${message}`)).toEqual([
        expect.stringContaining('line 1 links to dead.md'),
        expect.stringMatching(/^lost.md is not in/),
        expect.stringMatching(/^out.md is listed beyond/),
      ]);
    },
  );

  test('is found from a worktree, and where the settings put it', () => {
    const repo = repository();
    repo.commit();
    claudeFor(repo, MEMORIES);
    const worktree = join(scratchFolder(), 'tree');
    repo.git('worktree', 'add', '--quiet', worktree);
    repository({}, worktree).json('library', 'reject', 'vat', '--reason', 'wrong', '--yes');
    repo.json('library', 'restore', 'vat', '--yes');
    const config = personal('elsewhere', {
      'settings.json': '{"autoMemoryDirectory":"~/elsewhere/notes"}',
      'notes/one.md': 'One.',
    });
    expect(repo.runWith({ env: { CLAUDE_CONFIG_DIR: config.root } }, 'library', 'list').stdout).toMatch(
      /^claude\/one /,
    );
  });

  test('an entry in the repository cannot restore itself into it', () => {
    const repo = repository();
    const claude = claudeFor(repo, MEMORIES);
    const original = {
      path: claude.at('planted.md'),
      text: 'Planted.',
      encoding: 'utf-8',
      id: 'claude/planted',
      share: { selector: 'planted.md', records: [] },
    };
    repo.write(entry('x', { status: 'rejected', candidate: { metadata: { assay: { original } } } }));
    expect([repo.run('pool', 'restore', 'x', '--yes').status, claude.has('planted.md')]).toEqual([1, false]);
  });
});
