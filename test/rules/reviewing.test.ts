// Deciding on rules and journal entries, as a person or a script does.

import { describe, expect, test } from 'vitest';
import { entry } from '../support/builders.ts';
import { preloading } from '../support/repository.ts';
import { openApp, openLibrary, withEditor } from '../support/terminal.ts';
import { GOLD, SILVER } from '../support/texts.ts';
import { plainRepository } from './samples.ts';

const GUIDE = `# Shop

## Testing

- Run one file with \`npm test -- FILE\`
- Tests must not sleep

### Fixtures

- Never edit fixtures by hand

## Style

Indent with two spaces.
`;
const SLEEP = '- Tests must not sleep\n';

const listed = (repo, ...args) => repo.json('library', 'list', ...args).items;
const ruleOf = (repo, words) => listed(repo).find(({ title }) => title.includes(words));
const rejecting = (repo, words, ...more) => [
  'library',
  'reject',
  ruleOf(repo, words).id,
  '--reason',
  'wrong',
  ...more,
];
const titlesOf = (items) => items.map(({ title }) => title);

test('a rule shows its place, headings, tokens and loader, and is never scored or swept', () => {
  const repo = plainRepository({ 'CLAUDE.md': GUIDE });
  const rule = ruleOf(repo, 'sleep');
  expect(rule).toMatchObject({
    line: 6,
    end_line: 6,
    headings: ['Shop', 'Testing'],
    score: null,
    tier: null,
  });
  expect(repo.run('library', 'show', rule.id).stdout).toMatch(
    /Shop › Testing[\s\S]*Claude Code, in every conversation[\s\S]*about \d+[\s\S]*CLAUDE.md:6/,
  );
  expect(repo.run('search', 'sleep').stdout).toContain(rule.id);
  repo.runWith({ env: { ASSAY_NOW: '2030-01-01T00:00:00Z' } }, 'curate', '--yes');
  expect(repo.read('CLAUDE.md')).toBe(GUIDE);
});

test('only the first decision says where decisions are kept', () => {
  const repo = plainRepository({ 'CLAUDE.md': GUIDE });
  const keep = (words) => repo.run('library', 'keep', ruleOf(repo, words).id).stderr;
  expect([keep('sleep'), keep('Indent')]).toEqual([expect.stringContaining('kept in .agents/'), '']);
});

test('a rejected rule goes back to its place after the file was edited around it', () => {
  const repo = plainRepository({ 'CLAUDE.md': GUIDE });
  const { id } = ruleOf(repo, 'sleep');
  repo.json(...rejecting(repo, 'sleep'));
  const edited = (text) =>
    text.replace('## Testing', '## Setup\n\n- Install\n\n## Tests').replace('Run one file', 'Run a file');
  repo.write({ 'CLAUDE.md': edited(repo.read('CLAUDE.md')) }).json('library', 'restore', id);
  expect(repo.read('CLAUDE.md')).toBe(edited(GUIDE));
});

test.each([
  ['mixed line endings stay', (text) => text.replace(/\n-/g, '\r\n-'), (text) => text],
  [
    'it takes the line endings that git has given the file',
    (text) => text,
    (text) => text.replaceAll('\n', '\r\n'),
  ],
])('on a restore, %s', (_, before, between) => {
  const repo = plainRepository({ 'CLAUDE.md': before(GUIDE) });
  const { id } = ruleOf(repo, 'sleep');
  repo.json(...rejecting(repo, 'sleep'));
  repo.write({ 'CLAUDE.md': between(repo.read('CLAUDE.md')) }).json('library', 'restore', id);
  expect(repo.read('CLAUDE.md')).toBe(between(before(GUIDE)));
});

test.each([
  ['within it', '# Rules\n\n- Lint.\n- Do not sleep\r\n  in tests.\n- Tag.\n'],
  ['after it', '# Rules\n\n- Lint.\n- Do not sleep in tests.\r\n- Tag.\n'],
  ['before it', '# Rules\n\n- Lint.\r\n- Do not sleep in tests.\n- Tag.\n'],
])("an undo brings back the file's only CRLF, which a rule had %s", (_, text) => {
  const repo = plainRepository({ 'CLAUDE.md': text, draft: '- Never sleep\n  in tests.\n' });
  const editing = ['library', 'edit', ruleOf(repo, 'sleep').id, '--file', 'draft', '--yes'];
  for (const decision of [editing, rejecting(repo, 'sleep')]) {
    repo.json(...decision);
    repo.json('undo');
    expect(repo.read('CLAUDE.md')).toBe(text);
  }
});

