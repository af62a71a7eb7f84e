import { Box } from 'ink';
import { Lines } from '../components/Lines.tsx';
import type { Size } from '../components/Pane.tsx';
import { tabOn } from '../src/app/lists/list.ts';
import { tabOf } from '../src/app/lists/selectors.ts';
import { isTextRow, type Row } from '../src/app/state/rows.ts';
import type { State } from '../src/app/state/state.ts';
import { FIGURES_TAB, FLYWHEEL_SCREEN, type FlywheelRow, wheelOf } from '../src/app/tabs/flywheel.ts';
import { connectIfNeeded } from '../src/app/tabs/loaded-rows.ts';
import { truncate, wrap } from '../src/lib/text/cells.ts';
import { visibleLine } from '../src/lib/text/safe-text.ts';
import { theme } from '../src/lib/text/theme.ts';
import { count, excerpt, joinParts } from '../src/lib/text/words.ts';
import { describeSwitch } from '../src/rules/flywheel/loop.ts';
import { Dashboard } from './Dashboard.tsx';
import { Browser } from './shared/Browser.tsx';
import { detailOf } from './shared/ItemDetail.tsx';
import { knowledgeRow } from './shared/item-rows.ts';
import { useSelected } from './shared/session-context.ts';

function loopLine({ loop: { running, switches } }: State): string {
  if (running) {
    const activity = joinParts([excerpt(running.title, 50), running.activity]);
    return theme.good(visibleLine(`● Cycle ${running.cycle}: ${activity}`));
  }
  const [first] = switches;
  return first
    ? `${theme.warning('■ The loop is stopped')} by ${visibleLine(describeSwitch(first))}`
    : theme.muted('○ No loop is running');
}

function summaryLines(state: State, { width, height }: Size): string[] {
  const { verdict, status, personal } = wheelOf(state);
  const uncounted =
    personal > 0 ? `Not counted: ${count(personal)} rules and lessons that agents load without assay.` : '';
  const hasFigures = FIGURES_TAB.rows(state).length > 0;
  const noUse = `No figures on use yet: they come once an agent ${connectIfNeeded(state).length > 0 ? `is connected with ${theme.key('i')}, and ` : ''}has been given a lesson.`;
  const verdictLines = wrap(status === 'no data' ? noUse : theme.strong(verdict), width - 2);
  const showsLoop =
    state.loop.running !== null ||
    state.loop.switches.length > 0 ||
    state.snapshot.cycles.length > 0 ||
    tabOf(state).id !== 'flywheel/figures';
  return [
    ...(hasFigures ? verdictLines.slice(0, height < 18 ? 1 : 2) : []),
    ...(showsLoop
      ? [loopLine(state)]
      : height > 24 && uncounted && status !== 'no data'
        ? [theme.muted(uncounted)]
        : []),
  ].map((line) => truncate(` ${line}`, width));
}

function rowOf(row: FlywheelRow, state: State, neighbours: readonly Row[]) {
  if (isTextRow(row)) return { main: visibleLine(row.title.slice(0, 300)), aside: visibleLine(row.aside) };
  return knowledgeRow(row, state, neighbours);
}

export function FlywheelScreen(size: Size) {
  const top = useSelected((state) => summaryLines(state, size));
  const isDashboard = useSelected((state) => tabOn(state, FLYWHEEL_SCREEN).id === 'flywheel/figures');
  const room = { width: size.width, height: size.height - top.length };
  return (
    <Box flexDirection="column">
      <Lines lines={top} />
      {isDashboard ? (
        <Dashboard {...room} />
      ) : (
        <Browser screen={FLYWHEEL_SCREEN} {...room} textOf={rowOf} detail={detailOf} />
      )}
    </Box>
  );
}
