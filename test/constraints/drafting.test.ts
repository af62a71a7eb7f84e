import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { parseConstraint } from '../../src/model/constraints/constraint.ts';
import { suggestForm } from '../../src/rules/constraints/advice.ts';
import { constraintJson, constraints, entry, INDEX, lesson } from '../support/builders.ts';
import { DIALOG, KEY } from '../support/keys.ts';
import { repository } from '../support/repository.ts';
import { openLibrary } from '../support/terminal.ts';
import { statuses } from './fixtures.ts';

const RULE = 'Never call `eval()` in `src/*.ts`.';
const PROVEN = {
  maturity: 'established',
  utility: 0.7,
  reward_count: 3,
  tier: 'gold',
  score: 0.9,
  verification: '{"tests_passed": true}',
  tags: '[constraint]',
};
const proven = (changes = {}, body = RULE) =>
  lesson('rule', body, {
    fields: Object.entries({ ...PROVEN, ...changes })
      .map((pair) => pair.join(': '))
      .join('\n'),
  });

describe('drafting', () => {
  test.each([
    ['never call `x()` in `src/*.py`', { kind: 'forbid', pattern: 'x(\n.x(', globs: 'src/*.py' }],
    [
      'Do not call Date.now() under src/rides/.',
      { kind: 'forbid', pattern: 'Date.now(', globs: 'src/rides/*' },
    ],
    [
      'Use `Cents.parse` instead of `parseFloat(...)`.',
      { kind: 'forbid', pattern: 'parseFloat(', globs: '' },
    ],
    [
      'Scripts in `bin/**/*.sh` must start with `set -e`.',
      { kind: 'require', pattern: 'set -e', globs: 'bin/*.sh' },
    ],
    ['Always run `make lint` before pushing.', { kind: 'command', command: 'make lint' }],
    ['Leave no `console.log` in `src/`.', { pattern: 'console.log', globs: 'src/*' }],
    ['Components never import from `web/bindings/`.', { pattern: 'web/bindings/', globs: '' }],
    ['`gen/` — auto-generated (never edit)', { kind: 'protect', pattern: 'gen/*' }],
    ['Never deploy without `--dry-run` first.', { pattern: '' }],
    ['Never run `rm` without a path.', { pattern: '' }],
    ['Never call `eval()` except in `tests/*.js`.', { pattern: 'eval(', globs: '', exclude: 'tests/*.js' }],
    ['Never call `eval()` except when you must.', { pattern: '' }],
    ['Format with `ruff`, not `black`.', { kind: 'forbid-command', pattern: 'black\nuv run black' }],
    ['Prefer `pathlib.Path` over `os.path`.', { pattern: 'os.path', syntax: 'exact text' }],
    ['Do not use `a.b`, `c.d()` or `E`; use `f`.', { pattern: 'a.b\nc.d(' }],
    ['`src/worker.ts` is a service worker: no `window`.', { globs: 'src/worker.ts' }],
    ['`ruff format --check` must pass.', { kind: 'command', command: 'ruff format --check' }],
    ['The key is `a`, which is not `null` there.', { pattern: '' }],
    [
      '`gen/api.ts` is generated from `api.yaml`. Never edit it by hand.',
      { kind: 'protect', pattern: 'gen/api.ts', companion: 'api.yaml' },
    ],
    [
      'Never edit `package-lock.json` by hand.',
      { kind: 'protect', pattern: '?(*/)package-lock.json', companion: '*package.json' },
    ],
    ['Always run `npm publish` after tagging.', { command: '' }],
    ["Don't forget `await` here.", { pattern: '' }],
  ])('%s', (body, form) => expect(suggestForm({ title: 'T', body })).toMatchObject(form));

  test('curate drafts from a proven lesson once, and never again after it is retired', () => {
    const repo = repository(proven());
    const [{ id }] = repo.json('curate').drafted;
    expect(repo.readJson(INDEX).constraints.map(parseConstraint)).toMatchObject([
      { status: 'draft', detector: { pattern: 'eval(' }, appliesTo: { path_globs: ['src/*.ts'] } },
    ]);
    expect(repo.json('curate').steps).toEqual([]);
    repo.json('constraint', 'retire', id);
    expect(repo.json('curate', 'constrain').steps).toEqual([]);
  });

  test.each([
    [{ maturity: 'candidate' }, 'more helpful feedback'],
    [{ utility: 0.69 }, 'utility .70'],
    [{ reward_count: 2 }, '3 feedback'],
    [{ tier: 'silver' }, 'gold'],
    [{ verification: '{"tests_passed": null}' }, 'passed tests'],
    [{ tags: '[git]' }, 'the tag'],
  ])('%j is not enough, and the lesson says so', (changes, lack) => {
    const repo = repository(proven(changes));
    expect(repo.json('curate', 'constrain').drafted).toEqual([]);
    expect(repo.run('library', 'show', 'rule').stdout).toContain(`it needs ${lack}`);
  });

  test('a fresh entry that reads like a rule is offered, and its draft is not served to agents', () => {
    const tagged = (actionability) => ({
      body: RULE,
      index: { topics: ['constraint'] },
      scoring_result: { raw_score: 0.6, rubric: { actionability } },
    });
    const repo = repository({ ...entry('a', tagged(0.8)), ...entry('b', tagged(0.79)) });
    expect(repo.json('curate', 'constrain').offered).toMatchObject([{ id: 'a' }]);
    repo.json('constraint', 'draft', 'a');
    expect(repo.json('context', 'assemble').selected).toEqual([]);
  });

  test('a lesson that suggests nothing gives a placeholder, which an edit makes fit to activate', () => {
    const repo = repository(lesson('vague'));
    const before = repo.bytes();
    const [{ id }] = repo.json('constraint', 'draft', 'vague').items;
    expect(repo.run('constraint', 'activate', id).stderr).toContain('placeholder');
    expect(repo.run('constraint', 'edit', id, '--command', 'a | b').stderr).toContain('without a shell');
    for (const glob of ['./src/*', 'src/', '*.{js,ts}'])
      expect(repo.run('constraint', 'edit', id, '--forbid', 'x', '--glob', glob).stderr).toContain(glob);
    repo.json('constraint', 'edit', id, '--require', 'SPDX', '--language', 'go');
    repo.json('constraint', 'activate', id);
    expect(repo.read(`.agents/findings/${id}.md`)).toContain('"pattern":"SPDX"');
    expect(repo.read(`.agents/constraints/${id}.sh`)).toMatch(/Lifecycle: active[\s\S]*SPDX/);
    for (let n = 0; n < 3; n++) repo.json('undo');
    expect(repo.bytes()).toEqual(before);
  });

  test("a lesson's text never becomes shell code", () => {
    const repo = repository(lesson('a'));
    const text = 'x\ntouch ran\r touch ran\u2028$(touch ran) `touch ran` \\';
    const [{ id }] = repo.json(
      'constraint',
      'draft',
      'a',
      '--forbid',
      text,
      '--title',
      text,
      '--message',
      text,
    ).items;
    repo.json('constraint', 'edit', id, '--message', `$& ${text}`);
    const path = `.agents/constraints/${id}.sh`;
    expect(
      repo
        .read(path)
        .split(/[\r\n]/)
        .filter((line) => !line.startsWith('#')),
    ).toEqual(['exit 0', '']);
    execFileSync('bash', [path], { cwd: repo.root });
    expect(repo.has('ran')).toBe(false);
  });

  test('on screen, the form is prefilled, checked and tried as it is typed', async () => {
    const repo = repository(lesson('rule', RULE));
    repo.commit({ 'src/a.ts': 'eval(1)\nexec(2)\n' });
    const app = await openLibrary(repo);
    await app.do('draft-constraint').sees('src/a.ts:1 eval(1)');
    await app.do(DIALOG.clearLine).sees('Type what to look for');
    await app.do(KEY.enter).sees('was not saved');
    await app.type('exec(').sees(/\[added lines only\].*1 old one may stay.*src\/a.ts:2 exec\(2\)/);
    await app.type('3').sees(/\[whole files\].*no hit in 1 file/);
    await app.do(KEY.backspace, DIALOG.nextField, DIALOG.nextChoice).sees('missing closing )');
    await app.do(DIALOG.nextChoice).sees('[added lines only]');
    await app.do(DIALOG.nextField, DIALOG.nextChoice).sees(/\[whole files\].*1 hit in/);
    await app.do(KEY.enter).sees(/\[Draft 1\].*Would have blocked the last commit/);
    await app.do('activate', DIALOG.yes).sees('Activated');
    expect(repo.readJson(INDEX).constraints.map(parseConstraint)).toMatchObject([
      { status: 'active', detector: { pattern: 'exec(' } },
    ]);
  });
});

