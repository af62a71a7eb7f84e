// Reads anchors of version 1, which name the lines around a text and not its context.

import { groupsOf } from '../../lib/base/groups.ts';
import { shortHash } from '../../lib/base/hash.ts';
import { memoize } from '../../lib/base/memo.ts';
import { contentLinesOf } from '../../lib/markdown/meaning.ts';
import { isLeadIn } from '../../lib/markdown/rules.ts';
import {
  framesOf,
  isListed,
  keyOf,
  lastWithin,
  parseFragment,
  shapeOf,
  type Tree,
  type TreeNode,
} from '../../lib/markdown/tree.ts';
import type { LineAnchor, Position } from '../../model/plan/anchor.ts';
import { type Slot, validIndexIn } from './placement.ts';

const [START, END] = ['^', '$'];

const hashesOf = memoize(({ text }: TreeNode) => contentLinesOf(text).map((line) => shortHash(line, 8)));

/** Identifies the place between two nodes by the lines that meet there. */
export const seamOf = (above: TreeNode, below: TreeNode | undefined): [string, string] => [
  hashesOf(above).at(-1) ?? START,
  (below && hashesOf(below)[0]) ?? END,
];

const nodesByLine = memoize(({ nodes }: Tree) =>
  groupsOf(
    nodes.flatMap((node) => hashesOf(node).map((hash) => ({ hash, node }))),
    ({ hash }) => hash,
  ),
);

const headingOf = (node: TreeNode): TreeNode | undefined =>
  [...framesOf(node), node].findLast(({ kind }) => kind === 'heading');
const headingHashOf = (node: TreeNode): string =>
  hashesOf(headingOf(node) ?? { ...node, text: '' })[0] ?? START;

/** How many of the lines around a run are those that the anchor names. */
export function lineFitOf({ nodes, root }: Tree, run: readonly TreeNode[], anchor: LineAnchor): number {
  const [first, last] = [run[0], run.at(-1)] as [TreeNode, TreeNode];
  const [above] = seamOf(nodes[nodes.indexOf(first) - 1] ?? root, first);
  const [, below] = seamOf(last, nodes[nodes.indexOf(last) + 1]);
  return (
    2 * Number(headingHashOf(first) === anchor.heading) +
    Number(above === anchor.above[0]) +
    Number(below === anchor.below[0])
  );
}

/** The node that the text followed: the nearest that is left above it, or else the one before the nearest below. */
function predecessorOf(tree: Tree, { above, below, heading }: LineAnchor): TreeNode {
  const nodesWith = (hash: string) => (nodesByLine(tree).get(hash) ?? []).map(({ node }) => node);
  const hasHeading = nodesWith(heading ?? '').length > 0;
  const nearest = (hashes: readonly string[]) =>
    hashes
      .map((hash) => nodesWith(hash).filter((node) => !hasHeading || headingHashOf(node) === heading))
      .find(({ length }) => length === 1)?.[0];
  const before = (node?: TreeNode) => node && (tree.nodes[tree.nodes.indexOf(node) - 1] ?? tree.root);
  if (above[0] === START) return tree.root;
  return (
    nearest(above.slice(0, 1)) ??
    before(nearest(below.slice(0, 1))) ??
    nearest(above) ??
    before(nearest(below)) ??
    nodesWith(heading ?? '')[0] ??
    lastWithin(tree.root)
  );
}

function positionOf(text: string, gaps: Position['gaps']): Position {
  const [first] = parseFragment(text.trimStart()).nodes;
  const kind = /^\s*\|/.test(text) && first?.kind === 'text' ? 'row' : (first?.kind ?? 'text');
  const level = first?.level ?? 0;
  return { text, kind, level, gaps, beside: ['?', '?'], at: 0, above: [], below: [], copies: 1 };
}

/** Whether a node takes the text as a child, going by their kinds and indentation. */
function takes(node: TreeNode, part: Position): boolean {
  if (node.kind === 'root') return true;
  if (node.kind === 'heading') return part.kind !== 'heading' || part.level > node.level;
  if (node.kind === 'element') return part.kind !== 'heading';
  if (node.kind === 'table-head') return part.kind === 'row';
  if (isListed(node)) return part.text.search(/\S/) > node.text.search(/\S/) + 1;
  return node.kind === 'text' && isListed(part) && isLeadIn(node.text.trim());
}

/** The slot right after what the text followed. Its heading comes back with it, if that is gone. */
export function findLineSlot(tree: Tree, anchor: LineAnchor): Slot {
  const previous = predecessorOf(tree, anchor);
  const next = tree.nodes[tree.nodes.indexOf(previous) + 1];
  const [above, below] = seamOf(previous, next);
  const part = positionOf(anchor.text, anchor.gaps);
  part.beside = [
    above === anchor.above[0] ? shapeOf(previous) : '?',
    below === anchor.below[0] ? (next ? shapeOf(next) : '') : '?',
  ];
  const { section, heading = '' } = anchor;
  const isLost = section && !nodesByLine(tree).has(heading) && headingHashOf(previous) === section.after;
  const missing = isLost ? [positionOf(section.heading, ['', '']), part] : [part];
  const outermost = missing[0] as Position;
  const chain = [tree.root, ...framesOf(previous), previous];
  const depth = chain.findLastIndex(
    (node) => takes(node, outermost) && (previous.kind !== 'closing' || node !== previous.parent),
  );
  const parent = chain[depth] as TreeNode;
  const at = validIndexIn(parent, outermost, parent.children.indexOf(chain[depth + 1] as TreeNode) + 1);
  // Version 1 let a lead-in go without its list.
  const leadsIn = next && below === anchor.below[0] && part.kind === 'text' && isLeadIn(part.text.trim());
  if (leadsIn)
    part.holds = parent.children
      .slice(at)
      .filter(({ kind }) => kind === next.kind)
      .map(keyOf);
  return { parent, at, missing };
}
