// When two rules with the same words are the same rule.

import { posix } from 'node:path';
import { isForbidding } from '../../lib/markdown/rules.ts';
import { keyOf } from '../../lib/markdown/tree.ts';
import type { Entry } from '../../model/lessons/entry.ts';
import { isRule, type Lesson } from '../../model/lessons/lesson.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';

/** The title of such a file names the project or the file. That of any other names a subject. */
const MAIN_FILE = /^(?:(?:AGENTS|CLAUDE|GEMINI)(?:\.\w+)?\.md|copilot-instructions\.md|\.\w+rules)$/;

export const isMainFile = (path: string): boolean => MAIN_FILE.test(posix.basename(path));

/** The headings that a rule may be said to stand under. */
function subjectsOf({ path, context }: Lesson, other: Lesson): string[] {
  const { title = '', headings = '' } = context ?? {};
  const withTitle = `${title} ${headings}`.trim();
  if (isMainFile(path)) return [headings];
  return isMainFile(other.path) ? [withTitle, headings] : [withTitle];
}

/** Whether two rules stand under the same headings and lead-in. */
export const standUnderSame = (a: Lesson, b: Lesson): boolean =>
  a.context?.leadIn === b.context?.leadIn &&
  isForbidding(a.headings) === isForbidding(b.headings) &&
  subjectsOf(a, b).some((subject) => subjectsOf(b, a).includes(subject));

/** Whether one tool gets both. A file that no tool loads counts for the one that it is written for. */
const shareReader = ({ loading: ours }: Lesson, { loading: theirs }: Lesson): boolean =>
  (ours?.meantFor ?? []).some((tool) => theirs?.meantFor.includes(tool));

/** Whether they apply to the same files. A mirror for another tool may do without the globs, as not all tools have them. */
function loadAlike(a: Lesson, b: Lesson): boolean {
  const [ours = '', theirs = ''] = [a.loading?.globs, b.loading?.globs];
  const isMirror = !shareReader(a, b) && (ours === '' || theirs === '');
  return a.loading?.folder === b.loading?.folder && (ours === theirs || isMirror);
}

/** Whether a text means what its words say, and gets no other sense from what it stands under. */
const standsAlone = (item: Knowledge): boolean =>
  item.kind !== 'lesson' || (!item.context?.leadIn && !item.context?.isStep && !isForbidding(item.headings));

/** A step, or a line such as "Tool: spawn", belongs to the lines around it, so one list may need it twice. */
const isPartOfSequence = ({ context, body }: Lesson): boolean =>
  context?.isStep === true || /^\W*\p{Lu}\p{Ll}+\W*: *\W*\S+$/u.test(body.trim());

/** A file without headings says nothing against those of another. */
const isBare = ({ context }: Lesson): boolean => context?.isBare === true;

const codeIn = ({ body }: Lesson): string => body.match(/```[\s\S]*?```|`[^`]+`/g)?.join() ?? '';

/** Words are compared whatever their case, but in code `Counter` is not `counter`. */
const differInCase = (a: Lesson, b: Lesson): boolean =>
  codeIn(a) !== codeIn(b) && codeIn(a).toLowerCase() === codeIn(b).toLowerCase();

/** For rules with the same words: whether those mean the same in both places, whoever loads them. */
export const sayTheSame = (a: Lesson, b: Lesson): boolean =>
  a.context?.links === b.context?.links &&
  (a.path !== b.path || a.context?.caption === b.context?.caption) &&
  !differInCase(a, b) &&
  (standUnderSame(a, b) || ([a, b].every(standsAlone) && [a, b].some(isBare)));

/** For items with the same words: whether they also have the same context. */
export function haveSameContext(a: Knowledge, b: Knowledge): boolean {
  if (a.kind === 'lesson' && b.kind === 'lesson' && isRule(a) && isRule(b))
    return (
      loadAlike(a, b) && (a.path !== b.path || a.id === b.id || !isPartOfSequence(a)) && sayTheSame(a, b)
    );
  return [a, b].every((item) => !isRule(item) || standsAlone(item));
}

/** Whether a rejected rule stood under other words than this rule does, so that its rejection says nothing of it. */
export function stoodElsewhere({ type, original }: Entry, item: Knowledge): boolean {
  const anchor = original?.share?.splices?.[0]?.taken;
  if (type !== 'rule' || !anchor?.version || item.kind !== 'lesson' || !item.context) return false;
  const frames = anchor.frames.map(keyOf).join(' ');
  const { title, headings, leadIn } = item.context;
  const withoutTitle = anchor.frames[0]?.level === 1 ? anchor.frames.slice(1).map(keyOf).join(' ') : frames;
  // A section that has moved to a file of its own is that file's title.
  return [
    [headings, leadIn],
    [title, headings, leadIn],
  ]
    .map((keys) => keys.filter(Boolean).join(' '))
    .every((own) => own !== frames && own !== withoutTitle);
}
