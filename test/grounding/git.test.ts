// Git's answers must not depend on how it is set up, and its failure must not pass for an answer.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { lazy } from '../../src/lib/base/memo.ts';
import { constraintJson, constraints } from '../support/builders.ts';
import { BIN, repository, scratchFolder } from '../support/repository.ts';

/** A rule names a file that a later commit moves. */
function withMovedFile() {
  const repo = repository();
  repo.commit({
    'AGENTS.md': '- Fares are in `src/färe.js`, by `roundFare`.\n',
    'src/färe.js': 'roundFare\n'.repeat(9),
  });
  repo.commit({ 'AGENTS.md': `${repo.read('AGENTS.md')}- Lint first.\n` });
  repo.git('mv', 'src/färe.js', 'src/price.js');
  repo.commit();
  return repo;
}

const freshCache = (env = {}) => ({ env: { XDG_CACHE_HOME: scratchFolder(), ...env } });
const auditOf = (repo, options = freshCache()) => {
  const { status, stdout } = repo.runWith(options, 'audit', '--json');
  return { status, ...JSON.parse(stdout) };
};

describe.each(['log', 'rev-list', 'blame', 'ls-files', 'diff-index'])('when git %s fails', (command) => {
  test('audit fails with its message, and remembers nothing of that run', () => {
    const [repo, bin, cache] = [withMovedFile(), scratchFolder(), freshCache()];
    const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
    const script = `#!/bin/sh\ncase " $* " in *" ${command} "*) echo 'fatal: out of memory' >&2; exit 128;; esac\nexec ${real} "$@"\n`;
    fs.writeFileSync(join(bin, 'git'), script, { mode: 0o755 });
    const failed = auditOf(repo, { env: { ...cache.env, PATH: `${bin}:${process.env.PATH}` } });
    expect(failed).toMatchObject({
      status: 1,
      error: { message: expect.stringContaining('out of memory') },
    });
    expect(auditOf(repo, cache)).toEqual(auditOf(repo));
    expect(auditOf(repo, cache).references).toMatchObject([{ state: 'moved' }]);
  });
});

describe('whatever git is set to', () => {
  const answersOn = (repo, id) => [
    auditOf(repo),
    repo.runWith(freshCache(), 'library', 'list', '--json').stdout,
    repo.runWith(freshCache(), 'library', 'show', id).stdout,
  ];
  const unset = lazy(() => {
    const repo = withMovedFile();
    const [{ id }] = repo.json('library', 'list').items;
    return { repo, id, plain: answersOn(repo, id) };
  });

  test.each([
    ['blame.ignoreRevsFile', 'no-such-file'],
    ['diff.orderFile', 'no-such-file'],
    ['log.showSignature', 'true'],
    ['log.showRoot', 'false'],
    ['color.ui', 'always'],
    ['color.grep', 'always'],
    ['grep.lineNumber', 'true'],
    ['i18n.logOutputEncoding', 'UTF-16'],
  ])('the answers are the same with %s set to %s', (name, value) => {
    const { repo, id, plain } = unset();
    expect(plain[2]).toMatch(/written +in/);
    repo.git('config', name, value);
    onTestFinished(() => void repo.git('config', '--unset', name));
    expect(answersOn(repo, id)).toEqual(plain);
  });
});

test('files that change as they move are followed, whatever diff.renameLimit is', () => {
  const repo = repository();
  const [fares, docks] = ['fare\n'.repeat(30), 'dock\n'.repeat(30)];
  repo.commit({ 'AGENTS.md': '- See `src/a.js`.\n', 'src/a.js': fares, 'src/b.js': docks });
  repo.git('rm', '--quiet', 'src/a.js', 'src/b.js');
  repo.commit({ 'src/c.js': `${fares}more\n`, 'src/d.js': `${docks}more\n` });
  repo.git('config', 'diff.renameLimit', '1');
  expect(auditOf(repo).references).toMatchObject([{ state: 'moved' }]);
});

test.each([
  ['blob:none', [{ state: 'moved' }]],
  ['tree:0', [{ state: 'unknown' }]],
])('nothing is fetched into a clone made with --filter=%s', (filter, references) => {
  const [origin, root] = [withMovedFile(), scratchFolder()];
  origin.git('config', 'uploadpack.allowFilter', 'true');
  origin.git('clone', '--quiet', `--filter=${filter}`, `file://${origin.root}`, root);
  const clone = repository({}, root);
  const packs = clone.list('.git/objects/pack');
  expect(auditOf(clone)).toMatchObject({ references, caveat: expect.stringContaining('partial clone') });
  clone.json('library', 'list');
  expect(clone.run('diff', 'HEAD~2').stderr).toContain('downloads nothing');
  expect(clone.list('.git/objects/pack')).toEqual(packs);
});

test.each([[['--all']], [['shop/src/a.js']]])(
  'a commit %s in a linked worktree is checked, with the store in a subfolder',
  (how) => {
    const detector = { kind: 'content_pattern', mode: 'must_not_contain', pattern: 'eval(' };
    const store = constraints(
      constraintJson('a', { status: 'active', detector, applies_to: { path_globs: ['src/*'] } }),
    );
    const repo = repository();
    repo.commit(
      Object.fromEntries(
        Object.entries({ ...store, 'src/a.js': '' }).map(([path, text]) => [`shop/${path}`, text]),
      ),
    );
    const hook = `#!/bin/sh\nexec '${process.execPath}' '${BIN}' constraint check --staged --root shop\n`;
    fs.writeFileSync(repo.at('.git/hooks/pre-commit'), hook, { mode: 0o755 });
    const root = join(scratchFolder(), 'linked');
    repo.git('worktree', 'add', '--quiet', root);
    const linked = repository({ 'shop/src/a.js': 'eval(x)\n' }, root);
    expect(() => linked.git('commit', '--message', 'bad', ...how)).toThrow(/src\/a\.js/);
    linked.write({ 'shop/src/a.js': 'fine(x)\n' }).git('commit', '--message', 'good', ...how);
  },
);

test('a link whose target is not built yet has not been removed', () => {
  const repo = repository({ 'AGENTS.md': '- The schema is in `src/schema.json`.\n', 'src/a.js': '' });
  fs.symlinkSync('../build/schema.json', join(repo.root, 'src/schema.json'));
  repo.commit();
  expect(auditOf(repo).status).toBe(0);
});

test('a document in .agents/ is checked from an instruction file, and not from a lesson', () => {
  const text = 'Read `.agents/references/tools.md` before you add a tool.\n';
  const repo = repository();
  repo.commit({
    'AGENTS.md': text,
    '.agents/learnings/a.md': `# Tools\n\n${text}`,
    '.agents/references/tools.md': 'Name them.\n',
  });
  repo.git('mv', '.agents/references/tools.md', '.agents/references/naming.md');
  repo.commit();
  expect(auditOf(repo).alerts).toMatchObject([
    { path: 'AGENTS.md', evidence: expect.stringContaining('naming.md') },
  ]);
});
