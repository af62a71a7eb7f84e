import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fileStep } from '../../src/model/plan/plan.ts';
import { asAgent } from '../support/agent.ts';
import { entry, lesson } from '../support/builders.ts';
import { ACTOR, repository } from '../support/repository.ts';
import { openPool } from '../support/terminal.ts';
import { GOLD, SILVER } from '../support/texts.ts';
import { team } from '../team/clones.ts';
import { committedWith, idOf, inGit } from './support.ts';

const PRIVATE = 'Ask Quillon Marsh before touching the payroll exporter on Fridays.';
const LOCAL = { 'CLAUDE.local.md': `- ${PRIVATE}\n`, '.gitignore': 'CLAUDE.local.md\n' };

describe('the commit path', () => {
  const writing = (path, text) => ({
    role: 'decision',
    action: 'export',
    summary: 'A feature that guards nothing',
    subjects: [],
    steps: [fileStep(path, null, { text, encoding: 'utf-8' })],
  });

  test.each([
    ['notes.md', 'Use password=Tr0ub4dor3xyz9 there.', /secret/],
    ['notes.json', JSON.stringify({ deep: ['Use "password": "Tr0ub4dor3xyz9"'] }), /secret/],
    ['notes.md', `> **ASK** quillon marsh before touching the payroll exporter, they said`, /personal/],
    ['CLAUDE.md', 'See @notes/private.md', /load @notes/],
  ])('refuses %s with %j', async (path, text, cause) => {
    const repo = inGit(LOCAL);
    await expect((await repo.open()).commit(writing(path, text), ACTOR)).rejects.toThrow(cause);
    expect(repo.has(path)).toBe(false);
  });

  test('lets both into a file that git ignores, unless it tracks that all the same', async () => {
    const repo = inGit({ ...LOCAL, '.gitignore': '*.local.md\n', 'b.local.md': '' });
    repo.git('add', '--force', 'b.local.md');
    repo.remove('b.local.md');
    const [workspace, text] = [await repo.open(), `${PRIVATE} password=Tr0ub4dor3xyz9`];
    await workspace.commit(writing('a.local.md', text), ACTOR);
    await expect(workspace.commit(writing('b.local.md', text), ACTOR)).rejects.toThrow(/secret/);
  });
});

test.each([
  ['echo "cannot log in with postgres://app:$(cat .word)@db/prod"; exit 1', 'cannot log in'],
  ['echo "customer $(cat .word) owes 40" >&2; exit 3', 'owes 40'],
  ['echo "no $(cat .word) here"; exit 127', 'here'],
])('what `%s` prints is shown, and not stored', (script, shown) => {
  const repo = inGit({
    '.agents/assay/config.json': '{"verify": {"test_command": "sh check.sh"}}',
    'check.sh': script,
    '.gitignore': '.word\n',
    '.word': 'hunter2secret',
  });
  repo.json('add', GOLD);
  expect(repo.run('curate', '--trust-commands').stdout).toContain(shown);
  expect(committedWith(repo, 'hunter2secret')).toEqual([]);
});

describe('a new lesson with a secret', () => {
  test.each(['password=Tr0ub4dor3xyz9', 'Пароль: Tr0ub4dor3xyz9', 'amqp://ops:Tr0ub4dor3xyz9@mq'])(
    'is stored without %s, and only once',
    (words) => {
      const repo = inGit({});
      expect(repo.run('add', `${GOLD} Use ${words} for it.`).stdout).toContain('a secret was left out');
      expect(repo.json('add', `${GOLD} Use ${words} for it.`).known).toHaveLength(1);
      expect(repo.json('curate').promoted).toHaveLength(1);
      expect(committedWith(repo, 'Tr0ub4dor')).toEqual([]);
    },
  );

  test.each([
    ['learn', 'add', '§', '--key', 'db'],
    ['findings', 'add', '§'],
    ['propose', 'edit', 'vat', '--why', 'Clearer.', '--file', 'ignored.md'],
    ['library', 'edit', 'vat', '--file', 'ignored.md'],
    ['library', 'keep', 'vat', '--note', '§'],
  ])('is refused by %s %s', (...words) => {
    const text = 'Connect with password=Tr0ub4dor3xyz9.';
    const repo = inGit({ ...lesson('vat'), 'ignored.md': text, '.gitignore': 'ignored.md\n' });
    expect(repo.run(...words.map((word) => word.replace('§', text)))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('would hold a secret'),
    });
    expect(committedWith(repo, 'Tr0ub4dor')).toEqual([]);
  });
});

