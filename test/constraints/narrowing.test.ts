import fc from 'fast-check';
import { RE2JS } from 're2js';
import { describe, expect, test } from 'vitest';
import { mayMatch, patternFault } from '../../src/rules/detectors/patterns.ts';
import { constraintJson, constraints, INDEX, lesson } from '../support/builders.ts';
import { repository } from '../support/repository.ts';
import { scaled } from '../support/search.ts';
import { enforcing } from './fixtures.ts';

describe('what is looked for', () => {
  test('a regular expression goes by lines, whatever their endings', () => {
    const { repo, places } = enforcing({}, '--forbid', '^import .*\\bblack$', '--regex');
    repo.write({ 'a.py': 'import blacklist\r\nimport black\r\n', 'b.py': '# import black\n' });
    expect(places()).toEqual(['a.py:2']);
  });

  test('no match of a regular expression is ruled out beforehand', () => {
    const pieces =
      String.raw`a b ab | ( ) (?: (?i) * + ? {0} {1,2} . \. \b \w \x61 \141 \pL \p{L} [ab] [^a] [|] []a] [[:^alpha:]b] \( ^ $`.split(
        ' ',
      );
    const joined = (parts) =>
      fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 6 }).map((all) => all.join(''));
    const isSafe = (pattern, text) => {
      const detector = { pattern, regex: true };
      return (
        patternFault(detector) !== null || mayMatch(text, detector) || !RE2JS.compile(pattern).test(text)
      );
    };
    fc.assert(fc.property(joined(pieces), joined([...'aabA.|( ']), isSafe), { numRuns: scaled(5000) });
  });

  test('a pattern that would backtrack for hours is answered', () => {
    const { repo, places } = enforcing({}, '--forbid', '^(a+)+$', '--regex');
    repo.write({ 'a.txt': `${'a'.repeat(5000)}!\naa\n` });
    expect(places()).toEqual(['a.txt:2']);
  });

  test.each([
    [['--forbid', 'a(', '--regex'], 'missing closing )'],
    [['--forbid', 'a(?!b)', '--regex'], 'looking ahead'],
    [['--forbid', 'a\\n *b', '--regex'], 'each line is searched'],
    [['--forbid', 'a*', '--regex'], 'matches an empty line'],
    [['--forbid', 'a', '--exclude', 'src/[a'], 'not closed'],
    [['--forbid', 'a', '--language', 'klingon'], '"klingon" matches no file'],
    [['--forbid', 'a', '--companion', 'b'], '--companion goes with'],
    [['--pair', 'a', '--companion', 'b', '--regex'], '--regex goes with'],
    [['--command', 'make', '--added-only'], '--added-only goes with'],
    [['--command', 'CI=1 make'], 'without a shell'],
  ])('%j is refused', (options, cause) => {
    const repo = repository(lesson('rule'));
    expect(repo.run('constraint', 'draft', 'rule', ...options)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    });
    expect(repo.has(INDEX)).toBe(false);
  });

  test.each([
    ['--forbid', 'x'],
    ['--require', 'y'],
    ['--pair', '*.rs', '--companion', 'NEWS'],
    ['--protect', '*.rs'],
  ])('%s takes exclusions and languages', (...kind) => {
    const { repo, places } = enforcing(
      {},
      ...kind,
      '--exclude',
      'tests/*',
      '--exclude',
      '*_old.rs',
      '--language',
      'rs',
    );
    repo.write({ 'a.rs': 'x', 'tests/b.rs': 'x', 'c_old.rs': 'x', 'd.go': 'x' });
    expect(places()).toEqual([expect.stringMatching(/^a\.rs/)]);
  });

  test('any file that matches a companion counts', () => {
    const { repo, places } = enforcing({}, '--pair', '*.go', '--companion', '{dir}/*_test.go');
    repo.write({ 'a/[id]/x.go': '', 'a/[id]/other_test.go': '', 'b/y.go': '', 'top.go': '' });
    expect(places()).toEqual(['b/y.go', 'top.go']);
  });

  test('a protected file changes only with its source', () => {
    const { repo, places } = enforcing(
      { 'api.ts': '1', 'api.yaml': '1' },
      '--protect',
      'api.ts',
      '--companion',
      'api.yaml',
    );
    expect(places('--all')).toEqual([]);
    repo.write({ 'api.ts': '2' });
    expect([places(), places('--all')]).toEqual([['api.ts'], ['api.ts']]);
    repo.write({ 'api.yaml': '2' });
    expect(places()).toEqual([]);
  });

  test('removing or moving a protected file is a change', () => {
    const { repo, places } = enforcing({ 'gen/a.ts': 'a', 'gen/b.ts': 'b' }, '--protect', 'gen/*');
    repo.git('rm', '--quiet', 'gen/a.ts');
    repo.git('mv', 'gen/b.ts', 'b.ts');
    expect([places(), places('--staged')]).toEqual(Array(2).fill(['gen/a.ts', 'gen/b.ts']));
  });

  test('every --forbid counts, and no other kind is given twice', () => {
    const { repo, places } = enforcing({}, '--forbid', 'one', '--forbid', 'two');
    repo.write({ a: 'one\ntwo\n' });
    expect(places()).toEqual(['a:1', 'a:2']);
    expect(repo.run('constraint', 'draft', 'rule', '--protect', 'a', '--protect', 'b').status).toBe(2);
  });

  test.each([
    [['--forbid', ':\\s*any'], 'looks like a regular expression'],
    [['--forbid', 'x', '--glob', 'nope/*'], 'No file is in its scope'],
    [['--protect', 'a/gen.go', '--companion', 'wire.go'], 'No file is its companion'],
  ])('%j is saved with a warning', (options, warning) => {
    const repo = repository({ ...lesson('rule'), 'a/gen.go': '', 'a/wire.go': '' });
    expect(repo.run('constraint', 'draft', 'rule', ...options)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining(warning),
    });
  });

  test('any command runs once it is agreed to, and only for a change in its scope', () => {
    const { repo } = enforcing(
      { 'fail.js': 'process.exit(1)' },
      '--command',
      'node fail.js',
      '--exclude',
      'docs/*',
    );
    expect(repo.write({ 'docs/a.md': '' }).run('constraint', 'check').status).toBe(0);
    expect(repo.write({ 'a.js': '' }).run('constraint', 'check', '--yes').stderr).toContain(
      'needs your agreement',
    );
    expect(repo.run('constraint', 'check', '--trust-commands').stdout).toContain('`node fail.js` failed');
  });
});

