import { execFile, execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { ALL_AREAS } from '../../src/snapshot/own-places.ts';
import { cacheFolderOf } from '../../src/workspace/system/environment.ts';
import { Workspace } from '../../src/workspace/workspace.ts';
import { CHAIN } from './builders.ts';
import { BIN, runCommand } from './runner.ts';

export { BIN };
export const NOW = Date.parse('2026-06-15T12:00:00Z');
export const ACTOR = { name: 'reviewer', via: 'screen', now: NOW };

const GIT_SETTINGS = ['user.name=test', 'user.email=test@example.com', 'maintenance.auto=false'].flatMap(
  (setting) => ['-c', setting],
);
/** One script, as starting a process from one as big as this costs more than git's work. */
const COMMIT = `[ -e .git ] || git init --quiet
git add --all
git ${GIT_SETTINGS.join(' ')} commit --quiet --allow-empty --message "$1" >&2
git rev-parse HEAD`;

export const scratchFolder = () => fs.mkdtempSync(join(tmpdir(), 'repo-'));

/** A real folder holding these files, with helpers to look at it and to run the built program in it. */
export function repository(files = {}, root = scratchFolder()) {
  const at = (path) => join(root, path);
  const outputOf = (program, args) =>
    execFileSync(program, args, { cwd: root, encoding: 'utf8', stdio: 'pipe' }).trim();
  const repo = {
    root,
    at,
    write(more) {
      for (const [path, content] of Object.entries(more)) {
        fs.mkdirSync(dirname(at(path)), { recursive: true });
        fs.writeFileSync(at(path), content);
      }
      return repo;
    },
    remove: (path) => fs.rmSync(at(path), { recursive: true }),
    has: (path) => fs.existsSync(at(path)),
    read: (path) => fs.readFileSync(at(path), 'utf8'),
    readJson: (path) => JSON.parse(repo.read(path)),
    list: (folder) => (repo.has(folder) ? fs.readdirSync(at(folder)).sort() : []),
    ids: (folder) =>
      repo
        .list(`.agents/pool/${folder}`)
        .filter((name) => name !== '.gitkeep')
        .map((name) => name.replace(/\.json$/, '')),
    chain: () =>
      repo.has(CHAIN)
        ? repo
            .read(CHAIN)
            .trim()
            .split('\n')
            .map((line) => JSON.parse(line))
        : [],
    /** Every file's bytes, apart from git's and the logs, which only grow. */
    bytes({ withLogs = false } = {}) {
      const paths = fs
        .readdirSync(root, { recursive: true, withFileTypes: true })
        .filter((found) => found.isFile())
        .map((found) => relative(root, join(found.parentPath, found.name)));
      const isLog = (path) =>
        path === CHAIN || path.endsWith('ao/.gitignore') || path.endsWith('ao/search-index.jsonl');
      const wanted = paths.filter((path) => !path.startsWith('.git/') && (withLogs || !isLog(path)));
      return Object.fromEntries(wanted.map((path) => [path, fs.readFileSync(at(path), 'latin1')]));
    },
    /** With `nodeArgs`, also empty ones, the command gets a process of its own. */
    runWith({ env = {}, input = '', nodeArgs = undefined }, ...args) {
      const options = { cwd: root, env: { ...process.env, ...env }, input };
      return nodeArgs
        ? spawnSync(process.execPath, [...nodeArgs, BIN, ...args], {
            ...options,
            encoding: 'utf8',
            maxBuffer: 1e9,
          })
        : runCommand(args, options);
    },
    run: (...args) => repo.runWith({}, ...args),
    /** Runs a command that must succeed, and gives its JSON. */
    json(...args) {
      const { status, stdout, stderr } = repo.run(...args, '--json');
      if (status !== 0) throw new Error(`assay ${args.join(' ')} ended with ${status}: ${stderr}`);
      return JSON.parse(stdout);
    },
    start: (...args) => repo.startWith({}, ...args),
    startWith: ({ env = {} }, ...args) =>
      new Promise((resolve) => {
        execFile(
          process.execPath,
          [BIN, ...args],
          { cwd: root, env: { ...process.env, ...env } },
          (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
        );
      }),
    git: (...args) => outputOf('git', [...GIT_SETTINGS, ...args]),
    commit(more = {}, message = 'change') {
      repo.write(more);
      return outputOf('sh', ['-ec', COMMIT, 'commit', message]);
    },
    async open() {
      const workspace = new Workspace(root);
      await workspace.recover();
      await workspace.load(ALL_AREAS);
      return workspace;
    },
  };
  fs.mkdirSync(at('.agents'), { recursive: true });
  return repo.write(files);
}

/** A folder of the user's, with the same helpers as a repository. */
export function personal(folder, files = {}) {
  const store = repository(files, join(process.env.HOME, folder));
  store.remove('.agents');
  return store;
}

/** A writable copy of one of the trees that we did not write. */
export function corpus(name) {
  const root = scratchFolder();
  fs.cpSync(join(process.env.ASSAY_SHARED, 'corpus', name), root, { recursive: true });
  execFileSync('chmod', ['-R', 'u+w', root]);
  return repository({}, root);
}

/** Options for `runWith` that load a script before the program, to watch or disturb its use of the disk. */
export function preloading(script) {
  const path = join(scratchFolder(), 'preload.cjs');
  fs.writeFileSync(
    path,
    `const fs = require('node:fs');\n${script}\nrequire('node:module').syncBuiltinESMExports();`,
  );
  return { nodeArgs: ['--require', path] };
}

/** Leaves out the records of who decided what. */
export const withoutMarks = (bytes) =>
  Object.fromEntries(Object.entries(bytes).filter(([path]) => !path.startsWith('.agents/assay/marks/')));

export function indexFilesOf({ root }) {
  const folder = join(cacheFolderOf(root), 'index');
  const found = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return found.filter((each) => each.isFile()).map(({ parentPath, name }) => join(parentPath, name));
}
