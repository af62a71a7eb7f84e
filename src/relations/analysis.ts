// Facts across items: groups of copies, conflicts, earlier rejections and neighbours. No step compares all pairs.
import type { Entry } from '../model/entry.ts';
import { detailsOf, rejectionReasonOf } from '../model/entry-details.ts';
import { addTo } from '../model/grouping.ts';
import { isPersonalPath } from '../model/paths.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { forEach, type Work } from '../model/work.ts';
import { type Match, SimilarityIndex } from '../search/similarity.ts';
import { quote } from '../text/words.ts';
import { ClaimIndex } from './claim-index.ts';
import { claimsIn, isLessonLike, type Knowledge, type Profile, profileOf, standingKeyOf } from './profile.ts';
import { ALIKE, conflictBetween, type Likeness, likenessOf } from './relate.ts';

export interface Group {
  kind: Likeness;
  /** The best first. */
  members: Knowledge[];
}

export interface Conflict {
  /** The two items whose texts disagree. Each stands for its group, if it has one. */
  sides: [Knowledge, Knowledge];
  reason: string;
  /** Names the pairs of texts, for remembering that both stand. */
  keys: string[];
}

export interface Analysis {
  groups: Group[];
  conflicts: Conflict[];
  /** These are all by item id. */
  groupOf: ReadonlyMap<string, Group>;
  conflictsOf: ReadonlyMap<string, Conflict[]>;
  rejectedBefore: ReadonlyMap<string, Entry>;
  missingFiles: ReadonlyMap<string, string[]>;
  /** Live and rejected items, for finding neighbours. */
  settled: SimilarityIndex<Knowledge>;
}

/** Items with the very same text. */
interface Copies {
  profile: Profile;
  items: Knowledge[];
  cluster: Cluster;
}

interface Cluster {
  kind: Likeness;
  texts: Copies[];
  opponents: Set<Cluster>;
}

/** More lessons than this that differ only in a number are a counter, not a dispute. */
const MOST_RIVAL_VALUES = 4;
const FEWEST_IN_TEMPLATE = 3;
const MOST_COMPARED = 8;

function standingOf(item: Knowledge): number {
  // What the team has must not give way to what only one person has.
  if (isPersonalPath(item.path)) return -1;
  if (item.kind === 'lesson') return item.review === 'kept' ? 3 : 2;
  return Number(item.approved);
}

/** What a person has vouched for, then what is live, then the better score, then the older. */
export const bestFirst = (a: Knowledge, b: Knowledge): number =>
  standingOf(b) - standingOf(a) ||
  (b.score ?? 0) - (a.score ?? 0) ||
  (a.date ?? 0) - (b.date ?? 0) ||
  (a.id < b.id ? -1 : 1);

function* distinctTexts(items: readonly Knowledge[]): Work<Copies[]> {
  const byHash = new Map<string, Copies>();
  yield* forEach('Comparing', items, (item) => {
    const profile = profileOf(item);
    const known = byHash.get(profile.hash);
    if (known) return void known.items.push(item);
    const copies: Copies = {
      profile,
      items: [item],
      cluster: { kind: 'exact', texts: [], opponents: new Set() },
    };
    copies.cluster.texts.push(copies);
    byHash.set(profile.hash, copies);
  });
  // In an order that does not depend on which file was written last.
  return [...byHash.values()].sort((a, b) => (a.profile.hash < b.profile.hash ? -1 : 1));
}

function join(into: Cluster, from: Cluster, kind: Likeness): void {
  if (into === from || into.opponents.has(from)) return;
  for (const opponent of from.opponents) {
    into.opponents.add(opponent);
    opponent.opponents.add(into);
  }
  for (const text of from.texts) {
    text.cluster = into;
    into.texts.push(text);
  }
  if (into.kind !== 'template') into.kind = from.kind === 'template' ? 'template' : kind;
}

/** Sets of texts that are one form filled in differently. */
function templatesAmong(texts: readonly Copies[]): Copies[][] {
  const bySkeleton = new Map<string, Copies[]>();
  for (const text of texts) {
    const { skeleton } = text.profile;
    if (skeleton) addTo(bySkeleton, skeleton, text);
  }
  return [...bySkeleton.values()].filter(
    ([first, ...others]) =>
      others.length + 1 >= FEWEST_IN_TEMPLATE || (first && others.length > 0 && !isLessonLike(first.profile)),
  );
}

