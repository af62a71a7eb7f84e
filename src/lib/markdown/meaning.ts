// Compares the tree that a change means with the one that its text is read as.

import { quote } from '../text/words.ts';
import { LINE_BREAK } from './block-parser.ts';
import { THEMATIC_BREAK, type TreeNode } from './tree.ts';

/** The lines that say something, so that blank lines, dividers and line endings do not count. */
export const contentLinesOf = (text: string): string[] =>
  text
    .split(LINE_BREAK)
    .map((line) => line.trimEnd())
    .filter((line) => line !== '' && !THEMATIC_BREAK.test(line));

/** The nodes from index `from` on that together are exactly these lines, or null. */
export function runAt(nodes: readonly TreeNode[], from: number, lines: readonly string[]): TreeNode[] | null {
  let [at, matched] = [from, 0];
  while (matched < lines.length) {
    const node = nodes[at++];
    if (!node || !contentLinesOf(node.text).every((line) => line === lines[matched++])) return null;
  }
  return nodes.slice(from, at);
}

export interface Difference {
  /** The node as it was meant, and what stands in its place. */
  meant: TreeNode;
  actual: TreeNode | undefined;
  in: 'words' | 'kind' | 'context';
}

/**
 * Finds the first node that is not read with the words, kind and context that it has among `meant`.
 * A meant node's text may hold several blocks. Its children then belong under any of them.
 */
export function firstDifference(meant: readonly TreeNode[], nodes: readonly TreeNode[]): Difference | null {
  const counterparts = new Map<TreeNode | null, TreeNode>();
  let at = 0;
  for (const node of meant) {
    const actual = nodes[at];
    const run = actual?.text === node.text ? [actual] : runAt(nodes, at, contentLinesOf(node.text));
    if (!actual || !run) return { meant: node, actual, in: 'words' };
    if (actual.kind !== node.kind) return { meant: node, actual, in: 'kind' };
    const isUnder =
      node.parent?.kind === 'root'
        ? actual.parent?.kind === 'root'
        : counterparts.get(actual.parent) === node.parent;
    if (node.parent && node.kind !== 'aside' && !isUnder) return { meant: node, actual, in: 'context' };
    for (const each of run) counterparts.set(each, node);
    at += run.length;
  }
  return null;
}

const KIND_NAMES: Record<TreeNode['kind'], string> = {
  root: 'the file',
  'front-matter': 'front matter',
  heading: 'a heading',
  text: 'a paragraph',
  item: 'a list item',
  step: 'a numbered step',
  'table-head': 'the head of a table',
  row: 'a row of a table',
  code: 'code',
  element: 'a tag around rules',
  closing: 'the end of a tag',
  aside: 'a marker',
};

const nameOf = (node?: TreeNode | null): string =>
  node && node.kind !== 'root' ? quote(contentLinesOf(node.text)[0] ?? '') : 'no heading';

/** Says what would go wrong, as a clause. */
export function describeDifference({ meant, actual, in: aspect }: Difference): string {
  if (aspect === 'words') return `${nameOf(meant)} would run together with the text beside it`;
  if (aspect === 'kind')
    return `${nameOf(meant)} would be read as ${KIND_NAMES[actual?.kind ?? 'text']}, and not as ${KIND_NAMES[meant.kind]}`;
  return `${nameOf(meant)} would stand under ${nameOf(actual?.parent)}, and not under ${nameOf(meant.parent)}`;
}