describe('a note that git ignores', () => {
  const FILES = { '.agents/forge/mine.md': `- ${GOLD} ${PRIVATE}\n`, '.gitignore': '.agents/forge/\n' };

  test('waits outside the repository until a person has read and approved it', async () => {
    const repo = inGit(FILES);
    const [id] = repo.json('curate').personal;
    expect(repo.json('curate')).toMatchObject({ personal: [], promoted: [] });
    for (const verb of ['stage', 'promote', 'approve']) expect(repo.run('pool', verb, id).status).toBe(1);
    for (const words of [
      ['object', id],
      ['reject', id, '--reason', 'vague'],
      ['restore', id],
    ])
      repo.json('pool', ...words);
    expect(repo.json('context', 'assemble', '--phase', 'post-mortem').text).not.toContain('Quillon');
    expect(repo.git('status', '--porcelain')).toBe('');

    const app = await openPool(repo);
    await app.sees(/totalVat.*personal/);
    await app.do('approve').sees(/shares it with the team/);
    await app.confirm().sees('Approved');
    expect(committedWith(repo, 'Quillon')).toEqual([`.agents/pool/staged/${id}.json`]);
    await app.do('undo').sees('Undone');
    expect(committedWith(repo, 'Quillon')).toEqual([]);
  });

  test('stays known after an edit, and after its rejection', () => {
    const repo = inGit(FILES);
    const [id] = repo.json('curate').personal;
    repo.runWith({ input: SILVER }, 'pool', 'edit', id, '--file', '-');
    expect(repo.json('curate').known).toMatchObject([{ status: 'pending' }]);
    repo.json('pool', 'reject', id, '--reason', 'wrong');
    expect(repo.json('curate').known).toMatchObject([{ status: 'rejected' }]);
  });

  test('is personal also behind a link', () => {
    const repo = inGit({ 'private/mine.md': FILES['.agents/forge/mine.md'], '.gitignore': 'private/\n' });
    fs.symlinkSync('../private', repo.at('.agents/forge'));
    expect(repo.json('curate')).toMatchObject({ added: [], personal: [expect.any(String)] });
  });

  test('is curated as any other where git ignores the whole store', () => {
    const repo = inGit({ ...FILES, '.gitignore': '.agents/\n', 'AGENTS.md': '# Shop\n' });
    repo.json('context', 'export');
    expect(repo.json('curate').promoted).toHaveLength(1);
    expect(repo.read('AGENTS.md')).toContain('totalVat');
  });
});

describe('a file in .agents/ that git ignores', () => {
  test.each(['learnings/mine', 'research/mine'])('such as %s is not served or exported', (name) => {
    const repo = inGit({
      ...lesson('vat', GOLD),
      [`.agents/${name}.md`]: `# Payroll\n\n${PRIVATE}\n`,
      '.gitignore': 'mine.md\n',
    });
    expect(repo.json('context', 'assemble', '--task', 'payroll exporter').text).not.toContain('Quillon');
    repo.json('context', 'export');
    repo.json('curate');
    expect(committedWith(repo, 'payroll')).toEqual([]);
  });

  test.each([['undo'], ['library', 'restore', 'learnings/mine']])(
    'stays out of the export after %s',
    (...words) => {
      const repo = inGit({ ...lesson('mine', PRIVATE), '.gitignore': 'mine.md\n' });
      repo.json('context', 'export');
      repo.json('library', 'reject', 'learnings/mine', '--reason', 'wrong');
      repo.json(...words);
      expect([repo.has('.agents/learnings/mine.md'), committedWith(repo, 'Quillon')]).toEqual([true, []]);
    },
  );

  test('is rejected and restored without a trace in git', () => {
    const repo = inGit({ ...lesson('mine', PRIVATE), '.gitignore': 'mine.md\n' });
    const before = repo.bytes();
    repo.json('library', 'reject', 'learnings/mine', '--reason', 'wrong');
    expect(committedWith(repo, 'mine')).toEqual(['.gitignore']);
    repo.json('library', 'restore', 'learnings/mine');
    expect(repo.bytes()).toMatchObject(before);
  });
});

