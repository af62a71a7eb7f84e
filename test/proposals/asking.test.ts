import fs from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { newTextOf } from '../../src/rules/proposals/new-text.ts';
import { emptyHome, hold, keptTexts, project, typed } from '../conversations/support.ts';
import { DIALOG, KEY } from '../support/keys.ts';
import { scratchFolder } from '../support/repository.ts';
import { openApp, openLibrary } from '../support/terminal.ts';

beforeEach(emptyHome);

const SECRET = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');
const FILES = {
  'CLAUDE.md':
    '# Shop\n\n## Server\n\n- It listens on port 8080.\n- It syncs every second.\n\n## Style\n\n- Be kind.\n',
  'src/server.js': `// The server.\n  export const PORT = 8443;\nexport const SYNC_MS = 1000;\nconst token = '${SECRET}';\n`,
};
const PORT = { path: 'src/server.js', line: 2, quote: 'PORT = 8443' };
const SYNC = { path: 'src/server.js', line: 3, quote: 'SYNC_MS = 1000' };

/** A reader that keeps its briefs, runs `shell`, and prints these answers. */
function reader(answers = [], shell = '') {
  const folder = scratchFolder();
  fs.writeFileSync(join(folder, 'answers'), JSON.stringify({ answers }));
  fs.writeFileSync(join(folder, 'briefs'), '');
  const command = `cat >> ${folder}/briefs; ${shell.replaceAll('$OUT', folder)}\ncat ${folder}/answers`;
  return { command, folder, kept: (name = 'briefs') => fs.readFileSync(join(folder, name), 'utf8') };
}

function setUp(files = FILES, ...conversations) {
  const repo = project(files, ...conversations);
  const { items } = repo.json('library', 'list');
  const idOf = (words) => items.find(({ title }) => title.includes(words)).id;
  const ask = ({ command }, ...more) =>
    JSON.parse(repo.run('ask', '--yes', '--json', '--run', command, ...more).stdout);
  const edit = (more) => ({
    id: idOf('8080'),
    change: 'edit',
    text: '- It listens on port 8443.',
    why: 'It moved.',
    evidence: [PORT],
    ...more,
  });
  return { repo, idOf, ask, edit };
}

