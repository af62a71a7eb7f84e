// Runs a command of the built program in a Node process that stays, as starting one takes most of a command's time.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundleFor, isHookRun } from '../../src/cli/bin/bundle-choice.ts';
import { receive, send } from './runner-channel.js';

export const BIN = fileURLToPath(new URL('../../dist/assay.js', import.meta.url));
const RUNNER = fileURLToPath(new URL('runner-process.js', import.meta.url));

let runner = null;

/** It ends by itself when this process closes the pipes. */
function startRunner() {
  const folder = fs.mkdtempSync(join(tmpdir(), 'runner-'));
  const pipes = ['requests', 'answers'].map((name) => join(folder, name));
  execFileSync('mkfifo', pipes);
  spawn(process.execPath, [RUNNER, ...pipes], { stdio: 'ignore' }).unref();
  return { requests: fs.openSync(pipes[0], 'w'), answers: fs.openSync(pipes[1], 'r') };
}

export function runCommand(args, { cwd, env, input }) {
  runner ??= startRunner();
  const hookInput = isHookRun(args) ? String(input) : undefined;
  send(runner.requests, {
    bundle: join(dirname(BIN), bundleFor(args, hookInput)),
    argv: [process.execPath, BIN, ...args],
    input: Buffer.from(input).toString('base64'),
    env: Object.fromEntries(Object.entries(env).filter(([, value]) => value !== undefined)),
    cwd,
    hookInput,
  });
  const { isSpent, ...outcome } = receive(runner.answers) ?? { isSpent: true };
  if (isSpent) {
    for (const descriptor of Object.values(runner)) fs.closeSync(descriptor);
    runner = null;
  }
  if (outcome.status === undefined) throw new Error(`assay ${args.join(' ')} crashed.`);
  return outcome;
}
