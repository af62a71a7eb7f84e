// A rule or skill that one client's file has changed, and another's has not.

import { diffArrays } from 'diff';
import { addTo } from '../../../lib/base/groups.ts';
import { memoize } from '../../../lib/base/memo.ts';
import { excerpt, plural } from '../../../lib/text/words.ts';
import type { Codebase, Occurrence } from '../../../model/grounding/codebase.ts';
import { commitAt, eventsByPath, UNCOMMITTED } from '../../../model/grounding/git-history.ts';
import { isRule, type Lesson, placeOf } from '../../../model/lessons/lesson.ts';
import type { Snapshot } from '../../../snapshot/snapshot.ts';
import { describeWhen } from '../../grounding/evidence.ts';
import { ageOfFile, ageOfLastChange } from '../../grounding/origin.ts';
import { describeDifferences } from '../../relations/likeness.ts';
import {
  mirroredWordsOf,
  speaksOfClient,
  type UnmirroredRules,
  unequalMirrorsIn,
  unmatchedBeside,
  unmirroredRulesIn,
} from '../../relations/mirrors.ts';
import { pairKeyOf, profileOf } from '../../relations/profile.ts';
import { ruleConflictsIn } from '../../relations/rule-conflicts.ts';
import type { AlertKind } from '../kind.ts';

/** Whether the texts are the same but for one piece of code or one number. */
function differInOneValue(a: Lesson, b: Lesson): boolean {
  const [ours = [], theirs = []] = [a, b].map(({ body }) =>
    body.split(/(`[^`]+`|\d[\d.]*)/).map((part) => mirroredWordsOf(part).join()),
  );
  const differing = ours.flatMap((part, at) => (part === theirs[at] ? [] : at));
  // The values are at the odd places.
  return (
    ours.length === theirs.length &&
    differing.length === 1 &&
    differing.every((at) => at % 2 === 1 && ours[at] && theirs[at])
  );
}

/** The index of the first line of `text` that the other does not have in its place. */
function firstChangedLine(text: string, other: string): number {
  const [ours = [], theirs = []] = [text, other].map((each) =>
    each.split('\n').map((line) => mirroredWordsOf(line).join()),
  );
  const [first] = diffArrays(ours, theirs);
  return first && !first.added && !first.removed ? Math.min(first.value.length, ours.length - 1) : 0;
}

/** How many commits ago a rule was last changed, and a file was added. */
const agesIn = (codebase: Codebase) => ({
  ageOf: (item: Lesson) => ageOfLastChange(codebase, item) ?? UNCOMMITTED,
  bornAt: (path: string) => ageOfFile(codebase.history, path) ?? UNCOMMITTED,
});

function driftOf(
  codebase: Codebase,
  lessons: readonly Lesson[],
  pair: readonly [Lesson, Lesson],
): [Lesson, Occurrence] | null {
  const { ageOf, bornAt } = agesIn(codebase);
  const [newer, older] = pair.toSorted((a, b) => ageOf(a) - ageOf(b)) as [Lesson, Lesson];
  // Mirrors that differed from the start are only worded for their clients, unless they give other values.
  const isEdit = ageOf(newer) < ageOf(older) && pair.every(({ path }) => ageOf(newer) < bornAt(path));
  if (!isEdit && !(isRule(older) && differInOneValue(older, newer))) return null;
  const commit = commitAt(codebase.history, ageOf(newer));
  const { text } = older.file;
  // Copying would undo an edit that only the older one got.
  const wasEditedAlone =
    ageOf(older) < Math.min(...pair.map(({ path }) => bornAt(path))) &&
    !eventsByPath(codebase.history)
      .get(newer.path)
      ?.some(({ age }) => age === ageOf(older));
  // The edit may have split the rule, renumbered it, or made it point to a new one.
  const isPartOfMore = () =>
    unmatchedBeside(lessons, pair).some(
      (rule) =>
        ageOf(rule) === ageOf(newer) ||
        (rule.context?.headings === older.context?.headings && !speaksOfClient(rule.body)),
    );
  const canCopy =
    isEdit &&
    !wasEditedAlone &&
    !isPartOfMore() &&
    isRule(older) &&
    !pair.some(({ body }) => speaksOfClient(body) || /(?:^|\s)@/.test(body));
  const difference = excerpt(describeDifferences(profileOf(older), profileOf(newer)), 200);
  return [
    older,
    {
      text,
      offset: 0,
      line: (older.lines?.[0] ?? 1) + firstChangedLine(text, newer.file.text),
      path: placeOf(newer),
      evidence: `its mirror ${placeOf(newer)} ${isEdit ? `was changed${describeWhen(commit)}` : 'differs'}: ${difference}`,
      correction: canCopy ? newer.file.text : undefined,
      causes: [commit?.hash ?? null],
      pairKey: pairKeyOf(older, newer),
    },
  ];
}

/** The newest of the rules that one file has gained, if it had none of its own when both files first existed. */
function gainOf(codebase: Codebase, { rules, mirror }: UnmirroredRules): [Lesson, Occurrence] | null {
  const { ageOf, bornAt } = agesIn(codebase);
  const sorted = rules.toSorted((a, b) => ageOf(a) - ageOf(b));
  const [newest, oldest] = [sorted[0], sorted.at(-1)] as [Lesson, Lesson];
  if ([newest.path, mirror].some((path) => bornAt(path) <= ageOf(oldest))) return null;
  const commit = commitAt(codebase.history, ageOf(newest));
  const more = rules.length > 1 ? `, and ${plural(rules.length - 1, 'earlier one')}` : '';
  return [
    newest,
    {
      text: newest.file.text,
      offset: 0,
      line: newest.lines?.[0] ?? 1,
      path: mirror,
      evidence: `its mirror ${mirror} lacks this rule, written${describeWhen(commit)}${more}`,
      causes: [commit?.hash ?? null],
    },
  ];
}

const occurrencesById = memoize(({ lessons, codebase }: Snapshot) => {
  const inConflict = new Set(ruleConflictsIn(lessons).map(({ sides: [a, b] }) => pairKeyOf(a.item, b.item)));
  const byId = new Map<string, Occurrence[]>();
  for (const pair of unequalMirrorsIn(lessons)) {
    const drift = inConflict.has(pairKeyOf(...pair)) ? null : driftOf(codebase as Codebase, lessons, pair);
    if (drift) addTo(byId, drift[0].id, drift[1]);
  }
  for (const unmirrored of unmirroredRulesIn(lessons)) {
    const gain = gainOf(codebase as Codebase, unmirrored);
    if (gain) addTo(byId, gain[0].id, gain[1]);
  }
  return byId;
});

export const DRIFTED: AlertKind = {
  name: 'drifted',
  occurrencesIn: ({ id }, snapshot) => (snapshot.codebase?.names && occurrencesById(snapshot).get(id)) || [],
  overview: {
    words: ['rule differs from its twin in another file', 'rules differ from their twins in other files'],
  },
};
