// Finds which parts of an edited Markdown text are which parts of the text that it was made from.

import { diffArrays } from 'diff';
import { contentLinesOf } from '../markdown/meaning.ts';
import { LIST_MARKER } from '../markdown/parse.ts';
import { splitRules } from '../markdown/rules.ts';
import { isListed, sourceUnder, type Tree, type TreeNode } from '../markdown/tree.ts';

/** A whole rule, or a frame: a heading, tag, lead-in or table head, whose children are merged one by one. */
export interface Part {
  /** Siblings. Only a paragraph of one-line sentences has several. */
  nodes: TreeNode[];
  /** Null for a rule. */
  children: Part[] | null;
  /** A rule's whole text, or a frame's own. */
  source: string;
  key: string;
}

export const kindOf = ({ nodes }: Part) => (nodes[0] as TreeNode).kind;

function partOf(nodes: TreeNode[], partsUnder: (node: TreeNode) => Part[]): Part {
  const [first] = nodes as [TreeNode];
  const hasCode = first.children.some(({ kind }) => kind === 'code');
  const isFrame =
    first.kind === 'heading' ||
    first.kind === 'table-head' ||
    first.kind === 'element' ||
    (first.kind === 'text' && nodes.length === 1 && !hasCode);
  const source = isFrame ? first.text : sourceUnder(nodes);
  const words = contentLinesOf(source.replace(LIST_MARKER, '')).join(' ');
  const key = words
    .replace(/\s+/g, ' ')
    .replace(/ ?\| ?/g, '|')
    .replace(/-{3,}/g, '-')
    .trim();
  return { nodes, children: isFrame ? partsUnder(first) : null, source, key };
}

export function partsOf({ root, markdown }: Tree): Part[] {
  const insideRules = new Set(
    splitRules(markdown).flatMap(({ start, end }) =>
      Array.from({ length: end - start - 1 }, (_, at) => start + 1 + at),
    ),
  );
  function partsUnder({ children }: TreeNode): Part[] {
    const runs: TreeNode[][] = [];
    for (const node of children.filter(({ kind }) => kind !== 'closing'))
      if (!insideRules.has(node.lines?.start ?? -1) || !runs.at(-1)?.push(node)) runs.push([node]);
    return runs.map((nodes) => partOf(nodes, partsUnder));
  }
  return partsUnder(root);
}

const MIN_SHARED = 0.4;

/** The share of the shorter one's words, or of a frame's children, that the other has too. */
function likenessOf(a: Part, b: Part): number {
  const [one, other] = [a, b].map((part) => part.nodes[0] as TreeNode) as [TreeNode, TreeNode];
  if (one.kind !== other.kind && !(isListed(one) && isListed(other))) return 0;
  if (one.kind === 'front-matter') return 1;
  const byChildren = Boolean(a.children?.length && b.children?.length);
  const [ours, theirs] = [a, b].map(
    ({ key, children }) =>
      new Set(byChildren ? children?.map((child) => child.key) : key.toLowerCase().match(/[\p{L}\p{N}]+/gu)),
  ) as [Set<string>, Set<string>];
  return [...ours].filter((each) => theirs.has(each)).length / Math.max(1, Math.min(ours.size, theirs.size));
}

/** Maps each part of `side` that comes from one of `base` to that one: unchanged, moved among its siblings, or edited. */
export function originsOf(base: readonly Part[], side: readonly Part[]): Map<Part, Part> {
  const origins = new Map<Part, Part>();
  const hunks: { removed: Part[]; added: Part[] }[] = [{ removed: [], added: [] }];
  let [inBase, inSide] = [0, 0];
  for (const { added, removed, count } of diffArrays(
    base.map(({ key }) => key),
    side.map(({ key }) => key),
  )) {
    const old = added ? [] : base.slice(inBase, inBase + count);
    const current = removed ? [] : side.slice(inSide, inSide + count);
    [inBase, inSide] = [inBase + old.length, inSide + current.length];
    if (added || removed) hunks.at(-1)?.[added ? 'added' : 'removed'].push(...old, ...current);
    else hunks.push({ removed: [], added: [] });
    if (!added && !removed) for (const [at, part] of current.entries()) origins.set(part, old[at] as Part);
  }
  const free = new Set(hunks.flatMap(({ removed }) => removed));
  function pair(part: Part, origin: Part | undefined): void {
    if (origin && !origins.has(part) && free.delete(origin)) origins.set(part, origin);
  }
  for (const part of hunks.flatMap(({ added }) => added))
    pair(
      part,
      [...free].find(({ key }) => key === part.key),
    );
  for (const { removed, added } of hunks) {
    const isReplaced = removed.length === 1 && added.length === 1 && !removed[0]?.children?.length;
    const candidates = added
      .flatMap((part) => removed.map((origin) => ({ part, origin, likeness: likenessOf(origin, part) })))
      .filter(
        ({ part, origin, likeness }) =>
          likeness >= MIN_SHARED || (isReplaced && likeness > 0 && kindOf(part) === kindOf(origin)),
      );
    for (const { part, origin } of candidates.sort((a, b) => b.likeness - a.likeness)) pair(part, origin);
  }
  return origins;
}
