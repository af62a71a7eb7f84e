// A Markdown file as a tree in which each node's ancestors are its context: headings, tags, lead-in and table head.
// Every byte of the file is in a node's text or in a gap, so the tree can be changed and written back.

import { shortHash } from '../base/hash.ts';
import { memoize, memoizeRecent } from '../base/memo.ts';
import { linesWithEndings } from '../formats/line-endings.ts';
import { areDefinitions } from './definitions.ts';
import { type Block, isOpaque, LIST_MARKER, type Markdown, parseMarkdown, textIn } from './parse.ts';
import { blocksAsRead, introducesList, isBoldLabel, isLabel, isLeadIn } from './rules.ts';
import { asidePairsOf } from './tags.ts';

/**
 * A `step` is a numbered item. An `element` is a tag around rules, and its last child is the `closing` tag.
 * An `aside` says nothing itself: a marker, a link definition, a managed block, or a tag around headings.
 */
export const NODE_KINDS = [
  'root',
  'front-matter',
  'heading',
  'text',
  'item',
  'step',
  'table-head',
  'row',
  'code',
  'element',
  'closing',
  'aside',
] as const;

type NodeKind = (typeof NODE_KINDS)[number];

export interface TreeNode {
  kind: NodeKind;
  /** A heading's level, from 1. Otherwise 0. */
  level: number;
  /** Its own lines, without those of its children. */
  text: string;
  /** The line breaks, blank lines and `---` before and after its text. */
  gaps: readonly [string, string];
  /** The shapes of the nodes beyond those gaps. Empty at the file's edges. */
  beside: readonly [string, string];
  /** Its lines in the parsed text, from 0, and the first line of the next node. Missing on a node that was added. */
  lines?: { start: number; end: number; next: number };
  /** Null for the root, and where any context will do. */
  parent: TreeNode | null;
  children: TreeNode[];
}

export interface Tree {
  root: TreeNode;
  /** All but the root, in text order. */
  nodes: TreeNode[];
  markdown: Markdown;
  /** The line endings that the text uses. */
  endings: readonly string[];
}

export type TreeParser = (text: string) => Tree;

export const THEMATIC_BREAK = /^ {0,3}([-*_])(?: *\1){2,}\s*$/m;

export const isFirstStep = ({ kind, text }: TreeNode): boolean =>
  kind === 'step' && Number.parseInt(text, 10) === 1;

/** What decides the gap beside a node. Only the step numbered 1 may follow a paragraph without a blank line. */
export const shapeOf = (node: TreeNode): string =>
  node.kind === 'root' ? '' : node.kind + (node.level || (isFirstStep(node) ? 1 : ''));

export const isListed = ({ kind }: Pick<TreeNode, 'kind'>): boolean => kind === 'item' || kind === 'step';

export function descendantsOf(node: TreeNode, into: TreeNode[] = []): TreeNode[] {
  for (const child of node.children) {
    into.push(child);
    descendantsOf(child, into);
  }
  return into;
}

export const lastWithin = (node: TreeNode): TreeNode =>
  node.children.length > 0 ? lastWithin(node.children.at(-1) as TreeNode) : node;

/** The source of nodes that follow each other in a text. */
export const sourceOf = (nodes: readonly TreeNode[]): string =>
  nodes.map(({ gaps, text }, at) => (at === 0 ? text : gaps[0] + text)).join('');

/** The source of these nodes, with all that stands under them. */
export const sourceUnder = (nodes: readonly TreeNode[]): string =>
  sourceOf(nodes.flatMap((node) => [node, ...descendantsOf(node)]));

/** The index of a node's first child after the front matter. */
export const startOfBody = ({ children }: TreeNode): number =>
  children.findLastIndex(({ kind }) => kind === 'front-matter') + 1;

/** A node's context, outermost first. */
export const framesOf = ({ parent }: TreeNode): TreeNode[] =>
  parent && parent.kind !== 'root' ? [...framesOf(parent), parent] : [];

/** Whether a paragraph introduces more than its own code. */
export const isIntroduction = ({ kind, children }: TreeNode): boolean =>
  kind === 'text' && children.some((child) => child.kind !== 'code');

/** Whether a node is the only top heading of its file, which names the file and not a part of it. */
export const isTitle = (node: TreeNode): boolean =>
  node.level === 1 &&
  (node.parent?.children ?? []).every((other) => other === node || other.kind !== 'heading');

