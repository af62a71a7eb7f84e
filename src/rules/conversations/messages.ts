// Prepares typed messages for a reader, and adds what it found to the digests.

import { shortHash } from '../../lib/base/hash.ts';
import type { Digest, Remark } from '../../model/conversations/digest.ts';
import type { FoundLesson, TypedMessage } from '../../model/conversations/messages.ts';
import { cut, type Folders, keptReply, keptText } from './kept-text.ts';
import { mayGivePassword } from './masking.ts';
import { remarksIn } from './remarks.ts';

const [MIN_LENGTH, MAX_LENGTH, MAX_READ] = [15, 1200, 4000];
/** More than words alone can give a remark. */
const READER_WEIGHT = 100;

/** Null for a message that is too short to hold a rule, or that may give a password which no mask would catch. */
export function messageOf(
  place: Pick<TypedMessage, 'path' | 'line' | 'at'>,
  typed: string,
  reply: string,
  folders: Folders,
): TypedMessage | null {
  const text = cut(keptText(typed.slice(0, MAX_READ), folders), MAX_LENGTH);
  if (text.length < MIN_LENGTH || text.split(/[.!?]\s|\n/).some(mayGivePassword)) return null;
  const before = keptReply(reply, folders);
  return { ...place, id: `m-${shortHash(text, 6)}`, text, reply: mayGivePassword(before) ? '' : before };
}

/** Each once. Those worded like a rule come first, and then the newest. */
export function mostPromisingFirst(messages: readonly TypedMessage[]): TypedMessage[] {
  const distinct = [...new Map(messages.map((message) => [message.id, message])).values()];
  const hinted = new Set(distinct.filter(({ text }) => remarksIn(text).length > 0));
  return distinct.sort((a, b) => Number(hinted.has(b)) - Number(hinted.has(a)) || b.at - a.at);
}

const remarkOf = ({ line, at, rule, text, reply, by, repeats }: FoundLesson): Remark => ({
  line,
  at,
  text: rule,
  weight: READER_WEIGHT,
  message: text,
  reply,
  reader: { by, repeats },
});

/** A reader's lesson takes the place of what the words of its message gave. */
export function withFoundLessons(digest: Digest, lessons: readonly FoundLesson[]): Digest {
  const found = lessons.filter(({ path }) => path === digest.path);
  if (found.length === 0) return digest;
  const others = digest.remarks.filter((remark) => !found.some(({ line }) => line === remark.line));
  return { ...digest, remarks: [...others, ...found.map(remarkOf)] };
}
