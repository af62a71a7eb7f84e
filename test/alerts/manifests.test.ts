// Versions, dependencies, styles and package managers that the project's own files contradict.

import { describe, expect, test } from 'vitest';
import { history, json, testCases } from './audited.ts';

const VERSION = 'wrong-version';

describe('a version or dependency', () => {
  const manifests = (react, node = '>=22', more = {}) => ({
    'package.json': json({
      engines: { node },
      dependencies: {
        react,
        next: '15.1.0',
        '@angular/core': '~19.2.0',
        tailwindcss: '^4.0.0',
        redis: '^5.0.0',
        uuid: '^6.0.0',
        ...more,
      },
    }),
  });
  testCases(
    [
      ['Built with React 18.', VERSION, 'Built with React 19.'],
      ['- **Framework**: Next.js 14 (App Router)', VERSION, '- **Framework**: Next.js 15 (App Router)'],
      ['| Tool | Version |\n|---|---|\n| Go | 1.21+ |', VERSION],
      ['Angular 17 を使う。', VERSION],
      ['Styles: Tailwind CSS v3', VERSION, 'Styles: Tailwind CSS v4'],
      ['- Needs: Node 18 or later.', VERSION, '- Needs: Node 22 or later.'],
      ['Python 3.9, and Pydantic v2.', VERSION],
      ['- Runtime: `tokio` 0.2', VERSION],
      ['Rails 6.1 serves it.', VERSION],
      ['State is kept by Zustand.', 'missing-dependency'],
      ['Fetch with `axios`.', 'missing-dependency'],
      ['Built on `react@18`.', VERSION, 'Built on `react@19`.'],
      ['- **React**: 18', VERSION, '- **React**: 19'],
      ['Host pages run React 17.', VERSION],
      ['See [React 18](https://18.example.com).', VERSION],
      ['Check the `request` first.'],
      ['Built with React 19, Node 24, Python 3.13 and Go 1.25.'],
      ['React 17+ is enough.'],
      ['We migrated from React 17.'],
      ['Hooks exist since React 16.'],
      ['Use `match` (Python 3.10+).'],
      ['Our Python is `>=3.9`, which suffices.', VERSION],
      ['`pyproject.toml` lists the packages (Python 3.9+), by group.', VERSION],
      ['Do the next 3 steps.'],
      ['Show the next 13.'],
      ['Built with react 18.', VERSION, 'Built with react 19.'],
      ['Users react 18 times a day.'],
      ['| Tool | Workers |\n|---|---|\n| React | 17 |'],
      [
        '| Tool | Version |\n|---|---|\n| React | 18 |',
        VERSION,
        '| Tool | Version |\n|---|---|\n| React | 19 |',
      ],
      ['This is a React 18 app.', VERSION, 'This is a React 19 app.'],
      ['The cache is Redis 7, and ids are UUID v4.'],
      ['Zustand was dropped.'],
      ['Send a request first.'],
      ['Lint with ESLint, which a script still runs.'],
    ],
    (rules) => [
      {
        ...rules,
        ...manifests('^18.2.0', '>=18', {
          next: '14.2.0',
          tailwindcss: '^3.4.0',
          zustand: '^4',
          axios: '^1',
          request: '^2',
          eslint: '^9',
        }),
        'go.mod': 'module shop\n\ngo 1.24.5\n',
        'pyproject.toml':
          '[project]\nrequires-python = ">=3.11"\ndependencies = ["pydantic[email]>=2.5,<3"]\n',
        'Cargo.toml': '[dependencies]\ntokio = { version = "1.40" }\n',
        Gemfile: 'gem "rails", "~> 7.2.1"\n',
        'lint.sh': 'npx eslint .\n',
      },
      manifests('^19.0.0'),
    ],
  );

  test("a fixture's instructions are not about this project", () => {
    const text = '- Needs: Node 18\n';
    const repo = history({ 'test/fixtures/a/AGENTS.md': text, 'test/AGENTS.md': text, ...manifests('^19') });
    expect(repo.alerts()).toMatchObject([{ path: 'test/AGENTS.md' }]);
  });

  test('in a monorepo, any package bears a general rule out, and only its own a rule of its folder', () => {
    const react = (version) => json({ dependencies: { react: version } });
    const rule = '- Built with React 18.\n';
    const repo = history({
      'AGENTS.md': rule,
      'new/AGENTS.md': rule,
      'old/package.json': react('^18'),
      'new/package.json': react('^19'),
    });
    expect(repo.alerts()).toMatchObject([
      { path: 'new/AGENTS.md', evidence: 'React 18: new/package.json has react ^19' },
    ]);
  });
});

const SETTING = 'wrong-setting';

