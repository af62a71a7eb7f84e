// Puts a text into a tree, in the context that its anchor describes. What is gone of that context is put back too.

import { LINE_BREAK, LINE_BREAKS } from '../../lib/markdown/block-parser.ts';
import { isForbidding } from '../../lib/markdown/rules.ts';
import {
  isListed,
  isTitle,
  keyOf,
  parseFragment,
  plainWordsOf,
  sourceOf,
  THEMATIC_BREAK,
  type Tree,
  type TreeNode,
} from '../../lib/markdown/tree.ts';
import { type Anchor, NEIGHBOURS, type Position } from '../../model/plan/anchor.ts';

/** Where an anchor goes: `missing` are the frames to put back, and then its own text, each under the one before. */
export interface Slot {
  parent: TreeNode;
  at: number;
  missing: Position[];
}

/** The indexes between the nearest known siblings, and how many nearer ones are gone on each side. */
function regionOf({ children }: TreeNode, { at, above, below }: Position) {
  const nearest = (keys: readonly string[], from: number, expected: (gone: number) => number) => {
    for (const [gone, key] of keys.entries()) {
      const indexes = children.flatMap((child, index) =>
        index >= from && keyOf(child) === key ? index : [],
      );
      const [index] = indexes.sort((a, b) => Math.abs(a - expected(gone)) - Math.abs(b - expected(gone)));
      if (index !== undefined) return { index, gone };
    }
    return { index: undefined, gone: keys.length };
  };
  const upper = nearest(above, 0, (gone) => at - 1 - gone);
  const from = (upper.index ?? -1) + 1;
  const lower = nearest(below, from, () => from);
  return { from, to: lower.index ?? children.length, goneAbove: upper.gone, goneBelow: lower.gone };
}

const isInPlace = ({ children }: TreeNode, { at, above }: Position): boolean =>
  at <= children.length && above.every((key, offset) => keyOf(children[at - 1 - offset] as TreeNode) === key);

/** The index at which a text stood. Unknown siblings in its region are taken for reworded ones. */
function formerIndexIn(parent: TreeNode, position: Position): number {
  if (isInPlace(parent, position)) return position.at;
  const { from, to, goneAbove, goneBelow } = regionOf(parent, position);
  if (from === 0 && goneAbove > 0) return Math.min(to, position.at);
  if (to === parent.children.length) return goneBelow < NEIGHBOURS ? Math.min(to, from + goneAbove) : from;
  return goneAbove > 0 && goneBelow === 0 ? to : Math.min(to, from + goneAbove);
}

/** A paragraph that followed a list goes after the items that the list has gained. */
function pastNewItems({ children }: TreeNode, position: Position, at: number): number {
  const isNewItem = (node?: TreeNode) =>
    node && isListed(node) && node.kind === children[at - 1]?.kind && !position.below.includes(keyOf(node));
  if (isListed(position) || (position.below.length > 0 && position.beside[1] === children[at]?.kind))
    return at;
  let index = at;
  while (isNewItem(children[index])) index++;
  return index;
}

/** The nearest index at which a node neither takes in what follows it, nor falls under what precedes it. */
export function validIndexIn(
  { children }: TreeNode,
  { kind, level }: Pick<Position, 'kind' | 'level'>,
  wanted: number,
): number {
  if (children.at(-1)?.kind === 'closing') return Math.min(wanted, children.length - 1);
  if (kind === 'aside') return wanted;
  const rank = kind === 'heading' ? level : Number.POSITIVE_INFINITY;
  const mustPrecede = (child: TreeNode) =>
    child.kind === 'front-matter' ||
    (kind === 'heading' && child.kind !== 'aside' && (child.kind !== 'heading' || child.level > level));
  const limit = children.findIndex((child) => child.kind === 'heading' && child.level < rank);
  return Math.max(limit < 0 ? wanted : Math.min(wanted, limit), children.findLastIndex(mustPrecede) + 1);
}

