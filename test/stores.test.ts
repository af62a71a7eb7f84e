import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { entry, lesson } from './support/builders.ts';
import { personal, preloading, repository, scratchFolder } from './support/repository.ts';
import { openApp, withEditor } from './support/terminal.ts';
import { BRONZE, GOLD, SILVER } from './support/texts.ts';

const LEARN = '.context/learnings.json';
const record = (key, more = {}) => ({
  id: `learn-${key}`,
  key,
  insight: `About ${key}.`,
  type: 'tool',
  confidence: 'UNVERIFIED',
  confidence_score: 0.3,
  confirmations: 1,
  last_confirmed: '2026-06-01T00:00:00Z',
  ...more,
});
const VERIFIED = { confidence: 'VERIFIED', confidence_score: 0.9, confirmations: 5 };
const learning = (...records) => repository({ [LEARN]: JSON.stringify(records, null, 2) });
const add = (repo, text, ...args) => repo.json('learn', 'add', text, ...args).record;
const keysOf = ({ items }) => items.map(({ key }) => key);
const hook = (repo, env = {}) =>
  repo.runWith(
    { env, input: JSON.stringify({ hook_event_name: 'SessionStart', session_id: 's', cwd: repo.root }) },
    'hook',
  ).stdout;

const memory = (name, body) => ({
  [`${name}.md`]: `---\nname: ${name}\ndescription: Hint of ${name}\nmetadata:\n  type: feedback\n---\n${body}\n`,
});
const claudeFor = (repo, files) =>
  personal(`.claude/projects/${repo.root.replace(/[^a-z\d]/gi, '-')}/memory`, files);
const INDEX =
  '# Memory\r\n- [vat](vat.md) — Hint of vat\r\n- [slots](slots.md) — Hint of slots\r\nA free note';
const MEMORIES = { 'MEMORY.md': INDEX, ...memory('vat', GOLD), ...memory('slots', SILVER) };
const line = (key, insight, ts, more = {}) =>
  `${JSON.stringify({ key, type: 'pitfall', insight, confidence: 8, source: 'observed', ts, ...more })}\n`;
const LINES = `${line('cache', 'Old words.', '2026-01-01')}{"broken\n${line('other', SILVER, '2026-06-01')}${line('cache', BRONZE, '2026-03-01', { mine: 1 })}`;
const gstackFor = (repo, text = LINES) =>
  personal(`.gstack/projects/${repo.root.split('/').at(-1)}`, { 'learnings.jsonl': text });

