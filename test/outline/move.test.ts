import { describe, expect, test } from 'vitest';
import { ruleIn } from '../meaning/support.ts';
import { asAgent } from '../support/agent.ts';
import { team } from '../team/clones.ts';
import { changedIn, FARES, SHOP, shop } from './support.ts';

const move = (repo, name, to, ...more) => repo.json('library', 'move', name, '--to', to, ...more);
const MOVED = '# Fares\n\n- Round down in `src/fares/round.js`.\n\n## Tax\n\n- Add tax last.\n';

test('the outline gives each section its lines and tokens, in order or by cost', () => {
  const repo = shop();
  const { sections, files } = repo.json('library', 'outline');
  expect(sections.map(({ id, line, end_line }) => [id, line, end_line])).toEqual([
    ['CLAUDE.md#Shop', 1, 15],
    ['CLAUDE.md#Fares', 5, 11],
    ['CLAUDE.md#Tax', 9, 11],
    ['CLAUDE.md#Git', 13, 15],
  ]);
  expect(files).toEqual([{ path: 'CLAUDE.md', tokens: sections[0].tokens, rules: 4 }]);
  repo.write({ 'CLAUDE.md': '## Short\n\n- A\n\n## Long\n\n- Many more words than the other has\n' });
  expect(repo.run('library', 'outline', 'CLAUDE.md', '--sort', 'cost').stdout).toMatch(/Long[\s\S]*Short/);
  expect(repo.run('library', 'outline', 'README.md').stderr).toContain('is no instruction file');
});

describe('a section moves, and one undo takes that back', () => {
  test.each([
    [
      '.claude/rules/fares.md',
      ['--glob', 'src/fares/**'],
      /^---\npaths:\n {2}- "src\/fares\/\*\*"\n---\n\n/,
      'gets it when',
    ],
    ['src/fares/CLAUDE.md', [], /^/, 'when it reads a file in src/fares/'],
    [
      '.claude/skills/fares/SKILL.md',
      ['--description', 'Use: for fares'],
      /^---\nname: fares\ndescription: "Use: for fares"\n---\n\n/,
      'is told of the skill',
    ],
  ])('to %s, which Claude Code finds by itself', (to, more, head, how) => {
    const repo = shop();
    const { clients, pointer } = move(repo, 'CLAUDE.md#Fares', to, ...more);
    expect(repo.read(to)).toMatch(head);
    expect(repo.read(to).replace(head, '')).toBe(MOVED);
    expect(repo.read('CLAUDE.md')).toBe(SHOP.replace(`${FARES}\n`, ''));
    expect(pointer).toBeNull();
    expect(clients[0]).toMatchObject({
      host: 'claude',
      after: repo.json('context', 'loaded').tokens,
      how: expect.stringContaining(how),
    });
    repo.json('undo');
    expect(changedIn(repo)).toBe('');
  });

  test.each([
    [
      'CLAUDE.md',
      'docs/fares.md',
      [],
      'When a task touches on "Fares", read [docs/fares.md](docs/fares.md). It covers Tax.',
    ],
    [
      'AGENTS.md',
      '.claude/rules/fares.md',
      ['--glob', 'src/**'],
      'Before you work on `src/**`, read [.claude/rules/fares.md](.claude/rules/fares.md).',
    ],
    ['AGENTS.md', 'src/AGENTS.md', [], 'Before you work on `src/`, read [src/AGENTS.md](src/AGENTS.md).'],
  ])('from %s to %s, behind a pointer', (file, to, more, pointer) => {
    const repo = shop({ [file]: SHOP, '.codex/config.toml': '' });
    move(repo, `${file}#Fares`, to, ...more);
    expect(repo.read(file)).toBe(SHOP.replace(FARES, `## Fares\n\n${pointer}\n`));
    repo.json('undo');
    expect(changedIn(repo)).toBe('');
  });

  test('under another heading of its file, at the level that fits', () => {
    const repo = shop();
    move(repo, 'CLAUDE.md#Fares', 'CLAUDE.md', '--heading', 'Git');
    const moved = `# Shop\n\n- Answer in English.\n\n## Git\n\n- Rebase.\n\n${FARES.replace(/^#/gm, '##')}`;
    expect(repo.read('CLAUDE.md')).toBe(moved);
    repo.json('undo');
    expect(repo.read('CLAUDE.md')).toBe(SHOP);
    repo.json('redo');
    expect(repo.read('CLAUDE.md')).toBe(moved);
  });

  test('with the line endings that its file has', () => {
    const text = `\ufeff${SHOP.replaceAll('\n', '\r\n').trimEnd()}`;
    const repo = shop({ 'CLAUDE.md': text });
    move(repo, 'CLAUDE.md#Fares', 'docs/fares.md');
    expect(repo.read('docs/fares.md')).toBe(MOVED.replaceAll('\n', '\r\n'));
    expect(repo.read('CLAUDE.md')).not.toMatch(/(?<!\r)\n/);
    repo.json('undo');
    expect(repo.read('CLAUDE.md')).toBe(text);
  });
});

