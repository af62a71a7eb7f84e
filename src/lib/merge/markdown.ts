// A three-way merge of Markdown by rule and section. A rule is never put together from the lines of two versions.

import { Unreadable } from '../base/errors.ts';
import { definitionsNeeded, labelsInDispute } from '../markdown/definitions.ts';
import { isListed, isTitle, parseTree, type TreeNode } from '../markdown/tree.ts';
import { type Rewritten, writeTree } from '../markdown/tree-text.ts';
import { kindOf, originsOf, type Part, partsOf } from './pairing.ts';
import { mergeLines } from './three-way.ts';

/** A text that a person must look at: both sides edited it, one removed it, or one reworded what it stands under. */
export interface Contest {
  source: string;
  cause: 'both' | 'removed' | 'reframed';
}

/** One part in each of the three versions that have it. */
interface Versions {
  base?: Part;
  ours?: Part;
  theirs?: Part;
}

const isItem = ({ ours, theirs }: Versions) => isListed({ kind: kindOf((ours ?? theirs) as Part) });

/** Lines up the parts under one frame. The order is that of the side which changed it, and ours come before theirs. */
function lineUp(base: readonly Part[], ours: readonly Part[], theirs: readonly Part[]): Versions[] {
  const byBase = new Map(base.map((part): [Part, Versions] => [part, { base: part }]));
  const added: Versions[] = [];
  const [first = [], second = []] = (['ours', 'theirs'] as const).map((name) => {
    const parts = name === 'ours' ? ours : theirs;
    const origins = originsOf(base, parts);
    return parts.map((part) => {
      const addedByBoth = () =>
        added.find((each) => name === 'theirs' && !each.theirs && each.ours?.key === part.key);
      const versions = byBase.get(origins.get(part) as Part) ?? addedByBoth() ?? {};
      if (!versions.base && !versions.ours) added.push(versions);
      versions[name] = part;
      return versions;
    });
  });
  const isReordered = (side: readonly Versions[]) =>
    side
      .flatMap((each) => (each.base ? base.indexOf(each.base) : []))
      .some((at, index, all) => at < (all[index - 1] ?? 0));
  const [order, others] = isReordered(second) && !isReordered(first) ? [second, first] : [first, second];
  let at = 0;
  for (const versions of others) {
    const index = order.indexOf(versions);
    if (index >= 0) at = index + 1;
    else {
      // An item stays with its list, ahead of any paragraph that the other side has added.
      const goesFirst = (added: Versions) =>
        !added.base && !others.includes(added) && (!isItem(versions) || isItem(added));
      while (!versions.base && order[at] && goesFirst(order[at] as Versions)) at++;
      order.splice(at++, 0, versions);
    }
  }
  return order;
}

/** Only nodes of our side keep their lines, and so the gaps between them. */
function copyOf(node: TreeNode, isOurs: boolean, children?: TreeNode[]): TreeNode {
  const copy: TreeNode = { ...node, lines: isOurs ? node.lines : undefined, children: [] };
  copy.children = children ?? node.children.map((child) => copyOf(child, isOurs));
  for (const child of copy.children) child.parent = copy;
  return copy;
}

/** Keeps rules ahead of subsections, and lower headings ahead of higher ones, as each would fall under the other. */
function inSectionOrder(nodes: readonly TreeNode[]): TreeNode[] {
  let rank = 0;
  const ranked = nodes.map((node) => {
    if (node.kind !== 'aside')
      rank = node.kind === 'front-matter' ? -1 : node.kind === 'heading' ? 7 - node.level : 0;
    return { node, rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ node }) => node);
}

const isEdited = (part: Part | undefined, base: Part | undefined): part is Part =>
  part !== undefined && base !== undefined && part.key !== base.key;

const wholeSourcesOf = ({ source, children, nodes }: Part): string[] => [
  ...(['heading', 'table-head', 'element'].includes(nodes[0]?.kind ?? '') ? [] : [source]),
  ...(children ?? []).flatMap(wholeSourcesOf),
];

/** Front matter and link definitions are lines of their own, and no rules. */
function mergeByLines({ base, ours, theirs }: Required<Versions>): TreeNode {
  const { text, contested } = mergeLines(base.source, ours.source, theirs.source);
  if (contested.length > 0 && kindOf(ours) === 'front-matter')
    throw new Unreadable(
      'has front matter that both sides changed, which decides when it is loaded. Settle it by hand.',
    );
  return { ...copyOf(ours.nodes[0] as TreeNode, true), text: text.trimEnd() };
}

