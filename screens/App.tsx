import { Box, Text, useWindowSize } from 'ink';
import type { ReactNode } from 'react';
import { Dimmed, Lines } from '../components/Lines.tsx';
import type { Size } from '../components/Pane.tsx';
import { inputLine, noticeLines, progressLine } from '../components/status-lines.ts';
import { isModal } from '../src/app/state/dialog.ts';
import type { ScreenId } from '../src/app/state/ids.ts';
import type { State } from '../src/app/state/state.ts';
import { truncate } from '../src/lib/text/cells.ts';
import { ConstraintsScreen } from './ConstraintsScreen.tsx';
import { ContextScreen } from './ContextScreen.tsx';
import { DialogLayer, replacesScreen } from './dialogs/DialogLayer.tsx';
import { FlywheelScreen } from './FlywheelScreen.tsx';
import { KeyBar } from './KeyBar.tsx';
import { LibraryScreen } from './LibraryScreen.tsx';
import { LogScreen } from './LogScreen.tsx';
import { OverviewScreen } from './overview/OverviewScreen.tsx';
import { PoolScreen } from './PoolScreen.tsx';
import { ScreenBar } from './ScreenBar.tsx';
import { useSelected } from './shared/session-context.ts';
import { useTerminal } from './use-terminal.ts';

const MIN_SIZE = { columns: 60, rows: 15 };

const BODIES: Record<ScreenId, (size: Size) => ReactNode> = {
  overview: OverviewScreen,
  pool: PoolScreen,
  library: LibraryScreen,
  constraints: ConstraintsScreen,
  context: ContextScreen,
  flywheel: FlywheelScreen,
  log: LogScreen,
};

function statusFor({ dialog, notice, progress, isLoaded }: State, width: number): string[] {
  const busy =
    progress && isLoaded
      ? [truncate(` ${progressLine(progress.label, progress.done, progress.total)}`, width)]
      : [];
  if (dialog?.kind === 'search') return [...busy, ` / ${inputLine(dialog.line, width - 4)}`];
  const lines = [
    ...busy,
    ...(notice ? noticeLines(notice.tone, notice.text, width) : []),
    ...(notice?.cautions ?? []).flatMap((caution) => noticeLines('caution', caution, width)),
  ];
  return lines.length > 0 ? lines : [''];
}

function Loading() {
  const { label = '', done = 0, total = 0 } = useSelected((state) => state.progress) ?? {};
  return <Lines lines={['', total > 0 ? ` ${progressLine(label, done, total)}` : ` ${label}...`]} />;
}

/** `keyTime` returns when the key being handled was typed. */
export function AppView({ keyTime }: { keyTime(): number }) {
  const { columns: width, rows } = useWindowSize();
  const Body = useSelected(({ isLoaded, screen }) => (isLoaded ? BODIES[screen] : Loading));
  const status = useSelected((state) => statusFor(state, width));
  const isDimmed = useSelected(({ dialog }) => isModal(dialog));
  const isReplaced = useSelected(({ dialog }) => replacesScreen(dialog));
  const isTooSmall = width < MIN_SIZE.columns || rows < MIN_SIZE.rows;
  useTerminal(isTooSmall, keyTime);
  if (isTooSmall) {
    return (
      <Box height={Math.max(1, rows - 1)} overflow="hidden">
        <Text>{`Make the window bigger: assay needs ${MIN_SIZE.columns}×${MIN_SIZE.rows}, and this is ${width}×${rows}. q quits.`}</Text>
      </Box>
    );
  }

  // The Windows console scrolls when its last row is written.
  const size = { width, height: rows - 2 - status.length - Number(process.platform === 'win32') };
  return (
    <Box flexDirection="column" width={width}>
      <Dimmed value={isDimmed}>
        <ScreenBar width={width} />
      </Dimmed>
      <Box {...size} flexDirection="column">
        <Dimmed value={isDimmed}>{!isReplaced && <Body {...size} />}</Dimmed>
        <DialogLayer {...size} />
      </Box>
      <Lines lines={status} />
      <KeyBar width={width} />
    </Box>
  );
}
