// What conversations show, as labelled text.

import { asCodeSpan } from '../../lib/markdown/fences.ts';
import { ago, count, firstFew, joinParts, plural } from '../../lib/text/words.ts';
import type { Failure, Remark } from '../../model/conversations/digest.ts';
import { dateOf } from '../../model/grounding/codebase.ts';
import { type Lesson, placeOf } from '../../model/lessons/lesson.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { describeEnforcement, replayOfRule } from '../constraints/breaks.ts';
import { constraintsFrom } from '../constraints/sources.ts';
import { adviceFor, describeFailure } from '../conversations/advice.ts';
import type { Located } from '../conversations/families.ts';
import { recordOf } from '../conversations/records.ts';
import { type FollowUp, followUpsOf, type Suggestion } from '../conversations/suggestions.ts';
import { describeBreaks } from '../detectors/replay.ts';
import type { Analysis } from '../relations/analysis.ts';
import { profileOf } from '../relations/profile.ts';
import { causesOf, previewOf } from '../review/suggestions.ts';
import { type Fact, facts } from './fact.ts';

const MIN_SIMILARITY = 0.3;
const MAX_EXCERPTS = 10;

export const inConversations = (number: number): string => plural(number, 'conversation');

function describeFollowUp({ since, back }: FollowUp): string {
  if (since === 0) return 'may still come back: there has been no conversation since it was approved';
  return back > 0
    ? `came back in ${count(back)} of ${inConversations(since)} since it was approved`
    : `has not come back in ${inConversations(since)} since it was approved`;
}

export const describeApproved = (followUp: FollowUp): string =>
  `${describeFailure(followUp.group)} ${describeFollowUp(followUp)}.`;

function describeRecord(snapshot: Snapshot, lesson: Lesson): string | null {
  const record = recordOf(snapshot, lesson);
  if (!record) return null;
  const { among, failed, used } = record;
  const all = inConversations(among.length);
  const later = among.filter(({ at }) => at > (dateOf(lesson) ?? 0)).length;
  const use = lesson.skill ? 'used' : 'its files were touched';
  const age =
    later < among.length ? `, ${later > 0 ? count(later) : 'none'} of them since it was written` : '';
  return joinParts([
    failed > 0 && `its command failed in ${count(failed)} of ${all}`,
    used !== null && (used > 0 ? `${use} in ${count(used)} of ${all}` : `${use} in none of ${all}${age}`),
  ]);
}

/** A lesson's record, and what became of the failure that it was written against. */
export function recordFacts(snapshot: Snapshot, lesson: Lesson, now: number) {
  const followUp = followUpsOf(snapshot).find(({ group }) =>
    [adviceFor(group), ...(group.change ? [`\`${group.change.working}`] : [])].some((words) =>
      lesson.body.includes(words),
    ),
  );
  const active = constraintsFrom(snapshot, lesson).find(({ status }) => status === 'active');
  const replay = replayOfRule(snapshot, lesson);
  const excerpts = firstFew(replay?.breaks ?? [], MAX_EXCERPTS, ({ text, at }) => `${ago(at, now)}: ${text}`);
  return {
    enforced: active && describeEnforcement(snapshot, active, now),
    record: joinParts([describeRecord(snapshot, lesson), replay && !active && describeBreaks(replay)]),
    broken: excerpts.join('\n'),
    failure: followUp && describeFollowUp(followUp),
  };
}

/** The live rule or lesson that comes closest to a suggestion. */
export function nearestTo(
  suggestion: Suggestion,
  { config, lessons }: Snapshot,
  analysis: Analysis | null,
): Lesson | undefined {
  const repeated = lessons.find(({ id }) => id === suggestion.reader?.repeats);
  if (repeated) return repeated;
  const near = analysis?.subjects().near(profileOf(previewOf(suggestion, config)), MIN_SIMILARITY) ?? [];
  return near.map(({ item }) => item).find((item) => item.kind === 'lesson');
}

export function suggestionFacts(
  suggestion: Suggestion,
  snapshot: Snapshot,
  analysis: Analysis | null,
): Fact[] {
  const causes = causesOf(snapshot, suggestion);
  const nearest = causes.length === 0 && nearestTo(suggestion, snapshot, analysis);
  const fixes = causes.flatMap(({ item, proofs }) =>
    proofs.map(
      ({ line, text, correction }) =>
        `${item.path}:${line} says ${asCodeSpan(text)}. Approving changes that to ${asCodeSpan(correction ?? '')}, and adds no lesson`,
    ),
  );
  const { by, repeats } = suggestion.reader ?? {};
  const isRepeat = nearest && nearest.id === repeats;
  const rule = nearest && `${nearest.title} (${placeOf(nearest)})`;
  return facts({
    cause: fixes.join('\n'),
    worded: by && `${by} drew it from your message`,
    repeats:
      isRepeat && `${rule}. Agents were told so already, so a constraint may do more than a second rule`,
    nearest: !isRepeat && rule,
  });
}

/** One exchange that a suggestion comes from. */
export const exchangeFacts = (found: Located<Failure | Remark>): Fact[] =>
  'message' in found
    ? facts({ agent: found.reply, you: found.message })
    : facts({
        ran: asCodeSpan(found.command),
        got: found.error,
        // After a pattern that matched nothing, the next command is no mended form of this one.
        worked: found.cause !== 'pattern' && found.fix && asCodeSpan(found.fix.command),
      });

export const describeExchange = ({ digest, at }: Located<Failure | Remark>, now: number): string =>
  joinParts([digest.host, ago(at, now), digest.isGone && 'since deleted']);
