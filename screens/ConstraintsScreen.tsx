import type { Size } from '../components/Pane.tsx';
import type { InfoRow } from '../src/app/state/rows.ts';
import type { State } from '../src/app/state/state.ts';
import { CONSTRAINTS_SCREEN } from '../src/app/tabs/constraints.ts';
import { visibleLine } from '../src/lib/text/safe-text.ts';
import { theme } from '../src/lib/text/theme.ts';
import { count, excerpt, joinParts, plural } from '../src/lib/text/words.ts';
import type { Check } from '../src/model/constraints/check.ts';
import type { Constraint } from '../src/model/constraints/constraint.ts';
import { timesBroken } from '../src/rules/constraints/breaks.ts';
import { overdueBy } from '../src/rules/constraints/lifecycle.ts';
import type { SuggestedDraft } from '../src/rules/constraints/suggested-drafts.ts';
import { detectorFaults } from '../src/rules/detectors/detector.ts';
import { type DetectorKind, detectorKindOf } from '../src/rules/detectors/detector-kinds.ts';
import { trackRecordOf } from '../src/rules/detectors/stops.ts';
import { Browser } from './shared/Browser.tsx';
import { DraftDetail } from './shared/DraftDetail.tsx';
import { detailOf } from './shared/ItemDetail.tsx';

const SUBJECTS: Partial<Record<string, string>> = {
  forbid: 'code',
  'forbid-command': 'command',
  protect: 'files',
};

function describeTarget({ detector }: Check): string {
  const { verb, fields } = detectorKindOf(detector) as DetectorKind;
  const [first = ''] = detector?.[fields[0].key].split('\n') ?? [];
  return theme.muted(`${verb} ${visibleLine(excerpt(first, 16))}`);
}

function rowOf(row: Constraint | SuggestedDraft | InfoRow, { snapshot, now }: State) {
  const title = visibleLine(row.title.slice(0, 300));
  if (row.kind === 'remark') return { main: title, aside: theme.muted(row.aside) };
  if (row.kind === 'draft') {
    const times = timesBroken(snapshot, row);
    return {
      main: title,
      aside:
        times > 0 ? theme.warning(`broken ${count(times)}×`) : theme.muted(SUBJECTS[row.form.kind] ?? ''),
    };
  }
  if (detectorFaults(row).length > 0) return { main: title, aside: theme.danger('invalid') };
  if (overdueBy(snapshot, row, now) !== null) return { main: title, aside: theme.warning('review') };
  const { edits, commands, checks, waived } = trackRecordOf(snapshot, row);
  const record = joinParts([
    edits + commands + checks > 0 && plural(edits + commands + checks, 'stop'),
    waived > 0 && `${waived} waived`,
  ]);
  if (row.status === 'active' && record) return { main: title, aside: theme.muted(record) };
  return { main: title, aside: describeTarget(row) };
}

export function ConstraintsScreen(size: Size) {
  return (
    <Browser
      screen={CONSTRAINTS_SCREEN}
      {...size}
      textOf={rowOf}
      detail={(row, room) =>
        row.kind === 'draft' ? <DraftDetail draft={row} {...room} /> : detailOf(row, room)
      }
    />
  );
}
