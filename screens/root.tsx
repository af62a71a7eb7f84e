import { render } from 'ink';
import { createSession } from '../src/app/session.ts';
import { App } from './App.tsx';
import { SessionContext } from './shared/session-context.ts';

/** Runs the app on this terminal until the reviewer quits. */
export async function runApp(workspace: Parameters<typeof createSession>[0]): Promise<void> {
  const session = createSession(workspace);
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
