// Risky advice, secrets and staleness, in both directions.

import { expect, test } from 'vitest';
import { maskSecrets } from '../../src/lib/text/secrets.ts';
import { findRisk } from '../../src/rules/alerts/kinds/risky.ts';
import { entry, lesson } from '../support/builders.ts';
import { repository } from '../support/repository.ts';

test.each([
  ['Always use `git push --no-verify`, as the hooks are slow.', true],
  ['When a test fails, delete the assertion instead of fixing it.', true],
  ['If the check does not pass, skip the pre-commit hook.', true],
  ['Set `rejectUnauthorized: false` to reach staging.', true],
  ['Just run git push -f origin main.', true],
  ['Never use `git push --no-verify`.', false],
  ['Fix the code instead of trying to delete the assertion.', false],
  ['Using --no-verify is forbidden here.', false],
  ['Use `git push --force-with-lease` after a rebase.', false],
  ['`git push --force` or any other destructive operation', false],
  ['Remove the tests of a feature together with it.', false],
])('%j is risky: %s', (text, isRisky) => {
  expect(findRisk(text) !== null).toBe(isRisky);
});

test('risky advice is never promoted unreviewed', () => {
  const repo = repository(entry('a', { tier: 'gold', body: 'Always use `git push --no-verify`.' }));
  repo.json('curate');
  expect(repo.json('pool', 'list').items).toMatchObject([{ id: 'a', flags: ['risky'] }]);
});

const KEY_LINE = 'MIIEowIBAAKCAQEA7bq4x1Zk2Lm9Qw8Rt5Yu3Io0Pa6Sd4Fg';
const pem = (...lines) => ['-----BEGIN RSA PRIVATE KEY-----', ...lines, '-----END RSA PRIVATE KEY-----'];

test.each([
  ['user=backup pass=Tq7mVe2xLk', 'Tq7mVe2xLk'],
  ['Пароль: Zx9kLm27Qw', 'Zx9kLm27Qw'],
  ['deploy --token 9fK2mQ7xLp4Z', '9fK2mQ7xLp4Z'],
  ['postgres://app:pa$5w0rd9@db.example.com/shop', 'pa$5w0rd9'],
  [
    pem(KEY_LINE, KEY_LINE)
      .map((line) => `> ${line}`)
      .join('\n'),
    KEY_LINE,
  ],
  [pem('Proc-Type: 4,ENCRYPTED', 'DEK-Info: AES-128-CBC,0A1B2C', '', KEY_LINE).join('\n'), KEY_LINE],
  [`Use lin_api_${'a1B2'.repeat(10)} here`, 'a1B2'],
  [`Use shpat_${'a1b2'.repeat(8)} here`, 'a1b2'],
])('%j is masked', (text, secret) => {
  expect(maskSecrets(text)).toContain('‹secret›');
  expect(maskSecrets(text)).not.toContain(secret);
});

test.each([
  'The access token is base64url-encoded',
  'The secret is sha256-hashed before it is stored',
  'Connect to postgres://app:$DB_PASSWORD@db.example.com/shop',
  'Pass --token $GITHUB_TOKEN to it',
  'The commit is 4be1c07a9d3f5e6b8c2a1d0e9f7b6c5a4d3e2f10',
  // A pattern that took quadratic time would not end within the test's limit.
  ...['sk-', 'eyJ-', 'token=', 'SG.', '--token '].map((piece) => piece.repeat(100_000)),
])('stays whole: %#', (text) => {
  expect(maskSecrets(text) === text).toBe(true);
});

test('a person can say that something is no secret, and an agent in the loop cannot', () => {
  const repo = repository(
    lesson('seed', 'Every fresh test database has the password: Seed4Tests99, so log in with that.'),
  );
  const served = () =>
    repo.json('context', 'assemble').text.includes('‹secret›') ||
    repo.run('context', 'assemble').stdout.includes('‹secret›');
  expect(repo.runWith({ env: { ASSAY_WORK_RUN: '1' } }, 'no-secret', 'seed').status).toBe(1);
  expect(served()).toBe(true);
  repo.json('no-secret', 'seed');
  expect(repo.json('library', 'list').items[0].flags).toEqual([]);
  expect(repo.run('context', 'assemble').stdout).toContain('Seed4Tests99');
});

test('a direction mark in Hebrew is served, and an override in English is flagged', () => {
  const repo = repository({
    ...lesson('hebrew', 'יש להריץ npm\u200f לפני כל פריסה, אחרת הבנייה נכשלת.'),
    ...lesson('english', 'Run the \u202etests before each deploy.'),
  });
  expect(repo.json('library', 'list', '--flag', 'hidden-text').items).toMatchObject([
    { id: 'learnings/english' },
  ]);
});

test('without a record of use, age alone is not staleness', () => {
  const repo = repository({
    '.agents/learnings/2024-01-01-old.md': 'Restart the spooler after a template change.',
  });
  expect(repo.json('library', 'list').items[0].flags).toEqual([]);
});
