import { Box, Text } from 'ink';
import SelectInput, { type IndicatorProps, type ItemProps } from 'ink-select-input';
import { spread } from '../src/lib/text/cells.ts';
import { visibleLine } from '../src/lib/text/safe-text.ts';
import { theme } from '../src/lib/text/theme.ts';
import { inside, Pane, type Size } from './Pane.tsx';

interface MenuProps extends Size {
  title: string;
  /** A line above the options, for typed text. */
  input?: string;
  options: readonly { label: string; hint?: string }[];
  cursor: number;
  onPick(option: number): void;
}

const Indicator = ({ isSelected }: IndicatorProps) => <Text>{isSelected ? theme.selected('> ') : '  '}</Text>;
const Option = ({ isSelected, label }: ItemProps) => (
  <Text>{isSelected ? theme.selected(label) : label}</Text>
);

export function Menu({ title, input, options, cursor, onPick, ...size }: MenuProps) {
  const above = input === undefined ? [] : [input];
  const { width, height } = inside(size);
  const rows = height - above.length;
  const top = Math.max(0, cursor + 1 - rows);
  const items = options.slice(top, top + rows).map(({ label, hint = '' }, offset) => ({
    label: spread(visibleLine(label), hint, width - 2),
    value: top + offset,
  }));
  const status = options.length > rows ? `${cursor + 1}/${options.length}` : '';
  return (
    <Box>
      <Pane
        {...size}
        title={title}
        lines={options.length > 0 ? above : [...above, 'Nothing matches.']}
        status={status}
        isFocused
        onLineClick={(line) => items[line - above.length] && onPick(top + line - above.length)}
      />
      <Box position="absolute" marginLeft={2} marginTop={1 + above.length}>
        {/* The store moves the cursor: the component's own key handling loses keys that arrive in one chunk. */}
        <SelectInput
          key={`${cursor} ${items.length}`}
          items={items}
          initialIndex={cursor - top}
          isFocused={false}
          indicatorComponent={Indicator}
          itemComponent={Option}
        />
      </Box>
    </Box>
  );
}
