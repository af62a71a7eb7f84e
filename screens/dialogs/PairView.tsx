import { diffWordsWithSpace } from 'diff';
import { Box } from 'ink';
import { useMemo } from 'react';
import { Lines } from '../../components/Lines.tsx';
import type { Size } from '../../components/Pane.tsx';
import { ScrollPane } from '../../components/ScrollPane.tsx';
import type { DialogOf } from '../../src/app/state/dialog.ts';
import { fit, wrap } from '../../src/lib/text/cells.ts';
import { visible, visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { ago, joinParts, plural, score } from '../../src/lib/text/words.ts';
import { describeLocation } from '../../src/rules/details/evidence.ts';
import { profileOf, wordsOf } from '../../src/rules/relations/profile.ts';
import { useSelected } from '../shared/session-context.ts';

interface PairProps extends Size {
  dialog: DialogOf<'pair'>;
  onOverscroll(limit: number): void;
}

const MAX_CHARS = 6000;
/** Control characters, which `visible` text never contains. */
const [OPEN, CLOSE] = ['\u0001', '\u0002'];
const BETWEEN_MARKS = new RegExp(`${CLOSE}( *)${OPEN}`, 'g');
const MARKED = new RegExp(`${OPEN}(.*?)${CLOSE}`, 'g');

/** Returns both texts, each with brackets around the words that the other lacks. */
function highlightDiff(texts: readonly string[]): string[] {
  const [left = '', right = ''] = texts.map((text) =>
    visible(text)
      .slice(0, MAX_CHARS)
      .replace(/^\*\*(.{1,30}?)\*\*/gm, '$1'),
  );
  const changes = diffWordsWithSpace(left, right, { ignoreCase: true, maxEditLength: 400 });
  const shared = (changes ?? [])
    .filter(({ added, removed }) => !added && !removed)
    .map(({ value }) => value)
    .join('');
  // If the texts share little, nearly every word would be highlighted.
  if (!changes || 2 * shared.length < Math.min(left.length, right.length)) return [left, right];
  return (['added', 'removed'] as const).map((otherSide) =>
    changes
      .filter((change) => !change[otherSide])
      .map(({ added, removed, value }) =>
        added || removed ? value.replace(/\S+/g, `${OPEN}$&${CLOSE}`) : value,
      )
      .join('')
      .replace(BETWEEN_MARKS, '$1')
      .replace(MARKED, (_, run) => theme.changed(`[${run}]`)),
  );
}

export function PairView({ dialog, onOverscroll, width, height }: PairProps) {
  const { sides, heading: title, scroll } = dialog;
  const now = useSelected((state) => state.now);
  const texts = useMemo(() => highlightDiff(sides.map(({ item }) => wordsOf(profileOf(item)))), [sides]);
  const heading = wrap(visibleLine(title), width - 2)
    .slice(0, 2)
    .map((line) => fit(` ${theme.strong(line)}`, width));
  const widths = [Math.floor(width / 2), Math.ceil(width / 2)];
  const columns = sides.map(({ item, copies, others = [] }, side) => {
    const room = (widths[side] ?? 0) - 4;
    const about = joinParts([
      item.status,
      item.tier && `${item.tier} ${score(item.score ?? 0)}`,
      item.date !== null && ago(item.date, now),
      copies > 1 && `with ${plural(copies - 1, 'copy', 'copies')}`,
    ]);
    const below = others.flatMap((other) => [
      '',
      ...wrap(theme.muted(`── ${visibleLine(describeLocation(other))}`), room),
      ...wrap(visible(wordsOf(profileOf(other))).slice(0, MAX_CHARS), room),
    ]);
    return [...wrap(theme.muted(about), room), '', ...wrap(texts[side] ?? '', room), ...below];
  });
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
            height={height - heading.length}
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