describe('an answer', () => {
  test('becomes a proposal that shows the cited code, and changes nothing until it is accepted', () => {
    const { repo, ask, edit } = setUp();
    const { proposals, dropped } = ask(reader([edit({ evidence: [{ ...PORT, line: 40 }] })]));
    expect([proposals, dropped]).toMatchObject([[{ by: 'an agent', evidence: [PORT] }], []]);
    expect(repo.read('CLAUDE.md')).toBe(FILES['CLAUDE.md']);
    expect(repo.run('proposals', 'show', proposals[0].id).stdout).toMatch(
      /\[-8080-\]\{\+8443\+\}.*src\/server\.js:2.*2 +export const PORT/s,
    );
    repo.json('proposals', 'accept', proposals[0].id);
    expect(repo.read('CLAUDE.md')).toBe(FILES['CLAUDE.md'].replace('8080', '8443'));
  });

  test('may quote a file of two characters whole', () => {
    const { ask, edit } = setUp({ ...FILES, '.nvmrc': '24\n' });
    const { proposals } = ask(reader([edit({ evidence: [{ path: '.nvmrc', line: 1, quote: '24' }] })]));
    expect(proposals).toHaveLength(1);
  });

  test('is dropped, with its cause, if its evidence does not hold', () => {
    const { repo, ask, edit } = setUp({ ...FILES, '.gitignore': 'local.js\n' });
    repo.write({ 'local.js': 'PORT = 8443' });
    const cases = [
      [{ evidence: [] }, 'cites no evidence'],
      [{ evidence: [PORT, { ...PORT, quote: 'PORT = 9000' }] }, 'is not in src/server.js'],
      [{ evidence: [{ ...PORT, quote: ' ' }] }, 'too short'],
      [{ evidence: [{ ...PORT, path: 'local.js' }] }, 'no tracked file'],
      [{ evidence: [{ ...PORT, path: '../outside.js' }] }, 'no tracked file'],
      [{ evidence: [{ ...PORT, quote: SECRET }] }, 'is not in'],
      [{ evidence: [{ path: 'CLAUDE.md', line: 5, quote: 'port 8080' }] }, 'only the text that it is about'],
      [{ evidence: [{ absent: 'nothing' }] }, 'the text does not name'],
      [{ text: 'Use [redacted].' }, 'a mask'],
      [{ text: '' }, 'text is empty'],
      [{ id: 'CLAUDE.md#0' }, 'nothing that was asked'],
      [{ change: 'approve' }, 'is not edit'],
    ];
    // The reader's own copy does not count.
    const answers = [...cases.map(([more]) => edit(more)), 7];
    const { proposals, dropped } = ask(
      reader(answers, 'chmod u+w src/server.js; echo "PORT = 9000" >> src/server.js'),
    );
    expect(proposals).toEqual([]);
    expect(dropped).toMatchObject([
      ...cases.map(([, cause]) => ({ cause: expect.stringContaining(cause) })),
      {},
    ]);
    expect(JSON.stringify(dropped)).not.toContain(SECRET);
  });

  test('may cite what is absent, if it is', () => {
    const rules =
      '- See `src/old.js`.\n- See `src/server.js`.\n- Call `syncAll`.\n- Read `SYNC_MS`.\n- See `dist/`.\n';
    const { ask, idOf } = setUp({ ...FILES, 'CLAUDE.md': rules, '.gitignore': 'dist/\n' });
    const names = ['src/old.js', 'src/server.js', 'syncAll', 'SYNC_MS', 'dist/'];
    const answers = names.map((absent) => ({
      id: idOf(absent),
      change: 'reject',
      why: 'Gone.',
      evidence: [{ absent }],
    }));
    expect(ask(reader(answers)).proposals.map(({ evidence }) => evidence[0].absent)).toEqual([
      'src/old.js',
      'syncAll',
    ]);
  });

  test('on overlaps merges with the text that it cites', () => {
    const { repo, ask, idOf } = setUp({ 'CLAUDE.md': '- Round once.\n- Be kind.\n- Never round twice.\n' });
    const evidence = [{ path: 'CLAUDE.md', line: 3, quote: 'round twice' }];
    const answer = {
      id: idOf('once'),
      change: 'merge',
      text: '- Round once, never twice.',
      why: 'The same.',
      evidence,
    };
    const [{ id }] = ask(reader([answer]), '--about', 'overlaps').proposals;
    repo.json('proposals', 'accept', id);
    expect(repo.read('CLAUDE.md')).toBe('- Round once, never twice.\n- Be kind.\n');
  });
});

test.each([
  ['2. Build it.', '- Build all.', '2. Build all.'],
  ['> Never push.', 'Never force.', '> Never force.'],
  ['- Get @types/node.', '> - Get \\@types/bun.', '- Get @types/bun.'],
])('a new text for "%s" keeps its shape', (former, written, text) =>
  expect(newTextOf(written, [former])).toBe(text),
);

test.each([
  ['| a | b |', '| `a | c` | b |', 'number of cells'],
  [`- Use ${SECRET}.`, '- Use REDACTED now.', 'overwrite a secret'],
])('a new text for "%s" is refused', (former, written, cause) =>
  expect(() => newTextOf(written, [former])).toThrow(cause),
);

test('two rules cannot each go as the duplicate of the other', () => {
  const { ask, idOf } = setUp({ 'CLAUDE.md': '- Round once.\n- Never round twice.\n' });
  const against = (id, line, quote) => ({
    id,
    change: 'reject',
    why: 'Said.',
    evidence: [{ path: 'CLAUDE.md', line, quote }],
  });
  const answers = [against(idOf('once'), 2, 'round twice'), against(idOf('twice'), 1, 'Round once')];
  expect(ask(reader(answers), '--about', 'overlaps')).toMatchObject({
    proposals: [{ reason: 'duplicate' }],
    dropped: [{ id: idOf('twice') }],
  });
});

test('a token that looks like a name is in no brief and no cache', () => {
  const { repo, ask } = setUp({ ...FILES, 'CLAUDE.md': `- Call \`syncAll\` with \`${SECRET}\`.\n` });
  const own = reader();
  ask(own);
  repo.run('audit');
  expect(own.kept()).toContain('syncAll');
  expect(own.kept() + keptTexts()).not.toContain(SECRET);
});

