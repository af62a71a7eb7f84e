import { Box } from 'ink';
import { Lines } from '../components/Lines.tsx';
import type { Size } from '../components/Pane.tsx';
import { funnelLine, weeklyLine } from '../src/flywheel/figures.ts';
import { describeSwitch } from '../src/flywheel/loop.ts';
import type { Knowledge } from '../src/model/snapshot.ts';
import { wheelOf } from '../src/store/flywheel-view.ts';
import type { Remark, State } from '../src/store/state.ts';
import { truncate, wrap } from '../src/text/cells.ts';
import { theme } from '../src/text/theme.ts';
import { visibleLine } from '../src/text/visible.ts';
import { excerpt, joinParts } from '../src/text/words.ts';
import { Browser } from './Browser.tsx';
import { detailOf } from './ItemDetail.tsx';
import { knowledgeRow } from './item-rows.ts';
import { useAppState } from './session-context.ts';

function loopLine({ loop: { running, switches } }: State): string {
  if (running)
    return theme.good(
      visibleLine(`● Cycle ${running.cycle}: ${joinParts([excerpt(running.title, 50), running.activity])}`),
    );
  const [first] = switches;
  return first
    ? theme.warning(visibleLine(`■ The loop is stopped by ${describeSwitch(first)}`))
    : theme.muted('○ No loop is running');
}

function summaryLines(state: State, { width, height }: Size): string[] {
  const wheel = wheelOf(state);
  const verdict = wrap(wheel.verdict, width - 2).map((line) =>
    (wheel.status === 'no data' ? theme.muted : theme.strong)(line),
  );
  const weeks = Object.entries(wheel.weekly)
    .map(([name, { counts }]) => `${theme.muted(name)} ${weeklyLine(counts)}`)
    .join('  ');
  const lines =
    height < 18
      ? [verdict[0] ?? '', loopLine(state)]
      : [...verdict, funnelLine(wheel), weeks, loopLine(state)];
  return lines.map((line) => truncate(` ${line}`, width));
}

function rowOf(row: Remark | Knowledge, state: State) {
  if (row.kind === 'remark')
    return { main: visibleLine(row.title.slice(0, 300)), aside: visibleLine(row.aside) };
  return knowledgeRow(row, state);
}

export function FlywheelScreen(size: Size) {
  const state = useAppState();
  const top = summaryLines(state, size);
  return (
    <Box flexDirection="column">
      <Lines lines={top} />
      <Browser<Remark | Knowledge>
        width={size.width}
        height={size.height - top.length}
        textOf={rowOf}
        detail={detailOf}
      />
    </Box>
  );
}
