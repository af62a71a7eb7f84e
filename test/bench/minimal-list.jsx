// The baseline: the least that an Ink list filling the window can be.
import { Box, render, Text, useInput } from 'ink';
import { useState } from 'react';

const ROWS = Array.from({ length: 34 }, (_, row) => `Row ${row} of a minimal list, `.repeat(5).slice(0, 110));

function List() {
  const [cursor, setCursor] = useState(0);
  useInput(() => setCursor(cursor + 1));
  return (
    <Box flexDirection="column">
      {ROWS.map((text, row) => (
        <Text key={text} inverse={row === cursor % ROWS.length}>
          {text}
        </Text>
      ))}
      <Text>{` ${cursor + 1}/`}</Text>
    </Box>
  );
}

render(<List />, { alternateScreen: true, interactive: true, maxFps: 120 });
