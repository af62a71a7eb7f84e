import { expect, test } from 'vitest';
import { changedIn, facts, shop } from './support.ts';

const LONG = [
  '# Shop',
  `## Commands\n\n${facts('command', 12)}`,
  `## Architecture\n\n${facts('module', 20)}\n- Never import the ledger from a view.`,
  `## Fares\n\n${facts('fare in `src/fares/round.js`', 14).replaceAll(' is kept', ' must be kept')}\n- Never round up in \`src/fares/tax.js\`.\n- Do not log a card number.`,
  `## Release steps\n\n${facts('step', 14)}`,
  `## Code style\n\n${facts('habit', 14)}\n`,
].join('\n\n');

test('slim plans a place for each section that can wait, and writes nothing', () => {
  const repo = shop({ 'CLAUDE.md': LONG });
  const { moves, tokens } = repo.json('context', 'slim');
  expect(moves.map(({ id, to, globs }) => [id, to, ...globs])).toEqual([
    ['CLAUDE.md#Architecture', 'docs/agents/architecture.md'],
    ['CLAUDE.md#Fares', '.claude/rules/fares.md', 'src/fares/**'],
    ['CLAUDE.md#Release steps', '.claude/skills/release-steps/SKILL.md'],
  ]);
  expect(tokens.before).toBe(repo.json('context', 'loaded').tokens);
  expect(changedIn(repo)).toBe('');
  repo.json('context', 'slim', '--apply');
  expect(repo.json('context', 'loaded').tokens).toBe(tokens.after);
  expect(repo.json('context', 'slim').moves).toEqual([]);
});