/** A text's words, without case, spacing, emphasis, or the marks of a heading, list or table. */
export const plainWordsOf = (text: string): string =>
  text
    .replace(LIST_MARKER, '')
    .replace(/^\s*#+|\s#+\s*$|[\r\n][\s|:=-]+$|\*\*|\|/g, ' ')
    .replace(/\s+/g, ' ')
    .replace(/^ | ?[:：]? ?$/g, '')
    .toLowerCase();

/** The start of a block that assay writes, whose text changes with every refresh. */
export const MANAGED = /^<!-- assay:[\w-]+/;

/** Identifies a node among its siblings, also after it was renumbered or reformatted. */
export const keyOf = memoize(({ text }: { text: string }): string =>
  shortHash(MANAGED.exec(text)?.[0] ?? plainWordsOf(text), 8),
);

const newNode = (kind: NodeKind, level: number, parent: TreeNode | null): TreeNode => ({
  kind,
  level,
  text: '',
  gaps: ['', ''],
  beside: ['', ''],
  lines: undefined,
  parent,
  children: [],
});

/** Null for a thematic break, which is part of a gap. */
function kindOf(block: Block, text: string, isItem?: (line: string) => boolean): NodeKind | null {
  const { kind, marker } = block;
  if (kind === 'separator') return isItem?.(text) ? 'item' : THEMATIC_BREAK.test(text) ? null : 'aside';
  if (isOpaque(block)) return kind === 'frontMatter' ? 'front-matter' : 'aside';
  if (kind === 'item') return /^\d/.test(marker) ? 'step' : 'item';
  if (kind === 'tableHead') return 'table-head';
  if (kind === 'heading' || kind === 'row' || kind === 'code') return kind;
  return areDefinitions(text) ? 'aside' : 'text';
}

const INTERRUPTING = new Set<NodeKind>(['heading', 'aside', 'front-matter', 'element', 'closing']);

const signOf = (block?: Block) => block?.marker.at(-1);

interface TopBlock {
  block: Block;
  kind: NodeKind | null;
  text: string;
}

/** Marks each pair of tags that has no heading between them. A `<summary>` is part of the tag above it. */
function withElements(blocks: TopBlock[]): TopBlock[] {
  const summaries = new Set<TopBlock | undefined>();
  for (const [from, to] of asidePairsOf(blocks)) {
    if (blocks.slice(from, to).some(({ kind }) => kind === 'heading')) continue;
    (blocks[from] as TopBlock).kind = 'element';
    (blocks[to] as TopBlock).kind = 'closing';
    if (/^<summary\b/i.test(blocks[from + 1]?.text ?? '') && blocks[from + 1]?.kind === 'aside')
      summaries.add(blocks[from + 1]);
  }
  return blocks.filter((block) => !summaries.has(block));
}

/** Gives each top-level block its parent. */
function nest(root: TreeNode, blocks: readonly TopBlock[]): [TreeNode, Block][] {
  const placed: [TreeNode, Block][] = [];
  /** The innermost heading or element, and those that the open elements stand in. */
  let section = root;
  const outer: TreeNode[] = [];
  /** A lead-in over more than one block: a bold label over paragraphs, or a sentence over labelled lists. */
  let group: { node: TreeNode; takes(text: string): boolean } | null = null;
  let last: { node: TreeNode; block: Block; text: string } | null = null;

  function parentFor(block: Block, kind: NodeKind, text: string): TreeNode {
    const { node, text: above = '' } = last ?? {};
    if (node) {
      if (kind === 'row') return node.kind === 'row' ? (node.parent as TreeNode) : node;
      const takesCode = node.kind === 'text' || node.kind === 'code' || /:\**$/.test(above);
      if (kind === 'code' && takesCode) return node;
      // After a blank line, another kind of bullet starts another list.
      const isSameList = block.start === last?.block.end || signOf(block) === signOf(last?.block);
      if (isListed({ kind }) && isListed(node) && isSameList) return node.parent as TreeNode;
    }
    const isBare = node?.kind === 'text' && node.children.length === 0;
    if (isBare && (isListed({ kind }) || kind === 'table-head') && introducesList(above)) return node;
    if (isBare && isLeadIn(above)) {
      if (kind !== 'text') return node;
      if (isBoldLabel(above)) group = { node, takes: (next) => !isBoldLabel(next) };
      else if (!isLeadIn(text)) return node;
      else if (isLabel(text) && !isLabel(above)) group = { node, takes: (next) => isLabel(next) };
    }
    if (group && !group.takes(text)) group = null;
    return group?.node ?? section;
  }

  for (const { block, kind, text } of blocks) {
    const interrupts = kind === null || INTERRUPTING.has(kind);
    // An element belongs to the lead-in right above it, which would say nothing without it.
    const leadIn =
      kind === 'element' &&
      last?.node.kind === 'text' &&
      last.node.children.length === 0 &&
      isLeadIn(last.text)
        ? last.node
        : null;
    if (interrupts) [last, group] = [null, null];
    if (kind === null) continue;
    while (kind === 'heading' && section.level >= block.level) section = section.parent as TreeNode;
    const node = newNode(kind, block.level, leadIn ?? parentFor(block, kind, text));
    node.parent?.children.push(node);
    placed.push([node, block]);
    if (kind === 'element') outer.push(section);
    if (kind === 'heading' || kind === 'element') section = node;
    else if (kind === 'closing') section = outer.pop() as TreeNode;
    else if (!interrupts && !(kind === 'code' && node.parent === last?.node)) last = { node, block, text };
  }
  return placed;
}

/** Returns a node with its first line, and then the same for what is nested in it, from its first sublist on. */
function withNested(node: TreeNode, { kind, start, children }: Block): [TreeNode, number][] {
  const first =
    kind === 'item' ? children.findIndex((each) => each.kind === 'item' && each.start > start) : -1;
  const nested = (first < 0 ? [] : children.slice(first)).map((block) => ({
    block,
    child: newNode(block.kind === 'item' ? (kindOf(block, '') as NodeKind) : 'code', 0, node),
  }));
  node.children = [...nested.map(({ child }) => child), ...node.children];
  return [[node, start], ...nested.flatMap(({ block, child }) => withNested(child, block))];
}

function treeOf(text: string, markdown: Markdown, isItem?: (line: string) => boolean): Tree {
  const root = newNode('root', 0, null);
  const blocks = blocksAsRead(markdown, false).map((block) => {
    const source = textIn(markdown, block).trim();
    return { block, text: source, kind: kindOf(block, source, isItem) };
  });
  const breaks = new Set(blocks.flatMap(({ kind, block }) => (kind === null ? block.start : [])));
  const starts = nest(root, withElements(blocks)).flatMap(([node, block]) => withNested(node, block));
  const offsets = [0];
  for (const line of linesWithEndings(text)) offsets.push((offsets.at(-1) as number) + line.length);
  const offsetOf = (line: number) => offsets[line] ?? text.length;

  const firstLine = starts[0]?.[1] ?? markdown.lines.length;
  root.gaps = ['', text.slice(0, offsetOf(firstLine))];
  root.lines = { start: -1, end: 0, next: firstLine };
  let previous = root;
  for (const [at, [node, start]] of starts.entries()) {
    const next = starts[at + 1]?.[1] ?? markdown.lines.length;
    let end = next;
    while (end > start + 1 && (breaks.has(end - 1) || markdown.lines[end - 1]?.trim() === '')) end--;
    const to = offsetOf(end - 1) + (markdown.lines[end - 1]?.length ?? 0);
    node.text = text.slice(offsetOf(start), to);
    node.gaps = [previous.gaps[1], text.slice(to, offsetOf(next))];
    node.beside = [shapeOf(previous), ''];
    previous.beside = [previous.beside[0], shapeOf(node)];
    node.lines = { start, end, next: at === starts.length - 1 ? Number.POSITIVE_INFINITY : next };
    previous = node;
  }
  const endings = [...new Set(text.match(/\r\n|\n|\r/g))];
  return { root, nodes: starts.map(([node]) => node), markdown, endings };
}

/** A decision needs the trees before and after it several times: to plan, to check, to write and to read again. */
const RECENT_TREES = 8;

/** `isItem` matches lines that are items by themselves, whatever is around them. The trees must not be changed. */
export const treeParser = (isItem?: (line: string) => boolean): TreeParser =>
  memoizeRecent((text) => treeOf(text, parseMarkdown(text, { isSeparator: isItem }), isItem), RECENT_TREES);

export const parseTree = treeParser();

/** Parses a part of a file, into a tree that may be changed. */
export const parseFragment = (text: string): Tree => treeOf(text, parseMarkdown(text));

/** A copy that may be changed. */
export function copyTree({ root, markdown, endings }: Tree): Tree {
  function copy(node: TreeNode, parent: TreeNode | null): TreeNode {
    const { kind, level, text, gaps, beside, lines } = node;
    const copied: TreeNode = { kind, level, text, gaps, beside, lines, parent, children: [] };
    copied.children = node.children.map((child) => copy(child, copied));
    return copied;
  }
  const copied = copy(root, null);
  return { root: copied, nodes: descendantsOf(copied), markdown, endings };
}
