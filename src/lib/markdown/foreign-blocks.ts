// Parts of a Markdown file that another tool writes, and will write again.

import { MANAGED, parseTree, type TreeNode } from './tree.ts';

export interface ForeignBlock {
  /** The name in its markers. */
  name: string;
  text: string;
  /** It is the part that a tool leaves to people, as in `<!-- MANUAL ADDITIONS START -->`. */
  isManual: boolean;
}

const COMMENT = /^\s*(?:<!--(.*)-->|\[\/\/\]: # [("](.*)[)"])\s*$/;
const MANUAL = /\b(?:manual|custom|user)\b/i;
const BOUND = /\b(?:begin|start|(end))\b/i;
/** Tools that use a tag give it a name of several words, as in `<claude-mem-context>`. */
const TAG = /^<(\/?)([a-z]+(?:-[a-z]+){2,})>\s*$/;
/** These only steer a formatter or a linter, or are assay's own. */
const NOT_A_WRITER = /ignore|disable|^assay\b/;

function markerIn({ text }: TreeNode): { name: string; isEnd: boolean } | null {
  const tag = TAG.exec(text);
  if (tag) return { name: tag[2] as string, isEnd: tag[1] === '/' };
  const comment = COMMENT.exec(text)?.slice(1).join('');
  if (comment === undefined) return null;
  const name = comment.replace(BOUND, ' ').replace(/^[\s:/_-]+|[\s:_-]+$/g, '');
  const isEnd = BOUND.exec(comment)?.[1] !== undefined || comment.trim().startsWith('/');
  return name && !NOT_A_WRITER.test(name) ? { name, isEnd } : null;
}

export const endsForeignBlock = (node: TreeNode): boolean =>
  !MANAGED.test(node.text) && markerIn(node)?.isEnd === true;

/** Finds the text between each pair of markers. An opening marker may add a version or a note to the name. */
export function foreignBlocksIn(text: string): ForeignBlock[] {
  if (!/^\s*(?:<!--|<\/[a-z]+-|\[\/\/\])/m.test(text)) return [];
  const { nodes, markdown } = parseTree(text);
  const markers = nodes.flatMap((node) => {
    const marker = markerIn(node);
    return marker ? { ...marker, line: node.lines?.start ?? 0 } : [];
  });
  return markers.flatMap(({ name, isEnd, line }, at) => {
    const opens = (other: (typeof markers)[number]) =>
      !other.isEnd && other.name.toLowerCase().startsWith(name.toLowerCase());
    const opening = isEnd && markers.slice(0, at).findLast(opens);
    if (!opening) return [];
    return {
      name,
      text: markdown.lines.slice(opening.line, line).join('\n').trimEnd(),
      isManual: MANUAL.test(name),
    };
  });
}

const GENERATED =
  /\b(?:auto-?generated|generated (?:by|from|file|automatically|with))\b|\bdo not (?:edit|modify) (?:this file|by hand|manually|directly)\b|\bDO NOT EDIT\b/i;

/** The comment, quote or sentence at a file's top that says that the whole file is generated. */
export function generatedNoticeIn(text: string): string | undefined {
  if (!GENERATED.test(text.slice(0, 1500))) return undefined;
  const top = parseTree(text).nodes.slice(0, 4);
  const isNotice = ({ text: source }: TreeNode) =>
    /^\s*(?:<!--|>)|^\W*(?:this file|auto-?generated)\b/i.test(source) && GENERATED.test(source);
  return top.find((node) => isNotice(node) && !MANAGED.test(node.text))?.text.replace(/<!--|-->|^>/g, '');
}
