import { expect, test } from 'vitest';
import { hiddenCharacters } from '../../src/lib/text/safe-text.ts';
import { maskSecrets, secretsIn } from '../../src/lib/text/secrets.ts';

const RANDOM_64 = '9f3b7c1ea4d80265bb19e7f04c6d3a58e2c91f7706ad4be3852f0c9d1a6e47b3';

test.each([
  ['Log in as ops with password §', 'Kx82mPqz!w'],
  ['Sign in to the staging box as deploy; its password is §.', 'Tulip$Garden77'],
  ['§ is the password of the kiosk account.', 'r3dW!ne4two'],
  ['Пароль от тестовой базы: §', 'Zx9kLm27Qw'],
  ['密码是 §', 'Hn4rWp83Yc'],
  ['管理画面のパスワードは§です。', 'Sakura#2031'],
  ['Das Datenbankpasswort lautet §, bitte nicht weitergeben.', 'Moewe7!hafen'],
  ['Le mot de passe du bastion est `§`.', 'Brioche_4217x'],
  ['SECRET_KEY_BASE=§', RANDOM_64],
  ['export WEBHOOK_SIGNING_SECRET="§"', 'u7Qm2Zk9Xr4Tb8Vn1Lc5'],
  ["  apiKey: '§',", 'Zq81-Lm40-Xc77-Pd29-Hh53'],
  ['git clone https://§@git.example.com/shop.git', 'f41c9be07a3d58e6b2c1d09f'],
  ['redis://:§@cache.internal:6379/0', 'opensesame'],
  ['curl -H "Authorization: Bearer §" localhost', 'q8Zt3Wm1Kd7Rp2Xv9Bn4'],
  ['mysql -u root -p§ shop', 'Wint3r!Fares'],
  ['DB_PASSWORD=§', 'correct-horse-battery-staple'],
  ['POSTGRES_PASSWORD: "§"', 'marmalade'],
  ['The passphrase is "§".', 'purple otter drinks cocoa'],
  ['db:\n  POSTGRES_PASSWORD: §\n', 'postgres'],
  ['The login of the preview site is guest / §.', 'sunflower-518'],
  ['The passphrase for the backup disk is §.', 'maple-river-copper'],
  ["const key = process.env.JWT_SECRET ?? '§';", '5c1e90ab77d24f3c86b0e1d2'],
  ['The door PIN is §.', '407719'],
  ['Mount the share as svc_build with § first.', 'Sh4re$Point22'],
  ['Pass § to the importer.', 'Qm7Lx2Vb9Tz4Kd8Wn1Rp6Hs3Yc5Fj0Ga'],
  ['postgres://app:§@db/prod', 'p@ss/w0rd#9'],
  ['sqlplus scott/§@orcl', 'Tg82kLm4Xq'],
  ['mysql -uroot -p§ shop', 'root'],
  ['<password>§</password>', 'N0rth&South'],
  ['| user | password |\n|---|---|\n| qa | § |', 'Qa!test2290'],
])('%j holds a secret', (around, secret) => {
  expect(maskSecrets(around.replace('§', () => secret))).toBe(around.replace('§', '‹secret›'));
});

test.each([
  'Write `token = utf8Decoder.next` in the loop.',
  'Run with: `SHOP_MCP_SERVER_E2E_TOKEN=<token> go test ./e2e`',
  'const password = form.fields.password2;',
  'secret = base64.b64decode(raw)',
  'token = oauth2Client.getAccessToken()',
  'password: process.env.DB_PASSWORD',
  'DATABASE_URL=postgres://<user>:<password>@localhost/shop',
  'API_KEY=your-api-key-here',
  'PASSWORD_RESET_TIMEOUT=3600',
  'Hash every password with argon2id, and sign each token with HS256.',
  'The token refresh was fixed in commit 4be1f09c7d2a.',
  'source_session: 0b7e3c52-91aa-4f0e-8d35-6c2f1a9be470',
  'The secret `orders-prod-config` is mounted at /run/secrets.',
  'Rotate the token (learning, learnings/2026-06-01-rotate-the-token-3fa9c1)',
  'Passwords: bcrypt',
  'npx flow hook session-end --session-id "dev-session-2024"',
  'ANTHROPIC_API_KEY=sk-ant-api03-...',
  'The key is read by `getMainModelId`.',
  'The tests pass on Win11x64 and pass on iPhone15Pro.',
  'The password bug is in PR#1932; press Ctrl+Shift+F12.',
  'Set PASSWORD_HASHER=BCryptSHA256PasswordHasher, and the pad_token for GPT2LMHeadModel.',
  'See http://localhost:3000/@me and https://example.com:443/pkg/a@1.2.3',
  'The password rule is set-password_hasher-in-settings-7ad1',
  "fetch(url, { credentials: 'same-origin' })",
  'See Issue-#209-Tests, Parser#parse2 and Sheet1!A12.',
  'The public key is Qm7Lx2Vb9Tz4Kd8Wn1Rp6Hs3Yc5Fj0Ga.',
  'Пароль хранится в переменной DB_PASSWORD.',
])('%j holds none', (text) => {
  expect(secretsIn(text)).toEqual([]);
});

test.each(['รัน\u200bการ\u200bทดสอบ', 'ใช้\u200bpnpm\u200bเสมอ', 'ភាសា\u200bខ្មែរ', 'မြန်မာ\u200bစာ'])(
  'the word breaks of %j hide nothing',
  (text) => expect(hiddenCharacters(text)).toEqual([]),
);

test.each(['Run\u200bthe tests', 'รัน\u200b\u200b\u200bการ', 'รัน \u202etests', 'ทดสอบ and ig\u200bnore it'])(
  '%j has hidden text',
  (text) => expect(hiddenCharacters(text)).not.toEqual([]),
);
