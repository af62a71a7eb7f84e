// Splits an instruction file into rules: list items, paragraphs with their code, and table rows.

import { joinParts } from '../text/words.ts';
import { areDefinitions } from './definitions.ts';
import { type Block, isProse, type Markdown, type Range, textIn } from './parse.ts';
import { headingText } from './sections.ts';
import { cellsOf } from './tables.ts';

/** The lines of one rule. */
export interface RuleRange extends Range {
  /** The headings above it, outermost first. */
  headings: string[];
  /** Set if its first sentence would be a poor title. */
  title?: string;
  date?: string;
}

export type Split = (markdown: Markdown) => RuleRange[];

/** Whether a paragraph is only a label for its list, such as "**Key features:**" or "Examples:". */
export const isLabel = (text: string): boolean =>
  /^(?:\*\*[^*]+\*\*:?|.+:)$/.test(text) &&
  text.length <= 40 &&
  text.split(/\s+/).length <= 4 &&
  !/[`.!]/.test(text) &&
  (/:\**$/.test(text) || !/\b(?:never|always|not|no)\b|n't/i.test(text));

const FORBIDDING =
  /^\P{L}*(?:never|don['’]?ts?|do not|avoid|forbidden|what not to do)(?: do| (?:\w+ )?(?:any of )?(?:these|the following))?\P{L}*$/iu;

/** Whether the innermost heading negates its rules, as "Never do" does for "Log tokens". */
export const isForbidding = (headings: readonly string[] = []): boolean =>
  FORBIDDING.test(headings.at(-1) ?? '');

/** Whether a paragraph is a bold line that stands in for a heading. One that forbids is listed as a rule too. */
export const isBoldLabel = (text: string): boolean =>
  /^(\*\*|__)[^*]+\1:?$/.test(text) && (isLabel(text) || !/\s.*\s|[.!]/.test(text) || isForbidding([text]));

/** Emphasis, emoji or a comment may follow the colon. */
const ENDS_IN_COLON = /[:：](?:[*_\s\p{Extended_Pictographic}]|\ufe0f|<!--[^>]*-->)*$/u;

/** Whether a paragraph introduces what follows it. */
export const isLeadIn = (text: string): boolean =>
  isLabel(text) || isBoldLabel(text) || ENDS_IN_COLON.test(text);

/** Words that point ahead, in a paragraph's last sentence. */
const POINTS_AHEAD =
  /(?:\b(?:these|the following|as follows|below)\b|以下|下記|次の|如下|下列|다음)[^.!?。\n]*\W*$/i;

/** Whether a paragraph introduces a list or table that follows it. */
export const introducesList = (text: string): boolean =>
  isLeadIn(text) || POINTS_AHEAD.test(text.slice(-300));

/** Finds the rules in `blocks`. `outer` are the headings above them. */
export function findRules(
  markdown: Markdown,
  blocks: readonly Block[],
  outer: readonly string[] = [],
): RuleRange[] {
  const rules: RuleRange[] = [];
  let open: Block[] = [];
  /** The text that introduces the current list or table. */
  let leadIn: string[] = [];
  for (const [at, block] of blocks.entries()) {
    const { kind, start, end } = block;
    const [before, after] = [blocks[at - 1], blocks[at + 1]];
    const text = textIn(markdown, block).trim();
    const last = rules.at(-1);
    const isIntroduced =
      before &&
      last?.end === before.end &&
      (isProse(before) || before.kind === 'code' || /:\**$/.test(textIn(markdown, before).trim()));
    if (kind === 'code' && last && isIntroduced) {
      last.end = end;
      continue;
    }
    const continues =
      kind === 'item' || kind === 'row' || (kind === 'tableHead' && before && isProse(before));
    if (!continues) leadIn = [];
    const headings = [...outer, ...open.map((heading) => headingText(markdown, heading)), ...leadIn];
    if (kind === 'heading') open = [...open.filter(({ level }) => level < block.level), block];
    else if (kind === 'tableHead') leadIn.push(joinParts(cellsOf(markdown, block)));
    else if (kind === 'row') rules.push({ start, end, headings, title: joinParts(cellsOf(markdown, block)) });
    else if (kind === 'item' || kind === 'code') rules.push({ start, end, headings });
    else if (isProse(block) && !areDefinitions(text)) {
      const isOnlyLabel = isLabel(text) && (after?.kind === 'item' || after?.kind === 'tableHead');
      if (!isOnlyLabel) rules.push({ start, end, headings });
      if (isOnlyLabel || /:\**$/.test(text)) leadIn = [headingText(markdown, { start: end - 1, end })];
    }
  }
  return rules;
}

const TYPED_BULLET = /^(?:[–—·▪◦→✓✗]|\p{Extended_Pictographic}|[a-z][.)] )/u;
/** A line that starts like a sentence, and ends like one or is too short to have been wrapped. */
const WHOLE_LINE = /^[^\s\p{Ll}<>](?:.*[.!。]|.{0,58}[^,:\s])\s*$/u;

/**
 * Splits a paragraph into lines if all have non-Markdown bullets, or all are sentences in a file without
 * headings (.cursorrules).
 */
function splitByLine(markdown: Markdown, block: Block, joinsSentences: boolean): Block[] {
  const lines = markdown.lines.slice(block.start, block.end);
  const areAll = (pattern: RegExp) => lines.every((line) => pattern.test(line));
  return isProse(block) && (areAll(TYPED_BULLET) || (!joinsSentences && areAll(WHOLE_LINE)))
    ? lines.map((_, at) => ({ ...block, start: block.start + at, end: block.start + at + 1 }))
    : [block];
}

/** The blocks of an item, cut off before the line `end`. */
const endingBefore = (block: Block, end: number): Block => ({
  ...block,
  end: Math.min(block.end, end),
  children: block.children.filter(({ start }) => start < end).map((child) => endingBefore(child, end)),
});

/** CommonMark reads a label between two lists as the end of the item above it, if no blank line comes first. */
function splitOffLabel({ lines }: Markdown, block: Block, next?: Block): Block[] {
  const at = block.end - 1;
  const line = lines[at] ?? '';
  const isRunIn = block.kind === 'item' && next?.kind === 'item' && at > block.start && /^\S/.test(line);
  return isRunIn && isLeadIn(line.trim())
    ? [endingBefore(block, at), { ...block, kind: 'paragraph', start: at, marker: '', children: [] }]
    : [block];
}

/** The top-level blocks as a person reads them. With `joinsSentences`, a paragraph of one-line sentences stays whole. */
export const blocksAsRead = (markdown: Markdown, joinsSentences: boolean): Block[] =>
  markdown.blocks
    .flatMap((block, at) => splitOffLabel(markdown, block, markdown.blocks[at + 1]))
    .flatMap((block) => splitByLine(markdown, block, joinsSentences));

export const splitRules: Split = (markdown) => {
  const hasHeadings = markdown.blocks.some(({ kind }) => kind === 'heading');
  return findRules(markdown, blocksAsRead(markdown, hasHeadings));
};