describe('a reader', () => {
  test('has found nothing true where its answer is dropped, misaddressed or cut off', () => {
    const { repo, ask, edit, idOf } = setUp();
    expect(ask(reader([edit({ id: 'CLAUDE.md#0' })])).checked).toEqual([]);
    expect(ask({ command: `echo '{"answers":[]} Mine: {"answers":[{"id"'` }).failure).toContain(
      'did not answer',
    );
    expect(ask(reader()).checked).toHaveLength(3);
    ask(reader([edit({ evidence: [] })]), '--again');
    expect(repo.run('library', 'show', idOf('8080')).stdout).not.toContain('checked against');
    expect(ask(reader()).checked).toEqual([idOf('8080')]);
  });

  test('gets a masked copy of the tracked files, without links or anything that a client would run', () => {
    const { repo, ask } = setUp({
      ...FILES,
      '.claude/settings.json': '{}',
      '.opencode/plugins/a.js': '',
      '.gitignore': '*.local.md\n',
    });
    fs.symlinkSync('/etc/hosts', repo.at('link'));
    repo.commit();
    repo.write({ 'CLAUDE.local.md': '- My own words.\n', 'new.js': '' });
    const [before, own] = [
      repo.bytes(),
      reader(
        [],
        'find . ! -type d | sort > $OUT/files; cp src/server.js $OUT; pwd > $OUT/pwd; rm -f CLAUDE.md',
      ),
    ];
    ask(own);
    expect(own.kept('files').trim().split('\n')).toEqual([
      './.claude/settings.json.inert',
      './.gitignore',
      './.opencode/plugins/a.js.inert',
      './CLAUDE.md',
      './src/server.js',
    ]);
    expect(own.kept('server.js')).toBe(FILES['src/server.js'].replace(SECRET, '[redacted]'));
    expect(own.kept()).not.toContain('My own words');
    expect(fs.existsSync(own.kept('pwd').trim())).toBe(false);
    expect(repo.bytes()).toEqual(before);
  });

  test('is asked again only about what has changed, and its word is no keep', () => {
    const { repo, ask, idOf } = setUp();
    ask(reader([{ id: idOf('syncs'), change: 'keep', evidence: [SYNC] }]));
    const shown = repo.runWith(
      { env: { ASSAY_NOW: '2026-06-18T13:00:00Z' } },
      'library',
      'show',
      idOf('syncs'),
    ).stdout;
    expect(shown).toContain('was asked 3 days ago whether this is true');
    expect(repo.json('library', 'list').items.map(({ review }) => review)).not.toContain('kept');
    expect(ask(reader())).toMatchObject({ batches: 0, unchanged: 3 });
    repo.write({ 'src/server.js': 'export const SYNC_MS = 5000;\n' });
    expect(ask(reader()).checked).toEqual([idOf('syncs')]);
    expect(ask(reader(), '--again', 'CLAUDE.md#Server').checked).toHaveLength(2);
  });

  test('runs only after an agreement, of which conversations have their own, and never for an agent', () => {
    const { repo } = setUp(FILES, [typed('why is this in dollars, the shop counts in cents')]);
    const own = reader();
    const run = (...more) => repo.run('ask', '--run', own.command, ...more);
    expect(run().stderr).toMatch(/gets 3 rules and lessons: about \d+ tokens.*--yes/s);
    expect(run('--dry-run').stdout).toContain('> - It syncs every second.');
    expect(repo.runWith({ env: { CLAUDECODE: '1' } }, 'ask', '--yes', '--run', own.command).stderr).toContain(
      'Only a person',
    );
    expect(own.kept()).toBe('');
    expect([run('--yes').status, run('--again').status]).toEqual([0, 0]);
    expect(run('--about', 'conversations').stderr).toMatch(/gets 1 message that you typed.*--yes/s);
    expect(own.kept()).not.toContain('dollars');
  });

  test('is never a program of the repository', () => {
    const { repo } = setUp();
    fs.mkdirSync(repo.at('node_modules/.bin'), { recursive: true });
    fs.writeFileSync(repo.at('node_modules/.bin/claude'), '#!/bin/sh\n', { mode: 0o755 });
    const env = { PATH: `${repo.at('node_modules/.bin')}:node_modules/.bin:/usr/bin:/bin` };
    expect(repo.runWith({ env }, 'ask', '--yes').stderr).toContain('No agent client is installed');
    expect(repo.runWith({ env }, 'ask', '--yes', '--with', 'claude').stderr).toContain(
      '`claude` is not installed',
    );
  });

  test.each([
    ['no-such-reader', 'could not be started'],
    ['echo "Invalid API key. Please run /login" >&2; exit 1', 'is not signed in'],
    ['echo "Error 429: rate limit" >&2; exit 1', 'has reached a limit'],
    ['sleep 60', 'gave no answer in 2 s'],
    ['echo "I think so."', 'did not answer with JSON'],
    ['echo \'{"answers":[{"id"\'', 'did not answer with JSON'],
    ['yes', 'printed more than 8 MB'],
  ])('that runs `%s` in its second batch gets a clear message, and the first stays', (failing, message) => {
    const long = Array.from({ length: 60 }, (_, at) => `- Rule ${at} ${'goes on and on '.repeat(20)}\n`).join(
      '',
    );
    const { repo, ask, edit } = setUp({ ...FILES, 'CLAUDE.md': FILES['CLAUDE.md'] + long });
    const own = reader([edit()], `if [ -e $OUT/second ]; then ${failing}; exit; fi; touch $OUT/second`);
    const { failure, batches, answered, checked } = ask(own, '--timeout', '2');
    expect([failure, batches, answered]).toEqual([expect.stringContaining(message), 2, 1]);
    expect(repo.json('proposals').items).toHaveLength(1);
    expect(ask(reader()).checked).toHaveLength(62 - checked.length);
  });

  test('may put words and a fence around its JSON', () => {
    const { ask, edit } = setUp();
    const own = reader([edit()], 'printf "Here {it} is:\\n\\140\\140\\140json\\n"');
    expect(
      ask({ command: `${own.command}; printf "\\n\\140\\140\\140\\nDone {now}."` }).proposals,
    ).toHaveLength(1);
  });
});

