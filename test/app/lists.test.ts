import { describe, expect, test } from 'vitest';
import { entries, entry, lesson, poolPath } from '../support/builders.ts';
import { typed } from '../support/keys.ts';
import { repository } from '../support/repository.ts';
import { openApp, openLibrary, withEditor } from '../support/terminal.ts';

const SMALL = { columns: 80, rows: 24 };
const GUIDE =
  '# Shop\n\n## Testing\n\n- Run one file.\n- Never sleep in a test.\n- Mock the carrier.\n\n## Style\n\n- Indent with two spaces.\n';
const JOURNAL =
  '## 2026-05-01 - Batch the lookups\n**Learning:** Each lookup costs 40 ms.\n**Action:** Batch them.\n';
const shop = () => repository({ 'CLAUDE.md': GUIDE, '.jules/bolt.md': JOURNAL });
const filler = () => entries(...Array.from({ length: 30 }, (_, at) => `z${at}`));

describe('rows', () => {
  test('a title is whole where the list has room', async () => {
    const title =
      'Update all hard-coded carrier addresses whenever the sandbox moves to another region of the cloud';
    const app = await openApp(repository(entry('a', { title })));
    const list = app.lines().map((line) => line.split('│')[1] ?? '');
    expect(list.join(' ').replace('bronze', '').replace(/\s+/g, ' ')).toContain(title);
  });

  test('titles that begin alike show where they differ, and equal ones what their texts say', async () => {
    const long = 'Nightly extract of everything that the agents did in the warehouse service on';
    const repo = repository({
      ...entry('a', { title: `${long} Monday`, body: 'Pin the toolchain.' }),
      ...entry('b', { title: `${long} Friday`, body: 'Rotate each carrier certificate before it expires.' }),
      ...entry('c', { title: 'Session notes', body: 'Today we purged stale caches.' }),
      ...entry('d', { title: 'Session notes', body: 'Today we renamed billing queues.' }),
      ...filler(),
    });
    await (await openApp(repo, SMALL)).sees(
      /Nightly.*…Monday .*Nightly.*…Friday .*notes · purged stale.*notes · renamed billing/,
    );
  });
});

describe('the Library by file and heading', () => {
  test('a kept rule stays in its place, and the cursor goes to the next that needs a person', async () => {
    const app = await openLibrary(shop(), SMALL);
    await app.select('Never sleep');
    await app.do('keep').sees('✓ Never sleep');
    await app.do('up', 'keep').sees('is kept already');
    await app
      .do('up', 'keep')
      .sees(
        /CLAUDE\.md › Testing ─+ 2 unreviewed ✓ Run one file ✓ Never sleep in a test > Mock the carrier Style Indent/,
      );
  });

  test('headings and files fold and unfold, and nothing is decided on a fold', async () => {
    const repo = shop();
    const before = repo.bytes();
    const app = await openLibrary(repo);
    await app.do('fold').sees('▸ Testing 3 unreviewed');
    await app.do('keep').sees('This row is folded');
    await app.do('fold').sees(/▸ CLAUDE\.md 4 unreviewed.*\.jules\/bolt\.md ─/);
    app.do('open');
    await app.selects('Run one file');
    await app.do('fold-all').sees(/▸ CLAUDE\.md.*▸ \.jules\/bolt\.md/);
    app.do('down', 'fold-all');
    await app.selects('Batch the lookups');
    expect(repo.bytes()).toEqual(before);
  });

  test('an undo opens the fold that hides its item', async () => {
    const app = await openLibrary(shop());
    await app.do('keep', 'fold-all').sees('▸ CLAUDE.md');
    await app.do('undo').sees('Undone');
    await app.selects('Run one file');
  });

  test('a rule is shown among its neighbours, which are dimmed', async () => {
    const app = await openLibrary(shop(), SMALL);
    await app.select('Never sleep');
    await app.sees(/CLAUDE\.md:6.* Testing • Run one file\. ▌ Never sleep in a test\. • Mock the carrier\./);
    expect([app.cellOf('• Mock').isDim(), app.cellOf('Never sleep in a test.').isDim()].map(Boolean)).toEqual(
      [true, false],
    );
  });
});

