// An item's metadata as labelled text, shared by the screen and `show`.

import { memoizeOnDisk } from '../../lib/base/memo.ts';
import { formatDay } from '../../lib/base/time.ts';
import { withoutBold } from '../../lib/markdown/inline.ts';
import { estimateTokens } from '../../lib/text/tokens.ts';
import {
  ago,
  count,
  excerpt,
  firstFew,
  score as formatScore,
  joinParts,
  percent,
  plural,
  sparkline,
} from '../../lib/text/words.ts';
import type { Reference } from '../../model/grounding/codebase.ts';
import { compareWithAo } from '../../model/lessons/ao-shape.ts';
import type { ChainEvent } from '../../model/lessons/chain.ts';
import type { Entry } from '../../model/lessons/entry.ts';
import type { EntryDetails, Verification } from '../../model/lessons/entry-details.ts';
import { detailsOf, rejectionReasonOf, tagsOf } from '../../model/lessons/entry-details.ts';
import { deadSinceKept, isRule, type Lesson, type Loading, placeOf } from '../../model/lessons/lesson.ts';
import { withinAgentsFolder } from '../../model/paths.ts';
import { isPinned } from '../../snapshot/marks.ts';
import type { Item, Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { isCurated, isServedByUs, storeOf } from '../../stores/lookup.ts';
import type { ReviewContext } from '../alerts/kind.ts';
import { describeDrafting } from '../constraints/drafts.ts';
import { sentencesIn } from '../constraints/suggestion.ts';
import { changesSince, describeCommit, describeReference, uniqueByPath } from '../grounding/evidence.ts';
import { isAllowed, referencesOf } from '../grounding/items.ts';
import { isUnsent } from '../learn/records.ts';
import { needsPerson, preferencesForSorting } from '../lists/priority.ts';
import { type Analysis, neighboursOf } from '../relations/analysis.ts';
import { bundledIn } from '../review/bundles.ts';
import { needsApproval } from '../review/pool.ts';
import { promotionTime } from '../review/promotion-time.ts';
import { describeReading } from '../review/readings.ts';
import { liveCopiesOf } from '../review/sections.ts';
import { describeSimilarDecisions, NO_PREFERENCES, rejectionRisk } from '../scoring/preferences.ts';
import { similarity, termSetOf } from '../search/similarity.ts';
import { decayCurve, useOf } from '../usage/use.ts';
import { constraintFacts } from './constraint-facts.ts';
import { recordFacts } from './conversation-facts.ts';
import { type Fact, facts, NOT_LOADED } from './fact.ts';

function describeVerdict(what: string, reviewer: string, time: number | null, now: number, via = ''): string {
  const how = { screen: 'on screen', command: 'by command', agent: '(an agent)' }[via];
  return [what, reviewer && `by ${reviewer}`, how, time && ago(time, now)].filter(Boolean).join(' ');
}

function describeVerification(verification: Verification | null | undefined): string | null {
  if (!verification) return null;
  const { tests_passed: tests, goals_improved: goals, commit_hash: commit } = verification;
  const verdict = tests === null ? 'no test verdict' : `tests ${tests ? 'passed' : 'failed'}`;
  return joinParts([
    commit ? `${verdict} at ${commit.slice(0, 7)}` : verdict,
    goals !== null && (goals ? 'goals held' : 'goals got worse'),
  ]);
}

function describeReview(entry: Entry, details: EntryDetails, now: number): string {
  const review = details.human_review;
  const withNote = (text: string, note = '') => (note ? `${text}: ${note}` : text);
  if (entry.status === 'rejected') {
    const reviewer = details.rejection?.reviewer || review?.reviewer || '';
    const time = details.rejection?.rejected_at ?? review?.reviewed_at ?? null;
    return withNote(
      describeVerdict('rejected', reviewer, time, now, review?.via),
      rejectionReasonOf(details),
    );
  }
  if (entry.approved && review)
    return withNote(
      describeVerdict('approved', review.reviewer, review.reviewed_at, now, review.via),
      review.notes,
    );
  if (review?.approved)
    return entry.isAgentsVerdict
      ? `${review.reviewer} (an agent) approved it, which only a person can`
      : 'the text has changed since it was approved';
  if (entry.objectedAt !== null) return `held back ${ago(entry.objectedAt, now)}; waits for approval`;
  return needsApproval(entry) ? 'waits for your approval' : 'not reviewed';
}

function describePromotion(entry: Entry, context: ReviewContext): string | null {
  const { now } = context;
  const time = promotionTime(entry, context);
  if (time === null) return null;
  return time <= now
    ? 'the next tidy-up (c, or `assay curate`) makes it live'
    : `a tidy-up makes it live ${ago(time, now)}, unless someone holds it back`;
}

function describeJunk(item: Knowledge, snapshot: Snapshot): string | null {
  const preferences = needsPerson(item) ? preferencesForSorting(snapshot) : NO_PREFERENCES;
  const likeness = describeSimilarDecisions(preferences, item);
  return likeness && `${percent(rejectionRisk(item, preferences))} likely: ${likeness}`;
}

const describeFew = (references: readonly Reference[]): string =>
  firstFew(references, 4, (reference) => describeReference(reference)).join('\n');

function groundingFacts(snapshot: Snapshot, item: Knowledge) {
  const references = uniqueByPath(referencesOf(snapshot, item)).filter(({ state }) => state !== 'there');
  const hints = references.filter(({ state }) => state === 'unknown');
  // A script is listed in one place, so one that is not there is worth a word beside the decision.
  const isUnknownTask = ({ kind, excuse }: Reference) => kind === 'command' && !excuse;
  const allowed = references.filter((reference) => isAllowed(snapshot, item, reference));
  const changes = changesSince(snapshot, item);
  return {
    written: item.origin && `in ${describeCommit(item.origin)}`,
    changed:
      changes &&
      [
        `${firstFew(changes.paths, 3, String).join(', ')}, in ${plural(changes.commits.length, 'commit')} since it was ${changes.since}`,
        ...changes.commits.slice(0, 3).map(describeCommit),
      ].join('\n'),
    doubt: describeFew(hints.filter(isUnknownTask)),
    hints: describeFew(hints.filter((hint) => !isUnknownTask(hint))),
    allowed: allowed.map((reference) => describeReference(reference, true)).join('\n'),
    unknown: hints.length > 0 && snapshot.codebase?.caveat,
  };
}

function entryFacts(entry: Entry, context: ReviewContext): Fact[] {
  const { snapshot, now } = context;
  const details = detailsOf(entry);
  const { source } = details.candidate;
  const misfits = compareWithAo(entry.file.text).misfits.map(({ path }) => path.join('.'));
  if (entry.file.encoding !== 'utf-8') misfits.push(`its encoding, ${entry.file.encoding}`);
  return facts({
    review: describeReview(entry, details, now),
    junk: describeJunk(entry, snapshot),
    next: describePromotion(entry, context),
    corrects:
      entry.corrects &&
      (entry.corrects.supersedes
        ? `${entry.corrects.id}, which goes when this is promoted`
        : `perhaps ${entry.corrects.id}`),
    context: details.candidate.context,
    ...(entry.status !== 'rejected' && groundingFacts(snapshot, entry)),
    verified: describeVerification(details.verification),
    checks: details.verification?.signals.map(({ detail }) => detail).join('\n'),
    source: joinParts([
      source?.transcript_path &&
        withinAgentsFolder(source.transcript_path) + (source.message_index ? `:${source.message_index}` : ''),
      source?.session_id && `session ${source.session_id}`,
      source?.timestamp && formatDay(source.timestamp),
    ]),
    check: describeDrafting(entry, snapshot),
    restore: entry.original && `goes back to ${withinAgentsFolder(entry.original.path)}`,
    tags: tagsOf(details).join(', '),
    warning:
      misfits.length > 0 &&
      `ao skips this entry because of ${misfits.join(', ')}. Any decision here fixes that.`,
  });
}

function describeMark(lesson: Lesson, now: number): string {
  const { mark, review } = lesson;
  if (!mark || review === 'unreviewed') return 'live, but never reviewed';
  const verdict = mark.verdict === 'kept' ? 'kept' : 'held back';
  const text = describeVerdict(verdict, mark.reviewer, mark.reviewed_at, now, mark.via);
  const [dead] = deadSinceKept(lesson, mark);
  if (review === 'changed')
    return `${dead ? `${dead.text} has gone` : 'the text has changed'} since it was ${text}`;
  return mark.note ? `${text}: ${mark.note}` : text;
}

function describeLoading({ labels, documented }: Loading): string {
  const caveat =
    documented.length > 0 ? [`Going by their documentation, not tested: ${documented.join(', ')}`] : [];
  return [...labels, ...caveat].join('\n') || `It is ${NOT_LOADED}. \`assay context loaded\` says why.`;
}

export const tokensOfLesson = memoizeOnDisk('length', ({ file, body, words }: Lesson) =>
  estimateTokens(words ? file.text : body),
);

export const tokensOfLessons = (lessons: readonly Lesson[]): number =>
  lessons.reduce((sum, lesson) => sum + tokensOfLesson(lesson), 0);

function lessonFacts(lesson: Lesson, { snapshot, now }: ReviewContext): Fact[] {
  const { fields } = lesson;
  const use = useOf(lesson, snapshot, now);
  const common = {
    review: describeMark(lesson, now),
    pinned: isPinned(snapshot, lesson) && 'every agent gets it, whatever the task',
    junk: describeJunk(lesson, snapshot),
    read: !lesson.proofs && describeReading(snapshot, lesson, now),
    ...recordFacts(snapshot, lesson, now),
    ...groundingFacts(snapshot, lesson),
    ...storeOf(lesson).facts?.(lesson, snapshot, now),
    paperclip: isUnsent(snapshot, lesson) && 'unsent; the next sync sends it',
  };
  // The host loads this lesson itself, so assay has no usage data.
  if (!isServedByUs(lesson))
    return facts({
      ...common,
      under: lesson.headings?.join(' › '),
      loaded: lesson.loading && describeLoading(lesson.loading),
      generates:
        lesson.loading?.regeneration && `other files. After a change: ${lesson.loading.regeneration}`,
      'also in': liveCopiesOf(snapshot, lesson).map(placeOf).join('\n'),
      tokens: `about ${count(tokensOfLesson(lesson))}${lesson.skill ? ' when it is used' : ''}`,
      fields: lesson.otherFields.join('\n'),
      file: placeOf(lesson),
    });
  return facts({
    ...common,
    bundle:
      isCurated(lesson) &&
      bundledIn(lesson).length > 1 &&
      `holds ${bundledIn(lesson).length} lessons, which a split lets you judge one by one`,
    verified: describeVerification(fields.verification),
    utility: `${formatScore(use.utility)}, now ${formatScore(use.utilityNow)} ${sparkline(decayCurve(use, snapshot.config))} over 12 more weeks unused`,
    use: joinParts([
      use.maturity,
      use.events > 0 ? `${use.helpful} helpful, ${use.harmful} harmful` : 'no feedback',
      use.lastCited === null
        ? 'never cited'
        : `cited ${plural(use.citations, 'time')}, last ${ago(use.lastCited, now)}`,
      use.confidence &&
        `confidence ${formatScore(use.confidence)}, now ${formatScore(use.confidenceNow ?? 0)}`,
    ]),
    source:
      fields.source_session && fields.source_session !== 'unknown' && `session ${fields.source_session}`,
    check: describeDrafting(lesson, snapshot),
    fields: lesson.otherFields.join('\n'),
    tags: fields.tags.join(', '),
    file: lesson.path,
  });
}

export function factsOf(item: Item, context: ReviewContext): Fact[] {
  const version = facts({
    warning: item.newerVersion !== null && `Format version ${item.newerVersion} is newer than this assay.`,
  });
  if (item.kind === 'constraint') return [...version, ...constraintFacts(context, item)];
  if (item.kind === 'entry') return [...version, ...entryFacts(item, context)];
  return [...version, ...lessonFacts(item, context)];
}

/** Returns the ids and paths under which the chain (the event log) may record the item. */
export function chainKeysOf(item: Item): string[] {
  if (item.kind === 'constraint') return [];
  if (item.kind === 'lesson' && (item.part || item.loading)) return [];
  if (item.kind === 'lesson') return [item.fields.id, withinAgentsFolder(item.path)].filter(Boolean);
  return item.original && !item.original.id ? [item.id, withinAgentsFolder(item.original.path)] : [item.id];
}

export function describeEvent(event: ChainEvent): Fact {
  const what = event.reviewer ? `${event.operation} by ${event.reviewer}` : event.operation;
  const move = event.from_status && event.to_status && `${event.from_status} → ${event.to_status}`;
  return {
    label: event.timestamp ? formatDay(event.timestamp) : 'undated',
    text: joinParts([what, move, event.reason]),
  };
}

/** A long rule's title is only its first sentence, and a later one may be what bears on the item. */
function closestWordsOf(other: Knowledge, item: Knowledge): string {
  if (!isRule(other)) return other.title;
  const [terms, sentences] = [termSetOf(item.body), sentencesIn(other.body)];
  const likeness = sentences.map((sentence) => similarity(termSetOf(sentence), terms));
  const best = likeness.indexOf(Math.max(...likeness));
  return best > 0 ? `… ${excerpt(withoutBold(sentences[best] as string), 160)}` : other.title;
}

export function neighbourFacts(analysis: Analysis, item: Knowledge) {
  return neighboursOf(analysis, item).map(({ item: other, similarity }) => {
    const reason = other.kind === 'entry' && rejectionReasonOf(detailsOf(other));
    return {
      id: other.id,
      similarity,
      label: `${other.status.padEnd(8)} ${percent(similarity)}`,
      text: reason ? `${other.title} (${reason})` : closestWordsOf(other, item),
    };
  });
}
