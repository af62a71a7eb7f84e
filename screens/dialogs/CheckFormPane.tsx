import { inside, Pane, type Size } from '../../components/Pane.tsx';
import { inputLine } from '../../components/status-lines.ts';
import { tabsLine } from '../../components/tabs.ts';
import type { Dialog } from '../../src/app/state/state.ts';
import { fit, wrap } from '../../src/lib/text/cells.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { type Style, theme } from '../../src/lib/text/theme.ts';
import { describeDetector, describeScope, globCautions } from '../../src/rules/constraints/detector.ts';
import { DETECTOR_KINDS } from '../../src/rules/constraints/detector-kinds.ts';
import { checkOf, fieldsOf, formFaults } from '../../src/rules/constraints/form.ts';
import { useSelected } from '../shared/session-context.ts';
import { trialPaneLines } from '../shared/trial-lines.ts';

const LABEL_CELLS = 14;

export function CheckFormPane({
  dialog: { form, field, line, edits },
  title,
  ...size
}: Size & { title: string; dialog: Extract<Dialog, { kind: 'check' }> }) {
  const state = useSelected(({ snapshot, trial }) => ({ snapshot, trial }));
  const { width, height } = inside(size);
  const rows = fieldsOf(form).map(({ key: name, label: words, hint }) => {
    const label = fit(`${name === field ? '>' : ' '} ${words}`, LABEL_CELLS);
    const value =
      name === 'kind'
        ? tabsLine(DETECTOR_KINDS.map(({ name: kind }) => ({ label: kind, isActive: kind === form.kind })))
        : name === field
          ? inputLine(line, width - LABEL_CELLS)
          : visibleLine(form[name]);
    return (
      (name === field ? theme.key(label) : label) +
      value +
      (form[name] === '' ? theme.muted(`(${hint})`) : '')
    );
  });
  const check = checkOf(form);
  const faults = formFaults(form);
  const twins = state.snapshot.constraints.filter(
    ({ id, detector }) => id !== edits && detector?.pattern && detector.pattern === check.detector?.pattern,
  );
  const said = (text: string, style: Style) => wrap(visibleLine(text), width).map((part) => style(part));
  const verdict = [
    ...(faults.length > 0
      ? said(`Not valid yet: ${faults.join('; ')}.`, theme.danger)
      : said(`✓ ${describeDetector(check.detector)} ${describeScope(check)}`, theme.plain)),
    ...(faults.length > 0
      ? []
      : [...globCautions(check), ...twins.map(({ id, status }) => `${id} (${status}) looks for the same`)]
    ).flatMap((caution) => said(`Caution: ${caution}.`, theme.warning)),
  ];
  const top = [...rows, ...(height > rows.length + 3 ? [''] : []), ...verdict];
  const lines = [
    ...top,
    ...trialPaneLines(state, width, Math.max(0, Math.floor((height - top.length - 4) / 2))),
  ];
  return <Pane {...size} title={title} lines={lines} isFocused />;
}
