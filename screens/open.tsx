import { render } from 'ink';
import type { Session } from '../src/store/session.ts';
import { App } from './App.tsx';
import { SessionContext } from './session-context.ts';

/** Runs the app on this terminal until the reviewer quits. */
export async function runApp(session: Session): Promise<void> {
  const { waitUntilExit } = render(
    <SessionContext value={session}>
      <App />
    </SessionContext>,
    // Without `interactive`, Ink stops painting whenever CI is set.
    { alternateScreen: true, interactive: true, exitOnCtrlC: false, patchConsole: false, maxFps: 120 },
  );
  try {
    await waitUntilExit();
  } finally {
    await session.stop();
  }
}

export { createSession } from '../src/store/session.ts';
