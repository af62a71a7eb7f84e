// Turns one answer of a reader into a change to propose, a text found true, or a lesson from a message.
// Each function refuses, with the cause, an answer that must be dropped.

import { Refusal } from '../../lib/base/errors.ts';
import { excerpt, quote } from '../../lib/text/words.ts';
import type { FoundLesson, TypedMessage } from '../../model/conversations/messages.ts';
import type { Answer } from '../../model/lessons/answer.ts';
import { isRule } from '../../model/lessons/lesson.ts';
import type { Citation } from '../../model/lessons/proposal.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { masked } from '../conversations/masking.ts';
import { inMergingOrder } from '../review/merging.ts';
import { copiesInOtherFiles } from '../review/sections.ts';
import type { Batch } from './batches.ts';
import { type CitableFiles, citationOf, holdsQuote } from './evidence.ts';
import type { Suggestion } from './filing.ts';
import { newTextOf, withoutBriefEscapes } from './new-text.ts';
import type { Topic } from './questions.ts';
import { itemsOfProposal, proposableText, proposalsByStatus } from './targets.ts';

export type Verdict = Suggestion | { change: 'keep'; items: readonly Knowledge[]; evidence: Citation[] };

const [MAX_CLAIMS, MAX_WHY, MAX_RULE] = [20, 300, 600];

const isAt = (item: Knowledge, { path, line }: Citation): boolean =>
  item.path === path &&
  (item.kind !== 'lesson' || !item.lines || (item.lines[0] <= line && line <= item.lines[1]));

/** The other texts of a merge: those that it names, else those that it cites, else the other one of a pair. */
function mergedWith(
  answer: Answer,
  item: Knowledge,
  group: readonly Knowledge[],
  evidence: Citation[],
): Knowledge[] {
  const others = group.filter((other) => other !== item);
  const unknown = answer.with.find((id) => !group.some((other) => other.id === id));
  if (unknown) throw new Refusal(`it merges with ${quote(unknown)}, which was not asked about`);
  const named = others.filter(({ id }) => answer.with.includes(id));
  const cited = others.filter((other) => evidence.some((each) => isAt(other, each)));
  const merged = [named, cited].find(({ length }) => length > 0) ?? (others.length === 1 ? others : []);
  if (merged.length === 0) throw new Refusal('it does not say with what to merge');
  return merged;
}

/** The texts that a waiting proposal would reject, with their copies. */
function leavingIn(snapshot: Snapshot): Knowledge[] {
  const rejections = proposalsByStatus(snapshot).waiting.filter(({ change }) => change === 'reject');
  return rejections
    .flatMap((proposal) => itemsOfProposal(snapshot, proposal) ?? [])
    .flatMap((item) => [item, ...copiesInOtherFiles(snapshot, item)]);
}

/** Why a citation does not support an answer, or null if it does. */
function whyNoSupport(
  citation: Citation,
  { change }: Answer,
  item: Knowledge,
  topic: Topic,
  snapshot: Snapshot,
): string | null {
  const isOwn =
    topic === 'truth'
      ? citation.path === item.path || lessonsAt(snapshot, citation.path).some(isRule)
      : change !== 'merge' && isAt(item, citation);
  if (isOwn) return 'it cites only the text that it is about, or other instructions';
  // Otherwise two texts could each go as the other's duplicate.
  return change === 'reject' && leavingIn(snapshot).some((other) => isAt(other, citation))
    ? 'the text that would stay is proposed for rejection itself'
    : null;
}

export function verdictOf(
  answer: Answer,
  { topic, cases }: Batch,
  files: CitableFiles,
  snapshot: Snapshot,
): Verdict {
  const { id, change } = answer;
  const group = [
    ...new Set(cases.flatMap(({ items }) => (items.some((item) => item.id === id) ? items : []))),
  ];
  const item = group.find((each) => each.id === id);
  if (!item) throw new Refusal('it is about nothing that was asked');
  if (change !== 'edit' && change !== 'reject' && change !== 'merge' && change !== 'keep')
    throw new Refusal(`its change ${quote(change)} is not edit, reject, merge or keep`);
  const evidence = answer.evidence.slice(0, MAX_CLAIMS).map((claim) => citationOf(claim, group, files));
  const causes = evidence.map((citation) => whyNoSupport(citation, answer, item, topic, snapshot));
  if (!causes.includes(null)) throw new Refusal(causes[0] ?? 'it cites no evidence');
  if (change === 'keep') return { change, items: [item], evidence };
  const why = excerpt(answer.why, MAX_WHY);
  if (change === 'reject') {
    const texts = [...group, ...snapshot.lessons];
    const isRepeat = evidence.some((each) =>
      texts.some((other) => other.id !== item.id && isAt(other, each)),
    );
    const reason = isRepeat && !/contradict|wrong/i.test(why) ? 'duplicate' : 'wrong';
    return { change, items: [item], body: topic === 'truth' ? 'outdated' : reason, why, evidence };
  }
  const asked = topic === 'truth' ? cases.flatMap(({ items }) => items) : group;
  const items =
    change === 'merge' ? inMergingOrder([item, ...mergedWith(answer, item, asked, evidence)]) : [item];
  return { change, items, body: newTextOf(answer.text, items.map(proposableText)), why, evidence };
}

export function lessonsOf(answer: Answer, { messages }: Batch, by: string): FoundLesson[] {
  if (answer.change !== 'add') throw new Refusal(`its change ${quote(answer.change)} is not add`);
  if (answer.evidence.length === 0) throw new Refusal('it cites no evidence');
  const byIdFirst = messages.toSorted((a, b) => Number(b.id === answer.id) - Number(a.id === answer.id));
  const cited = answer.evidence.map((claim) => byIdFirst.find(({ text }) => holdsQuote(text, claim.quote)));
  if (cited.includes(undefined)) throw new Refusal('its quote is in none of the messages');
  const rule = masked(withoutBriefEscapes(answer.text)).replace(/\s+/g, ' ').trim();
  if (rule === '' || rule.length > MAX_RULE)
    throw new Refusal(`its rule is empty, or over ${MAX_RULE} characters long`);
  const repeats = excerpt(answer.repeats, 200);
  return [...new Set(cited as TypedMessage[])].map((message) => ({ ...message, rule, by, repeats }));
}
