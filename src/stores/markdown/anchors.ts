// Describes where nodes stand in a Markdown file, and finds them again after it was edited.

import { Refusal } from '../../lib/base/errors.ts';
import { countsOf, groupsOf } from '../../lib/base/groups.ts';
import { memoize } from '../../lib/base/memo.ts';
import { contentLinesOf, runAt } from '../../lib/markdown/meaning.ts';
import {
  descendantsOf,
  framesOf,
  isIntroduction,
  isTitle,
  keyOf,
  sourceOf,
  type Tree,
  type TreeNode,
} from '../../lib/markdown/tree.ts';
import { type Anchor, neighboursAt, type Position, type StoredAnchor } from '../../model/plan/anchor.ts';
import { lineFitOf } from './line-anchors.ts';

/** Nodes that follow each other in the text. */
export type Run = readonly TreeNode[];

const byFirstLine = memoize(({ nodes }: Tree) =>
  groupsOf(nodes.keys(), (at) => contentLinesOf(nodes[at]?.text ?? '')[0]),
);

/** The nodes right under a run that are not part of it. */
function leftUnder(run: Run): TreeNode[] {
  const nodes = new Set(run);
  return run.flatMap(({ children }) => children).filter((child) => !nodes.has(child));
}

/** Whether someone has added to a run. A lead-in's list, or a subsection, is no part of it. */
function hasGrown(run: Run): boolean {
  const [next] = leftUnder(run);
  return (
    next !== undefined &&
    !['heading', 'aside', 'closing'].includes(next.kind) &&
    !isIntroduction(next.parent ?? next)
  );
}

/** Where the text stands whole, whatever its blank lines and line endings. */
export function occurrencesOf(tree: Tree, text: string): Run[] {
  const lines = contentLinesOf(text);
  return (byFirstLine(tree).get(lines[0]) ?? [])
    .map((at) => runAt(tree.nodes, at, lines))
    .filter((run): run is TreeNode[] => run !== null && !hasGrown(run));
}

const contextOf = (frames: readonly { text: string }[]) => frames.map(keyOf).join();

/** Where an anchor's text stands. */
export const occurrencesFor = (tree: Tree, anchor: StoredAnchor): Run[] =>
  occurrencesOf(tree, anchor.text).filter(
    ([first]) =>
      !(anchor.version && anchor.isMoved) ||
      contextOf(framesOf(first as TreeNode)) === contextOf(anchor.frames),
  );

const indexByLine = memoize(({ nodes }: Tree) => new Map(nodes.map(({ lines }, at) => [lines?.start, at])));

/** The node that starts on this line, counted from 1. */
export const nodeOnLine = (tree: Tree, line: number): TreeNode | undefined =>
  tree.nodes[indexByLine(tree).get(line - 1) ?? -1];

/** The nodes on these lines, counted from 1. */
export function runOnLines(tree: Tree, [first, last]: readonly [number, number]): Run {
  const from = indexByLine(tree).get(first - 1) ?? tree.nodes.length;
  let to = from;
  while ((tree.nodes[to]?.lines?.start ?? last) < last) to++;
  if (to === from || (tree.nodes[to - 1]?.lines?.end ?? 0) > last)
    throw new Refusal(
      `Line ${first} is in the middle of a larger block, and cannot be changed alone. Open the file itself.`,
    );
  return tree.nodes.slice(from, to);
}

const indexesIn = memoize(({ children }: TreeNode) => new Map(children.map((child, at) => [child, at])));
const keyCountsIn = memoize(({ nodes }: Tree) =>
  countsOf(
    nodes.filter(({ children }) => children.length > 0),
    keyOf,
  ),
);

function positionOf(run: Run, copies: number): Position {
  const [first, last] = [run[0], run.at(-1)] as [TreeNode, TreeNode];
  const parent = first.parent as TreeNode;
  const at = indexesIn(parent).get(first) ?? 0;
  return {
    text: sourceOf(run),
    kind: first.kind,
    level: first.level,
    ...neighboursAt(parent, at, at + run.filter((node) => node.parent === parent).length),
    gaps: [first.gaps[0], last.gaps[1]],
    beside: [first.beside[0], last.beside[1]],
    copies,
  };
}

