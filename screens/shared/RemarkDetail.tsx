import { useMemo } from 'react';
import { inside, type Size } from '../../components/Pane.tsx';
import type { AnyTextRow } from '../../src/app/state/rows.ts';
import { withStyledCode } from '../../src/lib/markdown/code-spans.ts';
import { hang, wrap, wrapHanging } from '../../src/lib/text/cells.ts';
import { visible, visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { firstFew } from '../../src/lib/text/words.ts';
import { describeLocation } from '../../src/rules/details/evidence.ts';
import { factLines, titleLines } from '../../src/rules/details/item-text.ts';
import type { Item } from '../../src/snapshot/snapshot.ts';
import { DetailPane } from './DetailPane.tsx';

const MAX_LISTED = 100;

function bulletOf(item: Item, width: number): string {
  const title = withStyledCode(visibleLine(item.title.slice(0, 300)));
  const text = `${title}  ${theme.muted(visibleLine(describeLocation(item)))}`;
  return hang(theme.muted('• '), wrap(text, width - 2)).join('\n');
}

export function remarkLines(remark: AnyTextRow, width: number): string[] {
  const text = visible(remark.body.trimEnd());
  const wrapped = () =>
    remark.isExact ? wrap(text, width, { trim: false }) : wrapHanging(withStyledCode(text), width);
  const body = text ? wrapped() : [];
  const intro = body.length > 0 ? [...body, ''] : [];
  if (remark.items?.length) {
    const bullets = firstFew(remark.items, MAX_LISTED, (item) => bulletOf(item, width));
    return [...intro, ...bullets].flatMap((line) => line.split('\n'));
  }
  return remark.facts
    ? [...titleLines(remark.title, width), '', ...intro, ...factLines(remark.facts, width)]
    : body;
}

export function RemarkDetail({ remark, ...size }: Size & { remark: AnyTextRow }) {
  const { width } = inside(size);
  const lines = useMemo(() => remarkLines(remark, width), [remark, width]);
  const title = remark.heading ?? ((remark.facts && remark.aside) || remark.title);
  return <DetailPane {...size} title={visibleLine(title)} lines={lines} />;
}