test('a rule that an agent writes again is flagged, and a restore does not double it', () => {
  const repo = plainRepository({ 'CLAUDE.md': GUIDE });
  const { id } = ruleOf(repo, 'sleep');
  repo.json(...rejecting(repo, 'sleep'));
  repo.write({ 'CLAUDE.md': GUIDE });
  expect(ruleOf(repo, 'sleep').flags).toEqual(['rejected-before']);
  repo.json('library', 'restore', id);
  expect(repo.read('CLAUDE.md')).toBe(GUIDE);
});

test('a section or a file is kept at once, until the words of a rule change', () => {
  const repo = plainRepository({ 'CLAUDE.md': GUIDE });
  repo.json('library', 'keep', 'CLAUDE.md#Testing');
  expect(titlesOf(listed(repo, '--unreviewed'))).toEqual(['Indent with two spaces']);
  repo.json('library', 'keep', 'CLAUDE.md');
  repo.write({ 'CLAUDE.md': `New.\n\n${GUIDE.replace('not sleep', 'sleep').replace('two ', 'two\n')}` });
  expect(titlesOf(listed(repo, '--unreviewed'))).toEqual(['New', 'Tests must sleep']);
});

test('rejecting 500 rules of one file is one write, and one undo', () => {
  const text = `# Rules\n\n${Array.from({ length: 500 }, (_, n) => `- Rule number ${n}\n`).join('')}`;
  const repo = plainRepository({ 'AGENTS.md': text });
  const counting = preloading(`const { renameSync } = fs;
    fs.renameSync = (from, to) => (to.endsWith('AGENTS.md') && console.error('written'), renameSync(from, to));`);
  const { stderr } = repo.runWith(counting, 'library', 'reject', 'AGENTS.md', '--reason', 'vague', '--yes');
  expect([stderr.match(/^written$/gm), repo.read('AGENTS.md')]).toEqual([['written'], '# Rules\n']);
  repo.json('undo');
  expect(repo.read('AGENTS.md')).toBe(text);
});

test('an edit stays a list item, and one that would swallow the rest of the file is refused', () => {
  const repo = plainRepository({ 'CLAUDE.md': GUIDE });
  const edit = (input) => repo.runWith({ input }, 'library', 'edit', ruleOf(repo, 'sleep').id, '--file', '-');
  expect(edit('```sh\nsleep').stderr).toContain('leaves a code block');
  edit('Never sleep.\nPoll instead.\n');
  expect(repo.read('CLAUDE.md')).toBe(GUIDE.replace(SLEEP, '- Never sleep.\n  Poll instead.\n'));
});

test('a secret in a rule is flagged, and keeping its file leaves it out', () => {
  const repo = plainRepository({
    'CLAUDE.md': `${GUIDE}\n- Use mqtts://docks:k7Qp2vX9m@gateway.example.com\n`,
  });
  expect(listed(repo, '--flag', 'secret')).toMatchObject([{ line: 16 }]);
  expect(repo.run('library', 'keep', 'CLAUDE.md').stderr).toContain('is flagged, so it was left out');
  expect(listed(repo, '--unreviewed')).toMatchObject([{ line: 16 }]);
});

describe('a rule keeps its meaning', () => {
  test('the same words under "Do" and under "Never" are no copies', () => {
    const never = '## Never\n- Use default exports\n';
    const repo = plainRepository({ 'AGENTS.md': '## Do\n- Use default exports\n', 'CLAUDE.md': never });
    repo.json('library', 'reject', 'AGENTS.md#Do', '--reason', 'wrong', '--yes');
    expect(repo.read('CLAUDE.md')).toBe(never);
  });

  test('a short lead-in is no rule, and rejecting a long one asks first', async () => {
    const repo = plainRepository({
      'AGENTS.md': '# A\n\nStay away from all of these here:\n- eval\n- exec\n\nNever use these:\n- goto\n',
    });
    expect(listed(repo).map(({ line }) => line)).toEqual([3, 4, 5, 8]);
    const app = await openLibrary(repo);
    app.do('reject');
    await app.choose('too vague');
    await app.sees('The rules that it leads into go with it');
  });

  test('a paragraph does not become a heading when the rule under it goes', () => {
    const repo = plainRepository({ 'AGENTS.md': '# A\nIntro\n- item\n---\nMore' });
    repo.json(...rejecting(repo, 'item'));
    expect(repo.read('AGENTS.md')).toBe('# A\nIntro\n\n---\nMore');
  });
});

