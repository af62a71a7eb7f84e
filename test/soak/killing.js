import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { BIN, bundle, env, sandbox } from '../bench/harness.js';

// The checks open the same state and stores as the commands do.
for (const name of Object.keys(process.env)) delete process.env[name];
Object.assign(process.env, env);
const { Workspace } = await import(await bundle('src/workspace/workspace.ts'));

export function folderWith(files) {
  const root = fs.realpathSync(fs.mkdtempSync(join(sandbox, 'files-')));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, name)), { recursive: true });
    fs.writeFileSync(join(root, name), text);
  }
  return root;
}

export function workspaceAt(root) {
  const workspace = new Workspace(root);
  fs.mkdirSync(workspace.journal.folder, { recursive: true });
  return workspace;
}

export function start(root, args) {
  const child = spawn(process.execPath, [BIN, '--root', root, '--yes', ...args], {
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  const ended = new Promise((resolve) =>
    child.on('close', (status, signal) => resolve({ status, signal, stderr })),
  );
  return { child, ended };
}

/** Kills the command within these milliseconds of the start of its commit, then recovers as the next run would. */
export async function killDuring(workspace, { child, ended }, milliseconds) {
  // The journal is written first, so its first sign is the start of the commit.
  const watcher = fs.watch(workspace.journal.folder, () => {
    watcher.close();
    for (const until = performance.now() + Math.random() ** 2 * milliseconds; performance.now() < until; );
    child.kill('SIGKILL');
  });
  const { status, signal, stderr } = await ended;
  watcher.close();
  assert.ok(signal || status === 0, stderr);
  const wasMidCommit = workspace.journal.hasPending();
  await workspace.recover();
  assert.deepEqual([workspace.problems(), workspace.journal.hasPending()], [[], false]);
  return { wasKilled: signal !== null, wasMidCommit };
}

/** Every file apart from git's, the chain, which only grows, and the queue and the locks, which no undo brings back. */
export const bytesIn = (folders) =>
  Object.fromEntries(
    folders
      .flatMap((folder) =>
        fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, withFileTypes: true }) : [],
      )
      .filter(
        (found) =>
          found.isFile() &&
          !/\/\.git(?:\/|$)/.test(found.parentPath) &&
          !/^(?:chain|next-work)\.jsonl$|\.lock$/.test(found.name),
      )
      .map(({ parentPath, name }) => [
        join(parentPath, name),
        fs.readFileSync(join(parentPath, name), 'latin1'),
      ]),
  );

export async function succeedIn(root, args) {
  const { status, stderr } = await start(root, args).ended;
  assert.equal(status, 0, `${args.join(' ')}: ${stderr}`);
}
