// Writes a changed tree back. Only the gaps between new neighbours are chosen here; every other byte stays.

import { LINE_BREAK } from './block-parser.ts';
import { firstDifference } from './meaning.ts';
import {
  descendantsOf,
  isFirstStep,
  isListed,
  shapeOf,
  THEMATIC_BREAK,
  type Tree,
  type TreeNode,
  type TreeParser,
} from './tree.ts';

/** The text that a change gives, and its nodes as they are meant to be read. */
export interface Rewritten {
  text: string;
  meant: TreeNode[];
}

export interface GapOptions {
  /** The gap that these two had earlier. `below` is undefined at the file's end. */
  formerGap?(above: TreeNode, below: TreeNode | undefined): string | undefined;
  /**
   * Nodes with a new text, and the gaps that this text had. No divider goes beside one,
   * as the text may be meant to join what is around it.
   */
  typed?: ReadonlyMap<TreeNode, readonly [string, string]>;
}

const breaksIn = (gap: string) => gap.split(LINE_BREAK).length - 1;
const widest = (...gaps: string[]) =>
  gaps.reduce((one, other) => (breaksIn(other) > breaksIn(one) ? other : one));
const narrowest = (...gaps: string[]) =>
  gaps.reduce((one, other) => (breaksIn(other) < breaksIn(one) ? other : one));
const hasDivider = (gap: string) => THEMATIC_BREAK.test(gap);

/** Ends a list or a lead-in. A comment would too, but some clients strip those. */
export const dividerGap = (eol: string) => `${eol}${eol}***${eol}${eol}`;

const wereNeighbours = (above: TreeNode, below: TreeNode | undefined): boolean =>
  above.lines !== undefined && above.lines.next === (below ? below.lines?.start : Number.POSITIVE_INFINITY);

/** The gap after a node, unless that ended the file, where it stays. */
const innerGapAfter = ({ gaps, beside }: TreeNode): string => (beside[1] === '' ? '' : gaps[1]);

/** The gap that is left where nodes were removed: the one at the file's edge, or else the wider. */
function gapAfterRemoval(above: TreeNode, below: TreeNode | undefined, tail: string, eol: string): string {
  if (above.kind === 'root') return above.gaps[1];
  if (!below) return tail;
  if (above.kind === 'element') return above.gaps[1];
  if (below.kind === 'closing') return below.gaps[0];
  // The next section moves up into the place of the one that went.
  if (below.kind === 'heading' && above.beside[1] === shapeOf(below)) return above.gaps[1];
  return widest(eol, innerGapAfter(above), below.gaps[0]);
}

/** The gap that an added node had beside the same kind of node as now. */
function rememberedGap(above: TreeNode, below: TreeNode | undefined): string | undefined {
  if (below && !below.lines && below.beside[0] === shapeOf(above)) return below.gaps[0];
  return !above.lines && above.beside[1] === (below ? shapeOf(below) : '') ? above.gaps[1] : undefined;
}

/** The gap between an added node and a neighbour of another kind than before. */
function newGap(above: TreeNode, below: TreeNode | undefined, tail: string, eol: string): string {
  if (above.kind === 'root') return above.beside[1] === '' ? '' : above.gaps[1];
  if (!below) return tail;
  if (above.kind === 'element') return above.gaps[1];
  if (below.kind === 'closing') return below.gaps[0];
  const gaps = [innerGapAfter(above), below.gaps[0]].map((gap) => (hasDivider(gap) ? eol + eol : gap));
  const isOneList =
    below.kind === 'row' || (isListed(below) && above.kind === below.kind && above.parent === below.parent);
  return isOneList ? widest(eol, narrowest(...gaps)) : widest(eol + eol, ...gaps);
}