const kinOf = ({ above, below }: Position): Set<string> => new Set([...above, ...below]);
const holdsAny = ({ children }: TreeNode, keys: ReadonlySet<string>) =>
  children.some((child) => keys.has(keyOf(child)));
const isSameFrame = (node: TreeNode, frame: Position) =>
  (node.kind === 'heading') === (frame.kind === 'heading') && keyOf(node) === keyOf(frame);
const forbids = ({ text }: { text: string }) => isForbidding([plainWordsOf(text)]);

/** Finds a frame among a node's children. `inner` stood under it, so its former siblings tell twins apart. */
function findFrame(parent: TreeNode, frame: Position, inner: Position): TreeNode | undefined {
  const kin = kinOf(inner);
  const same = parent.children.filter((child) => isSameFrame(child, frame));
  const twins = [...frame.above, ...frame.below].filter((key) => key === keyOf(frame)).length;
  if (same.length > twins) {
    const distanceOf = (node: TreeNode) => Math.abs(parent.children.indexOf(node) - frame.at);
    const inPlace = same.find((node) => isInPlace(parent, frame) && node === parent.children[frame.at]);
    return (
      inPlace ??
      same.find((node) => holdsAny(node, kin)) ??
      same.toSorted((a, b) => distanceOf(a) - distanceOf(b))[0]
    );
  }
  if (same.length > 0)
    return same.find(
      ({ children }) =>
        children.some((each) => kin.has(keyOf(each))) &&
        children.every((each) => each.kind === 'closing' || kin.has(keyOf(each))),
    );
  // It was reworded if a new one stands in its place, over the same rules.
  const { from, to } = regionOf(parent, frame);
  return parent.children
    .slice(from, to)
    .find((node) => node.kind === frame.kind && holdsAny(node, kin) && forbids(node) === forbids(frame));
}

/** Finds a frame that was the only one of its name, and has moved with its rules. */
const findMovedFrame = ({ nodes }: Tree, frame: Position, inner: Position): TreeNode | undefined =>
  frame.copies === 1 && kinOf(inner).size > 0
    ? nodes.find(
        (node) => node.children.length > 0 && isSameFrame(node, frame) && holdsAny(node, kinOf(inner)),
      )
    : undefined;

/** The root, or a title that the file has been given since. */
function topFor({ root }: Tree, outermost: Position): TreeNode {
  const title = root.children.find(({ level }) => level === 1);
  const isNew = title && outermost.level !== 1 && isTitle(title) && !kinOf(outermost).has(keyOf(title));
  const isOverIt = isNew && (outermost.kind === 'heading' || holdsAny(title, kinOf(outermost)));
  return isOverIt && !forbids(title) && !holdsAny(root, kinOf(outermost)) ? title : root;
}

export function findSlot(tree: Tree, anchor: Anchor): Slot {
  const path: Position[] = [...anchor.frames, anchor];
  let [parent, depth] = [topFor(tree, path[0] as Position), 0];
  let isLost = false;
  for (const [at, frame] of anchor.frames.entries()) {
    const inner = path[at + 1] as Position;
    const found: TreeNode | undefined =
      (isLost ? undefined : findFrame(parent, frame, inner)) ?? findMovedFrame(tree, frame, inner);
    isLost = !found;
    if (found) [parent, depth] = [found, at + 1];
  }
  const outermost = path[depth] as Position;
  const at = validIndexIn(
    parent,
    outermost,
    pastNewItems(parent, outermost, formerIndexIn(parent, outermost)),
  );
  // Under another neighbour than before, a divider that stands there belongs above the text.
  const [upper, lower] = [at - 1, at].map((index) => parent.children[index]);
  const isBelowDivider =
    upper &&
    lower &&
    keyOf(upper) !== outermost.above[0] &&
    keyOf(lower) === outermost.below[0] &&
    THEMATIC_BREAK.test(lower.gaps[0]) &&
    !THEMATIC_BREAK.test(outermost.gaps[0]);
  const first: Position = isBelowDivider ? { ...outermost, beside: ['?', outermost.beside[1]] } : outermost;
  return { parent, at, missing: [first, ...path.slice(depth + 1)] };
}

