// The rules that someone else has removed, and putting them back.

import { Refusal } from '../../lib/base/errors.ts';
import type { Content } from '../../lib/formats/encoding.ts';
import { plural, quote } from '../../lib/text/words.ts';
import { isSkill, type Lesson, placeKeyOf } from '../../model/lessons/lesson.ts';
import { type Actor, normalizeSteps, type Plan, type Step, subjectOf } from '../../model/plan/plan.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { rulesShape } from '../../stores/project/formats.ts';
import { containerAt, containerTextAt } from '../../stores/store.ts';
import { formerKeyOf } from '../alerts/kinds/disputed.ts';
import { planDecision } from '../review/decision.ts';
import { textChanges } from './text-changes.ts';

/** Of rules that are `gone` since the `known` items were there, those that nothing has replaced and that `user` has not rejected. */
export function lostRulesAmong(
  gone: readonly Lesson[],
  snapshot: Snapshot,
  known: ReadonlySet<string>,
  user: string,
): Lesson[] {
  const before = { ...snapshot, lessons: [...snapshot.lessons.filter(({ id }) => known.has(id)), ...gone] };
  // A skill keeps its id when a section moves into it.
  const destinations = snapshot.lessons.filter((lesson) => !known.has(lesson.id) || isSkill(lesson));
  const texts = new Map(
    destinations.map(({ path, part, file }) => [
      path,
      { before: '', after: part ? containerTextAt(snapshot, path) : file.text },
    ]),
  );
  const lost = textChanges(before, snapshot, texts).filter(
    ({ change, by }) => change === 'removed' || (change === 'rejected' && by !== user),
  );
  return gone.filter((rule) => lost.some(({ id }) => id === rule.id));
}

export interface RemovedRule {
  rule: Lesson;
  /** Its file as it was before the removal. */
  file: Content;
}

const describeMissing = (path: string) => `${path} is gone or cannot be read. Git can bring it back.`;

export const whyNoReturn = (snapshot: Snapshot, path: string): string | null =>
  containerAt(snapshot, path) ? null : describeMissing(path);

/** Takes the rule out of its former file, which gives the anchor that finds its place in the present one. */
function returnSteps(snapshot: Snapshot, { rule, file }: RemovedRule, actor: Actor): Step[] {
  const rejected = snapshot.entries.find(
    (entry) => entry.original && formerKeyOf(entry) === placeKeyOf(rule),
  );
  if (rejected) return [...planDecision(snapshot, { verb: 'restore' }, [rejected], actor).steps];
  const container = containerAt(snapshot, rule.path);
  if (!container) throw new Refusal(describeMissing(rule.path));
  const { splice } = rulesShape.splicerOf({ ...container, file }).cut(rule.lines ?? [0, 0], null);
  return rulesShape.splicerOf(container).putBack(splice, [splice]);
}

export function planReturn(snapshot: Snapshot, removed: readonly RemovedRule[], actor: Actor): Plan {
  const [first, second] = removed.map(({ rule }) => rule);
  return {
    role: 'decision',
    action: 'restore',
    summary: `Restored ${first && !second ? quote(first.title) : plural(removed.length, 'rule')}`,
    subjects: removed.map(({ rule }) => subjectOf(rule)),
    steps: normalizeSteps(removed.flatMap((each) => returnSteps(snapshot, each, actor))),
  };
}
