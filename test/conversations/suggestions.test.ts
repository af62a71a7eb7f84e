// What is suggested, and what each decision on it does.

import fs from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { remarksIn } from '../../src/rules/conversations/remarks.ts';
import { repeatsAmong } from '../../src/rules/conversations/repeats.ts';
import { NOW, repository, scratchFolder } from '../support/repository.ts';
import { openApp, withEditor } from '../support/terminal.ts';
import { emptyHome, hold, MAKE_ADVICE, MENDED, NO_TARGET, project, ran, typed } from './support.ts';

beforeEach(emptyHome);

describe('a failure in two conversations', () => {
  test.each([
    [
      [
        ran('npm run tests', 'npm error Missing script: "tests"', 1),
        ran('npm run'),
        ran('cat package.json'),
        ran('npm test'),
      ],
      'Run `npm test`, not `npm run tests`, because the script `tests` is unknown.',
    ],
    [
      [
        ran('pytest --cov src 2>&1 | tail -5', 'pytest: error: unrecognized arguments: --cov'),
        ran('pytest src'),
      ],
      'Do not run `pytest --cov`, because the option `--cov` is unknown.',
    ],
    [
      [
        ran('cd api && python a.py', 'bash: python: Befehl nicht gefunden', 127),
        ran('cd api && python3 a.py'),
      ],
      'Run `python3`, not `python`, because `python` is not on the PATH.',
    ],
    [
      [ran('ruff check', 'zsh: command not found: ruff', 127), ran('uv run ruff check')],
      'Run `uv run ruff`, not `ruff`, because `ruff` is not on the PATH.',
    ],
    [
      [ran('cargo nextest run', 'error: no such command: `nextest`', 101)],
      'Do not run `cargo nextest`, because the command `nextest` is unknown.',
    ],
    [
      [ran('go test ./...', 'go: cannot find main module', 1), ran('cd server && go test ./...')],
      'Run `cd server && go test`, not `go test`, because that fails here.',
    ],
    [
      [ran('git add app/[id].tsx', 'zsh:1: no matches found: app/[id].tsx', 1)],
      expect.stringContaining('Quote each argument that has brackets'),
    ],
    [[ran('npm test', 'FAIL a.test.js\nError: expected 1', 1), ran('npm run lint'), ran('npm test')]],
    [[ran('npm test', 'error: unknown option --frobnicate, as the test expects', 1)]],
    [
      [
        ran(
          'git -C web status',
          "error: unexpected argument '-C' found\n\nUsage: rtk git [OPTIONS] <COMMAND>",
          2,
        ),
      ],
    ],
    [[ran('git push', 'error: failed to push some refs', 1), ran('git push --force')]],
    [[ran('npm i -g x', 'npm error code EACCES', 1), ran('sudo npm i -g x')]],
    [[ran('npm run css', 'sh: 1: sass: not found', 127), ran('npm ci'), ran('npm run css')]],
    [[{ ...NO_TARGET, command: 'cd /elsewhere && make tests' }]],
    [
      MENDED.map((step) => ({ ...step, command: `cd web && ${step.command}` })),
      `In \`web\`, r${MAKE_ADVICE.slice(1)}`,
    ],
    [
      [ran('timeout 9 npm test', 'zsh: command not found: timeout', 127), ran('npm test')],
      'Run `npm`, not `timeout 9 npm`, because `timeout` is not on the PATH.',
    ],
    [
      [ran('npm lint', 'Unknown command: "lint"', 1), ran('npm run lint')],
      'Run `npm run lint`, not `npm lint`, because the command `lint` is unknown.',
    ],
    [
      [
        ran('./app.rb db:seed', 'INFO started\nCould not find command "db:seed".', 1),
        ran('./app.rb db_seed'),
      ],
      'Run `./app.rb db_seed`, not `./app.rb db:seed`, because the command `db:seed` is unknown.',
    ],
    [
      [ran('go lint', 'go lint: unknown command', 2), ran('go vet')],
      'Run `go vet`, not `go lint`, because the command `lint` is unknown.',
    ],
    [
      [ran('./run.sh', 'bash: ./run.sh: Permission denied', 126), ran('bash run.sh')],
      'Run `bash run.sh`, not `./run.sh`, because that file is not executable.',
    ],
    [
      [ran('gh pr diff 104 --stat', 'unknown flag: --stat', 1), ran('gh pr diff 104')],
      'Do not run `gh pr diff --stat`, because the option `--stat` is unknown.',
    ],
    [
      [ran('gh search issues "slow start" --limit 5 --json url,type', 'Unknown JSON field: "type"', 1)],
      'Do not run `gh search issues --json type`, because the field `type` is unknown.',
    ],
    [
      [
        ran('git show 4be1c07 --no-stat', 'fatal: unrecognized argument: --no-stat', 128),
        ran('git show 4be1c07~1..4be1c07'),
      ],
      'Do not run `git show --no-stat`, because the option `--no-stat` is unknown.',
    ],
    [[ran('git commit -m x', 'error: hook failed', 1), ran('HUSKY=0 git commit -m x')]],
    [[ran('ssh prod "jq . a.json"', 'bash: jq: command not found', 127)]],
    [
      [ran('shellcheck run.sh', 'fish: Unknown command: shellcheck', 127), ran('bash run.sh')],
      'Do not count on `shellcheck`, because it is not on the PATH.',
    ],
    [
      [ran('yarn test', 'bash: yarn : commande introuvable', 127), ran('npm test')],
      'Run `npm`, not `yarn`, because `yarn` is not on the PATH.',
    ],
    [
      [ran('pytest', 'zsh: command not found: pytest', 127), ran('pip install pytest')],
      'Do not count on `pytest`, because it is not on the PATH.',
    ],
    [
      [ran('kubectl show pod a', 'error: unknown command "show"', 1), ran('kubectl delete pod a')],
      'Do not run `kubectl show`, because the command `show` is unknown.',
    ],
    [
      [ran('./ship.sh --dry-run', 'unknown option --dry-run', 2), ran('./ship.sh')],
      'Do not run `./ship.sh --dry-run`, because the option `--dry-run` is unknown.',
    ],
    [
      [ran('git push', 'git@example.com: Permission denied (publickey).', 128)],
      'Do not run `git push`, because the SSH key is refused here.',
    ],
    [
      [ran('docker exec web python a.py', 'sh: python: not found', 127), ran('docker exec web python3 a.py')],
      'Run `docker exec web python3`, not `docker exec web python`, because the command `python` is unknown.',
    ],
    [
      [ran('docker-compose down', 'sh: docker-compose: not found', 127), ran('docker compose down -v')],
      'Run `docker compose`, not `docker-compose`, because `docker-compose` is not on the PATH.',
    ],
    [
      [ran('rubocop', 'sh: rubocop: not found', 127), ran('bundle exec rubocop -A')],
      'Run `bundle exec rubocop`, not `rubocop`, because `rubocop` is not on the PATH.',
    ],
    ...[
      ['migrate', 'migrate:down'],
      ['format:check', 'format'],
      ['deploy:staging', 'deploy:live'],
      ['typecheck', 'lint'],
      ['publish', 'unpublish'],
      ['encrypt', 'decrypt'],
      ['db:unlock', 'db:lock'],
    ].map(([task, other]) => [
      [ran(`npm run ${task}`, `npm error Missing script: "${task}"`, 1), ran(`npm run ${other}`)],
      `Do not run \`npm run ${task}\`, because the script \`${task}\` is unknown.`,
    ]),
    [
      [ran('npm run test', 'npm error Missing script: "test"', 1), ran('npm run test:unit')],
      'Run `npm run test:unit`, not `npm run test`, because the script `test` is unknown.',
    ],
    ...[
      ['flask db', 'status', 'upgrade', 'command'],
      ['wrangler d1 execute', '--local-only', '--remote', 'option'],
      ['git switch', '-b', '-C', 'option'],
      ['jest', '--update', '--updateSnapshot', 'option'],
      ['./manage.py migrate', '--plan', '', 'option'],
    ].map(([start, word, other, noun]) => [
      [ran(`${start} ${word}`, `error: unknown ${noun} '${word}'`, 2), ran(`${start} ${other}`)],
      `Do not run \`${start} ${word}\`, because the ${noun} \`${word}\` is unknown.`,
    ]),
    [
      [
        ran('jest --testPathPattern a', 'Unrecognized option "testPathPattern"', 1),
        ran('jest --testPathPatterns a'),
      ],
      'Run `jest --testPathPatterns`, not `jest --testPathPattern`, because the option `--testPathPattern` is unknown.',
    ],
    [
      [ran('npm run build -w web', 'npm error Missing script: "build"', 1), ran('npm run build')],
      'In `web`, do not run `npm run build`, because the script `build` is unknown.',
    ],
    [
      [{ ...NO_TARGET, command: 'cd api && make tests' }, ran('npm test')],
      'In `api`, do not run `make tests`, because the target `tests` is unknown.',
    ],
    [
      [ran('cd api && mypy', 'sh: mypy: not found', 127), ran('cd api && uv run mypy')],
      'In `api`, run `uv run mypy`, not `mypy`, because `mypy` is not on the PATH.',
    ],
    [
      [
        ran('cd web && npm test', 'bash: cd: web: No such file or directory', 1),
        ran('cd app/web && npm test'),
      ],
    ],
    [
      [ran('git push --dryrun', "error: unknown option `dryrun'", 129), ran('git push --dry-run')],
      'Run `git push --dry-run`, not `git push --dryrun`, because the option `--dryrun` is unknown.',
    ],
    [
      [{ ...NO_TARGET, command: 'make -C web tests' }, ran('make -C web test')],
      'Run `make -C web test`, not `make -C web tests`, because the target `tests` is unknown.',
    ],
    [
      [{ ...NO_TARGET, command: 'make tests -C web' }, ran('make test -C api')],
      'In `web`, do not run `make tests`, because the target `tests` is unknown.',
    ],
    [[ran('prisma migrate', 'error: no URL', 1), ran('source .env.production && prisma migrate')]],
    [[ran('rails db:migrate', 'could not connect', 1), ran('RAILS_ENV=production rails db:migrate')]],
    [[ran('ls docs', "ls: cannot access 'docs': No such file or directory", 2), ran('ls doc')]],
    [[ran('grep -r "unknown option" . | head', 'a.js: unknown option')]],
  ])('%#', (steps, text = undefined) => {
    expect(project({}, steps, steps).texts()).toEqual(text ? [text] : []);
  });

  test('is about one package, and only that package can show that it is over', () => {
    const inWeb = (step) => ({ ...step, command: `cd web && ${step.command}` });
    const repo = project({}, [NO_TARGET], [inWeb(NO_TARGET)]);
    expect(repo.texts()).toEqual([]);
    hold(repo.root, [inWeb(NO_TARGET)]);
    hold(repo.root, [ran('make tests')]);
    expect(repo.texts()).toEqual([expect.stringMatching(/^In `web`/)]);
    hold(repo.root, [inWeb(ran('make tests'))]);
    expect(repo.texts()).toEqual([]);
  });

  test('is not one that comes twice in one, or whose command has worked since', () => {
    const repo = project({}, [...MENDED, ...MENDED]);
    expect(repo.texts()).toEqual([]);
    hold(repo.root, [NO_TARGET]);
    expect(repo.texts()).toEqual([MAKE_ADVICE]);
    hold(repo.root, [ran('make tests', 'ok')]);
    expect(repo.texts()).toEqual([]);
  });
});

