import { describe, expect, test } from 'vitest';
import { constraintJson, constraints, entries, entry, INDEX, lesson } from '../support/builders.ts';
import { repository } from '../support/repository.ts';
import { NOTES, team } from './clones.ts';

const PORT = 'The dev server listens on port 4000, because the proxy takes 3000.';
const port = (text = PORT) => lesson('port', text, { title: 'Ports' });
const textOf = (files) => Object.values(files)[0];
const disputes = (clone) => clone.json('doctor').disputes.map(({ dispute }) => dispute);

describe('without a conflict', () => {
  test('both curate the same notes on different days', () => {
    const [ada, ben] = team(NOTES);
    ada.does('curate');
    ben.wait(30);
    ben.does('curate');
    expect(ben.pulls(ada)).toEqual([]);
    expect(ben.run('doctor', '--fix').status).toBe(0);
    const titles = (clone) =>
      ['pool', 'library'].map((area) =>
        clone
          .json(area, 'list')
          .items.map(({ title }) => title)
          .sort(),
      );
    expect(titles(ben)).toEqual(titles(ada));
  });

  test('silver from an old note still waits a day from its arrival', () => {
    const note = { '.agents/retros/old.md': `## Learnings\n- ${PORT} Always start it with \`npm run dev\`.` };
    const repo = repository({
      '.agents/assay/config.json': '{"tiers": {"gold": 1, "silver": 0.1, "bronze": 0.1}}',
    });
    repo.commit();
    repo.write(note).git('add', '--all');
    repo.git('commit', '--message', 'old', '--date', '2020-01-01T10:00:00Z');
    const promotedAt = (ASSAY_NOW) =>
      JSON.parse(repo.runWith({ env: { ASSAY_NOW } }, 'curate', '--json').stdout).promoted?.length ?? 0;
    expect(['2026-06-15T12:00:00Z', '2026-06-16T11:00:00Z', '2026-06-16T13:00:00Z'].map(promotedAt)).toEqual([
      0, 0, 1,
    ]);
  });

  test('one curates the entries on which the other decides', () => {
    const [ada, ben] = team(entries('a', 'b'));
    ada.does('pool', 'approve', 'a').does('pool', 'reject', 'b', '--reason', 'vague');
    expect(ben.does('curate').pulls(ada)).toEqual([]);
    expect(ben.readJson('.agents/pool/staged/a.json')).toMatchObject({
      index: {},
      human_review: { approved: true },
    });
  });

  test('one empties the queue while the other adds to it', () => {
    const [ada, ben] = team(entries('a', 'b'));
    ada.does('pool', 'reject', 'a', 'b', '--reason', 'vague');
    expect(ben.write(entry('c')).save().pulls(ada)).toEqual([]);
    expect(ben.has('.agents/pool/pending/c.json')).toBe(true);
  });

  test('one finishes queued work while the other queues more', () => {
    const [ada, ben] = team(port());
    ben.pulls(ada.does('work', 'add', 'First'));
    ada.does('work', 'done', ada.json('work', 'next').item.id);
    expect(ben.does('work', 'add', 'Second').pulls(ada)).toEqual([]);
    expect(
      ben
        .json('work', 'list')
        .items.filter(({ source }) => source === 'queue')
        .map(({ title }) => title),
    ).toEqual(['Second']);
  });

  test.each([[{}], [{ '.agents/ao/citations.jsonl': '' }]])(
    'a prompt leaves the checkout clean, with %j',
    (log) => {
      const [ada] = team({ ...port(), ...log });
      expect(ada.prompts('which port does the dev server listen on')).toContain('4000');
      expect(ada.git('status', '--porcelain').stdout).toBe('');
      expect(ada.json('flywheel', 'status').most_used).toHaveLength(1);
    },
  );

  test('an undo works after git has changed the line endings', () => {
    const [ada] = team({ ...port(), 'CLAUDE.md': '- Use tabs.\n- Use pnpm.\n' });
    ada.git('config', 'core.autocrlf', 'true');
    ada.git('branch', 'before');
    const [rule] = ada.json('library', 'list', '--store', 'rules').items;
    ada.does('library', 'keep', 'port').does('library', 'reject', 'port', rule.id, '--reason', 'wrong');
    for (const branch of ['before', 'main']) ada.git('checkout', branch);
    expect(ada.read('CLAUDE.md')).toContain('\r\n');
    ada.does('undo').does('undo');
    expect(
      ada.git('diff', '--stat', 'before', '--', 'CLAUDE.md', '.agents/learnings', '.agents/assay').stdout,
    ).toBe('');
  });

  test("the log has the team's decisions beside your own", () => {
    const [ada, ben] = team({ ...port(), ...entries('a', 'b') });
    ada
      .does('pool', 'reject', 'a', '--reason', 'wrong: it is 5000')
      .does('library', 'keep', 'port', '--note', 'checked');
    ben.does('pool', 'approve', 'b').pulls(ada);
    expect(ben.run('log').stdout).toMatch(
      /Ben +Approved "Lesson b"\n.*Ada +Kept "Ports" \(checked\)\n.*Ada +Rejected "Lesson a" .*it is 5000/,
    );
    expect(ben.json('log').items).toHaveLength(1);
  });
});

