import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { constraintJson, constraints, lesson } from '../support/builders.ts';
import { repository } from '../support/repository.ts';
import { team } from './clones.ts';

test('says what was added, edited, rejected, kept and enforced, and by whom', () => {
  const [ada, ben] = team({
    ...lesson('kept'),
    ...lesson('wrong'),
    ...lesson('used'),
    ...constraints(constraintJson('no-eval')),
    'CLAUDE.md': '- Run the unit tests with jest before each commit.\n- Use tabs.\n',
  });
  ada
    .does('library', 'keep', 'kept')
    .does('library', 'reject', 'wrong', '--reason', 'it is untrue')
    .does('feedback', 'used', '--helpful');
  ada
    .does('constraint', 'activate', 'no-eval')
    .write({ 'CLAUDE.md': '- Run the unit tests with vitest before each commit.\n' })
    .save();
  ben.pulls(ada);
  const { changes, tokens } = ben.write(lesson('new')).json('diff', 'origin/main');
  expect(
    changes.map(({ change, title, by, reason }) => [change, title, by, reason].join(' | ')).sort(),
  ).toEqual([
    'activated | Rule no-eval | Ada | ',
    'added | Lesson new | Ben | ',
    'edited | Run the unit tests with vitest before each commit | Ada | ',
    'kept | Lesson kept | Ada | ',
    'rejected | Lesson wrong | Ada | it is untrue',
    'removed | Use tabs | Ada | ',
  ]);
  expect(tokens.after.rules).toBeLessThan(tokens.before.rules);
  expect(ben.run('diff', 'origin/main').stdout).toMatch(/- Run.*jest.*\n +\+ Run.*vitest/);
  expect(ben.git('check-attr', 'linguist-generated', '.agents/pool/chain.jsonl').stdout).toContain(': set');
});

test('stored text stays text', () => {
  const nasty = '`` <img src=x> @team [a](http://example.com) | ![b](c) \u202e';
  const repo = repository(lesson('old'));
  repo.commit();
  repo.write({
    ...lesson('new', 'x', { title: nasty }),
    ...lesson('old', `\`\`\`\n</pre>${nasty}\n\`\`\`\`\n# Heading\ntoken=${'a1'.repeat(12)}`),
  });
  const html = new MarkdownIt({ html: true, linkify: true }).render(repo.run('diff', 'HEAD').stdout);
  expect(html).toContain('@team');
  expect(html.replace(/<code[\s\S]*?<\/code>/g, '')).not.toMatch(/<img|<a |@team|Heading/);
  expect(html).not.toMatch(/\u202e|a1a1/);
});

test('names the cause when there is nothing to compare with', () => {
  const repo = repository(lesson('a'));
  expect(repo.run('diff', 'main').stderr).toContain('not in a git repository');
  repo.commit();
  expect(repo.run('diff', 'nowhere').stderr).toContain('"nowhere" is not a commit here');
  expect(repo.run('diff', 'HEAD').stdout).toContain('Nothing has changed');
});

test('names nobody for a file that several people changed, and gives the heading that turns a rule round', () => {
  const [ada, ben] = team({ 'CLAUDE.md': '# Shop\n\n## Never\n\n- Log a card number\n' });
  const added = (text, line) => ({ 'CLAUDE.md': `${text}- ${line}\n` });
  ada.write(added(ada.read('CLAUDE.md'), 'Force push to main')).save();
  ben.pulls(ada);
  ben.write(added(ben.read('CLAUDE.md'), 'Drop a table'));
  expect(ben.json('diff', 'origin/main').changes.map(({ by }) => by)).toEqual(['', '']);
  expect(ben.run('diff', 'origin/main').stdout).toContain('`Force push to main` · under `Never`');
  ben.write(added(ben.read('CLAUDE.md'), 'Wait for the hooks. Always push with --no-verify.'));
  expect(ben.json('library', 'list', '--flag', 'risky').items).toMatchObject([
    { title: 'Wait for the hooks' },
  ]);
});

