import { forEach, type Job } from '../../lib/base/job.ts';
import { formatTime } from '../../lib/base/time.ts';
import { setKeys } from '../../lib/formats/json-patch.ts';
import { score } from '../../lib/text/words.ts';
import { type Entry, OWN_METADATA } from '../../model/lessons/entry.ts';
import { detailsOf } from '../../model/lessons/entry-details.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { rewriteEntry } from '../../stores/agents/entry-files.ts';
import { safeTitleOf } from '../alerts/alerts.ts';
import { isEnforced } from '../constraints/lifecycle.ts';
import { conflictBetween, likenessOf } from '../relations/likeness.ts';
import { isLessonLike, type Profile, profileOf } from '../relations/profile.ts';
import { reject } from '../review/pool.ts';
import { NEAR_COPY } from '../scoring/assessment.ts';
import { type Closest, withScore } from '../scoring/scores.ts';
import { SimilarityIndex, type TermSet } from '../search/similarity.ts';
import type { Batch } from './batch.ts';

const termsOfItem = (item: Knowledge) => profileOf(item).terms;

export function closestIn(stored: SimilarityIndex<Knowledge>, terms: TermSet, except = ''): Closest | null {
  const match = stored.near(terms, NEAR_COPY).find(({ item }) => item.path !== except);
  if (!match) return null;
  const { item, similarity } = match;
  return { id: item.id, title: safeTitleOf(item), similarity: Math.round(similarity * 100) / 100 };
}

export function* indexOfStored(items: readonly Knowledge[]): Job<SimilarityIndex<Knowledge>> {
  const stored = new SimilarityIndex<Knowledge>();
  yield* forEach('Comparing', items, (item) => stored.add(item, termsOfItem(item)));
  return stored;
}

const SAME_SUBJECT = 0.5;

/** The stored lesson that a new entry may correct. Resembling that lesson must not lower the entry's score or discard it. */
function correctedBy(entry: Entry, stored: SimilarityIndex<Knowledge>): Knowledge | undefined {
  const profile = profileOf(entry);
  // Words cannot tell a correction from other advice on the subject, so only a plain rewording is none.
  const disagrees = (other: Profile) =>
    other.copyKey !== profile.copyKey &&
    (conflictBetween(profile, other) !== null || !likenessOf(profile, other));
  const near = stored.near(profile.terms, SAME_SUBJECT, ({ kind }) => kind === 'lesson').slice(0, 3);
  return near.find(({ item }) => disagrees(profileOf(item)) && isLessonLike(profile))?.item;
}

/** True if the entry has no stored score, or one that assay computed before the tests' verdict. */
function needsScore(entry: Entry): boolean {
  if (entry.estimate || (entry.score === null && entry.tier === null)) return true;
  const basis = entry.testsPassed === null ? null : detailsOf(entry).scoring_result?.basis;
  return Boolean(basis) && basis?.tests_passed !== entry.testsPassed;
}

const scoreBlockOf = (entry: Entry) =>
  JSON.stringify({ ...JSON.parse(entry.file.text).scoring_result, scored_at: null });

/** Scores the entries that pass `filter` and need a score. Returns the updated entries. */
export function* scoreEntries(batch: Batch, filter: (entry: Entry) => boolean, again: boolean): Job<Entry[]> {
  const { snapshot, actor } = batch;
  const queue = batch.queue();
  // Oldest first, each compared with the earlier ones, so that the first of two copies is not penalised.
  const due = queue
    .filter((entry) => filter(entry) && (again || needsScore(entry)))
    .sort((a, b) => (a.date ?? 0) - (b.date ?? 0));
  if (due.length === 0) return [];
  const isDue = new Set(due);
  const stored = yield* indexOfStored([...snapshot.lessons, ...queue.filter((entry) => !isDue.has(entry))]);
  const scored: Entry[] = [];
  yield* forEach('Scoring', due, (entry) => {
    const { candidate, scoring_result: earlier } = detailsOf(entry);
    const now = batch.timeFor(entry);
    const closest = closestIn(stored, termsOfItem(entry), candidate.source?.transcript_path);
    // An entry that was new when first scored stays new, so rescoring does not change which of two is the copy.
    const wasNew = Boolean(earlier?.basis) && !earlier?.basis?.closest;
    const corrected = entry.corrects || earlier?.basis ? undefined : correctedBy(entry, stored);
    const marked = corrected
      ? rewriteEntry(entry, now, {
          patches: setKeys(OWN_METADATA, { corrects: { id: corrected.id, at: formatTime(now) } }),
        })
      : entry;
    const after = withScore(marked, snapshot.config, now, wasNew || marked.corrects ? null : closest);
    const isDiscarded =
      after.tier === 'discard' &&
      !after.approved &&
      after.broughtInAt === null &&
      !isEnforced(snapshot, after);
    if (!isDiscarded) stored.add(entry, termsOfItem(entry));
    if (!isDiscarded && scoreBlockOf(after) === scoreBlockOf(entry)) return;
    const detail = `scored ${score(after.score ?? 0)}, under ${score(snapshot.config.tiers.bronze)}`;
    const result = isDiscarded
      ? reject(snapshot, after, { ...actor, name: 'assay' }, { code: 'low_score', detail }, now)
      : { entry: after, steps: [] };
    batch.put(entry, result.entry, result.steps);
    scored.push(result.entry);
  });
  return scored;
}
