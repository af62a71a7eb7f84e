import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { globPattern } from '../../src/rules/detectors/glob.ts';
import { constraintJson, constraints, INDEX } from '../support/builders.ts';
import { BIN, preloading, repository, scratchFolder } from '../support/repository.ts';
import { scaled } from '../support/search.ts';
import { openConstraints, openTerminal } from '../support/terminal.ts';

const active = (id, detector, scope = {}) =>
  constraintJson(id, {
    status: 'active',
    ...(detector && { detector }),
    applies_to: { scope: 'files', ...scope },
  });
const NO_EVAL = active('no-eval', null, { path_globs: ['src/*.ts'] });
const PAIRED = active('paired', {
  kind: 'paired_files',
  pattern: '*.ts',
  exclude: '*.test.ts',
  companion: '{dir}/{basename}.test{ext}',
});
const command = (text) => active('runs', { kind: 'restricted_command', command: text });

function check(repo, ...args) {
  const { status, stdout, stderr } = repo.run('constraint', 'check', '--json', ...args);
  const result = JSON.parse(stdout);
  return { ...result, status, stderr, places: result.violations?.map(({ path, line }) => `${path}:${line}`) };
}

function committed(records, files = {}) {
  const repo = repository(constraints(...records));
  repo.commit(files);
  return repo;
}

test('from a note to a refused commit, and back', () => {
  const repo = repository({
    '.agents/forge/2026-06-14.md':
      '## Learnings\n\n- Never call `pickle.loads()` in `src/*.py`, because a crafted upload ran code on 2 workers. Use `json.loads` instead.\n',
  });
  repo.commit({ 'src/old.py': 'x = 1\nx = pickle.loads(y)\n' }, 'Read the cache');
  repo.commit({ 'src/fine.py': 'x = 1\n' });
  const [{ id: entryId }] = repo.json('curate', 'catalog').added;
  repo.json('pool', 'approve', entryId);
  repo.json('pool', 'promote', entryId);
  const [lesson] = repo.json('library', 'list').items;
  const [{ id }] = repo.json('constraint', 'draft', lesson.id).items;

  const tried = repo.json('constraint', 'test', id);
  expect(tried.violations).toMatchObject([{ path: 'src/old.py', line: 2 }]);
  expect(tried.history).toMatchObject({
    commits: 2,
    blocked: [{ subject: 'Read the cache', paths: ['src/old.py'] }],
  });

  repo.json('init', '--yes');
  repo.commit({ 'src/draft.py': 'pickle.loads(z)\n' }, 'A draft blocks nothing');
  repo.json('constraint', 'activate', id);
  repo.commit({}, 'The store may quote the pattern');
  expect(() => repo.commit({ 'src/new.py': '\n\npickle.loads(z)\n' })).toThrow(
    new RegExp(`src/new.py:3: Never call[^]*from ${lesson.path}`),
  );
  repo.json('constraint', 'retire', id);
  repo.commit({}, 'Allowed again');
  expect(repo.git('log', '-1', '--name-only', '--format=%s')).toMatch(/Allowed again[\s\S]*src\/new.py/);
});

