// The headings of a file, each with a name by which it can be told from the others.

import { Refusal } from '../base/errors.ts';
import { countsOf } from '../base/groups.ts';
import { memoize } from '../base/memo.ts';
import { orList } from '../text/words.ts';
import { endsForeignBlock } from './foreign-blocks.ts';
import { headingText } from './sections.ts';
import { asidePairsOf } from './tags.ts';
import { descendantsOf, framesOf, isTitle, type Tree, type TreeNode } from './tree.ts';

export interface Heading {
  node: TreeNode;
  name: string;
  /** Its name. If another has that too, those of the headings above it come first, and if need be a number last. */
  address: string;
  /** The first and last line of its section, from 1. */
  lines: readonly [number, number];
}

const normalized = (name: string): string =>
  name
    .replace(/^#+|\*\*/g, '')
    .replaceAll(' > ', ' › ')
    .trim()
    .toLowerCase();

export const isSameHeading = (one: string, other: string): boolean => normalized(one) === normalized(other);

/** What a section holds. Markers, link definitions and assay's blocks at its end belong to the file, unless they close something in it. */
export function nodesOfSection(heading: TreeNode): TreeNode[] {
  const nodes = [heading, ...descendantsOf(heading)];
  const closings = asidePairsOf(nodes).values();
  const last = nodes.findLastIndex(({ kind }) => kind !== 'aside');
  const isMarked = nodes.slice(0, last).some(({ kind, text }) => kind === 'aside' && text.startsWith('<!--'));
  const lastEnd = isMarked ? nodes.findLastIndex(endsForeignBlock) : -1;
  return nodes.slice(0, Math.max(last, lastEnd, ...closings) + 1);
}

export const headingsOf = memoize(({ nodes, markdown }: Tree): Heading[] => {
  const nameOf = ({ lines }: TreeNode) => (lines ? headingText(markdown, lines) : '');
  const headings = nodes.filter(({ kind }) => kind === 'heading');
  const counts = countsOf(headings, (node) => normalized(nameOf(node)));
  const seen = new Map<string, number>();
  return headings.map((node) => {
    const name = nameOf(node);
    const above = counts.get(normalized(name)) === 1 ? [] : framesOf(node).filter((frame) => !isTitle(frame));
    const path = [...above.map(nameOf), name].join(' › ');
    const times = (seen.get(normalized(path)) ?? 0) + 1;
    seen.set(normalized(path), times);
    const lines = [(node.lines?.start ?? 0) + 1, nodesOfSection(node).at(-1)?.lines?.end ?? 0] as const;
    return { node, name, address: times > 1 ? `${path} (${times})` : path, lines };
  });
});

/** Refuses a name that several headings have, as any choice could be the wrong one. */
export function headingNamed(tree: Tree, path: string, wanted: string): Heading | undefined {
  const exact = headingsOf(tree).find(({ address }) => isSameHeading(address, wanted));
  const named = exact ? [exact] : headingsOf(tree).filter(({ name }) => isSameHeading(name, wanted));
  if (named.length > 1)
    throw new Refusal(
      `${path} has several such headings. Give ${orList(named.map(({ address }) => `"${address}"`))}.`,
    );
  return named[0];
}

/** The name by which a link leads to a heading, as GitHub makes it. */
export const anchorNameOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