test('a single rule takes its headings and lead-in along, and joins a section of that name', () => {
  const repo = shop({
    'CLAUDE.md': '## Git\n\nNever run:\n\n- git push -f\n- git clean\n',
    'src/CLAUDE.md': '## Git\n\n- Rebase.\n\n## Style\n\n- Tabs.\n',
  });
  move(repo, ruleIn(repo, 'git clean').id, 'src/CLAUDE.md');
  expect(repo.read('CLAUDE.md')).toBe('## Git\n\nNever run:\n\n- git push -f\n');
  expect(repo.read('src/CLAUDE.md')).toBe(
    '## Git\n\n- Rebase.\n\nNever run:\n\n- git clean\n\n## Style\n\n- Tabs.\n',
  );
});

test('a rule moves within its file, and back', () => {
  const repo = shop();
  move(repo, ruleIn(repo, 'Answer').id, 'CLAUDE.md', '--heading', 'Git');
  expect(repo.read('CLAUDE.md')).toBe(`# Shop\n\n${FARES}\n## Git\n\n- Rebase.\n- Answer in English.\n`);
  repo.json('undo');
  expect(repo.read('CLAUDE.md')).toBe(SHOP);
});

test('links and imports still lead where they led', () => {
  const repo = shop({
    'CLAUDE.md':
      '## Git\n\n- See [tax](#tax).\n\n## Fares\n\n- Read [the guide](docs/guide.md), [more][m] and [Git](#git).\n\n### Tax\n\n@docs/guide.md\n\n[m]: lib/a.js\n',
  });
  move(repo, 'CLAUDE.md#Fares', 'src/fares/CLAUDE.md', '--yes');
  expect(repo.read('CLAUDE.md')).toContain('[tax](src/fares/CLAUDE.md#tax)');
  expect(repo.read('src/fares/CLAUDE.md')).toBe(
    '# Fares\n\n- Read [the guide](../../docs/guide.md), [more][m] and [Git](../../CLAUDE.md#git).\n\n## Tax\n\n@../../docs/guide.md\n\n[m]: ../../lib/a.js\n',
  );
});

test.each([
  ['CLAUDE.md', 'Follow @docs/guide.md.', 'lib/CLAUDE.md', 'Follow @../docs/guide.md.'],
  [
    'my app/CLAUDE.md',
    'Read [the notes](notes.md).',
    'lib/CLAUDE.md',
    'Read [the notes](../my%20app/notes.md).',
  ],
])('from %s, %j keeps its target', (from, rule, to, moved) => {
  const repo = shop({
    [from]: `## Git\n\n- Rebase.\n\n## Fares\n\n- ${rule}\n`,
    'my app/notes.md': 'Notes\n',
  });
  move(repo, `${from}#Fares`, to, '--yes');
  expect(repo.read(to)).toBe(`# Fares\n\n- ${moved}\n`);
});

test.each([
  ['Rules for src/**/*.ts', 'rules-for-srcts'],
  ['परीक्षण', 'परीक्षण'],
])('the heading %s is named as it is written, and a link follows it', (heading, anchor) => {
  const repo = shop({
    'CLAUDE.md': `## Git\n\n- See [more](#${anchor}).\n\n## ${heading}\n\n- Round down.\n`,
  });
  move(repo, `CLAUDE.md#${heading}`, 'lib/CLAUDE.md', '--yes');
  expect(repo.read('CLAUDE.md')).toContain(`(lib/CLAUDE.md#${anchor})`);
});

test('keeps, origins and constraints follow', () => {
  const repo = shop();
  const before = ruleIn(repo, 'Add tax');
  repo.json('library', 'keep', before.id);
  repo.json('constraint', 'draft', before.id, '--forbid', 'taxFirst(');
  const wrote = repo.git('rev-parse', '--short=7', 'HEAD');
  repo.commit();
  move(repo, 'CLAUDE.md#Fares', 'src/fares/CLAUDE.md');
  repo.commit();
  const after = ruleIn(repo, 'Add tax');
  expect(after).toMatchObject({ path: 'src/fares/CLAUDE.md', review: 'kept' });
  expect(ruleIn(repo, 'Round down').review).not.toBe('kept');
  expect(repo.run('library', 'show', after.id).stdout).toContain(wrote);
  repo.json('library', 'reject', after.id, '--reason', 'wrong', '--yes');
  expect(repo.json('constraint', 'list').items.map(({ status }) => status)).toEqual(['retired']);
});

