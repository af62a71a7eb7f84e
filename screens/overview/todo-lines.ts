// A todo as lines: the text in its place, the evidence, and the change that `y` would make.

import { diffLines } from '../../components/diff-lines.ts';
import type { Size } from '../../components/Pane.tsx';
import type { Comparison, LostRules, SuggestedMove, Todo } from '../../src/app/state/rows.ts';
import type { State } from '../../src/app/state/state.ts';
import { groupsOf } from '../../src/lib/base/groups.ts';
import { withStyledCode } from '../../src/lib/markdown/code-spans.ts';
import { renderMarkdown } from '../../src/lib/markdown/render.ts';
import { fit, hang, truncateStart, wrap, wrapHanging } from '../../src/lib/text/cells.ts';
import { visible, visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { capitalize, count, plural, quote } from '../../src/lib/text/words.ts';
import { describeLocation, describePlace } from '../../src/rules/details/evidence.ts';
import { facts } from '../../src/rules/details/fact.ts';
import { bodyLines, factLines, sectionLines, titleLines } from '../../src/rules/details/item-text.ts';
import { describeWhen } from '../../src/rules/grounding/evidence.ts';
import { proposalLines } from '../../src/rules/proposals/proposal-text.ts';
import { sideOf } from '../../src/rules/review/supersession.ts';
import { draftLines } from '../shared/DraftDetail.tsx';
import { afterABlank, fullLines } from '../shared/item-lines.ts';
import { partsOf } from '../shared/item-parts.ts';
import { pairColumns } from '../shared/pair-columns.ts';
import { remarkLines } from '../shared/RemarkDetail.tsx';
import { suggestionLines, suggestionTitle } from '../shared/SuggestionDetail.tsx';
import { knowledgeLines } from './knowledge-lines.ts';

export type TodoState = Pick<State, 'snapshot' | 'analysis' | 'now' | 'revealed' | 'trial' | 'isZoomed'>;

type Preview = NonNullable<State['preview']>;

const paragraph = (text: string, width: number) => wrap(withStyledCode(visible(text)), width);

/** `context` is the number of unchanged lines around each change. */
function changeLines({ files, effects, warnings }: Preview, width: number, context: number): string[] {
  return [
    ...afterABlank(effects.flatMap((effect) => wrapHanging(withStyledCode(visible(effect)), width))),
    ...files.flatMap(({ path, before, after }) => {
      const verb = before === null ? 'creates' : after === null ? 'removes' : 'changes';
      return sectionLines(
        visibleLine(`y ${verb} ${path}`),
        diffLines(before ?? '', after ?? '', width, context),
        width,
      );
    }),
    ...afterABlank(
      warnings.flatMap((warning) => hang(`${theme.warning('!')} `, paragraph(warning, width - 2))),
    ),
  ];
}

function comparisonLines(
  { items: [first, second, ...others] }: Comparison,
  { analysis, now }: TodoState,
  width: number,
): string[] {
  const copiesOf = (item: typeof first) => (analysis ? sideOf(analysis, item).length : 1);
  const half = Math.floor((width - 3) / 2);
  const sides = [
    { item: first, copies: copiesOf(first) },
    { item: second, copies: copiesOf(second), others },
  ];
  const [left = [], right = []] = pairColumns(sides, half, now).map((lines, side) => [
    theme.code(truncateStart(visibleLine(describeLocation(side === 0 ? first : second)), half)),
    ...lines,
  ]);
  return Array.from(
    { length: Math.max(left.length, right.length) },
    (_, row) => `${fit(left[row] ?? '', half)} ${theme.muted('│')} ${right[row] ?? ''}`,
  );
}

function moveLines(
  { move, host, destination }: SuggestedMove,
  change: readonly string[],
  width: number,
): string[] {
  const about = facts({
    now: `${plural(move.rules.length, 'rule')}, which ${host.label} reads in every conversation`,
    'moves to': destination,
    leaves: move.pointer,
    saves: `about ${count(move.tokens)} tokens each time. Nothing is deleted or reworded`,
  });
  const text = renderMarkdown(move.rules.map(({ file }) => file.text).join('\n\n'), width);
  return [...factLines(about, width), ...change, ...sectionLines('What moves', text, width)];
}

/** Each commit is named once, above the rules that it removed. */
const lossLines = ({ removals }: LostRules, width: number): string[] =>
  [...groupsOf(removals, ({ commit }) => describeWhen(commit))].flatMap(([when, ofCommit], at) => [
    ...(at > 0 ? [''] : []),
    ...paragraph(`Removed${when}`, width),
    ...ofCommit.flatMap(({ rule }, index) => {
      const heading = rule.headings?.at(-1);
      const isNamed = !heading || heading === ofCommit[index - 1]?.rule.headings?.at(-1);
      return [
        ...(isNamed ? [] : [theme.muted(visibleLine(`under ${quote(heading)}`))]),
        ...hang(`${theme.danger('-')} `, bodyLines(rule, width - 2)),
      ];
    }),
  ]);

export function todoTitle({ subject }: Todo, { snapshot }: TodoState): string {
  switch (subject.kind) {
    case 'entry':
    case 'lesson':
    case 'constraint':
      return visibleLine(describePlace(subject));
    case 'draft':
      return visibleLine(describePlace(subject.source));
    case 'suggestion':
      return suggestionTitle(subject, snapshot);
    case 'proposal':
      return visibleLine(`${subject.by} proposes to ${subject.change}`);
    case 'move':
      return visibleLine(`${subject.move.path} › ${subject.title}`);
    case 'decision':
      return visibleLine(`Decided by ${subject.reviewer}`);
    case 'problem':
      return visibleLine(subject.path);
    default:
      return subject.kind === 'remark' ? 'Finding' : visibleLine(subject.title);
  }
}

export function todoLines(todo: Todo, preview: Preview | null, state: TodoState, size: Size): string[] {
  const { subject, advice } = todo;
  const { width } = size;
  // A rule is shown among its neighbours already, so its diff needs none.
  const change = preview ? changeLines(preview, width, subject.kind === 'lesson' ? 0 : 1) : [];
  switch (subject.kind) {
    case 'entry':
    case 'lesson': {
      const former = preview?.former;
      const edit =
        former && subject.kind === 'lesson'
          ? diffLines(former.rule.file.text, subject.file.text, width, 0)
          : [];
      const below = [
        ...(advice ? paragraph(advice, width) : []),
        ...sectionLines(visibleLine(`It was changed${describeWhen(former?.commit ?? null)}`), edit, width),
        ...change,
      ];
      return knowledgeLines(subject, below, state, size);
    }
    case 'constraint':
      return [
        ...(change.length > 0 ? [...change.slice(1), ''] : advice ? [...paragraph(advice, width), ''] : []),
        ...fullLines(subject, partsOf(subject, state, width), state, width, []),
      ];
    case 'draft':
      return [...bodyLines(subject.source, width), '', ...draftLines(subject, state, width), ...change];
    case 'suggestion': {
      const {
        text,
        exchanges: [first = [], ...others],
      } = suggestionLines(subject, state, width);
      // What `y` writes must be in view, even if the evidence then is not.
      const fits = text.length + first.length + change.length <= size.height;
      return [...text, ...(fits ? [...first, ...change] : [...change, ...first]), ...others.flat()];
    }
    case 'proposal':
      return proposalLines(state.snapshot, subject, width);
    case 'comparison':
      return [
        ...(subject.conflict ? [...paragraph(capitalize(subject.conflict.reason), width), ''] : []),
        ...comparisonLines(subject, state, width),
      ];
    case 'move':
      return moveLines(subject, change, width);
    case 'lost':
      return [...lossLines(subject, width), ...change];
    case 'decision':
      return [
        ...titleLines(subject.summary, width),
        ...subject.subjects.flatMap(({ title }) => paragraph(`• ${title}`, width)),
      ];
    case 'problem':
      return paragraph(`${subject.path} ${subject.message}`, width);
    case 'remark':
      return remarkLines(subject, width);
    default:
      return [...paragraph(subject.body, width), ...change];
  }
}