test('twins under two headings keep their names when one goes', () => {
  const repo = plainRepository({ 'AGENTS.md': '## Front\n- Run the tests\n## Back\n- Run the tests\n' });
  const [front, back] = listed(repo).map(({ id }) => ['library', 'reject', id, '--reason', 'vague']);
  expect([front, front, back].map((command) => repo.run(...command).status)).toEqual([0, 1, 0]);
});

test('a path is meant from the current folder, and the summary names its file', () => {
  const repo = plainRepository({ 'AGENTS.md': GUIDE, 'pkg/AGENTS.md': GUIDE });
  repo.commit();
  const { summary } = plainRepository({}, repo.at('pkg')).json(
    'library',
    'reject',
    './AGENTS.md',
    '--reason',
    'wrong',
  );
  expect([summary, repo.read('AGENTS.md')]).toEqual(['Rejected 4 items in pkg/AGENTS.md (wrong)', GUIDE]);
});

describe('copies', () => {
  const CURSOR = `---\nglobs: *.ts\n---\n* Tests must not sleep\n* Another\n`;
  const withCopies = () => plainRepository({ 'CLAUDE.md': GUIDE, '.cursor/rules/a.mdc': CURSOR });
  const textsIn = (repo) => [repo.read('CLAUDE.md'), repo.read('.cursor/rules/a.mdc')];

  test("one decision covers those in other tools' files, after showing them", () => {
    const repo = withCopies();
    const { id } = ruleOf(repo, 'sleep');
    expect(repo.run(...rejecting(repo, 'sleep')).stderr).toContain('.cursor/rules/a.mdc:4');
    expect(textsIn(repo)).toEqual([GUIDE, CURSOR]);
    repo.json(...rejecting(repo, 'sleep', '--yes'));
    expect(textsIn(repo).join()).not.toContain('sleep');
    repo.json('library', 'restore', id);
    expect(textsIn(repo)).toEqual([GUIDE, CURSOR]);
    repo.json(...rejecting(repo, 'sleep', '--only'));
    expect(textsIn(repo)).toEqual([GUIDE.replace(SLEEP, ''), CURSOR]);
  });

  test('on screen they are one row, which is kept or edited as a whole', async () => {
    const repo = withCopies();
    const app = await openLibrary(repo, withEditor('sed -i s/sleep/wait/ "$1"'));
    await app.sees('×2');
    app.do('search');
    await app.submit('sleep').sees('also in');
    await app.do('edit').sees(/in other files too/);
    await app.confirm().sees('Edited');
    expect(textsIn(repo).map((text) => text.includes('must not wait'))).toEqual([true, true]);
  });

  test('rules that only share most of their words, or stand under "Never", are none', () => {
    const repo = plainRepository({
      'CLAUDE.md':
        '- Parse = HCL → YAML\n- Unparse = YAML → HCL\n- Never log access tokens\n\n| a | b |\n|-|-|\n| Fully supported tax year | 2021 |\n| Fully supported tax year | 2022 |\n| Fully supported tax year | 2023 |\n\n## Never do\n\n- Log access tokens in tests',
    });
    expect(repo.json('duplicates').groups).toEqual([]);
    expect(ruleOf(repo, 'in tests').flags).toEqual([]);
  });
});

test('V marks a section, then the one around it, and one key keeps them', async () => {
  const repo = plainRepository({ 'CLAUDE.md': GUIDE });
  const app = await openLibrary(repo);
  await app.selects('Run one file');
  await app.select('Never edit fixtures');
  await app.do('mark-section').sees('Marked 1 in "Fixtures"');
  await app.do('mark-section').sees('Marked 3 in "Testing"');
  await app.do('keep').sees('Never edit fixtures by hand');
  await app.sees('Keep 3 marked items?');
  await app.confirm().sees('Kept 3 items');
  expect(titlesOf(listed(repo, '--unreviewed'))).toEqual(['Indent with two spaces']);
});

