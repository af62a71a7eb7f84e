import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { Refusal, Unreadable } from '../../lib/base/errors.ts';
import { utf8, validText } from '../../lib/formats/encoding.ts';
import { makeFolder, readFile } from './disk.ts';

const LONG_AGO = new Date('2000-01-01');

/** The arguments that open a file at a line, for editors known to support that. */
function argumentsFor(editor: string, path: string, line: number): string[] {
  const isOneOf = (names: string) => new RegExp(`(?:^|[/ ])(?:${names})(?: |$)`).test(editor);
  if (line <= 1) return [path];
  if (isOneOf('code|codium|cursor|windsurf')) return ['--goto', `${path}:${line}`];
  if (isOneOf('subl|zed|hx')) return [`${path}:${line}`];
  return isOneOf('[gmn]?vim?|nano|pico|emacs(?:client)?|micro|kak|joe|mg|gedit|less')
    ? [`+${line}`, path]
    : [path];
}

export async function openAt(path: string, line = 1): Promise<void> {
  const isWindows = process.platform === 'win32';
  const editor = process.env.VISUAL || process.env.EDITOR || (isWindows ? 'notepad' : 'vi');
  // The setting is the user's own shell command, as it is for git. The path is only ever an argument.
  const child = isWindows
    ? spawn(`${editor} "${path}"`, { stdio: 'inherit', shell: true })
    : spawn('sh', ['-c', `${editor} "$@"`, 'sh', ...argumentsFor(editor, path, line)], { stdio: 'inherit' });
  // Ctrl-C in the editor reaches this process too.
  const ignore = () => {};
  process.on('SIGINT', ignore);
  const [status, signal] = await once(child, 'exit').finally(() => process.off('SIGINT', ignore));
  if (status === 127) throw new Refusal(`The editor "${editor}" was not found. Set $VISUAL or $EDITOR.`);
  if (status !== 0)
    throw new Refusal(
      `The editor "${editor}" ended with ${signal ?? `status ${status}`}, so nothing was changed.`,
    );
}

/** Opens a copy of the text in the editor, and passes the result to `save`. If that is refused, the copy is kept. */
export async function editText<T>(
  stateFolder: string,
  { fileName, text, line }: { fileName: string; text: string; line?: number },
  lendTerminal: (edit: () => Promise<void>) => Promise<void>,
  save: (edited: string, wasSaved: boolean) => Promise<T>,
): Promise<T> {
  const drafts = join(stateFolder, 'edits');
  makeFolder(drafts, 0o700);
  const folder = fs.mkdtempSync(`${drafts}/`);
  const path = join(folder, fileName.replace(/[^\w.-]/g, '-').slice(-100));
  const edited = () => readFile(path)?.content ?? utf8('');
  fs.writeFileSync(path, text);
  // An old time shows any saving, however coarse the file system's clock is.
  fs.utimesSync(path, LONG_AGO, LONG_AGO);
  let isWorthKeeping = true;
  try {
    await lendTerminal(() => openAt(path, line)).finally(() => {
      isWorthKeeping = edited().text !== text && edited().text.trim() !== '';
    });
    const result = await save(
      validText(edited()),
      fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs !== LONG_AGO.getTime(),
    );
    isWorthKeeping = false;
    return result;
  } catch (error) {
    if (error instanceof Unreadable) throw new Refusal(`Your edit, kept in ${path}, ${error.message}`);
    throw error instanceof Refusal && isWorthKeeping
      ? new Refusal(`${error.message} Your edit is kept in ${path}`)
      : error;
  } finally {
    if (!isWorthKeeping) fs.rmSync(folder, { recursive: true, force: true });
  }
}
