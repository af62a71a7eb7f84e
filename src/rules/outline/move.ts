// Moves sections or rules to where they load only when they are needed. Nothing is reworded.

import { Refusal } from '../../lib/base/errors.ts';
import { type Content, utf8 } from '../../lib/formats/encoding.ts';
import { anchorNameOf, headingsOf } from '../../lib/markdown/headings.ts';
import { isTitle, parseTree, startOfBody, type TreeNode } from '../../lib/markdown/tree.ts';
import { wrappersAround } from '../../lib/markdown/wrappers.ts';
import { excerpt, plural } from '../../lib/text/words.ts';
import { isRule, placeKeyOf } from '../../model/lessons/lesson.ts';
import { isVouchedFor } from '../../model/lessons/vouching.ts';
import { type Actor, normalizeSteps, type Plan, type Step, subjectOf } from '../../model/plan/plan.ts';
import { parseFile, placeFor } from '../../snapshot/layout.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { nodeOnLine } from '../../stores/markdown/anchors.ts';
import { wordsHashOf } from '../../stores/markdown/parts.ts';
import { rulesShape } from '../../stores/project/formats.ts';
import { containerAt } from '../../stores/store.ts';
import { isMainFile } from '../relations/rule-copies.ts';
import { ruleKeyIn } from '../review/insertion.ts';
import { markLesson } from '../review/library.ts';
import { kindOfDestination, placementSteps } from './destination.ts';
import { asMoved, type MovedAnchors, originSteps, reviewSteps, withAnchorsFollowed } from './following.ts';
import { fragmentOf } from './fragment.ts';
import { assertFitsHeading } from './new-heading.ts';
import type { OutlineSection } from './sections.ts';
import {
  containerOf,
  headingOver,
  type Move,
  nameOfSelection,
  nodesLeaving,
  partition,
} from './selection.ts';

/** What a plan needs to know of files that a snapshot does not hold. Paths are from the root. */
export interface ProjectFiles {
  read(path: string): Content | null;
  exists(path: string): boolean;
}

/** The moved text, as it reads in its own file. */
function textOf(snapshot: Snapshot, move: Move, isNewFile: boolean): string {
  const tree = parseTree(containerOf(snapshot, move).file.text);
  const takesTitle = !isMainFile(move.path) || (isNewFile && move.sections.some(({ heading }) => !heading));
  const keepsFrame = (frame: TreeNode) =>
    frame.kind !== 'heading' || (!move.to.heading && (takesTitle || !isTitle(frame)));
  const nodes = nodesLeaving(snapshot, move);
  const wrappers = nodes
    .slice(0, 1)
    .flatMap((node) => wrappersAround(tree, node))
    .filter(({ opening }) => !nodes.includes(opening));
  // In a file that exists, sections join those of the same name, and would slip out of the tag.
  if (wrappers[0] && !isNewFile)
    throw new Refusal(
      `${nameOfSelection(move)} stands inside ${excerpt(wrappers[0].opening.text, 60)}, and could mean something else without it. Move it to a new file, which gets a copy of the tag.`,
    );
  return wrappers.reduce(
    (text, { opening, closing }) => `${opening.text}\n\n${text}\n\n${closing.text}`,
    fragmentOf(tree, nodes, keepsFrame),
  );
}

/** The section whose heading stays with only the pointer under it. Where single rules leave, the pointer goes above what stays. */
function pointedSectionOf(move: Move): OutlineSection | undefined {
  const { whole, single } = partition(move);
  return move.pointer && single.length === 0 ? whole[0] : undefined;
}

function removalSteps(snapshot: Snapshot, move: Move): Step[] {
  const { tree, cut, insert } = rulesShape.splicerOf(containerOf(snapshot, move));
  const { whole, single } = partition(move);
  const options = { isMoved: move.to.path === move.path };
  const pointed = pointedSectionOf(move);
  const cuts = [
    ...whole.map((each) =>
      cut(each.lines, each === pointed ? `${each.heading?.node.text}\n\n${move.pointer}` : null, options),
    ),
    ...single.map(({ lines = [0, 0] }) => cut(lines, null, options)),
  ].map(({ step }) => step);
  if (!move.pointer || pointed) return cuts;
  const named = move.sections.find(({ heading }) => heading)?.lines[0];
  const parent =
    (named
      ? nodeOnLine(tree, named)
      : headingOver(nodeOnLine(tree, single[0]?.lines?.[0] ?? 0) ?? tree.root)) ?? tree.root;
  return [...cuts, insert(parent, startOfBody(parent), [{ text: move.pointer, kind: 'text', level: 0 }])];
}