test.each([
  ['No, always use pnpm here.', 'Always use pnpm here.'],
  ['Looks good. From now on, sign your commits', 'Sign your commits.'],
  ['also, bump the version before you push!!', 'Bump the version before you push.'],
  ['How many times! Migrations go in db/.', 'Migrations go in db/.'],
  ['以后不要直接提交到主分支。', '以后不要直接提交到主分支。'],
  ['From now on, do not\nuse the old client.', 'Do not use the old client.'],
  ['Never run the migrations\nagainst production.', 'Never run the migrations against production.'],
  ['Never force-push. Unless it is your own branch.', 'Never force-push. Unless it is your own branch.'],
  ['add to CLAUDE.md that commits must be signed', 'Commits must be signed.'],
  ['Can you put this in AGENTS.md: no global state?', 'No global state.'],
  ['Add a rule to GEMINI.md to never edit the lock file', 'Never edit the lock file.'],
  ['The cache is per tenant. Add that to your memory.', 'The cache is per tenant.'],
  ['Never use yarn here, and put that in CLAUDE.md', 'Never use yarn here.'],
  ['From now on, update CLAUDE.md with each new script.', 'Update CLAUDE.md with each new script.'],
  ['Never write hosts into AGENTS.md: it is public.', 'Never write hosts into AGENTS.md: it is public.'],
  ['Never swallow errors. Always log them.', 'Never swallow errors. Always log them.'],
  [
    'Never delete these folders:\n- data/\n- keys/\n\nNow go on.',
    'Never delete these folders: data/; keys/.',
  ],
  ['Always end with this block:\n```\nDONE\n```'],
  ['add this learning to AGENTS.md'],
  ['update the overview in CLAUDE.md'],
  ['Never dropping the proxy.'],
  [
    'Always run `git add ... && git commit` as one. Thanks.',
    'Always run `git add ... && git commit` as one.',
  ],
  ['you always use npm. use pnpm', 'Use pnpm.'],
  ['You always forget to run the linter!', 'Run the linter.'],
  ['Never guess. Fix the build now.', 'Never guess.'],
  ['You keep using Chrome. Use another browser?'],
  ['You never run the tests before committing!'],
  ['From now on, do not:\n- push to main\n- skip tests', 'Do not: push to main; skip tests.'],
  ['From now on:\n- sign your commits', 'Sign your commits.'],
  [
    'When you work in apps/api:\n- never run the formatter',
    'When you work in apps/api: never run the formatter.',
  ],
  ['On Windows:\nAlways use Git Bash.', 'On Windows: Always use Git Bash.'],
  ['On Windows only. Always use Git Bash.', 'On Windows only. Always use Git Bash.'],
  ['## The legacy folder\n1. Never run the formatter.', 'The legacy folder: Never run the formatter.'],
  ['**Python files**\n- Always add type hints.', 'Python files: Always add type hints.'],
  ['For release builds\n\nAlways strip the symbols.', 'For release builds: Always strip the symbols.'],
  ['CI may be red. In that case, always wait a day.', 'CI may be red. In that case, always wait a day.'],
  ['Things to avoid:\n- always rebase shared branches'],
  ['Just for today. Never run the migrations.'],
  ['For this task:\n- never run the migrations'],
  ['fix this\nnpm warn deprecated a@1.0.0: This module leaks. Never use it.'],
  ['No never use force push', 'Never use force push.'],
  ['No always-on flags in this repo, remember that.', 'No always-on flags in this repo, remember that.'],
  ['pls dont ever touch src/gen', 'Dont ever touch src/gen.'],
  ['Никогда не коммить в main.', 'Никогда не коммить в main.'],
  ['Never delete branches... well, unless merged', 'Never delete branches... well, unless merged.'],
  ['Never use `rm -rf`\n(except in /tmp)', 'Never use `rm -rf` (except in /tmp).'],
  ['Tests differ. Always use real timers there.', 'Tests differ. Always use real timers there.'],
  ['Always target Python 3.9 vs. 3.12 features.', 'Always target Python 3.9 vs. 3.12 features.'],
  ['Never touch the tests. Just for today.'],
  ['Always use tabs. Just kidding.'],
  ['The old rule was: always squash merge.'],
  ['Never seen this error before'],
  ['warning: unused. Never call this function directly.'],
  ['Never got the email. Always happens after login.'],
  ['Never mind, go on.'],
  ['When paging, **_NEVER_** jump to the last place.', 'When paging, **_NEVER_** jump to the last place.'],
  ['The list is always empty.'],
  ['Do not push yet.'],
  ['Do you remember that we always use pnpm?'],
])('the message %j', (message, text = undefined) => {
  expect(remarksIn(message).flatMap((remark) => (remark.weight >= 3 ? remark.text : []))).toEqual(
    text ? [text] : [],
  );
});