test('every line is still somewhere, a prohibition stays unless its scope covers it, and one undo restores all', () => {
  const repo = shop({ 'CLAUDE.md': LONG });
  const { moves } = repo.json('context', 'slim', '--apply');
  const all = ['CLAUDE.md', ...moves.map(({ to }) => to)].map(repo.read).join('\n');
  for (const line of LONG.split('\n')) expect(all).toContain(line.replace(/^#+/, ''));
  expect(repo.read('CLAUDE.md').match(/^- (?:Never|Do not).*/gm)).toEqual([
    '- Never import the ledger from a view.',
    '- Do not log a card number.',
  ]);
  repo.json('undo');
  expect(changedIn(repo)).toBe('');
});

test('a duty in bold or said to the reader stays, a list of pointers stays, and an example moves whole', () => {
  const pointers = facts('guide', 12).replaceAll('.\n', ': [it](docs/guide.md).\n');
  const repo = shop({
    'CLAUDE.md': [
      '# Shop',
      `## Architecture\n\n${facts('module', 20)}\n- Reading the map is **required, not optional**.\n- You must sign each module.`,
      `## Routing\n\n${pointers}`,
      `## Research example\n\n${facts('call', 14)}\n- Each call MUST be logged.\n`,
    ].join('\n\n'),
  });
  const { moves } = repo.json('context', 'slim', '--apply');
  expect(moves.map(({ id }) => id)).toEqual(['CLAUDE.md#Architecture', 'CLAUDE.md#Research example']);
  expect(repo.read('CLAUDE.md')).toMatch(/required, not optional.*You must sign/s);
  expect(repo.read('CLAUDE.md')).not.toContain('MUST');
});

test('a lead-in that both stays and goes along is no addition in the diff', () => {
  const repo = shop({
    'CLAUDE.md': `# Shop\n\n## Architecture\n\nThe boundaries so far:\n\n${facts('module', 20)}\n- Never import the ledger.\n`,
  });
  repo.json('context', 'slim', '--apply');
  expect(new Set(repo.json('diff', 'HEAD').changes.map(({ change, path }) => `${change} ${path}`))).toEqual(
    new Set(['added CLAUDE.md', 'moved docs/agents/architecture.md']),
  );
});

test('a rule behind a pointer is still listed and checked, and counts for no start', () => {
  const repo = shop({
    'CLAUDE.md': `# Shop\n\n## Architecture\n\n${facts('module', 20)}\n- It starts in \`lib/a.js\`.\n`,
  });
  repo.json('context', 'slim', '--apply');
  repo.git('mv', 'lib/a.js', 'lib/main.js');
  repo.commit();
  expect(JSON.parse(repo.run('audit', '--json').stdout).alerts).toMatchObject([
    { kind: 'missing-file', path: 'docs/agents/architecture.md' },
  ]);
  repo.json('context', 'reach', 'codex', '--yes');
  for (const host of ['claude', 'codex'])
    expect(repo.json('context', 'loaded', '--host', host).tokens).toBeLessThan(100);
});

test('with a client that has no scoped rules, every prohibition stays', () => {
  const repo = shop({ 'AGENTS.md': LONG, 'CLAUDE.md': '@AGENTS.md\n', '.codex/config.toml': '' });
  repo.json('context', 'slim', '--apply');
  expect(repo.read('AGENTS.md').match(/^- (?:Never|Do not).*/gm)).toHaveLength(3);
  expect(repo.read('AGENTS.md')).toContain('Before you work on `src/fares/`');
});

test('what stays keeps its table, its procedure, and the sentence that it refers to', () => {
  const staying = [
    '| Key | Use |\n|---|---|\n| a | Read it |\n| b | Never write it |',
    'There are two caches.\n\nBoth must not be shared.',
    '1. Stop it.\n2. Do not restart it.',
  ];
  const repo = shop({
    'CLAUDE.md': `## Architecture\n\n${facts('module', 20)}\n\n${staying.join('\n\n')}\n`,
  });
  expect(repo.json('context', 'slim', '--apply').moves).toHaveLength(1);
  for (const text of staying) expect(repo.read('CLAUDE.md')).toContain(text);
});

test.each([
  'Ask before you delete a branch.',
  'Only the release manager may publish.',
  'Stay out of `infra/`.',
])('%s stays', (rule) => {
  const repo = shop({ 'CLAUDE.md': `## Architecture\n\n${facts('module', 20)}\n- ${rule}\n` });
  expect(repo.json('context', 'slim', '--apply').moves).toHaveLength(1);
  expect(repo.read('CLAUDE.md')).toContain(rule);
});

test('a description is no prohibition, and an item stays under its own lead-in', () => {
  const text = `## Architecture\n\nThe modules are:\n\n${facts('module', 20)}\n- The export never throws.\n- Never call it twice.\n`;
  const repo = shop({ 'CLAUDE.md': text });
  repo.json('context', 'slim', '--apply');
  expect(repo.read('CLAUDE.md')).toMatch(/\.md\)\.\n\nThe modules are:\n\n- Never call it twice\.\n$/);
  expect(repo.read('docs/agents/architecture.md')).toMatch(
    /The modules are:\n\n- The module[\s\S]*never throws\.\n$/,
  );
});

test('nothing goes into a folder that git ignores', () => {
  const { moves } = shop({ 'CLAUDE.md': LONG, '.gitignore': '/docs\n.claude/\n' }).json('context', 'slim');
  expect(moves.map(({ to }) => to)).toEqual([
    'agent-docs/architecture.md',
    'src/fares/CLAUDE.md',
    'agent-docs/release-steps.md',
  ]);
});

test('the steps of a series are not scattered', () => {
  const steps = [1, 2].map((n) => `### Step ${n}: Layout\n\n${facts(`part ${n}`, 14)}\n`);
  expect(
    shop({ 'CLAUDE.md': `## Conventions\n\n${steps.join('\n')}` }).json('context', 'slim').moves,
  ).toEqual([]);
});

test.each([
  ['a generated file', `<!-- Generated by a tool. DO NOT EDIT -->\n\n${LONG}`],
  ["another tool's block", `<!-- BEGIN docs -->\n${LONG}<!-- END docs -->\n`],
])('%s is left alone', (_, text) => {
  expect(shop({ 'CLAUDE.md': text }).json('context', 'slim').moves).toEqual([]);
});

test('a rule in a tag that forbids stays', () => {
  const never = '<never>\n- Drop the orders table\n</never>\n';
  const repo = shop({ 'CLAUDE.md': `## Architecture\n\n${facts('module', 20)}\n\n${never}` });
  expect(repo.json('context', 'slim', '--apply').moves).toHaveLength(1);
  expect(repo.read('CLAUDE.md')).toContain(never);
});

test.each([
  ['product_docs', 1],
  ['critical_rules', 0],
  ['never', 0],
])('the sections in <%s> give %i moves', (tag, count) => {
  const repo = shop({
    'CLAUDE.md': `# Shop\n\n<${tag}>\n\n## Architecture\n\n${facts('module', 20)}\n\n</${tag}>\n`,
  });
  expect(repo.json('context', 'slim').moves).toHaveLength(count);
});

test('what stands under a mandatory heading stays, and so does what a staying rule refers back to', () => {
  const tied = '- A second finding is a signal.\n- When that signal appears, do not go on.';
  const mandatory = '### Mandatory order\n\n- Format first.';
  const repo = shop({
    'CLAUDE.md': `# Shop\n\n## Architecture\n\n${facts('module', 20)}\n${tied}\n\n${mandatory}\n`,
  });
  expect(repo.json('context', 'slim', '--apply').moves).toHaveLength(1);
  for (const text of [tied, mandatory]) expect(repo.read('CLAUDE.md')).toContain(text);
});

test('a section on notes is not scoped to the folder that holds them', () => {
  const repo = shop({
    'CLAUDE.md': `# Shop\n\n## Knowledge rules\n\n- Always read \`notes/knowledge/\` before any work.\n${facts('note', 20)}`,
    'notes/knowledge/shells.md': 'Quote.\n',
  });
  expect(repo.json('context', 'slim').moves).toEqual([]);
});

test('a section that opens with the moment at which it applies stays', () => {
  const section = (opening) =>
    shop({ 'CLAUDE.md': `# Shop\n\n## Manual\n\n${opening}\n\n${facts('page', 20)}` }).json('context', 'slim')
      .moves;
  expect(section('The manual has these pages:')).toHaveLength(1);
  expect(section('After completing any task that changes behaviour:')).toEqual([]);
});

test("the documents of two clients' mirrors are no repeats, and keeping a rule of one asks about the other client", () => {
  const guide = `# Shop\n\n## Architecture\n\n${facts('module', 20)}`;
  const repo = shop({ 'CLAUDE.md': guide, 'AGENTS.md': guide });
  for (const host of ['claude', 'codex']) repo.json('context', 'slim', '--host', host, '--apply');
  expect(repo.list('docs/agents')).toHaveLength(2);
  expect([repo.json('duplicates').groups, repo.json('overlaps').pairs]).toEqual([[], []]);
  const append = (path, rule) => repo.write({ [path]: `${repo.read(path)}\n- ${rule}\n` });
  append('docs/agents/architecture.md', 'Always squash a branch.');
  append('docs/agents/architecture-2.md', 'Never squash a branch.');
  const { id } = repo.json('library', 'list').items.find(({ title }) => title.startsWith('Always'));
  expect(repo.run('conflicts', 'keep', id).stderr).toContain('Codex would have no rule on this');
});

test('a rule that the other file has too is lost to no client', () => {
  const ban = '- Never squash a branch.\n';
  const repo = shop({ 'AGENTS.md': ban, 'CLAUDE.md': `${ban}- Always squash a branch.\n` });
  const { id } = repo.json('library', 'list').items.find(({ path }) => path === 'AGENTS.md');
  expect(repo.run('conflicts', 'keep', id).stderr).not.toContain('no rule on this');
  expect(repo.read('CLAUDE.md')).toBe(ban);
});

test('nothing moves to a folder in which Codex would not read it', () => {
  const rules = (count) =>
    `# Shop\n\n## Rules\n\n${facts('never', count).replaceAll('- The', '- Never drop the')}\n## Fares rules\n\n${facts('fare', 20).replaceAll('.\n', ', in `src/fares/round.js`.\n')}`;
  const moves = (count) =>
    shop({ 'AGENTS.md': rules(count) })
      .json('context', 'slim', '--host', 'codex')
      .moves.map(({ to }) => to);
  expect([moves(10), moves(330)]).toEqual([['src/fares/AGENTS.md'], []]);
});

test('nothing moves out of an imported README', () => {
  const movesFrom = (name) =>
    shop({ 'CLAUDE.md': `@${name}\n`, [name]: `# Shop\n\n## Architecture\n\n${facts('module', 20)}` }).json(
      'context',
      'slim',
    ).moves;
  expect([movesFrom('guide.md').length, movesFrom('README.md').length]).toEqual([1, 0]);
});

test('an exception stays with its rule, and so does a rule that speaks of "this file"', () => {
  const staying = [
    'Never share a module.',
    '**Exception:** The ledger is shared.',
    'The map in this file has each one.',
  ];
  const repo = shop({
    'CLAUDE.md': `# Shop\n\n## Architecture\n\n${facts('module', 20)}\n\n${staying.join('\n\n')}\n`,
  });
  expect(repo.json('context', 'slim', '--apply').moves).toHaveLength(1);
  for (const text of staying) expect(repo.read('CLAUDE.md')).toContain(text);
});

test("nothing is moved into a product's manual", () => {
  const manual = Object.fromEntries(
    Array.from({ length: 11 }, (_, at) => [`docs/agents/${at}.md`, 'A page.\n']),
  );
  const repo = shop({ ...manual, 'CLAUDE.md': `# Shop\n\n## Architecture\n\n${facts('module', 20)}` });
  expect(repo.json('context', 'slim').moves).toMatchObject([{ to: 'agent-docs/architecture.md' }]);
});

test('a section stays while one of its rules differs from its mirror', () => {
  const guide = (port) =>
    `# Shop\n\n## Architecture\n\n${facts('module', 20)}\n- The proxy is started by \`${port}\`.\n`;
  const repo = shop({ 'CLAUDE.md': guide('run-a'), 'GEMINI.md': guide('run-b') });
  expect(repo.json('context', 'slim').moves).toEqual([]);
  repo.commit({ 'GEMINI.md': guide('run-a') });
  expect(repo.json('context', 'slim').moves).not.toEqual([]);
});

test.each([
  [
    'a sentence',
    `The styles have twenty-one layers:\n\n${facts('module', 20)}\n- Never hard-code a colour in it.`,
  ],
  [
    'a paragraph of its own',
    `Every action needs the following parts.\n\n### 1. Types\n\n${facts('type', 3)}\n\n### 2. Calls\n\n${facts('call', 4)}\n- Never call it twice.\n\n### 3. Tests\n\n${facts('test', 4)}`,
  ],
])('what %s introduces is not split', (_, text) => {
  expect(
    shop({ 'CLAUDE.md': `# Shop\n\n## Architecture\n\n${text}\n` }).json('context', 'slim').moves,
  ).toEqual([]);
});

test('nothing is moved into a folder that is published as a site', () => {
  const repo = shop({ 'mkdocs.yml': '', 'CLAUDE.md': `# Shop\n\n## Architecture\n\n${facts('module', 20)}` });
  expect(repo.json('context', 'slim').moves).toMatchObject([{ to: 'agent-docs/architecture.md' }]);
});

test.each([
  '1. Read its notes.\n2. Never skip its tests.',
  'Never skip its tests.',
  '| Do | Never |\n| - | - |\n| Test | Do not guess |',
])('a bold line stays above %j', (below) => {
  const part = `**When you change a module.**\n\n${below}\n`;
  const repo = shop({ 'CLAUDE.md': `# Shop\n\n## Architecture\n\n${facts('module', 30)}\n\n${part}` });
  expect(repo.json('context', 'slim', '--apply', '--yes').moves).toHaveLength(1);
  expect(repo.read('CLAUDE.md')).toContain(part);
});

test('a rule that speaks of "all of these" is not left without them', () => {
  const checks = `${facts('check', 20).replaceAll('- ', '1. ')}\n\n**All of these must pass.**`;
  const repo = shop({ 'CLAUDE.md': `# Shop\n\n## Architecture\n\n${checks}\n` });
  expect(repo.json('context', 'slim').moves).toEqual([]);
});

test("a pointer keeps a heading's brackets", () => {
  const repo = shop({ 'CLAUDE.md': '# Shop\n\n## 🐍 Stack\n\n### [ENFORCED] Typing\n\n- Annotate it.\n' });
  repo.json('library', 'move', 'CLAUDE.md#🐍 Stack', '--to', 'docs/stack.md');
  expect(repo.read('CLAUDE.md')).toMatch(/"Stack", read .* It covers \[ENFORCED\] Typing\./);
});

test('a file with a second top heading is shortened section by section', () => {
  const guide = `# Shop\n\n## Ledgers\n\n${facts('ledger', 20)}\n\n## Docks\n\n${facts('dock', 20)}\n`;
  const { moves } = shop({ 'CLAUDE.md': `${guide}\n# Other tool\n\n- Be brief.\n` }).json('context', 'slim');
  expect(moves.map(({ to }) => to.split('/').at(-1))).toEqual([
    expect.stringContaining('ledgers'),
    expect.stringContaining('docks'),
  ]);
});

test('the diff counts each moved rule, also those with the same words', () => {
  const section = (name) => `## ${name}\n\n${facts(name, 20)}\n- Its port is set by \`PORT\`.\n`;
  const repo = shop({ 'CLAUDE.md': `# Shop\n\n${section('Ledgers')}\n${section('Docks')}` });
  expect(repo.json('context', 'slim', '--apply', '--yes').items).toHaveLength(42);
  expect(repo.run('diff', 'HEAD').stdout.match(/^- \d+ rules/gm)).toEqual(['- 21 rules', '- 21 rules']);
});