type Dispute = { a: Copies; b: Copies; reason: string };

/** Learn records that were stored as contradictions, whatever their words. */
function statedDisputes(texts: readonly Copies[]): Dispute[] {
  const claimants = texts.flatMap((text) =>
    text.items.flatMap((item) =>
      item.kind === 'lesson' && item.contradicts ? { text, target: item.contradicts } : [],
    ),
  );
  const byId = new Map(
    claimants.length > 0 ? texts.flatMap((text) => text.items.map(({ id }) => [id, text] as const)) : [],
  );
  return claimants.flatMap(({ text: b, target }) => {
    const a = byId.get(target);
    if (!a || a === b) return [];
    a.cluster.opponents.add(b.cluster);
    b.cluster.opponents.add(a.cluster);
    return {
      a,
      b,
      reason: `two versions under one key: ${quote(a.profile.text)} against ${quote(b.profile.text)}`,
    };
  });
}

function* compare(texts: readonly Copies[]): Work<Dispute[]> {
  const disputes = statedDisputes(texts);
  const templates = templatesAmong(texts);
  const joinAll = ([first, ...others]: Copies[]) => {
    for (const other of others) if (first) join(first.cluster, other.cluster, 'template');
  };
  const counters = templates.filter(({ length }) => length > MOST_RIVAL_VALUES);
  counters.forEach(joinAll);
  const filledIn = new Set(counters.flatMap((template) => template.slice(1)));
  const similar = new SimilarityIndex<Copies>();
  const claiming = new ClaimIndex<Copies>();

  const likenesses: [Copies, Copies, Likeness][] = [];
  yield* forEach(
    'Comparing',
    texts.filter((text) => !filledIn.has(text)),
    (text) => {
      const alike = similar
        .near(text.profile.terms, ALIKE)
        .slice(0, MOST_COMPARED)
        .map(({ item }) => item);
      for (const other of new Set([...alike, ...claiming.meet(text, claimsIn(text.profile))])) {
        const reason = conflictBetween(other.profile, text.profile);
        const likeness = reason ? null : likenessOf(other.profile, text.profile);
        if (likeness) likenesses.push([other, text, likeness]);
        if (!reason) continue;
        disputes.push({ a: other, b: text, reason });
        other.cluster.opponents.add(text.cluster);
        text.cluster.opponents.add(other.cluster);
      }
      similar.add(text, text.profile.terms);
    },
  );
  // Only now that every conflict is known can texts be joined without folding one away.
  templates.forEach(joinAll);
  yield* forEach('Grouping', likenesses, ([a, b, likeness]) => {
    const [larger, smaller] =
      a.cluster.texts.length >= b.cluster.texts.length ? [a.cluster, b.cluster] : [b.cluster, a.cluster];
    const [first, second] = [larger.texts[0], smaller.texts[0]];
    // Like the groups' first texts too, or a chain of small changes would join texts that share nothing.
    if (
      larger !== smaller &&
      first &&
      second &&
      likenessOf(first.profile, second.profile) &&
      !conflictBetween(first.profile, second.profile)
    )
      join(larger, smaller, likeness);
  });
  return disputes;
}

function conflictsFrom(disputes: readonly Dispute[], standing: Snapshot['marks']['conflicts']) {
  const conflictsOf = new Map<string, Conflict[]>();
  const byClusters = new Map<string, Conflict>();
  const pairKey = (...texts: (Copies | undefined)[]) =>
    texts
      .map((text) => text?.profile.hash)
      .sort()
      .join(' ');
  for (const { a, b, reason } of disputes) {
    const sides = [a, b].map(({ items }) => items.toSorted(bestFirst)[0]) as Conflict['sides'];
    const key = standingKeyOf(...sides);
    if (Object.hasOwn(standing, key)) continue;
    const clusters = pairKey(a.cluster.texts[0], b.cluster.texts[0]);
    const known = byClusters.get(clusters);
    if (known && !known.keys.includes(key)) known.keys.push(key);
    if (known) continue;

    const conflict = { sides, reason, keys: [key] };
    byClusters.set(clusters, conflict);
    for (const { id } of [a, b].flatMap(({ cluster }) => cluster.texts.flatMap(({ items }) => items)))
      addTo(conflictsOf, id, conflict);
  }
  return { conflicts: [...byClusters.values()], conflictsOf };
}

