import { Box } from 'ink';
import { useMemo } from 'react';
import { Lines } from '../../components/Lines.tsx';
import { heightFor, type Size } from '../../components/Pane.tsx';
import { ScrollPane } from '../../components/ScrollPane.tsx';
import type { DialogOf } from '../../src/app/state/dialog.ts';
import { fit, wrap } from '../../src/lib/text/cells.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { describeLocation } from '../../src/rules/details/evidence.ts';
import { pairColumns } from '../shared/pair-columns.ts';
import { useSelected } from '../shared/session-context.ts';

interface PairProps extends Size {
  dialog: DialogOf<'pair'>;
  onOverscroll(limit: number): void;
}

export function PairView({ dialog, onOverscroll, width, height }: PairProps) {
  const { sides, heading: title, scroll } = dialog;
  const now = useSelected((state) => state.now);
  const heading = wrap(visibleLine(title), width - 2)
    .slice(0, 2)
    .map((line) => fit(` ${theme.strong(line)}`, width));
  const widths = [Math.floor(width / 2), Math.ceil(width / 2)];
  const columns = useMemo(() => pairColumns(sides, Math.floor(width / 2) - 4, now), [sides, width, now]);
  const rows = Math.max(...columns.map(({ length }) => length));
  return (
    <Box flexDirection="column">
      <Lines lines={heading} />
      <Box>
        {sides.map(({ item, others }, side) => (
          <ScrollPane
            key={item.id}
            title={`${dialog.keys.includes('1') ? `${theme.key(String(side + 1))} ` : ''}${visibleLine(describeLocation(item))}${others ? `, and ${others.length} more` : ''}`}
            lines={Array.from({ length: rows }, (_, row) => columns[side]?.[row] ?? '')}
            width={widths[side] ?? 0}
            height={heightFor(rows, height - heading.length)}
            scroll={scroll}
            scrollKey="j"
            onOverscroll={onOverscroll}
            isFocused
          />
        ))}
      </Box>
    </Box>
  );
}
