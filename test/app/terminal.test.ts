import fs from 'node:fs';
import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { entries, entry, lesson, poolPath } from '../support/builders.ts';
import { KEY, reason, times } from '../support/keys.ts';
import { BIN, preloading, repository } from '../support/repository.ts';
import { openApp, openPool, openTerminal, withEditor } from '../support/terminal.ts';

const numbered = (count, optionsOf = () => ({})) =>
  Object.assign(
    {},
    ...Array.from({ length: count }, (_, index) => `e${String(index).padStart(5, '0')}`).map((id) =>
      entry(id, optionsOf(id)),
    ),
  );

describe('keys', () => {
  test('pasted text and Enter decide nothing', async () => {
    const repo = repository(entries('a', 'b'));
    const before = repo.bytes({ withLogs: true });
    const app = await openApp(repo);
    app.paste('aaap\n');
    await app.sees('Pasted text was ignored');
    app.do(...times(5, KEY.enter), 'quit');
    await app.exited;
    expect(repo.bytes({ withLogs: true })).toEqual(before);
  });

  test('keys that arrive in one chunk each land on the right item', async () => {
    const repo = repository(entries('a', 'b', 'c', 'd', 'e', 'f'));
    const app = await openApp(repo);
    const approveA = ['approve'];
    const rejectCAsWrong = ['down', 'reject', reason('wrong')];
    // With the arrow, so that an escape sequence is in the middle of the chunk.
    const promoteE = [KEY.down, 'promote'];
    const rejectDAsOutdated = ['up', 'reject', ...times(3, 'down'), KEY.enter];
    app.do(...approveA, ...rejectCAsWrong, ...promoteE, ...rejectDAsOutdated, 'quit');
    await app.exited;
    expect([repo.ids('pending'), repo.ids('staged'), repo.ids('rejected')]).toEqual([
      ['b', 'f'],
      ['a'],
      ['c', 'd'],
    ]);
    expect(repo.readJson(poolPath('rejected', 'd')).rejection.reason).toBe('outdated');
    expect(repo.list('.agents/learnings')).toEqual(['2026-06-15-e.md']);
  });

  test('a key counts by what was on screen, even the instant after a resize', async () => {
    const repo = repository(entries('a', 'b'));
    // A busy machine: the app stalls just after drawing, so the key waits ahead of any work put off until then.
    const stalling = preloading(`const write = process.stdout.write.bind(process.stdout);
      process.stdout.write = (text, ...rest) => {
        const result = write(text, ...rest);
        if (/bigger|help/.test(text)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
        return result;
      };`);
    const app = await openApp(repo, stalling);
    await app.takeALook();
    app.resize(40, 10);
    await app.sees('Make the window bigger');
    app.do('approve');
    await app.takeALook();
    app.resize(80, 24);
    await app.sees('? help');
    app.do('down');
    await app.selects('Lesson b');
    expect(repo.ids('pending')).toEqual(['a', 'b']);
  });

  test('a window that is too small takes no paste, and q quits even from a prompt', async () => {
    const app = await openApp(repository(entries('a', 'b')));
    await app.search('less').sees('/ less');
    app.resize(40, 10);
    await app.sees('Make the window bigger');
    app.paste('unseen');
    await app.takeALook();
    app.resize(80, 24);
    await app.sees('/ less');
    await app.type('on').sees('/ lesson');
    app.resize(40, 10);
    await app.sees('Make the window bigger');
    app.do('quit');
    expect((await app.exited).exitCode).toBe(0);
  });

  test('with 1,200 entries a frame comes before the list, and keys typed meanwhile count but decide nothing', async () => {
    const repo = repository(numbered(1200));
    // Slow reads keep the loading screen up for long enough to type into.
    const slow = preloading(
      'const open = fs.openSync; let n = 0; fs.openSync = (...a) => { if (n++ < 1200) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2); return open(...a); };',
    );
    const app = openTerminal(repo, slow);
    await app.sees(/of 1,200 · Reading/);
    await app.do(...times(5, 'down'), 'approve').sees(/6\/1,200.*pressed before the list had loaded/);
    expect(repo.ids('staged')).toEqual([]);
    await app.do(...times(40, 'down'), 'approve').sees('Approved "Lesson e00045"');
    await app.do('bottom').sees('1,199/1,199');
  });
});