test.each([
  [['CLAUDE.md#Fares', '--to', '../out.md'], 'within the repository'],
  [['CLAUDE.md#Fares', '--to', 'src/app.js'], 'no place for rules'],
  [['CLAUDE.md#Fares', '--to', 'docs/a.md', '--glob', 'src/**'], 'cannot be limited to globs'],
  [['CLAUDE.md#Fares', '--to', '.cursor/rules/a.md'], 'ends in .mdc'],
  [['CLAUDE.md#Fares', '--to', '.claude/skills/My Skill/SKILL.md'], 'lower-case'],
  [['CLAUDE.md#Fares', '--to', 'CLAUDE.md'], '--heading'],
  [['CLAUDE.md#Fares', '--to', 'CLAUDE.md', '--heading', 'Tax'], 'holds it'],
  [['CLAUDE.md#Fares', '--to', 'build/a.md'], 'Git ignores'],
  [['CLAUDE.md#Fares', '--to', '.claude/rules/ui.md', '--glob', 'src/**'], 'is loaded for lib/**'],
  [['CLAUDE.md#Nothing', '--to', 'docs/a.md'], 'CLAUDE.md#Nothing'],
])('%j is refused', (words, cause) => {
  const repo = shop({
    'CLAUDE.md': SHOP,
    '.gitignore': 'build/\n',
    '.claude/rules/ui.md': '---\npaths: lib/**\n---\n- Tabs\n',
  });
  expect(repo.run('library', 'move', ...words)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(cause),
  });
  expect(changedIn(repo)).toBe('');
});

test('a rule does not move to where it would mean the opposite', () => {
  const repo = shop({ 'CLAUDE.md': '## Always\n\n- Rebase\n\n## Never\n\n- Push\n' });
  const { stderr } = repo.run(
    'library',
    'move',
    ruleIn(repo, 'Push').id,
    '--to',
    'CLAUDE.md',
    '--heading',
    'Always',
  );
  expect(stderr).toContain('could mean the opposite');
  repo.write({ 'CLAUDE.md': '## Things you must never do\n\n### Git\n\n- Push\n\n## Habits\n\n- Rebase\n' });
  expect(
    repo.run('library', 'move', 'CLAUDE.md#Git', '--to', 'CLAUDE.md', '--heading', 'Habits').stderr,
  ).toContain('the opposite');
});

test('an agent does not move what a person has kept', () => {
  const repo = shop();
  repo.json('library', 'keep', 'CLAUDE.md#Fares');
  expect(asAgent(repo, 'library', 'move', 'CLAUDE.md#Fares', '--to', 'docs/fares.md').status).toBe(1);
  expect(repo.read('CLAUDE.md')).toBe(SHOP);
});

test('a section is edited as one text', () => {
  const repo = shop();
  const edit = (input) => repo.runWith({ input }, 'library', 'edit', 'CLAUDE.md#Fares', '--file', '-');
  expect(edit('## Prices\n\n- Round up.\n').status).toBe(0);
  expect(repo.read('CLAUDE.md')).toBe(SHOP.replace(FARES, '## Prices\n\n- Round up.\n'));
  repo.json('undo');
  expect(repo.read('CLAUDE.md')).toBe(SHOP);
});

test('add --into writes a kept rule under a heading, once', () => {
  const repo = shop();
  const add = (...more) => repo.json('add', 'Sign commits.', '--into', 'CLAUDE.md', ...more);
  add('--heading', 'Git');
  expect(repo.read('CLAUDE.md')).toBe(`${SHOP}- Sign commits.\n`);
  expect(ruleIn(repo, 'Sign').review).toBe('kept');
  expect(add('--heading', 'Git').summary).toBe('CLAUDE.md says that already.');
  expect(repo.run('add', 'Text', '--heading', 'Git').stderr).toContain('--into');
});

test('diff tells a move from an addition and a removal, and gives the tokens at the start', () => {
  const repo = shop({
    'CLAUDE.md': `${SHOP}\n## Release\n\n- Tag it, as [the guide](docs/guide.md) says.\n`,
  });
  const before = repo.json('context', 'loaded').tokens;
  move(repo, 'CLAUDE.md#Fares', '.claude/rules/fares.md', '--glob', 'src/**');
  move(repo, 'CLAUDE.md#Release', '.claude/skills/release/SKILL.md');
  move(repo, ruleIn(repo, 'Answer').id, 'CLAUDE.md', '--heading', 'Git');
  const { changes, tokens } = repo.json('diff', 'HEAD');
  expect(changes.map(({ change, from, path }) => [change, from, path])).toEqual([
    ['moved', 'CLAUDE.md', '.claude/rules/fares.md'],
    ['moved', 'CLAUDE.md', '.claude/rules/fares.md'],
    ['moved', 'CLAUDE.md', '.claude/skills/release/SKILL.md'],
    ['moved', 'CLAUDE.md', 'CLAUDE.md'],
  ]);
  expect(tokens.start).toEqual([
    { host: 'claude', label: 'Claude Code', before, after: repo.json('context', 'loaded').tokens },
  ]);
  expect(repo.run('diff', 'HEAD').stdout).toContain('- 2 rules from `CLAUDE.md` to `.claude/rules/fares.md`');
});

