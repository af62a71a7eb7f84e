import type { Size } from '../../components/Pane.tsx';
import { escapeRegex } from '../../src/lib/base/literal.ts';
import { unstyled } from '../../src/lib/text/cells.ts';
import { MASK } from '../../src/lib/text/secrets.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { count } from '../../src/lib/text/words.ts';
import { actionableAlertsOf } from '../../src/rules/alerts/alerts.ts';
import type { Knowledge } from '../../src/snapshot/snapshot.ts';
import { evidenceLines, textLines } from '../shared/item-lines.ts';
import { partsOf } from '../shared/item-parts.ts';
import type { TodoState } from './todo-lines.ts';

const MIN_TEXT_LINES = 3;
/** More neighbours than fit in this would bury the evidence on a tall screen. */
const MAX_CONTEXT_LINES = 9;

/** Of a long text that is proved wrong or holds a secret, the part around those words. Any other text must be read whole. */
function aroundProof(lines: readonly string[], { proofs = [] }: Knowledge, room: number): readonly string[] {
  const words = [MASK, ...proofs.map(({ text }) => text)];
  const at = lines.findIndex((line) => words.some((text) => unstyled(line).includes(text)));
  if (at < 0 || lines.length <= room) return lines;
  const from = Math.max(0, Math.min(at - Math.floor((room - 1) / 2), lines.length - room + 1));
  const shown = lines.slice(from, from + room - 1);
  return [...shown, theme.muted(`(${count(shown.length)} of its ${count(lines.length)} lines; t shows all)`)];
}

/** Underlines the words that are proved wrong, where a line has them whole. */
function withFalseWords(line: string, { proofs = [] }: Knowledge): string {
  const words = proofs.map(({ text }) => text).filter((text) => /[a-z]{2}/i.test(text));
  if (words.length === 0) return line;
  return line.replace(new RegExp(`(?:${words.map(escapeRegex).join('|')})(?!\\w)`, 'g'), (found) =>
    theme.link(found),
  );
}

/** A rule or a lesson with its evidence, and `change` below. The text gives way, so that all three are in view. */
export function knowledgeLines(
  item: Knowledge,
  change: readonly string[],
  state: TodoState,
  { width, height }: Size,
): string[] {
  const parts = partsOf(item, state, width);
  // Its score and its neighbours help to judge a new text. Beside an alert, they would only distract.
  const beside = actionableAlertsOf(item, state).length > 0 ? { neighbours: [], scorecard: null } : {};
  const below = [...evidenceLines(item, { ...parts, ...beside }, state, width), ...change];
  const room = Math.max(MIN_TEXT_LINES, height - below.length);
  const body = aroundProof(parts.body, item, Math.min(room, 2 * MAX_CONTEXT_LINES)).map((line) =>
    withFalseWords(line, item),
  );
  const context = Math.min(height - below.length, MAX_CONTEXT_LINES);
  // The pane's title names the heading.
  const text = textLines(item, { ...parts, body }, state, { width, room: context, hasHeading: false });
  // Below a long text, the reason for showing it and the change would be out of view.
  return text.length + Math.min(below.length, height / 2) > height
    ? [...below.slice(below[0] ? 0 : 1), '', ...text]
    : [...text, ...below];
}
