import { Box, Text } from 'ink';
import SelectInput, { type IndicatorProps, type ItemProps } from 'ink-select-input';
import { withStyledCode } from '../src/lib/markdown/code-spans.ts';
import { spread } from '../src/lib/text/cells.ts';
import { visibleLine } from '../src/lib/text/safe-text.ts';
import { theme } from '../src/lib/text/theme.ts';
import { inside, Pane, type Size } from './Pane.tsx';

interface MenuProps extends Size {
  title: string;
  options: readonly { label: string; hint?: string }[];
  cursor: number;
  /** Lines under the options, about the one at the cursor. */
  preview?: readonly string[];
  onHighlight(option: number): void;
  onSelect(option: number): void;
}

const Indicator = ({ isSelected }: IndicatorProps) => <Text>{isSelected ? theme.selected('> ') : '  '}</Text>;
const Option = ({ isSelected, label }: ItemProps) => (
  <Text>{isSelected ? theme.selected(label) : label}</Text>
);

/** ink-select-input handles the arrows, j, k, Enter and the digits. A click only moves the cursor. */
export function Menu({ title, options, cursor, preview = [], onHighlight, onSelect, ...size }: MenuProps) {
  const { width, height } = inside(size);
  // SelectInput's `limit` rotates the options, so digits would not match their labels. Scroll it from outside.
  const top = Math.max(0, cursor + 1 - height);
  const items = options.map(({ label, hint = '' }, index) => ({
    label: spread(withStyledCode(visibleLine(`${index < 9 ? index + 1 : ' '} ${label}`)), hint, width - 2),
    value: index,
  }));
  return (
    <Box>
      <Pane
        {...size}
        title={title}
        lines={preview.length > 0 ? [...options.map(() => ''), '', ...preview] : []}
        status={options.length > height ? `${cursor + 1}/${options.length}` : ''}
        isFocused
        onLineClick={(line) => top + line < options.length && onHighlight(top + line)}
      />
      <Box
        position="absolute"
        marginLeft={2}
        marginTop={1}
        height={height}
        overflowY="hidden"
        flexDirection="column"
      >
        <Box marginTop={-top} flexShrink={0}>
          {/* SelectInput reads the cursor only on mount, but the mouse, g and G move it too. */}
          <SelectInput
            key={`${title} ${cursor}`}
            items={items}
            initialIndex={cursor}
            indicatorComponent={Indicator}
            itemComponent={Option}
            onHighlight={({ value }) => onHighlight(value)}
            onSelect={({ value }) => onSelect(value)}
          />
        </Box>
      </Box>
    </Box>
  );
}