describe('a disagreement', () => {
  test.each([
    ['kept', (ada) => ada.does('library', 'keep', 'port')],
    ['edited', (ada) => ada.edits('library', 'port', textOf(port(PORT.replace('dev', 'local'))))],
    ['edited', (ada) => ada.write(port(PORT.replace('dev', 'local'))).save()],
  ])('%s here and rejected there is not served until a person decides', (did, act) => {
    const [ada, ben] = team(port());
    ben.does('library', 'reject', 'port', '--reason', 'outdated').pulls(act(ada));
    ben.save();
    const [{ id, status, dispute }] = ben.json('doctor').disputes;
    expect(dispute).toMatch(new RegExp(`^Ada ${did} it, and Ben rejected it`));
    expect(ben.served()).not.toContain('4000');
    ben.does('library', status === 'live' ? 'keep' : 'restore', id);
    expect(disputes(ben)).toEqual([]);
    expect(ben.served()).toContain('4000');
  });

  test('is settled by rejecting again, and a knowing rejection is none', () => {
    const [ada, ben] = team(port());
    ben.does('library', 'reject', 'port', '--reason', 'wrong').pulls(ada.does('library', 'keep', 'port'));
    expect(disputes(ada.does('library', 'reject', 'port', '--reason', 'wrong'))).toEqual([]);
    expect(
      disputes(ben.does('pool', 'reject', ben.json('doctor').disputes[0].id, '--reason', 'wrong')),
    ).toEqual([]);
  });

  test.each([
    ['approved', (ada) => ada.does('pool', 'approve', 'a')],
    ['promoted', (ada) => ada.does('pool', 'approve', 'a').does('pool', 'promote', 'a')],
    ['edited', (ada) => ada.edits('pool', 'a', 'The better text of a.')],
  ])('an entry %s here and rejected there', (did, act) => {
    const [ada, ben] = team(entries('a'));
    ben.does('pool', 'reject', 'a', '--reason', 'wrong').pulls(act(ada));
    expect(ben.json('doctor', '--fix').problems).toEqual([]);
    expect(disputes(ben)).toEqual([expect.stringContaining(`Ada ${did} it, and Ben rejected it`)]);
    expect(ben.does('curate').served()).not.toContain('text of a');
  });

  test('two edits of one lesson are both kept', () => {
    const [ada, ben] = team(port());
    ada.edits('library', 'port', textOf(port(PORT.replace('4000', '5000'))));
    ben.edits('library', 'port', textOf(port(PORT.replace('4000', '6000')))).pulls(ada);
    expect(ben.json('doctor').problems).toMatchObject([
      { message: expect.stringContaining('unfinished merge'), fixable: true },
    ]);
    expect(ben.served()).not.toMatch(/000|<<</);
    const before = ben.bytes();
    ben.run('doctor', '--fix');
    expect(disputes(ben)).toEqual(Array(2).fill('Ben and Ada both changed it, and both versions are kept'));
    expect(
      ben.list('.agents/learnings').map((name) => /[56]000/.exec(ben.read(`.agents/learnings/${name}`))[0]),
    ).toEqual(['5000', '6000']);
    ben.run('undo');
    expect(ben.bytes()).toEqual(before);
  });

  test('a constraint that one activates and the other retires is a draft meanwhile', () => {
    const [ada, ben] = team(constraints(constraintJson('a'), constraintJson('b'), constraintJson('c')));
    ada.does('constraint', 'activate', 'a', 'c');
    expect(ben.does('constraint', 'activate', 'b').does('constraint', 'retire', 'c').pulls(ada)).toContain(
      INDEX,
    );
    expect(ben.run('constraint', 'check', '--all')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('unfinished merge'),
    });
    expect(ben.json('doctor', '--fix').problems).toEqual([]);
    expect(ben.readJson(INDEX).constraints.map(({ status }) => status)).toEqual([
      'active',
      'active',
      'draft',
    ]);
    expect(ben.read('.agents/findings/c.md')).toContain('status: "draft"');
    expect(disputes(ben)).toEqual(['Ben made it retired, and Ada made it active']);
  });
});

