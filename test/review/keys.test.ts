import { describe, expect, test } from 'vitest';
import { skippedByAo } from '../support/ao-reader.ts';
import { constraintJson, constraints, entries, entry, INDEX, lesson, poolPath } from '../support/builders.ts';
import { DIALOG, KEY, reason, typed } from '../support/keys.ts';
import { lessonMaker } from '../support/made-up-lessons.js';
import { repository, withoutMarks } from '../support/repository.ts';
import { openApp, openConstraints, openLibrary, openPool, withEditor } from '../support/terminal.ts';
import { GOLD } from '../support/texts.ts';

describe('the pool', () => {
  test('shows what needs a person first, with its rubric and provenance, and browsing writes nothing', async () => {
    const repo = repository({
      ...entry('a', { tier: 'gold' }),
      ...entry('b', { tier: 'silver' }),
      ...entry('c', { score: 0.64, body: 'Use **whole** cents:\n\n- round each line' }),
    });
    const before = repo.bytes({ withLogs: true });
    const app = await openApp(repo);
    expect(app.text()).toMatch(/> +Lesson c +bronze[\s\S]*silver[\s\S]*gold/);
    expect(app.text()).toContain('.64 bronze · .06 short of silver');
    expect(app.text()).toMatch(/specificity +\.80 ▆{6} /);
    expect(app.text()).toMatch(/Use whole cents:[\s\S]*• round each line/);
    expect(app.text()).toContain('knowledge/pending/notes.md');
    await app.do('open').sees(/specificity ████████░░ \.80 ×\.30/);
    app.do('down', 'down', 'next-tab', 'library', 'constraints', 'log', 'pool', 'quit');
    expect((await app.exited).exitCode).toBe(0);
    expect(repo.bytes({ withLogs: true })).toEqual(before);
  });

  test('a approves and stages, then moves on; A adds a note', async () => {
    const repo = repository(entries('a', 'b', 'c'));
    const app = await openApp(repo);
    await app
      .do('approve')
      .sees('Approved "Lesson a": live at the next tidy-up, or with p in Staged · u to undo');
    await app.selects('Lesson b');
    app.do('approve-with-note');
    await app.submit('checked by hand').sees('Approved "Lesson b"');
    expect(repo.ids('staged')).toEqual(['a', 'b']);
    expect(repo.readJson(poolPath('staged', 'b')).human_review).toMatchObject({
      reviewed: true,
      approved: true,
      notes: 'checked by hand',
      via: 'screen',
    });
    expect(repo.chain().map((line) => line.operation)).toEqual(['approve', 'stage', 'approve', 'stage']);
    await app.goToTab('Staged');
    await app.select('Lesson b');
    await app.do('open').sees(/approved by \S+ on screen just now: checked by hand.*History.*approve by/);
    expect(skippedByAo(repo)).toEqual([]);
  });

  test('p on bronze is the approval, and the lesson arrives in the Library as kept', async () => {
    const repo = repository(entries('a', 'b'));
    const app = await openApp(repo);
    await app.do('promote').sees('Promoted "Lesson a"');
    expect(repo.ids('pending')).toEqual(['b']);
    expect(repo.ids('staged')).toEqual([]);
    expect(repo.read('.agents/learnings/2026-06-15-a.md')).toContain('"approved": true');
    expect(repo.chain().map((line) => line.operation)).toEqual(['approve', 'stage', 'promote']);
    app.do('library');
    await app.selects('✓ Lesson a');
  });

  test('x takes a reason by digit or in words, and r restores', async () => {
    const repo = repository(entries('a', 'b', 'c'));
    const app = await openApp(repo);
    await app.do('reject').sees(/Reject "Lesson a".*1 too vague/);
    await app.choose('too vague');
    await app.sees('Rejected "Lesson a" (too vague)');
    app.do('reject');
    await app.choose('in your own words…');
    await app.submit('').sees('A rejection needs a reason');
    await app
      .do(typed('we left that vendorr'), KEY.backspace, KEY.enter)
      .sees('Rejected "Lesson b" (we left that vendor)');
    expect(repo.readJson(poolPath('rejected', 'a')).rejection).toMatchObject({
      reason: 'vague',
      recoverable: true,
    });
    expect(repo.readJson(poolPath('rejected', 'b')).rejection).toMatchObject({
      reason: 'other',
      detail: 'we left that vendor',
    });
    await app.do('previous-tab', 'approve').sees('is rejected. Restore it first.');
    await app.do('restore').sees('Restored "Lesson a"');
    expect(repo.readJson(poolPath('pending', 'a'))).toMatchObject({
      status: 'pending',
      human_review: { reviewed: false, approved: false },
    });
    expect(skippedByAo(repo)).toEqual([]);
  });

  test('Esc leaves the reason menu without deciding', async () => {
    const repo = repository(entries('a'));
    const app = await openApp(repo);
    await app.do('reject').sees('too vague');
    app.cancel();
    await app.losesSightOf('too vague');
    await app.catchUp();
    expect(repo.ids('pending')).toEqual(['a']);
  });

  test('o holds an entry back and sends it to the end of the queue', async () => {
    const repo = repository({ ...entry('a', { tier: 'silver' }), ...entry('b', { tier: 'gold' }) });
    const app = await openApp(repo);
    await app.do('object').sees(/Lesson b.*Lesson a held back/);
    await app.selects('Lesson b');
    expect(repo.readJson(poolPath('pending', 'a')).scoring_result.gate_required).toBe(true);
  });

  test('e edits the text in the editor, and comes back to the same entry', async () => {
    const repo = repository(entries('a', 'b'));
    const app = await openApp(repo, withEditor('echo "Seen twice in staging." >> "$1"'));
    await app.select('Lesson b');
    await app.do('edit').sees(/Seen twice in staging.*Edited "Lesson b"/);
    await app.selects('Lesson b');
    expect(repo.readJson(poolPath('pending', 'b')).candidate.content).toMatch(
      /The text of b\.\nSeen twice in staging\.$/,
    );
    app.do('up');
    await app.selects('Lesson a');
  });

  test('an edit that meets another writer is refused, and both texts survive', async () => {
    const repo = repository(entries('a'));
    const path = repo.at(poolPath('pending', 'a'));
    const app = await openApp(repo, {
      columns: 200,
      ...withEditor(
        `echo mine >> "$1"; sed 's/text of a/theirs/' ${path} > ${path}.new; mv ${path}.new ${path}`,
      ),
    });
    await app.do('edit').sees('Your edit is kept in');
    expect(repo.read(poolPath('pending', 'a'))).toContain('theirs');
    const kept = /kept in (\S+)/.exec(app.prose())[1];
    expect(repository({}, kept.replace(/\/[^/]+$/, '')).read('a.md')).toContain('mine');
  });

  test('an editor that fails changes nothing', async () => {
    const repo = repository(entries('a'));
    const before = repo.bytes();
    const app = await openApp(repo, withEditor('exit 3'));
    await app.do('edit').sees('ended with status 3');
    expect(repo.bytes()).toEqual(before);
  });

  test('mark three, reject, quit, start again, undo: all are back byte for byte, and redo repeats it', async () => {
    const repo = repository(entries('a', 'b', 'c', 'd'));
    const before = repo.bytes();
    const first = await openApp(repo);
    first.do('mark', 'mark', 'mark', 'reject');
    await first.choose('wrong');
    await first.sees('Reject 3 marked items?');
    expect(repo.bytes()).toEqual(before);
    await first.confirm().sees('Rejected 3 items (wrong)');
    expect(repo.ids('rejected')).toEqual(['a', 'b', 'c']);
    const after = repo.bytes();
    await first.quit();
    const second = await openApp(repo);
    await second.do('undo').sees('Undone: Rejected 3 items');
    expect(repo.bytes()).toEqual(before);
    await second.selects('Lesson a');
    await second.do('redo').sees('Redone: Rejected 3 items');
    expect(repo.bytes()).toEqual(after);
  });

  test('Enter declines a bulk decision', async () => {
    const repo = repository(entries('a', 'b'));
    const app = await openApp(repo);
    await app.do('mark-all', 'promote').sees('Promote 2 marked items?');
    app.do(KEY.enter);
    await app.losesSightOf('Promote 2');
    await app.catchUp();
    expect(repo.ids('pending')).toEqual(['a', 'b']);
  });
});

