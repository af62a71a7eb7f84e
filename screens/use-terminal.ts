import { useApp, useInput, usePaste, useStdout } from 'ink';
import { useEffect, useLayoutEffect } from 'react';
import { keysIn } from './keys.ts';
import { useSession } from './session-context.ts';

// Terminals disagree on the width of joined emoji. With wrapping off, a row that comes out too wide
// is clipped instead of pushing the whole frame up.
const WRAP_OFF = '\x1b[?7l';
const WRAP_ON = '\x1b[?7h';

/** Connects the session to the terminal: keys and pastes in, suspending and exiting out. */
export function useTerminal(isTooSmall: boolean): void {
  const session = useSession();
  const { stdout } = useStdout();
  const { exit, suspendTerminal, waitUntilRenderFlush } = useApp();
  useInput((input, key) => {
    for (const name of keysIn(input, key)) void session.press(name);
  });
  usePaste((text) => void session.paste(text));
  useLayoutEffect(() => {
    stdout.write(WRAP_OFF);
    return () => void stdout.write(WRAP_ON);
  }, [stdout]);
  useEffect(() => {
    const lend = (work: () => Promise<void>) =>
      suspendTerminal(() => {
        stdout.write(WRAP_ON);
        return work().finally(() => stdout.write(WRAP_OFF));
      });
    Object.assign(session.terminal, { isTooSmall, exit, lend });
  });
  useEffect(() => {
    // Paint first, then read.
    void waitUntilRenderFlush().then(session.start);
  }, [session, waitUntilRenderFlush]);
}
