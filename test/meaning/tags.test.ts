// Tags, lead-ins without a colon, and link labels give a rule its meaning too.

import { expect, test } from 'vitest';
import { plainRepository } from '../rules/samples.ts';
import { fileWith, rejecting, ruleIn, WRONG } from './support.ts';

const TAGGED = '<always>\n- Lint it\n- Test it\n</always>\n\n<never>\n- Push it\n</never>\n';
const details = (name, rule) => `<details>\n<summary>${name}</summary>\n\n- ${rule}\n\n</details>\n`;
const editing = (repo, words, input) =>
  repo.runWith({ input }, 'library', 'edit', ruleIn(repo, words).id, '--file', '-');

test('a rule comes back into its own tag, wherever its neighbours have gone', async () => {
  const file = await fileWith(TAGGED);
  await file.reject('Test it');
  await file.write('<always>\n</always>\n\n<never>\n- Lint it\n- Push it\n</never>\n');
  await file.restore('Test it');
  expect(file.text()).toBe('<always>\n- Test it\n</always>\n\n<never>\n- Lint it\n- Push it\n</never>\n');
});

test.each([
  [TAGGED, 'Push it', '<always>\n- Lint it\n- Test it\n</always>\n'],
  [`## A\n\n${details('Linux', 'Use apt')}\n## B\n\n- Lint\n`, 'Use apt', '## B\n\n- Lint\n'],
  [`- Lint\n\n<details><summary>Linux</summary>\n\nUse apt.\n</details>\n`, 'Use apt', '- Lint\n'],
  ['- Lint\n\nFor example:\n\n<example>\nRun make.\n</example>\n', 'Run make', '- Lint\n'],
])('a tag goes with its last rule, and comes back with it: %#', async (text, words, rest) => {
  const file = await fileWith(text);
  await file.reject(words);
  expect(file.text()).toBe(rest);
  await file.restore(words);
  expect(file.text()).toBe(text);
});

test.each([
  ['<never>\n- Use npm\n</never>\n', '<always>\n- Use npm\n</always>\n'],
  [details('Linux', 'Use npm'), details('macOS', 'Use npm')],
  ['- Use npm, as [the guide][g] says\n\n[g]: a.md\n', '- Use npm, as [the guide][g] says\n\n[g]: b.md\n'],
])('the same words in another tag, or with another link, are no copy: %#', (ours, theirs) => {
  const repo = plainRepository({ 'AGENTS.md': ours, 'CLAUDE.md': theirs });
  expect(
    repo.json('library', 'reject', ruleIn(repo, 'Use npm', 'AGENTS').id, '--reason', 'wrong', '--yes').items,
  ).toHaveLength(1);
  expect(repo.read('CLAUDE.md')).toBe(theirs);
});

test.each([
  ['- One\n\n<never>', 'without its other half'],
  ['- One, by [notes][g]\n\n[g]: other.md', 'two targets'],
])('an edit to %j is refused', (input, cause) => {
  const text = '- One\n- Two, by [guide][g]\n\n[g]: guide.md\n';
  const repo = plainRepository({ 'AGENTS.md': text });
  expect(editing(repo, 'One', input).stderr).toContain(cause);
  expect(repo.read('AGENTS.md')).toBe(text);
});

test.each([
  'Never run these in production: ⚠️',
  'Never run in production: <!-- sec -->',
  '**Never run these in production.**',
  'Do NOT do any of the following.',
  '以下は禁止です。',
])('%s leads into its list', (leadIn) => {
  const ban = `${leadIn}\n\n- make wipe\n`;
  const repo = plainRepository({ 'AGENTS.md': `## Git\n\n${ban}` });
  expect(rejecting(repo, leadIn.replace(/\W*\*\*/g, '').slice(0, 5)).stderr).toContain('--yes');
  repo.json('add', 'Run make backup first.', '--into', 'AGENTS.md', '--heading', 'Git');
  expect(repo.read('AGENTS.md')).toBe(`## Git\n\n- Run make backup first.\n\n${ban}`);
});

test('a new rule stays within the tag around its section', () => {
  const repo = plainRepository({ 'AGENTS.md': '<guide>\n\n## Git\n\n- Rebase\n\n</guide>\n' });
  repo.json('add', 'Sign', '--into', 'AGENTS.md', '--heading', 'Git');
  expect(repo.read('AGENTS.md')).toBe('<guide>\n\n## Git\n\n- Rebase\n- Sign\n\n</guide>\n');
});

test('a paragraph comes back after what its list has gained', async () => {
  const file = await fileWith('- Lint\n\nA closing note.\n');
  await file.reject('closing');
  await file.write('- Lint\n- Test\n');
  await file.restore('closing');
  expect(file.text()).toBe('- Lint\n- Test\n\nA closing note.\n');
});

test('a heading that two sections have must be told apart', () => {
  const repo = plainRepository({
    'AGENTS.md': '## API\n\n### Test\n\n- One\n\n## Web\n\n### Test\n\n- Two\n',
  });
  expect(repo.run('library', 'reject', 'AGENTS.md#Test', '--reason', 'wrong').stderr).toContain(
    '"API › Test" or "Web › Test"',
  );
  repo.json('library', 'reject', 'AGENTS.md#Web > Test', '--reason', 'wrong');
  expect(repo.read('AGENTS.md')).toBe('## API\n\n### Test\n\n- One\n');
});

test('a merge draft keeps a sentence that follows another, and is refused for steps and sublists', () => {
  function merging(text, ...words) {
    const repo = plainRepository({ 'AGENTS.md': text });
    const { stderr } = repo.run('merge', ...words.map((each) => ruleIn(repo, each).id), '--yes');
    return stderr.includes('--file') ? 'refused' : repo.read('AGENTS.md');
  }
  expect(
    merging('- On Linux use apt. Then reboot.\n- On macOS use brew. Then reboot.\n', 'apt', 'brew').match(
      /Then reboot/g,
    ),
  ).toHaveLength(2);
  expect(merging('1. Stop it\n2. Migrate\n3. Start it\n', 'Stop', 'Start')).toBe('refused');
  expect(merging('- Backend\n  - Run lint\n- Frontend\n  - Run lint\n', 'Backend', 'Frontend')).toBe(
    'refused',
  );
});

test("a generated file's manual part is free to change, and the rest is not", () => {
  const repo = plainRepository({
    'CLAUDE.md':
      '# P\n\nAuto-generated from all feature plans.\n\n- Generated rule\n\n<!-- MANUAL ADDITIONS START -->\n- Own rule\n- Other\n<!-- MANUAL ADDITIONS END -->\n',
    'AGENTS.md': '[//]: # (BEGIN docs)\n\n- Written rule\n- More\n\n[//]: # (END docs)\n',
  });
  expect(rejecting(repo, 'Generated rule').stderr).toContain('its tool may write it again');
  expect(rejecting(repo, 'Written rule').stderr).toContain('another tool manages');
  expect(rejecting(repo, 'Own rule').status).toBe(0);
});

test('undo puts each rule back into its own of two like tags', async () => {
  const example = (name) => `<example>\n- ${name} first\n- ${name} second\n</example>\n`;
  const text = `${example('Ship')}\n${example('Sail')}\n## Git\n`;
  const file = await fileWith(text);
  await file.reject('Sail first');
  await file.caller.decide(WRONG, file.caller.snapshot.lessons);
  await file.caller.undo();
  await file.caller.undo();
  expect(file.text()).toBe(text);
});
