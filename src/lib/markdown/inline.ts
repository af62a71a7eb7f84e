// Parses inline Markdown: code spans, links, emphasis and tags.

import MarkdownIt, { type Token } from 'markdown-it';
import { lazy } from '../base/memo.ts';

export interface Inline {
  kind: 'text' | 'code' | 'html' | 'link' | 'strong' | 'em' | 's' | 'softbreak' | 'hardbreak';
  source: string;
  children: Inline[];
  /** A link's target, with its title if it has one. */
  target?: string;
}

/** Offsets in a text. `to` is exclusive. */
export interface Span {
  from: number;
  to: number;
}

const inlineParser = lazy(() => {
  const parser = new MarkdownIt({ html: true, maxNesting: 20 }).disable(['image', 'autolink']);
  parser.validateLink = () => true;
  parser.normalizeLink = (target) => target;
  // markdown-it's inline tokens have no positions, so record the parser's position on each.
  parser.inline.State = class extends parser.inline.State {
    override push(type: string, tag: string, nesting: Token['nesting']): Token {
      return Object.assign(super.push(type, tag, nesting), { map: [this.pos, this.pos] });
    }
  };
  return parser;
});

function tokensIn(text: string): Token[] {
  const tokens: Token[] = [];
  inlineParser().inline.parse(text, inlineParser(), {}, tokens);
  return tokens;
}

const offsetOf = ({ map }: Token): number => map?.[0] ?? 0;

/** The offsets of a code span, backticks included. */
function codeSpanOf(text: string, token: Token): Span {
  const from = offsetOf(token);
  const closing = new RegExp(`(?<!\`)${token.markup}(?!\`)`, 'g');
  closing.lastIndex = from + token.markup.length;
  return { from, to: (closing.exec(text)?.index ?? text.length) + token.markup.length };
}

export const codeSpansIn = (text: string): Span[] =>
  text.includes('`')
    ? tokensIn(text).flatMap((token) => (token.type === 'code_inline' ? codeSpanOf(text, token) : []))
    : [];

export interface Link {
  /** The offset of its `[`. */
  from: number;
  target: string;
  targetFrom: number;
}

/** The inline links of a line, and the link that it defines as `[name]: target`. */
export function linksIn(line: string): Link[] {
  const [definition, target] = /^\s*\[[^\]]+\]: *<?(?=([^\s>]+))/.exec(line) ?? [];
  if (definition && target) return [{ from: line.indexOf('['), target, targetFrom: definition.length }];
  const links: Link[] = [];
  let opening: Token | undefined;
  for (const token of line.includes('](') ? tokensIn(line) : []) {
    if (token.type === 'link_open') opening = token;
    if (token.type !== 'link_close' || !opening) continue;
    const labelEnd = offsetOf(token);
    links.push({
      from: offsetOf(opening) - 1,
      target: String(opening.attrGet('href') ?? ''),
      targetFrom: labelEnd + (/^\]\(\s*<?/.exec(line.slice(labelEnd))?.[0].length ?? 0),
    });
  }
  return links;
}

function leafOf(text: string, token: Token): Pick<Inline, 'kind' | 'source'> {
  const { type, markup, content } = token;
  if (type === 'softbreak' || type === 'hardbreak') return { kind: type, source: '\n' };
  if (type === 'html_inline') return { kind: 'html', source: content };
  // An escape or an entity is kept as it was written.
  if (type !== 'code_inline') return { kind: 'text', source: type === 'text_special' ? markup : content };
  const { from, to } = codeSpanOf(text, token);
  return { kind: 'code', source: text.slice(from, to) };
}

export function parseInline(text: string): Inline[] {
  const root: Inline[] = [];
  const open: Inline[] = [];
  for (const token of tokensIn(text)) {
    const siblings = open.at(-1)?.children ?? root;
    if (token.nesting === 1) {
      const target = [token.attrGet('href'), token.attrGet('title')].filter(Boolean).join(' ');
      const kind = token.type.replace('_open', '') as Inline['kind'];
      const node = { kind, source: '', children: [], target };
      siblings.push(node);
      open.push(node);
    } else if (token.nesting === -1) {
      const node = open.pop() as Inline;
      const inner = node.children.map(({ source }) => source).join('');
      node.source = node.kind === 'link' ? `[${inner}](${node.target})` : token.markup + inner + token.markup;
    } else if (token.type !== 'text' || token.content !== '')
      siblings.push({ ...leafOf(text, token), children: [] });
  }
  return root;
}

/** Stars and underscores inside a path, a glob or a name are part of it, whatever Markdown says. */
export function isLiteralEmphasis(nodes: readonly Inline[], at: number): boolean {
  const [before = '', source = '', after = ''] = [at - 1, at, at + 1].map((each) => nodes[each]?.source);
  const touchesName = /[\w/\\.*]$/.test(before) || /^(?:[\w/*]|\.\w)/.test(after);
  return touchesName || /^__\w+__$|^\*+\/|\/\*+$/.test(source);
}

/** Drops the `**` around bold text, and keeps those in code and in globs. */
export function withoutBold(text: string): string {
  if (!text.includes('**')) return text;
  const nodes = parseInline(text);
  const isBold = ({ kind, source }: Inline, at: number) =>
    kind === 'strong' && source.startsWith('**') && !isLiteralEmphasis(nodes, at);
  return nodes.map((node, at) => (isBold(node, at) ? node.source.slice(2, -2) : node.source)).join('');
}

/** Drops all emphasis. Stars and underscores in code, globs and names stay. */
export function withoutEmphasis(text: string): string {
  const plain = (nodes: readonly Inline[]): string =>
    nodes
      .map((node, at) =>
        (node.kind === 'em' || node.kind === 'strong') && !isLiteralEmphasis(nodes, at)
          ? plain(node.children)
          : node.source,
      )
      .join('');
  return /(?:^|\s)(?:\*{3}|\*|_+)[^\s*]/.test(text) ? plain(parseInline(text)) : text;
}
