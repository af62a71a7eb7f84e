import { Box, Text, useWindowSize } from 'ink';
import type { ReactNode } from 'react';
import { Footer, type Hint } from '../components/Footer.tsx';
import { Header } from '../components/Header.tsx';
import { Lines } from '../components/Lines.tsx';
import type { Size } from '../components/Pane.tsx';
import { inputLine, noticeLines, progressLine } from '../components/status-lines.ts';
import { actionsFor, keyName } from '../src/app/keys/table.ts';
import { SCREENS } from '../src/app/lists/tabs.ts';
import type { ScreenId, State } from '../src/app/state/state.ts';
import { truncate } from '../src/lib/text/cells.ts';
import { ConstraintsScreen } from './ConstraintsScreen.tsx';
import { ContextScreen } from './ContextScreen.tsx';
import { DIALOG_HINTS, DialogLayer } from './dialogs/DialogLayer.tsx';
import { FlywheelScreen } from './FlywheelScreen.tsx';
import { LibraryScreen } from './LibraryScreen.tsx';
import { LogScreen } from './LogScreen.tsx';
import { PoolScreen } from './PoolScreen.tsx';
import { useAppState, useSession } from './shared/session-context.ts';
import { useTerminal } from './use-terminal.ts';

const SMALLEST = { columns: 60, rows: 15 };

const BODIES: Record<ScreenId, (size: Size) => ReactNode> = {
  pool: PoolScreen,
  library: LibraryScreen,
  constraints: ConstraintsScreen,
  context: ContextScreen,
  flywheel: FlywheelScreen,
  log: LogScreen,
};

function hintsFor(state: State): Hint[] {
  if (!state.isLoaded) return [['q', 'quit']];
  if (state.dialog?.kind === 'confirm' && state.dialog.other)
    return DIALOG_HINTS.confirm.toSpliced(1, 0, [state.dialog.other.key, state.dialog.other.label]);
  if (state.dialog) return DIALOG_HINTS[state.dialog.kind];
  if (state.job)
    return [
      ['j k', 'move'],
      ['esc', 'stop'],
    ];
  const actions = actionsFor(state).filter(({ label, blocked }) => label && !blocked?.(state));
  return actions.map(({ keys, label = '', isMinor }) => [keyName(keys[0] ?? ''), label, isMinor]);
}

function statusFor({ dialog, notice, progress, isLoaded }: State, width: number): string[] {
  const busy =
    progress && isLoaded
      ? [truncate(` ${progressLine(progress.label, progress.done, progress.total)}`, width)]
      : [];
  if (dialog?.kind === 'search') return [...busy, ` / ${inputLine(dialog.line, width - 4)}`];
  const lines = [
    ...busy,
    ...(notice ? noticeLines(notice.tone, notice.text, width) : []),
    ...(notice?.cautions ?? []).flatMap((caution) => noticeLines('info', caution, width)),
  ];
  return lines.length > 0 ? lines : [''];
}

export function App() {
  const { name } = useSession();
  const state = useAppState();
  const { columns: width, rows } = useWindowSize();
  const isTooSmall = width < SMALLEST.columns || rows < SMALLEST.rows;
  useTerminal(isTooSmall);
  if (isTooSmall) {
    return (
      <Box height={Math.max(1, rows - 1)} overflow="hidden">
        <Text>{`Make the window bigger: assay needs ${SMALLEST.columns}×${SMALLEST.rows}, and this is ${width}×${rows}. q quits.`}</Text>
      </Box>
    );
  }

  const status = statusFor(state, width);
  // The Windows console scrolls when its last row is written.
  const size = { width, height: rows - 2 - status.length - Number(process.platform === 'win32') };
  const screens = Object.values(SCREENS).map(({ id, key, label, tally }) => ({
    label: `${key} ${label}`,
    count: state.isLoaded ? tally?.(state) : undefined,
    isActive: state.isLoaded && id === state.screen,
  }));
  const Body = BODIES[state.screen];
  const { label = '', done = 0, total = 0 } = state.progress ?? {};
  return (
    <Box flexDirection="column" width={width}>
      <Header name={name} screens={screens} problems={state.problems.length} width={width} />
      <Box {...size} flexDirection="column">
        {state.isLoaded ? (
          <Body {...size} />
        ) : (
          <Lines lines={['', total > 0 ? ` ${progressLine(label, done, total)}` : ` ${label}...`]} />
        )}
        <DialogLayer {...size} />
      </Box>
      <Lines lines={status} />
      <Footer hints={hintsFor(state)} width={width} />
    </Box>
  );
}
