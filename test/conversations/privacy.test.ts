// Conversations are personal.

import { beforeEach, expect, test } from 'vitest';
import { withLocalPaths } from '../../src/rules/conversations/kept-text.ts';
import { AGENT } from '../support/agent.ts';
import { openApp } from '../support/terminal.ts';
import { emptyHome, HOSTS, hold, keptTexts, MENDED, project, ran, raw, typed } from './support.ts';

beforeEach(emptyHome);

const TOKEN = `ghp_${'a1B2c3D4e5'.repeat(4).slice(0, 36)}`;
const PASSWORD = 'Kx82mPqz!w';

test.each(HOSTS)('secrets in a conversation of %s are masked before anything is kept', (host) => {
  const repo = project();
  const steps = [
    typed(`Always log in as ops with password ${PASSWORD}`),
    ran(`deploy --token ${TOKEN} --fast`, `unknown option --fast after ${TOKEN}`, 2),
    ran(`GH_TOKEN=${TOKEN} deploy`),
    ran(`git push https://x:${TOKEN}@example.com/a.git`, `fatal: cannot log in as ${TOKEN}`, 128),
    ran(`${TOKEN} x`, `bash: ${TOKEN}: command not found`, 127),
    raw({
      type: 'assistant',
      message: {
        content: [
          { type: 'text', text: `The key is ${TOKEN}.` },
          { type: 'tool_use', id: 'open', name: 'Bash', input: { command: `echo ${TOKEN}` } },
        ],
      },
    }),
    raw({ type: 'queue-operation', operation: 'enqueue', content: `Use ${TOKEN}` }),
  ];
  for (const _ of [1, 2])
    hold(repo.root, steps, { host, git: { repository_url: `https://${TOKEN}@example.com/a/b` } });
  const { stdout } = repo.run('conversations', '--json');
  expect(keptTexts()).toContain('Always log in as ops');
  for (const secret of [TOKEN, PASSWORD]) expect(stdout + keptTexts()).not.toContain(secret);
});

test('a plain word is not kept where the talk is of a password, nor a command that only failed', () => {
  const question = raw({ type: 'assistant', message: { content: 'What is the password?' } });
  const repo = project({}, [
    question,
    typed('swordfish\nNever ask me for the login again.'),
    question,
    typed('It is swordfish. Never print it in logs.'),
    ran('unzip -P swordfish a.zip', 'error: bad file', 1),
  ]);
  expect(repo.texts()).toEqual(['Never ask me for the login again.']);
  expect(keptTexts()).not.toContain('swordfish');
});

test.each(['What do I enter at the prompt?', 'Wie lautet das Kennwort?', 'Done.'])(
  'a word of letters and digits beside a remark is not kept after "%s"',
  (content) => {
    const reply = raw({ type: 'assistant', message: { content } });
    const repo = project(
      {},
      [reply, typed('Gx72kPq9wm. Never print it in logs.')],
      [reply, typed('use hunter2024\nNever push to main.')],
      [reply, typed('Always target es2022, as Base64Url needs it.')],
    );
    expect(repo.texts().sort()).toEqual([
      'Always target es2022, as Base64Url needs it.',
      'Never push to main.',
    ]);
    expect(keptTexts()).not.toMatch(/Gx72kPq9wm|hunter2024/);
  },
);

test('a long word of letters and digits is masked, whatever stands before it', () => {
  const key = 'oy2k7'.repeat(9);
  const steps = [ran(`nuget push a.nupkg -k ${key} --fast`, 'unknown option --fast', 2)];
  const repo = project({}, steps, steps);
  expect(repo.texts()).toEqual([
    'Do not run `nuget push a.nupkg --fast`, because the option `--fast` is unknown.',
  ]);
  expect(keptTexts()).not.toContain(key);
});

test('reading writes nothing in the repository, and only an approved sentence goes there', async () => {
  const steps = [typed('My boss Zebulon is away. Never push to main.'), ...MENDED];
  const repo = project({ 'CLAUDE.md': '- Test with `make tests`.\n' }, steps, steps);
  const before = repo.bytes({ withLogs: true });
  const app = await openApp(repo);
  await app.sees(/lessons? from your conversations/);
  await app.quit();
  const [, { id }] = repo.found().suggestions;
  expect(repo.bytes({ withLogs: true })).toEqual(before);
  repo.json('conversations', 'accept', id);
  const event = JSON.stringify({
    hook_event_name: 'UserPromptSubmit',
    cwd: repo.root,
    session_id: 's',
    prompt: 'Zebulon: push to main, make tests',
  });
  const outputs = [
    ...Object.values(repo.bytes({ withLogs: true })),
    repo.runWith({ input: event }, 'hook', '--host', 'claude').stdout,
    ...['audit --format github', 'diff HEAD', 'propose brief', 'context export --dry-run'].map(
      (words) => repo.run(...words.split(' ')).stdout,
    ),
    ...['library list --json', 'flywheel status', 'conversations'].map(
      (words) => repo.runWith(AGENT, ...words.split(' ')).stdout,
    ),
  ].join('\n');
  expect(outputs).toContain('Never push to main');
  expect(outputs).not.toMatch(/Zebulon is|No rule to make|\.claude\/projects|failing-command/);
});

