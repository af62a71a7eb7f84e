import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { BIN, bundle, env } from '../bench/harness.js';

// The checks open the same state and stores as the commands do.
for (const name of Object.keys(process.env)) delete process.env[name];
Object.assign(process.env, env);
const { Workspace } = await import(await bundle('src/workspace/workspace.ts'));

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
