// Detects items that repeat or contradict what the agent already has.

import { memoize, memoizeRecent } from '../../lib/base/memo.ts';
import { withoutEmphasis } from '../../lib/markdown/inline.ts';
import { textIn } from '../../lib/markdown/parse.ts';
import { isForbidding, splitRules } from '../../lib/markdown/rules.ts';
import { parseTree } from '../../lib/markdown/tree.ts';
import { hashOfBareText } from '../../model/lessons/essence.ts';
import { CONFIDENCES } from '../../model/vocabulary.ts';
import type { Source } from '../../snapshot/snapshot.ts';
import { nodeOnLine } from '../../stores/markdown/anchors.ts';
import { conflictBetween } from '../relations/likeness.ts';
import { profileOf } from '../relations/profile.ts';
import { textOf } from '../retrieval/passages.ts';
import { similarity } from '../search/similarity.ts';
import { renderWhole } from './rendering.ts';

/** Boilerplate in rules compiled from findings. It would make any two short rules look alike. */
const BOILERPLATE =
  /^(?:# (?:Planning Rule|Pre-Mortem Check):|- Source:.*|- \w+:|Prevent this known failure mode:)/gm;

const findingIdOf = (source: Source): string => (source.kind === 'document' ? source.fields.finding_id : '');

/** Bypasses the index, which would load every profile when only a few are compared. */
const freshProfileOf = memoize((source: Source) =>
  profileOf({
    body: findingIdOf(source) ? source.body.replace(BOILERPLATE, '') : source.body,
    headings: source.kind === 'lesson' ? source.headings : undefined,
  }),
);

const isDraftedFrom = (finding: Source, lesson: Source): boolean =>
  finding.kind === 'document' && finding.fields.source_lesson === lesson.id;

export function isCopyOf(source: Source, other: Source): boolean {
  const [ours, theirs] = [freshProfileOf(source), freshProfileOf(other)];
  if (source.body === '' || other.body === '') return source.title === other.title;
  if (ours.copyKey === theirs.copyKey) return true;
  if (isDraftedFrom(source, other) || isDraftedFrom(other, source)) return textOf(source) === textOf(other);
  const finding = findingIdOf(source);
  if (!finding || (other.id !== `findings/${finding}` && findingIdOf(other) !== finding)) return false;
  // A person may have changed one word of a rule, so every line must match exactly.
  const text = onOneLine(other.body);
  return ours.body.split('\n').every((line) => text.includes(onOneLine(line)));
}

export const onOneLine = (text: string): string => text.replace(/^> /gm, '').replace(/\s+/g, ' ').trim();

/** The words of each rule in a text, a line each. A rule that gets its sense from its context is an empty line. */
const ruleLinesOf = (text: string): string => {
  const tree = parseTree(text);
  const { markdown } = tree;
  const lines = splitRules(markdown).map((rule) => {
    const node = nodeOnLine(tree, rule.start + 1);
    const isPlain =
      node?.kind !== 'step' &&
      !['text', 'element'].includes(node?.parent?.kind ?? '') &&
      !isForbidding(rule.headings);
    return isPlain ? hashOfBareText(withoutEmphasis(textIn(markdown, rule))) : '';
  });
  return `\n${lines.join('\n')}\n`;
};

const lettersOf = memoizeRecent((text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ''), 4);
const oneLineOf = memoizeRecent(onOneLine, 4);
const ruleLinesIn = memoizeRecent(ruleLinesOf, 4);

/** Whether the instructions have the whole item: as assay writes it, or as rules of their own. */
export function isQuotedIn(instructions: string, source: Source): boolean {
  const text = textOf(source);
  // Most items are not there, and that shows without parsing the instructions.
  const words =
    text
      .slice(0, 200)
      .toLowerCase()
      .match(/\p{L}{4,}/gu) ?? [];
  if (text.length < 20 || !words.every((word) => lettersOf(instructions).includes(word))) return false;
  const own = ruleLinesOf(text);
  return (
    oneLineOf(instructions).includes(onOneLine(renderWhole(source).text)) ||
    // As a bullet of the learn export.
    CONFIDENCES.some((confidence) => instructions.includes(`**: ${onOneLine(text)} (${confidence})`)) ||
    (!own.includes('\n\n') && ruleLinesIn(instructions).includes(own))
  );
}

/** Comparing claims is slow, so only lessons with similar terms are compared. */
export function areInConflict(source: Source, other: Source): boolean {
  if (source.kind !== 'lesson' || other.kind !== 'lesson') return false;
  const [ours, theirs] = [freshProfileOf(source), freshProfileOf(other)];
  return similarity(ours.terms, theirs.terms) >= 0.3 && conflictBetween(ours, theirs) !== null;
}
