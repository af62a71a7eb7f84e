import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import { spawn as spawnAnywhere } from 'cross-spawn';
import { envWithoutGitHook } from '../git/runner.ts';

interface RunOptions {
  cwd: string;
  timeoutSeconds: number;
  signal?: AbortSignal;
  /** Gets the latest line of output. */
  onLine?(line: string): void;
  onOutput?(chunk: string, stream: 'stdout' | 'stderr'): void;
  input?: string;
  /** Added to the environment, in place of `CI`. */
  env?: Record<string, string>;
}

export interface RunResult {
  end: 'passed' | 'failed' | 'not started' | 'timed out';
  status: number | null;
  lastLine: string;
  seconds: number;
}

const GRACE_MILLISECONDS = 2000;
const MAX_TIMER_MS = 2 ** 31 - 1;
export const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Runs a command in its own process group, and kills that group afterwards.
 * A string goes to the shell; a list is the program and its arguments, and no shell sees it.
 */
export function runCommand(
  command: string | readonly string[],
  { cwd, timeoutSeconds, signal, onLine, onOutput, input, env }: RunOptions,
): Promise<RunResult> {
  signal?.throwIfAborted();
  const started = performance.now();
  const hasGroups = process.platform !== 'win32';
  const [program = '', ...args] = typeof command === 'string' ? [command] : command;
  // On Windows, `npm` is a batch file, which Node alone starts only through a shell.
  const child = spawnAnywhere(program, args, {
    cwd,
    shell: typeof command === 'string',
    detached: hasGroups,
    env: { ...envWithoutGitHook(), ...(env ?? { CI: process.env.CI ?? 'true' }) },
  }) as ChildProcessWithoutNullStreams;
  // A command need not read its input.
  child.stdin.on('error', () => {}).end(input);
  let lastLine = '';
  let hasTimedOut = false;
  let killTimer: NodeJS.Timeout | undefined;

  const kill = (how: NodeJS.Signals = 'SIGKILL') => {
    try {
      if (child.pid && hasGroups) process.kill(-child.pid, how);
      else if (child.pid && child.exitCode === null)
        spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f']);
    } catch {
      // The group has ended by itself.
    }
  };
  // If we are killed outright, the watchdog's input closes and it kills the group.
  const watchdog =
    hasGroups && child.pid
      ? spawn('/bin/sh', ['-c', `read _; kill -9 -${child.pid}`], {
          detached: true,
          stdio: ['pipe', 'ignore', 'ignore'],
        }).on('error', () => {})
      : null;
  const stop = () => {
    kill('SIGTERM');
    killTimer ??= setTimeout(kill, GRACE_MILLISECONDS);
  };
  const onExit = () => kill();
  const onSignal = (name: NodeJS.Signals) => {
    // A caller that turned the signal into an abort handles the exit itself.
    if (signal?.aborted) return;
    cleanUp();
    process.kill(process.pid, name);
  };
  const timer = setTimeout(
    () => {
      hasTimedOut = true;
      stop();
    },
    Math.min(MAX_TIMER_MS, timeoutSeconds * 1000),
  );
  function cleanUp() {
    kill();
    watchdog?.kill('SIGKILL');
    clearTimeout(timer);
    clearTimeout(killTimer);
    signal?.removeEventListener('abort', stop);
    process.off('exit', onExit);
    for (const name of ENDING_SIGNALS) process.off(name, onSignal);
  }
  signal?.addEventListener('abort', stop);
  process.on('exit', onExit);
  for (const name of ENDING_SIGNALS) process.on(name, onSignal);
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (chunk: string) => {
      lastLine =
        stripVTControlCharacters(chunk.slice(-2000))
          .split(/[\r\n]/)
          .findLast((line) => line.trim() !== '' && !line.startsWith('> '))
          ?.trim()
          .slice(0, 200) ?? lastLine;
      onLine?.(lastLine);
      onOutput?.(chunk, stream === child.stdout ? 'stdout' : 'stderr');
    });
  }

  return new Promise((resolve, reject) => {
    const settle = (status: number | null, hasStarted: boolean) => {
      cleanUp();
      // The shell exits with 126 or 127 if a program cannot be run or found.
      const couldStart =
        hasStarted && status !== 126 && status !== 127 && !/^make.*Error 12[67]$/.test(lastLine);
      let end: RunResult['end'] = status === 0 ? 'passed' : 'failed';
      if (!couldStart) end = 'not started';
      if (hasTimedOut) end = 'timed out';
      if (signal?.aborted) reject(signal.reason);
      else resolve({ end, status, lastLine, seconds: (performance.now() - started) / 1000 });
    };
    child.on('error', (error) => {
      lastLine = error.message;
      settle(null, false);
    });
    child.on('exit', () => {
      // Leftover child processes would keep the pipes open.
      kill();
      setTimeout(
        () => [child.stdout, child.stderr].map((stream) => stream.destroy()),
        GRACE_MILLISECONDS,
      ).unref();
    });
    child.on('close', (status) => settle(status, child.pid !== undefined));
  });
}
