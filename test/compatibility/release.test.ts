// What a release stored still opens, and scripts written against it still work. record.js makes the recordings.

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { actionsOn } from '../../src/app/keys/table.ts';
import { SCREENS } from '../../src/app/tabs/all.ts';
import { buildProgram } from '../../src/cli/program.ts';
import { constraintJson, constraints, lesson, poolPath } from '../support/builders.ts';
import { SETTINGS } from '../support/hook.ts';
import { BIN, repository, scratchFolder } from '../support/repository.ts';
import { GOLD } from '../support/texts.ts';
import guessed from './guessed-encodings.json';
import { commandTree, keysOf, placeholdersFor, replacing } from './recording.js';

const RELEASES = join(import.meta.dirname, 'releases');

/** The recorded files, in a repository and a home of their own. */
function unpacked({ files }) {
  const folder = scratchFolder();
  const [root, home] = [join(folder, 'shop'), join(folder, 'home')];
  const filled = replacing(Object.entries(placeholdersFor(root, home, BIN)));
  for (const [path, bytes] of Object.entries(files)) {
    fs.mkdirSync(dirname(filled(path)), { recursive: true });
    fs.writeFileSync(filled(path), filled(bytes), 'latin1');
  }
  const repo = repository({}, root);
  const run = (...args) => {
    const { status, stdout, stderr } = repo.runWith({ env: { HOME: home } }, '--json', ...args);
    return { status, stderr, json: JSON.parse(stdout) };
  };
  const holds = (wanted) => {
    for (const [path, bytes] of Object.entries(wanted)) {
      const found = fs.existsSync(filled(path)) ? fs.readFileSync(filled(path), 'latin1') : null;
      expect(found, path).toBe(bytes && filled(bytes));
    }
  };
  return { run, holds };
}

/** A checkout with a lesson, an active constraint, and the hooks that the release installed. */
function withHooksOf({ installed }) {
  const repo = repository({
    ...lesson('vat', GOLD),
    ...constraints(constraintJson('c1', { status: 'active' })),
  });
  repo.commit();
  const filled = replacing(Object.entries(placeholdersFor(repo.root, process.env.HOME, BIN)));
  for (const [path, text] of Object.entries(installed)) repo.write({ [path]: filled(text) });
  fs.chmodSync(repo.at('.git/hooks/pre-commit'), 0o755);
  return repo;
}

