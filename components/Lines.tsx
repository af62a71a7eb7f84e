import { Box, Text } from 'ink';

/** Finished lines, one `Text` each: far cheaper to lay out than a `Box` for every cell. */
export function Lines({ lines }: { lines: readonly string[] }) {
  return (
    <Box flexDirection="column" flexShrink={0}>
      {lines.map((line, row) => (
        <Text key={row} wrap="truncate">
          {line || ' '}
        </Text>
      ))}
    </Box>
  );
}
