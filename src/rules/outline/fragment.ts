// The text that some rules make when they are taken out of their file, with what they stand under.

import { Refusal } from '../../lib/base/errors.ts';
import { definitionsNeeded } from '../../lib/markdown/definitions.ts';
import { introducesList } from '../../lib/markdown/rules.ts';
import { copyTree, framesOf, isTitle, parseTree, type Tree, type TreeNode } from '../../lib/markdown/tree.ts';
import { writeTree } from '../../lib/markdown/tree-text.ts';
import { removeNodes } from '../../stores/markdown/removal.ts';

const MAX_LEVEL = 6;

/** The sentences right under a heading that speak of all its subsections, such as "The rules below apply only to staging." */
const preambleOf = (frame: TreeNode): TreeNode[] =>
  frame.kind === 'heading' && !isTitle(frame)
    ? frame.children.filter(
        ({ kind, text, children }, at) =>
          kind === 'text' &&
          children.length === 0 &&
          frame.children[at + 1]?.kind === 'heading' &&
          introducesList(text),
      )
    : [];

const footnotesOf = ({ nodes }: Tree, used: readonly TreeNode[]): TreeNode[] =>
  nodes.filter(({ text }) => {
    const label = /^(\[\^[^\]]+\]):/.exec(text)?.[1];
    return (
      label && !used.some((node) => node.text === text) && used.some((node) => node.text.includes(label))
    );
  });

/** The source of these nodes, with those of their frames that `keepsFrame` accepts, and the definitions that they use. */
export function fragmentOf(
  tree: Tree,
  nodes: readonly TreeNode[],
  keepsFrame: (frame: TreeNode) => boolean,
): string {
  const frames = [...new Set(nodes.flatMap(framesOf))].filter(keepsFrame);
  const overSections = frames.filter((frame) =>
    [...frames, ...nodes].some(({ kind, parent }) => kind === 'heading' && parent === frame),
  );
  const closings = frames.flatMap(({ children }) => children.filter(({ kind }) => kind === 'closing'));
  const kept = new Set([...nodes, ...frames, ...closings, ...overSections.flatMap(preambleOf)]);
  const copy = copyTree(tree);
  removeNodes(copy.root, new Set(copy.nodes.filter((_, at) => !kept.has(tree.nodes[at] as TreeNode))));
  for (const node of copy.nodes) for (const child of node.children) child.parent = node;
  for (const child of copy.root.children) child.parent = child.kind === 'heading' ? null : copy.root;
  const { meant, text } = writeTree(copy, parseTree);
  // The file's own first and last gap may hold a divider.
  const end = text.lastIndexOf(meant.at(-1)?.text ?? '') + (meant.at(-1)?.text.length ?? 0);
  const own = text.slice(text.indexOf(meant[0]?.text ?? ''), end);
  const definitions = definitionsNeeded(tree.markdown.lines.join('\n'), () => own);
  const footnotes = footnotesOf(tree, nodes).map((node) => node.text);
  return [own, ...footnotes, definitions.join('\n')].filter(Boolean).join('\n\n');
}

/** Gives a text's outermost headings this level, and those under them the next ones. */
export function withHeadingLevel(text: string, level: number): string {
  const { nodes, root } = parseTree(text);
  const lineOf = (node: TreeNode) => {
    const outermost = framesOf(node)[0] ?? node;
    const shifted = level + node.level - outermost.level;
    if (shifted > MAX_LEVEL)
      throw new Refusal(`Its headings would lie more than ${MAX_LEVEL} deep there. Pick a higher heading.`);
    if (shifted === node.level) return node.text;
    const words = node.text.replace(/^\s*#+\s*|[\r\n]+\s*[=-]+\s*$/g, '').replace(/\s*[\r\n]+\s*/g, ' ');
    return `${'#'.repeat(shifted)} ${words}`;
  };
  return (
    root.gaps[1] +
    nodes.map((node) => (node.kind === 'heading' ? lineOf(node) : node.text) + node.gaps[1]).join('')
  );
}
