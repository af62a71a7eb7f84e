// What conversations suggest that agents should be told. It is worked out anew each time, and only decisions on it are stored.

import { shortHash } from '../../lib/base/hash.ts';
import { memoize, memoizeWithArgs } from '../../lib/base/memo.ts';
import type { Conversation, Conversations, Failure, Remark } from '../../model/conversations/digest.ts';
import { signatureIn } from '../../model/lessons/mark.ts';
import { PERSONAL_KEY } from '../../model/paths.ts';
import type { Actor, Step } from '../../model/plan/plan.ts';
import { markSteps, signatureOf } from '../../snapshot/marks.ts';
import type { Marks, Snapshot } from '../../snapshot/snapshot.ts';
import { adviceFor } from './advice.ts';
import { type FailureGroup, failureGroupsOf, recurringFailuresOf } from './failures.ts';
import { conversationsAmong, type Located, locatedIn } from './families.ts';
import { repeatsAmong } from './repeats.ts';

export interface Suggestion {
  kind: 'suggestion';
  id: string;
  type: 'command' | 'correction';
  /** The drafted sentence. */
  title: string;
  conversations: number;
  /** The newest first, and those with a fix before the others. */
  evidence: Located<Failure | Remark>[];
  /** A decision is stored under each of these, so that it also holds for later repeats. */
  keys: string[];
  reader?: Remark['reader'];
}

const MAX_SHOWN = { command: 17, correction: 8 };
/** What a repeat in another conversation adds to a remark's weight, and what it takes to be shown. */
const [REPEAT_WEIGHT, MIN_WEIGHT] = [2, 3];

export const suggestionKeyOf = (id: string): string => `${PERSONAL_KEY}${id}`;

/** The steps that store a decision on suggestions. They hold none of their words. */
export const verdictSteps = (
  snapshot: Snapshot,
  keys: readonly string[],
  verdict: 'accepted' | 'dismissed',
  actor: Actor,
): Step[] =>
  [...new Set(keys)].flatMap((key) =>
    markSteps(snapshot, 'suggestions', key, { verdict, ...signatureOf(actor) }),
  );

const fromFailures = (group: FailureGroup): Suggestion => ({
  kind: 'suggestion',
  id: group.id,
  type: 'command',
  title: adviceFor(group),
  conversations: group.conversations,
  evidence: group.failures.toReversed().sort((a, b) => Number(!a.fix) - Number(!b.fix)),
  keys: [suggestionKeyOf(group.id)],
});

export const suggestionIdOf = (text: string): string => `correction-${shortHash(text.toLowerCase(), 8)}`;

const idOf = ({ text }: Remark) => suggestionIdOf(text);

function correctionsIn(all: readonly Conversation[]): Suggestion[] {
  const groups = repeatsAmong(locatedIn(all, ({ remarks }) => remarks, idOf)).map((remarks) => {
    const best = remarks.reduce((a, b) => (b.weight >= a.weight ? b : a));
    const conversations = conversationsAmong(remarks);
    return { remarks, best, conversations, weight: best.weight + (conversations > 1 ? REPEAT_WEIGHT : 0) };
  });
  return groups
    .filter(({ weight }) => weight >= MIN_WEIGHT)
    .sort((a, b) => b.conversations - a.conversations || b.weight - a.weight || b.best.at - a.best.at)
    .map(({ remarks, best, conversations }) => ({
      kind: 'suggestion',
      id: idOf(best.reader ? best : remarks[0]),
      reader: best.reader,
      type: 'correction',
      title: best.text,
      conversations,
      evidence: remarks.toReversed(),
      keys: [...new Set(remarks.map((remark) => suggestionKeyOf(idOf(remark))))],
    }));
}

const candidatesIn = memoize((conversations: Conversations): Suggestion[] =>
  [...recurringFailuresOf(conversations).map(fromFailures), ...correctionsIn(conversations.all)].sort(
    (a, b) => b.conversations - a.conversations,
  ),
);

const undecided = memoizeWithArgs((conversations: Conversations, marks: Marks): Suggestion[] =>
  candidatesIn(conversations).filter(({ keys }) => !keys.some((key) => Object.hasOwn(marks, key))),
);

const shortListOf = memoize((all: Suggestion[]): Suggestion[] => {
  const room = { ...MAX_SHOWN };
  return all.filter(({ type, reader }) => reader || room[type]-- > 0);
});

const NONE: Suggestion[] = [];

/** All that wait for a person, the most frequent first. */
export const waitingSuggestionsOf = ({ conversations, marks }: Snapshot): Suggestion[] =>
  conversations ? undecided(conversations, marks.suggestions) : NONE;

/** Those of them that are shown. The others move up as these are settled. */
export const suggestionsOf = (snapshot: Snapshot): Suggestion[] =>
  shortListOf(waitingSuggestionsOf(snapshot));

/** What has become of a failure since its suggestion was approved. */
export interface FollowUp {
  group: FailureGroup;
  at: number;
  /** How many conversations there have been since, and in how many of those it came back. */
  since: number;
  back: number;
}

export function followUpsOf({ conversations, marks }: Snapshot): FollowUp[] {
  if (!conversations) return [];
  return failureGroupsOf(conversations).flatMap((group) => {
    const mark = marks.suggestions[suggestionKeyOf(group.id)];
    const { verdict, reviewed_at: at } = mark ? signatureIn(mark) : { verdict: '', reviewed_at: null };
    if (verdict !== 'accepted' || at === null) return [];
    const since = conversations.all.filter((conversation) => conversation.at > at).length;
    return {
      group,
      at,
      since,
      back: conversationsAmong(group.failures.filter((failure) => failure.at > at)),
    };
  });
}
