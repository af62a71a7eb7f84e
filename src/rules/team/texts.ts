// Resolves merge conflicts in a text file that is one lesson, or whose parts are lessons.

import { Unreadable } from '../../lib/base/errors.ts';
import { shortHash } from '../../lib/base/hash.ts';
import { utf8 } from '../../lib/formats/encoding.ts';
import { lineEndingOf } from '../../lib/formats/line-endings.ts';
import { LINE_BREAK } from '../../lib/markdown/block-parser.ts';
import { findManagedBlock, withManagedBlock } from '../../lib/markdown/managed-blocks.ts';
import { contentLinesOf, describeDifference, firstDifference } from '../../lib/markdown/meaning.ts';
import { parseTree } from '../../lib/markdown/tree.ts';
import { type Contest, mergeMarkdown } from '../../lib/merge/markdown.ts';
import { mergeLines } from '../../lib/merge/three-way.ts';
import { type Lesson, placeKeyOf, textHashOf } from '../../model/lessons/lesson.ts';
import { isFindingPath } from '../../model/paths.ts';
import { fileStep, type Step } from '../../model/plan/plan.ts';
import { parseFile, placeFor } from '../../snapshot/layout.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { parseLesson, withFields } from '../../stores/agents/lesson-files.ts';
import { disputeSteps } from '../alerts/kinds/disputed.ts';
import { LEARN_SECTION } from '../exports/learn-export.ts';
import { bothEdited, type Settled, type Unmerged } from './unmerged.ts';

const COUNTERS = ['reward_count', 'helpful_count', 'harmful_count'] as const;

/** The lesson's file text, with the feedback counters of both sides combined. */
function withAllFeedback(ours: Lesson, theirs: Lesson, base: Lesson | null): string {
  const sumOf = (key: (typeof COUNTERS)[number] | 'utility', unset: number) =>
    (ours.fields[key] ?? unset) + (theirs.fields[key] ?? unset) - (base?.fields[key] ?? unset);
  const isLater =
    (theirs.fields.reward_count ?? 0) > (ours.fields.reward_count ?? 0) ||
    (theirs.fields.review && !ours.fields.review);
  const best = isLater ? theirs : ours;
  if (!base || sumOf('reward_count', 0) <= (best.fields.reward_count ?? 0)) return best.file.text;
  const utility = Number(Math.max(0, Math.min(1, sumOf('utility', 0.5))).toFixed(4));
  return withFields(best, { ...Object.fromEntries(COUNTERS.map((key) => [key, sumOf(key, 0)])), utility });
}

/** The front matter that people write, as against counters and reviews. */
const settingsOf = ({ otherFields, fields }: Lesson): string =>
  [...otherFields, ...fields.tags].sort().join('\n');

/** Merges a file that is one lesson. If both sides changed the text, theirs becomes a separate file. */
export function settleWholeFile(snapshot: Snapshot, unmerged: Unmerged, sides: [string, string]): Settled {
  const { path, base } = unmerged;
  const [ours, theirs] = sides.map((text) => parseLesson(path, utf8(text))) as [Lesson, Lesson];
  if (textHashOf(ours) === textHashOf(theirs)) {
    // A finding's status is taken from the merged index.
    if (!isFindingPath(path) && settingsOf(ours) !== settingsOf(theirs))
      throw new Unreadable('has front matter that both sides changed. Settle it by hand.');
    return { text: withAllFeedback(ours, theirs, base?.trim() ? parseLesson(path, utf8(base)) : null) };
  }
  const copyPath = path.replace(/(?=\.[^./]+$)/, `-${shortHash(sides[1], 6)}`);
  const keys = [path, copyPath].flatMap((each) =>
    (parseFile(snapshot.layout, each, ours.file, placeFor(snapshot, each)).lessons ?? []).map(placeKeyOf),
  );
  return {
    text: sides[0],
    steps: [
      fileStep(copyPath, null, utf8(sides[1])),
      ...keys.flatMap((key) => disputeSteps(snapshot, key, bothEdited(unmerged))),
    ],
  };
}

/** Copies the exported blocks of `ours` into `text`. They need no merging, as they are regenerated afterwards. */
function withExportsOf(ours: string, text: string): string {
  return ['context', LEARN_SECTION].reduce((result, name) => {
    const section = findManagedBlock(ours, name)?.text;
    return section && findManagedBlock(result, name) ? withManagedBlock(result, name, section) : result;
  }, text);
}

function describeContest({ cause }: Contest, unmerged: Unmerged): string {
  const authors = unmerged.authors.join(' and ');
  if (cause === 'both') return bothEdited(unmerged);
  return cause === 'removed'
    ? `of ${authors}, one edited it and the other took it out`
    : `of ${authors}, one wrote it while the other reworded what it stands under`;
}

/** Steps that mark the merged text's contested lessons for a person. */
function disputesIn(
  snapshot: Snapshot,
  unmerged: Unmerged,
  text: string,
  contests: readonly Contest[],
): Step[] {
  const wordingOf = (source: string) => `\n${contentLinesOf(source).join('\n')}\n`;
  return (parseFile(snapshot.layout, unmerged.path, utf8(text)).lessons ?? []).flatMap((lesson) => {
    const contest = contests.find(({ source }) => wordingOf(lesson.file.text).includes(wordingOf(source)));
    return contest ? disputeSteps(snapshot, placeKeyOf(lesson), describeContest(contest, unmerged)) : [];
  });
}

/** Merges a Markdown file whose parts are lessons. */
export function settleRules(snapshot: Snapshot, unmerged: Unmerged, sides: [string, string]): Settled {
  const [ours, theirs] = unmerged.sides ?? sides;
  const base = unmerged.base && withExportsOf(ours, unmerged.base.split(LINE_BREAK).join(lineEndingOf(ours)));
  const { text, meant, contests } = mergeMarkdown(base, ours, withExportsOf(ours, theirs));
  const difference = firstDifference(meant, parseTree(text).nodes);
  if (difference)
    throw new Unreadable(`cannot be merged: ${describeDifference(difference)}. Settle it by hand.`);
  return { text, meant, steps: disputesIn(snapshot, unmerged, text, contests) };
}

/** Merges a file in which each line is a record. */
export function settleLines(
  snapshot: Snapshot,
  unmerged: Unmerged,
  [ours, theirs]: [string, string],
): Settled {
  const { text, contested } = mergeLines(unmerged.base, ours, theirs);
  const cause = contested.length > 1 ? 'both' : 'removed';
  return {
    text,
    steps: disputesIn(
      snapshot,
      unmerged,
      text,
      contested.map((source) => ({ source, cause })),
    ),
  };
}
