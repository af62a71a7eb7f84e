import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { skippedByAo } from './support/ao-reader.ts';
import { entries, entry, lesson, poolPath } from './support/builders.ts';
import { BIN, preloading, repository, scratchFolder } from './support/repository.ts';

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

describe('deciding', () => {
  test('no command promotes unapproved bronze', () => {
    const repo = repository(entries('bronze-1'));
    expect(repo.run('pool', 'promote', 'bronze-1', '--yes').stderr).toContain("needs a person's approval");
    repo.json('pool', 'stage', 'bronze-1');
    expect(repo.run('pool', 'promote', 'bronze-1').status).toBe(1);
    repo.json('gate', 'approve', 'bro');
    repo.json('pool', 'promote', 'bro');
    expect(repo.list('.agents/learnings')).toEqual(['2026-06-15-bronze-1.md']);
  });

  test.each([[['object']], [['reject', 'restore']]])('gold needs an approval after %j', (verbs) => {
    const repo = repository(entry('a', { tier: 'gold' }));
    for (const verb of verbs)
      repo.json('pool', verb, 'a', ...(verb === 'reject' ? ['--reason', 'wrong'] : []));
    expect(repo.readJson(poolPath('pending', 'a')).scoring_result.gate_required).toBe(true);
    expect(repo.run('pool', 'promote', 'a').status).toBe(1);
  });

  test('the promoted file has one clean heading, and valid front matter that carries the entry’s facts', () => {
    const candidate = {
      type: 'decision',
      context: 'At checkout',
      metadata: { tags: ['money'] },
      origin: { deep: [1] },
    };
    const repo = repository(
      entry('a', { candidate, verification: { tests_passed: true }, mine: 'kept: "as is"' }),
    );
    repo.json('pool', 'approve', 'a', '--note', 'two\nlines: yes');
    repo.json('pool', 'promote', 'a');
    const [, header, body] = repo.read('.agents/patterns/2026-06-15-a.md').split('---\n');
    expect(Object.keys(parseYaml(header)).slice(0, 11).join(' ')).toBe(
      'id type date tier utility confidence maturity reward_count helpful_count harmful_count source_session',
    );
    expect(parseYaml(header)).toMatchObject({
      schema_version: 1,
      utility: 0.5,
      maturity: 'provisional',
      score: 0.6,
      tags: ['money'],
      rubric: { specificity: 0.8 },
      review: { approved: true, notes: 'two\nlines: yes', via: 'command' },
      verification: { tests_passed: true },
      extra: { 'candidate.origin': { deep: [1] }, mine: 'kept: "as is"' },
    });
    expect(body.match(/^#.*/gm)).toEqual([
      '# Decision: Lesson a',
      '## What We Learned',
      '## Context',
      '## Source',
    ]);
    expect(repo.chain().at(-1)).toMatchObject({
      operation: 'promote',
      from_status: 'staged',
      to_status: 'archived',
    });
  });

  test('an approval lapses when another program changes the text, but not with our own edit', () => {
    const repo = repository(entries('a', 'b'));
    repo.json('pool', 'approve', 'a', 'b');
    repo.write({
      [poolPath('staged', 'a')]: repo.read(poolPath('staged', 'a')).replace('text of a', 'opposite'),
    });
    expect(repo.run('pool', 'promote', 'a').stderr).toContain("needs a person's approval");
    repo.runWith({ input: 'My own words.' }, 'pool', 'edit', 'b', '--file', '-');
    expect(repo.run('pool', 'promote', 'b').status).toBe(0);
  });

  test('gold is not promoted when its tests failed, or when it has no text', () => {
    const repo = repository({
      ...entry('a', { tier: 'gold', verification: { tests_passed: false } }),
      ...entry('b', { tier: 'gold', candidate: { content: '' } }),
    });
    expect(repo.run('pool', 'promote', 'a').stderr).toContain('tests failed');
    expect(repo.run('pool', 'promote', 'b').stderr).toContain('has no text');
  });

  test('promotion never overwrites a file', () => {
    const repo = repository({ ...entry('a', { tier: 'gold' }), ...lesson('2026-06-15-a') });
    repo.json('pool', 'promote', 'a');
    expect(repo.list('.agents/learnings')).toHaveLength(2);
    expect(repo.bytes()).toMatchObject(lesson('2026-06-15-a'));
  });

  test('one refused id refuses them all', () => {
    const repo = repository({ ...entry('a', { tier: 'gold' }), ...entry('b') });
    const before = repo.bytes({ withLogs: true });
    expect(repo.run('pool', 'promote', 'a', 'b').status).toBe(1);
    expect(repo.bytes({ withLogs: true })).toEqual(before);
  });

  test('--dry-run shows the plan and writes nothing', () => {
    const repo = repository(entries('a'));
    const before = repo.bytes({ withLogs: true });
    expect(repo.run('pool', 'reject', 'a', '--reason', 'vague', '--dry-run').stdout).toMatch(
      /create +\.agents\/pool\/rejected\/a\.json\n +remove/,
    );
    expect(repo.bytes({ withLogs: true })).toEqual(before);
    expect(repo.json('log').items).toEqual([]);
  });

  test('a reason is limited to 1000 bytes', () => {
    const repo = repository(entries('a'));
    expect(repo.run('pool', 'reject', 'a', '--reason', 'é'.repeat(501)).stderr).toContain('1002 bytes');
    expect(repo.run('pool', 'reject', 'a', '--reason', ' ').status).toBe(1);
    expect(repo.run('pool', 'reject', 'a', '--reason', 'é'.repeat(500)).status).toBe(0);
  });

  test('one file name in two folders needs its folder; a front-matter id works', () => {
    const repo = repository({
      ...lesson('same', 'One.', { fields: 'id: L-7' }),
      '.agents/patterns/same.md': '# Two',
      '.agents/patterns/same.json': '{"content":"Three"}',
    });
    expect(idsIn(repo.json('library', 'list')).sort()).toEqual([
      'learnings/same',
      'patterns/same',
      'patterns/same.json',
    ]);
    expect(repo.run('library', 'keep', 'same').stderr).toContain('could mean 3 ids');
    expect(repo.json('library', 'keep', 'L-7').items[0].id).toBe('learnings/same');
  });

  test('restoring a lesson never overwrites the file that took its place', () => {
    const repo = repository(lesson('x', 'First.'));
    repo.json('pool', 'reject', 'learnings/x', '--reason', 'wrong');
    repo.write(lesson('x', 'Second.'));
    expect(repo.run('pool', 'restore', 'learnings/x').stderr).toContain('another file now stands');
    repo.remove('.agents/learnings/x.md');
    repo.json('library', 'restore', 'x');
    expect(repo.bytes()).toEqual(lesson('x', 'First.'));
  });

  test('the same file can be rejected twice', () => {
    const repo = repository();
    for (const _ of [1, 2])
      repo.write(lesson('x')).json('library', 'reject', 'learnings/x', '--reason', 'wrong');
    expect(repo.ids('rejected')).toHaveLength(2);
    expect(skippedByAo(repo)).toEqual([]);
  });

  test('edit takes new text from standard input, but not none', () => {
    const repo = repository(entries('a'));
    expect(repo.runWith({ input: ' \n' }, 'pool', 'edit', 'a', '--file', '-').stderr).toContain('empty');
    repo.runWith({ input: '# Better\n\nText.\n' }, 'pool', 'edit', 'a', '--file', '-');
    expect(repo.json('pool', 'show', 'a')).toMatchObject({
      title: 'Better',
      history: [{ operation: 'edit' }],
    });
  });

  test('a command on a full id opens no other entry, and no command loads React', () => {
    const repo = repository(entries('a', 'b', 'c'));
    const spying = preloading(`
      for (const name of ['openSync', 'readdirSync']) { const real = fs[name]; fs[name] = (path, ...a) => { console.error(name, String(path)); return real(path, ...a); }; }
      const symbolFor = Symbol.for;
      Symbol.for = (key) => { if (key.startsWith('react.')) console.error('REACT'); return symbolFor(key); };`);
    for (const verb of ['show', 'object', 'approve', 'promote']) {
      const { status, stderr } = repo.runWith(spying, 'pool', verb, 'b', '--yes');
      expect(status).toBe(0);
      expect(stderr).toMatch(/\/b\.json/);
      expect(stderr).not.toMatch(/\/[ac]\.json|readdirSync \S+\/pool|REACT/);
    }
  });
});

