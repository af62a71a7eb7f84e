import type { Size } from '../components/Pane.tsx';
import { detectorFaults } from '../src/constraints/detector.ts';
import { kindOf } from '../src/constraints/form.ts';
import { overdueBy } from '../src/constraints/lifecycle.ts';
import type { Constraint } from '../src/model/constraint.ts';
import type { Remark, State } from '../src/store/state.ts';
import { theme } from '../src/text/theme.ts';
import { visibleLine } from '../src/text/visible.ts';
import { excerpt } from '../src/text/words.ts';
import { Browser } from './Browser.tsx';
import { detailOf } from './ItemDetail.tsx';

const VERBS = { forbid: 'forbids', require: 'requires', pair: 'pairs', command: 'runs' };

function rowOf(row: Constraint | Remark, { snapshot, now }: State) {
  const title = visibleLine(row.title.slice(0, 300));
  if (row.kind === 'remark') return { main: title, aside: theme.muted(row.aside) };
  if (detectorFaults(row).length > 0) return { main: title, aside: theme.danger('invalid') };
  if (overdueBy(snapshot, row, now) !== null) return { main: title, aside: theme.warning('review') };
  const object = kindOf(row) === 'command' ? row.detector?.command : row.detector?.pattern;
  return {
    main: title,
    aside: theme.muted(`${VERBS[kindOf(row)]} ${visibleLine(excerpt(object ?? '', 11))}`),
  };
}

export function ConstraintsScreen(size: Size) {
  return <Browser<Constraint | Remark> {...size} textOf={rowOf} detail={detailOf} />;
}
