import { Box } from 'ink';
import { Lines } from '../components/Lines.tsx';
import type { Size } from '../components/Pane.tsx';
import { wheelOf } from '../src/app/lists/flywheel-rows.ts';
import type { Remark, State } from '../src/app/state/state.ts';
import { truncate, wrap } from '../src/lib/text/cells.ts';
import { visibleLine } from '../src/lib/text/safe-text.ts';
import { theme } from '../src/lib/text/theme.ts';
import { excerpt, joinParts } from '../src/lib/text/words.ts';
import { funnelLine, weeklyLine } from '../src/rules/flywheel/figures.ts';
import { describeSwitch } from '../src/rules/flywheel/loop.ts';
import type { Knowledge } from '../src/snapshot/snapshot.ts';
import { Browser } from './shared/Browser.tsx';
import { detailOf } from './shared/ItemDetail.tsx';
import { knowledgeRow } from './shared/item-rows.ts';
import { useSelected } from './shared/session-context.ts';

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
  const top = useSelected((state) => summaryLines(state, size));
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