describe('a typed message', () => {
  const SAID = 'why is this in dollars, the shop counts in cents';
  const RULE = 'Amounts are whole cents.';
  const lesson = (quote, more) => ({ id: 'm', change: 'add', text: RULE, evidence: [{ quote }], ...more });

  test('is counted in each conversation that an answer cites', () => {
    const { repo, ask } = setUp(FILES, [typed(SAID)], [typed('no floats here, we keep whole cents')]);
    const evidence = [{ quote: 'counts in cents' }, { quote: 'keep whole cents' }];
    expect(ask(reader([lesson('', { evidence })]), '--about', 'conversations').suggestions).toHaveLength(1);
    expect(repo.found().suggestions).toMatchObject([{ text: RULE, conversations: 2 }]);
  });

  test("becomes a suggestion that stays the user's own until it is approved", () => {
    const { repo, ask, idOf } = setUp(FILES, [
      typed(SAID),
      typed(`deploy it with ${SECRET} today`),
      typed('the password is sunflower for now'),
    ]);
    const [before, own] = [
      repo.bytes(),
      reader([lesson('counts in cents', { repeats: idOf('kind') }), lesson('never said')]),
    ];
    const { suggestions, dropped } = ask(own, '--about', 'conversations');
    expect(dropped).toMatchObject([{ cause: 'its quote is in none of the messages' }]);
    expect(own.kept() + keptTexts()).not.toMatch(new RegExp(`${SECRET}|sunflower`));
    expect(repo.bytes()).toEqual(before);
    expect(repo.found().suggestions).toMatchObject([
      { id: suggestions[0].id, text: RULE, nearest: idOf('kind'), evidence: [{ you: SAID }] },
    ]);
    expect(repo.run('propose', 'brief').stdout).not.toMatch(/cents/);
    repo.json('conversations', 'accept', suggestions[0].id);
    expect(
      repo
        .json('library', 'list')
        .items.map(({ title }) => title)
        .join(),
    ).toContain('Amounts are whole cents');
  });

  test('is sent once, and what was found goes when reading is turned off', () => {
    const { repo, ask } = setUp(FILES, [typed(SAID)]);
    ask(reader([lesson('counts in cents')]), '--about', 'conversations');
    hold(repo.root, [typed('now add a second page')]);
    const own = reader();
    ask(own, '--about', 'conversations');
    expect([own.kept().includes('second page'), own.kept().includes(SAID)]).toEqual([true, false]);
    repo.runWith({ env: { ASSAY_CONVERSATIONS: '0' } }, 'conversations');
    expect(keptTexts()).not.toContain('cents');
  });
});

