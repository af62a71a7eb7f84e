import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { layOut, placeIn } from '../clients/layouts.js';
import { lesson } from '../support/builders.ts';
import { installed, LESSONS, SETTINGS } from '../support/hook.ts';
import { KEY } from '../support/keys.ts';
import { BIN, personal, repository, scratchFolder } from '../support/repository.ts';
import { openApp, openTerminal } from '../support/terminal.ts';
import { SILVER } from '../support/texts.ts';

const settingsWith = (command) => {
  const groups = [{ hooks: [{ type: 'command', command }] }];
  return { [SETTINGS]: JSON.stringify({ hooks: { SessionStart: groups, UserPromptSubmit: groups } }) };
};
const commandsAt = (repo, event) => repo.readJson(SETTINGS).hooks[event].map(({ hooks }) => hooks[0].command);
const ALL_HOSTS = ['claude', 'codex', 'gemini', 'opencode'].flatMap((host) => ['--host', host]);

describe('init', () => {
  test('sets up every host once, names no path of this machine, and can be undone', () => {
    const theirs = { ...LESSONS, '.gemini/settings.json': '{\n  // mine\n  "ui": {"theme": "x"}\n}\n' };
    const repo = repository(theirs);
    repo.json('init', '--yes', ...ALL_HOSTS);
    expect(repo.read('.gemini/settings.json')).toMatch(/\/\/ mine.*"theme": "x".*hook --host gemini/s);
    expect(repo.read('.codex/hooks.json')).toContain('hook --host codex');
    expect(repo.read('AGENTS.md')).toContain('slot_no');
    for (const path of [process.env.HOME, process.execPath, BIN])
      expect(Object.values(repo.bytes()).join()).not.toContain(path);
    expect(repo.json('init', '--yes', ...ALL_HOSTS).steps).toEqual([]);
    repo.json('undo');
    expect(repo.bytes()).toEqual(theirs);
  });

  test('offers a person the other hosts in use, and only tells a script of them', async () => {
    const repo = repository({ 'GEMINI.md': '# Mine\n' });
    expect(repo.json('init', '--dry-run').warnings).toContainEqual(
      expect.stringContaining('init --host gemini'),
    );
    const terminal = openTerminal(repo, { args: ['init'] });
    await terminal.sees('Gemini CLI is in use too');
    await terminal.submit('y').sees('Require a person');
    await terminal.do(KEY.enter).sees('Go ahead?');
    await terminal.submit('y').sees('Installed');
    expect(repo.has('.gemini/settings.json')).toBe(true);
  });

  test('adds no second hook beside one in other words, and the instructions once', () => {
    const repo = repository({
      ...settingsWith('npx assay hook'),
      'CLAUDE.md': '@AGENTS.md\n',
      'AGENTS.md': '# Mine\n',
    });
    repo.json('init', '--yes');
    expect(commandsAt(repo, 'SessionStart')).toEqual(['npx assay hook']);
    expect([repo.read('CLAUDE.md'), repo.read('AGENTS.md')]).toEqual([
      '@AGENTS.md\n',
      expect.stringContaining('assay add'),
    ]);
  });

  test.each(['assay hook', "'/usr/bin/node' '/somewhere/dist/assay.js' hook"])(
    'brings the hook %j up to date',
    (command) => {
      const repo = repository(settingsWith(command));
      repo.json('init', '--yes');
      expect(commandsAt(repo, 'SessionStart')).toEqual(commandsAt(repo, 'PostToolUse'));
      expect(commandsAt(repo, 'SessionStart')).toEqual([expect.stringContaining('command -v assay')]);
    },
  );

  test('its hook is silent for a teammate without assay', () => {
    const { send } = installed();
    const event = '{"hook_event_name": "SessionStart"}';
    expect(send(event).stdout).toContain('slot_no');
    expect(send(event, 'SessionStart', { HOME: scratchFolder(), PATH: scratchFolder() })).toMatchObject({
      status: 0,
      stdout: '',
      stderr: '',
    });
  });
});

describe('a lesson is withheld only if the host sends it', () => {
  const isGiven = (files) =>
    installed({ ...LESSONS, ...files })
      .ask('firmware telemetry')
      .includes('slot_no');

  test.each([
    [{ 'CLAUDE.md': SILVER }, false],
    [{ 'CLAUDE.md': '@AGENTS.md', 'AGENTS.md': SILVER }, false],
    [{ 'CLAUDE.md': 'Write `@AGENTS.md` to import.', 'AGENTS.md': SILVER }, true],
    [{ 'CLAUDE.md': `<!--\n${SILVER}\n-->\n` }, true],
  ])('%j', (files, expected) => expect(isGiven(files)).toBe(expected));

  test('and not for a memory that repeats it, of which only the index is sent', () => {
    const { repo, ask } = installed();
    personal(`.claude/projects/${repo.root.replace(/[^a-z\d]/gi, '-')}/memory`, {
      'MEMORY.md': '- [Slots](slots.md) — docks\n',
      'slots.md': `---\nname: slots\n---\n${SILVER}\n`,
    });
    expect(ask('firmware telemetry')).toContain('slot_no');
  });
});

