import { bar } from '../../components/charts.ts';
import { inside, type Size } from '../../components/Pane.tsx';
import type { LoadedRow } from '../../src/app/state/rows.ts';
import { withStyledCode } from '../../src/lib/markdown/code-spans.ts';
import { spread, wrap } from '../../src/lib/text/cells.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { count } from '../../src/lib/text/words.ts';
import { fileOutline, mostCostlyFirst, partsOf, titleOf } from '../../src/rules/outline/sections.ts';
import { DetailPane } from './DetailPane.tsx';
import { RemarkDetail } from './RemarkDetail.tsx';
import { useSelected } from './session-context.ts';

const BAR_CELLS = 12;
const MAX_WIDTH = 80;

/** A loaded instruction file by its sections, the most costly first. Any other row lists its items. */
export function LoadedDetail({ row, ...size }: Size & { row: LoadedRow }) {
  const outline = useSelected(({ snapshot }) => fileOutline(snapshot, row.items[0]?.path ?? ''));
  const sections = outline && row.tokens !== null ? partsOf(outline).toSorted(mostCostlyFirst) : [];
  const most = sections[0]?.tokens;
  if (!most || sections.length < 2) return <RemarkDetail remark={row} {...size} />;
  const { width } = inside(size);
  const lines = sections.map((section) =>
    spread(
      withStyledCode(visibleLine(titleOf(section))),
      `${bar(section.tokens / most, BAR_CELLS)} ${count(section.tokens).padStart(6)}`,
      Math.min(width, MAX_WIDTH),
    ),
  );
  return (
    <DetailPane
      {...size}
      title={visibleLine(row.title)}
      lines={[...wrap(visibleLine(row.body), width), '', ...lines]}
    />
  );
}
