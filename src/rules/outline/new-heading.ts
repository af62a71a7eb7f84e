// Whether rules may go under the heading that a move names.

import { Refusal } from '../../lib/base/errors.ts';
import { type Heading, headingNamed } from '../../lib/markdown/headings.ts';
import { framesOf, isTitle, parseTree, plainWordsOf, type TreeNode } from '../../lib/markdown/tree.ts';
import { quote } from '../../lib/text/words.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { nodeOnLine } from '../../stores/markdown/anchors.ts';
import { forbids } from './prohibitions.ts';
import { containerOf, headingOver, type Move, nameOfSelection, nodesLeaving } from './selection.ts';

/** A rule forbids by itself if a prohibition is within this many characters of its start. */
const OPENING = 20;

const headingWordsOf = (nodes: readonly TreeNode[]): string[] =>
  nodes.filter((node) => node.kind === 'heading' && !isTitle(node)).map(({ text }) => plainWordsOf(text));

/** Refuses a move within a file that would change nothing, or put a section into itself. */
function assertGoesElsewhere(snapshot: Snapshot, move: Move, target: Heading | undefined): void {
  const { heading, path } = move.to;
  if (path !== move.path) return;
  if (!heading) throw new Refusal(`That is in ${path} already. Name the heading to go under with --heading.`);
  const leaving = new Set(nodesLeaving(snapshot, move));
  const isAt = (node?: TreeNode) => target !== undefined && node?.lines?.start === target.node.lines?.start;
  if ([...leaving].some((node) => isAt(node) || isAt(headingOver(node))))
    throw new Refusal(
      `${nameOfSelection(move)} stands under ${quote(heading)} already, or holds it. Pick another heading.`,
    );
}

/** Under another heading, a rule must not come to be forbidden, or cease to be. `headings` are those that it goes under. */
function assertSameSense(snapshot: Snapshot, move: Move, headings: readonly string[]): void {
  const tree = parseTree(containerOf(snapshot, move).file.text);
  const leaving = new Set(nodesLeaving(snapshot, move));
  const flipped = move.rules.find(({ lines = [0, 0], body }) => {
    const node = nodeOnLine(tree, lines[0]) ?? tree.root;
    const left = headingWordsOf(framesOf(node).filter((frame) => !leaving.has(frame)));
    const carried = framesOf(node).filter((frame) => leaving.has(frame) || frame.kind !== 'heading');
    // A rule that starts with "never" itself means the same under any heading.
    return (
      ![body.slice(0, OPENING), ...carried.map(({ text }) => text)].some(forbids) &&
      left.some(forbids) !== headings.some(forbids)
    );
  });
  if (flipped)
    throw new Refusal(
      `${quote(flipped.title)} could mean the opposite under ${quote(headings.at(-1) ?? '')}. Reword it first, or pick another heading.`,
    );
}

/** `text` is that of the destination. */
export function assertFitsHeading(snapshot: Snapshot, move: Move, text: string): void {
  const { path, heading } = move.to;
  const target = heading ? headingNamed(parseTree(text), path, heading) : undefined;
  assertGoesElsewhere(snapshot, move, target);
  if (heading)
    assertSameSense(
      snapshot,
      move,
      target ? headingWordsOf([...framesOf(target.node), target.node]) : [heading],
    );
}
