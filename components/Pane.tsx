import { Box } from 'ink';
import { createContext, useContext } from 'react';
import { withStyledCode } from '../src/lib/markdown/code-spans.ts';
import { fit, truncate } from '../src/lib/text/cells.ts';
import { theme } from '../src/lib/text/theme.ts';
import { widthOf } from '../src/lib/text/width.ts';
import { Lines } from './Lines.tsx';
import { useZone } from './pointer.ts';

export interface Size {
  width: number;
  height: number;
}

export interface PaneProps extends Size {
  title: string;
  lines: readonly string[];
  /** Drawn at the right of the top border. */
  corner?: string;
  /** Drawn in the bottom border: `note` at the left, `status` at the right. */
  note?: string;
  status?: string;
  isFocused?: boolean;
  /** `cell` is the clicked column. */
  onTitleClick?(cell: number): void;
  onLineClick?(line: number, cell: number): void;
  onWheel?(step: number): void;
}

/** The room of a pane that is drawn over others. If it is smaller, it clears a ring around itself. */
export const Covering = createContext<Size | null>(null);

/** The size inside a pane's border and padding. */
export const inside = ({ width, height }: Size): Size => ({ width: width - 4, height: height - 2 });

/** The height of a pane for these lines, in at most `room` rows. A pane is no taller than what it holds. */
export const heightFor = (lines: number, room: number): number => Math.min(room, Math.max(1, lines) + 2);

const padded = (text: string, room: number) => (text && room > 2 ? ` ${truncate(text, room - 2)} ` : '');

function Ring({ width, height, room }: Size & { room: Size }) {
  const [x, y] = [width < room.width ? 2 : 0, height + 2 <= room.height ? 1 : 0];
  return (
    <Box position="absolute" marginLeft={-x} marginTop={-y}>
      <Lines lines={new Array<string>(height + 2 * y).fill(' '.repeat(width + 2 * x))} />
    </Box>
  );
}

export function Pane(props: PaneProps) {
  const { title, lines, corner = '', note = '', status = '', isFocused, width, height, ...mouse } = props;
  const ref = useZone({
    onClick: (x, y) =>
      y === 0 ? mouse.onTitleClick?.(x - 2) : y < height - 1 && mouse.onLineClick?.(y - 1, x - 2),
    onWheel: mouse.onWheel,
  });
  const border = isFocused ? theme.focus : theme.muted;
  const edge = (open: string, left: string, right: string, close: string) => {
    const end = padded(right, width - 2);
    const start = padded(left, width - 2 - widthOf(end));
    return border(open) + start + border('─'.repeat(width - 2 - widthOf(start + end))) + end + border(close);
  };
  const covering = useContext(Covering);
  const side = new Array<string>(Math.max(0, height - 2)).fill(border('│'));
  // Every written cell costs Ink time, so pad with blanks only to cover another pane.
  const rows = Array.from({ length: height - 2 }, (_, row) =>
    covering
      ? ` ${fit(lines[row] ?? '', width - 4)} `
      : ` ${truncate(lines[row] ?? '', width - 4)}`.trimEnd(),
  );

  return (
    <Box ref={ref} flexDirection="column" flexShrink={0} width={width}>
      {covering && <Ring width={width} height={height} room={covering} />}
      <Lines lines={[edge('╭', withStyledCode(title), corner, '╮')]} />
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
