import type { Bead } from './beads.ts';
import { type Citations, NO_CITATIONS } from './citations.ts';
import { type Config, DEFAULT_CONFIG } from './config.ts';
import type { Constraint } from './constraint.ts';
import type { Content } from './content.ts';
import type { Cycle } from './cycles.ts';
import type { Document } from './document.ts';
import type { Entry } from './entry.ts';
import type { Finding, Output, RegistryRow } from './finding.ts';
import { type Lesson, OWN_STORE, placeKeyOf, withMark } from './lesson.ts';
import { listIndex, without } from './list-view.ts';
import { memoize } from './memo.ts';
import type { Unsent } from './outbox.ts';
import {
  BEADS,
  CITATIONS,
  CONFIG,
  CONSTRAINT_INDEX,
  CYCLE_HISTORY,
  isLessonPath,
  isPersonalPath,
  LOOP_STATE,
  libraryIdOf,
  MARK_FILES,
  type MarkFile,
  outboxPath,
  PERSONAL_KEY,
  POOL_FOLDERS,
  parseEntryPath,
  personalMarksPath,
  REGISTRY,
  STORE,
  WORK_QUEUE,
} from './paths.ts';
import type { Reading } from './reading.ts';
import { tierOf, weightedSum } from './score.ts';
import { storeAt } from './stores/all.ts';
import type { WorkItem } from './work-queue.ts';

export type Item = Entry | Lesson | Constraint;

type Marks = Readonly<Record<string, unknown>>;

const perMarkFile = (marksIn: (file: MarkFile, path: string) => Marks) =>
  Object.fromEntries(
    Object.entries(MARK_FILES).map(([file, path]) => [file, marksIn(file as MarkFile, path)]),
  ) as Snapshot['marks'];

/** Everything read from a repository at one moment. What did not change keeps its identity and its order. */
export interface Snapshot {
  /** One for each id. */
  entries: readonly Entry[];
  /** The other copies of ids that stand in more than one folder. */
  shadowed: readonly Entry[];
  lessons: readonly Lesson[];
  constraints: readonly Constraint[];
  findings: readonly Finding[];
  registry: readonly RegistryRow[];
  outputs: readonly Output[];
  /** The files in which memory stores list their lessons. */
  indexes: readonly Output[];
  outbox: readonly Unsent[];
  queue: readonly WorkItem[];
  beads: readonly Bead[];
  cycles: readonly Cycle[];
  loopState: Content | null;
  stateFolder: string;
  /** Where what concerns personal items is kept. Worktrees share it, as they share those items. */
  personalFolder: string;
  /** All other knowledge, which is searched and served but not decided on. */
  documents: readonly Document[];
  marks: Record<MarkFile, Marks>;
  citations: Citations;
  config: Config;
  /** Why files could not be read, by path. */
  faults: ReadonlyMap<string, readonly string[]>;
}

export const EMPTY_SNAPSHOT: Snapshot = {
  entries: [],
  shadowed: [],
  lessons: [],
  constraints: [],
  findings: [],
  registry: [],
  outputs: [],
  indexes: [],
  outbox: [],
  queue: [],
  beads: [],
  cycles: [],
  loopState: null,
  stateFolder: '',
  personalFolder: '',
  documents: [],
  marks: perMarkFile(() => ({})),
  citations: NO_CITATIONS,
  config: DEFAULT_CONFIG,
  faults: new Map(),
};

export type Readings = ReadonlyMap<string, Reading>;

/** The later change wins. On a tie, a move was cut short, and moves go from pending onwards. */
const supersedes = (a: Entry, b: Entry): boolean =>
  ((a.updatedAt ?? 0) - (b.updatedAt ?? 0) ||
    POOL_FOLDERS.indexOf(a.folder) - POOL_FOLDERS.indexOf(b.folder)) > 0;

export const entriesById = listIndex<Entry>(({ id }) => id);

