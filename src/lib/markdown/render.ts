// Markdown as terminal lines. Agents read the source, so nothing is hidden: comments and link targets show too.

import { fit, hang, wrap } from '../text/cells.ts';
import { visible, withMarks } from '../text/safe-text.ts';
import { theme } from '../text/theme.ts';
import { widthOf } from '../text/width.ts';
import { count } from '../text/words.ts';
import { styledSpan, withStyledCode } from './code-spans.ts';
import { type Inline, isLiteralEmphasis, parseInline } from './inline.ts';
import { type Block, type Markdown, parseMarkdown, textIn } from './parse.ts';
import { cellsOf } from './tables.ts';
import { cleanHeading } from './title.ts';

/** A longer text is shown unformatted, to keep drawing fast. */
const MAX_PARSED = 40_000;
const MAX_SHOWN = 200_000;

/** A bold label such as `**Date:**` starts a field. */
const isFieldLabel = (node?: Inline, next?: Inline): boolean =>
  node?.kind === 'strong' && (node.source.includes(':') || next?.source.startsWith(':') === true);

function renderInline(nodes: readonly Inline[]): string {
  const parts = nodes.map((node, at) => {
    const { kind, source, children, target } = node;
    switch (kind) {
      case 'strong':
      case 'em':
        if (isLiteralEmphasis(nodes, at)) return source;
        return (kind === 'em' ? theme.emphasis : theme.strong)(renderInline(children));
      case 's':
        return theme.struck(source);
      case 'code':
        return styledSpan(source.replaceAll('\n', ' '));
      case 'link':
        return source === `[${target}](${target})`
          ? theme.link(target ?? '')
          : `${theme.link(renderInline(children))} ${theme.muted(`(${target})`)}`;
      case 'softbreak':
        return isFieldLabel(nodes[at + 1], nodes[at + 2]) ? '\n' : ' ';
      default:
        return source;
    }
  });
  return parts.join('');
}

function paragraphLines(content: string, width: number): string[] {
  const nodes = parseInline(content);
  const lines = renderInline(nodes).split('\n');
  // Short fields share a line, to leave room for the lesson in a small window.
  const areShortFields = nodes[0]?.kind === 'strong' && lines.every((line) => widthOf(line) < 30);
  return wrap(lines.join(areShortFields ? theme.muted(' · ') : '\n'), width);
}

/** Aligned columns, or the source if those would not fit. */
function tableLines(markdown: Markdown, table: readonly Block[], width: number): string[] {
  const rows = table.map((row) => cellsOf(markdown, row).map((cell) => renderInline(parseInline(cell))));
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.max(...rows.map((row) => widthOf(row[column] ?? ''))),
  );
  const totalWidth = widths.reduce((sum, each) => sum + each + 2, -2);
  if (totalWidth > width || rows.some(({ length }) => length > widths.length))
    return table.flatMap((row) => wrap(withStyledCode(textIn(markdown, row)), width));
  return rows.map((row, at) => {
    const line = row.map((cell, column) => fit(cell, widths[column] ?? 0)).join('  ');
    return at === 0 ? theme.strong(line) : line;
  });
}

function blockLines(markdown: Markdown, block: Block, width: number): string[] {
  const { kind, marker, content, children } = block;
  const source = textIn(markdown, block);
  switch (kind) {
    case 'heading':
      return wrap(theme.heading(renderInline(parseInline(content))), width);
    case 'paragraph':
      return paragraphLines(content, width);
    case 'item': {
      const label = /\d/.test(marker) ? `${marker} ` : '• ';
      const innerWidth = Math.max(8, width - label.length);
      const lines = children.flatMap((_, at) => renderAt(markdown, children, at, innerWidth));
      return hang(theme.muted(label), lines.length > 0 ? lines : ['']);
    }
    case 'quote':
      return renderBlocks(markdown, children, Math.max(8, width - 2)).map((line) => theme.muted('│ ') + line);
    case 'code': {
      const info = marker.replace(/^[`~]+/, '').trim();
      const code = wrap(content, width - 2, { trim: false }).map((line) => `  ${theme.code(line)}`);
      return info.includes(' ') ? [...wrap(theme.muted(info), width), ...code] : code;
    }
    default:
      return /^[\s>*_-]*$/.test(source)
        ? [theme.muted('─'.repeat(Math.min(width, 24)))]
        : wrap(theme.warning(content || source), width);
  }
}

/** Renders `blocks[at]`. A table's head renders the whole table, and its rows nothing. */
function renderAt(markdown: Markdown, blocks: readonly Block[], at: number, width: number): string[] {
  const block = blocks[at] as Block;
  if (block.kind === 'row') return [];
  if (block.kind !== 'tableHead') return blockLines(markdown, block, width);
  let end = at + 1;
  while (blocks[end]?.kind === 'row') end++;
  return tableLines(markdown, blocks.slice(at, end), width);
}

/** Renders blocks with blank lines between, except after a heading and between list items. */
const renderBlocks = (markdown: Markdown, blocks: readonly Block[], width: number): string[] =>
  blocks.flatMap(({ kind }, at) => {
    const previous = blocks[at - 1]?.kind;
    const isTight =
      !previous || previous === 'heading' || kind === 'row' || (kind === 'item' && previous === 'item');
    return [...(isTight ? [] : ['']), ...renderAt(markdown, blocks, at, width)];
  });

/** Parses and renders a text. Null if it nests too deep. */
function tryRender(text: string, width: number, title: string): string[] | null {
  const markdown = parseMarkdown(text);
  const blocks = markdown.blocks.filter(
    ({ kind, content }) => kind !== 'heading' || cleanHeading(content) !== title,
  );
  return markdown.tooDeepAt ? null : renderBlocks(markdown, blocks, width);
}

/** Headings that only repeat `title` are left out. */
export function renderMarkdown(source: string, width: number, title = '', reveals = false): string[] {
  const sanitize = reveals ? withMarks : visible;
  // Cut twice, because the mark for a hidden character is eight characters long.
  const marked = sanitize(source.slice(0, MAX_SHOWN));
  const text = marked.slice(0, MAX_SHOWN);
  const lines =
    (text.length <= MAX_PARSED && tryRender(text, width, sanitize(title))) ||
    wrap(text, width, { trim: false });
  const omitted = Math.max(source.length - MAX_SHOWN, marked.length - text.length);
  if (omitted <= 0) return lines;
  const notice = `${count(omitted)} more characters. Open it in the editor to read them.`;
  return [...lines, '', ...wrap(theme.warning(notice), width)];
}