describe('added lines only', () => {
  const OLD = { 'a.sh': 'one\npython3 -c x\ntwo\n' };
  const adding = () => enforcing(OLD, '--forbid', 'python3 -c', '--added-only');

  test('lets old lines be, also moved, indented or in a renamed file', () => {
    const { repo, places } = adding();
    repo.write({ 'a.sh': '# a comment\r\none\r\ntwo\r\n  python3 -c x\r\n' });
    expect([places(), places('--all'), places('a.sh')]).toEqual([[], [], []]);
    repo.write(OLD).git('mv', 'a.sh', 'b.sh');
    expect([places(), places('--staged')]).toEqual([[], []]);
  });

  test('finds a new line beside an equal old one, in every way of checking and in the replay', () => {
    const { repo, id, places } = adding();
    repo.write({ 'a.sh': `python3 -c x\n${OLD['a.sh']}`, 'new.sh': 'python3 -c y' });
    const expected = ['a.sh:1', 'new.sh:1'];
    expect([places(), places('--all')]).toEqual([expected, expected]);
    repo.git('add', '--all');
    expect(places('--staged')).toEqual(expected);
    repo.commit({}, 'adds');
    repo.commit({ 'new.sh': 'python3 -c y\n# why\n' }, 'comments');
    expect(places('--since', 'HEAD~2')).toEqual(expected);
    const { history, old } = repo.json('constraint', 'test', id, '--commits', '2');
    expect([history.blocked.map(({ subject }) => subject), old.length]).toEqual([['adds'], 3]);
  });

  test('what is required must be in new files, and stay in the others', () => {
    const { repo, places } = enforcing(
      { 'had.sh': 'set -e', 'old.sh': '' },
      '--require',
      'set -e',
      '--glob',
      '*.sh',
      '--added-only',
    );
    repo.write({ 'had.sh': '', 'old.sh': 'more', 'new.sh': '' });
    expect(places()).toEqual(['had.sh', 'new.sh']);
  });
});

test('a waiver holds for its line and its constraint; stops and waivers are counted once', () => {
  const { repo, id, places } = enforcing({}, '--forbid', 'eval(');
  const lines = [
    `// assay-allow ${id}: it is a test.`,
    `<!--assay-allow other, ${id}-->`,
    `// assay-allow ${id}x`,
    '',
  ];
  repo.write({ 'a.js': lines.map((comment) => `eval( ${comment}`).join('\n') });
  expect([places(), places()]).toEqual(Array(2).fill(['a.js:3', 'a.js:4']));
  expect(repo.json('constraint', 'list').items[0].stops).toMatchObject({ edits: 0, checks: 1, waived: 2 });
  expect(repo.run('constraint', 'show', id).stdout).toMatch(/1 check,.*Waived in 2 places/s);
  expect(repo.run('constraint', 'test', id).stdout).toContain('2 waived');
});

