import { Box } from 'ink';
import { heightFor, inside, Pane, type Size } from '../../components/Pane.tsx';
import { inputLine } from '../../components/status-lines.ts';
import { tabsLine } from '../../components/tabs.ts';
import type { DialogOf } from '../../src/app/state/dialog.ts';
import { withStyledCode } from '../../src/lib/markdown/code-spans.ts';
import { fit, wrap } from '../../src/lib/text/cells.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { type Style, theme } from '../../src/lib/text/theme.ts';
import { checkOf, fieldsOf, formFaults } from '../../src/rules/constraints/form.ts';
import { bodyLines } from '../../src/rules/details/item-text.ts';
import { checkWarnings, describeDetector, describeScope } from '../../src/rules/detectors/detector.ts';
import { kindNamed } from '../../src/rules/detectors/detector-kinds.ts';
import { useFields } from '../shared/session-context.ts';
import { trialPaneLines } from '../shared/trial-lines.ts';

const LABEL_CELLS = 14;
const MIN_LESSON_ROWS = 3;
/** The border, and the least that the check and its trial need. */
const ROWS_BESIDE_FIELDS = 6;

const inOneLine = (list: string): string => list.replaceAll('\n', ' ↵ ');

/** Lays the lesson out beside the form, or above it in a narrow window. */
function spaceFor(
  { width, height }: Size,
  hasLesson: boolean,
  fields: number,
): { form: Size; lesson: Size | null } {
  const beside = Math.floor(width * 0.36);
  const above = Math.min(
    Math.max(MIN_LESSON_ROWS, height - fields - ROWS_BESIDE_FIELDS),
    Math.floor(height / 3),
  );
  if (hasLesson && width >= 120)
    return { form: { width: width - beside, height }, lesson: { width: beside, height } };
  if (hasLesson && height - above > fields + 4)
    return { form: { width, height: height - above }, lesson: { width, height: above } };
  return { form: { width, height }, lesson: null };
}

export function CheckFormPane({
  dialog: { form, field, line, edits, source },
  title,
  ...size
}: Size & { title: string; dialog: DialogOf<'check'> }) {
  const state = useFields('snapshot', 'trial', 'now');
  const space = spaceFor(size, source !== undefined, fieldsOf(form).length);
  const { width, height } = inside(space.form);
  const rows = fieldsOf(form).map(({ key: name, label: words, hint, choices }) => {
    const label = fit(`${name === field ? '>' : ' '} ${words}`, LABEL_CELLS);
    const value = choices
      ? tabsLine(choices.map((choice) => ({ label: choice, isActive: choice === form[name] })))
      : name === field
        ? inputLine({ before: inOneLine(line.before), after: inOneLine(line.after) }, width - LABEL_CELLS)
        : visibleLine(inOneLine(form[name]));
    const placeholder = form[name] === '' ? theme.muted(`(${hint})`) : '';
    return (name === field ? theme.key(label) : label) + value + placeholder;
  });
  const styled = (text: string, style: Style) =>
    wrap(withStyledCode(visibleLine(text)), width).map((part) => style(part));
  function validationLines(): string[] {
    const [first] = kindNamed(form.kind).fields;
    if (form[first.key] === '')
      return styled(`Type ${first.hint}. What it would catch shows here as you type.`, theme.plain);
    const faults = formFaults(form);
    if (faults.length > 0) return styled(`Not valid yet: ${faults.join('; ')}.`, theme.danger);
    const check = checkOf(form);
    const duplicates = state.snapshot.constraints
      .filter(
        ({ id, detector }) =>
          id !== edits && detector?.pattern && detector.pattern === check.detector?.pattern,
      )
      .map(({ id, status }) => `${id} (${status}) looks for the same`);
    return [
      ...styled(`✓ ${describeDetector(check.detector)} ${describeScope(check)}`, theme.plain),
      ...[...checkWarnings(check), ...duplicates].flatMap((text) =>
        styled(`Caution: ${text}.`, theme.warning),
      ),
    ];
  }
  const top = [...rows, ...(height > rows.length + 4 ? [''] : []), ...validationLines()];
  const maxCases = Math.max(0, Math.floor((height - top.length - 4) / 2));
  const lines = [...top, ...trialPaneLines(state, width, maxCases)];
  const lesson = source && space.lesson ? bodyLines(source, inside(space.lesson).width) : [];
  return (
    <Box flexDirection={space.form.width < size.width ? 'row' : 'column'}>
      {space.lesson && (
        <Pane
          {...space.lesson}
          height={heightFor(lesson.length, space.lesson.height)}
          title="The lesson"
          lines={lesson}
        />
      )}
      <Pane
        {...space.form}
        height={heightFor(lines.length, space.form.height)}
        title={title}
        lines={lines}
        isFocused
      />
    </Box>
  );
}