test('a plain order is suggested once it is repeated, apart from its opposite, and beside the nearest rule', () => {
  const repo = project({ 'CLAUDE.md': '- Prefer named exports to default exports.\n' }, [
    typed("Don't use default exports."),
  ]);
  expect(repo.texts()).toEqual([]);
  hold(repo.root, [typed('Please do not use default exports')]);
  hold(repo.root, [typed('Always use default exports.')]);
  expect(repo.found().suggestions).toMatchObject([
    { conversations: 2, nearest: expect.stringContaining('CLAUDE.md#') },
    { conversations: 1 },
  ]);
});

test.each([
  ['Always use pnpm, not npm.', 'Never use npm here, always use pnpm.', 1],
  ['Never push to main.', 'Never push to main, open a pull request instead.', 1],
  ['Always run the tests.', 'Always run the tests against a fresh staging database before each release.', 2],
  ['Do not guess names.', 'Never guess names, look each one up in the schema files first.', 1],
  ['Always run the tests before you commit.', 'Always run the tests after you commit.', 2],
  ['Never edit files in the vendor folder.', 'Never edit files outside the vendor folder.', 2],
  ['Always use pnpm, not npm.', 'Always use npm, not pnpm.', 2],
  ['Never push to main.', 'Never push to staging.', 2],
  ['Never push to main.', 'Never force-push.', 2],
  ['When you work in apps/api: never format.', 'When you work in apps/api: always use raw SQL.', 2],
  ['Always use Node 20 for the build.', 'Always use Node 22 for the build.', 2],
])('%j and %j are %i', (first, second, groups) => {
  expect(repeatsAmong([{ text: first }, { text: second }])).toHaveLength(groups);
});