/**
 * Converts to the file's line endings, which git may have changed since the text was removed.
 * If they differed within the text and what stood `around` it, the file had mixed ones, and gets them back.
 */
export function withEndingsOf({ endings }: Tree, text: string, around: readonly string[] = []): string {
  const own = new Set([text, ...around].join(' ').match(LINE_BREAKS));
  return endings.length === 1 && own.size === 1 ? text.split(LINE_BREAK).join(endings[0]) : text;
}

/** The last child of a node, the last child of that, and so on. */
const lastChainOf = (node?: TreeNode): TreeNode[] =>
  node ? [node, ...lastChainOf(node.children.at(-1))] : [];

/** Takes back the nodes with these keys that stand right before or after `head`, as they once stood under it. */
function reclaim(head: TreeNode, keys: ReadonlySet<string>): void {
  const siblings = (head.parent as TreeNode).children;
  const isHeld = (node?: TreeNode) => node !== undefined && keys.has(keyOf(node));
  const at = () => siblings.indexOf(head);
  const held: TreeNode[] = [];
  while (isHeld(siblings[at() - 1])) held.unshift(...siblings.splice(at() - 1, 1));
  for (const { children } of lastChainOf(siblings[at() - 1]))
    while (isHeld(children.at(-1))) held.unshift(children.pop() as TreeNode);
  while (isHeld(siblings[at() + 1])) held.push(...siblings.splice(at() + 1, 1));
  for (const node of held) node.parent = null;
  head.children.push(...held);
}

/** The nodes of a text that is put back. A row, or a deeply nested item, is not read as such alone, and stays one node. */
function nodesOf(tree: Tree, { kind, level, text, gaps, beside }: Position, parent: TreeNode): TreeNode[] {
  const converted = (part: string) => withEndingsOf(tree, part, [text, ...gaps]);
  const source = converted(text);
  const parsed = LINE_BREAK.test(source) ? parseFragment(source) : null;
  const isRead = parsed?.nodes[0]?.kind === kind && sourceOf(parsed.nodes) === source;
  const whole: TreeNode = { kind, level, text: source, gaps, beside, lines: undefined, parent, children: [] };
  const [tops, all] = isRead ? [parsed.root.children, parsed.nodes] : [[whole], [whole]];
  const [first, last] = [all[0], all.at(-1)] as [TreeNode, TreeNode];
  Object.assign(first, {
    gaps: [converted(gaps[0]), first.gaps[1]],
    beside: [beside[0], first.beside[1]],
  });
  Object.assign(last, {
    gaps: [last.gaps[0], converted(gaps[1])],
    beside: [last.beside[0], beside[1]],
  });
  for (const node of all) node.lines = undefined;
  for (const node of tops) node.parent = parent;
  return tops;
}

/** Adds the slot's missing nodes to a tree that may be changed. */
export function fillSlot(tree: Tree, { parent: outer, at, missing }: Slot): void {
  let parent = outer;
  // A lead-in that was left without its list has come to stand over the next paragraph.
  if (outer.kind === 'text' && missing[0]?.kind !== 'text')
    for (const child of outer.children) if (child.kind === 'text' && child.lines) child.parent = null;
  for (const [depth, position] of missing.entries()) {
    const nodes = nodesOf(tree, position, parent);
    // What a new heading has taken back comes after its rules, and before its subsections.
    const index = depth === 0 ? at : position.kind === 'heading' ? parent.children.length : 0;
    parent.children.splice(index, 0, ...nodes);
    parent = nodes.at(-1) as TreeNode;
    if (position.holds) reclaim(parent, new Set(position.holds));
    if (position.closing)
      parent.children.push(...nodesOf(tree, { ...position, ...position.closing, kind: 'closing' }, parent));
  }
}
