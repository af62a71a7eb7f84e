// What is checked besides the instruction files: the documents that they send agents to, and skills' further files.

import { describe, expect, test } from 'vitest';
import { history, json, testCases } from './audited.ts';

const OLD = { 'lib/tax/rates.ts': 'export const rates = [];\n' };
const MOVED = { 'lib/duty/rates.ts': ['lib/tax/rates.ts'] };
const NAMES_IT = 'The rates are in `lib/tax/rates.ts`.\n';
const SKILL = '---\nname: tax\ndescription: Taxes.\n---\n\n';

test.each([
  ['.agents/core/tax.md', true],
  ['agent-docs/tax.md', true],
  ['docs/agents/tax.md', false],
  ['docs/tax.md', false],
  ['.claude/plans/tax.md', false],
])('%s, which CLAUDE.md names, is checked: %s', (path, isChecked) => {
  const repo = history({ ...OLD, 'CLAUDE.md': `Read [this](${path}) first.\n`, [path]: NAMES_IT }, MOVED);
  expect(repo.alerts()).toMatchObject(isChecked ? [{ path, line: 1, fixable: true }] : []);
});

test("a skill's further file is reported at its own line, and can be waived there", () => {
  const path = '.claude/skills/tax/refs/rates.md';
  const repo = history(
    { ...OLD, '.claude/skills/tax/SKILL.md': SKILL, [path]: `# Rates\n\n${NAMES_IT}` },
    MOVED,
  );
  expect(repo.alerts()).toMatchObject([{ kind: 'outdated-skill-file', path, line: 3, fixable: false }]);
  repo.json('audit', 'allow', `${path}:3`);
  expect(repo.alerts()).toEqual([]);
});

test('a skill is still checked after its folder has moved', () => {
  const repo = history({ ...OLD, 'skills/tax/SKILL.md': SKILL + NAMES_IT }, MOVED, {
    '.claude/skills/tax/SKILL.md': ['skills/tax/SKILL.md'],
  });
  expect(repo.alerts()).toMatchObject([{ kind: 'missing-file', line: 6 }]);
});

test('a line that is moved, and not yet committed, gains no alert', () => {
  const rule = '- Sample files end in `rates.ts`.\n';
  const repo = history(OLD, { 'lib/tax/rates.ts': null }, { 'CLAUDE.md': `- Rebase.\n${rule}` });
  repo.write({ 'CLAUDE.md': '- Rebase.\n', '.claude/rules/samples.md': rule });
  expect(repo.alerts()).toEqual([]);
});

describe('a rule', () => {
  testCases(
    [
      ['**lib/tax** has the rates.', 'missing-file', '**lib/duty** has the rates.'],
      ['Send `"{\\"cluster\\":\\"test\\"}"`.'],
      ['```\n├── sdk/   # deprecated, replaced by gRPC\n└── web/\n```', 'missing-file'],
      ['```\n├── sdk/   # removed\n└── web/\n```'],
      ['Use it to avoid rounding twice (see `sdk/b.ts`).', 'missing-file'],
      ['The `check:exports` script does it.', 'missing-command', 'The `verify:exports` script does it.'],
      ['Import `node:fs`.'],
      ['## Rates (`lib/tax/`)\n\n- Round once.\n- Round down.', 'outdated-heading'],
      ['Copy `.env.sample`.', 'missing-file', 'Copy `.env.example`.'],
      ['The portal is built on PrimeVue.', 'missing-dependency'],
    ],
    (rules) => [
      {
        ...rules,
        ...OLD,
        'test/a.ts': 'a\n',
        'sdk/b.ts': 'b\n',
        '.env.sample': 'PORT=1\n',
        'package.json': json({ scripts: { 'check:exports': 'attw' } }),
        'web/package.json': json({ dependencies: { primevue: '4' } }),
      },
      {
        ...MOVED,
        'test/a.ts': null,
        'sdk/b.ts': null,
        '.env.example': ['.env.sample'],
        'web/package.json': json({}),
        'package.json': json({ scripts: { 'verify:exports': 'attw' } }),
      },
    ],
  );
});

test('a drawing of a sample folder is not read from the root', () => {
  const drawing = '```\nexample-name/\n├── tsconfig.json\n└── src/\n```\n';
  const repo = history({ 'examples/AGENTS.md': drawing, 'tsconfig.json': '{}\n' }, { 'tsconfig.json': null });
  expect(repo.alerts()).toEqual([]);
});