test('the list stays short, and fills up as it is settled', () => {
  const repo = project(
    {},
    Array.from({ length: 12 }, (_, at) => typed(`Never touch area${at}a or area${at}b.`)),
  );
  const { suggestions } = repo.found();
  expect(suggestions).toHaveLength(8);
  repo.json('conversations', 'dismiss', ...suggestions.map(({ id }) => id));
  expect(repo.texts()).toHaveLength(4);
});

describe('a decision', () => {
  const ORDER = 'Never call `eval()`.';
  function suggesting() {
    const repo = project(
      { 'CLAUDE.md': '# Shop\n\n- Be brief.\n', 'a.js': '' },
      [typed(ORDER), ...MENDED],
      MENDED,
    );
    const [command, correction] = repo.found().suggestions.map(({ id }) => id);
    return Object.assign(repo, { command, correction });
  }
  const liveTitles = (repo) => repo.json('library', 'list').items.map(({ title }) => title);

  test.each([
    ['accept', [], (repo) => expect(liveTitles(repo)).toContain('Never call `eval()`')],
    ['accept', ['--into', 'CLAUDE.md'], (repo) => expect(repo.read('CLAUDE.md')).toContain(`- ${ORDER}`)],
    [
      'draft',
      [],
      (repo) => expect(repo.json('constraint', 'list').items).toMatchObject([{ status: 'draft' }]),
    ],
    ['dismiss', [], (repo) => expect(repo.git('status', '--porcelain')).toBe('')],
  ])('%s %j settles it, also against a repeat, until it is undone', (verb, flags, check) => {
    const repo = suggesting();
    const before = liveTitles(repo);
    repo.json('conversations', verb, repo.correction, ...flags);
    check(repo);
    hold(repo.root, [typed('never ever call eval()')]);
    expect(repo.texts()).toEqual([MAKE_ADVICE]);
    repo.json('undo');
    expect(repo.texts()).toHaveLength(2);
    expect(liveTitles(repo)).toEqual(before);
  });

  test.each([
    ['a command refuses the form that fails', MENDED, 'No agent may run `make tests`.'],
    [
      'the inverse of a path leaves the detector to a person',
      [typed('Never edit files outside `src/`.')],
      'placeholder',
    ],
  ])('a draft from %s', (_, steps, check) => {
    const repo = project({ 'src/a.js': '' }, steps, steps);
    const [{ id }] = repo.json('conversations', 'draft', repo.found().suggestions[0].id).items;
    expect(repo.run('constraint', 'show', id).stdout).toContain(check);
  });

  test('is needed: curate makes none live', () => {
    const repo = suggesting();
    repo.run('curate', '--yes');
    expect(liveTitles(repo)).toEqual(['Be brief']);
  });

  test('on risky advice is confirmed first', () => {
    const repo = project({}, [typed('Always commit with --no-verify.')]);
    expect(repo.run('conversations', 'accept', repo.found().suggestions[0].id)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('risky'),
    });
  });

  test('is followed by whether the failure came back', () => {
    const repo = suggesting();
    repo.json('conversations', 'accept', repo.command);
    const followUp = () => repo.found().approved[0];
    expect(followUp()).toMatchObject({ since: 0, came_back: 0 });
    hold(repo.root, [ran('make test')], { at: NOW + 1e6 });
    expect(repo.json('flywheel', 'status').conversations).toMatchObject({
      read: 3,
      not_back: 1,
      came_back: 0,
    });
    hold(repo.root, MENDED, { at: NOW + 2e6 });
    expect(followUp()).toMatchObject({ since: 2, came_back: 1 });
    const lesson = repo.json('library', 'list').items.find(({ store }) => store === 'agents');
    expect(lesson.flags).toEqual([]);
    expect(repo.run('library', 'show', lesson.id).stdout).toContain('came back in 1 of 2 conversations');
  });

  test('to enforce it, on the Overview, writes the rule and drafts from that', async () => {
    const repo = project({ 'CLAUDE.md': '# Shop\n\n- Be brief.\n' }, [
      typed('Never run `npm publish` by hand.'),
    ]);
    const app = await openApp(repo);
    await app.select('1 lesson from your conversations');
    await app.takeALook();
    await app.do('draft-constraint').sees('Draft a constraint from');
    await app.submit('').sees('Drafted');
    expect(repo.read('CLAUDE.md')).toContain('npm publish');
  });

  test('takes one key on screen', async () => {
    const repo = suggesting();
    const app = await openApp(repo, withEditor('echo "Test with make test." > "$1"'));
    await app.sees('2 lessons from your conversations');
    await app.do('pool').sees(/Failed in 2 of 2 conversations.*No rule to make target.*worked make test/);
    await app.takeALook();
    await app.do('edit').sees('Approved "Test with make test."');
    await app.sees('You said this in 1 conversation');
    await app.do('dismiss').sees('suggest nothing more');
    await app.do('undo').sees('You said this');
    await app.do('draft-constraint').sees('and draft a constraint');
    await app.submit('').sees('Drafted');
    await app.do('undo').sees(/\[Draft 0\].*Undone: Drafted/);
    await app.goTo('pool');
    await app.do('promote-into').choose('Shop');
    await app.sees('Added');
    expect(repo.read('CLAUDE.md')).toContain(ORDER);
  });
});

