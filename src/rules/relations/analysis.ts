// Relations between items: groups of copies, conflicts, earlier rejections and neighbours.

import { addTo } from '../../lib/base/groups.ts';
import { finish, forEach, type Job } from '../../lib/base/job.ts';
import { lazy } from '../../lib/base/memo.ts';
import type { Entry } from '../../model/lessons/entry.ts';
import { detailsOf, wasDuplicate } from '../../model/lessons/entry-details.ts';
import { isSkill } from '../../model/lessons/lesson.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { type Match, SimilarityIndex } from '../search/similarity.ts';
import { type Clusters, clusterTexts, type TextConflict } from './clusters.ts';
import { Comparisons, mostAlike } from './comparisons.ts';
import { bestCopyFirst, byHash, type Copies, groupCopies, includesRule, splitByContext } from './copies.ts';
import { conflictBetween, type Likeness, likenessOf } from './likeness.ts';
import { pairKeyOf, profileOf } from './profile.ts';
import { ruleConflictsIn } from './rule-conflicts.ts';
import { stoodElsewhere } from './rule-copies.ts';
import { SubjectIndex } from './subjects.ts';

export interface Group {
  kind: Likeness;
  /** The best first. */
  members: Knowledge[];
}

export interface Conflict {
  /** The two items that disagree. Each represents its group, if it has one. */
  sides: [Knowledge, Knowledge];
  reason: string;
  /** The keys of the marks that would allow this conflict, one per pair of texts. */
  keys: string[];
}

export interface Analysis {
  groups: Group[];
  conflicts: Conflict[];
  /** These three are keyed by item id. */
  groupOf: ReadonlyMap<string, Group>;
  conflictsOf: ReadonlyMap<string, Conflict[]>;
  rejectedBefore: ReadonlyMap<string, Entry>;

  /** Live lessons and waiting entries, with only the best of each group of copies. */
  current: Knowledge[];
  /** An index of `current` and the rejected entries. */
  subjects(): SubjectIndex;
}

function conflictsFrom(
  disputes: readonly TextConflict[],
  clusters: Clusters,
  { lessons, marks }: Pick<Snapshot, 'lessons' | 'marks'>,
) {
  const conflictsOf = new Map<string, Conflict[]>();
  const byClusters = new Map<string, Conflict>();
  const hashOf = (text: Copies) => clusters.of(text).texts[0]?.profile.hash;
  for (const { a, b, reason } of disputes) {
    const sides = [a, b].map(({ items }) => items.toSorted(bestCopyFirst)[0]) as Conflict['sides'];
    const key = pairKeyOf(...sides);
    if (Object.hasOwn(marks.conflicts, key)) continue;
    const pair = [hashOf(a), hashOf(b)].sort().join(' ');
    const known = byClusters.get(pair);
    if (known && !known.keys.includes(key)) known.keys.push(key);
    if (known) continue;

    const conflict = { sides, reason, keys: [key] };
    byClusters.set(pair, conflict);
    for (const { id } of [a, b].flatMap((text) => clusters.of(text).texts.flatMap(({ items }) => items)))
      addTo(conflictsOf, id, conflict);
  }
  for (const {
    sides: [a, b],
    reason,
  } of ruleConflictsIn(lessons)) {
    const key = pairKeyOf(a.item, b.item);
    if (Object.hasOwn(marks.conflicts, key) || [a.item, b.item].some(isSkill)) continue;
    // Copies of two rules are in one conflict.
    const conflict = byClusters.get(key) ?? { sides: [a.item, b.item], reason, keys: [key] };
    byClusters.set(key, conflict);
    for (const { id } of [a.item, b.item])
      if (!conflictsOf.get(id)?.includes(conflict)) addTo(conflictsOf, id, conflict);
  }
  return { conflicts: [...byClusters.values()], conflictsOf };
}

