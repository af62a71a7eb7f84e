// Finds the code and the comments in a Markdown text.

import { LINE_BREAKS } from './block-parser.ts';
import { codeSpansIn, type Span } from './inline.ts';
import { managedBlocksIn } from './managed-blocks.ts';
import { allBlocks, type Block, parseMarkdown, type Range } from './parse.ts';
import { isInTable } from './tables.ts';

export interface CodeRange extends Span {
  /** Undefined for a code span. A block's range covers its whole lines. */
  block?: Block;
}

/** A text without a fence or an indented line has no code block, and need not be parsed. */
const mayHaveCodeBlock = (text: string): boolean =>
  /```|~~~|(?:^|\n\s*\n|^#.*\n)[ >]*(?: {4}|\t)/m.test(text);

/** Returns a function that converts a line range to offsets, without the last line break. */
function spansOfLines(text: string): (range: Range) => Span {
  const breaks = [...text.matchAll(LINE_BREAKS)];
  const startOf = (line: number) =>
    line === 0 ? 0 : (breaks[line - 1]?.index ?? 0) + (breaks[line - 1]?.[0].length ?? 0);
  return ({ start, end }) => ({ from: startOf(start), to: breaks[end - 1]?.index ?? text.length });
}

/** Fenced and indented code, also within lists and quotes. */
export function codeBlocksIn(text: string): Required<CodeRange>[] {
  if (!mayHaveCodeBlock(text)) return [];
  const spanOf = spansOfLines(text);
  return allBlocks(parseMarkdown(text).blocks)
    .filter(({ kind }) => kind === 'code')
    .map((block) => ({ ...spanOf(block), block }));
}

/** Code blocks and code spans, in text order. */
export function codeRangesIn(text: string): CodeRange[] {
  if (!text.includes('`')) return codeBlocksIn(text);
  const spanOf = spansOfLines(text);
  return allBlocks(parseMarkdown(text).blocks).flatMap((block): CodeRange[] => {
    const { from, to } = spanOf(block);
    if (block.kind === 'code') return [{ from, to, block }];
    if (block.kind !== 'paragraph' && block.kind !== 'heading' && !isInTable(block)) return [];
    // In a table, a cell's end also ends any code in it.
    const source = text.slice(from, to);
    const parts = isInTable(block) ? source.split(/(?<=(?<!\\)\|)/) : [source];
    let offset = from;
    return parts.flatMap((part) => {
      const start = offset;
      offset += part.length;
      return codeSpansIn(part).map((span) => ({ from: start + span.from, to: start + span.to }));
    });
  });
}

interface Mappers<R> {
  inside?(part: string, range: R): string;
  outside?(part: string): string;
}

/** Rewrites the ranges of a text with `inside`, and the parts between them with `outside`. */
export function mapRanges<R extends Span>(
  text: string,
  ranges: readonly R[],
  { inside = (part) => part, outside = (part) => part }: Mappers<R>,
): string {
  const pieces = ranges.map(
    (range, at) =>
      outside(text.slice(ranges[at - 1]?.to ?? 0, range.from)) +
      inside(text.slice(range.from, range.to), range),
  );
  return pieces.join('') + outside(text.slice(ranges.at(-1)?.to ?? 0));
}

/** Rewrites a text as a whole, with a placeholder for each code block, so that `rewrite` cannot change one. */
export function keepingCodeBlocks(text: string, rewrite: (prose: string) => string): string {
  const source = text.replaceAll('\ufffc', '');
  const blocks: string[] = [];
  const prose = mapRanges(source, codeBlocksIn(source), {
    inside: (code) => `\ufffc${blocks.push(code) - 1}\ufffc`,
  });
  return rewrite(prose).replace(/\ufffc(\d+)\ufffc/g, (_, at) => blocks[at] ?? '');
}

const expandTabs = (indent: string): string => indent.replace(/ {0,3}\t| {4}/g, '    ');

/** Turns the tabs that indent blocks into spaces, as a tab gets narrower behind a prefix. Tabs within code stay. */
export function withSpaceIndents(text: string): string {
  if (!text.includes('\t')) return text;
  return mapRanges(text, codeBlocksIn(text), {
    outside: (prose) => prose.replace(/^[ \t]+/gm, expandTabs),
    inside(code) {
      const indents: string[] = code.match(/^[ \t]*(?=\S)/gm) ?? [''];
      const shared = indents.reduce((shortest, indent) =>
        indent.length < shortest.length ? indent : shortest,
      );
      return code.replace(new RegExp(`^${shared}`, 'gm'), expandTabs);
    },
  });
}

export const replaceCodeBlocks = (text: string, replacement: string): string =>
  mapRanges(text, codeBlocksIn(text), { inside: () => replacement });

/** Replaces both code blocks and code spans. */
export const replaceCode = (text: string, replacement: string): string =>
  mapRanges(text, codeRangesIn(text), { inside: () => replacement });

/** Finds the HTML comments that are on lines of their own, outside code. */
export function blockCommentsIn(text: string): Span[] {
  if (!text.includes('<!--')) return [];
  const spanOf = spansOfLines(text);
  const isComment = (source: string) => /^ {0,3}<!--(?:(?!-->)[\s\S])*-->[ \t]*$/.test(source);
  const markers = managedBlocksIn(text).flatMap(({ from, to, text: whole }) => [
    { from, to: from + whole.indexOf('-->') + '-->'.length },
    { from: from + whole.lastIndexOf('<!--'), to },
  ]);
  return parseMarkdown(text)
    .blocks.filter(({ kind }) => kind === 'html' || kind === 'separator')
    .map(spanOf)
    .filter(({ from, to }) => isComment(text.slice(from, to)))
    .concat(markers)
    .sort((a, b) => a.from - b.from);
}

/** Turns headings into bold text, so that they start no section where the text goes. */
export const withBoldHeadings = (text: string): string =>
  mapRanges(text, codeBlocksIn(text), { outside: (prose) => prose.replace(/^ *#{1,6} +(.+)/gm, '**$1**') });
