import { isDeepStrictEqual } from 'node:util';
import { Box, Text, Transform } from 'ink';
import { memo } from 'react';

/**
 * Finished lines, which fit their place already. Ink lays out one blank for each, and the line takes its place
 * only when drawn: measuring them all again, grapheme by grapheme, would double the time of a frame.
 */
export const Lines = memo(function Lines({ lines }: { lines: readonly string[] }) {
  return (
    <Box flexShrink={0} height={lines.length}>
      <Transform transform={(_, row) => lines[row] ?? ''}>
        <Text>{lines.map(() => ' ').join('\n')}</Text>
      </Transform>
    </Box>
  );
}, isDeepStrictEqual);