describe('what is rejected as sensitive', () => {
  const PHRASE = 'The VPN phrase is correct-horse-zebra-staple.';

  test.each([
    ['a rule', (repo) => repo.write({ 'CLAUDE.md': `- Use pnpm.\n- ${PHRASE}\n` }), 'library'],
    [
      'a kept rule',
      (repo) => repo.write({ 'CLAUDE.md': `- ${PHRASE}\n` }).json('library', 'keep', 'CLAUDE.md'),
      'library',
    ],
    ['an entry', (repo) => [repo.json('add', `${PHRASE} ${SILVER}`), repo.json('curate', 'index')], 'pool'],
    [
      'a promoted lesson with a proposal',
      (repo) => {
        repo.json('add', `${PHRASE} ${GOLD}`);
        const [{ path }] = repo.json('curate').promoted;
        repo.json('library', 'keep', path);
        repo.json('propose', 'reject', path, '--reason', 'wrong', '--why', 'It is private.');
      },
      'library',
    ],
    ...[
      ['was moved into CLAUDE.md', (path) => ['library', 'promote', path, '--into', 'CLAUDE.md']],
      ['has a constraint', (path) => ['constraint', 'draft', path, '--forbid', 'vpn.connect(']],
    ].map(([name, commandFor]) => [
      `a lesson that ${name}`,
      (repo) => {
        repo.json('add', `${PHRASE} ${GOLD}`);
        repo.json('curate', 'index');
        repo.json(...commandFor(repo.json('curate').promoted[0].path));
      },
      'library',
    ]),
  ])('%s leaves the repository, and undo brings it back', (_, prepare, area) => {
    const repo = inGit({});
    prepare(repo);
    const before = repo.bytes();
    repo.json(area, 'reject', idOf(repo, area, 'VPN'), '--reason', 'sensitive: it is the zebra one');
    expect(committedWith(repo, 'zebra')).toEqual([]);
    repo.json('undo');
    expect(repo.bytes()).toEqual(before);
  });

  test('takes along what was merged into it, and names a note that has its words', () => {
    const repo = inGit({ 'notes.txt': 'Reach the VPN from the office only' }).write({
      ...lesson('a', GOLD, { title: 'Reach the VPN from the office only' }),
      ...lesson('b', PHRASE),
    });
    repo.json('library', 'keep', 'a');
    repo.json('merge', 'a', 'b');
    expect(repo.json('library', 'reject', 'learnings/a', '--reason', 'sensitive').summary).toContain(
      'also stand in notes.txt',
    );
    expect(committedWith(repo, 'zebra')).toEqual([]);
  });

  test.each([
    ['an entry', 'catalog', 'pool'],
    ['a lesson', '', 'library'],
  ])("as %s is not brought back by a teammate's curate", (_, stage, area) => {
    const [ada, ben] = team({ '.agents/forge/notes.md': `- ${PHRASE} ${GOLD}\n` });
    ada.does('curate', ...[stage].filter(Boolean));
    ada.does(area, 'reject', idOf(ada, area, 'VPN'), '--reason', 'sensitive');
    ben.pulls(ada);
    expect(ben.json('curate')).toMatchObject({ added: [], known: [{ status: 'rejected' }] });
    expect(committedWith(repository({}, ada.root), 'zebra')).toEqual(['.agents/forge/notes.md']);
  });

  test("after a merge and a note, keeps both halves from a teammate's curate, and the note from the chain", () => {
    const [ada, ben] = team({ '.agents/forge/notes.md': `- ${SILVER}\n- ${GOLD}\n` });
    const ids = ada.json('curate', 'catalog').added.map(({ id }) => id);
    ada.does('merge', ...ids);
    const [{ id }] = ada.json('pool', 'list').items;
    ada.does('pool', 'approve', id, '--note', 'Zebra Bank asked for it');
    const before = ada.bytes();
    ada.does('pool', 'reject', id, '--reason', 'sensitive');
    expect(committedWith(repository({}, ada.root), 'zebra')).toEqual([]);
    ben.pulls(ada);
    expect(ben.json('curate')).toMatchObject({ added: [], known: Array(2).fill({ status: 'rejected' }) });
    ada.does('undo');
    expect([ada.bytes(), ada.chain().some(({ reason }) => reason?.includes('Zebra'))]).toEqual([
      before,
      true,
    ]);
    expect(ada.does('redo').json('doctor').problems).toEqual([]);
  });

  test('leaves no word in the marks of its constraint, or in the diff', () => {
    const repo = inGit(lesson('a', PHRASE, { title: 'The zebra phrase' }));
    const [{ id }] = repo.json('constraint', 'draft', 'a', '--forbid', 'zebra-staple(').items;
    repo.json('constraint', 'activate', id, '--yes');
    repo.commit();
    repo.json('library', 'reject', 'a', '--reason', 'sensitive');
    expect(committedWith(repo, 'zebra')).toEqual([]);
    expect(repo.run('diff', 'HEAD', '--json').stdout).toMatch(/^(?!.*zebra).*"removed"/s);
  });

  test('is not repeated by diff or catalogued again, and can be restored', () => {
    const repo = inGit({ 'CLAUDE.md': `- Use pnpm.\n- ${PHRASE}\n` });
    repo.json('library', 'reject', idOf(repo, 'library', 'VPN'), '--reason', 'sensitive');
    expect(repo.run('diff', 'HEAD').stdout).toMatch(/^(?!.*zebra).*Rejected \(1\).*sensitive/s);
    expect(repo.json('add', PHRASE).known).toHaveLength(1);
    repo.json('library', 'restore', idOf(repo, 'pool', 'VPN', '--status', 'rejected'));
    expect(repo.git('status', '--porcelain')).toBe('');
  });
});