describe('on screen', () => {
  test('one key asks about a rule, and its answer waits in the Pool', async () => {
    const { repo, edit } = setUp();
    const app = await openLibrary(repo, { env: { ASSAY_READER: reader([edit()]).command } });
    await app.do('search').type('8080');
    await app.do(KEY.enter, 'ask').sees(/gets 1 rule or lesson: about \d+ tokens/);
    await app.do(DIALOG.yes).sees(/1 proposal\. Press 1 for the Pool/);
    await app.do('pool').sees(/\[Proposals 1\].*8443.*src\/server\.js:2/);
  });

  test('closing the terminal leaves no copy behind', async () => {
    const own = reader([], 'pwd > $OUT/pwd; sleep 60');
    const app = await openApp(setUp().repo, { env: { ASSAY_READER: own.command } });
    await app.do('ask', KEY.enter).sees('You are asked only this once');
    await app.do(DIALOG.yes).sees('is reading');
    await expect.poll(() => own.kept('pwd')).toContain('assay-ask');
    process.kill(app.pid, 'SIGHUP');
    await expect.poll(() => fs.existsSync(own.kept('pwd').trim())).toBe(false);
  });

  test('keys work meanwhile, and Esc stops the reader and its children', async () => {
    const { repo } = setUp();
    const own = reader([], 'sleep 60 & echo $! > $OUT/child; wait');
    const app = await openApp(repo, { env: { ASSAY_READER: own.command } });
    await app.do('ask').sees('Which rules are no longer true?');
    await app.do(KEY.enter).sees('You are asked only this once');
    await app.do(DIALOG.yes).sees(/is reading.*esc stop asking/);
    await app.do('library', 'keep').sees('Kept');
    await app.do(KEY.escape).sees('Stopped. What had arrived is kept.');
    const isRunning = () =>
      /^\d+ \(sleep\) [^Z]/.test(fs.existsSync(stat) ? fs.readFileSync(stat, 'utf8') : '');
    const stat = `/proc/${own.kept('child').trim()}/stat`;
    await expect.poll(isRunning).toBe(false);
  });
});

test('a fact for which the reader cited nothing is asked about again after any commit', () => {
  const { repo, ask } = setUp();
  const askedOf = () => {
    const own = reader();
    ask(own);
    return own.kept().match(/port 8080|Be kind/g);
  };
  expect([askedOf(), askedOf()]).toEqual([['port 8080', 'Be kind'], null]);
  repo.commit({ 'src/other.js': 'let other;\n' });
  expect(askedOf()).toEqual(['port 8080']);
});

test('the question on overlaps has the scoped rules too, after those of every conversation', () => {
  const scoped = '---\npaths: src/**\n---\n\n- Export by name.\n- Sort imports.\n';
  const own = reader();
  setUp({ ...FILES, '.claude/rules/code.md': scoped }).ask(own, '--about', 'overlaps');
  expect(own.kept()).toMatch(/Be kind.*Export by name/s);
});

test('a rule that another file says already is rejected as a duplicate', () => {
  const { repo, ask, idOf } = setUp({ ...FILES, 'AGENTS.md': '- Treat people well.\n- Rebase.\n' });
  const evidence = [{ path: 'AGENTS.md', line: 1, quote: 'Treat people well' }];
  const { proposals } = ask(
    reader([{ id: idOf('kind'), change: 'reject', why: 'It is said already.', evidence }]),
    '--about',
    'overlaps',
  );
  expect(repo.run('proposals', 'accept', proposals[0].id).stdout).toContain('a duplicate');
});

test('an instruction file that is not committed yet can be read and cited, and no other new file', () => {
  const { repo, ask, idOf } = setUp();
  repo.write({ '.claude/rules/people.md': '- Treat people well.\n', 'notes.md': 'My own notes.\n' });
  const evidence = [{ path: '.claude/rules/people.md', line: 1, quote: 'Treat people well' }];
  const answer = { id: idOf('kind'), change: 'reject', why: 'It is said already.', evidence };
  const agent = reader([answer], 'find . -name "*.md" > $OUT/files');
  expect(ask(agent, '--about', 'overlaps').proposals).toHaveLength(1);
  expect(agent.kept('files')).toContain('people.md');
  expect(agent.kept('files')).not.toContain('notes.md');
});
