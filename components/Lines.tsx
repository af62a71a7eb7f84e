import { isDeepStrictEqual } from 'node:util';
import { Box, Text, Transform } from 'ink';
import { createContext, memo, useContext } from 'react';
import { unstyled } from '../src/lib/text/cells.ts';
import { theme } from '../src/lib/text/theme.ts';

/** Set for what lies behind a dialog. */
export const Dimmed = createContext(false);

/**
 * Finished lines, which fit their place already. Ink lays out one blank for each, and the line takes its place
 * only when drawn: measuring them all again, grapheme by grapheme, would double the time of a frame.
 */
export const Lines = memo(function Lines({ lines }: { lines: readonly string[] }) {
  const shown = useContext(Dimmed) ? lines.map((line) => theme.muted(unstyled(line))) : lines;
  return (
    <Box flexShrink={0} height={lines.length}>
      <Transform transform={(_, row) => shown[row] ?? ''}>
        <Text>{lines.map(() => ' ').join('\n')}</Text>
      </Transform>
    </Box>
  );
}, isDeepStrictEqual);
