// Removes, replaces or inserts parts of a Markdown file, and keeps every other byte.

import * as z from 'zod';
import { memoizeWithArgs } from '../../lib/base/memo.ts';
import { parserOf } from '../../lib/formats/lenient-fields.ts';
import { contentLinesOf } from '../../lib/markdown/meaning.ts';
import { copyTree, type Tree, type TreeNode, type TreeParser } from '../../lib/markdown/tree.ts';
import { type Rewritten, writeTree } from '../../lib/markdown/tree-text.ts';
import { type StoredAnchor, storedAnchorSchema } from '../../model/plan/anchor.ts';
import type { RecordChange, RecordFormat } from '../../model/plan/plan.ts';
import { findAnchor, occurrencesFor, type Run } from './anchors.ts';
import { findLineSlot, seamOf } from './line-anchors.ts';
import { fillSlot, findSlot, type Slot, withEndingsOf } from './placement.ts';
import { framesEmptiedBy, removeNodes, replaceRun } from './removal.ts';

/** A position before an insertion, so that removing the text again gives the same bytes. */
const holeSchema = z.object({
  between: z.tuple([z.string(), z.string()]),
  gap: z.string(),
  /** How many of the text's frames were there already. Missing in version 1, which added none. */
  frames: z.number().optional(),
  /** The file was made for the text, and goes with it. */
  isNewFile: z.boolean().optional(),
});

export type Hole = z.infer<typeof holeSchema>;

/** One side of a change: an anchor if there is text, else a hole or null. */
type Side = StoredAnchor | Hole | null;

const parseSide = parserOf(() => z.union([storedAnchorSchema, holeSchema, z.null()]));

const anchorIn = (side: Side): StoredAnchor | null => (side && 'text' in side ? side : null);
const holeIn = (side: Side): Hole | null => (side && 'between' in side ? side : null);

const makesFile = (side: unknown) => holeIn(parseSide(side))?.isNewFile === true;

const isPresent = (tree: Tree, anchor: StoredAnchor) => occurrencesFor(tree, anchor).length >= anchor.copies;
const wordingOf = (text: string) => contentLinesOf(text).join('\n');

/** Whether the file contains `anchor` and not yet `other`, which may be the same text with more lines. */
function isCurrent(tree: Tree, anchor: StoredAnchor | null, other: StoredAnchor | null): boolean {
  if (!anchor) return !other || !isPresent(tree, other);
  const [ours, theirs] = [anchor, other].map((each) => `\n${wordingOf(each?.text ?? '')}\n`) as [
    string,
    string,
  ];
  const isPartOfOther = other && ours !== theirs && theirs.includes(ours) && isPresent(tree, other);
  return isPresent(tree, anchor) && !isPartOfOther;
}

export const slotFor = (tree: Tree, anchor: StoredAnchor): Slot =>
  anchor.version ? findSlot(tree, anchor) : findLineSlot(tree, anchor);

/** Sorts anchors as they stood, so that each finds the one before it. */
function inFormerOrder(a: StoredAnchor, b: StoredAnchor): number {
  const [ours = [], theirs = []] = [a, b].map((anchor) =>
    anchor.version ? [...anchor.frames, anchor].map(({ at }) => at) : [],
  );
  const depth = ours.findIndex((at, index) => at !== theirs[index]);
  return depth < 0 ? ours.length - theirs.length : (ours[depth] as number) - (theirs[depth] ?? -1);
}

export function insertAll(tree: Tree, anchors: readonly StoredAnchor[]): void {
  for (const anchor of anchors.toSorted(inFormerOrder)) fillSlot(tree, slotFor(tree, anchor));
}

interface Cut {
  run: Run;
  before: StoredAnchor;
  after: Side;
}

/** Only a frame whose text the step holds may go, or no undo could bring it back. */
function removalsOf(cuts: readonly Cut[]): TreeNode[] {
  const known = new Set(
    cuts.flatMap(({ before, after }) =>
      before.version ? before.frames.slice(holeIn(after)?.frames ?? 0).map(({ text }) => text) : [],
    ),
  );
  const wordings = new Set([...known].map(wordingOf));
  const nodes = cuts.flatMap(({ run }) => run);
  return [...nodes, ...framesEmptiedBy(nodes, ({ text }) => wordings.has(wordingOf(text)))];
}

function replace(tree: Tree, { run }: Cut, anchor: StoredAnchor): TreeNode[] {
  const kind = anchor.version ? anchor.kind : (run[0] as TreeNode).kind;
  return replaceRun(run, withEndingsOf(tree, anchor.text, anchor.gaps), kind);
}

/** The gaps that the cuts give back: where a text had been inserted. */
function formerGapsOf(tree: Tree, cuts: readonly Cut[]) {
  const holes = cuts.flatMap(({ after }) => holeIn(after) ?? []);
  const bySeam = new Map(holes.map(({ between, gap }) => [between.join(), withEndingsOf(tree, gap)]));
  return (above: TreeNode, below: TreeNode | undefined) =>
    bySeam.size > 0 ? bySeam.get(seamOf(above, below).join()) : undefined;
}

function applyChanges(changes: readonly RecordChange[], text: string, parse: TreeParser): Rewritten {
  const tree = copyTree(parse(text));
  const taken = new Set<TreeNode>();
  const cuts: Cut[] = [];
  const insertions: StoredAnchor[] = [];
  for (const change of changes) {
    const [before, after] = [anchorIn(parseSide(change.before)), parseSide(change.after)];
    const run = before && findAnchor(tree, before, taken);
    if (before && run) {
      taken.add(run[0] as TreeNode);
      cuts.push({ run, before, after });
    } else if (after && 'text' in after) insertions.push(after);
  }
  const edits = cuts.filter(({ after }) => anchorIn(after));
  const removed = removalsOf(cuts.filter(({ after }) => !anchorIn(after)));
  const replaced = edits.flatMap((cut) => replace(tree, cut, cut.after as StoredAnchor));
  removeNodes(tree.root, new Set([...removed, ...replaced]));
  insertAll(tree, insertions);
  const typed = new Map(edits.map(({ run, after }) => [run[0] as TreeNode, (after as StoredAnchor).gaps]));
  return writeTree(tree, parse, { formerGap: formerGapsOf(tree, cuts), typed });
}

/** The check and the write share one result. */
const rewrite = memoizeWithArgs(applyChanges);

/** The record format for splices. `parse` reads this kind of file. */
export const spliceFormat = (parse: TreeParser): RecordFormat => ({
  markdown: { parse, meant: (text, changes) => rewrite(changes, text, parse).meant },
  read: (text) => (_, value, other) =>
    (text !== null || [value, other].some(makesFile)) &&
    isCurrent(parse(text ?? ''), anchorIn(parseSide(value)), anchorIn(parseSide(other))),
  write(text, changes) {
    const result = rewrite(changes, text ?? '', parse).text;
    return result.trim() === '' && changes.some(({ after }) => makesFile(after)) ? null : result;
  },
});
