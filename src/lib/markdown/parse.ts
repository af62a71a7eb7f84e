// Parses Markdown into a tree of blocks, each with its source lines.

import type { Token } from 'markdown-it';
import { Refusal } from '../base/errors.ts';
import { blockParser, LINE_BREAK, MAX_NESTING } from './block-parser.ts';
import { bodyStartOf } from './front-matter.ts';
import { managedBlocksIn } from './managed-blocks.ts';
import { loneTagsIn } from './tags.ts';

/** Line numbers from 0. `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
}

/**
 * Lists and tables are not blocks: only their items and rows are.
 * A `separator` is a line with nothing to read, such as `---`, a lone tag, a `<summary>` or a marker comment.
 * A `managed` block is one that assay writes, and `frontMatter` is the YAML at the top.
 */
export type BlockKind =
  | 'heading'
  | 'paragraph'
  | 'quote'
  | 'html'
  | 'item'
  | 'tableHead'
  | 'row'
  | 'code'
  | 'separator'
  | 'frontMatter'
  | 'managed';

export interface Block extends Range {
  kind: BlockKind;
  /** A heading's level, from 1. Otherwise 0. */
  level: number;
  /** An item's bullet or number, or a code block's opening fence with its language. Empty for indented code. */
  marker: string;
  /** The text of a heading, paragraph, HTML or code block, without the markers and indentation around it. */
  content: string;
  /** The blocks within an item or a quote. */
  children: Block[];
}

export interface Markdown {
  lines: string[];
  blocks: Block[];
  /** The line, from 1, at which parsing stopped because of deep nesting. */
  tooDeepAt?: number;
}

export interface ParseOptions {
  /** Marks extra lines as separators. */
  isSeparator?(line: string): boolean;
  /** Rewrites a line before it is parsed, to accept a looser syntax. The result's `lines` stay as they were. */
  normalize?(line: string, at: number, lines: readonly string[]): string;
}

export const LIST_MARKER = /^\s*(?:[-*+•]|\d{1,9}[.)])(?:\s+|$)/;
const SUMMARY = /^\s*(?:<details(?: [^<>]{0,80})?>\s*)?<summary\b.*<\/summary>\s*$/i;
const MARKER_COMMENT =
  /^<!--\s*(?:(?:BEGIN|END|START)\b[\w :.-]{0,80}|Source: \S+|[\w:./=-]{1,60}(?: (?:start|end|begin))?)\s*-->\s*$/i;

/** Replaces a line that markdown-it must not see. It ends any block but a code block. */
const HIDDEN_LINE = '***';

/** Finds the front matter and managed blocks, whose lines are not parsed. */
function opaqueBlocksIn(text: string): (Range & { kind: BlockKind })[] {
  const lineAt = (offset: number) => text.slice(0, offset).split(LINE_BREAK).length - 1;
  const frontMatter = text.slice(0, bodyStartOf(text)).trimEnd();
  const managed = managedBlocksIn(text).map(({ from, to }) => ({
    kind: 'managed' as const,
    start: lineAt(from),
    end: lineAt(to) + 1,
  }));
  if (!frontMatter) return managed;
  return [{ kind: 'frontMatter', start: 0, end: lineAt(frontMatter.length) + 1 }, ...managed];
}

/**
 * Rewrites no-break spaces and `•` bullets as CommonMark, keeping the line's length.
 * Numbers become 1, because a list that starts at 2 would run into the paragraph above it.
 */
const asCommonMark = (line: string): string =>
  line
    .replaceAll('\u00a0', ' ')
    .replace(/^(\s*)•(?= )/, '$1-')
    .replace(/^\d{1,3}(?=[.)] )/, (number) => '1'.padStart(number.length, '0'));

const KINDS: Record<string, BlockKind> = {
  heading_open: 'heading',
  paragraph_open: 'paragraph',
  blockquote_open: 'quote',
  html_block: 'html',
  list_item_open: 'item',
  thead_open: 'tableHead',
  tr_open: 'row',
  fence: 'code',
  code_block: 'code',
  hr: 'separator',
};

/** A sentence with `---` right under it is not meant as a heading. */
const isUnderlinedSentence = ({ type, markup }: Token, lines: readonly string[]): boolean =>
  type === 'heading_open' && markup === '-' && (lines.length > 2 || /^.{61}|[.:!*]\s*$/.test(lines[0] ?? ''));

function markerOf({ type, markup, info }: Token, line: string): string {
  if (type === 'fence') return markup + info;
  if (type !== 'list_item_open') return '';
  return info === '' ? markup : (/^\d+/.exec(line)?.[0] ?? info) + markup;
}