function* earlierRejections(texts: readonly Copies[], rejected: readonly Entry[]): Job<Map<string, Entry>> {
  const byItemId = new Map<string, Entry>();
  const same = new Map<string, Entry>();
  const similar = new SimilarityIndex<Entry>();
  yield* forEach('Comparing', rejected, (entry) => {
    const { hash, terms } = profileOf(entry);
    if (same.has(hash) || wasDuplicate(entry)) return;
    same.set(hash, entry);
    // A fuller version of what only scored too low deserves a fresh look.
    if (detailsOf(entry).rejection?.reason !== 'low_score') similar.add(entry, terms);
  });
  yield* forEach('Comparing', same.size > 0 ? texts : [], (text) => {
    const { profile, items } = text;
    const isSame = (entry: Entry) =>
      !conflictBetween(profile, profileOf(entry)) && likenessOf(profile, profileOf(entry));
    const earlier =
      same.get(profile.hash) ?? (includesRule(text) ? undefined : mostAlike(similar, profile).find(isSame));
    for (const item of items) if (earlier && !stoodElsewhere(earlier, item)) byItemId.set(item.id, earlier);
  });
  return byItemId;
}

function groupsAmong(clusters: Clusters): Group[] {
  return clusters
    .all()
    .sort((a, b) => byHash(a.texts[0] as Copies, b.texts[0] as Copies))
    .flatMap(({ kind, texts }) =>
      splitByContext(texts.flatMap(({ items }) => items)).map((members) => ({
        kind,
        members: members.sort(bestCopyFirst),
      })),
    )
    .filter(({ members }) => members.length > 1)
    .sort((a, b) => b.members.length - a.members.length);
}

export interface AnalysisInputs {
  /** The comparisons of an earlier analysis, to reuse. */
  comparisons?: Comparisons;
  /** Builds the subject index within the job, so the screen does not stall later. Otherwise it is built on first use. */
  isEager?: boolean;
}

export function* analyze(
  { entries, lessons, marks }: Pick<Snapshot, 'entries' | 'lessons' | 'marks'>,
  { comparisons = new Comparisons(), isEager }: AnalysisInputs = {},
): Job<Analysis> {
  const rejected = entries.filter(({ status }) => status === 'rejected');
  const current = yield* groupCopies([
    ...lessons.filter((lesson) => !isSkill(lesson)),
    ...entries.filter(({ status }) => status !== 'rejected'),
  ]);
  const { clusters, disputes } = yield* clusterTexts(current, comparisons);
  const texts = [...current.values()];
  const groups = groupsAmong(clusters);

  const groupOf = new Map(groups.flatMap((group) => group.members.map(({ id }) => [id, group])));
  const bestOf = ({ items: [first] }: Copies) => (first ? (groupOf.get(first.id)?.members[0] ?? first) : []);
  const leaders = [...new Set(texts.sort(byHash).flatMap(bestOf))];
  const rejectedLeaders = [...(yield* groupCopies(rejected)).values()].sort(byHash).flatMap(bestOf);
  const indexing = SubjectIndex.of([...rejectedLeaders, ...leaders]);
  const prepared = isEager ? yield* indexing : null;
  return {
    groups,
    groupOf,
    ...conflictsFrom(disputes, clusters, { lessons, marks }),
    rejectedBefore: yield* earlierRejections(texts, rejected),

    current: leaders,
    subjects: lazy(() => prepared ?? finish(indexing)),
  };
}

const MIN_SIMILARITY = 0.15;

/** Returns the three closest current items and the two closest rejected ones, nearest first. */
export function neighboursOf({ subjects }: Analysis, item: Knowledge): Match<Knowledge>[] {
  const near = subjects()
    .near(profileOf(item), MIN_SIMILARITY)
    .filter((match) => match.item.id !== item.id);
  const closest = (isRejected: boolean, max: number) =>
    near.filter((match) => (match.item.status === 'rejected') === isRejected).slice(0, max);
  return [...closest(false, 3), ...closest(true, 2)].sort((a, b) => b.similarity - a.similarity);
}