describe('the Library', () => {
  test('a keep lasts until the text changes', async () => {
    const repo = repository({ ...lesson('a'), ...lesson('b', GOLD) });
    const app = await openLibrary(repo);
    expect(app.text()).toContain('[2 Library 2]');
    await app.do('keep').sees(/✓ Lesson a.*Kept "Lesson a"/);
    expect(repo.bytes()).toMatchObject(lesson('a'));
    await app.quit();
    repo.write(lesson('a', undefined, { fields: 'utility: 0.9' }));
    const again = await openLibrary(repo);
    await again.sees('✓ Lesson a');
    repo.write(lesson('a', 'Quite another text.'));
    await again.sees('Lesson a changed');
  });

  test('x moves a file into the rejected pool, and r puts the same bytes back', async () => {
    const repo = repository({
      '.agents/patterns/deep/a.md': Buffer.from('\ufeff# Caf\u00e9\r\n\r\nText', 'utf16le'),
    });
    const before = repo.bytes();
    const app = await openLibrary(repo);
    app.do('reject');
    await app.choose('outdated');
    await app.sees('Rejected "Café" (outdated)');
    expect(repo.has('.agents/patterns/deep/a.md')).toBe(false);
    expect(repo.ids('rejected')).toHaveLength(1);
    expect(skippedByAo(repo)).toEqual([]);
    await app.goToTab('Rejected');
    await app.sees('goes back to patterns/deep/a.md');
    await app.do('restore').sees('Restored "Café"');
    expect(repo.bytes()).toEqual(before);
  });

  test('an edit changes only its own lines, even under invalid YAML', async () => {
    const text =
      '---\r\ndescription: Learning: odd: yaml\r\n# a comment\r\n---\r\n# Title\r\n\r\nUse port 80.\r\n';
    const repo = repository({ '.agents/patterns/a.md': text });
    const app = await openLibrary(
      repo,
      withEditor(`sed 's/port 80/port 443/' "$1" > "$1.new" && mv "$1.new" "$1"`),
    );
    await app.do('edit').sees('Edited "Title"');
    expect(repo.read('.agents/patterns/a.md')).toBe(text.replace('80', '443'));
  });
});