describe('which files are checked', () => {
  test('by default what is uncommitted, with every hit; not what is deleted, ignored or old', () => {
    const repo = committed([NO_EVAL], {
      'src/old.ts': 'eval(',
      'src/gone.ts': 'eval(',
      'src/edited.ts': '',
      '.gitignore': 'src/built.ts',
    });
    repo.remove('src/gone.ts');
    repo.write({
      'src/edited.ts': 'eval(\r\nfine\r\neval(',
      'src/deep/new.ts': 'eval(',
      'src/built.ts': 'eval(',
      'other.ts': 'eval(',
    });
    expect(check(repo)).toMatchObject({
      status: 1,
      places: ['src/deep/new.ts:1', 'src/edited.ts:1', 'src/edited.ts:3'],
    });
    expect(check(repo, '--all').places).toContain('src/old.ts:1');
    expect(check(repo, 'src/old.ts', 'src/deep').places).toEqual(['src/deep/new.ts:1', 'src/old.ts:1']);
    expect(check(repo, 'src/none.ts').error.message).toMatch(/does not exist/);
  });

  test('--staged reads the index, not the working copy', () => {
    const repo = committed([NO_EVAL]).write({ 'src/a.ts': 'eval(', 'src/b.ts': 'fine' });
    repo.git('add', '--all');
    repo.write({ 'src/a.ts': 'fine', 'src/b.ts': 'eval(' });
    expect(check(repo, '--staged').places).toEqual(['src/a.ts:1']);
  });

  test('--since starts where the branches parted', () => {
    const repo = committed([NO_EVAL], { 'src/old.ts': 'eval(' });
    repo.git('checkout', '-qb', 'trunk');
    repo.commit({ 'src/old.ts': 'mended on trunk' });
    repo.git('checkout', '-qb', 'topic', 'HEAD~');
    repo.commit({ 'src/topic.ts': 'eval(' });
    expect(check(repo, '--since', 'trunk').places).toEqual(['src/topic.ts:1']);
    expect(check(repo, '--since=--output=x').error.message).toMatch(/is not a commit/);
  });

  test.each([[], ['--staged'], ['--all'], ['--since', 'HEAD']])(
    'odd names, a rename, a binary file and UTF-16 %s',
    (...args) => {
      const repo = committed([NO_EVAL], { 'lib/moved.ts': 'eval(' });
      repo.write({
        'src/größe 日本.ts': 'eval(',
        'src/blob.ts': Buffer.from('\x01\x02\0\0eval('),
        'src/wide.ts': Buffer.from('\ufeffa\neval(', 'utf16le'),
      });
      repo.git('mv', 'lib/moved.ts', 'src/moved.ts');
      repo.git('add', '--all');
      expect(check(repo, ...args)).toMatchObject({
        places: ['src/größe 日本.ts:1', 'src/moved.ts:1', 'src/wide.ts:2'],
        skipped: [{ path: 'src/blob.ts', reason: 'binary' }],
      });
    },
  );

  test('a repository with no commits, and a folder outside git', () => {
    const repo = repository({ ...constraints(NO_EVAL), 'src/a.ts': 'eval(' });
    expect(check(repo).error.message).toMatch(/not in a git repository.*--all/);
    expect(check(repo, '--all').places).toEqual(['src/a.ts:1']);
    expect(repo.json('constraint', 'test', 'no-eval').no_history).toMatch(/not in a git/);
    repo.git('init', '--quiet');
    expect(check(repo).places).toEqual(['src/a.ts:1']);
    repo.git('add', '--all');
    expect(check(repo, '--staged').places).toEqual(['src/a.ts:1']);
    expect(repo.json('constraint', 'test', 'no-eval').no_history).toMatch(/no commits/);
  });

  test('a store in a subfolder has paths from there, and annotations from the top', () => {
    const outer = repository();
    outer.commit({ 'src/top.ts': 'eval(' });
    const repo = repository({ ...constraints(NO_EVAL), 'src/a,b.ts': 'eval(' }, outer.at('app'));
    outer.git('add', '--all');
    expect(check(repo, '--staged').places).toEqual(['src/a,b.ts:1']);
    expect(repo.run('constraint', 'check', '--format', 'github').stdout).toMatch(
      /^::error file=app\/src\/a%2Cb.ts,line=1,title=Rule no-eval::must not contain/,
    );
  });

  test('50 constraints over 5,000 files read each file once', () => {
    const rules = Array.from({ length: 50 }, (_, n) =>
      active(`c${n}`, { kind: 'content_pattern', mode: 'must_not_contain', pattern: `bad${n}(` }),
    );
    const repo = repository({
      ...constraints(...rules),
      ...Object.fromEntries(Array.from({ length: 5000 }, (_, n) => [`src/f${n}.ts`, `bad${n}()`])),
    });
    const counting = preloading(`const open = fs.openSync; let opened = 0;
      fs.openSync = (path, ...rest) => { if (String(path).includes('/src/f')) opened++; return open(path, ...rest); };
      process.on('exit', () => console.error('opened', opened));`);
    const { stdout, stderr } = repo.runWith(counting, 'constraint', 'check', '--all', '--json');
    expect(JSON.parse(stdout).violations).toHaveLength(50);
    expect(stderr).toContain('opened 5000\n');
  });
});

