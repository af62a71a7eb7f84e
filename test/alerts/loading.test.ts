// Text that never loads, or loads otherwise than it says.

import { describe, expect, test } from 'vitest';
import { history } from './audited.ts';

const RULE = '- Keep handlers small.\n';
const head = (...lines) => `---\n${lines.join('\n')}\n---\n\n${RULE}`;
const SKILL = head('name: ship', 'description: Ships.');

describe('a scope whose files have moved', () => {
  test.each([
    ['.claude/rules/api.md', head('paths:', '  - "docs/**"', '  - "server/api/**/*.ts"'), 4],
    ['.cursor/rules/api.mdc', head('globs: server/api/**/*.ts'), 2],
    [
      '.github/instructions/api.instructions.md',
      head("applyTo: 'server/api/**/*.ts'").replaceAll('\n', '\r\n'),
      2,
    ],
    ['.claude/skills/api/SKILL.md', head('description: API.', 'paths: server/api/**/*.ts'), 3],
  ])('in %s is fixed along with a rule, and undone', (path, text, line) => {
    const written = `${text}- See \`server/api/a.ts\`.\n`;
    const repo = history(
      { [path]: written, 'server/api/a.ts': 'the api\n' },
      { 'backend/api/a.ts': ['server/api/a.ts'] },
    );
    expect(repo.alerts()).toMatchObject([
      { kind: 'never-loads', path, line, fixable: true },
      { kind: 'missing-file' },
    ]);
    expect(repo.run('audit', '--fix').status).toBe(0);
    expect(repo.read(path)).toBe(written.replaceAll('server/', 'backend/'));
    repo.json('undo');
    expect(repo.read(path)).toBe(written);
  });
});

const LONG = Array.from({ length: 900 }, (_, at) => `- Rule ${at} says to keep the docks clear.\n`).join('');

test.each([
  [
    'an import from the wrong folder',
    { '.claude/CLAUDE.md': `${RULE}\n@docs/release.md\n`, 'docs/release.md': RULE },
    3,
    'the file is at docs/release.md',
    `${RULE}\n@../docs/release.md\n`,
  ],
  ['an import of nothing', { 'CLAUDE.md': 'Siehe @docs/stil.md.\n' }, 1, 'does not exist'],
  ["Gemini's import of nothing", { 'GEMINI.md': '@./style.md\n' }, 1, 'Gemini CLI looks for style.md'],
  ['a name in the wrong case', { 'Claude.md': RULE }, 1, 'Rename it to CLAUDE.md'],
  ['another in the wrong case', { 'agents.md': RULE }, 1, 'Rename it to AGENTS.md'],
  ['a name with an underscore', { '.github/copilot_instructions.md': RULE }, 1, 'copilot-instructions.md'],
  ["Cursor's extension for Claude Code", { '.claude/rules/a.mdc': RULE }, 1, '.claude/rules/a.md'],
  ['the reverse', { '.cursor/rules/a.md': RULE }, 1, 'only .mdc'],
  ['a skill in lower case', { '.claude/skills/ship/skill.md': SKILL }, 1, 'ship/SKILL.md'],
  ['a skill without a folder', { '.claude/skills/ship.md': SKILL }, 1, 'ship/SKILL.md'],
  ['a skill too deep', { '.claude/skills/ops/ship/SKILL.md': SKILL }, 1, 'left out by Claude Code'],
  [
    'a skill without a description',
    { '.agents/skills/ship/SKILL.md': head('name: ship') },
    1,
    'has no description',
  ],
  ['a subagent without a name', { '.claude/agents/a.md': head('description: Reviews.') }, 1, 'has no name'],
  ['late front matter', { '.claude/skills/ship/SKILL.md': `\n${SKILL}` }, 1, 'first line'],
  [
    'a description that YAML cuts',
    { '.claude/skills/ship/SKILL.md': head('description: Posts to #releases.') },
    2,
    'ends at "Posts to"',
    head('description: "Posts to #releases."'),
  ],
  [
    'a key with underscores',
    { '.claude/commands/ship.md': head('user_invocable: true', 'disable_model_invocation: true') },
    3,
    'has no effect',
    head('user_invocable: true', 'disable-model-invocation: true'),
  ],
  ["text past Codex's limit", { 'AGENTS.md': LONG }, 802, '32 KiB'],
  [
    "Cursor's key for Claude Code",
    { '.claude/rules/a.md': head('globs: src/**') },
    2,
    'every conversation',
    head('paths: src/**'),
  ],
  [
    "Claude Code's key for Cursor",
    { '.cursor/rules/a.mdc': head('paths: src/**') },
    2,
    'reads "globs"',
    head('globs: src/**'),
  ],
  [
    'a glob without quotes',
    { '.claude/rules/a.md': head('paths:', '  - **/*.ts') },
    2,
    'quotes',
    head('paths:', '  - "**/*.ts"'),
  ],
  [
    "a skill's key in a subagent",
    { '.claude/agents/a.md': head('name: a', 'description: A.', 'allowed-tools: Read') },
    4,
    'all tools',
    head('name: a', 'description: A.', 'tools: Read'),
  ],
])('%s fails the audit', (_, files, line, cause, fixed = undefined) => {
  const [repo, [path]] = [history(files), Object.keys(files)];
  const [alert, ...others] = repo.alerts();
  expect([alert, others]).toMatchObject([
    { kind: 'never-loads', path, line, evidence: expect.stringContaining(cause), fixable: Boolean(fixed) },
    [],
  ]);
  if (fixed) repo.json('audit', '--fix', '--yes');
  else repo.json('audit', 'allow', alert.id);
  expect([repo.run('audit').status, repo.read(path)]).toEqual([0, fixed ?? files[path]]);
});

test('what only looks like that raises nothing', () => {
  const repo = history({
    'CLAUDE.md':
      '- Install @types/node, and ask @ana or @ana.maria.\n- `@docs/a.md` imports.\n- @~/.claude/own.md\n- @local.md\n- @agents.md\n',
    '.gitignore': 'local.md\n',
    'agents.md': RULE,
    'docs/claude.md': '# About Claude\n',
    '.claude/rules/later.md': head('paths: ["plugins/**"]'),
    '.claude/rules/all.md': head('globs: "**/*"'),
    '.claude/skills/plain/SKILL.md': '# Plain\n\nIts first line serves.\n',
    '.claude/skills/chat/SKILL.md': head('description: Chat: posts to #releases.'),
    '.claude/skills/README.md': '# Skills\n',
    '.claude/agents/README.md': '# Subagents\n',
    '.cursor/rules/README.md': '# Rules\n',
  });
  expect(repo.alerts()).toEqual([]);
});

test('a dead glob is fixed, and not the end of a longer one', () => {
  const [path, scope] = ['.claude/rules/api.md', (glob) => head(`paths: ["packages/api/**", "${glob}"]`)];
  const repo = history(
    { [path]: scope('api/**'), 'api/a.ts': 'the api\n', 'packages/api/b.ts': 'a client\n' },
    { 'services/api/a.ts': ['api/a.ts'] },
  );
  repo.run('audit', '--fix');
  expect(repo.read(path)).toBe(scope('services/api/**'));
});
