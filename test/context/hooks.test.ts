import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { lesson } from '../support/builders.ts';
import { installed, LESSONS, SETTINGS } from '../support/hook.ts';
import { KEY } from '../support/keys.ts';
import { lessonMaker } from '../support/made-up-lessons.js';
import { indexFilesOf, repository } from '../support/repository.ts';
import { openApp, openTerminal } from '../support/terminal.ts';
import { SILVER } from '../support/texts.ts';

const CITATIONS = '.agents/ao/citations.jsonl';

describe('init', () => {
  const theirs = {
    [SETTINGS]:
      '{\n\t"model": "x",\n\t"hooks": {\n\t\t"SessionStart": [{"hooks": [{"type": "command", "command": "./mine.sh && assay hook"}]}]\n\t}\n}\n',
    'AGENTS.md': '# Mine',
  };

  test('previews, merges, is idempotent and can be undone', () => {
    const repo = repository(theirs);
    expect(repo.run('init')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/settings\.json: run .*AGENTS\.md: add.*assay add.*--yes/s),
    });
    expect(repo.bytes()).toEqual(theirs);
    repo.json('init', '--yes');
    expect(repo.readJson(SETTINGS)).toMatchObject({
      model: 'x',
      hooks: {
        SessionStart: [{ hooks: [{ command: './mine.sh && assay hook' }] }],
        UserPromptSubmit: [{ hooks: [{ timeout: 10 }] }],
      },
    });
    expect(repo.read('AGENTS.md')).toMatch(/^# Mine\n<!--.*assay feedback/s);
    expect([repo.json('init', '--yes').steps, repo.json('init', '--yes', '--local').steps]).toEqual([[], []]);
    repo.json('undo');
    expect(repo.bytes()).toEqual(theirs);
  });

  test('--remove takes out only what it put in', () => {
    const repo = repository(theirs);
    repo.json('init', '--yes');
    repo.json('init', '--remove', '--yes');
    expect([repo.readJson(SETTINGS), repo.read('AGENTS.md')]).toEqual([
      JSON.parse(theirs[SETTINGS]),
      '# Mine',
    ]);
  });

  test.each([[{}], [{ 'CLAUDE.md': '# Shop\n\n- Keep prices in cents.\n' }]])(
    '--remove leaves nothing behind of any host or export, beside %j',
    (files) => {
      const repo = repository({ ...LESSONS, ...files });
      repo.git('init');
      const before = repo.bytes();
      repo.json(
        'init',
        '--yes',
        ...['claude', 'codex', 'gemini', 'opencode'].flatMap((name) => ['--host', name]),
      );
      repo.json('learn', 'export');
      repo.json('init', '--remove', '--yes');
      expect(repo.bytes()).toEqual(before);
      expect(['.claude', '.codex', '.gemini', '.git/hooks/pre-commit'].filter(repo.has)).toEqual([]);
    },
  );

  test('says so where git ignores the settings, as teammates then get no hook', () => {
    const repo = repository();
    repo.commit({ '.gitignore': '.claude/\n' });
    expect(repo.run('init', '--yes').stderr).toContain(`git ignores ${SETTINGS}, so each teammate`);
  });

  test('asks on a terminal', async () => {
    const repo = repository();
    const terminal = openTerminal(repo, { args: ['init'] });
    await terminal.sees('Require a person');
    await terminal.do(KEY.enter).sees('Go ahead? [y/N]');
    await terminal.submit('y').sees('Installed');
    expect(Object.keys(repo.bytes()).sort()).toEqual([SETTINGS, '.mcp.json', 'CLAUDE.md']);
  });

  test('leaves settings that it cannot read alone', () => {
    const repo = repository({ [SETTINGS]: '{"hooks": ' });
    expect(repo.run('init', '--yes').stderr).toContain('settings.json is not valid JSON');
    expect(repo.bytes()).toEqual({ [SETTINGS]: '{"hooks": ' });
  });
});

