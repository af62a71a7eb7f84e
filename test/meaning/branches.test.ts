// `doctor --fix` merges an instruction file by rule and section.

import { expect, test } from 'vitest';
import { team } from '../team/clones.ts';

function merged(base, ours, theirs) {
  const [ada, ben] = team({ 'AGENTS.md': base });
  ada.write({ 'AGENTS.md': ours }).save();
  ben.write({ 'AGENTS.md': theirs }).save();
  expect(ada.pulls(ben)).toEqual(['AGENTS.md']);
  const { stderr } = ada.run('doctor', '--fix');
  const disputed = ada.json('library', 'list', '--flag', 'disputed').items;
  return { text: ada.read('AGENTS.md'), lines: disputed.map(({ line }) => line).sort(), stderr };
}

const LONG = (middle) => `- Deploy with make,\n  ${middle},\n  and tell the team.\n`;
const SENTENCES = (middle) => `# A\n\nDeploy with make.\n${middle}\nTell the team.\n\nStay.\n`;
const details = (name, rule) => `\n<details>\n<summary>${name}</summary>\n\n- ${rule}\n\n</details>\n`;
const ALWAYS = '## Always\n\n- Test\n';

test.each([
  [
    'a rejection and an edit',
    `- A\n${LONG('on Monday')}- B\n`,
    '- A\n- B\n',
    `- A\n${LONG('on Friday')}- B\n`,
    `- A\n${LONG('on Friday')}- B\n`,
    [2],
  ],
  [
    'the same in a paragraph',
    SENTENCES('Wait a day.'),
    '# A\n\nStay.\n',
    SENTENCES('Wait a week.'),
    SENTENCES('Wait a week.'),
    [3],
  ],
  [
    'two edits',
    LONG('on Monday'),
    LONG('on Friday'),
    LONG('on Monday').replace('make', 'just'),
    LONG('on Friday') + LONG('on Monday').replace('make', 'just'),
    [1, 4],
  ],
  [
    'a section and a rule',
    ALWAYS,
    `${ALWAYS}\n## Never do\n\n- Push\n`,
    `${ALWAYS}- Lint\n`,
    `${ALWAYS}- Lint\n\n## Never do\n\n- Push\n`,
    [],
  ],
  [
    'a label and a rule',
    '**Do:**\n- Test\n',
    '**Do:**\n- Test\n\n**Never:**\n- Push\n',
    '**Do:**\n- Test\n- Lint\n',
    '**Do:**\n- Test\n- Lint\n\n**Never:**\n- Push\n',
    [],
  ],
  [
    'a removed section and a new rule in it',
    `${ALWAYS}\n## Never\n\n- Push\n`,
    ALWAYS,
    `${ALWAYS}\n## Never\n\n- Push\n- Force\n`,
    `${ALWAYS}\n## Never\n\n- Force\n`,
    [],
  ],
  [
    'a reworded heading and a new rule under it',
    '## Do\n- Test\n',
    '## Avoid\n- Test\n',
    '## Do\n- Lint\n- Test\n',
    '## Avoid\n- Lint\n- Test\n',
    [2],
  ],
  [
    'the last two rules of a lead-in',
    'Never:\n- A\n- B\n\nUse make.\n',
    'Never:\n- B\n\nUse make.\n',
    'Never:\n- A\n\nUse make.\n',
    'Use make.\n',
    [],
  ],
  [
    'two blocks with the same tag',
    '- Lint\n',
    `- Lint\n${details('Linux', 'apt')}`,
    `- Lint\n${details('macOS', 'brew')}`,
    `- Lint\n${details('Linux', 'apt')}${details('macOS', 'brew')}`,
    [],
  ],
  [
    'a rule, and a ban that ends in a full stop',
    '- Lint\n',
    '- Lint\n\nDo none of these.\n\n- Push\n',
    '- Lint\n- Test\n',
    '- Lint\n- Test\n\nDo none of these.\n\n- Push\n',
    [],
  ],
  [
    'two new rows',
    '| a |\n|---|\n| 1 |\n',
    '| a |\n|---|\n| 1 |\n| 2 |\n',
    '| a |\n|---|\n| 1 |\n| 3 |\n',
    '| a |\n|---|\n| 1 |\n| 2 |\n| 3 |\n',
    [],
  ],
])('%s', (_, base, ours, theirs, text, lines) => {
  expect(merged(base, ours, theirs)).toMatchObject({ text, lines });
});

test('front matter that both sides changed is left for a person', () => {
  const scoped = (glob) => `---\npaths: ${glob}\n---\n- Test\n`;
  expect(merged(scoped('a/*'), scoped('b/*'), scoped('c/*'))).toMatchObject({
    text: expect.stringContaining('<<<<<<<'),
    stderr: expect.stringContaining('decides when it is loaded'),
  });
});

test('one link label with a target from each side is left for a person', () => {
  const linking = (name) => `- Lint\n- See [${name}][1]\n\n[1]: docs/${name}.md\n`;
  expect(merged('- Lint\n', linking('api'), linking('db')).stderr).toContain('two targets for the link [1]');
});
