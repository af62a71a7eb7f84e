// Takes nodes out of a tree, or replaces them. A frame goes with the last thing that stood under it.

import { memoize } from '../../lib/base/memo.ts';
import { LIST_MARKER } from '../../lib/markdown/parse.ts';
import { isLeadIn } from '../../lib/markdown/rules.ts';
import { isListed, isTitle, type TreeNode } from '../../lib/markdown/tree.ts';
import type { Run } from './anchors.ts';

/** An item may say something of its own above its sublist, and a title stands over nothing in particular. */
const isOnlyFrame = (node: TreeNode): boolean =>
  isListed(node) ? isLeadIn(node.text.replace(LIST_MARKER, '').trim()) : !isTitle(node);

/** How many children keep a frame. A marker or a link definition after its first rule is no reason to stay. */
const holdersIn = memoize(
  ({ children }: TreeNode): number =>
    children.filter(({ kind }, at) => kind !== 'closing' && (kind !== 'aside' || at === 0)).length,
);

/** The frames that would have nothing left under them without these nodes. */
export function framesEmptiedBy(
  removed: Iterable<TreeNode>,
  mayGo: (frame: TreeNode) => boolean = () => true,
): TreeNode[] {
  const gone = new Set(removed);
  const counts = new Map<TreeNode, number>();
  const emptied: TreeNode[] = [];
  // The loop also visits what is added to the set, and so climbs up.
  for (const { parent, kind } of gone) {
    if (!parent || parent.kind === 'root' || kind === 'aside' || gone.has(parent)) continue;
    counts.set(parent, (counts.get(parent) ?? 0) + 1);
    if (counts.get(parent) !== holdersIn(parent) || !isOnlyFrame(parent) || !mayGo(parent)) continue;
    gone.add(parent);
    emptied.push(parent, ...parent.children.filter((child) => child.kind === 'closing'));
  }
  return emptied;
}

/** Removes nodes from a tree that may be changed. What stood under one moves up, and still expects its parent. */
export function removeNodes(root: TreeNode, removed: ReadonlySet<TreeNode>): void {
  function remainderOf(node: TreeNode): TreeNode[] {
    node.children = node.children.flatMap(remainderOf);
    if (!removed.has(node)) return [node];
    // A journal's entry seems to hold the later ones if its heading is a level too high.
    for (const child of node.children) if (child.kind === 'heading') child.parent = null;
    return node.children.splice(0);
  }
  remainderOf(root);
}

/** Gives a run's first node the new text. Returns the other nodes, which are to be removed. */
export function replaceRun(run: Run, text: string, kind: TreeNode['kind']): TreeNode[] {
  const [first, last] = [run[0], run.at(-1)] as [TreeNode, TreeNode];
  const nodes = new Set(run);
  const others = run.flatMap(({ children }) => children).filter((child) => !nodes.has(child));
  for (const node of run) node.children = [];
  for (const child of others) child.parent = child.kind === 'heading' ? null : first;
  Object.assign(first, {
    text,
    kind,
    children: others,
    gaps: [first.gaps[0], last.gaps[1]],
    beside: [first.beside[0], last.beside[1]],
    lines: first.lines && { ...first.lines, next: last.lines?.next },
  });
  return run.slice(1);
}