describe('doctor --fix', () => {
  test('takes the rejections of neighbouring rules', () => {
    const [ada, ben] = team({ 'CLAUDE.md': '- Use tabs.\n- Use pnpm.\n- Use zod.\n' });
    const ids = ada
      .json('library', 'list')
      .items.sort((a, b) => a.line - b.line)
      .map(({ id }) => id);
    ada.does('library', 'reject', ids[0], '--reason', 'wrong');
    expect(ben.does('library', 'reject', ids[1], '--reason', 'wrong').pulls(ada)).toEqual(['CLAUDE.md']);
    expect(ben.json('doctor', '--fix')).toMatchObject({ problems: [], disputes: [] });
    expect(ben.read('CLAUDE.md')).toBe('- Use zod.\n');
  });

  test('adds up feedback, and joins learn records', () => {
    const [ada, ben] = team(port());
    ada.does('feedback', 'port', '--helpful').does('learn', 'add', 'Tabs in Makefiles', '--key', 'tabs');
    ben
      .does('feedback', 'port', '--harmful')
      .does('learn', 'add', 'Spaces in YAML', '--key', 'yaml')
      .pulls(ada);
    expect(ben.json('doctor', '--fix')).toMatchObject({ problems: [], disputes: [] });
    expect(ben.read('.agents/learnings/port.md')).toMatch(
      /reward_count: 2[\s\S]*harmful_count: 1[\s\S]*helpful_count: 1/,
    );
    expect(ben.json('learn', 'list').items).toHaveLength(2);
  });

  test('leaves a setting with two values to a person', () => {
    const budget = (value) => ({ '.agents/assay/config.json': `{"context": {"budget": ${value}}}` });
    const [ada, ben] = team(budget(1));
    ben
      .write(budget(2))
      .save()
      .pulls(ada.write(budget(3)).save());
    expect(ben.run('doctor', '--fix')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('gives "budget" two values'),
    });
  });

  test('a lesson about conflict markers is no problem', () => {
    const repo = repository(
      port(
        'Git writes:\n\n```\n<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> main\n```\n\nNever commit `<<<<<<<`.',
      ),
    );
    expect(repo.json('library', 'list')).toMatchObject({ total: 1, problems: [] });
  });
});

describe('what version 1 wrote', () => {
  const signed = { reviewer: 'Cy', reviewed_at: '2026-06-01T00:00:00Z', via: 'screen' };
  const pins = (...names) => ({
    '.agents/assay/pins.json': JSON.stringify({
      schema_version: 1,
      marks: Object.fromEntries(names.map((name) => [`learnings/${name}.md`, signed])),
    }),
  });
  const lessons = { ...lesson('a'), ...lesson('b'), ...lesson('c') };
  const pinned = (clone) =>
    clone
      .json('library', 'list')
      .items.filter((item) => item.pinned)
      .map(({ id }) => id.at(-1))
      .sort()
      .join('');

  test('counts, is left alone, and still merges', () => {
    const [ada, old] = team({ ...lessons, ...pins('a') });
    expect(
      ada
        .does('library', 'unpin', 'a')
        .does('library', 'pin', 'c')
        .pulls(old.write(pins('a', 'b')).save()),
    ).toEqual([]);
    expect(pinned(ada)).toBe('bc');
  });

  test('is migrated on request, and a late branch still counts', () => {
    const [ada, old] = team({ ...lessons, ...pins('a', 'b') });
    const before = ada.bytes();
    ada.run('doctor', '--migrate');
    expect([pinned(ada), ada.has('.agents/assay/pins.json')]).toEqual(['ab', false]);
    ada.run('undo');
    expect(ada.bytes()).toEqual(before);
    ada
      .does('redo')
      .does('library', 'unpin', 'a')
      .pulls(old.write(pins('a', 'b', 'c')).save());
    expect(pinned(ada.save())).toBe('bc');
  });

  test('two of its branches are settled by record, and findings with one id both survive', () => {
    const finding = (pattern) => ({
      '.agents/findings/registry.jsonl': `${JSON.stringify({ id: 'f-2026-06-01-001', pattern, status: 'active' })}\n`,
    });
    const [ada, ben] = team(lessons);
    ben
      .write({ ...pins('b'), ...finding('Flaky clock') })
      .save()
      .pulls(ada.write({ ...pins('a'), ...finding('Slow disk') }).save());
    expect(ben.json('doctor', '--fix').problems).toEqual([]);
    expect(pinned(ben)).toBe('ab');
    expect(
      ben
        .json('findings', 'list')
        .items.map(({ title }) => title)
        .sort(),
    ).toEqual(['Flaky clock', 'Slow disk']);
  });
});

test.each([
  ['.agents/skills/ship/run.sh', (value) => `echo ${value}\n`],
  ['.agents/skills/ship/settings.json', (value) => `{ "tool": "${value}" }\n`],
  [
    '.agents/skills/ship/SKILL.md',
    (value) => `---\nname: ship\ndescription: Ships.\nallowed-tools: ${value}\n---\n\nShip.\n`,
  ],
  ['.agents/learnings/port.md', (value) => textOf(lesson('port', PORT, { fields: `tags: [${value}]` }))],
])('a conflict in %s that would lose a side is left for a person', (path, textWith) => {
  const [ada, ben] = team({ [path]: textWith('Read') });
  ada.write({ [path]: textWith('Edit') }).save();
  ben.write({ [path]: textWith('Bash') }).save();
  expect(ben.pulls(ada)).toEqual([path]);
  const { stdout, stderr } = ben.run('doctor', '--fix');
  expect(stdout + stderr).toContain('Settle it by hand');
  expect(ben.read(path)).toMatch(/Bash.*=======.*Edit/s);
});