test('a section takes along what speaks of it: a preamble, a footnote, and the target of a tag', () => {
  const repo = shop({
    'CLAUDE.md':
      '## Production\n\nThe rules below apply only there.\n\n### Queries\n\n- Only read.[^1] See <a href="docs/guide.md">this</a>.\n\n### Backups\n\n- Daily.\n\n## Notes\n\n[^1]: Since the outage.\n',
  });
  move(repo, 'CLAUDE.md#Queries', 'src/CLAUDE.md');
  expect(repo.read('src/CLAUDE.md')).toBe(
    '# Production\n\nThe rules below apply only there.\n\n## Queries\n\n- Only read.[^1] See <a href="../docs/guide.md">this</a>.\n\n[^1]: Since the outage.\n',
  );
  expect(repo.read('CLAUDE.md')).toContain('The rules below apply only there.\n\n### Backups');
});

test('a rule that one branch moved and another rejected is flagged after the merge', () => {
  const [ada, ben] = team({ 'CLAUDE.md': SHOP });
  ada.does('library', 'move', 'CLAUDE.md#Fares', '--to', '.claude/rules/fares.md', '--glob', 'src/**');
  ben.does('library', 'reject', ruleIn(ben, 'Add tax').id, '--reason', 'wrong');
  ada.pulls(ben);
  ada.run('doctor', '--fix');
  expect(ruleIn(ada, 'Add tax')).toMatchObject({
    path: '.claude/rules/fares.md',
    flags: ['rejected-before'],
  });
});

test('diff says when rules are loaded for other files', () => {
  const scoped = (glob) => ({ '.claude/rules/ui.md': `---\npaths: ${glob}\n---\n- Tabs\n` });
  const repo = shop(scoped('src/**')).write(scoped('lib/**'));
  expect(repo.json('diff', 'HEAD').changes).toMatchObject([
    { change: 'edited', title: 'Front matter', before: 'paths: src/**', after: 'paths: lib/**' },
  ]);
});

test.each(['docs/tax.md', '.claude/skills/tax/SKILL.md'])(
  'diff follows a rule that moved to %s and was then edited',
  (to) => {
    const rule = (rate) =>
      `- Add the tax of ${rate} to each fare last, after every discount and before rounding.\n`;
    const repo = shop({
      'CLAUDE.md': `# Shop\n\n- Rebase.\n\n## Tax\n\n${rule('7%')}${to.includes('skills') ? '- Round down.\n' : ''}`,
    });
    repo.json('library', 'move', 'CLAUDE.md#Tax', '--to', to);
    repo.write({ [to]: repo.read(to).replace('7%', '9%') });
    const text = repo.run('diff', 'HEAD').stdout;
    expect(text.match(/^### \w+/gm)).toEqual(['### Edited', '### Moved']);
    expect(text).toContain(`+ ${rule('9%')}`);
    expect(text).toMatch(/Edited \(1\)\n\n(?!.*7%)/);
  },
);

test('a pointer names every subheading, as the last may be on another subject', () => {
  const names = [...Array.from({ length: 9 }, (_, at) => `Stage ${at} of the pipeline`), 'Authentication'];
  const parts = names.map((name) => `### ${name}\n\n- ${name} is kept in a table.\n`).join('\n');
  const repo = shop({ 'CLAUDE.md': `# Shop\n\n- Rebase.\n\n## CI\n\n${parts}` });
  repo.json('library', 'move', 'CLAUDE.md#CI', '--to', 'docs/ci.md');
  expect(repo.read('CLAUDE.md')).toContain(`It covers ${names.join(', ')}.`);
});

test('a pointer names the labels of rules that have no subheadings', () => {
  const rules = ['Docks', 'Rides', 'Fares'].map((name) => `- **${name}**: kept in a table.\n`).join('');
  const repo = shop({ 'CLAUDE.md': `# Shop\n\n- Rebase.\n\n## Map\n\n${rules}` });
  repo.json('library', 'move', 'CLAUDE.md#Map', '--to', 'docs/map.md');
  expect(repo.read('CLAUDE.md')).toContain('It covers Docks, Rides, Fares.');
});
