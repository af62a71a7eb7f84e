import { expect, test } from 'vitest';
import { plainRepository } from '../rules/samples.ts';

const groupsIn = (text) => plainRepository({ 'CLAUDE.md': `# Shop\n\n${text}\n` }).json('duplicates').groups;

test('a rule that stands twice in one list is a copy', () => {
  expect(
    groupsIn('- Round each fare down once.\n- Add tax last.\n- Round each fare down once.'),
  ).toHaveLength(1);
});

test.each([
  ['field', '- Tool: `spawn_agent`\n- Name: `reader`\n- Tool: `spawn_agent`\n- Name: `writer`'],
  ['step', '1. Run all of the tests.\n2. Rebase on main.\n3. Run all of the tests.'],
])('a %s that one list needs twice is none', (_, text) => {
  expect(groupsIn(text)).toEqual([]);
});
