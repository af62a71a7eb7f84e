import { type DOMElement, render } from 'ink';
import { type Zone, Zones, zoneAt } from '../components/pointer.ts';
import { sittingOf } from '../src/app/review/progress.ts';
import { describeFiles, describeSitting } from '../src/app/review/sitting.ts';
import { createSession, type Session } from '../src/app/session.ts';
import { visibleLine } from '../src/lib/text/safe-text.ts';
import { App } from './App.tsx';
import { type MouseEvent, withMouse } from './mouse.ts';
import { SessionContext } from './shared/session-context.ts';

/** Left on the terminal, where the next thing to do is to commit. */
async function farewellOf(session: Session): Promise<string> {
  const summary = describeSitting(sittingOf(session.ui.getState()));
  const files = (await session.filesToCommit()) ?? [];
  const lines = [summary && `${summary}.`, files.length > 0 && `To commit: ${describeFiles(files)}`];
  return lines.map((line) => (line ? `${visibleLine(line)}\n` : '')).join('');
}

/** Runs the app on this terminal until the reviewer quits. */
export async function runApp(workspace: Parameters<typeof createSession>[0]): Promise<void> {
  const session = createSession(workspace);
  const zones = new Map<DOMElement, Zone>();
  function onMouse({ step, column, row }: MouseEvent): void {
    const zone = zoneAt(zones, column, row);
    if (step === 0) zone?.onClick?.(zone.x, zone.y);
    else if (zone?.onWheel) zone.onWheel(step);
    else void session.press(step > 0 ? 'down' : 'up');
  }
  const { waitUntilExit } = render(
    <SessionContext value={session}>
      <Zones value={zones}>
        <App />
      </Zones>
    </SessionContext>,
    {
      stdin: withMouse(process.stdin, onMouse),
      alternateScreen: true,
      // Without this, Ink stops painting whenever CI is set.
      interactive: true,
      exitOnCtrlC: false,
      patchConsole: false,
      maxFps: 120,
    },
  );
  try {
    await waitUntilExit();
  } finally {
    await session.stop();
  }
  process.stdout.write(await farewellOf(session));
}