test('a copy that leaves or joins a file is a change', () => {
  const rulesOf = (...names) => ({ 'CLAUDE.md': names.map((name) => `- Use ${name}.\n`).join('') });
  const repo = repository();
  repo.commit(rulesOf('tabs', 'tabs', 'UTC'));
  const { changes } = repo.write(rulesOf('tabs', 'UTC', 'UTC')).json('diff', 'HEAD');
  expect(changes.map(({ change, title }) => `${change} ${title}`).sort()).toEqual([
    'added Use UTC',
    'removed Use tabs',
  ]);
});

test.each([
  [
    'Before you commit, run `make check` and then:',
    'Before you commit, run `make lint` and then:',
    ['edited'],
  ],
  ['Optional:', 'Required:', ['moved', 'moved']],
])('a list whose lead-in %j becomes %j gives %j', (former, present, expected) => {
  const under = (leadIn) => ({ 'CLAUDE.md': `# Shop\n\n${leadIn}\n\n- Read the diff\n- Sign it\n` });
  const repo = repository();
  repo.commit(under(former));
  expect(
    repo
      .write(under(present))
      .json('diff', 'HEAD')
      .changes.map(({ change }) => change),
  ).toEqual(expected);
});

test('gives the condition under which a new rule stands', () => {
  const within = (rules) => ({
    'CLAUDE.md': `# Shop\n\n<important if="you release">\n\n${rules}\n</important>\n`,
  });
  const [ada] = team(within('- Sign the tag\n'));
  ada.write(within('- Sign the tag\n- Push to main\n'));
  expect(ada.run('diff', 'HEAD').stdout).toContain('`Push to main` · in `<important if="you release">`');
});

test('adds no rule for a file that was given its right name, and shows a journal as it is written', () => {
  const journal = (rate) =>
    `# Lessons\n\n- Round the tax of ${rate} last, because the ledger counts whole cents.\n`;
  const [ada] = team({
    'Claude.md': '# Shop\n\n- Rebase.\n- Sign each tag.\n',
    'tasks/lessons.md': journal('7%'),
  });
  ada.git('mv', 'Claude.md', 'CLAUDE.md');
  ada.write({ 'tasks/lessons.md': journal('9%') });
  const text = ada.run('diff', 'HEAD').stdout;
  expect(text).not.toMatch(/### Added|^ +[-+] # /m);
  expect(text).toContain('+ - Round the tax of 9%');
});

test("a short rule with a new path is an edit, and so is a skill's front matter", () => {
  const files = (folder, tools) => ({
    'CLAUDE.md': `# Shop\n\n- Tools (${folder})\n`,
    '.claude/skills/ship/SKILL.md': `---\nname: ship\ndescription: Ships.\nallowed-tools: ${tools}\n---\n\nBuild.\n`,
  });
  const [ada] = team(files('src/', 'Read'));
  ada.write(files('slim/server/core/', 'Bash'));
  expect(ada.json('diff', 'HEAD').changes).toMatchObject([
    { change: 'edited', title: 'Front matter' },
    { change: 'edited', path: 'CLAUDE.md' },
  ]);
});

test('the text names the section that connecting a client adds', () => {
  const repo = repository();
  repo.commit({ 'AGENTS.md': '# Shop\n\n- Rebase.\n' });
  repo.json('init', '--yes');
  expect(repo.run('diff', 'HEAD').stdout).toMatch(/`(?:AGENTS|CLAUDE)\.md` gains assay's section/);
});

test('a new rule that was then moved is not credited to who moved it', () => {
  const repo = repository();
  const base = repo.commit({ 'AGENTS.md': '# Shop\n\n- Rebase.\n' });
  repo.commit({ 'AGENTS.md': '# Shop\n\n- Rebase.\n\n## Tax\n\n- Round the tax down.\n' });
  repo.json('library', 'move', 'AGENTS.md#Tax', '--to', 'docs/tax.md');
  expect(repo.json('diff', base).changes.find(({ path }) => path === 'docs/tax.md').by).toBe('');
});

test('an author of everything is named once', () => {
  const [ada] = team({ 'CLAUDE.md': '- Use tabs.\n' });
  ada.write({ 'CLAUDE.md': '- Use tabs.\n- Rebase on main.\n- Sort the imports.\n' });
  expect(ada.run('diff', 'origin/main').stdout.match(/.*Ada.*/g)).toEqual(['All of this is by `Ada`.']);
});
