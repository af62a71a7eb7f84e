// What conversations show of a rule, skill or lesson. Whether one was obeyed cannot be read from words, so that is not guessed.

import { posix } from 'node:path';
import { memoize, memoizeRecent } from '../../lib/base/memo.ts';
import type { Conversation, Conversations } from '../../model/conversations/digest.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { globsOfScope, isMatchable, matcherOf } from '../grounding/globs.ts';
import { failureGroupsOf, recurringFailuresOf } from './failures.ts';
import { conversationsAmong, type Located } from './families.ts';
import { prescriptionsIn } from './prescriptions.ts';

/** Each figure counts conversations. */
export interface ConversationRecord {
  /** Those of the clients that get it. */
  among: readonly Conversation[];
  /** A command that it prescribes failed. */
  failed: number;
  /** The skill was used, or the scoped rule's files were touched. Null for any other item. */
  used: number | null;
}

/** A test that fails says nothing against the rule that asks for it, so only usage errors and recurring ones count. */
const tellingFailuresOf = memoize((conversations: Conversations) => [
  ...new Set([
    ...failureGroupsOf(conversations).filter(({ failures }) => failures[0].cause !== 'other'),
    ...recurringFailuresOf(conversations),
  ]),
]);

/** A command in a subfolder is called as `folder:name`. */
function skillTest({ title, path }: Lesson): (conversation: Conversation) => boolean {
  const parts = path.replace(/(?:\/SKILL)?\.\w+$/, '').split('/');
  const names = [title.replace(/^\//, ''), parts.at(-1), parts.slice(-2).join(':')];
  return ({ digests }) => digests.some(({ skills }) => skills.some((name) => names.includes(name)));
}

/** The conversations that touched a scope. The rules of a file share one. */
const touchingScope = memoize(({ all }: Conversations) =>
  memoizeRecent((scope: string): ReadonlySet<Conversation> => {
    const [folder = '', globs = ''] = scope.split('\n');
    const matchers = (globs ? globsOfScope(globs) : ['**'])
      .filter(isMatchable)
      .flatMap((glob) => (glob.includes('/') ? glob : [glob, `**/${glob}`]))
      .map((glob) => matcherOf(posix.join(folder || '.', glob)));
    const isIn = memoizeRecent((path: string) => matchers.some((matches) => matches(path)), 10_000);
    return new Set(all.filter(({ digests }) => digests.some(({ files }) => files.some(isIn))));
  }),
);

/** The conversations of the clients that get an item, and those in which its command failed. */
export function conversationsFor(
  item: Knowledge,
  { all }: Conversations,
  failures: readonly Located<object>[],
): Conversation[] {
  const readers = item.kind === 'lesson' ? item.loading?.readers : undefined;
  const failing = new Set(failures.map(({ conversation }) => conversation));
  return all.filter((each) => failing.has(each) || (readers?.includes(each.host) ?? true));
}

/** Null where nothing can be shown. */
export function recordOf({ conversations }: Snapshot, item: Lesson): ConversationRecord | null {
  if (!conversations) return null;
  const { folder = '', globs = '' } = item.loading ?? {};
  const failures = prescriptionsIn(item, tellingFailuresOf(conversations)).flatMap((each) => each.failures);
  const among = conversationsFor(item, conversations, failures);
  const touching =
    !item.skill && (folder || globs) ? touchingScope(conversations)(`${folder}\n${globs}`) : null;
  const isUse = item.skill ? skillTest(item) : touching && ((each: Conversation) => touching.has(each));
  if (among.length === 0 || (!isUse && failures.length === 0)) return null;
  return { among, failed: conversationsAmong(failures), used: isUse ? among.filter(isUse).length : null };
}
