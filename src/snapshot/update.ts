// Builds the next snapshot from the last one and the changed files.

import { isDeepStrictEqual } from 'node:util';
import { countsOf } from '../lib/base/groups.ts';
import { copyOf } from '../lib/base/memo.ts';
import { type Config, DEFAULT_CONFIG, FALLBACK_CONFIG } from '../model/config.ts';
import { type Batch, unbatchedKeyOf } from '../model/lessons/batch.ts';
import { joinCitations, NO_CITATIONS } from '../model/lessons/citations.ts';
import type { Document } from '../model/lessons/document.ts';
import type { Entry } from '../model/lessons/entry.ts';
import { type Lesson, placeKeyOf, withMark } from '../model/lessons/lesson.ts';
import { tierOf, weightedSum } from '../model/lessons/score.ts';
import {
  BEADS,
  CITATIONS,
  CONFIG,
  CONSTRAINT_INDEX,
  CYCLE_HISTORY,
  LOOP_STATE,
  outboxPath,
  ownCitationsPath,
  POOL_FOLDERS,
  parseEntryPath,
  REGISTRY,
  stopsPath,
  WORK_QUEUE,
} from '../model/paths.ts';
import { entryNamed, lessonsAt, lessonsKeyed, withEntries, withLessons } from './indexes.ts';
import type { Layout } from './layout.ts';
import { activeMarks } from './marks.ts';
import type { ParsedFile } from './parsed-file.ts';
import { emptySnapshot, type Knowledge, type Marks, perMarkKind, type Snapshot } from './snapshot.ts';

export type ParsedFiles = ReadonlyMap<string, ParsedFile>;

/** Applies the config to an item: whether it awaits a person, and the score and tier of its estimate. */
function graded<T extends Knowledge>(original: T, { weights, tiers, review }: Config): T {
  const isCurrent = original.kind === 'lesson' || (original.awaitsPerson ?? false) === review.required;
  const item = isCurrent ? original : (copyOf<Entry>(original, { awaitsPerson: review.required }) as T);
  if (!item.estimate) return item;
  const score = weightedSum(item.estimate, weights);
  const tier = tierOf(score, tiers);
  return item.score === score && item.tier === tier ? item : (copyOf<Knowledge>(item, { score, tier }) as T);
}

const scoped = <T extends Lesson | Document>(item: T, { personalFiles }: Layout): T =>
  personalFiles.has(item.path) ? (copyOf<Lesson | Document>(item, { scope: 'personal' }) as T) : item;

/** Whether copy `a` wins: the newer, or after an interrupted move the one further from pending. */
const supersedes = (a: Entry, b: Entry): boolean =>
  ((a.updatedAt ?? 0) - (b.updatedAt ?? 0) ||
    POOL_FOLDERS.indexOf(a.folder) - POOL_FOLDERS.indexOf(b.folder)) > 0;

function updateEntries(snapshot: Snapshot, files: ParsedFiles): Snapshot {
  const copies: Entry[] = [];
  const outdated = new Set<Entry>();
  files.forEach(({ entry }, path) => {
    if (entry) copies.push(graded(entry, snapshot.config));
    const known =
      snapshot.entries.length > 0 && entryNamed(snapshot, entry?.id ?? parseEntryPath(path)?.id ?? '');
    if (known) outdated.add(known);
  });
  if (copies.length + outdated.size === 0) return snapshot;

  // Choose the shown copy of an id again, also among copies that were not reread.
  const contested = new Set(
    snapshot.shadowed.filter(({ id }) => outdated.has(entryNamed(snapshot, id) as Entry)),
  );
  for (const entry of [...outdated, ...contested]) if (!files.has(entry.path)) copies.push(entry);
  const shadowed = snapshot.shadowed.filter((entry) => !contested.has(entry));
  const shown = new Map<string, Entry>();
  for (const copy of copies) {
    const rival = shown.get(copy.id);
    const wins = !rival || supersedes(copy, rival);
    if (wins) shown.set(copy.id, copy);
    if (rival) shadowed.push(wins ? rival : copy);
  }
  return { ...withEntries(snapshot, outdated, [...shown.values()]), shadowed };
}

/** Replaces the entries that come from batches. An entry's own file wins, and of two batches the first. */
function withBatched(snapshot: Snapshot, batches: readonly Batch[], takenOut: Marks): Snapshot {
  const former = new Set(snapshot.entries.filter(({ batch }) => batch));
  const ids = new Set(snapshot.entries.flatMap(({ id, batch }) => (batch ? [] : id)));
  const present = batches
    .toSorted((a, b) => (a.path < b.path ? -1 : 1))
    .flatMap(({ entries }) => entries)
    .filter(
      (entry) => !Object.hasOwn(takenOut, unbatchedKeyOf(entry)) && !ids.has(entry.id) && ids.add(entry.id),
    );
  return withEntries(
    snapshot,
    former,
    present.map((entry) => graded(entry, snapshot.config)),
  );
}