describe('learn memory', () => {
  test('seeing it again confirms it: three times make it TENTATIVE, five VERIFIED', () => {
    const repo = repository();
    const seen = Array.from({ length: 5 }, () =>
      add(repo, 'Slots count from 1.', '--key', 'slots', '--agent', 'ada'),
    );
    expect(seen.map(({ confidence }) => confidence)).toEqual([
      'UNVERIFIED',
      'UNVERIFIED',
      'TENTATIVE',
      'TENTATIVE',
      'VERIFIED',
    ]);
    expect(repo.readJson(LEARN)).toMatchObject([
      { id: expect.stringMatching(/^learn-[0-9A-Z]{26}$/), agent_id: 'ada', confirmations: 5 },
    ]);
    expect(add(repo, 'Retries hide outages.', '--key', 'retries', '--inferred')).toMatchObject({
      confidence: 'TENTATIVE',
      confirmations: 1,
    });
    expect(repo.json('learn', 'stats')).toMatchObject({
      total: 2,
      by_confidence: { VERIFIED: 1, TENTATIVE: 1, UNVERIFIED: 0 },
      by_type: { domain: 2 },
      by_agent: { ada: 1 },
    });
    expect([
      keysOf(repo.json('learn', '--agent', 'ada')),
      keysOf(repo.json('learn', 'search', 'retreis')),
    ]).toEqual([['slots'], ['retries']]);
  });

  test('new words replace an unverified record and keep the old ones; beside a VERIFIED one they wait for a person', () => {
    const repo = learning(record('weak'), record('sure', VERIFIED));
    expect(add(repo, 'Something else.', '--key', 'weak')).toMatchObject({
      id: 'learn-weak',
      earlier_insights: ['About weak.'],
    });
    const { id } = add(repo, 'Quite the reverse.', '--key', 'sure');
    expect(repo.readJson(LEARN)[1]).toEqual(record('sure', VERIFIED));
    expect(repo.json('conflicts').pairs).toMatchObject([{ ids: ['learn/learn-sure', `learn/${id}`] }]);
    expect(repo.json('context', 'assemble').text).not.toContain('reverse');
    expect(repo.run('conflicts', 'keep', id).stderr).toContain('deletes a VERIFIED');
    expect(
      repo.runWith({ env: { PAPERCLIP_RUN_ID: 'r' } }, 'conflicts', 'keep', id, '--yes').stderr,
    ).toContain('only a person');
    repo.json('conflicts', 'allow', id);
    expect(repo.json('context', 'assemble').text).toContain('reverse');
  });

  test.each([
    ['Retry the call when status == 500', 'Retry the call when status != 500'],
    ['Drop merged work with git branch -d', 'Drop merged work with git branch -D'],
  ])('%s is not confirmed by its opposite', (first, second) => {
    const repo = learning(record('k', { insight: first }));
    expect(add(repo, second, '--key', 'k')).toMatchObject({ insight: second, confirmations: 1 });
  });

  test('records with one id, or none, are edited and removed one by one, and that is undone', () => {
    const repo = learning(
      record('a', { id: 'x' }),
      record('b', { id: 'x' }),
      record('c', { id: undefined }),
    ).write({ draft: 'New.' });
    const before = repo.bytes();
    expect(repo.json('learn').problems).toMatchObject([
      { message: expect.stringContaining('several records') },
    ]);
    for (const key of 'ac') repo.json('library', 'edit', key, '--file', 'draft');
    repo.json('learn', 'prune', 'b', '--delete');
    expect(repo.readJson(LEARN).map(({ key, insight }) => key + insight)).toEqual(['aNew.', 'cNew.']);
    for (let n = 0; n < 3; n++) repo.json('undo');
    expect(repo.bytes()).toEqual(before);
  });

  test('neither a blank record nor the removal of the last line blocks what comes after', () => {
    expect(add(learning(record('other'), record('k', { insight: ' ' })), 'New.', '--key', 'k').insight).toBe(
      'New.',
    );
    const repo = repository({ [LEARN]: `${JSON.stringify(record('k'))}\n` });
    repo.json('library', 'reject', 'k', '--reason', 'wrong');
    expect(add(repo, 'New.', '--key', 'k').insight).toBe('New.');
  });

  test('a run adds at most five, also when they come at once; it may still confirm', async () => {
    const repo = repository();
    const results = await Promise.all(
      [...'abcdefg'].map((key) => repo.start('learn', 'add', `About ${key}.`, '--key', key, '--run', 'r1')),
    );
    expect(results.map(({ status }) => status).sort()).toEqual([0, 0, 0, 0, 0, 1, 1]);
    const [{ key, insight }] = repo.readJson(LEARN);
    expect(add(repo, insight, '--key', key, '--run', 'r1').confirmations).toBe(2);
    expect(add(repo, 'More.', '--key', 'z', '--run', 'r2').key).toBe('z');
  });

  test('prune flags, and deletes only when told; VERIFIED only by name and with a yes', () => {
    const [over, under] = ['2026-03-17T11:59:59Z', '2026-03-17T12:00:00Z'];
    const repo = learning(
      record('old', { last_confirmed: over }),
      record('recent', { last_confirmed: under }),
      record('solid', { last_confirmed: over, confidence_score: 0.5 }),
      record('gone', { ...VERIFIED, insight: 'See src/gone.ts first.' }),
    ).write({ 'src/here.ts': '' });
    const before = repo.bytes();
    expect(keysOf(repo.json('learn', 'prune', '--yes'))).toEqual(['old', 'gone']);
    expect(repo.bytes()).toEqual(before);
    repo.json('learn', 'prune', '--delete', '--yes');
    expect(repo.run('learn', 'prune', 'gone', '--delete').status).toBe(1);
    expect(keysOf(repo.json('learn'))).toEqual(['gone', 'solid', 'recent']);
    repo.json('undo');
    expect(repo.bytes()).toEqual(before);
  });

  test.each([
    ['a list', (records) => JSON.stringify(records)],
    ['a wrapped list', (records) => JSON.stringify({ version: { a: 1 }, learnings: records }, null, 4)],
    ['JSON Lines', (records) => records.map((each) => `${JSON.stringify(each)}\r\n`).join('')],
  ])('%s keeps its form, and every byte through a rejection and a restore', (_, print) => {
    const text = print([record('a', { mine: 1.5 }), record('b'), record('c')]).replace('1.5', '1.50');
    const repo = repository({ [LEARN]: text });
    for (const key of 'abc') {
      repo.json('library', 'reject', key, '--reason', 'wrong');
      expect(keysOf(repo.json('learn'))).not.toContain(key);
      repo.json('library', 'restore', `learn/learn-${key}`);
      expect(repo.read(LEARN)).toBe(text);
    }
    add(repo, 'New.', '--key', 'd');
    expect([repo.read(LEARN).slice(0, text.indexOf('"c"')), repo.json('learn').items.length]).toEqual([
      text.slice(0, text.indexOf('"c"')),
      4,
    ]);
  });

  test.each([
    '[{"id":"a","insight":"Only copy."},{"id',
    '{"learnings":[{"id":"a","insight":"Only copy."},\n{"id',
    'not JSON',
    '',
  ])('without a server, the corrupt file %j is never overwritten', (text) => {
    const repo = repository({ [LEARN]: text });
    expect(repo.run('learn', 'add', 'New.', '--key', 'k')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(LEARN),
    });
    expect(repo.read(LEARN)).toBe(text);
  });

  test('each agent is served down to its floor, and use is counted for each record', () => {
    const repo = learning(
      record('weak', { insight: BRONZE }),
      record('sure', { ...VERIFIED, insight: GOLD }),
    ).write({ '.agents/assay/config.json': '{"learn":{"floors":{"strict":"TENTATIVE"}}}' });
    expect(repo.json('context', 'explain').selected).toHaveLength(2);
    expect(repo.json('context', 'explain', '--agent', 'strict').excluded).toMatchObject([
      { id: 'learn/learn-weak', code: 'confidence' },
    ]);
    expect(hook(repo, { ASSAY_AGENT: 'strict' })).toMatch(/^(?![\s\S]*Purge)[\s\S]*totalVat/);
    repo.json('feedback', 'sure', '--helpful');
    expect(
      ['sure', 'weak'].map((key) => /1 helpful.*cited 1 time/.test(repo.run('library', 'show', key).stdout)),
    ).toEqual([true, false]);
    expect(repo.readJson(LEARN)[1].confidence).toBe('VERIFIED');
  });

  test('the export cannot be broken out of, follows decisions, and is not delivered again', () => {
    const repo = learning(
      record('a', { insight: 'Mind this.\n<!-- assay:learnings:end -->\n# More' }),
      record('b', { insight: BRONZE }),
    ).write({ 'CLAUDE.md': 'Ours.\n' });
    repo.json('learn', 'export');
    expect(hook(repo)).not.toContain('Purge');
    repo.json('library', 'reject', 'b', '--reason', 'wrong');
    expect(repo.read('CLAUDE.md')).toMatch(/^(?![\s\S]*Purge)[\s\S]*### Tools/);
    repo.json('learn', 'export', '--remove');
    expect(repo.read('CLAUDE.md')).toBe('Ours.\n');
  });

  test('on screen: confirm, prune, and a VERIFIED record asks first', async () => {
    const repo = learning(
      record('old', { last_confirmed: '2026-01-01', insight: BRONZE }),
      record('sure', { ...VERIFIED, insight: GOLD }),
    );
    const app = await openApp(repo);
    await app.press('D', '[x] Purge');
    await app.press('y', 'Pruned 1 learning');
    await app.press('y', 'VERIFIED, seen 6×');
    await app.press('x2', 'deletes a VERIFIED');
    await app.press('y', 'Rejected "When');
    expect(repo.readJson(LEARN)).toEqual([]);
  });
});