describe('upkeep', () => {
  test('rejecting the source retires its constraint, also after a promotion, in one undo step', () => {
    const repo = repository(entry('a', { body: RULE, tier: 'gold' }));
    const [{ id }] = repo.json('constraint', 'draft', 'a').items;
    repo.json('constraint', 'activate', id);
    repo.json('pool', 'promote', 'a');
    const before = repo.bytes();
    expect(repo.json('pool', 'reject', 'learnings/2026-06-15-a', '--reason', 'wrong').summary).toContain(
      'retired 1 constraint',
    );
    expect(statuses(repo)).toEqual({ [id]: 'retired' });
    repo.json('undo');
    expect(repo.bytes()).toEqual(before);
  });

  test('the 51st retires the oldest of lowest utility, after showing it', () => {
    const rules = Array.from({ length: 49 }, (_, n) =>
      constraintJson(`c${n}`, {
        status: 'active',
        compiled_at: n === 7 ? '2026-05-01' : n === 3 ? '2026-01-01' : '2026-06-01',
        source: `.agents/learnings/${n === 7 || n === 5 ? 'weak' : 'none'}.md`,
      }),
    );
    const repo = repository({
      ...constraints(...rules, constraintJson('fiftieth'), constraintJson('more')),
      ...lesson('weak', 'Text.', { fields: 'utility: 0.4' }),
    });
    repo.json('constraint', 'activate', 'fiftieth');
    expect(repo.run('constraint', 'activate', 'more')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('retires "Rule c7"'),
    });
    repo.json('constraint', 'activate', 'more', '--yes');
    expect(Object.entries(statuses(repo)).filter(([, status]) => status !== 'active')).toEqual([
      ['c7', 'retired'],
    ]);
  });

  test('those over 90 days old come up for review, until someone says that they hold', () => {
    const aged = (id, time, status = 'active') =>
      constraintJson(id, { status, compiled_at: `2026-03-17T${time}Z` });
    const repo = repository(
      constraints(aged('old', '11:59:59'), aged('young', '12:00:00'), aged('gone', '00:00:00', 'retired')),
    );
    expect(repo.json('constraint', 'review').items).toMatchObject([{ id: 'old' }]);
    repo.json('constraint', 'review', 'old');
    expect(repo.json('constraint', 'review').items).toEqual([]);
  });
});