/** The version with other words than the base, else one with other bytes, else ours. */
function newerOf({ base, ours, theirs }: Versions): Part {
  const changeOf = (part: Part) => Number(part.key !== base?.key) + Number(part.source !== base?.source);
  return (ours && theirs && changeOf(theirs) > changeOf(ours) ? theirs : (ours ?? theirs)) as Part;
}

function mergeParts(
  base: readonly Part[],
  ours: readonly Part[],
  theirs: readonly Part[],
  contests: Contest[],
): TreeNode[] {
  return inSectionOrder(lineUp(base, ours, theirs).flatMap((versions) => mergePart(versions, contests)));
}

function mergePart(versions: Versions, contests: Contest[]): TreeNode[] {
  const { base, ours, theirs } = versions;
  const whole = (part: Part) => part.nodes.map((node) => copyOf(node, part === ours));
  function contested(cause: Contest['cause'], ...parts: Part[]): TreeNode[] {
    contests.push(...parts.flatMap(wholeSourcesOf).map((source) => ({ source, cause })));
    return parts.flatMap(whole);
  }
  const chosen = newerOf(versions);
  const kind = kindOf(chosen);
  const isRemoved = base !== undefined && !(ours && theirs);
  if (isEdited(ours, base) && isEdited(theirs, base) && ours.key !== theirs.key && base) {
    if (kind === 'front-matter' || kind === 'aside') return [mergeByLines({ base, ours, theirs })];
    if (!isTitle(ours.nodes[0] as TreeNode)) return contested('both', ours, theirs);
  }
  if (isRemoved && isEdited(chosen, base) && kind !== 'heading') return contested('removed', chosen);
  if (!chosen.children) return isRemoved ? [] : whole(chosen);

  const [former = [], ourParts = [], theirParts = []] = [base, ours, theirs].map(
    (part) => part?.children ?? [],
  );
  const children = mergeParts(former, ourParts, theirParts, contests);
  // What one side wrote under the former words now stands under the other side's.
  const other = chosen === ours ? theirs : ours;
  if (other && other.key !== chosen.key && !isTitle(chosen.nodes[0] as TreeNode)) {
    const known = new Set([base, chosen].flatMap((part) => (part ? wholeSourcesOf(part) : [])));
    const sources = (other.children ?? []).flatMap(wholeSourcesOf).filter((source) => !known.has(source));
    contests.push(...sources.map((source) => ({ source, cause: 'reframed' as const })));
  }
  const isEmptied = ourParts.length > 0 && theirParts.length > 0 && !isTitle(chosen.nodes[0] as TreeNode);
  if (children.length === 0 && (isRemoved || isEmptied)) return [];
  const frame = chosen.nodes[0] as TreeNode;
  const closing = frame.children
    .filter((node) => node.kind === 'closing')
    .map((node) => copyOf(node, chosen === ours));
  return [copyOf(frame, chosen === ours, [...children, ...closing])];
}

/** Without a base, nothing is removed. */
export function mergeMarkdown(
  base: string | null,
  ours: string,
  theirs: string,
): Rewritten & { contests: Contest[] } {
  const tree = parseTree(ours);
  const contests: Contest[] = [];
  const children = mergeParts(
    partsOf(parseTree(base ?? '')),
    partsOf(tree),
    partsOf(parseTree(theirs)),
    contests,
  );
  const write = (nodes: TreeNode[]) =>
    writeTree({ ...tree, root: copyOf(tree.root, true, nodes) }, parseTree);
  const merged = write(children);
  const [clash] = labelsInDispute(merged.text).filter(
    (label) => ![ours, theirs].flatMap(labelsInDispute).includes(label),
  );
  if (clash)
    throw new Unreadable(
      `would have two targets for the link [${clash}], one from each side. Settle it by hand.`,
    );
  // One side may have removed a link definition that the other side's text uses.
  const needed = definitionsNeeded(`${ours}\n\n${theirs}`, () => merged.text);
  const definitions = needed.flatMap((line) => parseTree(line).nodes).map((node) => copyOf(node, false));
  return { ...(needed.length > 0 ? write([...children, ...definitions]) : merged), contests };
}