function updateEntries(snapshot: Snapshot, readings: Readings): Pick<Snapshot, 'entries' | 'shadowed'> {
  const touched = new Set<string>();
  const copies: Entry[] = [];
  for (const [path, { entry }] of readings) {
    const id = entry?.id ?? parseEntryPath(path)?.id;
    if (id !== undefined) touched.add(id);
    if (entry) copies.push(entry);
  }
  if (touched.size === 0) return snapshot;
  const untouched = (entry: Entry) => {
    if (!touched.has(entry.id)) return true;
    if (!readings.has(entry.path)) copies.push(entry);
    return false;
  };
  const byId = entriesById(snapshot.entries);
  const entries = without(
    snapshot.entries,
    new Set(
      (byId.size > 0 ? [...touched] : [])
        .flatMap((id) => byId.get(id) ?? [])
        .filter((entry) => !untouched(entry)),
    ),
  );
  const shadowed = snapshot.shadowed.filter(untouched);
  const shown = new Map<string, Entry>();
  for (const copy of copies) {
    const rival = shown.get(copy.id);
    const wins = !rival || supersedes(copy, rival);
    if (wins) shown.set(copy.id, copy);
    if (rival) shadowed.push(wins ? rival : copy);
  }
  return { entries: entries.concat([...shown.values()]), shadowed };
}

/** `a.json` beside `a.md` keeps its extension, so that both have an id. */
function withUniqueIds(lessons: Lesson[]): Lesson[] {
  const isMarkdown = (lesson: Lesson) => lesson.path.endsWith('.md') || lesson.store !== OWN_STORE;
  if (lessons.every(isMarkdown)) return lessons;
  const counts = new Map<string, number>();
  for (const { path } of lessons) counts.set(libraryIdOf(path), (counts.get(libraryIdOf(path)) ?? 0) + 1);
  return lessons.map((lesson) => {
    if (isMarkdown(lesson)) return lesson;
    const plain = libraryIdOf(lesson.path);
    const id = counts.get(plain) === 1 ? plain : lesson.path.slice(STORE.length + 1);
    return id === lesson.id ? lesson : { ...lesson, id };
  });
}

function updateLessons(snapshot: Snapshot, readings: Readings, reviews: Marks): readonly Lesson[] {
  const marksChanged = reviews !== snapshot.marks.reviews;
  if (!marksChanged && ![...readings.keys()].some((path) => isLessonPath(path) || storeAt(path)))
    return snapshot.lessons;
  const kept: Lesson[] = [];
  const changed = [...readings.values()].flatMap(({ lesson, lessons }) => lesson ?? lessons ?? []);
  const markOf = (marks: Marks, lesson: Lesson) => JSON.stringify(marks[placeKeyOf(lesson)]);
  for (const lesson of snapshot.lessons) {
    if (readings.has(lesson.path)) continue;
    const isRemarked = marksChanged && markOf(reviews, lesson) !== markOf(snapshot.marks.reviews, lesson);
    (isRemarked ? changed : kept).push(lesson);
  }
  return withUniqueIds(kept.concat(changed.map((lesson) => withMark(lesson, reviews[placeKeyOf(lesson)]))));
}

function updateByPath<T extends { path: string }>(
  list: readonly T[],
  readings: Readings,
  pick: (reading: Reading) => T | T[] | undefined,
): readonly T[] {
  const added = [...readings.values()].flatMap((reading) => pick(reading) ?? []);
  const kept = list.filter(({ path }) => !readings.has(path));
  return added.length === 0 && kept.length === list.length ? list : kept.concat(added);
}

/** Gives an item that has only our estimate the score and tier that follow from it. */
export function graded<T extends Entry | Lesson>(item: T, { weights, tiers }: Config): T {
  if (!item.estimate) return item;
  const score = weightedSum(item.estimate, weights);
  return item.score === score && item.tier === tierOf(score, tiers)
    ? item
    : { ...item, score, tier: tierOf(score, tiers) };
}

