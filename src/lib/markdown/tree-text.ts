// Writes a changed tree back. Only the gaps between new neighbours are chosen here; every other byte stays.

import { LINE_BREAK } from './block-parser.ts';
import { firstDifference } from './meaning.ts';
import {
  descendantsOf,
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
const dividerGap = (eol: string) => `${eol}${eol}***${eol}${eol}`;

const wereNeighbours = (above: TreeNode, below: TreeNode | undefined): boolean =>
  above.lines !== undefined && above.lines.next === (below ? below.lines?.start : Number.POSITIVE_INFINITY);

/** The gap that is left where nodes were removed: the one at the file's edge, or else the wider. */
function gapAfterRemoval(above: TreeNode, below: TreeNode | undefined, tail: string): string {
  if (above.kind === 'root') return above.gaps[1];
  if (!below) return tail;
  // The next section moves up into the place of the one that went.
  if (below.kind === 'heading' && above.beside[1] === shapeOf(below)) return above.gaps[1];
  return widest(above.gaps[1], below.gaps[0]);
}

/** An added node keeps its former gap beside the same kind of node as before. */
function gapAfterAddition(above: TreeNode, below: TreeNode | undefined, tail: string, eol: string): string {
  if (below && !below.lines && below.beside[0] === shapeOf(above)) return below.gaps[0];
  if (!above.lines && above.beside[1] === (below ? shapeOf(below) : '')) return above.gaps[1];
  if (above.kind === 'root') return above.beside[1] === '' ? '' : above.gaps[1];
  if (!below) return tail;
  const gaps = [above.gaps[1], below.gaps[0]];
  const isOneList =
    below.kind === 'row' || (isListed(above) && isListed(below) && above.parent === below.parent);
  return isOneList ? widest(eol, narrowest(...gaps)) : widest(eol + eol, ...gaps);
}

const numberOf = ({ text }: TreeNode) => Number.parseInt(text, 10);

/** Mends what this parser tolerates and others do not, and keeps two procedures from becoming one. */
function gapForAnyReader(gap: string, above: TreeNode, below: TreeNode | undefined, eol: string): string {
  const startsBlank = /^(?:\r\n|\n|\r(?!\n))[ \t]*[\r\n]/.test(gap);
  // Right under a paragraph, dashes make it a heading, and a list only starts with 1.
  const runsIn = /^\s*-/.test(gap) || (below?.kind === 'step' && numberOf(below) !== 1);
  const isAsBefore = below && !below.lines ? below.gaps[0] === gap : !above.lines && above.gaps[1] === gap;
  if (above.kind === 'text' && runsIn && !startsBlank && !isAsBefore) return eol + gap;
  const startsAnew =
    below?.lines && below.kind === 'step' && numberOf(below) === 1 && below.beside[0] !== 'step';
  const step = [above, above.parent].find((node) => node?.kind === 'step' && node.parent === below?.parent);
  return startsAnew && step?.lines && !hasDivider(gap) ? dividerGap(eol) : gap;
}

/** Returns the gap before each node, and the one after the last. */
function gapsOf(
  tree: Tree,
  nodes: readonly TreeNode[],
  eol: string,
  { formerGap, typed }: GapOptions,
): string[] {
  const tail = tree.nodes.at(-1)?.gaps[1] ?? eol;
  let addedDivider = false;
  return [...nodes, undefined].map((below, at) => {
    const above = nodes[at - 1] ?? tree.root;
    if (wereNeighbours(above, below)) {
      // Taking an edit back also takes back the blank line that it needed.
      const own = typed?.get(above)?.[1] ?? (below && typed?.get(below)?.[0]);
      const isWidened = own === eol && above.gaps[1] === eol + eol && above.kind === 'text';
      return isWidened && below?.kind === 'text' ? eol : above.gaps[1];
    }
    const former = formerGap?.(above, below);
    if (former !== undefined) return former;
    if (above.lines && (!below || below.lines))
      return gapForAnyReader(gapAfterRemoval(above, below, tail), above, below, eol);
    const gap = gapAfterAddition(above, below, tail, eol);
    addedDivider = hasDivider(gap) || (addedDivider && !above.lines);
    // Someone has put a divider here since, and that stays.
    const present = below?.lines ? below.gaps[0] : '';
    const isLost = !addedDivider && hasDivider(present) && present !== dividerGap(eol);
    return gapForAnyReader(isLost ? present : gap, above, below, eol);
  });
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
