// From one snapshot to the next, at the cost of what has changed.

import { isDeepStrictEqual } from 'node:util';
import { countsOf } from '../lib/base/groups.ts';
import { listGroups, listIndex, listView, without } from '../lib/base/list-view.ts';
import type { Config } from '../model/config.ts';
import { DEFAULT_CONFIG } from '../model/config.ts';
import type { Entry } from '../model/lessons/entry.ts';
import type { Lesson } from '../model/lessons/lesson.ts';
import { OWN_STORE, placeKeyOf, withMark } from '../model/lessons/lesson.ts';
import { tierOf, weightedSum } from '../model/lessons/score.ts';
import {
  BEADS,
  CITATIONS,
  CONFIG,
  CONSTRAINT_INDEX,
  CYCLE_HISTORY,
  isPersonalPath,
  LOOP_STATE,
  libraryIdOf,
  outboxPath,
  PERSONAL_KEY,
  POOL_FOLDERS,
  parseEntryPath,
  personalMarksPath,
  REGISTRY,
  STORE,
  WORK_QUEUE,
} from '../model/paths.ts';
import type { Reading } from './reading.ts';
import type { Knowledge, Marks, Snapshot } from './snapshot.ts';
import { EMPTY_SNAPSHOT, entriesById, lessonsById, perMarkFile } from './snapshot.ts';

export type Readings = ReadonlyMap<string, Reading>;

/** Gives an item that has only our estimate the score and tier that follow from it. */
function graded<T extends Knowledge>(item: T, { weights, tiers }: Config): T {
  if (!item.estimate) return item;
  const score = weightedSum(item.estimate, weights);
  const tier = tierOf(score, tiers);
  return item.score === score && item.tier === tier ? item : { ...item, score, tier };
}

/** The later change wins. On a tie, a move was cut short, and moves go from pending onwards. */
const supersedes = (a: Entry, b: Entry): boolean =>
  ((a.updatedAt ?? 0) - (b.updatedAt ?? 0) ||
    POOL_FOLDERS.indexOf(a.folder) - POOL_FOLDERS.indexOf(b.folder)) > 0;

function updateEntries(snapshot: Snapshot, readings: Readings): Pick<Snapshot, 'entries' | 'shadowed'> {
  const byId = entriesById(snapshot.entries);
  const copies: Entry[] = [];
  const outdated = new Set<Entry>();
  readings.forEach(({ entry }, path) => {
    if (entry) copies.push(graded(entry, snapshot.config));
    const known = byId.size > 0 && byId.get(entry?.id ?? parseEntryPath(path)?.id ?? '');
    if (known) outdated.add(known);
  });
  if (copies.length + outdated.size === 0) return snapshot;

  // Which copy of an id is shown is decided afresh, also among those that were not read again.
  const contested = new Set(snapshot.shadowed.filter(({ id }) => outdated.has(byId.get(id) as Entry)));
  for (const entry of [...outdated, ...contested]) if (!readings.has(entry.path)) copies.push(entry);
  const shadowed = without(snapshot.shadowed, contested);
  const shown = new Map<string, Entry>();
  for (const copy of copies) {
    const rival = shown.get(copy.id);
    const wins = !rival || supersedes(copy, rival);
    if (wins) shown.set(copy.id, copy);
    if (rival) shadowed.push(wins ? rival : copy);
  }
  return { entries: without(snapshot.entries, outdated).concat([...shown.values()]), shadowed };
}

const lessonsByPath = listGroups<Lesson>(({ path }) => path);
const lessonsByPlace = listIndex<Lesson>(placeKeyOf);

export const lessonsAt = ({ lessons }: Snapshot, path: string): readonly Lesson[] =>
  lessonsByPath(lessons).get(path) ?? [];

const needsNoExtension = ({ path, store }: Lesson) => path.endsWith('.md') || store !== OWN_STORE;

const withOtherExtension = listView<Lesson>((lesson) => !needsNoExtension(lesson));

/** `a.json` beside `a.md` keeps its extension, so that both have an id. */
function withUniqueIds(lessons: Lesson[]): Lesson[] {
  if (withOtherExtension(lessons).length === 0) return lessons;
  const counts = countsOf(lessons, ({ path }) => libraryIdOf(path));
  return lessons.map((lesson) => {
    if (needsNoExtension(lesson)) return lesson;
    const plain = libraryIdOf(lesson.path);
    const id = counts.get(plain) === 1 ? plain : lesson.path.slice(STORE.length + 1);
    return id === lesson.id ? lesson : { ...lesson, id };
  });
}

function changedKeys(before: Marks, after: Marks): string[] {
  if (before === after) return [];
  return [
    ...Object.keys(before).filter((key) => !Object.hasOwn(after, key)),
    ...Object.keys(after).filter(
      (key) => before[key] !== after[key] && !isDeepStrictEqual(before[key], after[key]),
    ),
  ];
}