function gradedReadings(snapshot: Snapshot, readings: Readings, config: Config): Readings {
  const all = new Map(readings);
  if (config !== snapshot.config) {
    for (const entry of snapshot.entries)
      if (entry.estimate && !all.has(entry.path)) all.set(entry.path, { entry });
    for (const lesson of snapshot.lessons) {
      if (readings.has(lesson.path)) continue;
      const faults = snapshot.faults.get(lesson.path)?.slice();
      if (!all.get(lesson.path)?.lessons?.push(lesson)) all.set(lesson.path, { lessons: [lesson], faults });
    }
  }
  for (const [path, { entry, lesson, lessons, faults }] of all) {
    if (lessons) all.set(path, { lessons: lessons.map((each) => graded(each, config)), faults });
    if (entry?.estimate) all.set(path, { entry: graded(entry, config) });
    if (lesson?.estimate) all.set(path, { lesson: graded(lesson, config) });
  }
  return all;
}

export function updateSnapshot(snapshot: Snapshot, changes: Readings): Snapshot {
  if (changes.size === 0) return snapshot;
  const config = changes.has(CONFIG) ? (changes.get(CONFIG)?.config ?? DEFAULT_CONFIG) : snapshot.config;
  const readings = gradedReadings(snapshot, changes, config);
  const faults = new Map(snapshot.faults);
  for (const [path, reading] of readings) {
    if (reading.faults?.length) faults.set(path, reading.faults);
    else faults.delete(path);
  }
  const marks = perMarkFile((file, path) => {
    const sources = [path, personalMarksPath(snapshot.personalFolder, file)];
    if (!sources.some((source) => readings.has(source))) return snapshot.marks[file];
    return Object.fromEntries(
      sources.flatMap((source) =>
        Object.entries(
          readings.has(source) ? (readings.get(source)?.marks ?? {}) : snapshot.marks[file],
        ).filter(([key]) => key.startsWith(PERSONAL_KEY) === isPersonalPath(source)),
      ),
    );
  });
  const { entries, shadowed } = updateEntries(snapshot, readings);
  const latest = <Key extends keyof Snapshot & keyof Reading>(path: string, key: Key) =>
    (readings.has(path)
      ? (readings.get(path)?.[key] ?? EMPTY_SNAPSHOT[key])
      : snapshot[key]) as Snapshot[Key];
  return {
    entries,
    shadowed,
    lessons: updateLessons(snapshot, readings, marks.reviews),
    constraints: latest(CONSTRAINT_INDEX, 'constraints'),
    findings: updateByPath(snapshot.findings, readings, ({ finding }) => finding),
    stateFolder: snapshot.stateFolder,
    personalFolder: snapshot.personalFolder,
    outbox: latest(outboxPath(snapshot.stateFolder), 'outbox'),
    indexes: updateByPath(snapshot.indexes, readings, ({ index }) => index),
    queue: latest(WORK_QUEUE, 'queue'),
    beads: latest(BEADS, 'beads'),
    cycles: latest(CYCLE_HISTORY, 'cycles'),
    loopState: latest(LOOP_STATE, 'loopState'),
    registry: latest(REGISTRY, 'registry'),
    outputs: updateByPath(snapshot.outputs, readings, ({ output }) => output),
    documents: updateByPath(snapshot.documents, readings, ({ documents }) => documents),
    marks,
    citations: latest(CITATIONS, 'citations'),
    config,
    faults,
  };
}

export const itemsOf = (snapshot: Snapshot): Item[] => [
  ...snapshot.entries,
  ...snapshot.lessons,
  ...snapshot.constraints,
];

/** Without the other stores, and what was rejected from personal ones: curation writes into the repository. */
export const ownPartOf = memoize(
  (snapshot: Snapshot): Snapshot => ({
    ...snapshot,
    lessons: snapshot.lessons.filter(({ store }) => store === OWN_STORE),
    entries: snapshot.entries.filter(({ path }) => !isPersonalPath(path)),
  }),
);
