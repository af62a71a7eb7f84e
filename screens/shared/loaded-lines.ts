// The files that a host loads, as rows with bars.

import { bar } from '../../components/charts.ts';
import type { RowText } from '../../components/row-lines.ts';
import type { LoadedRow } from '../../src/app/state/rows.ts';
import { truncateStart } from '../../src/lib/text/cells.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { count } from '../../src/lib/text/words.ts';

export const describeStartSize = ({ label, tokens }: { label: string; tokens: number }): string =>
  `${label} starts with ${tokens > 0 ? `about ${count(tokens)} tokens` : 'nothing'}`;

export function loadedRow(row: LoadedRow, all: readonly LoadedRow[], width: number): RowText {
  const { title, tokens, aside, isForeign, isDeferred } = row;
  const isFine = isForeign || isDeferred;
  if (tokens === null)
    return {
      mark: isFine ? ' ' : theme.warning('!'),
      main: (isFine ? theme.muted : theme.plain)(visibleLine(title)),
      aside: '',
    };
  const cells = Math.floor(width / 5);
  const max = Math.max(1, ...all.map((other) => other.tokens ?? 0));
  const figures = `${count(tokens).padStart(6)} ${theme.muted(aside.padStart(10))}`;
  return {
    main: truncateStart(visibleLine(title), width - cells - 22),
    aside: `${bar(tokens / max, cells)} ${figures}`,
  };
}
