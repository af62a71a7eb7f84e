// Turns one answer of a reader into a change to propose, a text found true, or a lesson from a message.
// Each function refuses, with the cause, an answer that must be dropped.

import { Refusal } from '../../lib/base/errors.ts';
import { MASK, REDACTED } from '../../lib/text/secrets.ts';
import { excerpt, quote } from '../../lib/text/words.ts';
import type { FoundLesson, TypedMessage } from '../../model/conversations/messages.ts';
import type { Answer } from '../../model/lessons/answer.ts';
import type { Citation } from '../../model/lessons/proposal.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { masked } from '../conversations/masking.ts';
import type { Batch } from './batches.ts';
import { type CitableFiles, citationOf, holdsQuote } from './evidence.ts';
import type { Suggestion } from './filing.ts';
import { proposableText } from './targets.ts';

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

function newTextOf({ text }: Answer, items: readonly Knowledge[]): string {
  const former = items.map(proposableText).join('\n');
  if ([MASK, REDACTED].some((mask) => text.includes(mask) && !former.includes(mask)))
    throw new Refusal('its text has a mask in the place of a secret, which accepting it would lose');
  // The brief quotes each line, and escapes what a client would take for an import.
  const isQuoted = !former.startsWith('>') && text.split('\n').every((line) => /^(?:>|$)/.test(line));
  const plain = isQuoted ? text.replace(/^> ?/gm, '') : text;
  return former.includes('\\@') ? plain : plain.replaceAll('\\@', '@');
}

export function verdictOf(answer: Answer, { topic, cases }: Batch, files: CitableFiles): Verdict {
  const { id, change } = answer;
  const group = [
    ...new Set(cases.flatMap(({ items }) => (items.some((item) => item.id === id) ? items : []))),
  ];
  const item = group.find((each) => each.id === id);
  if (!item) throw new Refusal('it is about nothing that was asked');
  if (change !== 'edit' && change !== 'reject' && change !== 'merge' && change !== 'keep')
    throw new Refusal(`its change ${quote(change)} is not edit, reject, merge or keep`);
  if (answer.evidence.length === 0) throw new Refusal('it cites no evidence');
  const evidence = answer.evidence.slice(0, MAX_CLAIMS).map((claim) => citationOf(claim, group, files));
  const isOwn = (each: Citation) =>
    topic === 'truth' ? each.path === item.path : change !== 'merge' && isAt(item, each);
  if (evidence.every(isOwn)) throw new Refusal('it cites only the text that it is about');
  if (change === 'keep') return { change, items: [item], evidence };
  const asked = topic === 'truth' ? cases.flatMap(({ items }) => items) : group;
  const items = change === 'merge' ? [item, ...mergedWith(answer, item, asked, evidence)] : [item];
  const isRepeat = evidence.some((each) => group.some((other) => other !== item && isAt(other, each)));
  const reason =
    topic === 'truth'
      ? 'outdated'
      : isRepeat && !/contradict|wrong/i.test(answer.why)
        ? 'duplicate'
        : 'wrong';
  return {
    change,
    items,
    body: change === 'reject' ? reason : newTextOf(answer, items),
    why: excerpt(answer.why, MAX_WHY),
    evidence,
  };
}

export function lessonOf(answer: Answer, { messages }: Batch, by: string): FoundLesson {
  if (answer.change !== 'add') throw new Refusal(`its change ${quote(answer.change)} is not add`);
  if (answer.evidence.length === 0) throw new Refusal('it cites no evidence');
  const byIdFirst = messages.toSorted((a, b) => Number(b.id === answer.id) - Number(a.id === answer.id));
  const cited = answer.evidence.map((claim) => byIdFirst.find(({ text }) => holdsQuote(text, claim.quote)));
  const [message] = cited as [TypedMessage];
  if (cited.includes(undefined)) throw new Refusal('its quote is in none of the messages');
  const rule = masked(answer.text).replace(/\s+/g, ' ').trim();
  if (rule === '' || rule.length > MAX_RULE)
    throw new Refusal(`its rule is empty, or over ${MAX_RULE} characters long`);
  return { ...message, rule, by, repeats: excerpt(answer.repeats, 200) };
}