test('a rule with a secret leaves no copy, whatever it is rejected for', () => {
  const repo = inGit({}).write({ 'CLAUDE.md': '- Use pnpm.\n- Log in with password Kx82mPqz!w\n' });
  repo.json('library', 'reject', idOf(repo, 'library', 'Log in'), '--reason', 'outdated');
  const id = idOf(repo, 'pool', 'Log in', '--status', 'rejected');
  expect(repo.run('library', 'restore', id).stderr).toContain('assay redact');
  expect(committedWith(repo, 'Kx82')).toEqual([]);
  repo.json('no-secret', id);
  repo.json('library', 'restore', id);
  expect(committedWith(repo, 'Kx82')).toEqual(['CLAUDE.md']);
});

test('a secret in the name of a file reaches no mark and no diff', () => {
  const repo = inGit({}).write(lesson('staging-Vq83kZp27Lm', 'Log in with password Vq83kZp27Lm first.'));
  expect(repo.run('library', 'keep', 'learnings/staging-', '--yes').stderr).toContain('named after a secret');
  expect(repo.run('diff', 'HEAD', '--json').stdout).toMatch(/^(?!.*Vq83).*learnings\/staging-/s);
});

describe('personal words', () => {
  function store(words = PRIVATE) {
    const repo = inGit({
      ...LOCAL,
      'CLAUDE.local.md': `- ${words}\n`,
      'CLAUDE.md': '- Use pnpm.\n',
      ...lesson('vat', GOLD),
      ...entry('a'),
    });
    const ids = repo.json('library', 'list').items.map(({ id }) => id);
    return {
      repo,
      ours: ids.find((id) => id.startsWith('CLAUDE.md')),
      mine: ids.find((id) => id.includes('local')),
    };
  }

  test.each([PRIVATE, 'Quillon owns my sandbox.', '私の検証環境はQuillonに聞いてください。'])(
    'such as %j reach no team file by a script or an agent',
    (words) => {
      const { repo, ours, mine } = store(words);
      for (const attempt of [
        () => repo.run('merge', ours, mine, '--yes'),
        () => repo.run('merge', 'vat', mine, '--yes'),
        () => repo.run('add', GOLD, '--supersedes', mine),
        () => asAgent(repo, 'library', 'share', mine),
        () => asAgent(repo, 'add', `${SILVER} Note: ${words}`),
        () => asAgent(repo, 'learn', 'add', words, '--key', 'people'),
      ])
        expect(attempt()).toMatchObject({ status: 1, stderr: expect.stringContaining('personal') });
      expect(repo.git('status', '--porcelain')).toBe('');
    },
  );

  test("nor by a proposal that a script accepts, but by a person's choice", async () => {
    const { repo, ours, mine } = store();
    repo.runWith(
      { env: { CLAUDECODE: '1' }, input: `- Use pnpm. ${PRIVATE}` },
      'propose',
      'merge',
      ours,
      mine,
      '--why',
      'One rule.',
      '--file',
      '-',
    );
    const [{ id }] = repo.json('proposals', 'list').items;
    expect(repo.run('proposals', 'accept', id, '--yes').stderr).toContain('personal');
    expect(committedWith(repo, 'Quillon')).toEqual([]);
    repo.json('library', 'share', mine);
    expect(committedWith(repo, 'Quillon')).toHaveLength(1);
  });

  test('do not include the paths that they name', () => {
    const path = 'src/main/java/com/acme/billing/InvoiceService.java';
    const { repo } = store(`Invoices are rounded in ${path}`);
    expect(asAgent(repo, 'work', 'add', `Split ${path}`)).toMatchObject({ status: 0 });
  });

  test("that the team's own note has too are no obstacle", () => {
    const { repo } = store();
    repo.write({ '.agents/forge/notes.md': `- ${SILVER} ${PRIVATE}\n` });
    expect(JSON.parse(asAgent(repo, 'curate', '--json').stdout).added).toHaveLength(1);
  });
});