describe.each(fs.readdirSync(RELEASES))('the release in %s', (name) => {
  const release = JSON.parse(fs.readFileSync(join(RELEASES, name), 'utf8'));

  test('opens whole, and opening changes nothing', () => {
    const { run, holds } = unpacked(release);
    for (const [area, items] of Object.entries(release.listed))
      expect(run(area, 'list').json.items).toEqual(
        expect.arrayContaining(items.map((item) => expect.objectContaining(item))),
      );
    expect(run('log').json.items).toMatchObject(release.log);
    expect(run('doctor').json.problems).toEqual([]);
    holds(release.files);
  });

  test('its decisions are undone to the bytes that it would have left', () => {
    const { run, holds } = unpacked(release);
    for (const { summary } of release.log) expect(run('undo', '--yes'), summary).toMatchObject({ status: 0 });
    holds(release.undone);
  });

  test('what it rejected is restored byte for byte', () => {
    const { run, holds } = unpacked(release);
    const ids = ['learnings/windows', 'learnings/wide', 'learnings/damaged', 'claude/tabs', 'gstack/port'];
    expect(run('library', 'restore', ...ids, '--yes')).toMatchObject({ status: 0 });
    const restored = Object.entries(release.undone).filter(([path]) =>
      /\/(?:windows|wide|damaged|tabs|MEMORY)\.md$|learnings\.jsonl$/.test(path),
    );
    expect(restored).toHaveLength(6);
    holds(Object.fromEntries(restored));
  });

  test('each of its commands, flags and choices exists', () => {
    const commandAt = (words) =>
      words.reduce(
        (parent, word) => parent.commands.find((each) => each.name() === word),
        buildProgram(null),
      );
    const commands = commandTree((words) => commandAt(words).helpInformation());
    for (const [command, flags] of Object.entries(release.commands))
      expect(commands[command]?.split(' '), command).toEqual(expect.arrayContaining(flags.split(' ')));
  });

  // The first two releases had no ids, so their recordings name each action by the id that it got later.
  test('each of its keys has its action on the same screens', () => {
    for (const [id, keys, ...screens] of release.keys.map((row) => row.split('\t')))
      for (const screen of screens.length > 0 ? screens : Object.keys(SCREENS))
        expect
          .soft(actionsOn(screen).find((action) => action.id === id)?.keys, `${id} on ${screen}`)
          .toEqual(expect.arrayContaining(keys.split('|')));
  });

  test('the hooks that it installed give lessons and stop a commit', () => {
    const repo = withHooksOf(release);
    const bin = scratchFolder();
    fs.symlinkSync(BIN, join(bin, 'assay'));
    const [{ command }] = repo.readJson(SETTINGS).hooks.SessionStart[0].hooks;
    const { stdout } = spawnSync(command, {
      shell: true,
      encoding: 'utf8',
      input: JSON.stringify({ hook_event_name: 'SessionStart', session_id: 's1', cwd: repo.root }),
      env: { ...process.env, PATH: `${bin}:${process.env.PATH}` },
    });
    expect(stdout).toContain('learnings/vat');
    expect(() => repo.commit({ 'src/a.ts': 'eval(text);\n' })).toThrow('src/a.ts:1');
  });

  test('init adds to its hooks without doubling one, and init --remove takes them out', () => {
    const [renewed, fresh, removed] = [withHooksOf(release), withHooksOf(release), withHooksOf(release)];
    fresh.remove(SETTINGS);
    const [ours, wanted] = [renewed, fresh].map((repo) => {
      repo.json('init', '--yes');
      return Object.entries(repo.readJson(SETTINGS).hooks).flatMap(([event, groups]) =>
        groups.flatMap(({ matcher = '', hooks }) =>
          matcher.split('|').map((tool) => [event, tool, hooks[0].command].join()),
        ),
      );
    });
    expect(ours.sort()).toEqual(wanted.sort());
    removed.json('init', '--remove', '--yes');
    expect(Object.keys(release.installed).filter(removed.has)).toEqual([]);
  });

  test('each answer has its exit code and its JSON keys', () => {
    const { run } = unpacked(release);
    for (const { args, status, keys } of release.answers) {
      const answer = run(...args);
      const present = keysOf(answer.json);
      // What a list holds is advice, which may change. An empty one cannot show its keys.
      const emptyLists = present.filter((key) => key.endsWith('?')).map((key) => key.slice(0, -1));
      const missing = keys
        .split(',')
        .filter((key) => !key.endsWith('?') && !present.includes(key))
        .filter((key) => !emptyLists.some((list) => key.startsWith(list)));
      expect
        .soft({ status: answer.status, missing }, `assay ${args.join(' ')}`)
        .toEqual({ status, missing: [] });
    }
  });
});

// Recorded from the release that guessed encodings: a rule file before and after it rejected a rule, and the rejected entry.
describe.each(Object.entries(guessed))(
  'a rule that was rejected from a file in %s',
  (_, { before, after, entry }) => {
    test('is restored byte for byte, and rejected again by an undo', () => {
      const { id } = entry.candidate;
      const repo = repository({
        'AGENTS.md': Buffer.from(after, 'latin1'),
        [poolPath('rejected', id)]: JSON.stringify(entry),
      });
      repo.json('pool', 'restore', id, '--yes');
      expect(repo.bytes()['AGENTS.md']).toBe(before);
      repo.json('undo');
      expect(repo.bytes()['AGENTS.md']).toBe(after);
    });
  },
);