describe('undo', () => {
  test('walks back and forth through the decisions, and a new one ends the redo', () => {
    const repo = repository(entries('a', 'b'));
    const states = [repo.bytes()];
    for (const args of [
      ['approve', 'a'],
      ['promote', 'a'],
      ['reject', 'b', '--reason', 'vague'],
    ]) {
      repo.json('pool', ...args);
      states.push(repo.bytes());
    }
    for (const [command, state] of [
      ['undo', 2],
      ['undo', 1],
      ['undo', 0],
      ['redo', 1],
      ['redo', 2],
      ['undo', 1],
    ]) {
      repo.json(command);
      expect(repo.bytes()).toEqual(states[state]);
    }
    expect(repo.chain().at(-1)).toMatchObject({
      operation: 'undo',
      candidate_id: 'a',
      from_status: 'archived',
      to_status: 'staged',
    });
    expect(repo.json('log').items.map(({ action, undone }) => [action, undone])).toEqual([
      ['reject', true],
      ['promote', true],
      ['approve', false],
    ]);
    repo.json('pool', 'object', 'b');
    expect(repo.run('redo').stderr).toContain('nothing to redo');
  });

  test('is refused after someone else’s edit, which stays; earlier decisions can still be undone by id', () => {
    const repo = repository(entries('a', 'b'));
    const { id } = repo.json('pool', 'approve', 'a');
    repo.json('pool', 'approve', 'b');
    const theirs = {
      [poolPath('staged', 'b')]: repo.read(poolPath('staged', 'b')).replace('text of b', 'edit of b'),
    };
    expect(repo.write(theirs).run('undo')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('staged/b.json has changed'),
    });
    repo.json('undo', id.slice(0, 6));
    expect(repo.bytes()).toEqual({ ...entry('a'), ...theirs });
  });

  test('brings back a file’s permissions', () => {
    const repo = repository(lesson('x'));
    execFileSync('chmod', ['640', repo.at('.agents/learnings/x.md')]);
    repo.json('library', 'reject', 'x', '--reason', 'wrong');
    repo.json('undo');
    expect(execFileSync('ls', ['-l', repo.at('.agents/learnings/x.md')], { encoding: 'utf8' })).toMatch(
      /^-rw-r-----/,
    );
  });
});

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

test.each([
  ['po', 'pool'],
  ['pool list --status st', 'staged'],
  ['--root x constraint check --sin', '--since'],
  ['learn --js', '--json'],
])('bash completes "%s"', (typed, word) => {
  const script = `${repository().run('completion', 'bash').stdout}COMP_WORDS=(assay ${typed}); COMP_CWORD=${typed.split(' ').length}; _assay; echo "\${COMPREPLY[*]}"`;
  expect(spawnSync('bash', ['-c', script], { encoding: 'utf8' }).stdout).toBe(`${word}\n`);
});