/** Being a copy of something better says nothing against the text. */
const wasOnlyACopy = (entry: Entry): boolean =>
  /^(?:superseded|a duplicate|duplicate)/i.test(rejectionReasonOf(detailsOf(entry)));

function* earlierRejections(texts: readonly Copies[], rejected: readonly Entry[]): Work<Map<string, Entry>> {
  const found = new Map<string, Entry>();
  const byHash = new Map<string, Entry>();
  const similar = new SimilarityIndex<Entry>();
  yield* forEach('Comparing', rejected, (entry) => {
    const { hash, terms } = profileOf(entry);
    if (byHash.has(hash) || wasOnlyACopy(entry)) return;
    byHash.set(hash, entry);
    // A fuller version of what only scored too low deserves a fresh look.
    if (detailsOf(entry).rejection?.reason !== 'low_score') similar.add(entry, terms);
  });
  yield* forEach('Comparing', byHash.size > 0 ? texts : [], ({ profile, items }) => {
    const isSame = ({ item }: Match<Entry>) =>
      !conflictBetween(profile, profileOf(item)) && likenessOf(profile, profileOf(item));
    const earlier =
      byHash.get(profile.hash) ??
      similar.near(profile.terms, ALIKE).slice(0, MOST_COMPARED).find(isSame)?.item;
    if (earlier) for (const { id } of items) found.set(id, earlier);
  });
  return found;
}

/** `missingIn` gives the files that a text names and the repository lacks. */
export function* analyze(
  { entries, lessons, marks }: Pick<Snapshot, 'entries' | 'lessons' | 'marks'>,
  missingIn: (text: string) => string[] = () => [],
): Work<Analysis> {
  const rejected = entries.filter(({ status }) => status === 'rejected');
  const texts = yield* distinctTexts([...lessons, ...entries.filter(({ status }) => status !== 'rejected')]);
  const disputes = yield* compare(texts);
  const groups: Group[] = [];
  const groupOf = new Map<string, Group>();
  const missingFiles = new Map<string, string[]>();
  const settled = new SimilarityIndex<Knowledge>();
  yield* forEach('Grouping', texts, (text) => {
    const { cluster, items, profile } = text;
    const missing = missingIn(profile.text);
    if (missing.length > 0) for (const { id } of items) missingFiles.set(id, missing);
    const live = items.find(({ kind }) => kind === 'lesson');
    if (live) settled.add(live, profile.terms);
    if (cluster.texts[0] !== text || cluster.texts.length + items.length < 3) return;
    const group = {
      kind: cluster.kind,
      members: cluster.texts.flatMap((each) => each.items).sort(bestFirst),
    };
    groups.push(group);
    for (const { id } of group.members) groupOf.set(id, group);
  });
  yield* forEach(
    'Comparing',
    yield* distinctTexts(rejected),
    ({ items: [first], profile }) => first && settled.add(first, profile.terms),
  );
  groups.sort((a, b) => b.members.length - a.members.length);
  return {
    groups,
    groupOf,
    ...conflictsFrom(disputes, marks.conflicts),
    rejectedBefore: yield* earlierRejections(texts, rejected),
    missingFiles,
    settled,
  };
}

const NEIGHBOURLY = 0.2;
const NEIGHBOURS_EACH = 2;

/** The closest live items, then the closest rejected ones. */
export function neighboursOf({ settled }: Analysis, item: Knowledge): Match<Knowledge>[] {
  const near = settled.near(profileOf(item).terms, NEIGHBOURLY).filter((match) => match.item.id !== item.id);
  return ['live', 'rejected'].flatMap((status) =>
    near.filter((match) => match.item.status === status).slice(0, NEIGHBOURS_EACH),
  );
}