describe('promoting into an instruction file', () => {
  const pending = (text) => entry('tip', { candidate: { content: text } });

  test('a pool entry goes under the heading that the reviewer picks, and comes back with undo', async () => {
    const repo = plainRepository({ 'CLAUDE.md': GUIDE, ...pending(SILVER) });
    const before = repo.bytes();
    const app = await openApp(repo);
    await app.do('promote-into').sees('Under which heading of CLAUDE.md?');
    await app.choose('Testing');
    await app.sees('Add this to CLAUDE.md › Testing?');
    await app.confirm().sees('Promoted');
    expect([repo.read('CLAUDE.md'), repo.ids('pending')]).toEqual([
      GUIDE.replace(SLEEP, `${SLEEP}- ${SILVER}\n`),
      [],
    ]);
    expect(ruleOf(repo, 'telemetry').review).toBe('kept');
    await app.do('undo').sees('Undone');
    expect(repo.bytes()).toEqual(before);
  });

  test('a bullet that looks like a field moves too', () => {
    const steps = '- Build: on a clean checkout\n- Commit: only after the tests pass\n';
    const repo = plainRepository({
      'AGENTS.md': '# Shop\n',
      '.agents/learnings/tip.md': `# Order\n\n${steps}- Date: 2026-06-01\n`,
    });
    repo.json('library', 'promote', 'tip', '--into', 'AGENTS.md');
    expect(repo.read('AGENTS.md')).toMatch(/- Commit: only after the tests pass\n$/);
  });

  test('a lesson moves under a new heading, and its text stays text', () => {
    const repo = plainRepository({
      'AGENTS.md': '# Shop',
      '.agents/learnings/tip.md':
        '# Read the notes\n\nSee @notes/p.md and `@types/node`.\n\n<!-- unseen -->\n\n```sh\n# rm all\ndate: now\n```',
    });
    repo.json('library', 'promote', 'tip', '--into', 'AGENTS.md', '--heading', 'Tips');
    expect(repo.read('AGENTS.md')).toBe(
      '# Shop\n\n## Tips\n\n- **Read the notes.** See \\@notes/p.md and `@types/node`.\n\n  <\\!-- unseen -->\n\n  ```sh\n  # rm all\n  date: now\n  ```',
    );
    expect(listed(repo)).toMatchObject([{ store: 'rules', flags: [] }]);
  });

  test.each([
    ['# A\n\nNever use these:\n- eval\n', 'A', '# A\n\n- Tag first.\n\nNever use these:\n- eval\n'],
    ['# A\n\n## Never\n- eval\n', '', '# A\n\n## Never\n- eval\n\n## Lessons\n\n- Tag first.\n'],
    [
      '# A\n<!-- BEGIN:x -->\n- b\n<!-- END:x -->\n',
      'A',
      '# A\n<!-- BEGIN:x -->\n- b\n<!-- END:x -->\n\n- Tag first.\n',
    ],
    ['# A\n```sh\nopen\n', 'New', '# A\n```sh\nopen\n'],
  ])('it joins no ban, managed block or open code block: %j', (before, heading, after) => {
    const repo = plainRepository({ 'AGENTS.md': before, '.agents/learnings/tip.md': 'Tag first.' });
    repo.run('library', 'promote', 'tip', '--into', 'AGENTS.md', '--heading', heading);
    expect([repo.read('AGENTS.md'), repo.has('.agents/learnings/tip.md')]).toEqual([after, after === before]);
  });

  test('a file that is none is refused, and a usual one is made', () => {
    const repo = plainRepository({ 'README.md': '# Shop\n', '.agents/learnings/tip.md': GOLD });
    expect(repo.run('library', 'promote', 'tip', '--into', 'README.md').stderr).toContain(
      'no instruction file',
    );
    repo.json('library', 'promote', 'tip', '--into', 'AGENTS.md');
    expect(repo.read('AGENTS.md')).toBe(`- ${GOLD}\n`);
  });
});

test('agents get no rule from assay, and a journal entry only once a person has kept it', () => {
  const repo = plainRepository({
    'CLAUDE.md': `- ${GOLD}\n`,
    'tasks/lessons.md': `## 2026-06-01 - Slots\n${SILVER}\n`,
  });
  const event = (session_id) => ({ hook_event_name: 'SessionStart', session_id, cwd: repo.root });
  const given = (session) => repo.runWith({ input: JSON.stringify(event(session)) }, 'hook').stdout;
  repo.json('library', 'keep', 'CLAUDE.md');
  expect(given('a')).not.toMatch(/slot_no|totalVat/);
  repo.json('library', 'keep', 'tasks/lessons.md');
  expect(given('b').match(/slot_no|totalVat/g)).toEqual(['slot_no']);
});
