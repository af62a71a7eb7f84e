// The rules that a move takes, and the nodes of their file that leave with them.

import { Refusal } from '../../lib/base/errors.ts';
import { nodesOfSection } from '../../lib/markdown/headings.ts';
import { framesOf, isTitle, MANAGED, parseTree, type Tree, type TreeNode } from '../../lib/markdown/tree.ts';
import { type Wrapper, wrappersIn } from '../../lib/markdown/wrappers.ts';
import { excerpt, plural, quote } from '../../lib/text/words.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { nodeOnLine, runOnLines } from '../../stores/markdown/anchors.ts';
import { type ContainerFile, containerAt } from '../../stores/store.ts';
import type { Destination } from './destination.ts';
import { type OutlineSection, titleOf } from './sections.ts';

/** Rules of one file. `sections` are those that were named, or that the rules were chosen from. */
export interface Selection {
  path: string;
  rules: readonly Lesson[];
  sections: readonly OutlineSection[];
}

export interface Move extends Selection {
  to: Destination;
  /** The line that stays behind, for clients that will not get the rules by themselves. */
  pointer?: string;
}

export const nameOfSelection = ({ rules, sections: [section, other] }: Selection): string =>
  section && !other
    ? quote(titleOf(section))
    : rules.length === 1
      ? quote(rules[0]?.title ?? '')
      : plural(rules.length, 'rule');

export const containerOf = (snapshot: Snapshot, { path }: Selection) =>
  containerAt(snapshot, path) as ContainerFile;

/** The sections that leave whole, and the other rules. A title stays, as its file does. */
export function partition({ rules, sections }: Selection) {
  const leaving = new Set(rules);
  const wholeIn = (section: OutlineSection): OutlineSection[] =>
    section.heading && !isTitle(section.heading.node) && section.rules.every((rule) => leaving.has(rule))
      ? [section]
      : section.children.flatMap(wholeIn);
  const all = [...new Set(sections.flatMap(wholeIn))];
  const whole = all.filter(
    (one) => !all.some(({ lines }) => lines[0] < one.lines[0] && lines[1] >= one.lines[1]),
  );
  const covered = new Set(whole.flatMap((section) => section.rules));
  return { whole, single: rules.filter((rule) => !covered.has(rule)) };
}

/** A tag that these nodes neither take whole, nor lie within. */
const wrapperCrossedBy = (tree: Tree, nodes: readonly TreeNode[]): Wrapper | undefined =>
  wrappersIn(tree).find(({ opening, closing, inside }) => {
    const taken = nodes.filter((node) => node === opening || node === closing || inside.has(node)).length;
    return taken > 0 && taken < inside.size + 2 && !nodes.every((node) => inside.has(node));
  });

export function nodesLeaving(snapshot: Snapshot, selection: Selection): TreeNode[] {
  const tree = parseTree(containerOf(snapshot, selection).file.text);
  const { whole, single } = partition(selection);
  const nodes = [
    ...whole.flatMap(({ lines }) => nodesOfSection(nodeOnLine(tree, lines[0]) as TreeNode)),
    ...single.flatMap(({ lines = [0, 0] }) => runOnLines(tree, lines)),
  ];
  if (nodes.some(({ text }) => MANAGED.test(text)))
    throw new Refusal(
      `${nameOfSelection(selection)} holds a block that assay writes. Move the sections around that one by one.`,
    );
  const crossed = wrapperCrossedBy(tree, nodes);
  if (crossed)
    throw new Refusal(
      `${nameOfSelection(selection)} stands only partly inside ${excerpt(crossed.opening.text, 60)}, and could mean something else if moved. Move the rules inside it by themselves, or edit the file.`,
    );
  return nodes;
}

export const headingOver = (node: TreeNode) => framesOf(node).findLast(({ kind }) => kind === 'heading');