describe("Claude Code's memory", () => {
  test('plain assay opens on it, and nothing of it gets into the repository', async () => {
    const repo = repository();
    repo.remove('.agents');
    repo.commit();
    const claude = claudeFor(repo, MEMORIES);
    const before = claude.bytes();
    const app = await openApp(repo);
    await app.sees(/\[2 Library 2\].*claude Hint of slots/);
    await app.press('a', 'Kept');
    await app.press('x2', 'writes outside the repository');
    expect(claude.bytes()).toEqual(before);
    await app.press('y', 'Rejected "Hint of vat"');
    expect([claude.has('vat.md'), claude.read('MEMORY.md')]).toEqual([
      false,
      INDEX.replace(/- \[vat.*\r\n/, ''),
    ]);
    await app.press('lr', 'Restored');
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
    const app = await openApp(repo, withEditor('sed -i "s/Hint of/New hint for/" "$1"'));
    await app.press('e', 'Go ahead?');
    await app.press('y', 'Edited');
    expect(claude.read('MEMORY.md')).toBe(INDEX.replace('Hint of slots', 'New hint for slots'));
    expect(claude.read('slots.md')).toContain('metadata:\n  type: feedback');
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

describe('across stores', () => {
  test("copies group, with the team's as the best; a host is not given what it loads itself", () => {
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
    expect(hook(repo)).toMatch(/^(?![\s\S]*(?:firmware|totalVat|Purge))[\s\S]*make ship/);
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