describe('constraints', () => {
  test('go from draft to active to retired and back, in the index and in the finding', async () => {
    const repo = repository(constraints(constraintJson('c1')));
    const before = repo.bytes();
    const statuses = () => [
      repo.readJson(INDEX).constraints[0].status,
      /status: "(\w+)"/.exec(repo.read('.agents/findings/c1.md'))[1],
    ];
    const app = await openConstraints(repo);
    await app.sees(/No file may contain eval\(\..*Changed files matching src\/\*\.ts/);
    await app.do('activate').sees('Activated "Rule c1"');
    expect(statuses()).toEqual(['active', 'active']);
    await app.goToTab('Active');
    await app.do('retire').sees('Retired "Rule c1"');
    expect(statuses()).toEqual(['retired', 'retired']);
    await app.goToTab('Retired');
    await app.do('restore').sees('Restored "Rule c1"');
    expect(withoutMarks(repo.bytes())).toEqual(before);
  });

  test('a placeholder says why it cannot be activated', async () => {
    const repo = repository(
      constraints(
        constraintJson('c1', {
          detector: { kind: 'content_pattern', pattern: '__manual_review_required__' },
        }),
      ),
    );
    const app = await openConstraints(repo);
    await app.do('activate').sees('cannot be activated: its detector is a placeholder');
    expect(repo.readJson(INDEX).constraints[0].status).toBe('draft');
  });
});

describe('the Log', () => {
  test('undoes an earlier decision and leaves the later one', async () => {
    const repo = repository(entries('a', 'b', 'c'));
    const app = await openApp(repo);
    await app.do('approve', 'reject', reason('vague'), 'log', 'down').sees(/remove pool\/pending\/a\.json/);
    await app.do('undo-this').sees('Undone: Approved "Lesson a"');
    await app.selects('undone');
    expect([repo.ids('pending'), repo.ids('rejected')]).toEqual([['a', 'c'], ['b']]);
    await app.do('redo-this').sees('Redone: Approved "Lesson a"');
    expect(repo.ids('staged')).toEqual(['a']);
  });

  test('names problem files, and F mends what it can', async () => {
    const repo = repository({
      [poolPath('pending', 'cut')]: '{"candidate": {"id',
      [poolPath('pending', 'a')]: entry('a', { status: 'staged' })[poolPath('staged', 'a')],
    });
    const app = await openApp(repo);
    await app.sees('! 2 problems');
    await app.do('problems', 'down').sees(/pool\/pending\/cut\.json.*ends early/);
    await app.do('repair').sees(/! 1 problem .*Fixed 1 problem/);
    expect(repo.readJson(poolPath('pending', 'a')).status).toBe('pending');
  });
});

describe('finding things', () => {
  const files = {
    ...entry('a', { title: 'Purge the cache by tag' }),
    ...entry('b', { title: 'Retry the carrier', tier: 'gold' }),
    ...entry('c', { title: 'Round per line', body: 'Mind the cache.' }),
  };

  test('search narrows as you type, forgives a typo, and takes letters as text', async () => {
    const repo = repository(files);
    const app = await openApp(repo);
    await app.search('cache').sees('1 hidden by search "cache"');
    await app.selects('Purge the cache');
    await app.do(DIALOG.clearLine, typed('carreir')).sees('2 hidden by search "carreir"');
    await app.selects('Retry the carrier');
    expect(repo.ids('pending')).toHaveLength(3);
    await app.do(KEY.enter, 'approve').sees('Approved "Retry the carrier"');
  });

  test('a filter that hides everything says how many, and by what', async () => {
    const app = await openApp(repository({ ...files, ...entry('d', { status: 'staged' }) }));
    await app.do('filter').sees(/3 gold 1/);
    await app.choose('gold');
    await app.sees('2 hidden by filter "gold"');
    await app.goToTab('Staged');
    await app.sees('All 1 are hidden by filter "gold"');
    app.do('back');
    await app.selects('Lesson d');
  });

  test('sort, help and the palette', async () => {
    const repo = repository(files);
    const app = await openApp(repo);
    app.do('sort');
    await app.choose('highest score first');
    await app.selects('Retry the carrier');
    await app.do('help').sees(/Approve with a note/);
    // The key that opens the help also closes it.
    await app.do('help', 'palette', typed('make live'), KEY.enter).sees('Promoted "Retry the carrier"');
  });

  test('an empty repository says why, and which key to try', async () => {
    const app = await openPool(repository());
    await app.sees('Nothing is waiting');
    await app.do('approve').sees('Nothing is selected.');
    await app.do('undo').sees('There is nothing to undo.');
  });

  test('what arrived since the last visit is marked', async () => {
    const repo = repository(entries('a'));
    await (await openApp(repo)).quit();
    const app = await openApp(repo.write(entries('b')));
    expect(app.text()).toMatch(/> {2}Lesson a[\s\S]* \+ Lesson b/);
  });
});

test('the undo of a big decision on screen brings back every byte', async () => {
  const next = lessonMaker();
  const files = Array.from({ length: 90 }, (_, at) =>
    entry(`e${at}`, { ...next(), note: 'café 缓存 🚲'.repeat(at) }),
  );
  const repo = repository(Object.assign({}, ...files));
  const before = repo.bytes();
  const app = await openApp(repo);
  await app.do('mark-all', 'reject', reason('wrong'), DIALOG.yes).sees('Rejected 90 items');
  expect(repo.readJson(poolPath('rejected', 'e7')).note).toBe('café 缓存 🚲'.repeat(7));
  await app.do('undo').sees('Undone');
  expect(repo.bytes()).toEqual(before);
});

test('a filtered list follows a decision', async () => {
  const app = await openLibrary(repository({ ...lesson('a'), ...lesson('b') }));
  await app.do('filter').sees(/2 not reviewed 2/);
  await app.choose('not reviewed');
  await app.sees(/(?<!hidden by )filter "not reviewed"/);
  await app.do('keep').sees('1 hidden by filter');
  await app.do('undo').sees(/(?<!hidden by )filter "not reviewed"/);
});

test('a search typed into the help searches, and decides nothing', async () => {
  const repo = repository(entries('a'));
  const before = repo.bytes();
  const app = await openApp(repo);
  await app.do('help', 'search', typed('undo')).sees(/Commands.*: undo/);
  expect(repo.bytes()).toEqual(before);
});
