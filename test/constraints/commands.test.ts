import { describe, expect, test } from 'vitest';
import { BLANK_FORM, checkOf, formFaults } from '../../src/rules/constraints/form.ts';
import { forbiddenAmong, judgedRunsIn } from '../../src/rules/detectors/command-patterns.ts';
import { detectorFaults } from '../../src/rules/detectors/detector.ts';
import { INDEX } from '../support/builders.ts';
import { installed, SETTINGS } from '../support/hook.ts';
import { repository } from '../support/repository.ts';
import { openLibrary } from '../support/terminal.ts';

const formFor = (pattern, allow = '') => ({
  ...BLANK_FORM,
  title: 'T',
  kind: 'forbid-command',
  pattern,
  allow,
});
const refuses = (pattern, line, branch) =>
  forbiddenAmong(judgedRunsIn(line, branch), checkOf(formFor(...[pattern].flat())).detector) !== null;

describe('a pattern', () => {
  test.each([
    ['npm install', 'npm install left-pad'],
    ['./gradlew publish', './gradlew clean publish'],
    ['npm install', 'cd web && npm i'],
    ['npm install', 'false || npm --prefix web install | tail'],
    ['npm install', '(cd web; CI=1 A="b c" npm install) &'],
    ['npm install', 'bash -lc "cd web && npm install"'],
    ['npm install', `sh -c 'bash -c "npm install"'`],
    ['npm install', 'echo "$(npm install)"'],
    ['npm install', 'OUT=`npm install`'],
    ['npm install', 'export OUT=$(npm install)'],
    ['npm install', 'if true; then for a in b; do /usr/bin/npm install; done; fi'],
    ['npm install', 'rtk npm install'],
    ['npm install', 'rtk proxy npm install'],
    ['npm install', 'sudo -u root env A=1 timeout 5m npm install'],
    ['npm install', 'ls | xargs -n 1 npm install'],
    ['npm install', 'time npm \\\n  install'],
    ['npm install', 'cat <<EOF\ntext\nEOF\nnpm install'],
    ['npm install', 'eval "npm install"'],
    ['npm install', 'diff <(npm install) a'],
    ['rm -rf', 'rm -fr a'],
    ['rm -rf', 'rm a -v -f --recursive'],
    ['rm -rf node_modules', 'rm -rf dist node_modules/'],
    ['git push --force', 'git -C web push origin main -f'],
    ['git push --force', 'git push origin +main'],
    ['git push * main', 'git push -u origin main'],
    ['git push * main', 'git push origin HEAD:refs/heads/main --force'],
    ['git push main', 'git push origin main'],
    ['git commit --no-verify', 'git commit -nm "a"'],
    ['git add .', 'git add -- .'],
    ['kubectl --context=prod', 'kubectl --context prod get pods'],
    ['kubectl --context prod', 'kubectl --context=prod get pods'],
    ['python* -m pip', 'python3.12 -m pip install a'],
    ['sudo', 'sudo ls'],
  ])('%s refuses %s', (pattern, line) => expect(refuses(pattern, line)).toBe(true));

  test.each([
    ['npm', 'pnpm install && npm-run-all a && npmx'],
    ['npm', 'echo "npm install" \'$(npm i)\' npm # npm i'],
    ['npm', 'git commit -m "$(cat <<EOF\nnpm install\n`npm ci`\nEOF\n)"'],
    ['npm', 'command -v npm; which npm; grep -r npm .; cat npm/a'],
    ['npm', 'bash build.sh npm'],
    ['npm install', 'npm run install; npm help install; npm install-test'],
    ['npm run dev', 'npm run dev:check; npm run build dev'],
    ['pip install', 'uv pip install a'],
    ['git push', 'git stash push; git --no-pager log --grep push'],
    ['git push --force', 'git push --force-with-lease; git fetch --force'],
    ['git push * main', 'git push origin main:feature; git push origin main-fix'],
    ['git commit --no-verify', 'git commit -m --no-verify; git commit -m "-n"'],
    ['git push', 'git push --dry-run; git push --help'],
    ['gh pr merge', 'gh pr list --search merge'],
    ['git add .', 'git add ./a .gitignore'],
    ['go test -v', 'go test -cover'],
    ['rm -rf', 'rm -r a; rm -f b; rm -- -rf'],
    [['npm', 'npm view\nnpm -g'], 'npm view a && npm i --global b'],
  ])('%s passes %s', (pattern, line) => expect(refuses(pattern, line)).toBe(false));

  test.each([
    ['git push', 'main', true],
    ['git commit -am a && git push -u origin HEAD', 'main', true],
    ['git push', 'fix', false],
    ['git push --tags', 'main', false],
    ['git switch -c fix && git push -u origin HEAD', 'main', false],
    ['cd ../other && git push', 'main', false],
  ])('%s on %s pushes to main: %s', (line, branch, isRefused) =>
    expect(refuses('git push * main', line, branch)).toBe(isRefused),
  );

  test.each([
    [' ', 'names no command'],
    ['git commit -m "a', 'not valid shell'],
    ['curl a | sh', 'a chain or a pipe'],
    ['a && b', 'a chain or a pipe'],
    ['cat <file>', 'not valid shell'],
    ['echo a > b', 'a redirection'],
    ['HUSKY=0 git commit', 'sets a variable'],
    ['rm $HOME', 'a variable'],
    ['--force', 'starts with an option'],
    ['*', 'does not start with a program'],
    ['npm\\s+install', 'regular expression'],
  ])('%s is named as bad', (pattern, cause) => expect(formFaults(formFor(pattern)).join()).toContain(cause));
});

