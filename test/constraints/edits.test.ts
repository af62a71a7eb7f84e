import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { constraintJson, constraints, INDEX } from '../support/builders.ts';
import { installed } from '../support/hook.ts';
import { BIN, repository, scratchFolder } from '../support/repository.ts';
import { enforcing } from './fixtures.ts';

const FILES = {
  ...constraints(
    constraintJson('no-eval', {
      status: 'active',
      detector: { ...constraintJson('').detector, message: 'Parse it instead.' },
    }),
    constraintJson('idle', { detector: { ...constraintJson('').detector, pattern: 'two' } }),
  ),
  'src/a.ts': 'one\r\neval(old)\r\ntwo\r\n',
};
const patch = (...lines) => [
  'apply_patch',
  { command: ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n') },
];
const replacing = (old_string, new_string) => ({ file_path: 'src/a.ts', old_string, new_string });

function reasonFor(host, [tool_name, tool_input], files = FILES) {
  const { repo, fire } = installed(files, host);
  const { status, stdout } = fire(host === 'gemini' ? 'BeforeTool' : 'PreToolUse', { tool_name, tool_input });
  expect(status).toBe(0);
  const { decision, reason, hookSpecificOutput: output } = JSON.parse(stdout || '{}');
  const isDenied = (host === 'gemini' ? decision : output?.permissionDecision) === 'deny';
  return { repo, reason: isDenied ? (reason ?? output.permissionDecisionReason) : null };
}

describe('an edit', () => {
  test.each([
    ['claude', 'src/a.ts:4', ['Edit', replacing('two', 'two\neval(x)')]],
    [
      'claude',
      'src/a.ts:1',
      [
        'MultiEdit',
        { file_path: 'src/a.ts', edits: [replacing('one', 'ev'), replacing('ev\n', 'eval($&)\n')] },
      ],
    ],
    ['claude', 'src/new/b.ts:1', ['Write', { file_path: 'src/new/b.ts', content: 'eval(x)' }]],
    ['gemini', 'src/a.ts', ['replace', replacing('  one', 'eval(x)')]],
    ['gemini', 'src/b.ts:1', ['write_file', { file_path: 'src/b.ts', content: 'eval(x)' }]],
    [
      'codex',
      'src/a.ts:5',
      patch(
        '*** Update File: src/a.ts',
        '@@',
        ' two',
        '+x // assay-allow no-eval',
        '+x',
        '@@',
        '-x',
        '+eval(x)',
      ),
    ],
    ['codex', 'src/a.ts:4', patch('*** Update File: src/a.ts', '@@ one', ' two', '+eval(x)')],
    [
      'codex',
      'src/b.ts:2',
      patch('*** Add File: ok.md', '+eval(', '*** Add File: src/b.ts', '+a', '+eval(x)'),
    ],
  ])('by %s that adds a violation at %s is refused with the advice', (host, place, call) => {
    const { repo, reason } = reasonFor(host, call);
    expect(reason).toMatch(/Parse it instead\. \(the constraint no-eval/);
    expect(reason).toContain(place);
    expect(reason).not.toContain('eval(old)');
    expect(repo.json('constraint', 'show', 'no-eval').stops.edits).toBe(1);
  });

  test.each([
    ['leaves an old violation', 'claude', ['Edit', replacing('one', 'two two')]],
    ['writes it again', 'claude', ['Write', { file_path: 'src/a.ts', content: 'eval(old)\nmore\n' }]],
    ['is out of scope', 'claude', ['Write', { file_path: '../src/a.ts', content: 'eval(x)' }]],
    [
      'moves the file',
      'codex',
      patch('*** Update File: src/a.ts', '*** Move to: src/c.ts', '@@', '-one', '+1', ' eval(old)'),
    ],
  ])('that %s goes through', (_, host, call) => expect(reasonFor(host, call).reason).toBe(null));

  test.each([
    ['it is turned off', { '.agents/assay/config.json': '{"constraints": {"stop_edits": false}}' }],
    ['the index is damaged', { [INDEX]: '{"constraints": [' }],
  ])('goes through if %s', (_, more) => {
    expect(reasonFor('claude', ['Edit', replacing('one', 'eval(x)')], { ...FILES, ...more }).reason).toBe(
      null,
    );
  });

  const write = (repo, path, content = 'eval(x)') =>
    repo.runWith(
      {
        input: JSON.stringify({
          hook_event_name: 'PreToolUse',
          cwd: repo.root,
          tool_name: 'Write',
          tool_input: { file_path: repo.at(path), content },
        }),
      },
      'hook',
    ).stdout;

  test('of a protected file is refused, also through a link and with a waiver', () => {
    const { repo, id } = enforcing({ 'gen/api.ts': '' }, '--protect', 'gen/*', '--companion', 'api.yaml');
    fs.symlinkSync('gen', repo.at('link'));
    expect(write(repo.write({ 'api.yaml': '' }), 'link/api.ts', `// assay-allow ${id}`)).toMatch(
      /deny.*Keep it tidy.*learnings\/rule\.md/,
    );
  });

  test('runs no command, and waits for no companion', () => {
    const { repo } = enforcing({}, '--command', 'touch ran');
    repo.run('constraint', 'check', '--trust-commands');
    repo.remove('ran');
    expect([write(repo, 'a.ts'), repo.has('ran')]).toEqual(['', false]);
    expect(write(enforcing({}, '--pair', '*.ts', '--companion', 'NEWS').repo, 'a.ts')).toBe('');
  });

  test('meets the store of its package in a monorepo', () => {
    const repo = repository(
      Object.fromEntries(Object.entries(FILES).map(([path, text]) => [`pkg/a/${path}`, text])),
    );
    expect(write(repo, 'pkg/a/src/b.ts')).toContain('deny');
  });
});

describe('a commit is checked, or doctor says that it is not', () => {
  const warningsOf = (repo, ...more) => repo.json('doctor', ...more).warnings.join('\n');
  const setUp = () => {
    const repo = repository(FILES);
    repo.commit();
    repo.json('init', '--yes');
    return repo;
  };

  test('with a PATH that has neither Node nor assay', () => {
    const repo = setUp();
    repo.write({ 'src/b.ts': 'eval(x)' }).git('add', '--all');
    const folder = scratchFolder();
    for (const name of ['git', 'ls'])
      fs.symlinkSync(execFileSync('which', [name], { encoding: 'utf8' }).trim(), `${folder}/${name}`);
    const { status, stderr } = spawnSync(
      'git',
      ['-c', 'user.name=a', '-c', 'user.email=a@example.com', 'commit', '-m', 'x'],
      {
        cwd: repo.root,
        env: { ...process.env, PATH: folder },
        encoding: 'utf8',
      },
    );
    expect([status, warningsOf(repo)]).toEqual([1, '']);
    expect(stderr).toContain('Parse it instead');
  });

  test('with a hook of the first release, which init renews', () => {
    const repo = setUp();
    const [start, mark] = repo.read('.git/hooks/pre-commit').split('\n');
    repo.write({
      '.git/hooks/pre-commit': `${start}\n${mark}\nif ! command -v assay >/dev/null; then\n  exit 0\nfi\nexec assay constraint check --staged\n`,
    });
    expect(warningsOf(repo)).toContain('git GUI');
    repo.json('init', '--yes');
    expect(warningsOf(repo)).toBe('');
  });

  test('with core.hooksPath set afterwards', () => {
    const repo = setUp();
    repo.git('config', 'core.hooksPath', 'hooks');
    expect(warningsOf(repo)).toMatch(
      /core\.hooksPath.*Add `assay constraint check --staged` to hooks\/pre-commit/,
    );
    repo.write({ 'hooks/pre-commit': 'assay constraint check --staged\n' });
    expect(warningsOf(repo)).toContain('not executable');
    fs.chmodSync(repo.at('hooks/pre-commit'), 0o755);
    expect(warningsOf(repo)).toBe('');
  });

  test('with the store in a package', () => {
    const repo = setUp();
    repository(FILES, repo.at('pkg/a'));
    expect(warningsOf(repo, '--root', 'pkg/a')).toContain('constraint check --staged --root pkg/a');
  });
});

describe('the file that is judged', () => {
  test.each([true, false])(
    'is the one in a worktree within the root (constraints committed: %s)',
    (isCommitted) => {
      const { repo } = enforcing({}, '--forbid', 'eval(', '--exclude', 'scripts/*');
      repo.git(
        'worktree',
        'add',
        '--quiet',
        '--detach',
        '.claude/worktrees/fix',
        isCommitted ? 'HEAD' : 'HEAD~',
      );
      const answerFor = (path) =>
        spawnSync(process.execPath, [BIN, 'hook'], {
          encoding: 'utf8',
          input: JSON.stringify({
            hook_event_name: 'PreToolUse',
            cwd: repo.root,
            tool_input: { file_path: `.claude/worktrees/fix/${path}`, content: 'eval(a)' },
          }),
        }).stdout;
      expect(answerFor('scripts/report.js')).toBe('');
      expect(answerFor('src/report.js').match(/ src\/report\.js:1/g)).toHaveLength(1);
    },
  );

  test('is the one to which Gemini completes a name', () => {
    const edit = ['replace', { ...replacing('two', 'eval(x)'), file_path: 'a.ts' }];
    expect(reasonFor('gemini', edit).reason).toContain('src/a.ts:3');
  });

  test('is the one that an indented header names, unless that line is in a hunk', () => {
    expect(reasonFor('codex', patch('  *** Add File: src/b.ts', '+eval(x)')).reason).toContain('src/b.ts:1');
    const quoting = patch('*** Update File: notes.txt', '@@', ' *** Add File: src/b.ts', '+eval(x)');
    expect(reasonFor('codex', quoting).reason).toBeNull();
  });
});

test.each([
  ['{"review":{"required":true}}'],
  ['{"review":{"required":true},"constraints":{"stop_edits":false}}'],
])('without any constraint, an agent cannot switch off the review in %s', (config) => {
  const file_path = '.agents/assay/config.json';
  const edit = ['Edit', { file_path, old_string: 'true', new_string: 'false' }];
  expect(reasonFor('claude', edit, { [file_path]: config }).reason).toContain('only a person may switch off');
});

test('a damaged finding does not let an edit through', () => {
  const { repo, id } = enforcing({}, '--forbid', 'eval(');
  const files = { [INDEX]: repo.read(INDEX), [`.agents/findings/${id}.md`]: '---\nid: x\n' };
  expect(reasonFor('claude', ['Write', { file_path: 'a.ts', content: 'eval(x)' }], files).reason).toContain(
    'a.ts:1',
  );
});
