// Dead references as people, scripts and agents meet them.

import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { plainRepository } from '../rules/samples.ts';
import { entry, lesson } from '../support/builders.ts';
import { DIALOG } from '../support/keys.ts';
import { preloading, scratchFolder } from '../support/repository.ts';
import { openApp, openLibrary, withEditor } from '../support/terminal.ts';

const GUIDE =
  '# Shop\n\n- Totals are in `src/cart.ts`.\n- Taxes are in `src/tax.ts`.\n- Docks are in `src/docks.ts`.\n';
const CODE = { 'src/cart.ts': 'the cart\n', 'src/tax.ts': 'the tax\n', 'src/docks.ts': 'the docks\n' };

function shop(files = {}) {
  const repo = plainRepository();
  const first = repo.commit({ 'CLAUDE.md': GUIDE, ...CODE, ...files }, 'Start');
  return Object.assign(repo, {
    first,
    move: () => repo.git('mv', 'src/cart.ts', 'src/basket.ts') || repo.commit({}, 'Rename the cart'),
    drop: () => repo.remove('src/tax.ts') ?? repo.commit({}, 'Drop the tax'),
  });
}

function audit(repo, ...args) {
  const { status, stdout } = repo.run('audit', '--json', ...args);
  return { status, ...JSON.parse(stdout) };
}
const deadIn = (...args) =>
  audit(...args)
    .references.filter(({ state }) => state !== 'unknown')
    .map(({ reference }) => reference);
const ruleOf = (repo, words) => repo.json('library', 'list').items.find(({ title }) => title.includes(words));

describe('audit', () => {
  test('names each dead reference with its place and commit, and writes nothing', () => {
    const repo = shop();
    expect(audit(repo)).toMatchObject({ status: 0, references: [], caveat: null });
    const [moved, removed] = [repo.move(), repo.drop()];
    const before = repo.bytes();
    expect(audit(repo)).toMatchObject({
      status: 1,
      references: [
        {
          path: 'CLAUDE.md',
          line: 3,
          reference: 'src/cart.ts',
          state: 'moved',
          commit: moved,
          moved_to: 'src/basket.ts',
        },
        { id: ruleOf(repo, 'Taxes').id, line: 4, state: 'removed', commit: removed, moved_to: null },
      ],
    });
    expect(repo.run('audit').stdout).toMatch(
      /^CLAUDE.md:3: src\/cart.ts moved to src\/basket.ts in \w{7} \(.*test: Rename the cart\)$/m,
    );
    expect(repo.bytes()).toEqual(before);
  });

  test('--fix follows the moves in every kind of store, as one undo step', () => {
    const repo = shop({
      ...lesson('totals', 'Round in src/cart.ts.'),
      '.mulch/expertise/a.jsonl': '{"id":"a","content":"See src/cart.ts"}\n',
      'AGENTS.md': '# A\r\n\r\nBoth src/cart.ts and\r\n[it](src/cart.ts).\r\n',
    });
    repo.move();
    const before = repo.bytes();
    expect(audit(repo, '--fix', '--dry-run').status).toBe(1);
    expect(audit(repo, '--fix')).toMatchObject({ status: 0, references: [] });
    expect(repo.read('AGENTS.md')).toBe(before['AGENTS.md'].replaceAll('cart', 'basket'));
    repo.json('undo');
    expect(repo.bytes()).toEqual(before);
  });

  test('--since reports only what the branch broke', () => {
    const repo = shop();
    const base = repo.drop();
    expect(audit(repo, '--since', base).status).toBe(0);
    repo.move();
    repo.commit({ 'CLAUDE.md': `${GUIDE}- Rates are in \`./src/tax.ts\`.\n` });
    expect(deadIn(repo, '--since', base)).toEqual(['src/cart.ts', './src/tax.ts']);
    expect(repo.run('audit', '--since', 'nowhere').stderr).toContain('Git knows no commit nowhere');
  });

  test('--format github annotates from the top of the checkout, and stored text starts no command', () => {
    const repo = plainRepository();
    repo.commit({
      'a,b/AGENTS.md': 'See `src/x.ts`.',
      'a,b/src/x.ts': 'x',
      'a,b/.agents/learnings/.keep': '',
    });
    repo.remove('a,b/src');
    repo.commit({}, '100% gone\r::warning::');
    expect(repo.run('--root', 'a,b', 'audit', '--format', 'github').stdout).toMatch(
      /^::error file=a%2Cb\/AGENTS.md,line=1,title=Dead reference::src\/x.ts was removed in .*100%25 gone[^\r\n]*\n$/,
    );
  });

  test('a change that is not committed counts too', () => {
    const repo = shop();
    repo.git('mv', 'src/cart.ts', 'src/basket.ts');
    repo.remove('src/tax.ts');
    expect(audit(repo).references).toMatchObject([
      { state: 'moved', commit: null },
      { state: 'removed', commit: null },
    ]);
  });

  test('what is waved through stays so when its rule is edited, until that is undone', () => {
    const repo = shop();
    repo.drop();
    repo.json('audit', 'allow', ruleOf(repo, 'Taxes').id);
    repo.write({ 'CLAUDE.md': GUIDE.replace('Taxes are', 'Taxes stand') });
    expect([audit(repo), ruleOf(repo, 'Taxes').flags]).toMatchObject([{ status: 0, allowed: 1 }, []]);
    repo.json('undo');
    expect(deadIn(repo)).toEqual(['src/tax.ts']);
  });

  test('without git, without commits or in a shallow clone, it says so and claims nothing', () => {
    const source = shop();
    source.drop();
    const clone = plainRepository();
    clone.git('clone', '--quiet', '--depth=1', `file://${source.root}`, '.');
    const [bare, empty] = [plainRepository({ 'CLAUDE.md': GUIDE }), plainRepository({ 'CLAUDE.md': GUIDE })];
    empty.git('init', '--quiet');
    for (const [repo, cause] of [
      [bare, 'not in a git repository'],
      [empty, 'no commits'],
      [clone, 'shallow'],
    ]) {
      expect(audit(repo)).toMatchObject({ status: 0, caveat: expect.stringContaining(cause) });
      expect(repo.json('library', 'show', ruleOf(repo, 'Taxes').id)).toMatchObject({
        origin: null,
        flags: [],
      });
    }
    clone.git('fetch', '--quiet', '--unshallow');
    expect(deadIn(clone)).toEqual(['src/tax.ts']);
    expect(clone.json('library', 'show', ruleOf(clone, 'Taxes').id).origin.commit).toBe(source.first);
  });

  test('each commit is read once, and a damaged cache changes no answer', () => {
    const repo = shop();
    repo.drop();
    const env = { XDG_CACHE_HOME: scratchFolder() };
    const watching = preloading(`const processes = require('node:child_process');
      const { execFile } = processes;
      processes.execFile = (name, args, ...rest) => (console.error('git', args.find((word) => /^[a-z-]+$/.test(word) && word !== '-c')), execFile(name, args, ...rest));`);
    const reads = () => repo.runWith({ ...watching, env }, 'audit').stderr.match(/git (?:log|blame)/g);
    expect([reads(), reads()]).toEqual([['git log', 'git blame'], null]);
    const answer = repo.runWith({ env }, 'audit').stdout;
    for (const name of fs.readdirSync(env.XDG_CACHE_HOME, { recursive: true }))
      if (name.endsWith('.json')) fs.writeFileSync(join(env.XDG_CACHE_HOME, name), '{"schema_v');
    expect(repo.runWith({ env }, 'audit').stdout).toBe(answer);
  });
});

