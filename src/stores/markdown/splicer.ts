// Plans changes to the parts of one Markdown file.

import { shortHash } from '../../lib/base/hash.ts';
import { lazy, memoizeLast } from '../../lib/base/memo.ts';
import { LINE_BREAKS } from '../../lib/markdown/block-parser.ts';
import { definitionsNeeded } from '../../lib/markdown/definitions.ts';
import { contentLinesOf } from '../../lib/markdown/meaning.ts';
import {
  copyTree,
  framesOf,
  keyOf,
  lastWithin,
  parseFragment,
  sourceOf,
  type Tree,
  type TreeNode,
  type TreeParser,
} from '../../lib/markdown/tree.ts';
import { writeTree } from '../../lib/markdown/tree-text.ts';
import {
  type Anchor,
  neighboursAt,
  type Position,
  type Splice,
  type StoredAnchor,
} from '../../model/plan/anchor.ts';
import { type RecordChange, type RecordsStep, recordsStep } from '../../model/plan/plan.ts';
import type { ContainerFile } from '../store.ts';
import {
  anchorOf,
  findAnchor,
  framePositionsOf,
  occurrencesFor,
  occurrencesOf,
  type Run,
  runOnLines,
  withoutRejectedTwins,
} from './anchors.ts';
import { seamOf } from './line-anchors.ts';
import { type Hole, insertAll, slotFor } from './splice-format.ts';

/** A text to add, and the gaps that it should have if it stands beside the same kinds of nodes. */
export type Addition = Pick<Position, 'text' | 'kind' | 'level'> & Partial<Pick<Position, 'gaps' | 'beside'>>;

interface SpliceOptions {
  /** The file's rejected parts. */
  earlier?: readonly Splice[];
  /** The file is made for the text, and goes with it. */
  isNewFile?: boolean;
  /** The text goes to another place in the same file. */
  isMoved?: boolean;
}

const contextKeyOf = (anchor: StoredAnchor): string =>
  [...(anchor.version ? anchor.frames : []), anchor].map(keyOf).join();

/** Whether someone has written a removed text again. `removed` counts its twins that are out, and itself. */
function isBack(tree: Tree, anchor: StoredAnchor, removed: number): boolean {
  const occurrences = occurrencesOf(tree, anchor.text);
  if (occurrences.length === 0) return false;
  const { parent, missing } = slotFor(tree, anchor);
  const present = missing.length > 1 ? [] : occurrences.filter(([first]) => first?.parent === parent);
  if (!anchor.version) return present.length > 0 && occurrences.length >= anchor.copies;
  const key = keyOf((present[0] ?? occurrences[0])?.[0] as TreeNode);
  const twins = [...anchor.above, ...anchor.below].filter((each) => each === key).length;
  return present.length > Math.max(0, twins + 1 - removed);
}

const countTwins = (splices: readonly Splice[], anchor: StoredAnchor): number =>
  splices.filter(({ taken }) => taken.text === anchor.text && contextKeyOf(taken) === contextKeyOf(anchor))
    .length;

/** Gives an anchor's frames what they hold in `live`, which includes what rejected sections have left there. */
const withHoldsOf = (live: Anchor, anchor: Anchor): Anchor => ({
  ...anchor,
  frames: anchor.frames.map((frame, at) => ({ ...frame, holds: live.frames[at]?.holds })),
});