/** Mends what this parser tolerates and others do not, and keeps two procedures from becoming one. */
function gapForAnyReader(gap: string, above: TreeNode, below: TreeNode | undefined, eol: string): string {
  const startsBlank = /^(?:\r\n|\n|\r(?!\n))[ \t]*[\r\n]/.test(gap);
  // Right under a paragraph, dashes make it a heading, and a list only starts with 1.
  const runsIn = /^\s*-/.test(gap) || (below?.kind === 'step' && !isFirstStep(below));
  const isAsBefore = rememberedGap(above, below) === gap;
  if (['text', 'aside', 'closing'].includes(above.kind) && runsIn && !startsBlank && !isAsBefore)
    return eol + gap;
  const startsAnew = below?.lines && isFirstStep(below) && !below.beside[0].startsWith('step');
  const step = [above, above.parent].find((node) => node?.kind === 'step' && node.parent === below?.parent);
  return startsAnew && step?.lines && !hasDivider(gap) ? dividerGap(eol) : gap;
}

function gapBetween(
  above: TreeNode,
  below: TreeNode | undefined,
  tail: string,
  eol: string,
  options: GapOptions,
): string {
  if (wereNeighbours(above, below)) {
    // Taking an edit back also takes back the blank line that it needed.
    const own = options.typed?.get(above)?.[1] ?? (below && options.typed?.get(below)?.[0]);
    const isWidened = own === eol && above.gaps[1] === eol + eol && above.kind === 'text';
    return isWidened && below?.kind === 'text' ? eol : above.gaps[1];
  }
  const former = options.formerGap?.(above, below);
  if (former !== undefined) return former;
  const gap =
    above.lines && (!below || below.lines)
      ? gapAfterRemoval(above, below, tail, eol)
      : (rememberedGap(above, below) ?? newGap(above, below, tail, eol));
  return gapForAnyReader(gap, above, below, eol);
}

/** Returns the gap before each node, and the one after the last. */
function gapsOf(tree: Tree, nodes: readonly TreeNode[], eol: string, options: GapOptions): string[] {
  const tail = tree.nodes.at(-1)?.gaps[1] ?? eol;
  const gaps = [...nodes, undefined].map((below, at) =>
    gapBetween(nodes[at - 1] ?? tree.root, below, tail, eol, options),
  );
  // Where nodes are added, a person's divider stays: on the side where they did not stand before.
  let from = 0;
  for (const [at, below] of nodes.entries()) {
    if (!below.lines) continue;
    const [above = tree.root, present] = [nodes[from - 1], below.gaps[0]];
    const isLost =
      at > from &&
      hasDivider(present) &&
      present !== dividerGap(eol) &&
      !gaps.slice(from, at + 1).some(hasDivider);
    const isAbove = above !== tree.root && rememberedGap(above, nodes[from]) === undefined;
    const side = isAbove ? from : at;
    if (isLost) gaps[side] = gapForAnyReader(present, nodes[side - 1] ?? tree.root, nodes[side], eol);
    from = at + 1;
  }
  return gaps;
}

/**
 * Writes a changed copy of a tree. Where two new neighbours would be read otherwise than meant,
 * a blank line goes between them, and then a divider.
 */
export function writeTree(tree: Tree, parse: TreeParser, options: GapOptions = {}): Rewritten {
  const meant = descendantsOf(tree.root);
  const eol = tree.endings[0] ?? '\n';
  const gaps = gapsOf(tree, meant, eol, options);
  for (;;) {
    const text = gaps.map((gap, at) => gap + (meant[at]?.text ?? '')).join('');
    const difference = firstDifference(meant, parse(text).nodes);
    if (!difference) return { text, meant };
    const at = meant.indexOf(difference.meant) + Number(difference.in === 'words');
    const [above, below, gap = ''] = [meant[at - 1], meant[at], gaps[at]];
    if (!above || !below || hasDivider(gap)) return { text, meant };
    const isTyped = options.typed?.has(above) || options.typed?.has(below);
    if (breaksIn(gap) < 2 && (isTyped || !wereNeighbours(above, below))) gaps[at] = eol + eol;
    else if (isTyped || wereNeighbours(above, below)) return { text, meant };
    else gaps[at] = dividerGap(eol);
  }
}