test('a rule has the origin and the date of the commit that wrote it, wherever it now stands', () => {
  const repo = shop(lesson('tip', 'A tip.'));
  repo.write({ 'CLAUDE.md': `${GUIDE}- Added later.\n` });
  repo.git('mv', '.agents/learnings/tip.md', '.agents/learnings/hint.md');
  repo.git(
    'commit',
    '--all',
    '--message=More',
    '--author=Agent <a@example.com>',
    '--date=2025-03-04T05:06:07Z',
  );
  repo.write({ 'CLAUDE.md': `Not committed.\n\n${repo.read('CLAUDE.md')}` });
  const originOf = (id) => repo.json('library', 'show', id).origin;
  expect(ruleOf(repo, 'later').date).toBe('2025-03-04T05:06:07Z');
  expect(
    [...['later', 'Taxes', 'Not committed'].map((words) => ruleOf(repo, words).id), 'hint'].map(originOf),
  ).toMatchObject([
    { author: 'Agent', commit: repo.git('rev-parse', 'HEAD'), date: '2025-03-04T05:06:07Z' },
    { author: 'test', commit: repo.first },
    null,
    { commit: repo.first },
  ]);
});

test('a kept rule comes back when what it names is removed, and can be kept again', () => {
  const repo = shop();
  const waiting = () => repo.json('library', 'list', '--unreviewed').items;
  repo.json('library', 'keep', 'CLAUDE.md');
  repo.drop();
  expect(waiting()).toMatchObject([{ line: 4, review: 'changed', flags: ['missing-file'] }]);
  repo.json('library', 'keep', waiting()[0].id);
  expect([waiting(), deadIn(repo)]).toEqual([[], ['src/tax.ts']]);
});

test('changes count from when a rule was written, and then from when it was kept', () => {
  const repo = shop();
  const { id } = ruleOf(repo, 'Docks');
  const changed = () => repo.json('library', 'show', id).facts.find(({ label }) => label === 'changed')?.text;
  expect(changed()).toBeUndefined();
  repo.commit({ 'src/docks.ts': 'one\n' }, 'Count slots');
  expect(changed()).toMatch(/^src\/docks.ts, in 1 commit since it was written\n.*Count slots/);
  repo.json('library', 'keep', id);
  expect(changed()).toBeUndefined();
  repo.commit({ 'src/docks.ts': 'two\n' });
  expect(changed()).toContain('in 1 commit since it was kept');
});

