import { setImmediate as nextTurn } from 'node:timers/promises';
import { useApp, useInput, usePaste, useStdout } from 'ink';
import { useCallback, useEffect, useLayoutEffect } from 'react';
import { keysIn } from './keys.ts';
import { useSelected, useSession } from './shared/session-context.ts';

// Terminals disagree on the width of joined emoji. With wrapping off, a row that comes out too wide
// is clipped instead of pushing the whole frame up.
const WRAP = { off: '\x1b[?7l', on: '\x1b[?7h' };
// While mouse reporting is off, the wheel sends arrow keys.
const WHEEL = { asArrows: '\x1b[?1007s\x1b[?1007h', asBefore: '\x1b[?1007r' };
const CLICKS = { on: '\x1b[?1000h\x1b[?1006h', off: '\x1b[?1006l\x1b[?1000l' };
const USUAL_MODES = WRAP.on + WHEEL.asBefore + CLICKS.off;

/** Passes keys and pastes to the session, and lets it suspend the terminal and exit. */
export function useTerminal(isTooSmall: boolean, keyTime: () => number): void {
  const session = useSession();
  const { stdout } = useStdout();
  const { exit, suspendTerminal, waitUntilRenderFlush } = useApp();
  const ourModes = WRAP.off + WHEEL.asArrows + (useSelected((state) => state.hasMouse) ? CLICKS.on : '');
  useInput((input, key) => {
    for (const name of keysIn(input, key)) void session.press(name, keyTime());
  });
  const suspend = useCallback(() => void session.press('ctrl-z'), [session]);
  useEffect(() => {
    process.on('SIGTSTP', suspend);
    return () => void process.off('SIGTSTP', suspend);
  }, [suspend]);
  usePaste((text) => void session.paste(text));
  useLayoutEffect(() => {
    stdout.write(ourModes);
    return () => void stdout.write(USUAL_MODES);
  }, [stdout, ourModes]);
  // A plain effect may run a turn after the frame, and a key in between would decide on a hidden row.
  useLayoutEffect(() => {
    const lend = (work: () => Promise<void>) =>
      suspendTerminal(async () => {
        stdout.write(USUAL_MODES);
        // The terminal is as it was, so the signal may stop the process.
        process.off('SIGTSTP', suspend);
        // Ink stops listening, but Node goes on reading, and would take keys that are meant for the editor.
        await nextTurn();
        process.stdin.pause();
        await nextTurn();
        await work().finally(() => {
          stdout.write(ourModes);
          process.on('SIGTSTP', suspend);
        });
      });
    const copy = (text: string) => stdout.write(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`);
    Object.assign(session.terminal, { isTooSmall, exit, lend, copy });
  });
  useEffect(() => {
    // Paint first, then read.
    void waitUntilRenderFlush().then(session.start);
  }, [session, waitUntilRenderFlush]);
}