const asidesUnder = memoize((frame: TreeNode): string[] =>
  descendantsOf(frame).flatMap((node) => (node.kind === 'aside' ? keyOf(node) : [])),
);

const withHolds = (position: Position, holds: readonly string[]): Position =>
  holds.length > 0 ? { ...position, holds: [...holds] } : position;

function closingOf({ children }: TreeNode): Pick<Position, 'closing'> {
  const last = children.at(-1);
  return last?.kind === 'closing'
    ? { closing: { text: last.text, gaps: [...last.gaps], beside: [...last.beside] } }
    : {};
}

/** The positions of these frames. Call it only on a tree that no longer changes. */
export const framePositionsOf = (tree: Tree, frames: readonly TreeNode[]): Position[] =>
  frames.map((frame) =>
    withHolds(
      { ...positionOf([frame], keyCountsIn(tree).get(keyOf(frame)) ?? 1), ...closingOf(frame) },
      isTitle(frame) ? [] : asidesUnder(frame),
    ),
  );

export function anchorOf(tree: Tree, run: Run, copies: number): Anchor {
  const [first] = run as [TreeNode];
  const left = first.kind === 'heading' ? leftUnder(run) : [];
  return {
    version: 2,
    ...withHolds(positionOf(run, copies), left.map(keyOf)),
    frames: framePositionsOf(tree, framesOf(first)),
  };
}

/** Scores how well a run's surroundings match an anchor's. Its context counts most, then the nearest siblings. */
function fitOf(run: Run, anchor: Anchor): number {
  const { above, below } = positionOf(run, 0);
  const matching = (ours: readonly string[], theirs: readonly string[]) =>
    ours.reduce((sum, key, at) => sum + Number(key === theirs[at]) / (1 + at), 0);
  const frames = framesOf(run[0] as TreeNode);
  const inwardsOut = (keyed: readonly { text: string }[]) => keyed.map(keyOf).reverse();
  const places = frames.filter((frame, at) => positionOf([frame], 0).at === anchor.frames[at]?.at);
  return (
    100 * matching(inwardsOut(frames), inwardsOut(anchor.frames)) +
    matching([...above, ''], [...anchor.above, '']) +
    matching([...below, ''], [...anchor.below, '']) +
    places.length / 100
  );
}

/** Finds the anchor's text. Among duplicates, picks the one whose surroundings match best. */
export function findAnchor(tree: Tree, anchor: StoredAnchor, taken?: ReadonlySet<TreeNode>): Run | undefined {
  const free = occurrencesFor(tree, anchor).filter(([first]) => !taken?.has(first as TreeNode));
  if (free.length < 2) return free[0];
  const fits = free.map((run) => (anchor.version ? fitOf(run, anchor) : lineFitOf(tree, run, anchor)));
  return free[fits.reduce((best, fit, at) => (fit > (fits[best] as number) ? at : best), 0)];
}

const hasTwin = (position: Position): boolean =>
  position.copies > 1 || [...position.above, ...position.below].includes(keyOf(position));

/** Forgets the neighbours that are still rejected, or hold something that is, where a twin would be taken for them. */
export function withoutRejectedTwins(anchor: StoredAnchor, rejected: readonly StoredAnchor[]): StoredAnchor {
  if (!anchor.version) return anchor;
  const placeOf = (outer: readonly Position[], at: number, key: string) => `${contextOf(outer)} ${at} ${key}`;
  const absent = new Set(
    rejected.flatMap((other) =>
      (other.version ? [...other.frames, other] : []).flatMap((position, depth, path) =>
        hasTwin(position) ? placeOf(path.slice(0, depth), position.at, keyOf(position)) : [],
      ),
    ),
  );
  function forgetting<P extends Position>(position: P, outer: readonly Position[]): P {
    const known = (side: number) => (key: string, offset: number) =>
      key !== keyOf(position) && absent.has(placeOf(outer, position.at + side * (offset + 1), key))
        ? ''
        : key;
    return { ...position, above: position.above.map(known(-1)), below: position.below.map(known(1)) };
  }
  const frames = anchor.frames.map((frame, depth) => forgetting(frame, anchor.frames.slice(0, depth)));
  return absent.size > 0 ? { ...forgetting(anchor, anchor.frames), frames } : anchor;
}
