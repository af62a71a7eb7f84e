// A snapshot's items by id and by place. Lists and indexes change only together, here.

import { addTo } from '../lib/base/groups.ts';
import { without } from '../lib/base/list-view.ts';
import { derived } from '../lib/base/memo.ts';
import { type PatchedMap, patched, valueAt } from '../lib/base/patched-map.ts';
import type { Entry } from '../model/lessons/entry.ts';
import { type Lesson, placeKeyOf } from '../model/lessons/lesson.ts';
import { isCurated } from '../stores/lookup.ts';
import { isKnowledge, type Knowledge, type Snapshot } from './snapshot.ts';

type Replaced<T> = [gone: ReadonlySet<T>, added: readonly T[]];

function reindexed<T>(index: PatchedMap<T>, keyOf: (item: T) => string, ...[gone, added]: Replaced<T>) {
  const changes = new Map<string, T | null>();
  for (const item of gone) if (valueAt(index, keyOf(item)) === item) changes.set(keyOf(item), null);
  for (const item of added) changes.set(keyOf(item), item);
  return patched(index, changes);
}

function regrouped<T>(
  index: PatchedMap<readonly T[]>,
  keyOf: (item: T) => string,
  ...[gone, added]: Replaced<T>
) {
  const groups = new Map<string, T[]>();
  for (const key of [...gone, ...added].map(keyOf))
    if (!groups.has(key)) groups.set(key, without(valueAt(index, key) ?? [], gone));
  for (const item of added) addTo(groups, keyOf(item), item);
  return patched(index, groups);
}

export function withEntries(snapshot: Snapshot, ...[gone, added]: Replaced<Entry>): Snapshot {
  if (gone.size + added.length === 0) return snapshot;
  const { entries, indexes } = snapshot;
  return {
    ...snapshot,
    entries: without(entries, gone).concat(added),
    indexes: { ...indexes, entryById: reindexed(indexes.entryById, ({ id }) => id, gone, added) },
  };
}

export function withLessons(snapshot: Snapshot, ...[gone, added]: Replaced<Lesson>): Snapshot {
  if (gone.size + added.length === 0) return snapshot;
  const { lessons, indexes } = snapshot;
  return {
    ...snapshot,
    lessons: without(lessons, gone).concat(added),
    indexes: {
      ...indexes,
      lessonById: reindexed(indexes.lessonById, ({ id }) => id, gone, added),
      lessonsByKey: regrouped(indexes.lessonsByKey, placeKeyOf, gone, added),
      lessonsByPath: regrouped(indexes.lessonsByPath, ({ path }) => path, gone, added),
    },
  };
}

export const entryNamed = ({ indexes }: Snapshot, id: string): Entry | undefined =>
  valueAt(indexes.entryById, id);

export const lessonNamed = ({ indexes }: Snapshot, id: string): Lesson | undefined =>
  valueAt(indexes.lessonById, id);

export const knowledgeNamed = (snapshot: Snapshot, id: string): Knowledge | undefined =>
  entryNamed(snapshot, id) ?? lessonNamed(snapshot, id);

export const lessonsAt = ({ indexes }: Snapshot, path: string): readonly Lesson[] =>
  valueAt(indexes.lessonsByPath, path) ?? [];

/** Only the curated lessons and the team's entries: curation writes into the repository. */
export const curatedPartOf = derived((snapshot: Snapshot): Snapshot => {
  const personal = new Set(snapshot.entries.filter(({ scope }) => scope === 'personal'));
  const uncurated = new Set(snapshot.lessons.filter((lesson) => !isCurated(lesson)));
  return withLessons(withEntries(snapshot, personal, []), uncurated, []);
});

/** An item of an earlier snapshot, with what this one knows of it. */
export const asItIsIn = <T extends { kind: string; id: string }>(snapshot: Snapshot, item: T): T =>
  ((isKnowledge(item) && (item.kind === 'entry' ? entryNamed : lessonNamed)(snapshot, item.id)) || item) as T;