describe('other writers', () => {
  test('the cursor stays on its item while entries come and go', async () => {
    const repo = repository(entries('b', 'c', 'd'));
    const app = await openApp(repo);
    app.do('down');
    await app.selects('Lesson c');
    repo.write(entries('a', 'aa')).remove(poolPath('pending', 'b'));
    await app.sees(/\[Pending 4\].*Lesson aa.*> Lesson c/);
    await app.do('approve').sees('Approved "Lesson c"');
  });

  test('a key does not land on the item that took a removed one’s place', async () => {
    const repo = repository(entries('a', 'b'));
    const app = await openApp(repo);
    repo.remove(poolPath('pending', 'a'));
    await app.do('approve').sees(/Nothing was decided|nothing was changed/);
    expect(repo.ids('pending')).toEqual(['b']);
  });

  test('a file that changes between display and key press is refused, reloaded and explained', async () => {
    const repo = repository(entries('a'));
    const app = await openApp(repo);
    await app.do('reject').sees('too vague');
    repo.write(entry('a', { body: 'A better text.' }));
    await app.choose('too vague');
    await app.sees(/A better text.*a\.json has changed since it was read/);
    expect(repo.ids('pending')).toEqual(['a']);
    await app.takeALook();
    await app.do('approve').sees('Approved');
  });

  test('a marked item that changes loses its mark', async () => {
    const repo = repository(entries('a', 'b', 'c'));
    const app = await openApp(repo);
    await app.do('mark', 'mark').sees('2 marked');
    repo.write(entry('a', { body: 'Unseen.' }));
    await app.sees(/1 marked .*lost the mark/);
  });

  test.each([
    ['watching works', {}],
    [
      'watching fails with ENOSPC',
      preloading(
        "fs.watch = () => { throw Object.assign(new Error('no watches left'), { code: 'ENOSPC' }); };",
      ),
    ],
  ])('folders created after the start are followed when %s', async (_, options) => {
    const repo = repository();
    repo.remove('.agents');
    const app = await openPool(repo, { ...options, args: ['--root', repo.root] });
    repo.write(entries('a'));
    await app.selects('Lesson a');
    repo.write({ '.agents/learnings/sub/x.md': '# X' });
    await app.sees('Library 1');
    repo.write({ '.agents/learnings/sub/y.md': '# Y' }).remove('.agents/pool');
    await app.sees(/Pool 0.*Library 2/);
    repo.write(numbered(600));
    await app.sees('Pool 600');
  });

  test('a decision by command shows, and can be undone on screen', async () => {
    const repo = repository(entries('a', 'b'));
    const app = await openApp(repo);
    repo.run('pool', 'approve', 'b');
    await app.sees(/Staged 1.*u undo/);
    await app.do('undo').sees('Undone: Approved "Lesson b"');
  });
});