describe('the hook', () => {
  test('gives what the prompt needs, once in a conversation, and records it', () => {
    const { repo, ask } = installed();
    expect(ask('why is the firmware telemetry off by one?')).toMatch(
      /^Lessons from.*learnings\/slots.*slot_no/s,
    );
    expect([ask('more on firmware telemetry'), ask('thanks')]).toEqual(['', '']);
    expect(repo.readJson(CITATIONS)).toMatchObject({
      artifact_path: repo.at('.agents/learnings/slots.md'),
      session_id: 's1',
      citation_type: 'retrieved',
      cited_at: '2026-06-15T12:00:00Z',
    });
    expect(repo.read(CITATIONS)).not.toContain('why is');
    expect(ask('firmware telemetry', { session_id: 's2' })).toContain('slot_no');
    expect(repo.json('context', 'deliveries').items).toMatchObject([
      { session: 's2' },
      { session: 's1', items: [{ id: 'learnings/slots' }] },
    ]);
  });

  test('gives again after a compaction or an edit, but not after a resume', () => {
    const { repo, start, ask } = installed();
    expect(start('startup')).toMatch(/totalVat/);
    expect([start('resume'), ask('firmware telemetry')]).toEqual(['', '']);
    expect(start('compact')).toMatch(/totalVat/);
    repo.write(lesson('slots', `${SILVER} Fixed in v2.`));
    expect(ask('firmware telemetry')).toContain('Fixed in v2');
  });

  test('follows every change to the store, and shrugs off a damaged cache', () => {
    const { repo, ask } = installed();
    const gives = (session) => ask('firmware telemetry', { session_id: session }).includes('slot_no');
    const answers = [gives('cold'), gives('warm')];
    repo.json('library', 'reject', 'slots', '--reason', 'wrong');
    answers.push(gives('rejected'));
    repo.json('undo');
    answers.push(gives('restored'));
    for (const path of indexFilesOf(repo)) fs.writeFileSync(path, 'damaged');
    expect([...answers, gives('damaged')]).toEqual([true, true, false, true, true]);
    expect(ask('firmware telemetry', { session_id: 'same' })).toContain(
      repo.json('context', 'assemble', '--task', 'firmware telemetry').text,
    );
  });

  test('stays under the host’s cap, whatever the budget', () => {
    const many = Array.from({ length: 200 }, lessonMaker()).map(({ title, body }, index) =>
      lesson(`l${index}`, body, { title }),
    );
    const { length } = installed(
      Object.assign({ '.agents/assay/config.json': '{"context": {"budget": 99999}}' }, ...many),
    ).start('startup');
    expect(length).toBeGreaterThan(9000);
    expect(length).toBeLessThan(10_000);
  });

  test.each(['', 'not json', '[]', '{"hook_event_name": "Stop"}'])('never blocks, given %j', (input) => {
    expect(installed().send(input)).toMatchObject({ status: 0, stdout: '' });
  });

  test('delivers although the config is wrong, a file is damaged and nothing can be recorded', () => {
    const { repo, ask } = installed({
      ...LESSONS,
      '.agents/assay/config.json': '{',
      '.agents/learnings/bad.md': '',
      '.agents/ao': 'a file',
    });
    expect(ask('firmware telemetry')).toContain('slot_no');
    expect(repo.run('hook', '--nonsense').status).toBe(0);
  });

  test('a delivery appears on the Context screen, and can be replayed', async () => {
    const { repo, ask, start } = installed();
    start('startup', { session_id: 'earlier' });
    const app = await openApp(repo);
    await app.goTo('context');
    await app.goToTab('Sent');
    await app.sees('[Sent 1]');
    ask('firmware telemetry');
    await app.do('top').sees('[Sent 2]');
    await app.do('top').sees(/Task: firmware telemetry.*matched/);
    await app.do('replay').sees(/Task firmware telemetry.*\[Given 1\].*would give the same today/);
  });
});

test('`assay --root . hook` works as `assay hook` does', () => {
  const { repo } = installed();
  const answerTo = (session, ...words) => {
    const event = { hook_event_name: 'SessionStart', session_id: session, cwd: repo.root };
    return repo.runWith({ input: JSON.stringify(event) }, ...words).stdout;
  };
  const plain = answerTo('one', 'hook');
  expect(plain).toContain('learnings/vat');
  expect(answerTo('two', '--root', '.', 'hook')).toBe(plain);
});

test('after /compress in Gemini, which no start event follows, a lesson is given again', () => {
  const { send } = installed(undefined, 'gemini');
  const answerTo = (event) =>
    send(JSON.stringify({ session_id: 'one', ...event }), event.hook_event_name).stdout;
  const prompt = () =>
    answerTo({ hook_event_name: 'BeforeAgent', prompt: 'fix the VAT rounding on invoice lines' });
  expect(prompt()).toContain('learnings/vat');
  expect([answerTo({ hook_event_name: 'PreCompress', trigger: 'auto' }), prompt()]).toEqual(['', '']);
  expect(answerTo({ hook_event_name: 'PreCompress', trigger: 'manual' })).toBe('');
  expect(prompt()).toContain('learnings/vat');
});
