import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { constraintJson, constraints, INDEX } from '../support/builders.ts';
import { repository, withoutMarks } from '../support/repository.ts';

const LOCK = '.agents/constraints/compile.lock';
const FINDING = '.agents/findings/c1.md';
const statusIn = (repo) => repo.readJson(INDEX).constraints[0].status;
const twoDrafts = () =>
  repository(constraints(constraintJson('c1', { theirs: { kept: true } }), constraintJson('c2')));

test.each([
  [{ detector: undefined }, 'no detector'],
  [{ detector: { kind: 'regex', pattern: 'x' } }, 'kind "regex"'],
  [{ detector: { kind: 'content_pattern' } }, 'no pattern'],
  [{ detector: { kind: 'content_pattern', pattern: 'x', mode: 'maybe' } }, 'mode "maybe"'],
  [{ detector: { kind: 'paired_files', pattern: '*.sql' } }, 'no companion'],
  [
    { detector: { kind: 'restricted_command', command: 'curl example.com' } },
    'must start with go, pytest, npm or make',
  ],
  [{ detector: { kind: 'restricted_command', command: 'make a; make b' } }, 'holds ";"'],
  [{ applies_to: { scope: 'repo' } }, 'blocks every task'],
  [{ applies_to: { languages: ['ts'] } }, '"ts" matches no file'],
  [{ applies_to: { path_globs: 'src/*' } }, 'is not a list'],
  [{ status: 'retired' }, 'Restore it to draft first'],
])('%j cannot be activated', (overrides, cause) => {
  const repo = repository(constraints(constraintJson('c1', overrides)));
  const before = repo.bytes();
  expect(repo.run('constraint', 'activate', 'c1')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(cause),
  });
  expect(repo.bytes()).toEqual(before);
});

test('a decision changes one word in the index and one in the finding', () => {
  const repo = twoDrafts();
  const before = repo.bytes();
  repo.json('constraint', 'activate', 'c1');
  expect(withoutMarks(repo.bytes())).toEqual({
    ...before,
    [INDEX]: before[INDEX].replace('draft', 'active'),
    [FINDING]: before[FINDING].replace('draft', 'active'),
  });
  expect(repo.json('constraint', 'list', '--status', 'active').items).toMatchObject([
    { id: 'c1', title: 'Rule c1', status: 'active' },
  ]);
});

test('an advisory finding and the registry are left alone', () => {
  const others = {
    [FINDING]: '---\ndetectability: advisory\nstatus: active\n---\nText',
    '.agents/findings/registry.jsonl': '{"id":"c1","status":"active"}',
  };
  const repo = twoDrafts().write(others);
  repo.json('constraint', 'retire', 'c1');
  expect(repo.bytes()).toMatchObject(others);
});

test('changes to other records do not block an undo, but one to the same detector does', () => {
  const repo = twoDrafts();
  repo.json('constraint', 'activate', 'c1');
  repo.write({
    [INDEX]: repo.read(INDEX).replace('Rule c2', 'Renamed').replace('2026-06-01', '2026-06-14'),
    [FINDING]: repo.read(FINDING).replace('hit_count: 0', 'hit_count: 4'),
  });
  repo.json('undo');
  expect(repo.readJson(INDEX).constraints).toMatchObject([
    { status: 'draft', compiled_at: '2026-06-14T00:00:00Z' },
    { title: 'Renamed' },
  ]);
  expect(repo.read(FINDING)).toContain('status: "draft"\nhit_count: 4');
  repo.write({ [INDEX]: repo.read(INDEX).replace('eval(', 'exec(') });
  expect(repo.run('redo').stderr).toContain('index.json has changed');
});

describe('the two lock protocols', () => {
  const age = (repo) => fs.utimesSync(repo.at(LOCK), new Date(0), new Date(0));

  test('a lock that ao holds is respected', async () => {
    const repo = twoDrafts().write({ [LOCK]: '' });
    // Kept fresh, so that a slow machine does not make it look left over.
    const touching = setInterval(() => fs.utimesSync(repo.at(LOCK), new Date(), new Date()), 100);
    const { status, stderr } = await repo.start('constraint', 'activate', 'c1');
    clearInterval(touching);
    expect([status, statusIn(repo), repo.has(LOCK)]).toEqual([1, 'draft', true]);
    expect(stderr).toContain(LOCK);
  });

  test('the compiler’s lock folder is respected', () => {
    const repo = twoDrafts();
    fs.mkdirSync(repo.at(`${LOCK}.d`));
    expect(repo.run('constraint', 'activate', 'c1').stderr).toContain('compile.lock.d');
    expect(statusIn(repo)).toBe('draft');
  });

  test.each([
    ['with flock', {}],
    ['without flock', { PATH: '/nowhere' }],
  ])('a file that the compiler left behind is taken over and removed, %s', (_, env) => {
    const repo = twoDrafts().write({ [LOCK]: '' });
    age(repo);
    expect(repo.runWith({ env }, 'constraint', 'activate', 'c1').status).toBe(0);
    expect(repo.list('.agents/constraints')).toEqual(['index.json']);
  });

  test.skipIf(spawnSync('flock', ['--version']).error)(
    'an old file on which the compiler holds an flock is respected',
    async () => {
      const repo = twoDrafts().write({ [LOCK]: '' });
      age(repo);
      const compiler = spawn('flock', [repo.at(LOCK), 'sh', '-c', 'echo held; read line']);
      await once(compiler.stdout, 'data');
      const { status } = await repo.start('constraint', 'activate', 'c1');
      compiler.stdin.end();
      await once(compiler, 'exit');
      expect([status, statusIn(repo)]).toEqual([1, 'draft']);
      expect(repo.run('constraint', 'activate', 'c1').status).toBe(0);
    },
  );
});