describe('context loaded', () => {
  const loaded = (layout, host) => {
    const { root, from } = layOut(scratchFolder(), layout);
    return repository({}, root).json('context', 'loaded', '--host', host, '--from', from);
  };

  test('says what silences a file, and where one is cut', () => {
    expect(loaded({ files: { '../CLAUDE.md': '', 'AGENTS.md': '' } }, 'claude')).toMatchObject({
      files: [{ path: '../CLAUDE.md', tokens: expect.any(Number) }],
      missed: [{ path: 'AGENTS.md', cause: expect.stringContaining('skipped in favour of ../CLAUDE.md') }],
    });
    expect(loaded({ files: { 'AGENTS.md': 'Keep it short.\n'.repeat(2400) } }, 'codex').missed).toMatchObject(
      [{ path: 'AGENTS.md', cause: expect.stringContaining('cut at 32 KiB') }],
    );
  });

  test('the Overview and the Context screen switch host with one key', async () => {
    const app = await openApp(repository({ 'CLAUDE.md': '- Round once, at the end.\n' }));
    await app.sees('Claude Code starts with about');
    await app.do('next-agent').sees(/Codex starts with nothing/);
    await app.goTo('context');
    await app.sees(/Codex starts with nothing.*\[Codex\].*Loaded.*CLAUDE\.md/);
    await app.do('next-agent').sees('[Gemini CLI]');
  });
});

describe('an export', () => {
  test('reaches each host that is named', () => {
    const repo = repository({ ...LESSONS, 'AGENTS.md': '# A\n', 'CLAUDE.md': '# C\n' });
    expect(repo.json('context', 'export', ...ALL_HOSTS).warnings).toEqual([]);
    for (const name of ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md']) expect(repo.read(name)).toContain('slot_no');
  });

  test('says which host it misses, and why', () => {
    const repo = repository({ ...LESSONS, 'AGENTS.md': 'Keep it short.\n'.repeat(2400) });
    expect(repo.json('context', 'export', '--host', 'codex').warnings).toEqual([
      expect.stringMatching(/Codex.*cut at 32 KiB/),
    ]);
  });

  test('imports no file, however a lesson writes its name', () => {
    const { root } = placeIn(scratchFolder(), {
      'notes/p.md': 'A private note.\n',
      ...lesson('x', '**@notes/p.md** [@notes/p.md](x) _@notes/p.md_\n\n@./notes/p.md', {
        title: '@notes/p.md',
      }),
    });
    const repo = repository({}, root);
    repo.json('context', 'export', ...ALL_HOSTS);
    for (const host of ['claude', 'gemini'])
      expect(repo.json('context', 'loaded', '--host', host).files.map(({ path }) => path)).toEqual([
        expect.stringMatching(/^[A-Z]+\.md$/),
      ]);
  });
});

describe('doctor', () => {
  test('says whether lessons reach each host', () => {
    const { repo } = installed({ ...LESSONS, 'GEMINI.md': '# Mine\n' });
    const { stdout, status } = repo.run('doctor');
    expect(stdout).toMatch(/Claude Code.*through its hooks/);
    expect(stdout).toMatch(/Gemini CLI.*init --host gemini/);
    expect(status).toBe(0);
  });

  test('says that an export is out of date, and renews it', () => {
    const repo = repository(LESSONS);
    repo.json('context', 'export');
    fs.rmSync(repo.at('.agents/learnings/slots.md'));
    const { stdout, stderr } = repo.run('doctor');
    expect(stdout + stderr).toMatch(/AGENTS\.md.*out of date/);
    repo.json('context', 'export');
    expect(repo.read('AGENTS.md')).not.toContain('slot_no');
  });
});

test('init keeps the byte order mark of a settings file', () => {
  const repo = repository({ [SETTINGS]: '\ufeff{\n  "model": "x"\n}\n' });
  repo.json('init', '--yes', '--host', 'claude');
  expect(repo.read(SETTINGS)).toMatch(/^\ufeff.*hooks/s);
});

test('init --remove keeps apart the lines around its table in the config of Codex', () => {
  const path = '.codex/config.toml';
  const repo = repository({ [path]: 'model = "x"' });
  repo.json('init', '--yes', '--host', 'codex');
  repo.write({ [path]: `${repo.read(path)}[profiles.a]\n` }).json('init', '--remove', '--yes');
  expect(repo.read(path)).toBe('model = "x"\n[profiles.a]\n');
});
