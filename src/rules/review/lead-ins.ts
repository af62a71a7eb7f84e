// A lead-in such as "Never run these in production:" is a rule too, but goes and comes back with its list.

import { groupsOf } from '../../lib/base/groups.ts';
import { memoize } from '../../lib/base/memo.ts';
import { descendantsOf, isIntroduction, keyOf, parseTree, type TreeNode } from '../../lib/markdown/tree.ts';
import type { Entry } from '../../model/lessons/entry.ts';
import type { Verb } from '../../model/lessons/intent.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import type { Anchor } from '../../model/plan/anchor.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import type { Item, Snapshot } from '../../snapshot/snapshot.ts';
import { nodeOnLine, runOnLines } from '../../stores/markdown/anchors.ts';
import { framesEmptiedBy } from '../../stores/markdown/removal.ts';
import { containerTextAt } from '../../stores/store.ts';

const isPart = (item: Item): item is Lesson => item.kind === 'lesson' && item.context !== undefined;

/** Calls `find` with the parts of each file, and returns that file's lessons that start at the nodes found. */
function lessonsAtNodes(
  snapshot: Snapshot,
  items: readonly Item[],
  find: (tree: ReturnType<typeof parseTree>, parts: Lesson[]) => TreeNode[],
): Lesson[] {
  return [...groupsOf(items.filter(isPart), ({ path }) => path)].flatMap(([path, parts]) => {
    const tree = parseTree(containerTextAt(snapshot, path));
    const starts = new Set(find(tree, parts).map(({ lines }) => (lines?.start ?? -1) + 1));
    return starts.size > 0
      ? lessonsAt(snapshot, path).filter(({ lines }) => starts.has(lines?.[0] ?? -1))
      : [];
  });
}

/** The rules that these lead into. */
export const introducedBy = (snapshot: Snapshot, items: readonly Item[]): Lesson[] =>
  lessonsAtNodes(snapshot, items, (tree, parts) =>
    parts.flatMap(({ lines = [0, 0] }) => {
      const node = nodeOnLine(tree, lines[0]);
      return node && isIntroduction(node) ? descendantsOf(node) : [];
    }),
  );

/** The lead-ins that would lead into nothing without these rules. */
export const leadInsLeavingWith = (snapshot: Snapshot, items: readonly Item[]): Lesson[] =>
  lessonsAtNodes(snapshot, items, (tree, parts) =>
    framesEmptiedBy(
      parts.flatMap(({ context, lines = [0, 0] }) =>
        context?.leadIn && nodeOnLine(tree, lines[0]) ? runOnLines(tree, lines) : [],
      ),
    ),
  );

function anchorOf({ original }: Entry): Anchor | undefined {
  const anchor = original?.share?.splices?.[0];
  return anchor?.taken.version && !anchor.path ? anchor.taken : undefined;
}

const addressOf = (entry: Entry, nodes: readonly { text: string }[]) =>
  [entry.original?.path, ...nodes.map(keyOf)].join(' ');

/** The addresses of the lead-ins that a rejected rule stood under. */
const leadInAddressesOf = memoize((entry: Entry): string[] =>
  (anchorOf(entry)?.frames ?? []).flatMap(({ kind }, at, frames) =>
    kind === 'text' ? addressOf(entry, frames.slice(0, at + 1)) : [],
  ),
);

function ownAddressOf(entry: Entry): string {
  const anchor = anchorOf(entry);
  return anchor?.kind === 'text' ? addressOf(entry, [...anchor.frames, anchor]) : '';
}

/** The rejected lead-ins of these entries, and the list of each lead-in among them, unless part of it is named. */
function rejectedWith({ entries }: Snapshot, items: readonly Item[]): Entry[] {
  const named = items.filter((item) => item.kind === 'entry');
  const above = new Set(named.flatMap(leadInAddressesOf));
  const alone = new Map(named.map((entry) => [ownAddressOf(entry), entry.updatedAt]));
  const wentWithLeadIn = (entry: Entry) =>
    leadInAddressesOf(entry).some((address) => !above.has(address) && alone.get(address) === entry.updatedAt);
  return entries.filter(
    (entry) => entry.original && (above.has(ownAddressOf(entry)) || wentWithLeadIn(entry)),
  );
}

/** What must go, or come back, with these items. */
export function tiedTo(snapshot: Snapshot, verb: Verb, items: readonly Item[]): Item[] {
  if (verb === 'restore') return rejectedWith(snapshot, items);
  return verb === 'reject' ? introducedBy(snapshot, items) : [];
}