export function createSplicer({ path, file }: ContainerFile, format: string, parse: TreeParser) {
  const tree = parse(file.text);
  const eol = tree.endings[0] ?? '\n';
  /** Each line ends as the one in its place in `former` did, since a file may mix its endings. */
  const withEndings = (text: string, former = '') => {
    const endings = former.match(LINE_BREAKS) ?? [];
    let at = 0;
    return text.replace(LINE_BREAKS, () => endings[at++] ?? eol);
  };
  const countOf = (text: string) => occurrencesOf(tree, text).length;
  const stepOf = (...changes: RecordChange[]): RecordsStep => ({
    ...recordsStep(path, format, ...changes),
    encoding: file.encoding,
  });

  /** The file as it would be with its rejected parts. Anchors from there come back right in any order. */
  const treeWith = memoizeLast((earlier: readonly Splice[]): Tree => {
    const absent = earlier.filter(
      ({ taken, left }) =>
        !left && (countOf(taken.text) === 0 || !isBack(tree, taken, countTwins(earlier, taken))),
    );
    if (absent.length === 0) return tree;
    const whole = copyTree(tree);
    insertAll(
      whole,
      absent.map(({ taken }) => taken),
    );
    return parse(writeTree(whole, parse).text);
  });

  const indexes = lazy(() => new Map(tree.nodes.map((node, at) => [node, at])));

  function insertionOf(key: string, anchor: StoredAnchor, isNewFile = false): RecordChange {
    const { parent, at, missing } = slotFor(tree, anchor);
    const above = at > 0 ? lastWithin(parent.children[at - 1] as TreeNode) : parent;
    const hole: Hole = {
      between: seamOf(above, tree.nodes[(indexes().get(above) ?? -1) + 1]),
      gap: above.gaps[1],
      frames: anchor.version ? anchor.frames.length + 1 - missing.length : 0,
      ...(isNewFile && { isNewFile }),
    };
    return { key, before: hole, after: { ...anchor, copies: occurrencesFor(tree, anchor).length + 1 } };
  }

  /** The anchor for new text under a node. Each of `additions` stands under the one before. */
  function anchorUnder(parent: TreeNode, at: number, additions: readonly Addition[]): Anchor {
    const added = additions.map(
      ({ text, gaps = ['\n\n', '\n\n'], ...addition }, depth): Position => ({
        gaps: [withEndings(gaps[0]), withEndings(gaps[1])],
        beside: ['?', '?'],
        ...addition,
        text: withEndings(text),
        ...(depth === 0 ? neighboursAt(parent, at, at) : { at: 0, above: [], below: [] }),
        copies: 1,
      }),
    );
    const frames = framePositionsOf(tree, parent.parent ? [...framesOf(parent), parent] : []);
    return { version: 2, ...(added.at(-1) as Position), frames: [...frames, ...added.slice(0, -1)] };
  }

  function replacementOf(taken: Anchor, text: string): Anchor {
    const isSame = contentLinesOf(text).join('\n') === contentLinesOf(taken.text).join('\n');
    // A row is one only in its table, and a nested item only in its list.
    const kind =
      taken.kind === 'row' ? 'row' : (parseFragment(text.trimStart()).nodes[0]?.kind ?? taken.kind);
    return { ...taken, kind, text: withEndings(text, taken.text), copies: countOf(text) + Number(!isSame) };
  }

  /** The link definitions in a run that the rest of the file uses, or its rejected parts, as an addition at its end. */
  function sparedFrom(run: Run, others: () => string[]): Anchor | undefined {
    const rest = lazy(() =>
      [...tree.nodes.flatMap((node) => (run.includes(node) ? [] : node.text)), ...others()].join('\n\n'),
    );
    const needed = definitionsNeeded(sourceOf(run), rest);
    if (needed.length === 0) return undefined;
    return anchorUnder(tree.root, tree.root.children.length, [
      { text: needed.join('\n'), kind: 'aside', level: 0 },
    ]);
  }

  /** Removes these lines, counted from 1, or replaces them with `text`. */
  function cut(
    lines: readonly [number, number],
    text: string | null,
    { earlier, isMoved }: SpliceOptions = {},
  ) {
    const run = runOnLines(tree, lines);
    const anchor: Anchor = { ...anchorOf(tree, run, 0), ...(isMoved && { isMoved }) };
    const taken = { ...anchor, copies: occurrencesFor(tree, anchor).length };
    // A journal's entry ends with the `---` below it, which stays in the gap.
    const isShort = (run.at(-1)?.lines?.end ?? 0) < lines[1];
    const left =
      text === null ? undefined : replacementOf(taken, isShort ? text.replace(/\s*\n-{3,}\s*$/, '') : text);
    const spared = isMoved
      ? undefined
      : sparedFrom(run, () => [text ?? '', ...(earlier ?? []).map((each) => each.taken.text)]);
    const whole = earlier && !left ? treeWith(earlier) : tree;
    const among = whole === tree ? undefined : findAnchor(whole, taken);
    const key = `line ${lines[0]}`;
    return {
      step: stepOf(
        { key, before: taken, after: left ?? null },
        ...(spared ? [insertionOf(`${key} links`, spared)] : []),
      ),
      splice: {
        taken: among ? withHoldsOf(taken, anchorOf(whole, among, taken.copies)) : taken,
        left,
        spared,
      },
    };
  }

  /** Reverts a cut, wherever its place now is. Returns no step if the text is already back. */
  function putBack({ taken, left, spared }: Splice, earlier: readonly Splice[]): RecordsStep[] {
    const key = `line ${shortHash(JSON.stringify(taken), 8)}`;
    if (countOf(taken.text) > 0 && isBack(tree, taken, countTwins(earlier, taken))) return [];
    const presentOf = (anchor?: StoredAnchor) => {
      const run = anchor && findAnchor(tree, anchor);
      return run && anchorOf(tree, run, countOf(sourceOf(run)));
    };
    const [remainder, links] = [presentOf(left), presentOf(spared)];
    const change = remainder
      ? { key, before: remainder, after: replacementOf(remainder, taken.text) }
      : insertionOf(
          key,
          withoutRejectedTwins(
            taken,
            earlier.map((each) => each.taken),
          ),
        );
    return [stepOf(change, ...(links ? [{ key: `${key} links`, before: links, after: null }] : []))];
  }

  /** Adds text as the child of `parent` at this index. Each of `additions` stands under the one before. */
  function insert(
    parent: TreeNode,
    at: number,
    additions: readonly Addition[],
    { isNewFile, isMoved }: SpliceOptions = {},
  ): RecordsStep {
    const anchor = { ...anchorUnder(parent, at, additions), ...(isMoved && { isMoved }) };
    return stepOf(insertionOf(`new ${shortHash(JSON.stringify(anchor), 8)}`, anchor, isNewFile));
  }

  return { tree, cut, putBack, insert };
}

export type Splicer = ReturnType<typeof createSplicer>;
