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

test.each([
  ['**/*.test.ts', 1],
  ['**/*.py', 0],
])('a rule for **/*.ts is repeated by one for %s in %i pairs', (glob, pairs) => {
  const rules = (paths, heading) =>
    `---\npaths:\n  - "${paths}"\n---\n# ${heading}\n\n- After moving files or changing imports, run the linter.\n`;
  const repo = plainRepository({
    '.claude/rules/a.md': rules('**/*.ts', 'Style'),
    '.claude/rules/b.md': rules(glob, 'Testing'),
  });
  expect(repo.json('overlaps').pairs).toHaveLength(pairs);
});

const TABLE = '| Column | Type |\n| - | - |\n| id | A random text that is the primary key |';
const PUSHES = '- The hook pushes the metadata branch alongside.';

test.each([
  ['row of two tables', `The sessions.\n\n${TABLE}\n\nThe messages.\n\n${TABLE}`],
  ['item under two bold lines', `**Manual** (\`a.go\`)\n${PUSHES}\n\n**Automatic** (\`b.go\`)\n${PUSHES}`],
  [
    'call in two cases',
    '- Connect with `useAgent("counter")` first.\n- Connect with `useAgent("Counter")` first.',
  ],
])('one %s is no copy', (_, text) => {
  expect(groupsIn(text)).toEqual([]);
});

test.each([
  [
    'of a block of commands',
    ['Beads', 'Tracker']
      .map(
        (name, at) =>
          `## ${name}\n\n### Quick reference\n\n\`\`\`sh\nbd ready\nbd show ID\nbd update ID --claim\nbd close ID\n${'bd sync\n'.repeat(at)}\`\`\``,
      )
      .join('\n\n'),
  ],
  ['in one list', '- Run `npm test` before you push.\n- Always run `npm test` before pushing.'],
  [
    'after a label',
    '## Files\n\n- **Mandatory tmp usage**: All caches and builds must be in the tmp folder.\n\n## Notes\n\n- All caches and builds must be in the tmp folder.',
  ],
])('a rewording %s is offered as a pair', (_, text) => {
  expect(plainRepository({ 'CLAUDE.md': `# Shop\n\n${text}\n` }).json('overlaps').pairs).toHaveLength(1);
});

test.each([
  [
    'in a few other words',
    'Never log tokens, private keys, or secrets in plain text.',
    'Never log tokens, keys, or secrets in plain text output.',
  ],
  [
    'with other signs',
    '`mode` = how the fare is computed (`flat`/`metered`)',
    '`mode`: how the fare is computed (`flat`, `metered`)',
  ],
])('a rule that comes again %s is offered', (_, first, second) => {
  const text = `# Shop\n\n## Basics\n\n- ${first}\n\n${first.includes('`') ? '## The `fare` command' : '## More'}\n\n- ${second}\n`;
  expect(plainRepository({ 'CLAUDE.md': text }).json('overlaps').pairs).toHaveLength(1);
});