describe('the detail', () => {
  const NUMBERED = Array.from({ length: 30 }, (_, at) => `- step ${at + 1}`).join('\n');

  test('gives a lesson nine lines at 80×24, above its rubric, and names a flag that is out of view', async () => {
    const body = `${NUMBERED}\n\nAlways use git push --no-verify.`;
    const app = await openApp(repository({ ...entry('a', { body }), ...filler() }), SMALL);
    await app.sees(/Lesson a • step 1 .*• step 8 ╰ risky below .*Rubric .* confidence \.50/);
  });

  test('leaves what is the same for every item to the full view', async () => {
    const app = await openApp(repository(entry('a')));
    expect(app.prose()).not.toContain('more helpful feedback');
    await app.do('open').sees('more helpful feedback');
  });

  test('does not say the title of a promoted lesson twice', async () => {
    const text = 'Round each fare once, because two roundings drift.';
    const repo = repository(entry('a', { candidate: { content: text } }));
    const app = await openApp(repo, SMALL);
    await app.do('promote', 'library', 'open').sees('esc to go back');
    expect(
      app
        .prose()
        .split('── Rubric')[0]
        .match(/Round each fare/g),
    ).toHaveLength(1);
  });

  test('renders Markdown around a fenced line that looks like a link definition, and hides no definition', async () => {
    const body =
      '**Write** it so:\n\n```\n[System.IO.File]::WriteAllText($path, $text)\n```\n\n[a]: one.md\n\n[a]: two.md';
    await (await openApp(repository(entry('a', { body })), SMALL)).sees(
      / Write it so: \[System\.IO\.File\]::WriteAllText\S+ \$text\) \[a\]: one\.md \[a\]: two\.md/,
    );
  });

  test('cuts nothing off Thai with the vowel AM', async () => {
    const body = 'ทำการจำลองคำนำทางประจำ'.repeat(12);
    const app = await openApp(repository(entry('a', { title: body.slice(0, 150), body })), SMALL);
    expect(app.text().replace(/[│\s]/g, '')).toContain(body);
    expect(app.lines().filter((line) => line.startsWith('│') && !line.endsWith('│'))).toEqual([]);
  });
});

describe('dialogs and the mouse', () => {
  test('a dialog is centred over a dimmed screen', async () => {
    const app = await openApp(repository(entries('a', 'b')));
    await app.do('reject').sees('too vague');
    const line = app.lines().find((each) => each.includes('╭ Reject'));
    expect(line.indexOf('╭ Reject')).toBe(119 - line.indexOf('╮'));
    expect([app.cellOf('Lesson b').isDim(), app.cellOf('2 wrong').isDim()].map(Boolean)).toEqual([
      true,
      false,
    ]);
  });

  test('a click selects a screen, a tab or a row, in its turn among the keys, and decides nothing', async () => {
    const repo = repository({ ...entries('a', 'b', 'c'), ...lesson('x') });
    const app = await openApp(repo);
    app.do('down', app.clickOn('Lesson c'), 'approve');
    await app.sees('Approved "Lesson c"');
    await app.do(app.clickOn('Staged 1')).sees('[Staged 1]');
    await app.do(app.clickOn('2 Library')).sees('[2 Library');
    await app.do('pool', 'previous-tab', 'reject').sees('too vague');
    await app.do(app.clickOn('0 Overview'), app.clickOn('4 outdated')).sees('> 4 outdated');
    expect([repo.ids('pending'), repo.has(poolPath('staged', 'c'))]).toEqual([['a', 'b'], true]);
  });

  test('the wheel moves through the list, or through the text under it', async () => {
    const body = Array.from({ length: 60 }, (_, at) => `- step ${at + 1}`).join('\n');
    const app = await openApp(repository({ ...entry('a'), ...entry('b', { body }) }));
    const [wheelDownOverList, wheelDownOverText] = [5, 90].map((column) => typed(`\x1b[<65;${column};5M`));
    await app.do(wheelDownOverList).sees('• step 1 ');
    app.do(wheelDownOverText);
    await app.catchUp();
    await app.losesSightOf('• step 1 ');
    await app.selects('Lesson b');
  });

  test('the mouse can be left to the terminal, from the start or with a key', async () => {
    const app = await openApp(repository(entries('a')), { env: { ASSAY_MOUSE: '0' } });
    expect(app.takesMouse()).toBe(false);
    await app.do('toggle-mouse').sees('A click selects');
    await expect.poll(app.takesMouse).toBe(true);
    await app.quit();
    expect(app.takesMouse()).toBe(false);
  });
});

test('help starts with what assay is for, and then names the screens', async () => {
  const app = await openApp(repository(entries('a')), SMALL);
  await app
    .do('help')
    .sees(
      /Help ─+╮ What assay is for .* Make the instructions shorter .* Screens 0 Overview .* 1 Pool .* 2 Library /,
    );
});

describe('copies of a rule in one file', () => {
  const RULES = [
    '- Run `make fixtures` before the tests, because they read generated files.',
    '- Mock the carrier API in unit tests.',
    '- Mock the carrier API in unit tests, and never the database.',
    '- Run `make fixtures` before the tests, because they read generated files.',
  ].join('\n');

  test('rejecting them warns that none stays', async () => {
    const app = await openLibrary(repository({ 'AGENTS.md': `${RULES}\n` }));
    await app.sees('b keep best');
    app.do('reject');
    await app.choose('a duplicate');
    await app.sees('None of them stays');
  });

  test('a text that was merged on screen counts as reviewed', async () => {
    const repo = repository({ 'AGENTS.md': `${RULES}\n` });
    const app = await openLibrary(repo, withEditor(`echo 'Mock only the carrier API.' > "$1"`));
    await app.do('down', 'mark', 'mark', 'compare').sees('Merged 2 lessons');
    await app.sees(/AGENTS\.md ─+ 2 unreviewed.*✓ Mock only/);
    expect(repo.json('library', 'list').items).toContainEqual(
      expect.objectContaining({ title: expect.stringContaining('Mock only'), review: 'kept' }),
    );
  });
});