describe('a style', () => {
  testCases(
    [
      ['Use double quotes.', SETTING],
      ['- **Semicolons:** required', SETTING],
      ['Use trailing commas in multi-line arrays.', SETTING],
      ['Indent with tabs.', SETTING],
      ['Use 4-space indentation.', SETTING, 'Use 2-space indentation.'],
      ['Max line length: 80', SETTING, 'Max line length: 100'],
      ['Prettier: `printWidth: 120`', SETTING, 'Prettier: `printWidth: 100`'],
      ['Keep Python lines under 79 characters.', SETTING],
      ['Use TypeScript strict mode.', SETTING],
      ['Aim for a line length of 80, hard limit 100.'],
      ['Single quotes, no semicolons, 2 spaces, no trailing commas.'],
      ['Use single quotes, not double quotes.'],
      ['Python has a line length of 88.'],
      ['Use double quotes in JSON.'],
      ['Use semicolons in user-facing copy.'],
      ['Translations use double quotes.'],
      ['Error messages: max line length 60.'],
      ['Lines must not exceed 80 characters.', SETTING],
      ['Wrap at 80 columns.', SETTING],
      ['Keep commit lines under 72 characters.'],
      ['Rust is indented with 4 spaces.'],
      ['Separate the ids by commas, and open two tabs.'],
    ],
    (rules) => [
      { ...rules, 'prettier.config.js': 'export default { tabWidth: 4 };\n' },
      {
        'tsconfig.json': json({ compilerOptions: { strict: false } }),
        'prettier.config.js':
          "export default {\n  singleQuote: true,\n  semi: false,\n  // tabWidth: 4,\n  tabWidth: 2,\n  useTabs: false,\n  trailingComma: 'none',\n  printWidth: 100,\n};\n",
        'pyproject.toml': '[tool.ruff]\nline-length = 88\n',
        'a.ts': '',
        'b.ts': '',
      },
    ],
  );

  test.each([
    ['.prettierrc', 'singleQuote: true\n'],
    ['biome.json', json({ javascript: { formatter: { quoteStyle: 'single' } } })],
    ['.eslintrc.json', json({ rules: { quotes: ['error', 'single'] } })],
    ['package.json', json({ prettier: { singleQuote: true } })],
  ])('is read from %s', (path, config) => {
    const repo = history({ 'CLAUDE.md': '- Use double quotes.\n', 'a.ts': '', [path]: config });
    expect(repo.alerts()).toMatchObject([{ evidence: expect.stringContaining(`${path} has single quotes`) }]);
  });
});

const MANAGER = 'wrong-manager';

describe('a package manager', () => {
  testCases(
    [
      ['Run `npm install` first.', MANAGER, 'Run `pnpm install` first.'],
      ['```sh\nyarn add zod\n```', MANAGER],
      ['Always use bun.', MANAGER],
      ['- **Package manager**: npm', MANAGER],
      ['- Einrichten: `poetry install`', MANAGER, '- Einrichten: `uv sync`'],
      ['`npm install` is blocked by a hook.'],
      ['Verwende niemals `npm install`.'],
      ['Vercel runs `npm install` for the bundle.'],
      ['Run `pnpm install` and `uv sync`.'],
      ['Run `npm run build`.'],
      ['Always use yarn: it is faster.', MANAGER],
      ['Get tools by `mise use npm:name`.'],
      ['```sh\ngit clone https://example.com/other.git\ncd other\nnpm install\n```'],
      ['Run `npm install -g pnpm`.'],
      ['Users run `npm install shop`.'],
      ['Never run `npm install`.'],
      ['We use npm trusted publishing.'],
    ],
    (rules) => [{ ...rules, 'package.json': json({ name: 'shop' }), 'pnpm-lock.yaml': '', 'uv.lock': '' }],
  );
});

test('a manifest that cannot be parsed is named, unless it is test data', () => {
  const repo = history({
    'CLAUDE.md': '- Built with React 18.\n',
    'package.json': '{ "dependencies": { "react": "19.0.0", } }\n',
    'test/fixtures/package.json': '{',
  });
  expect(repo.audit()).toMatchObject({
    alerts: [],
    caveat: 'package.json cannot be parsed, so nothing is checked against it until its syntax is fixed.',
  });
  expect(repo.run('audit', '--format', 'github').stdout).toMatch(/^::warning::package.json cannot/);
});

test('a date is no version, and a compatible release below 1 allows later minor ones', () => {
  const repo = history({
    'package.json': '{"dependencies":{"next":"^15.0.0"}}',
    'requirements.txt': 'fastapi~=0.110\n',
    'CLAUDE.md': '- Next: 01.03.2027\n- The API is built on FastAPI 0.115.\n',
  });
  expect(repo.alerts()).toEqual([]);
});

test.each([
  ['.clang-format', 'UseTab: ForIndentation\n', 'Use tabs for indentation.'],
  ['.eslintrc.json', json({ rules: { 'max-len': 2 } }), 'The line width is 80 characters.'],
])('%s with %j does not contradict its rule', (config, settings, rule) => {
  expect(history({ [config]: settings, 'a.c': '', 'a.js': '', 'AGENTS.md': `- ${rule}\n` }).alerts()).toEqual(
    [],
  );
});