function movedAnchorsOf(snapshot: Snapshot, moves: readonly Move[]): MovedAnchors {
  return new Map(
    moves.flatMap((move) => {
      const tree = parseTree(containerOf(snapshot, move).file.text);
      const leaving = new Set(nodesLeaving(snapshot, move));
      return headingsOf(tree)
        .filter(({ node, lines }) => leaving.has(node) && lines[0] !== pointedSectionOf(move)?.lines[0])
        .map(({ name }): [string, string] => [`${move.path}#${anchorNameOf(name)}`, move.to.path]);
    }),
  );
}

/** Edits the rules that stay, and link to a heading that moves. */
function linkSteps(snapshot: Snapshot, moves: readonly Move[], anchors: MovedAnchors): Step[] {
  const leaving = new Set(moves.flatMap(({ rules }) => rules));
  return snapshot.lessons
    .filter((rule) => isRule(rule) && !leaving.has(rule) && rule.file.text.includes('#'))
    .flatMap((rule) => {
      const { path, file } = rule;
      const text = withAnchorsFollowed(file.text, path, path, anchors);
      if (text === file.text) return [];
      const key = ruleKeyIn(snapshot, path, wordsHashOf(text, rule.headings));
      return [
        ...rulesShape.edit(rule, text, snapshot, 0),
        ...reviewSteps(snapshot, rule, key, path),
        ...originSteps(snapshot, [rule], key),
      ];
    });
}

/** A new skill counts as kept if all its rules were. */
function skillKeepSteps(
  snapshot: Snapshot,
  { rules, to }: Move,
  written: readonly Step[],
  actor: Actor,
): Step[] {
  const [step] = written;
  if (step?.kind !== 'file' || !rules.every(isVouchedFor) || actor.isAgent) return [];
  const [skill] =
    parseFile(snapshot.layout, to.path, step.after ?? utf8(''), placeFor(snapshot, to.path)).lessons ?? [];
  return skill ? markLesson(snapshot, skill, actor, 'kept') : [];
}

function stepsOf(
  snapshot: Snapshot,
  move: Move,
  anchors: MovedAnchors,
  files: ProjectFiles,
  actor: Actor,
): Step[] {
  const { path, rules, to } = move;
  const kind = kindOfDestination(snapshot, to);
  const file = containerAt(snapshot, to.path)?.file ?? files.read(to.path);
  assertFitsHeading(snapshot, move, file?.text ?? '');
  const moved = (text: string) => asMoved(text, path, to.path, anchors, files.exists);
  const eol = parseTree(containerOf(snapshot, move).file.text).endings[0] ?? '\n';
  const written = placementSteps(
    to,
    file,
    moved(textOf(snapshot, move, file === null)),
    eol,
    to.path === path,
  );
  const marks =
    kind === 'skill' || kind === 'document'
      ? [
          ...originSteps(snapshot, rules, to.path),
          ...(kind === 'skill' ? skillKeepSteps(snapshot, move, written, actor) : []),
        ]
      : rules.flatMap((rule) => {
          const key = ruleKeyIn(snapshot, to.path, wordsHashOf(moved(rule.file.text), rule.headings));
          return key === placeKeyOf(rule)
            ? []
            : [...reviewSteps(snapshot, rule, key, to.path), ...originSteps(snapshot, [rule], key)];
        });
  return [...removalSteps(snapshot, move), ...written, ...marks];
}

/** Plans the moves as one undo step. Their rules must not overlap, and each new file takes one of them. */
export function planMoves(
  snapshot: Snapshot,
  moves: readonly Move[],
  files: ProjectFiles,
  actor: Actor,
): Plan {
  const anchors = movedAnchorsOf(snapshot, moves);
  // A link may lead to a file that one of the moves makes.
  const exists = (path: string) => files.exists(path) || moves.some(({ to }) => to.path === path);
  const [only] = moves.length === 1 ? moves : [];
  return {
    role: 'decision',
    action: 'move',
    isChosen: true,
    summary: only
      ? `Moved ${nameOfSelection(only)} to ${[only.to.path, only.to.heading].filter(Boolean).join(' › ')}`
      : `Moved ${plural(moves.length, 'section')} to where they load when needed`,
    subjects: moves.flatMap(({ rules }) => rules.map(subjectOf)),
    sources: moves.flatMap(({ rules }) =>
      rules.flatMap(({ scope, file }) => (scope === 'team' ? file.text : [])),
    ),
    steps: normalizeSteps([
      ...moves.flatMap((move) => stepsOf(snapshot, move, anchors, { ...files, exists }, actor)),
      ...linkSteps(snapshot, moves, anchors),
    ]),
  };
}
