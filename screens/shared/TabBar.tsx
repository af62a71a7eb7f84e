import { Box } from 'ink';
import { Lines } from '../../components/Lines.tsx';
import { useZone } from '../../components/pointer.ts';
import { tabAt, tabsLine, tabsWithin } from '../../components/tabs.ts';
import type { State } from '../../src/app/state/state.ts';
import { tabsOf } from './list-frame.ts';
import { useSelected, useSession } from './session-context.ts';

/** The tabs on a line of their own, for a screen on which not every tab is a list. */
export function TabBar({ width }: { width: number }) {
  const { ui, point } = useSession();
  const tabsIn = (state: State) => tabsWithin(tabsOf(state), width);
  const line = useSelected((state) => tabsLine(tabsIn(state)));
  const ref = useZone({ onClick: (cell) => point({ at: 'tab', tab: tabAt(tabsIn(ui.getState()), cell) }) });
  return (
    <Box ref={ref}>
      <Lines lines={[line]} />
    </Box>
  );
}
