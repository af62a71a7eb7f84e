import type { Size } from '../components/Pane.tsx';
import { detectorFaults } from '../src/constraints/detector.ts';
import type { Constraint } from '../src/model/constraint.ts';
import { theme } from '../src/text/theme.ts';
import { visibleLine } from '../src/text/visible.ts';
import { Browser } from './Browser.tsx';
import { ItemDetail } from './ItemDetail.tsx';

function kindOf({ detector }: Constraint): string {
  if (detector?.kind === 'content_pattern')
    return detector.mode === 'must_not_contain' ? 'forbids' : 'requires';
  if (detector?.kind === 'paired_files') return 'pairs';
  return detector?.kind === 'restricted_command' ? 'runs' : 'unknown';
}

const rowOf = (constraint: Constraint) => ({
  main: `${theme.muted(kindOf(constraint).padEnd(8))}  ${visibleLine(constraint.title.slice(0, 300))}`,
  aside: detectorFaults(constraint).length > 0 ? theme.danger('invalid') : '',
});

export function ConstraintsScreen(size: Size) {
  return (
    <Browser<Constraint>
      {...size}
      textOf={rowOf}
      detail={(item, room) => <ItemDetail item={item} {...room} />}
    />
  );
}
