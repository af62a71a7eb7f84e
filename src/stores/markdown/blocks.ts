// The top-level blocks of a Markdown file, by their lines.

import MarkdownIt, { type Token } from 'markdown-it';
import { lazy } from '../../lib/base/memo.ts';
import { bodyStartOf } from '../../lib/formats/front-matter.ts';

/** Lines from 0. `end` is the first that is no longer part of it. */
export interface Range {
  start: number;
  end: number;
}

export interface Block extends Range {
  /** `columns` is a table's head. `frame` holds nothing to review, and `fixed` must not be written into either. */
  kind: 'heading' | 'paragraph' | 'item' | 'row' | 'columns' | 'code' | 'frame' | 'fixed';
  /** Of a heading. */
  level: number;
  /** The items within an item. */
  children: Block[];
}

export interface Markdown {
  lines: string[];
  blocks: Block[];
}

export const LINE_BREAK = /\r\n|\n|\r/;
export const LIST_MARKER = /^\s*(?:[-*+•]|\d{1,9}[.)])(?:\s+|$)/;

const LONE_TAG = /^<\/?[a-z][\w-]*(?: [^<>]{0,80})?>\s*$/i;
const MARKER_COMMENT =
  /^<!--\s*(?:(?:BEGIN|END|START)\b[\w :.-]{0,80}|Source: \S+|[\w:./=-]{1,60}(?: (?:start|end|begin))?)\s*-->\s*$/i;
const OWN_SECTION = /^<!-- assay:([\w-]+):start\b.*-->[\s\S]*?^<!-- assay:\1:end -->/gm;
/** Takes the place of a line that the parser is not to see. It ends any block but a code block. */
const BREAK = '***';

const parser = lazy(() => {
  // A link definition would leave no token, and so no line.
  const reader = new MarkdownIt({ html: true }).disable('reference');
  reader.core.ruler.enableOnly(['block']);
  return reader;
});

const lineAt = (text: string, offset: number) => text.slice(0, offset).split(LINE_BREAK).length - 1;

/** Front matter, and the sections that assay itself writes. */
function fixedRangesIn(text: string): Range[] {
  const frontMatter = text.slice(0, bodyStartOf(text)).trimEnd();
  return [
    ...(frontMatter ? [{ start: 0, end: lineAt(text, frontMatter.length) + 1 }] : []),
    ...[...text.matchAll(OWN_SECTION)].map(({ index, 0: section }) => ({
      start: lineAt(text, index),
      end: lineAt(text, index + section.length) + 1,
    })),
  ];
}

/** A list that starts at 2, as it does once its first item has gone, would otherwise run into the paragraph above. */
const asParsed = (line: string): string =>
  line
    .replaceAll('\u00a0', ' ')
    .replace(/^(\s*)•(?= )/, '$1-')
    .replace(/^\d{1,3}(?=[.)] )/, (number) => '1'.padStart(number.length, '0'));

const KINDS: Record<string, Block['kind']> = {
  heading_open: 'heading',
  paragraph_open: 'paragraph',
  blockquote_open: 'paragraph',
  html_block: 'paragraph',
  fence: 'code',
  code_block: 'code',
  hr: 'frame',
};

/** A sentence with a rule right under it is not meant as a heading. */
const isUnderlinedText = ({ type, markup }: Token, lines: readonly string[]): boolean =>
  type === 'heading_open' && markup === '-' && (lines.length > 2 || /^.{61}|[.:!*]\s*$/.test(lines[0] ?? ''));

export function parseBlocks(text: string, isFrame: (line: string) => boolean = () => false): Markdown {
  const lines = text.split(LINE_BREAK);
  const fixed = fixedRangesIn(text);
  const isHidden = lines.map((line) => LONE_TAG.test(line) || MARKER_COMMENT.test(line) || isFrame(line));
  for (const { start, end } of fixed) isHidden.fill(true, start, end);
  const source = lines.map((line, at) => (isHidden[at] ? BREAK : asParsed(line))).join('\n');

  const blocks: Block[] = [];
  const openItems: Block[] = [];
  for (const token of parser().parse(source, {})) {
    if (token.type === 'list_item_close') openItems.pop();
    if (!token.map) continue;
    let [start, end] = token.map;
    while (end > start + 1 && (isHidden[end - 1] || lines[end - 1]?.trim() === '')) end--;
    const block = (kind: Block['kind']): Block => ({
      kind,
      start,
      end,
      level: Number(token.tag[1]),
      children: [],
    });
    if (token.type === 'list_item_open') {
      const item = block('item');
      (token.level === 1 ? blocks : openItems.at(-1)?.children)?.push(item);
      openItems.push(item);
    } else if (token.type === 'thead_open' && token.level === 1)
      blocks.push({ ...block('columns'), end: start + 2 });
    else if (token.type === 'tr_open' && token.level === 2 && start >= (blocks.at(-1)?.end ?? 0))
      blocks.push(block('row'));
    else if (
      token.level === 0 &&
      KINDS[token.type] &&
      !fixed.some((range) => start >= range.start && start < range.end)
    )
      blocks.push(
        block(
          isUnderlinedText(token, lines.slice(start, end))
            ? 'paragraph'
            : (KINDS[token.type] as Block['kind']),
        ),
      );
  }
  for (const range of fixed) blocks.push({ ...range, kind: 'fixed', level: 0, children: [] });
  return { lines, blocks: blocks.sort((a, b) => a.start - b.start) };
}

/** Whether a code block or a comment in it would swallow what follows. */
export const leavesBlockOpen = (text: string): boolean =>
  parseBlocks(`${text}\n\n# End`).blocks.at(-1)?.kind !== 'heading';

export const textIn = ({ lines }: Markdown, { start, end }: Range): string =>
  lines.slice(start, end).join('\n');

/** A heading's words, without its marks. */
export const headingOf = ({ lines }: Markdown, { start }: Range): string =>
  (lines[start] ?? '')
    .replace(/^\s*#{1,6}\s+|\s#+\s*$|\*\*|__(?=\s*:?\s*$)|^__/g, '')
    .trim()
    .replace(/:$/, '');