export function parseMarkdown(text: string, { isSeparator, normalize }: ParseOptions = {}): Markdown {
  const lines = text.split(LINE_BREAK);
  const opaque = opaqueBlocksIn(text);
  const tagEnds = loneTagsIn(lines);
  const isHidden = lines.map(
    (line) => SUMMARY.test(line) || MARKER_COMMENT.test(line) || isSeparator?.(line),
  );
  for (const [start, end] of tagEnds) isHidden.fill(true, start, end);
  for (const { start, end } of opaque) isHidden.fill(true, start, end);
  const source = lines.map((line, at) =>
    isHidden[at] ? HIDDEN_LINE : asCommonMark(normalize?.(line, at, lines) ?? line),
  );

  /** The content of a code or HTML block, from the original lines. */
  const verbatim = ({ type, content }: Token, start: number) =>
    content
      .replace(/\n$/, '')
      .split('\n')
      .map((parsed, offset) => {
        const at = start + offset + Number(type === 'fence');
        return isHidden[at] ? lines[at] : parsed && lines[at]?.slice(-parsed.length);
      })
      .join('\n');

  const markdown: Markdown = { lines, blocks: [] };
  const containers: Block[] = [];
  let endOfTag = 0;
  const tokens = blockParser().parse(source.join('\n'), {});
  for (const [at, token] of tokens.entries()) {
    if (token.type === 'list_item_close' || token.type === 'blockquote_close') containers.pop();
    const kind = KINDS[token.type];
    if (!kind || !token.map || tokens[at - 1]?.type === 'thead_open') continue;
    let [start, end] = token.map;
    while (end > start + 1 && (isHidden[end - 1] || lines[end - 1]?.trim() === '')) end--;
    if (kind === 'separator' && opaque.some((block) => start >= block.start && start < block.end)) continue;
    // Each line of a tag is parsed as a separator, and the first stands for all.
    if (kind === 'separator' && start < endOfTag) continue;
    if (kind === 'separator') {
      end = tagEnds.get(start) ?? end;
      endOfTag = end;
    }
    const isSentence = isUnderlinedSentence(token, lines.slice(start, end));
    const inline = tokens[at + 1]?.type === 'inline' ? tokens[at + 1]?.content : '';
    const block: Block = {
      kind: isSentence ? 'paragraph' : kind,
      start,
      end: kind === 'tableHead' ? start + 2 : end,
      level: kind === 'heading' && !isSentence ? Number(token.tag[1]) : 0,
      marker: markerOf(token, lines[start] ?? ''),
      content: kind === 'code' || kind === 'html' ? verbatim(token, start) : (inline ?? ''),
      children: [],
    };
    (containers.at(-1)?.children ?? markdown.blocks).push(block);
    if (kind !== 'item' && kind !== 'quote') continue;
    containers.push(block);
    if (token.level + 1 >= MAX_NESTING) markdown.tooDeepAt ??= start + 1;
  }
  for (const block of opaque)
    markdown.blocks.push({ ...block, level: 0, marker: '', content: '', children: [] });
  markdown.blocks.sort((a, b) => a.start - b.start);
  return markdown;
}

/** Flattens the blocks and their descendants, in text order. */
export const allBlocks = (blocks: readonly Block[]): Block[] =>
  blocks.flatMap((block) => [block, ...allBlocks(block.children)]);

export const isProse = ({ kind }: Block): boolean =>
  kind === 'paragraph' || kind === 'quote' || kind === 'html';

/** Nothing may be reviewed in, or written into, front matter or a block that assay manages. */
export const isOpaque = ({ kind }: Block): boolean => kind === 'frontMatter' || kind === 'managed';

export const textIn = ({ lines }: Markdown, { start, end }: Range): string =>
  lines.slice(start, end).join('\n');

/** Whether the text leaves a code block or a comment open, which would swallow what follows it. */
export const leavesBlockOpen = (text: string): boolean =>
  parseMarkdown(`${text}\n\n# End`).blocks.at(-1)?.kind !== 'heading';

/** Refuses to add to a file after `text`, if that would put the addition into a code block or a comment. */
export function assertNothingOpen(path: string, text: string): void {
  if (leavesBlockOpen(text))
    throw new Refusal(
      `${path} leaves a code block or a comment open, which would swallow the new text. Close it.`,
    );
}

export const firstBlockKind = (text: string): BlockKind | undefined => parseMarkdown(text).blocks[0]?.kind;