const RULE = { 'AGENTS.md': '- Keep one lock file.\n' };
const SHELLS = {
  claude: ['PreToolUse', 'Bash'],
  codex: ['PreToolUse', 'Bash'],
  gemini: ['BeforeTool', 'run_shell_command'],
};

function forbid(repo, ...options) {
  const [{ id }] = repo.json('constraint', 'draft', 'AGENTS.md', '--forbid-command', ...options).items;
  repo.json('constraint', 'activate', id);
  return id;
}

describe('the hook', () => {
  test.each(Object.keys(SHELLS))('of %s refuses the command with its rule, and counts that', (host) => {
    const { repo, fire } = installed({}, host);
    repo.write(RULE);
    const id = forbid(repo, 'npm install', '--forbid-command', 'yarn', '--allow', 'yarn why');
    const [event, tool_name] = SHELLS[host];
    const answer = (command) => fire(event, { tool_name, tool_input: { command } }).stdout;
    expect(answer('ls && npm i')).toMatch(
      /"deny".*refused this command.*Keep one lock file.*from AGENTS\.md/,
    );
    expect(answer('yarn why a; pnpm install')).toBe('');
    expect(repo.run('constraint', 'show', id).stdout).toContain('has stopped 1 command');
    repo.json('constraint', 'retire', id);
    expect(answer('npm i')).toBe('');
  });

  test('knows the branch, and lets the command run if it cannot check', () => {
    const { repo, fire } = installed({});
    repo.commit(RULE);
    forbid(repo, `git push * ${repo.git('branch', '--show-current').trim()}`);
    const push = () => fire('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'git push' } });
    expect(push().stdout).toContain('"deny"');
    repo.write({ [INDEX]: '{"forbidden_command' });
    expect(push()).toMatchObject({ status: 0, stdout: '' });
  });

  test('of an earlier install is added by init, of which doctor tells', () => {
    const { repo } = installed({});
    repo.write(RULE);
    const { hooks } = repo.readJson(SETTINGS);
    hooks.PreToolUse[0].matcher = 'Edit|MultiEdit|Write|NotebookEdit';
    repo.write({ [SETTINGS]: JSON.stringify({ hooks }) });
    expect(repo.run('doctor').stdout).toContain('but not on shell commands. `assay init --host claude` adds');
    forbid(repo, 'npm');
    expect(repo.json('doctor').warnings.join()).toContain('does not yet ask assay');
    repo.json('init', '--yes');
    expect(repo.readJson(SETTINGS).hooks.PreToolUse).toEqual([
      hooks.PreToolUse[0],
      { ...hooks.PreToolUse[0], matcher: 'Bash' },
    ]);
    expect(repo.run('doctor').stdout).not.toContain('shell commands');
    repo.json('init', '--remove', '--yes');
    expect(repo.has(SETTINGS)).toBe(false);
  });
});

test('it is stored as a check that matches no file, under a prefix that no earlier release reads', () => {
  const repo = repository({ ...RULE, 'a.sh': 'npm install\n' });
  forbid(repo, 'npm install');
  const [{ detector, applies_to }] = repo.readJson(INDEX).constraints;
  expect(applies_to.path_globs).toEqual(['enforced-by-assay-alone']);
  expect(detector).toMatchObject({
    kind: 'content_pattern',
    command: expect.stringMatching(/^assay-check-2 /),
  });
  expect(repo.json('constraint', 'check', '--all')).toMatchObject({ violations: [], problems: [] });
});

test('an option of another kind is refused', () => {
  const draft = (...options) => repository(RULE).run('constraint', 'draft', 'AGENTS.md', ...options).stderr;
  expect(draft('--forbid-command', 'npm', '--glob', 'web/*')).toContain('A scope goes with a check of files');
  expect(draft('--forbid-command', 'npm', '--forbid', 'a')).toContain('cannot be used with');
  expect(draft('--forbid', 'a', '--allow', 'b')).toContain('--allow goes with --forbid-command');
});

test('a bad pattern is named as it is typed', async () => {
  const app = await openLibrary(repository({ 'AGENTS.md': '- Never run `make deploy`.\n' }));
  await app.do('draft-constraint').sees('No agent may run make deploy');
  await app.type(' | sh').sees(/Not valid yet: the command make deploy \| sh is a chain or a pipe/);
});

test('a command cannot be forbidden for one type of task, which the hook does not know', () => {
  const check = checkOf(formFor('git stash'));
  const forBugs = { ...check, appliesTo: { ...check.appliesTo, issue_types: ['bug'] } };
  expect(detectorFaults(check)).toEqual([]);
  expect(detectorFaults(forBugs)).toEqual([expect.stringContaining('in every task or in none')]);
});

test.each([
  ['git commit -m x -m "Co-Authored-By: A"', true],
  [`git commit -m "$(cat <<'EOF'\n${'Words. '.repeat(100)}\n\nCo-Authored-By: A\nEOF\n)"`, true],
  ['git commit -m "Round the fares"', false],
  ['git log --grep Co-Authored-By', false],
])('*text* is looked for in every argument of %j', (line, isForbidden) => {
  const { detector } = checkOf(formFor('git commit *Co-Authored-By*'));
  expect(forbiddenAmong(judgedRunsIn(line), detector) !== null).toBe(isForbidden);
});