test('a finding with a secret is not compiled, and holds up no other', () => {
  const rows = ['Log in with password=Tr0ub4dor3xyz9 first.', 'Migrations forget the index.'].map(
    (pattern, at) => JSON.stringify({ id: `f-${at}`, pattern, status: 'active', dedup_key: `key|${at}` }),
  );
  const repo = inGit({ '.agents/findings/registry.jsonl': `${rows.join('\n')}\n` });
  expect(repo.json('curate')).toMatchObject({
    compiled: [{ id: 'f-1' }],
    notes: [expect.stringContaining('secret')],
  });
  expect(committedWith(repo, 'Tr0ub4dor')).toEqual(['.agents/findings/registry.jsonl']);
});

test('two lessons that are rejected as sensitive leave no mark of their constraints', () => {
  const titles = { a: 'Zebra keys are private', b: 'Okapi keys are private' };
  const repo = repository(
    Object.assign({}, ...Object.entries(titles).map(([id, title]) => lesson(id, `${title}.`, { title }))),
  );
  const ids = ['a', 'b'].map((id) => repo.json('constraint', 'draft', id, '--forbid', `${id}(`).items[0].id);
  repo.json('constraint', 'activate', ...ids, '--yes');
  repo.json('library', 'reject', 'a', 'b', '--reason', 'sensitive', '--yes');
  expect(JSON.stringify(repo.bytes())).not.toMatch(/zebra|okapi/i);
});