/** Uses a lesson's short id if it is unique, and else its long id. */
function withShortestIds(snapshot: Snapshot): Snapshot {
  if (!snapshot.lessons.some(({ ids }) => ids)) return snapshot;
  const claims = countsOf(snapshot.lessons, ({ id, ids }) => ids?.short ?? id);
  const idOf = ({ id, ids }: Lesson) => (ids ? (claims.get(ids.short) === 1 ? ids.short : ids.long) : id);
  const renamed = snapshot.lessons.filter((lesson) => idOf(lesson) !== lesson.id);
  const copies = renamed.map((lesson) => copyOf(lesson, { id: idOf(lesson) }));
  return withLessons(snapshot, new Set(renamed), copies);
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

function updateLessons(snapshot: Snapshot, files: ParsedFiles, reviews: Marks): Snapshot {
  const fresh: Lesson[] = [];
  const outdated = new Set<Lesson>();
  files.forEach(({ lessons = [] }, path) => {
    for (const lesson of lessons) fresh.push(graded(scoped(lesson, snapshot.layout), snapshot.config));
    if (snapshot.lessons.length > 0) for (const lesson of lessonsAt(snapshot, path)) outdated.add(lesson);
  });
  for (const key of changedKeys(snapshot.marks.reviews, reviews)) {
    for (const changed of lessonsKeyed(snapshot, key)) {
      if (!outdated.has(changed)) fresh.push(changed);
      outdated.add(changed);
    }
  }
  if (fresh.length + outdated.size === 0) return snapshot;

  const marked = fresh.map((lesson) => withMark(lesson, reviews[placeKeyOf(lesson)]));
  return withShortestIds(withLessons(snapshot, outdated, marked));
}

function updateCitations({ layout, citationLogs: former, citations }: Snapshot, files: ParsedFiles) {
  const paths = [CITATIONS, ownCitationsPath(layout.stateFolder)].filter((path) => files.has(path));
  if (paths.length === 0) return { citationLogs: former, citations };
  const citationLogs = { ...former };
  for (const path of paths) citationLogs[path] = files.get(path)?.citations ?? NO_CITATIONS;
  return { citationLogs, citations: Object.values(citationLogs).reduce(joinCitations) };
}

function regraded(snapshot: Snapshot, config: Config): Snapshot {
  const { entries, lessons, shadowed } = snapshot;
  const regrade = <T extends Knowledge>(items: readonly T[]) => items.map((item) => graded(item, config));
  const next = { ...snapshot, config, shadowed: regrade(shadowed) };
  return withLessons(
    withEntries(next, new Set(entries), regrade(entries)),
    new Set(lessons),
    regrade(lessons),
  );
}

export function updateSnapshot(earlier: Snapshot, files: ParsedFiles): Snapshot {
  if (files.size === 0) return earlier;
  const configFile = files.get(CONFIG);
  const fallback = configFile?.faults ? FALLBACK_CONFIG : DEFAULT_CONFIG;
  const snapshot = configFile ? regraded(earlier, configFile.config ?? fallback) : earlier;
  const [faults, warnings] = [new Map(snapshot.faults), new Map(snapshot.warnings)];
  const others: ParsedFile[] = [];
  files.forEach((parsed, path) => {
    if (parsed.faults?.length) faults.set(path, parsed.faults);
    else faults.delete(path);
    if (parsed.warnings?.length) warnings.set(path, parsed.warnings);
    else warnings.delete(path);
    if (!parsed.entry && (!parsed.lessons || parsed.container)) others.push(parsed);
  });
  const { layout } = snapshot;
  const empty = emptySnapshot(layout);

  const latest = <Key extends keyof Snapshot & keyof ParsedFile>(path: string, key: Key) =>
    (files.has(path) ? (files.get(path)?.[key] ?? empty[key]) : snapshot[key]) as Snapshot[Key];
  function byPath<T extends { path: string }>(
    list: readonly T[],
    pick: (parsed: ParsedFile) => T | T[] | undefined,
  ): readonly T[] {
    const added = others.flatMap((parsed) => pick(parsed) ?? []);
    const kept = list.filter(({ path }) => !files.has(path));
    return added.length === 0 && kept.length === list.length ? list : kept.concat(added);
  }

  const markFiles = perMarkKind((kind) =>
    byPath(snapshot.markFiles[kind], ({ marks }) => marks?.filter((mark) => mark.kind === kind)),
  );
  const marks = perMarkKind((kind) =>
    markFiles[kind] === snapshot.markFiles[kind] ? snapshot.marks[kind] : activeMarks(markFiles[kind]),
  );
  const batches = byPath(snapshot.batches, ({ batch }) => batch);
  const isSame = batches === snapshot.batches && marks.unbatched === snapshot.marks.unbatched;
  const unbatched = updateEntries(snapshot, files);
  return {
    ...updateLessons(
      isSame ? unbatched : withBatched(unbatched, batches, marks.unbatched),
      files,
      marks.reviews,
    ),
    batches,
    proposals: byPath(snapshot.proposals, ({ proposal }) => proposal),
    constraints: latest(CONSTRAINT_INDEX, 'constraints'),
    stops: latest(stopsPath(layout.stateFolder), 'stops'),
    findings: byPath(snapshot.findings, ({ finding }) => finding),
    registry: latest(REGISTRY, 'registry'),
    outputs: byPath(snapshot.outputs, ({ output }) => output),
    containers: byPath(snapshot.containers, ({ container }) => container),
    outbox: latest(outboxPath(layout.stateFolder), 'outbox'),
    queue: latest(WORK_QUEUE, 'queue'),
    beads: latest(BEADS, 'beads'),
    cycles: latest(CYCLE_HISTORY, 'cycles'),
    loopState: latest(LOOP_STATE, 'loopState'),
    documents: byPath(snapshot.documents, ({ documents }) => documents?.map((each) => scoped(each, layout))),
    ...updateCitations(snapshot, files),
    markFiles,
    marks,
    faults,
    warnings,
  };
}
