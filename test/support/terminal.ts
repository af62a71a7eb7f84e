// Drives the built program in a real pseudo-terminal, and reads the screen through a terminal emulator.
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { expect, onTestFinished } from 'vitest';
import { withDriver } from './driver.ts';
import { bytesOf, typed } from './keys.ts';
import { BIN, scratchFolder } from './repository.ts';

/** Once the program has gone, Node takes the first short read for the end, but a terminal gives only 4 KB a read. */
function unread(fd) {
  const buffer = Buffer.alloc(1 << 20);
  let length = 0;
  try {
    for (let got = 1; got > 0; length += got) got = fs.readSync(fd, buffer, length, buffer.length - length);
  } catch (error) {
    if (error.code !== 'EIO' && error.code !== 'EAGAIN') throw error;
  }
  return buffer.toString('utf8', 0, length);
}

export function openTerminal(
  repo,
  {
    columns = 120,
    rows = 36,
    env = {},
    args = [],
    nodeArgs = [],
    command = [process.execPath, ...nodeArgs, BIN, ...args],
  } = {},
) {
  const emulator = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
  const child = pty.spawn(command[0], command.slice(1), {
    cols: columns,
    rows,
    cwd: repo.root,
    env: { ...process.env, TERM: 'xterm-256color', ...env },
  });
  let output = '';
  let hasExited = false;
  const receive = (data) => {
    output += data;
    emulator.write(data);
  };
  child.onData(receive);
  child.on('end', () => receive(unread(child.fd)));
  const exited = new Promise((resolve) => {
    child.onExit((end) => {
      hasExited = true;
      emulator.write('', () => resolve(end));
    });
  });
  onTestFinished(() => {
    if (!hasExited) child.kill('SIGKILL');
  });
  const bufferLines = () =>
    Array.from({ length: emulator.rows }, (_, row) =>
      emulator.buffer.active.getLine(emulator.buffer.active.baseY + row),
    );
  const placeOf = (text) => {
    const row = terminal.lines().findIndex((line) => line.includes(text));
    return { row, column: terminal.lines()[row].indexOf(text) };
  };
  const terminal = {
    pid: child.pid,
    exited,
    output: () => output,
    lines: () => bufferLines().map((line) => line.translateToString(true)),
    text: () => terminal.lines().join('\n'),
    /** The text with panes' line breaks smoothed over, for sentences that wrap. */
    prose: () => terminal.text().replace(/[│\s]+/g, ' '),
    selected: () =>
      terminal
        .lines()
        .find((line) => line.startsWith('│ >'))
        ?.split('│')[1] ?? '',
    cellOf(text) {
      const { row, column } = placeOf(text);
      return bufferLines()[row].getCell(column);
    },
    /** A click on this text, as a step for `do`. */
    clickOn(text) {
      const { row, column } = placeOf(text);
      return typed(['M', 'm'].map((end) => `\x1b[<0;${column + 1};${row + 1}${end}`).join(''));
    },
    takesMouse: () => emulator.modes.mouseTrackingMode !== 'none',
    hasWrappedRows: () => bufferLines().some((line) => line.isWrapped),
    isRestored: () =>
      emulator.buffer.active.type === 'normal' &&
      !emulator.modes.bracketedPasteMode &&
      emulator.modes.wraparoundMode &&
      !terminal.takesMouse() &&
      output.lastIndexOf('\x1b[?25h') >= output.lastIndexOf('\x1b[?25l'),
    paste: (text) => child.write(`\x1b[200~${text}\x1b[201~`),
    sees: (pattern) => expect.poll(terminal.prose).toMatch(pattern),
    losesSightOf: (pattern) => expect.poll(terminal.prose).not.toMatch(pattern),
    selects: (pattern) => expect.poll(terminal.selected).toMatch(pattern),
    /** Waits out the moment in which the app refuses decisions on something that has just changed. */
    takeALook: () => sleep(800),
    resize(newColumns, newRows) {
      emulator.resize(newColumns, newRows);
      child.resize(newColumns, newRows);
    },
  };
  return withDriver(terminal, (bytes) => child.write(bytes));
}

export async function openApp(repo, options = {}) {
  const terminal = openTerminal(repo, options);
  await terminal.sees('? help');
  return terminal;
}

const openingOn =
  (screen, label) =>
  async (repo, options = {}) => {
    const terminal = await openApp(repo, options);
    await terminal.do(screen).sees(`[${bytesOf(screen)} ${label}`);
    return terminal;
  };

export const openPool = openingOn('pool', 'Pool');
export const openLibrary = openingOn('library', 'Library');
export const openConstraints = openingOn('constraints', 'Constraints');

/** An environment whose editor is this shell script. */
export function withEditor(script, name = 'editor.sh') {
  const path = join(scratchFolder(), name);
  fs.writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return { env: { EDITOR: path } };
}
