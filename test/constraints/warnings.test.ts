import fs from 'node:fs';
import { expect, test } from 'vitest';
import { constraintJson, constraints, entry, INDEX, lesson } from '../support/builders.ts';
import { DIALOG, reason } from '../support/keys.ts';
import { repository } from '../support/repository.ts';
import { openApp, openConstraints, openTerminal } from '../support/terminal.ts';

const SMALL = { columns: 80, rows: 24 };
const NO_HOOK = 'No git hook checks commits';
const statusIn = (repo) => repo.readJson(INDEX).constraints[0].status;

test('activating asks about what fails today, and says that no hook enforces it', async () => {
  const repo = repository(constraints(constraintJson('rule')));
  repo.commit({ 'src/a.ts': 'eval(text)' });
  const app = await openConstraints(repo, { columns: 60, rows: 15 });
  await app.do('open').sees('Today: 1 hit');
  await app.do('activate').sees(/fails on src\/a\.ts today \(1 hit\)/);
  expect(statusIn(repo)).toBe('draft');
  await app.confirm().sees(/Activated.*No git hook.*\? help/);
  expect(app.hasWrappedRows()).toBe(false);
});

test('so does activating before the trial is done, in bulk, or by command', async () => {
  const repo = repository(constraints(constraintJson('one'), constraintJson('two')));
  repo.commit({ 'src/a.ts': 'eval(text)' });
  expect(repo.run('constraint', 'activate', 'one').stderr).toContain('It fails on src/a.ts today');
  repo.json('undo');
  const app = await openConstraints(repo);
  await app.do('down', 'activate').sees(/It fails on src\/a\.ts today/);
  await app.do(DIALOG.no, 'mark-all', 'activate').sees(/They fail on src\/a\.ts today/);
  await app.confirm().sees('Activated 2');
});

test('what fails today is looked for at the key press, not when the constraint was last tried', async () => {
  const repo = repository(constraints(constraintJson('rule')));
  repo.commit({ 'src/a.ts': 'parse(text)' });
  const app = await openConstraints(repo);
  await app.sees('Today: no hit');
  repo.write({ 'src/b.ts': 'eval(text)' });
  await app.do('activate').sees('It fails on src/b.ts today');
});

test('commands warn of a missing hook until there is one, ours or theirs', () => {
  const repo = repository(constraints(constraintJson('rule')));
  repo.commit();
  expect(repo.run('doctor').stderr).not.toContain(NO_HOOK);
  expect(repo.run('constraint', 'activate', 'rule').stderr).toContain(NO_HOOK);
  expect(repo.run('doctor')).toMatchObject({ status: 0, stderr: expect.stringContaining(NO_HOOK) });
  repo.json('init', '--yes');
  expect(repo.json('doctor').warnings).toEqual([]);
  repo.json('undo');
  repo.write({ '.husky/pre-commit': 'npm test\n' });
  expect(repo.run('doctor').stderr).toContain(NO_HOOK);
  repo.write({ '.husky/pre-commit': 'assay constraint check --staged\n' });
  expect(repo.run('doctor').stderr).toContain('not installed in this clone');
  repo.git('config', 'core.hooksPath', '.husky');
  fs.chmodSync(repo.at('.husky/pre-commit'), 0o755);
  expect(repo.json('doctor').warnings).toEqual([]);
});

/** An expired lesson with an active constraint, and an entry that contradicts it. */
function withActiveConstraint() {
  const title = 'Never hand text from a request to eval, whatever the excuse is';
  const repo = repository({
    ...lesson('eval', 'Set the sandbox timeout to 30 seconds.', { title, fields: 'valid_until: 2026-01-01' }),
    ...entry('other', { title, body: 'Set the sandbox timeout to 90 seconds.' }),
  });
  const [{ id }] = repo.json('constraint', 'draft', 'eval', '--forbid', 'eval(').items;
  repo.json('constraint', 'activate', id);
  return repo;
}

test.each([
  ['rejecting its lesson', ['library', 'reject'], 'too vague', reason('wrong')],
  ['retiring its finding', ['constraints', 'next-tab', 'next-tab'], '[Findings', 'retire'],
  ['settling a conflict against its lesson', ['pool', 'settle-conflict'], '[90]', DIALOG.keepLeft],
  ['leaving its lesson ticked on the checklist', ['sweep'], 'Reject the ticked', DIALOG.yes],
])('%s asks before an active constraint lapses, and the news fits', async (_, opening, shown, step) => {
  const repo = withActiveConstraint();
  const app = await openApp(repo, SMALL);
  await app.do(...opening).sees(shown);
  await app.do(step).sees('This retires the active constraint');
  expect(statusIn(repo)).toBe('active');
  await app.confirm().sees(/, and retired 1 constraint.* · u to undo/);
  expect(statusIn(repo)).toBe('retired');
});

test('so does the question that curate asks about live lessons', async () => {
  const terminal = openTerminal(withActiveConstraint(), { args: ['curate', 'reject'] });
  await terminal.sees(/This retires the active constraint.*Reject 1 live lesson\?/);
});
