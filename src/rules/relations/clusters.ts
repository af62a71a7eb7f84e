// Joins texts into groups of copies, and never two that conflict.

import { addTo } from '../../lib/base/groups.ts';
import { forEach, type Job } from '../../lib/base/job.ts';
import { quote } from '../../lib/text/words.ts';
import { isRule, type Lesson } from '../../model/lessons/lesson.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import type { Comparisons } from './comparisons.ts';
import { byHash, type Copies, includesRule } from './copies.ts';
import { conflictBetween, type Likeness, likenessOf } from './likeness.ts';
import { isLessonLike, type Profile, wordsOf } from './profile.ts';

export interface Cluster {
  kind: Likeness;
  texts: Copies[];
  opponents: Set<Cluster>;
}

export interface TextConflict {
  a: Copies;
  b: Copies;
  reason: string;
}

/** More lessons than this that differ only in a number count as a template, not a conflict. */
const MAX_RIVAL_VALUES = 4;
const MIN_IN_TEMPLATE = 3;

/** Most texts have no copies, so clusters are created on demand. */
export class Clusters {
  private readonly byText = new Map<Copies, Cluster>();

  of(text: Copies): Cluster {
    const cluster = this.byText.get(text) ?? { kind: 'exact', texts: [text], opponents: new Set() };
    this.byText.set(text, cluster);
    return cluster;
  }

  all(): Cluster[] {
    return [...new Set(this.byText.values())];
  }

  oppose({ a, b }: TextConflict): void {
    this.of(a).opponents.add(this.of(b));
    this.of(b).opponents.add(this.of(a));
  }

  joinTemplate([first, ...others]: readonly Copies[]): void {
    for (const other of others) if (first) this.join(this.of(first), this.of(other), 'template');
  }

  joinAlike(a: Copies, b: Copies, likeness: Likeness): void {
    const [larger, smaller] = [this.of(a), this.of(b)].sort(
      (one, other) => other.texts.length - one.texts.length,
    ) as [Cluster, Cluster];
    const [first, second] = [larger, smaller].map(({ texts }) => texts[0]?.profile) as [Profile, Profile];
    // The groups' first texts must be alike too, or a chain of small changes would join texts that have nothing in common.
    if (larger !== smaller && likenessOf(first, second) && !conflictBetween(first, second))
      this.join(larger, smaller, likeness);
  }

  private join(into: Cluster, from: Cluster, kind: Likeness): void {
    if (into === from || into.opponents.has(from)) return;
    for (const opponent of from.opponents) {
      into.opponents.add(opponent);
      opponent.opponents.add(into);
    }
    for (const text of from.texts) {
      this.byText.set(text, into);
      into.texts.push(text);
    }
    if (into.kind !== 'template') into.kind = from.kind === 'template' ? 'template' : kind;
  }
}

/** Returns the sets of texts that are one template with different values. */
function* templatesAmong(texts: readonly Copies[]): Job<Copies[][]> {
  const firsts = new Map<string, Copies>();
  const sets = new Map<Copies, Copies[]>();
  yield* forEach('Comparing', texts, (text) => {
    const first = firsts.get(text.profile.skeleton);
    if (first) addTo(sets, first, text);
    else if (text.profile.skeleton) firsts.set(text.profile.skeleton, text);
  });
  return [...sets]
    .map(([first, others]) => [first, ...others].sort(byHash))
    .filter((set) => set.length >= MIN_IN_TEMPLATE || !isLessonLike((set[0] as Copies).profile));
}

/** Returns the conflicts that lessons declare in `contradicts`, whatever their text. */
function declaredConflicts(texts: readonly Copies[]): TextConflict[] {
  const isLive = (item: Knowledge): item is Lesson => item.kind === 'lesson';
  const disputing = texts
    .filter(({ items }) => items.some((item) => isLive(item) && item.contradicts))
    .sort(byHash);
  if (disputing.length === 0) return [];
  const textsById = new Map(texts.flatMap((text) => text.items.map(({ id }) => [id, text] as const)));
  return disputing.flatMap((b) =>
    b.items.filter(isLive).flatMap(({ contradicts = '' }) => {
      const a = textsById.get(contradicts);
      if (!a || a === b) return [];
      const quotes = `${quote(wordsOf(a.profile))} against ${quote(wordsOf(b.profile))}`;
      return { a, b, reason: `two versions under one key: ${quotes}` };
    }),
  );
}

export function* clusterTexts(
  textsByHash: ReadonlyMap<string, Copies>,
  comparisons: Comparisons,
): Job<{ clusters: Clusters; disputes: TextConflict[] }> {
  const texts = [...textsByHash.values()];
  const clusters = new Clusters();
  const disputes = declaredConflicts(texts);
  for (const dispute of disputes) clusters.oppose(dispute);

  const templates = yield* templatesAmong(texts.filter((text) => !includesRule(text)));
  const largeSets = templates.filter(({ length }) => length > MAX_RIVAL_VALUES);
  for (const set of largeSets) clusters.joinTemplate(set);
  const filledIn = new Set(largeSets.flatMap((set) => set.slice(1)));

  yield* comparisons.keepOnly(textsByHash);
  const fresh: Copies[] = [];
  yield* forEach('Comparing', texts, (text) => {
    if (!filledIn.has(text) && !comparisons.has(text.profile)) fresh.push(text);
  });
  yield* comparisons.addAll(fresh.sort(byHash).map(({ profile }) => profile));

  const likenesses: [Copies, Copies, Likeness][] = [];
  const relations = comparisons
    .relations()
    .sort(({ hashes: [, a] }, { hashes: [, b] }) => Number(a > b) - Number(a < b));
  yield* forEach('Grouping', relations, ({ hashes, conflict, likeness }) => {
    const [a, b] = hashes.map((hash) => textsByHash.get(hash));
    if (!a || !b || filledIn.has(a) || filledIn.has(b)) return;
    if (likeness && ![a, b].some(includesRule)) likenesses.push([a, b, likeness]);
    // Rules are compared with each other in their context, by rule-conflicts.ts.
    if (!conflict || [a, b].every(({ items }) => items.every(isRule))) return;
    // The rows of a table are meant to differ in their values.
    if ([a, b].every(({ profile }) => profile.body.startsWith('|'))) return;
    const dispute = { a, b, reason: conflict };
    disputes.push(dispute);
    clusters.oppose(dispute);
  });

  // Join only after every conflict is known, so that no group hides one.
  for (const template of templates) clusters.joinTemplate(template);
  yield* forEach('Grouping', likenesses, (alike) => clusters.joinAlike(...alike));
  for (const text of texts) if (text.items.length > 1) clusters.of(text);
  return { clusters, disputes };
}