describe('beside ao', () => {
  const KEPT = ['kind', 'mode', 'pattern', 'exclude', 'companion', 'command', 'message'];
  const only = (keys, fields) =>
    Object.fromEntries(Object.entries(fields).filter(([key]) => keys.includes(key)));

  test.each([
    ['--forbid', 'b.d', '--regex', '--issue-type', 'bug'],
    ['--forbid', 'bad', '--added-only'],
    ['--forbid', 'bad', '--exclude', 'b.rs'],
    ['--forbid', 'bad', '--language', 'rust'],
    ['--pair', '*.rs', '--companion', '*.txt'],
    ['--protect', '*.rs'],
    ['--command', 'false'],
  ])('%s %s %s is nothing to its gate, and outlasts its rewrite', (...options) => {
    const { repo, places } = enforcing({}, ...options);
    const [record] = repo.readJson(INDEX).constraints;
    expect(record.applies_to).toEqual({ scope: 'files', path_globs: ['enforced-by-assay-alone'] });
    expect(record.detector).toMatchObject({ kind: 'content_pattern', mode: 'must_not_contain' });
    const rewritten = {
      ...only(['id', 'status', 'applies_to'], record),
      detector: only(KEPT, record.detector),
    };
    repo.write({ [INDEX]: JSON.stringify({ constraints: [rewritten] }), 'a.rs': 'bad' });
    expect(places('--trust-commands')).toHaveLength(1);
  });

  test('what ao can enforce is stored for it, and a stored key that meant nothing still does', () => {
    const { repo } = enforcing({}, '--pair', '*.go', '--companion', 'NEWS', '--exclude', 'x*');
    expect(repo.readJson(INDEX).constraints[0].detector).toMatchObject({
      kind: 'paired_files',
      exclude: 'x*',
    });
    const detector = { ...constraintJson('a').detector, exclude: 'src/*', regex: true };
    repo.write({ ...constraints(constraintJson('a', { status: 'active', detector })), 'src/a.ts': 'eval(' });
    expect(repo.run('constraint', 'check').stdout).toContain('src/a.ts:1');
  });

  test('a check of a later version is named, and not rewritten', () => {
    const { repo, id } = enforcing({}, '--protect', 'a');
    repo.write({ [INDEX]: repo.read(INDEX).replace('\\"schema_version\\":1', '\\"schema_version\\":2') });
    expect(repo.run('constraint', 'check').stderr).toContain('newer assay');
    expect(repo.run('constraint', 'retire', id).status).toBe(1);
  });
});

describe('the advice', () => {
  const drafted = (repo, from, ...options) => {
    const [{ id }] = repo.json('constraint', 'draft', from, ...options).items;
    repo.json('constraint', 'activate', id);
    return repo.run('constraint', 'check', '--all').stdout;
  };

  test('of a rule names its file, which is no violation itself, and nor is its copy', () => {
    const rule = '- Format with `ruff`, not `black`.\n';
    const repo = repository({ 'CLAUDE.md': rule, 'AGENTS.md': rule, Makefile: 'black .\nblacklist\n' });
    const said = drafted(repo, 'CLAUDE.md', '--forbid', '\\bblack\\b', '--regex');
    expect(said).toMatch(/^Makefile:1: Format with `ruff`, not `black`\.\n.*\n.*from CLAUDE\.md\n$/);
  });

  test('keeps a heading that turns it round', () => {
    const repo = repository({ 'AGENTS.md': '## Never do\n\n- Use `panic()`.\n', 'a.go': 'panic(1)' });
    expect(drafted(repo, 'AGENTS.md', '--forbid', 'panic(')).toContain('a.go:1: Never do: Use `panic()`.');
  });

  test('of a bundle is the part that it is about', () => {
    const body =
      '## Learning 1: Clocks\n\nNever call `Date.now()` in a test.\n\n## Learning 2: Money\n\nPrices go wrong with `parseFloat`, so keep cents.';
    const repo = repository({ ...lesson('bundle', body), 'a.js': 'parseFloat(x)' });
    const said = drafted(repo, 'bundle', '--forbid', 'parseFloat(');
    expect(said).toContain('Prices go wrong');
    expect(said + repo.run('constraint', 'show', 'money').stdout).not.toContain('Date.now');
  });
});
