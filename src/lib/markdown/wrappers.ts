// Tags around headings. They cut across sections, so they are no frames in the tree.

import { memoize } from '../base/memo.ts';
import { endsForeignBlock } from './foreign-blocks.ts';
import { asidePairsOf } from './tags.ts';
import { framesOf, type Tree, type TreeNode } from './tree.ts';

export interface Wrapper {
  opening: TreeNode;
  closing: TreeNode;
  inside: ReadonlySet<TreeNode>;
}

export const wrappersIn = memoize(({ nodes }: Tree): Wrapper[] =>
  [...asidePairsOf(nodes)]
    .map(([from, to]) => ({
      opening: nodes[from] as TreeNode,
      closing: nodes[to] as TreeNode,
      inside: new Set(nodes.slice(from + 1, to)),
    }))
    .filter(({ closing }) => !endsForeignBlock(closing)),
);

/** Innermost first. */
export const wrappersAround = (tree: Tree, node: TreeNode): Wrapper[] =>
  wrappersIn(tree).filter(({ inside }) => inside.has(node));

/** The opening tags of both kinds that hold a node, outermost first. */
export const tagsAround = (tree: Tree, node: TreeNode): string[] =>
  [
    ...wrappersAround(tree, node)
      .map(({ opening }) => opening)
      .reverse(),
    ...framesOf(node).filter(({ kind }) => kind === 'element'),
  ].map(({ text }) => text.trim());
