import { isSkill, type Lesson } from '../../model/lessons/lesson.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { containerTextAt } from '../../stores/store.ts';
import { textChanges } from './text-changes.ts';

/** Of rules that are `gone` since the `known` items were there, those that nothing has replaced and that `user` has not rejected. */
export function lostAmong(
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
