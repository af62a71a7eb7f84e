import { useMemo } from 'react';
import type { Size } from '../../components/Pane.tsx';
import { inside } from '../../components/Pane.tsx';
import type { Remark } from '../../src/app/state/state.ts';
import { wrap } from '../../src/lib/text/cells.ts';
import { visible, visibleLine } from '../../src/lib/text/safe-text.ts';
import { factLines, titleLines } from '../../src/rules/details/item-text.ts';
import { DetailPane } from './DetailPane.tsx';

export function RemarkDetail({ remark, ...size }: Size & { remark: Remark }) {
  const { width } = inside(size);
  const lines = useMemo(() => {
    const body = remark.body ? wrap(visible(remark.body.trimEnd()), width, { trim: !remark.isExact }) : [];
    return remark.facts
      ? [
          ...titleLines(remark.title, width),
          '',
          ...body,
          ...(body.length > 0 ? [''] : []),
          ...factLines(remark.facts, width),
        ]
      : body;
  }, [remark, width]);
  return (
    <DetailPane
      {...size}
      title={visibleLine(remark.heading ?? (remark.facts ? remark.id : remark.title))}
      lines={lines}
    />
  );
}
