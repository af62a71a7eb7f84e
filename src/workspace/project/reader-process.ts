// Finds the user's agent clients, and runs one of them or a command on a brief.

import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { HEADLESS_CLIENTS, type HeadlessClient } from '../../hosts/headless.ts';
import { Refusal } from '../../lib/base/errors.ts';
import { MEGABYTE } from '../../lib/base/limits.ts';
import { maskSecrets } from '../../lib/text/secrets.ts';
import { excerpt } from '../../lib/text/words.ts';
import { runCommand } from '../system/command-runner.ts';
import { isInside, realPathOf } from '../system/confinement.ts';
import { exists, tryOr } from '../system/disk.ts';
import { machineAt } from '../system/machine.ts';
import { COPY_FOLDER } from './tracked-files.ts';

export interface Reader {
  label: string;
  /** A client's absolute path, or the user's own shell command. */
  command: string;
  client?: HeadlessClient;
  /** The user has chosen it before, or named it. */
  isAgreed?: boolean;
}

const MAX_OUTPUT = 8 * MEGABYTE;
const CLEAN_UP_SECONDS = 30;

/** The PATH without the repository's folders, which `npx` adds, so that none of its files is taken for a client. */
function outsidePath(root: string): string[] {
  const { top, home } = machineAt(root);
  const isOutside = (folder: string) => top === home || !isInside(top, realPathOf(folder) ?? folder);
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && isOutside(folder));
}

export const installedReaders = (root: string): Reader[] =>
  HEADLESS_CLIENTS.flatMap((client) => {
    const names = process.platform === 'win32' ? [`${client.name}.exe`, `${client.name}.cmd`] : [client.name];
    const command = outsidePath(root)
      .flatMap((folder) => names.map((name) => join(folder, name)))
      .find(exists);
    return command ? { label: client.label, command, client } : [];
  });

function failureOf({ label, client }: Reader, said: string): Refusal {
  const lines = said.split('\n').filter((line) => line.trim());
  const quoted = (line = lines.at(-1)) => (line ? `: ${excerpt(maskSecrets(line.slice(0, 2000)), 200)}` : '');
  const limit = lines.findLast((line) =>
    /rate.?limit|usage limit|limit reached|hit your \w* ?limit|\b(?:429|529)\b|quota|overloaded|too many requests/i.test(
      line,
    ),
  );
  if (limit) return new Refusal(`${label} has reached a limit${quoted(limit)}. Ask again later.`);
  const signIn = lines.findLast((line) =>
    /\b40[13]\b|log ?(?:ged )?in\b|sign(?:ed)?.?in\b|authenticat|unauthori[sz]ed|api.?key|auth method/i.test(
      line,
    ),
  );
  if (signIn)
    return new Refusal(
      `${label} is not signed in${quoted(signIn)}. ${client ? `Run \`${client.signIn}\`, sign in` : 'Sign in'}, and ask again.`,
    );
  return new Refusal(`${label} failed${quoted()}.`);
}

/** Outside the repository, so that no client takes the reader's run for a conversation about it. It goes when assay ends, at the latest. */
export function createScratchFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'assay-ask-')));
  const copy = join(folder, COPY_FOLDER);
  function remove(): void {
    process.off('exit', remove).off('SIGHUP', onHangUp);
    tryOr(() => fs.rmSync(folder, { recursive: true, force: true }), null);
  }
  // A closed terminal ends the app without an exit event.
  function onHangUp(): void {
    remove();
    if (process.listenerCount('SIGHUP') === 0) process.kill(process.pid, 'SIGHUP');
  }
  process.once('exit', remove).once('SIGHUP', onHangUp);
  fs.mkdirSync(copy);
  return { folder, copy, remove };
}

interface ReadOptions {
  root: string;
  /** The scratch folder, which holds the copy. */
  folder: string;
  timeoutSeconds: number;
  signal?: AbortSignal;
}

/** Returns the reader's reply. A client starts above the copy, where it finds no instructions and no settings. */
export async function runReader(
  reader: Reader,
  brief: string,
  { root, folder, timeoutSeconds, signal }: ReadOptions,
): Promise<string> {
  const { label, command, client } = reader;
  const run = client?.run();
  const cwd = client ? folder : join(folder, COPY_FOLDER);
  for (const [name, text] of Object.entries(run?.files ?? {})) fs.writeFileSync(join(folder, name), text);
  const env = { PWD: cwd, PATH: outsidePath(root).join(delimiter), ...run?.env };
  const output = { stdout: '', stderr: '' };
  const stop = new AbortController();
  const forward = () => stop.abort(signal?.reason);
  signal?.throwIfAborted();
  signal?.addEventListener('abort', forward);
  try {
    const { end, lastLine } = await runCommand(run ? [command, ...run.args] : command, {
      cwd,
      env,
      timeoutSeconds,
      signal: stop.signal,
      input: brief,
      onOutput(chunk, stream) {
        if (stream === 'stderr') output.stderr = (output.stderr + chunk).slice(-2000);
        else if (output.stdout.length < MAX_OUTPUT) output.stdout += chunk;
        else
          stop.abort(
            new Refusal(
              `${label} printed more than ${MAX_OUTPUT / MEGABYTE} MB, and was stopped. Ask about fewer texts.`,
            ),
          );
      },
    });
    if (end === 'not started')
      throw new Refusal(
        `${label} could not be started: ${maskSecrets(lastLine)}. Check that it is installed.`,
      );
    if (end === 'timed out')
      throw new Refusal(
        `${label} gave no answer in ${timeoutSeconds} s, and was stopped. Ask again, or raise --timeout.`,
      );
    const { reply, error } = client?.replyIn(output.stdout) ?? { reply: output.stdout, error: '' };
    if (end === 'failed' || error)
      throw failureOf(reader, error || `${output.stdout.slice(-2000)}\n${output.stderr}`);
    return reply;
  } finally {
    signal?.removeEventListener('abort', forward);
    if (run?.cleanUp)
      await runCommand([command, ...run.cleanUp], { cwd, env, timeoutSeconds: CLEAN_UP_SECONDS });
  }
}
