// Finds a snapshot's items by id and by place. Each index is built on first use, once for each list.

import { groupsOf } from '../lib/base/groups.ts';
import { memoize } from '../lib/base/memo.ts';
import type { Entry } from '../model/lessons/entry.ts';
import { type Lesson, placeKeyOf } from '../model/lessons/lesson.ts';
import { isCurated } from '../stores/lookup.ts';
import { extentOf } from '../stores/skills/store.ts';
import { isKnowledge, type Knowledge, type Snapshot } from './snapshot.ts';

const byId = memoize((items: readonly Knowledge[]) => new Map(items.map((item) => [item.id, item])));
const byPath = memoize((lessons: readonly Lesson[]) => groupsOf(lessons, ({ path }) => path));
const byKey = memoize((lessons: readonly Lesson[]) => groupsOf(lessons, placeKeyOf));

const replaced = <T>(list: readonly T[], removed: ReadonlySet<T>, added: readonly T[]): readonly T[] =>
  removed.size + added.length === 0 ? list : list.filter((item) => !removed.has(item)).concat(added);

export function withEntries(snapshot: Snapshot, removed: ReadonlySet<Entry>, added: readonly Entry[]) {
  const entries = replaced(snapshot.entries, removed, added);
  return entries === snapshot.entries ? snapshot : { ...snapshot, entries };
}

export function withLessons(snapshot: Snapshot, removed: ReadonlySet<Lesson>, added: readonly Lesson[]) {
  const lessons = replaced(snapshot.lessons, removed, added);
  return lessons === snapshot.lessons ? snapshot : { ...snapshot, lessons };
}

export const entryNamed = ({ entries }: Snapshot, id: string) => byId(entries).get(id) as Entry | undefined;

export const lessonNamed = ({ lessons }: Snapshot, id: string) => byId(lessons).get(id) as Lesson | undefined;

export const knowledgeNamed = (snapshot: Snapshot, id: string): Knowledge | undefined =>
  entryNamed(snapshot, id) ?? lessonNamed(snapshot, id);

export const lessonsAt = ({ lessons }: Snapshot, path: string): readonly Lesson[] =>
  byPath(lessons).get(path) ?? [];

/** Finds lessons by the key that marks and citations use. Identical rules in one file share it. */
export const lessonsKeyed = ({ lessons }: Snapshot, key: string): readonly Lesson[] =>
  byKey(lessons).get(key) ?? [];

export interface SupportingFile {
  skill: Lesson;
  /** Its path within the skill's folder. */
  name: string;
}

const supportingFiles = memoize(
  (lessons: readonly Lesson[]) =>
    new Map(
      lessons.flatMap((skill) =>
        (skill.skill?.files ?? []).map((name) => [`${extentOf(skill.path)}/${name}`, { skill, name }]),
      ),
    ),
);

export const skillFileAt = ({ lessons }: Snapshot, path: string): SupportingFile | undefined =>
  supportingFiles(lessons).get(path);

/** The snapshot with only the team's entries and curated lessons, as curation writes into the repository. */
export const curatedPartOf = memoize((snapshot: Snapshot): Snapshot => {
  const personal = new Set(snapshot.entries.filter(({ scope }) => scope === 'personal'));
  const uncurated = new Set(
    snapshot.lessons.filter((lesson) => !isCurated(lesson) || lesson.scope === 'personal'),
  );
  return withLessons(withEntries(snapshot, personal, []), uncurated, []);
});

/** This snapshot's version of an item, or else the item itself. */
export const latestIn = <T extends { kind: string; id: string }>(snapshot: Snapshot, item: T): T =>
  ((isKnowledge(item) && (item.kind === 'entry' ? entryNamed : lessonNamed)(snapshot, item.id)) || item) as T;