function updateLessons(snapshot: Snapshot, readings: Readings, reviews: Marks): readonly Lesson[] {
  const fresh: Lesson[] = [];
  const outdated = new Set<Lesson>();
  readings.forEach(({ lesson, lessons = lesson ? [lesson] : [] }, path) => {
    for (const each of lessons) fresh.push(graded(each, snapshot.config));
    for (const each of lessonsAt(snapshot, path)) outdated.add(each);
  });
  for (const key of changedKeys(snapshot.marks.reviews, reviews)) {
    const remarked = lessonsByPlace(snapshot.lessons).get(key);
    if (!remarked || outdated.has(remarked)) continue;
    outdated.add(remarked);
    fresh.push(remarked);
  }
  if (fresh.length + outdated.size === 0) return snapshot.lessons;

  const marked = fresh.map((lesson) => withMark(lesson, reviews[placeKeyOf(lesson)]));
  return withUniqueIds(without(snapshot.lessons, outdated).concat(marked));
}

/** The team's marks from the repository's file, and those on personal items from the user's own. */
function updateMarks(snapshot: Snapshot, readings: Readings): Snapshot['marks'] {
  return perMarkFile((file, path) => {
    const sources = [path, personalMarksPath(snapshot.personalFolder, file)];
    if (!sources.some((source) => readings.has(source))) return snapshot.marks[file];
    const [team = {}, own = {}] = sources.map((source) => {
      const marks = readings.has(source) ? (readings.get(source)?.marks ?? {}) : snapshot.marks[file];
      const isPersonal = isPersonalPath(source);
      const keys = Object.keys(marks);
      const belonging = keys.filter((key) => key.startsWith(PERSONAL_KEY) === isPersonal);
      return belonging.length === keys.length
        ? marks
        : Object.fromEntries(belonging.map((key) => [key, marks[key]]));
    });
    return Object.keys(own).length > 0 ? { ...team, ...own } : team;
  });
}

const regraded = (snapshot: Snapshot, config: Config): Snapshot => ({
  ...snapshot,
  config,
  entries: snapshot.entries.map((entry) => graded(entry, config)),
  shadowed: snapshot.shadowed.map((entry) => graded(entry, config)),
  lessons: snapshot.lessons.map((lesson) => graded(lesson, config)),
});

/** Builds the indexes that the first decision would otherwise wait for. */
export function prepareUpdates(snapshot: Snapshot): void {
  entriesById(snapshot.entries);
  lessonsById(snapshot.lessons);
  lessonsByPath(snapshot.lessons);
  lessonsByPlace(snapshot.lessons);
}

export function updateSnapshot(earlier: Snapshot, readings: Readings): Snapshot {
  if (readings.size === 0) return earlier;
  const snapshot = readings.has(CONFIG)
    ? regraded(earlier, readings.get(CONFIG)?.config ?? DEFAULT_CONFIG)
    : earlier;
  const faults = new Map(snapshot.faults);
  const others: Reading[] = [];
  readings.forEach((reading, path) => {
    if (reading.faults?.length) faults.set(path, reading.faults);
    else faults.delete(path);
    if (!reading.entry && !reading.lesson) others.push(reading);
  });

  const latest = <Key extends keyof Snapshot & keyof Reading>(path: string, key: Key) =>
    (readings.has(path)
      ? (readings.get(path)?.[key] ?? EMPTY_SNAPSHOT[key])
      : snapshot[key]) as Snapshot[Key];
  function byPath<T extends { path: string }>(
    list: readonly T[],
    pick: (reading: Reading) => T | T[] | undefined,
  ): readonly T[] {
    const added = others.flatMap((reading) => pick(reading) ?? []);
    const kept = list.filter(({ path }) => !readings.has(path));
    return added.length === 0 && kept.length === list.length ? list : kept.concat(added);
  }

  const marks = updateMarks(snapshot, readings);
  const { entries, shadowed } = updateEntries(snapshot, readings);
  return {
    ...snapshot,
    entries,
    shadowed,
    lessons: updateLessons(snapshot, readings, marks.reviews),
    constraints: latest(CONSTRAINT_INDEX, 'constraints'),
    findings: byPath(snapshot.findings, ({ finding }) => finding),
    registry: latest(REGISTRY, 'registry'),
    outputs: byPath(snapshot.outputs, ({ output }) => output),
    indexes: byPath(snapshot.indexes, ({ index }) => index),
    outbox: latest(outboxPath(snapshot.stateFolder), 'outbox'),
    queue: latest(WORK_QUEUE, 'queue'),
    beads: latest(BEADS, 'beads'),
    cycles: latest(CYCLE_HISTORY, 'cycles'),
    loopState: latest(LOOP_STATE, 'loopState'),
    documents: byPath(snapshot.documents, ({ documents }) => documents),
    citations: latest(CITATIONS, 'citations'),
    marks,
    faults,
  };
}