test('a lesson with a dead reference is served lower and with a note, also by a warm hook', () => {
  const repo = shop({
    ...lesson('a-tax', 'Round the invoice total in src/tax.ts, line by line.'),
    ...lesson('b-docks', 'Print the round invoice total on each receipt from src/docks.ts.'),
  });
  const event = (session_id) => ({
    hook_event_name: 'UserPromptSubmit',
    prompt: 'round the invoice total',
    session_id,
    cwd: repo.root,
  });
  const given = (session) => repo.runWith({ input: JSON.stringify(event(session)) }, 'hook').stdout;
  expect(given('one')).toMatch(/a-tax(?!.*Note:).*b-docks/s);
  const commit = repo.drop().slice(0, 7);
  const served = new RegExp(
    `b-docks.*a-tax.*Note: this may be out of date, as src/tax.ts was removed in ${commit}`,
    's',
  );
  expect(given('two')).toMatch(served);
  expect(repo.json('context', 'assemble').text).toMatch(served);
});

describe('on screen', () => {
  test('a move shows as it is committed, and one key follows it in all copies', async () => {
    const repo = shop({ 'AGENTS.md': GUIDE });
    const app = await openLibrary(repo);
    await app.sees(/by \S+ in \w{7}/);
    repo.move();
    await app.sees('src/cart.ts moved to src/basket.ts');
    await app.takeALook();
    await app.do('follow-move').sees('Fixed 2 alerts');
    expect(['AGENTS.md', 'CLAUDE.md'].map(repo.read)).toEqual(Array(2).fill(GUIDE.replace('cart', 'basket')));
    await app.do('undo').sees('Undone');
    expect(repo.read('CLAUDE.md')).toBe(GUIDE);
  });

  test('an instruction file in a new folder shows once git knows it', async () => {
    const repo = shop();
    const app = await openLibrary(repo);
    await app.sees(/by \S+ in \w{7}/);
    repo.write({ 'src/deep/AGENTS.md': '- Weigh each parcel.\n' }).git('add', '--all');
    await app.sees('src/deep/AGENTS.md');
  });

  test('a removal cannot be followed, but waved through; the commits are one key away', async () => {
    const repo = shop(entry('tip', { body: 'Rates are in src/tax.ts.' }));
    repo.drop();
    const app = await openApp(repo);
    await app.sees('src/tax.ts was removed');
    await app.do('follow-move').sees('has no fix that is sure');
    await app.do('show-changes').sees(/2 commits since it was written.*Drop the tax.*-the tax/);
    await app.do(DIALOG.close).sees('? help');
    await app.do('waive').sees('Left src/tax.ts as right');
    await app.losesSightOf('missing-file');
  });

  test('a private key in those commits is masked', async () => {
    const repo = shop(entry('tip', { body: 'Rates are in src/tax.ts.' }));
    const key = ['RSA', 'END'].map((word) => `${word}qz7Lk2Pw9Xv4Tn8B`.repeat(4).slice(0, 64));
    const pem = ['-----BEGIN PRIVATE KEY-----', ...key, '-----END PRIVATE KEY-----', ''];
    repo.commit({ 'src/tax.ts': pem.join('\n') });
    repo.drop();
    const app = await openApp(repo);
    await app.sees('src/tax.ts was removed');
    await app.do('show-changes').sees(/-‹secret›.*\+‹secret›/);
    expect(app.text()).not.toContain('qz7Lk2');
  });

  test('O opens the file at its line, or the code', async () => {
    const repo = shop();
    const log = join(scratchFolder(), 'opened');
    const { env } = withEditor(`echo "$@" >> ${log}`);
    const vim = join(scratchFolder(), 'vim');
    fs.symlinkSync(env.EDITOR, vim);
    const app = await openLibrary(repo, { env: { EDITOR: vim } });
    await app.sees(/by \S+ in \w{7}/);
    for (const [at, choice] of ['CLAUDE.md:3', 'src/cart.ts'].entries()) {
      await app.do('open-file').sees(/CLAUDE.md:3 itself.*src\/cart.ts named in it/);
      await app.choose(choice);
      await expect.poll(() => fs.readFileSync(log, 'utf8').trim().split('\n')).toHaveLength(at + 1);
      await app.sees('? help');
    }
    expect(fs.readFileSync(log, 'utf8')).toBe(`+3 ${repo.at('CLAUDE.md')}\n${repo.at('src/cart.ts')}\n`);
  });
});

test('a link from the root to a removed file does not stop what is served', () => {
  const repo = shop(lesson('tip', 'Round the rates in [the table](/src/tax.ts) last.'));
  repo.drop();
  expect(repo.run('context', 'assemble', '--task', 'round the rates').stdout).toContain('Round the rates');
});
