import fs from 'node:fs';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { BLANK_FORM, checkOf } from '../../src/rules/constraints/form.ts';
import { suggestionIn } from '../../src/rules/constraints/suggestion.ts';
import { checkEdit } from '../../src/rules/detectors/edits.ts';
import { emptyHome, HOSTS, hold, keptTexts, project, ran, raw } from '../conversations/support.ts';
import { SETTINGS } from '../support/hook.ts';
import { DIALOG, KEY } from '../support/keys.ts';
import { openApp, openConstraints } from '../support/terminal.ts';
import { statuses } from './fixtures.ts';

beforeEach(emptyHome);

const offered = (body, more = {}, files = []) => {
  const found = suggestionIn({ title: '', body, ...more }, files);
  return found?.isCertain ? found.form : null;
};
const refuses = (rule, path, content) =>
  checkEdit([checkOf({ ...BLANK_FORM, ...offered(rule) })], { path, content }, () => null).violations.length >
  0;

const EVAL = 'Never call `eval()`.';
const SDK = 'Never import `@acme/sdk`; import `@acme/sdk/lazy`.';
const UNWRAP = 'Avoid `unwrap()` in production code.';

describe('a suggested check', () => {
  test('against a manager for installing leaves its scripts alone', () => {
    expect(offered('Use pnpm, not npm, to install dependencies.').pattern).toBe('npm install\nnpm ci');
  });

  test.each([
    [EVAL, 'a.js', 'const a = [...eval(b)]; // fine'],
    [EVAL, 'a.js', 'get("http://a", eval(c))'],
    [EVAL, 'a.py', 'print(f"the sum is {eval(b)}")'],
    ['Never use console.log.', 'src/a.tsx', 'console.log("it has begun")'],
    [SDK, 'a.ts', "import sdk from '@acme/sdk';"],
    [SDK, 'a.js', 'const sdk = require("@acme/sdk")'],
    ['Do not use the `lodash` package.', 'a.ts', "import merge from 'lodash/merge'"],
    ['Use `httpx` instead of `requests`.', 'a.py', 'from requests.auth import Basic'],
    ['No `any`.', 'a.ts', 'const a: Record<string, any> = {}'],
    ['Never add `@ts-ignore`.', 'a.ts', '// @ts-ignore'],
    [UNWRAP, 'src/a.rs', "fn a<'b>(c: &'b C) { c.unwrap() }"],
    ['In Python code, never use `print()`.', 'a.py', 'print(a)'],
    ['Use `list`, not `typing.List`.', 'a.py', 'a: List[int]'],
    ['Use `model_dump()` instead of `.dict()`.', 'a.py', 'user.dict()'],
    ['Do not add `eslint-disable` comments.', 'a.ts', '// eslint-disable-next-line'],
    ['Do not use `github.com/pkg/errors`.', 'a.go', 'import "github.com/pkg/errors"'],
    ['Use `log/slog` for logging, never `fmt.Println`.', 'a.go', 'fmt.Println(a)'],
    ["Don't use `fmt.Print*` for logging.", 'a.go', 'fmt.Println(a)'],
    ['Never use `innerHTML`.', 'a.js', 'a.innerHTML = b'],
    ['Never call `datetime.utcnow()`.', 'a.py', 'datetime.datetime.utcnow()'],
    ['Never use bare `except:`.', 'a.py', 'except:'],
    ['Never use `eval` or `exec`.', 'a.py', 'exec(a)'],
    ['Do not import `log`.', 'a.go', 'import (\n\t"fmt"\n\t"log"\n)'],
    ['No `any`.', 'a.ts', 'type A = () => any;'],
    ["Don't use `var`.", 'a.js', '  var a = 1;'],
    [UNWRAP, 'src/a.rs', '#[cfg(test)]\nmod tests {\n}\nfn a() { b.unwrap() }'],
    ['Never edit `gen/` by hand.', 'gen/a.ts', ''],
    ['`.api` files are generated, never hand-edited', 'a/b.api', ''],
    ['Do not manually edit `.snap` files.', 'a/b.snap', ''],
  ])('for "%s" refuses %s: %s', (rule, path, text) => expect(refuses(rule, path, text)).toBe(true));

  test.each([
    [EVAL, 'a.js', 'retrieval(query); model.eval(); $eval(a)'],
    [EVAL, 'a.js', '// eval(a)\n/* b\n eval(c) */ fail("do not call eval() here")'],
    [EVAL, 'a.py', '"""\neval(a)\n"""\n# eval(b)'],
    ['Never use `console.log`.', 'CHANGELOG.md', '- Removed a console.log'],
    ['Never use `console.log`.', 'a.py', 'console.log(a)'],
    ['Never use `console.log`.', 'a.js', 'console.logger(a)'],
    [SDK, 'a.ts', "import sdk from '@acme/sdk/lazy'; import '@acme/sdk-tools'"],
    ['No `any`.', 'a.ts', 'Promise.any(a); expect(b, any(c)); // note: any will do'],
    ['Use `model_dump()` instead of `.dict()`.', 'a.py', 'patch.dict(os.environ)'],
    ["Don't use `var`.", 'a.ts', 'declare global {\n  var db: Client;\n}'],
    [EVAL, 'a.py', 'def eval(self): pass'],
    ["Don't use `var`.", 'a.tsx', 'a("var(--b)", "/var/log", <p>Set the env var first</p>)'],
    ['Never use `enum`.', 'a.ts', 'const a = { enum: [] }'],
    ['Use `httpx` instead of `requests`.', 'a.py', 'from app.api import requests'],
    ['Do not import `pg`. All queries go through `src/db.ts`.', 'src/db.ts', "import pg from 'pg'"],
    [UNWRAP, 'tests/a.rs', 'a.unwrap()'],
    [UNWRAP, 'src/a.rs', 'a.unwrap_or(1);\n#[cfg(test)]\nmod tests {\n  a.unwrap()\n}'],
    ['In Python code, never use `print()`.', 'a.swift', 'print(a)'],
    ['Use `a | None` instead of `Optional[a]`, and `list[a]` instead of `List[a]`.', 'a.py', 'a: list[a]'],
  ])('for "%s" passes %s: %s', (rule, path, text) => {
    expect(offered(rule)).not.toBeNull();
    expect(refuses(rule, path, text)).toBe(false);
  });

  test.each([
    ['Use yarn, not npm.', 'npm'],
    ['**Never** push directly to `main` or `master`.', 'git push * main\ngit push * master'],
    ['Never `git push --force` to main.', 'git push --force * main'],
    ['No force pushes.', 'git push --force'],
    ['Never use --no-verify.', 'git commit --no-verify\ngit push --no-verify'],
    ['Never bypass git hooks.', 'git commit --no-verify\ngit push --no-verify'],
    ['Always use `python -m pip`, never `pip`.', 'pip\npip3*'],
    ['NEVER run: `pnpm dev`, `make deploy <env>`', 'pnpm dev\npnpm run dev\nmake deploy'],
    ['Package manager: uv', 'poetry add\npoetry install\npip install\npip3* install\npython* -m pip install'],
  ])('for "%s" refuses commands', (rule, pattern) =>
    expect(offered(rule)).toMatchObject({ kind: 'forbid-command', pattern }),
  );

  test("covers the ways in which the project's manager starts a tool", () =>
    expect(offered('Never run `prisma db push`.', {}, ['pnpm-lock.yaml']).pattern.split('\n')).toEqual(
      ['', 'npx ', 'pnpm ', 'pnpm exec '].map((runner) => `${runner}prisma db push`),
    ));

  test('reads a bare command as one without arguments, unless the rule wraps it', () => {
    expect(offered('Use `bun run test`, not bare `bun test`.')).toMatchObject({ allow: 'bun test *' });
    expect(offered('Use `uv run pytest`, never bare `pytest`.')).toMatchObject({
      pattern: 'pytest',
      allow: '',
    });
  });

  test('takes its sense from a heading or a lead-in', () => {
    expect(offered('Use `panic()`', { headings: ['Never do'] })).toMatchObject({ pattern: 'panic(' });
    expect(offered('`git stash` - hides work', { headings: ['Never run:'] })).toMatchObject({
      pattern: 'git stash',
    });
    expect(offered('Never run `git pull`.', { headings: ['When releasing'] })).toBeNull();
  });

  test.each([
    ['Never use `useState`.', 'Server components', false],
    ['Do not run `make`.', 'Windows', false],
    ['Do not edit `src/`.', 'Plan mode', false],
    ['Use pnpm, not npm.', 'Inside the container:', false],
    ['Never use `useState`.', 'TypeScript code style', true],
    ['Never push to main.', 'Shipping', true],
  ])('for "%s" under "%s" is offered: %s', (rule, heading, isOffered) =>
    expect(offered(rule, { headings: [heading] }) !== null).toBe(isOffered),
  );

  test('holds where its rule loads', () => {
    const loading = { folder: 'web', globs: '**/*.{ts,tsx}' };
    expect(offered(EVAL, { loading })).toMatchObject({ globs: 'web/*.@(ts|tsx)' });
    expect(offered('Use yarn, not npm.', { loading })).toBeNull();
  });

  test.each([
    'Never force push unless the user asks.',
    'Never use `any` without a comment.',
    'Avoid implicit `any`.',
    'Avoid `useEffect` where possible.',
    'Do not use `useState` in server components.',
    'When streaming, do not call `readAll()`.',
    'Prefer `const` over `let`.',
    'Use `interface` instead of `type`.',
    'The build uses `tsdown`, not `tsc`.',
    'The parser never calls `eval()`.',
    'Never use `git checkout` to revert changes.',
    'Use the Read tool instead of `cat`.',
    'Messages go through the layer in `src/bus/`, never `window.postMessage` directly.',
    'Never run `pytest`; always run `pytest -x`.',
    'Never use `Date.now()`. Tests may use it.',
    'Do not run `git push`. I will say when.',
    'Do not use npm in `web/`.',
    'No `init()` functions.',
    'Use `pytest`, not `unittest`.',
    'Do not edit `pyproject.toml` by hand.',
    'Never commit `.env`.',
    'Never edit files in `db/migrations/`.',
    'Never edit files outside `src/`.',
    'Always run `make lint` before pushing.',
  ])('is not offered for "%s"', (rule) => expect(offered(rule)).toBeNull());

  test('for a chosen package manager is not offered while a rival has a lock file', () =>
    expect(offered('Use pnpm.', {}, ['pnpm-lock.yaml', 'docs/package-lock.json'])).toBeNull());
});