test('an entry that a new score discards takes its constraint along', () => {
  const repo = repository(entry('weak', { title: 'Be careful', body: 'Be careful.' }));
  repo.json('constraint', 'draft', 'weak', '--forbid', 'eval(');
  expect(repo.json('curate', 'score', '--rescore').discarded).toHaveLength(1);
  expect(repo.json('constraint', 'list').items).toMatchObject([{ status: 'retired' }]);
});

test("a placeholder's message does not outlive it", () => {
  const detector = {
    kind: 'content_pattern',
    pattern: '__manual_review_required__',
    message: 'Replace this.',
  };
  const repo = repository(constraints(constraintJson('rule', { detector })));
  repo.json('constraint', 'edit', 'rule', '--forbid', 'eval(');
  expect(repo.readJson(INDEX).constraints[0].detector).toEqual({
    kind: 'content_pattern',
    mode: 'must_not_contain',
    pattern: 'eval(',
  });
});

test('the form shows its lesson, and does not open on an error', async () => {
  const app = await openLibrary(repository(lesson('a', 'Fares drift when they are rounded twice.')), {
    columns: 80,
    rows: 24,
  });
  await app
    .do('draft-constraint')
    .sees(/The lesson.*Fares drift when.*Draft a constraint.*shows here as you type/);
  expect(app.prose()).not.toContain('Not valid');
});