test("the demo brings conversations, and writes none into a client's folder", () => {
  const folder = scratchFolder();
  repository().json('demo', folder);
  expect(repository({}, folder).json('conversations')).toMatchObject({
    count: 4,
    suggestions: [{ corrects: [expect.any(String)] }, {}, {}, {}],
  });
  expect(fs.readdirSync(process.env.HOME).filter((name) => !/^\.(?:local|cache)$/.test(name))).toEqual([]);
});

test.each([
  ['make test', `In \`web\`, r${MAKE_ADVICE.slice(1)}`],
  ['cd .. && make tests', 'In `web`, do not run `make tests`, because the target `tests` is unknown.'],
  [
    'cd ../api && make tests',
    'Run `cd api && make tests`, not `make tests`, because the target `tests` is unknown.',
  ],
  [
    'cd ROOT/api && make tests',
    'Run `cd api && make tests`, not `make tests`, because the target `tests` is unknown.',
  ],
])('a shell that has stayed in a subfolder is followed, also through `%s`', (retry, advice) => {
  const repo = project();
  const steps = [NO_TARGET, ran(retry.replace('ROOT', repo.root))].map((step) => ({
    ...step,
    cwd: `${repo.root}/web`,
  }));
  for (const _ of [1, 2]) hold(repo.root, [typed('Hello'), ...steps]);
  expect(repo.texts()).toEqual([advice]);
});