const FILES = {
  'CLAUDE.md': `# Shop\n\n- ${EVAL}\n- Use yarn, not npm.\n- Be kind.\n`,
  'AGENTS.md': `- ${EVAL}\n`,
  'src/a.js': 'eval(old)\n',
};
const NPM = [
  ran('cd web && npm install'),
  ran('yarn add a'),
  ran('npm test --key plainwords -- --token=ghp_a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'),
];
const wrote = (file_path, content) =>
  raw({
    type: 'assistant',
    message: { content: [{ type: 'tool_use', id: 'w', name: 'Write', input: { file_path, content } }] },
  });
const suggested = (repo) => repo.json('constraint', 'suggest').drafts;

describe('suggested drafts', () => {
  test('come with their evidence, those broken most first, and are written nowhere', () => {
    const repo = project(FILES, NPM, [ran('echo npm')]);
    const before = repo.bytes();
    expect(suggested(repo)).toMatchObject([
      { summary: expect.stringContaining('No agent may run `npm`'), hits: 0, broken: 2 },
      {
        summary: expect.stringContaining('No added line may contain `eval(`'),
        hits: 1,
        blocked: [{}],
        broken: 0,
      },
    ]);
    expect(repo.bytes()).toEqual(before);
    expect(keptTexts()).not.toMatch(/ghp_a1B2|plainwords/);
  });

  test('`draft` makes that draft, `test` replays it, and the rule has that record', () => {
    const repo = project(FILES);
    const files = HOSTS.map((host) => hold(repo.root, NPM.slice(0, 2), { host }));
    const [{ source, summary }] = suggested(repo);
    const made = repo.run('constraint', 'draft', source).stdout;
    expect(made).toContain(summary);
    const tried = repo.json('constraint', 'test', /constraint test (\S+)/.exec(made)[1]);
    expect(tried.breaks.map(({ file }) => file).sort()).toEqual(files.toSorted());
    expect(tried).toMatchObject({ broken: 3, conversations: 3, breaks: [{ text: 'npm install' }, {}, {}] });
    for (const file of files) fs.rmSync(file);
    const { record } = repo.json('library', 'list').items.find(({ id }) => id === source);
    expect(record).toMatchObject({ broken: 3, conversations: 3 });
    expect(suggested(repo)).toHaveLength(1);
  });

  test('edits are replayed from the root, also in a worktree that is gone, and a grown conversation again', () => {
    const repo = project(FILES);
    const steps = [
      wrote(repo.at('src/b.js'), 'eval(a)'),
      wrote('/elsewhere/b.js', 'eval(a)'),
      wrote(repo.at('b.md'), 'eval(a)'),
    ];
    hold(repo.root, steps, { id: 'one' });
    expect(suggested(repo)[0]).toMatchObject({ broken: 1, breaks: [{ text: 'src/b.js  eval(a)' }] });
    hold(repo.root, [...steps, wrote(repo.at('.claude/worktrees/a/src/c.js'), 'eval(c)')], { id: 'one' });
    expect(
      suggested(repo)[0]
        .breaks.map(({ text }) => text)
        .sort(),
    ).toEqual(['src/b.js  eval(a)', 'src/c.js  eval(c)']);
  });

  test('a regular expression is described in words, until it is changed', () => {
    const repo = project({ 'CLAUDE.md': `- ${SDK}\n`, 'a.ts': '' });
    const [{ source, summary }] = suggested(repo);
    expect(summary).toContain('No file may contain an import of `@acme/sdk`');
    const [{ id }] = repo.json('constraint', 'draft', source).items;
    expect(repo.run('constraint', 'edit', id, '--forbid', 'a+b').stdout).toContain('a match of `a+b`');
  });

  test('none is offered for a name that the code uses all over', () => {
    const uses = Object.fromEntries([1, 2, 3, 4].map((at) => [`src/${at}.js`, 'useState(1)\n']));
    expect(suggested(project({ ...uses, 'CLAUDE.md': '## Server\n\n- Never use `useState`.\n' }))).toEqual(
      [],
    );
  });

  test('one that is dismissed stays away in its mirror and in other words, until that is undone', () => {
    const repo = project(FILES);
    const { source } = suggested(repo).find(({ kind }) => kind === 'forbid');
    repo.json('constraint', 'dismiss', source);
    repo.write({ 'GEMINI.md': '- Do not use `eval()` anywhere.\n' });
    expect(suggested(repo).map(({ kind }) => kind)).toEqual(['forbid-command']);
    repo.json('undo');
    expect(suggested(repo)).toHaveLength(2);
  });

  test('several are activated in one undo step, and only by a person', () => {
    const repo = project(FILES, NPM);
    const [before, sources] = [repo.bytes(), suggested(repo).map(({ source }) => source)];
    vi.stubEnv('CLAUDECODE', '1');
    expect(repo.run('constraint', 'accept', ...sources).status).not.toBe(0);
    expect(suggested(repo).flatMap(({ breaks }) => breaks)).toEqual([]);
    vi.stubEnv('CLAUDECODE', undefined);
    repo.json('constraint', 'accept', ...sources);
    expect(Object.values(statuses(repo))).toEqual(['active', 'active']);
    expect(repo.json('constraint', 'check', '--all').violations).toEqual([]);
    repo.json('undo');
    expect(repo.bytes()).toEqual(before);
  });
});