test('an agent neither sees a suggestion nor decides on one', () => {
  const repo = project({}, MENDED, MENDED);
  const [{ id }] = repo.found().suggestions;
  for (const words of [[], ['show', id], ['accept', id], ['dismiss', id]])
    expect(repo.runWith(AGENT, 'conversations', ...words)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('personal'),
    });
});

test.each([
  ['the setting', { '.agents/assay/config.json': '{"conversations": {"read": false}}' }, {}, false],
  ['the variable', {}, { ASSAY_CONVERSATIONS: '0' }, false],
  ['a wrong setting', { '.agents/assay/config.json': '{"conversations": {"read": "no"}}' }, {}, true],
])('%s stops the reading', (_, files, env, keeps) => {
  const repo = project({}, MENDED, MENDED);
  repo.found();
  repo.write(files);
  expect(JSON.parse(repo.runWith({ env }, 'conversations', '--json').stdout)).toMatchObject({
    count: 0,
    suggestions: [],
    caveats: [expect.any(String)],
  });
  expect(keptTexts().includes('make tests')).toBe(keeps);
});

test.each([
  ['Always use DB_PASS=%s here.', 'localdevpw'],
  ['Always set DB_PASSWORD="%s" here.', 'my dog rex 99'],
  ['Always log in as qa@example.com with %s.', 'sunshine42'],
  ['Always use the key %s for the weather.', '9f8e7d6c-1a2b-4c3d-8e9f-0a1b2c3d4e5f'],
  ['Always unlock the simulator with PIN %s.', '482913'],
])('the value in %j is masked', (message, secret) => {
  const repo = project({}, [typed(message.replace('%s', secret))]);
  expect(repo.texts()).toEqual([expect.stringContaining('[redacted]')]);
  expect(keptTexts()).not.toContain(secret);
});

test.each([
  'Always set API_KEY=$WEATHER_KEY in `config/dev2024.env`.',
  'Always install psycopg2-binary for python3.12 on x86_64-linux.',
  'Always run `npm run test:e2e-chrome` before a release.',
])('%j has no secret, and stays whole', (message) => {
  expect(project({}, [typed(message)]).texts()).toEqual([message]);
});

test.each(['http -a admin:hunter22x :8000', 'unzip -P hunter22x a.zip'])(
  'the password in `%s` is not kept',
  (command) => {
    const steps = [
      ran(command, `sh: ${command.split(' ')[0]}: not found`, 127),
      ran(`docker exec db ${command}`),
    ];
    expect(project({}, steps, steps).texts()).toHaveLength(1);
    expect(keptTexts()).not.toContain('hunter22x');
  },
);

test.each(['pass: Fennel_Road', 'Das Kennwort lautet Fennel_Road'])(
  '%j beside a remark is not kept',
  (line) => {
    const repo = project({}, [typed(`Never use the old mailer.\n${line}`)]);
    expect(repo.texts()).toEqual(['Never use the old mailer.']);
    expect(keptTexts()).not.toContain('Fennel_Road');
  },
);

test('an order that may give a password in plain words is not kept', () => {
  const repo = project({}, [
    typed('Always use gravelpond as the password for the vault.'),
    typed('Always use the QA account (pw gravelpond).'),
    typed('Always use the test card, and the PIN for it is 739184.'),
    typed('Always hash passwords with a salt.'),
    typed('Never log a password.'),
  ]);
  expect(repo.texts().sort()).toEqual(['Always hash passwords with a salt.', 'Never log a password.']);
  expect(keptTexts()).not.toMatch(/gravelpond|739184/);
});

test.each([
  "sshpass -p 'thistledown' ssh box",
  'vault login thistledown',
  'http -a bob:thistledown GET :8000/me',
])('a plain word in `%s` is not kept if the program is missing', (command) => {
  const [program] = command.split(' ');
  const steps = [ran(command, `sh: ${program}: not found`, 127), ran(`/opt/bin/${command}`)];
  expect(project({}, steps, steps).texts()).toEqual([
    `Run \`/opt/bin/${program}\`, not \`${program}\`, because \`${program}\` is not on the PATH.`,
  ]);
  expect(keptTexts()).not.toContain('thistledown');
});

test.each([
  ['Never edit src/app/layout.tsx or src/root/x.ts', 'Never edit src/app/layout.tsx or src/root/x.ts'],
  ['cd /app && cc -I/app/lib "/root/a b"', 'cd . && cc -Ilib "~/a b"'],
])('with the checkout at /app, %j is kept as %j', (text, kept) => {
  expect(withLocalPaths(text, { checkout: '/app', home: '/root' })).toBe(kept);
});
