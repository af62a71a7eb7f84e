import { Box } from 'ink';
import { createContext, useContext } from 'react';
import { fit, truncate, widthOf } from '../src/lib/text/cells.ts';
import { theme } from '../src/lib/text/theme.ts';
import { Lines } from './Lines.tsx';

export interface Size {
  width: number;
  height: number;
}

interface PaneProps extends Size {
  title: string;
  lines: readonly string[];
  /** Set into the bottom border, at its left and its right. */
  note?: string;
  status?: string;
  isFocused?: boolean;
}

/** Set for panes that lie over others. */
export const Covering = createContext(false);

/** The room inside a pane's border and padding. */
export const inside = ({ width, height }: Size): Size => ({ width: width - 4, height: height - 2 });

const padded = (text: string, room: number) => (text && room > 2 ? ` ${truncate(text, room - 2)} ` : '');

export function Pane({ title, lines, note = '', status = '', isFocused, width, height }: PaneProps) {
  const border = isFocused ? theme.focus : theme.muted;
  const edge = (open: string, left: string, right: string, close: string) => {
    const end = padded(right, width - 2);
    const start = padded(left, width - 2 - widthOf(end));
    return border(open) + start + border('─'.repeat(width - 2 - widthOf(start + end))) + end + border(close);
  };
  const isOpaque = useContext(Covering);
  const side = new Array<string>(Math.max(0, height - 2)).fill(border('│'));
  // Ink pays for every cell that is written, so blanks are written only where they must cover something.
  const rows = Array.from({ length: height - 2 }, (_, row) =>
    isOpaque
      ? ` ${fit(lines[row] ?? '', width - 4)} `
      : ` ${truncate(lines[row] ?? '', width - 4)}`.trimEnd(),
  );

  return (
    <Box flexDirection="column" flexShrink={0} width={width}>
      <Lines lines={[edge('╭', title, '', '╮')]} />
      <Box justifyContent="space-between">
        <Box>
          <Lines lines={side} />
          <Lines lines={rows} />
        </Box>
        <Lines lines={side} />
      </Box>
      <Lines lines={[edge('╰', note, status, '╯')]} />
    </Box>
  );
}
