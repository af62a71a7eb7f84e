// Runs the shell examples of the README and the manual as a reader would, and compares what they print.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { BIN, repository, scratchFolder } from '../support/repository.ts';
import { blocksOf, PAGES, PROJECT } from './pages.ts';

/** Each command with what the page says that it prints. Null where the page shows no output. */
const examplesOf = (page) =>
  blocksOf(page).flatMap(({ lang, text }) => {
    if (lang === 'sh') return text.split('\n').map((command) => ({ command, output: null }));
    if (lang !== 'console') return [];
    return text
      .split(/^\$ /m)
      .slice(1)
      .map((part) => part.trimEnd().split('\n'))
      .map(([command, ...lines]) => ({ command, output: lines.join('\n') }));
  });

/** Commits' hashes and dates differ from run to run. */
const steady = (text) => text.replace(/\b[\da-f]{7}\b/g, 'HASH').replace(/\d{4}-\d\d-\d\d/g, 'DATE');

/** A line of only `…` stands for any lines, and `…` within a line for any text. */
function patternOf(output) {
  const escaped = steady(output).replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
  return new RegExp(`^${escaped.replace(/\n?^…$\n?|…/gm, '[^]*')}$`);
}

/** A shell that keeps its folder from one command to the next, with a home of its own. */
function shellIn(folder, more = {}) {
  const home = personWithGit();
  const env = { ...process.env, HOME: home, PATH: join(home, 'bin') + delimiter + process.env.PATH, ...more };
  let cwd = folder;
  return (command) => {
    const script = `{ ${command}\n} 2>&1; status=$?; pwd >&2; exit $status`;
    const { status, stdout, stderr } = spawnSync('bash', ['-c', script], { cwd, env, encoding: 'utf8' });
    cwd = stderr.trim() || cwd;
    return { status, output: stdout.trimEnd() };
  };
}

function personWithGit() {
  const home = repository({ '.gitconfig': '[user]\nname = you\nemail = you@example.com\n' });
  home.remove('.agents');
  fs.mkdirSync(home.at('bin'));
  fs.symlinkSync(BIN, home.at('bin/assay'));
  return home.root;
}

function follow(run, examples) {
  for (const { command, output } of examples) {
    const outcome = run(command);
    if (output === null) expect.soft(outcome, command).toMatchObject({ status: 0 });
    else expect.soft(steady(outcome.output), command).toMatch(patternOf(output));
  }
}

/** The guide's first block makes the sample repository, in which the other pages' examples run too. */
function inSample(env) {
  const run = shellIn(scratchFolder(), env);
  for (const command of blocksOf('docs/guide.md')[0].text.split('\n')) run(command);
  return run;
}

test('the README installs a program that opens a repository', () => {
  const [clone, prefix] = [scratchFolder(), scratchFolder()];
  for (const name of ['package.json', 'dist'])
    fs.cpSync(join(PROJECT, name), join(clone, name), { recursive: true });
  const PATH = join(prefix, 'bin') + delimiter + process.env.PATH;
  // The copy is built already, and has no source to build from.
  execFileSync('npm', ['pkg', 'delete', 'scripts'], { cwd: clone });
  const run = shellIn(clone, { PATH, npm_config_prefix: prefix, npm_config_offline: 'true' });
  const [install, open] = examplesOf('README.md');
  follow(run, [install]);
  run(`cd ${repository({ 'CLAUDE.md': '- Keep prices in cents.\n' }).root}`);
  expect(run('command -v assay').output).toBe(join(prefix, 'bin/assay'));
  expect(run(open.command)).toEqual({ status: 0, output: expect.stringContaining('1 live') });
});

test.each(['2026-06-15', '2031-02-03'])('the guide works on %s', (day) => {
  follow(shellIn(scratchFolder(), { ASSAY_NOW: `${day}T12:00:00Z` }), examplesOf('docs/guide.md'));
});

const OTHERS = PAGES.filter(
  (page) => /^docs\/(?!guide|measurements)/.test(page) && examplesOf(page).length > 0,
);

test.each(OTHERS)('the examples of %s work', (page) => follow(inSample(), examplesOf(page)));

test('the workflow passes a clean push, also a first one, and fails one that breaks a rule', () => {
  const { jobs } = parseYaml(blocksOf('docs/jobs/team.md').find(({ lang }) => lang === 'yaml').text);
  const summary = join(scratchFolder(), 'summary.md');
  const run = inSample({ GITHUB_STEP_SUMMARY: summary, STEP: jobs.assay.steps.at(-1).run });
  const pushFrom = (base) => run(`BASE=${base} bash -e -c "$STEP"`);
  run('assay audit --fix && git commit -qam "Correct a path"');
  expect([pushFrom('main').status, pushFrom('0'.repeat(40)).status]).toEqual([0, 0]);
  expect(fs.readFileSync(summary, 'utf8')).toContain('config/prices.js');
  run('git mv test/fares.test.js test/prices.test.js && git commit -qm "Rename a test"');
  expect(pushFrom('main')).toEqual({
    status: 1,
    output: expect.stringMatching(/^::error file=.*test\/fares\.test\.js/),
  });
});