describe('on screen', () => {
  test('the Overview leads to a broken rule, and one key enforces it', async () => {
    const repo = project(FILES, NPM);
    const app = await openApp(repo);
    await app.selects(/1 +rule forbids what agents did +enforce it\?/);
    await app.do(KEY.enter).sees(/Use yarn, not npm.*Broken 2 times, in 1 of 1 conversation.*npm install/);
    await app.takeALook();
    await app.do('activate').sees(/Connect the hook\?.*\.claude\/settings\.json/);
    await app.do(DIALOG.yes).sees('Connected the hook of Claude Code');
    expect(repo.readJson(SETTINGS).hooks.PreToolUse[0].matcher).toContain('Bash');
    expect(repo.read('CLAUDE.md')).toBe(FILES['CLAUDE.md']);
    const [id] = Object.keys(statuses(repo));
    expect(repo.run('constraint', 'show', id).stdout.replace(/\s+/g, ' ')).toContain(
      'broken 2 times before it was activated, and has stopped nothing yet',
    );
  });

  test('Constraints opens on them, and x dismisses one', async () => {
    const app = await openConstraints(project(FILES));
    await app.sees('Suggested 2');
    await app.takeALook();
    await app.do('dismiss').sees(/Suggested 1.*Dismissed/);
  });
});

test.each(['docker/Dockerfile', 'app/[id]/page.tsx'])(
  'a rule against editing %s protects that file',
  (path) => {
    const check = checkOf({ ...BLANK_FORM, ...offered(`Never edit \`${path}\`.`, {}, [path]) });
    expect(checkEdit([check], { path, content: 'new' }, () => 'old').violations).toHaveLength(1);
  },
);