describe('detectors and scopes', () => {
  test('globs mean what they mean to bash', () => {
    const piece = fc.constantFrom(
      'a',
      'b',
      '/',
      '.',
      '*',
      '**',
      '?',
      '[ab]',
      '[!a]',
      '[a-c]',
      '@(a|b.)',
      '+(ab)',
      '?(a)',
      '{a,b}',
      '\\*',
      '[[:digit:]]',
    );
    const glob = fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(''));
    const path = fc.string({
      unit: fc.constantFrom('a', 'b', '/', '.', '1', '*'),
      minLength: 1,
      maxLength: 4,
    });
    const cases = [
      ...fc.sample(fc.tuple(glob, path), { seed: 6, numRuns: scaled(4000) }),
      ['src/!(*.test).ts', 'src/a.test.ts'],
      ['src/!(*.test).ts', 'src/a.ts'],
      ['**/a.ts', 'a.ts'],
    ];
    const { stdout } = spawnSync(
      'bash',
      ['-c', 'while read -r glob path; do [[ $path == $glob ]] && echo true || echo false; done'],
      { input: `${cases.map((pair) => pair.join(' ')).join('\n')}\n`, encoding: 'utf8' },
    );
    const answers = stdout.trim().split('\n');
    expect(answers.filter((answer) => answer === 'true').length).toBeGreaterThan(200);
    expect(
      cases.filter(([pattern, text], index) => String(globPattern(pattern).test(text)) !== answers[index]),
    ).toEqual([]);
  });

  test('required text, with any line of the pattern, in one language', () => {
    const repo = committed([
      active(
        'strict',
        { kind: 'content_pattern', pattern: 'set -e\nset -o errexit' },
        { languages: ['shell'] },
      ),
    ]);
    repo.write({ 'a.sh': 'set -o errexit', 'b.sh': 'SET -E', 'c.py': '' });
    expect(check(repo).places).toEqual(['b.sh:null']);
  });

  test('a companion must change too: being there is not enough', () => {
    const repo = committed([PAIRED], { 'src/a.test.ts': '' });
    repo.write({ 'src/a.ts': '', 'top.ts': '', 'top.test.ts': '' });
    expect(check(repo).violations).toMatchObject([
      { path: 'src/a.ts', message: 'src/a.test.ts must change with it' },
    ]);
    expect(check(repo.write({ 'src/a.test.ts': 'more' })).status).toBe(0);
  });

  test('a task type narrows only when it is given', () => {
    const repo = committed([active('bugs', null, { issue_types: ['bug'] })]).write({ 'a.ts': 'eval(' });
    expect(
      [[], ['--issue-type', 'Bug'], ['--issue-type', 'task']].map((args) => check(repo, ...args).status),
    ).toEqual([1, 1, 0]);
  });

  test('a command runs only once agreed to, without a shell, also when no file has changed', async () => {
    const repo = committed([command('make lint X=*')], {
      Makefile: "lint:\n\t@echo '$(X)' > ran; false\n",
      'X=expanded': '',
      '.gitignore': 'ran',
    });
    expect(check(repo, '--yes')).toMatchObject({
      status: 1,
      violations: [],
      problems: [{ message: expect.stringMatching(/"runs".*agreement/) }],
    });
    expect(repo.has('ran')).toBe(false);
    const terminal = openTerminal(repo, { args: ['constraint', 'check'] });
    await terminal.sees('make lint X=*');
    await terminal.submit('y').sees('failed');
    expect(repo.read('ran')).toBe('*\n');
    expect(check(repo).violations).toMatchObject([{ id: 'runs', path: null }]);
  });

  test.each([
    command('touch ran'),
    command('make a;touch ran'),
    active('runs', { kind: 'regex', pattern: 'x' }),
    active('runs', null, { scope: 'repo' }),
    active('runs', null, { path_globs: ['[z-a]'] }),
  ])('a malformed constraint is named, and the others still run: %#', (broken) => {
    const repo = committed([broken, NO_EVAL]).write({ 'src/a.ts': 'eval(' });
    expect(check(repo, '--trust-commands')).toMatchObject({
      status: 1,
      places: ['src/a.ts:1'],
      problems: [{ message: expect.stringContaining('"runs" was not checked') }],
    });
    expect(repo.has('ran')).toBe(false);
  });

  test('a damaged index fails the check', () => {
    expect(check(committed([]).write({ [INDEX]: '{"constr' }))).toMatchObject({
      status: 1,
      problems: [{ path: INDEX }],
    });
  });
});