describe('drawing', () => {
  const HOSTILE = 'red\x1b[31m \x1b]0;title\x07 \u202eevil zero\u200bwidth';
  const MARKED = 'red‹ESC›[31m ‹ESC›]0;title‹U+0007› ‹U+202E›evil zero‹U+200B›width';

  test('escape codes and invisible characters show as marks, on screen and in plain output', async () => {
    const repo = repository(entry('a', { title: HOSTILE, body: `${HOSTILE}\n\n<!-- a comment -->` }));
    const app = await openApp(repo, { columns: 200 });
    await app.sees(MARKED);
    await app.sees('<!-- a comment -->');
    app.do('reject');
    await app.choose('too vague');
    await app.sees('Rejected');
    await app.do('log').sees('Decisions 1');
    const printed = [['pool', 'list'], ['pool', 'show', 'a'], ['log'], ['search', 'evil']].map(
      (args) => repo.run(...args).stdout,
    );
    for (const text of printed) expect(text).toContain(MARKED);
    for (const text of [app.output(), ...printed, repo.run('pool', 'list', '--json').stdout]) {
      for (const raw of ['red\x1b', '\x07', '\u202e', '\u200b']) expect(text).not.toContain(raw);
    }
  });

  test('wide text and long bodies fit the window through resizes, and the selection stays', async () => {
    const body = [
      '日本語のテキスト'.repeat(30),
      '👨‍👩‍👧 family\twith\ttabs',
      '```\n\tcode\n```',
      ...Array.from({ length: 500 }, (_, line) => `- line ${line}`),
    ].join('\n\n');
    const repo = repository({
      ...entry('a'),
      ...entry('b', { title: '在庫の更新は必ずロックを取ってから行う'.repeat(4), body }),
    });
    const app = await openApp(repo, { rows: 40 });
    await app.do('down').sees('family with tabs');
    const fitsWindow = (columns) => {
      expect(app.lines()[0]).toContain('1 Pool');
      expect(app.lines().at(-1)).toContain('? help');
      expect(app.hasWrappedRows()).toBe(false);
      for (const line of app.lines().filter((each) => /^[│╭╰]/.test(each) && !each.includes('family')))
        expect(stringWidth(line)).toBe(columns);
    };
    await expect.poll(() => fitsWindow(120)).toBeUndefined();
    app.resize(40, 10);
    await app.sees('Make the window bigger');
    // An ignored key shows nothing. The scrolling below proves that its turn has passed.
    await app.do('approve').sees('Make the window bigger');
    await app.takeALook();
    for (const [columns, rows] of [
      [60, 15],
      [80, 24],
      [120, 40],
    ]) {
      app.resize(columns, rows);
      await expect.poll(() => fitsWindow(columns)).toBeUndefined();
      await app.selects('在庫');
    }
    expect(app.prose()).not.toContain('line 15');
    await app.do('scroll-down').sees('line 15');
    await app.do('open', 'bottom').sees(/line 499.*esc to go back/);
    expect(repo.ids('pending')).toEqual(['a', 'b']);
  });

  test('long ids that start the same are told apart at 80 columns, and work as shown', async () => {
    const ids = ['one', 'two'].map((middle) => `${'p'.repeat(60)}${middle}${'s'.repeat(22)}`);
    const repo = repository(
      Object.assign(
        {},
        ...ids.map((id) =>
          entry(id, {
            title: 'Same',
            body: id.includes('one') ? 'Pin the toolchain.' : 'Purge stale caches.',
          }),
        ),
      ),
    );
    const app = await openApp(repo, { columns: 80, rows: 24 });
    const shownId = () => /│ id (p\S+)/.exec(app.text())[1];
    const first = shownId();
    app.do('down');
    await expect.poll(shownId).not.toBe(first);
    expect([first, shownId()].map((id) => repo.json('pool', 'show', id).id)).toEqual(ids);
  });

  test('NO_COLOR gives no colours but marks the selection, and CI=true still paints', async () => {
    const app = await openApp(repository({ ...entries('a', 'b'), ...lesson('x') }), {
      env: { NO_COLOR: '1', CI: 'true' },
    });
    app.do('down');
    await app.selects('Lesson b');
    const output = app.output().replaceAll('\x1b', 'ESC');
    expect(output).not.toMatch(/ESC\[(?:\d+;)*(?:[349]|10)\d[\d;]*m/);
    expect(output).toContain('ESC[7m> ');
  });
});

describe('leaving the terminal as it was', () => {
  test.each([
    ['q', (app) => app.do('quit')],
    ['Ctrl-C', (app) => app.do(KEY['ctrl-c'])],
    ['SIGTERM', (app) => process.kill(app.pid, 'SIGTERM')],
  ])('after %s', async (_, end) => {
    const app = await openApp(repository(entries('a')));
    expect(app.isRestored()).toBe(false);
    end(app);
    await app.exited;
    expect(app.isRestored()).toBe(true);
  });

  test('after an error while drawing', async () => {
    const breaking = preloading(
      "const pad = String.prototype.padStart; String.prototype.padStart = function (...a) { if (this == 'gold') throw new Error('drawing broke'); return pad.apply(this, a); };",
    );
    const app = await openApp(
      repository({ ...entries('a'), ...entry('b', { tier: 'gold', status: 'staged' }) }),
      breaking,
    );
    app.do('next-tab');
    expect((await app.exited).exitCode).toBe(1);
    expect(app.isRestored()).toBe(true);
    expect(app.output().split('\x1b[?1049l').at(-1)).toContain('drawing broke');
  });

  const STOPS = {
    'Ctrl-Z': (app) => app.do(KEY['ctrl-z']),
    'SIGTSTP from outside': ({ pid }) =>
      process.kill(Number(fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8')), 'SIGTSTP'),
  };

  test.skipIf(process.platform !== 'linux').each(Object.keys(STOPS))('through %s and fg', async (way) => {
    const app = openTerminal(repository(entries('a', 'b')), {
      command: ['/bin/bash', '--norc', '--noediting', '-i'],
    });
    await app.submit(`${process.execPath} ${BIN}`).sees('? help');
    for (const _ of [1, 2]) {
      STOPS[way](app);
      await app.sees('Stopped');
      expect(app.isRestored()).toBe(true);
      await app.submit('clear; fg').sees('? help');
    }
    app.do('down');
    await app.selects('Lesson b');
    app.do('quit');
    await expect.poll(app.isRestored).toBe(true);
    // Until the shell prompts again, keys may still go to the app.
    await app.sees(/assay\.js.* bash\S*[#$]/);
    await app.submit('stty -a').sees(/ icanon .* echo /);
  });
});

test('the editor gets the terminal as it was with every key, and so does the shell afterwards', async () => {
  const app = await openApp(repository(entry('a')), withEditor('echo editing; sleep 1; read line'));
  await app.do('edit').sees('editing');
  expect(app.isRestored()).toBe(true);
  await app.do(KEY.enter).sees('The text is as it was');
  expect(app.isRestored()).toBe(false);
  await app.quit();
  expect(app.isRestored()).toBe(true);
});

test('with its input piped, it prints a summary on the terminal', async () => {
  const shell = openTerminal(repository(entry('a')), {
    command: ['sh', '-c', `echo jjx1 | '${process.execPath}' '${BIN}'`],
  });
  expect((await shell.exited).exitCode).toBe(0);
  expect(shell.text()).toContain('1 pending');
});

test('a listing on a terminal tells long ids apart, and they work as shown', async () => {
  const ids = ['one', 'two'].map((end) => `${'x'.repeat(82)}${end}`);
  const repo = repository({ ...entry(ids[0]), ...entry(ids[1]) });
  const listing = openTerminal(repo, { columns: 80, args: ['pool', 'list'] });
  await listing.exited;
  expect(
    listing
      .text()
      .match(/x+~\w+/g)
      .map((shown) => repo.json('pool', 'show', shown).id),
  ).toEqual(ids);
});

test('a decision is drawn in one frame, with its notice', async () => {
  // A smaller store is analysed in between, which takes frames of its own.
  // The texts share no words, or promoting one would ask about its copies once those are found.
  const unlike = (id) => ({ title: `${id}title`, body: `${id}first ${id}second ${id}third` });
  const app = await openPool(repository(numbered(402, unlike)));
  await app.do('promote').sees('Promoted');
  const frames = app.output().split('\x1b[?2026h');
  expect(frames.find((frame) => frame.includes('Pending 401'))).toContain('Promoted');
});

test('decisions in the app are each logged once, while the clock runs', async () => {
  const repo = repository({ ...entries('a'), ...lesson('x') });
  const ticking = preloading('let time = Date.now(); Date.now = () => ++time;');
  const app = await openPool(repo, { ...ticking, env: { ASSAY_NOW: '' } });
  await app.do('approve').sees('Approved');
  await app.do('library', 'approve').sees('Kept');
  expect(repo.run('log').stdout.match(/Approved|Kept/g)).toEqual(['Kept', 'Approved']);
});

test('a sign that joins the next character cuts no word off at the edge of a pane', async () => {
  const words = Array.from({ length: 60 }, (_, at) => `word${at}x`);
  const app = await openApp(repository(entry('a', { body: words.join(' \u0602 ') })));
  await app.sees('word59x');
  expect(words.filter((word) => !app.text().includes(word))).toEqual([]);
});