describe('the pre-commit hook', () => {
  const HOOK = '.git/hooks/pre-commit';

  test('is installed once, and undone or removed', () => {
    const repo = committed([]);
    repo.json('init', '--yes');
    expect(repo.json('init', '--yes').steps).toEqual([]);
    repo.json('undo');
    expect(repo.has(HOOK)).toBe(false);
    repo.json('redo');
    expect(fs.statSync(repo.at(HOOK)).mode & 0o100).toBe(0o100);
    repo.json('init', '--yes', '--remove');
    repo.json('init', '--yes', '--no-git-hook');
    expect(repo.has(HOOK)).toBe(false);
  });

  test.each([
    [HOOK, (repo) => repo.write({ [HOOK]: 'theirs' })],
    ['lefthook.yml', (repo) => repo.write({ 'lefthook.yml': '' })],
    ['tools/pre-commit', (repo) => repo.git('config', 'core.hooksPath', 'tools')],
  ])('leaves %s alone, and says what to add', (place, setUp) => {
    const repo = committed([]);
    setUp(repo);
    expect(repo.run('init', '--yes').stderr).toContain(`constraint check --staged\` to ${place}`);
    expect(repo.has(HOOK) && repo.read(HOOK)).toBe(place === HOOK && 'theirs');
  });

  test('init and doctor warn of an ignored store', () => {
    const repo = committed([]);
    expect(repo.json('doctor').warnings).toEqual([]);
    repo.git('rm', '-rq', '--cached', '.agents');
    repo.write({ '.gitignore': '.agents/' });
    for (const args of [['doctor'], ['init', '--yes']])
      expect(repo.run(...args).stderr).toContain('would enforce nothing');
  });
});

test('the replay shows its progress on screen, and Esc stops it', async () => {
  const repo = repository(constraints(constraintJson('no-eval')));
  for (let n = 0; n < 8; n++) repo.commit({ [`src/f${n}.ts`]: n === 3 ? 'eval(' : '' }, `Change ${n}`);
  const slow = scratchFolder();
  const git = spawnSync('which', ['git'], { encoding: 'utf8' }).stdout.trim();
  fs.writeFileSync(
    `${slow}/git`,
    `#!/bin/sh\ncase "$*" in *cat-file*) [ -e "${slow}/on" ] && sleep 0.5;; esac\nexec ${git} "$@"\n`,
    { mode: 0o755 },
  );
  const app = await openConstraints(repo, { env: { PATH: `${slow}:${process.env.PATH}` } });
  await app.sees('Would have blocked');
  fs.writeFileSync(`${slow}/on`, '');
  await app.do('retry').sees(/\d of 8 · Replaying history/);
  await app.do('back').sees('The trial did not finish');
  fs.rmSync(`${slow}/on`);
  await app.do('retry').sees(/Would have blocked 1 of the last 8 commits \w{7} Change 3/);
  await app.sees('src/f3.ts:1');
});

describe('within git commit', () => {
  test('a command that runs git elsewhere does not touch the commit in the making', () => {
    const repo = committed([command('make check')], {
      Makefile: 'check:\n\tcd $$(mktemp -d) && git init -q && echo a > fixture && git add -A\n',
      kept: 'a\n',
    });
    repo.write({
      '.git/hooks/pre-commit': `#!/bin/sh\n"${process.execPath}" "${BIN}" constraint check --staged --trust-commands\n`,
      kept: 'b\n',
    });
    fs.chmodSync(repo.at('.git/hooks/pre-commit'), 0o755);
    repo.git('commit', '-am', 'Change');
    expect(repo.git('show', '--name-only', '--format=')).toBe('kept');
  });

  test('a merge answers only for what it changes itself', () => {
    const repo = committed([NO_EVAL]);
    repo.git('checkout', '-qb', 'theirs');
    repo.commit({ 'src/legacy.ts': 'eval(' });
    repo.git('checkout', '-qb', 'ours', 'HEAD~');
    repo.git('merge', '--no-ff', '--no-commit', 'theirs');
    repo.write({ 'src/mine.ts': 'eval(' }).git('add', '--all');
    expect(check(repo, '--staged').places).toEqual(['src/mine.ts:1']);
  });
});
