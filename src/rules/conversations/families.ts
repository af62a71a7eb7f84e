// Joins the files of one conversation: its forks, its copies and its subagents.

import type { Conversation, Digest } from '../../model/conversations/digest.ts';

/** The oldest first. A subagent whose conversation is not known counts as none. */
export function conversationsOf(digests: readonly Digest[]): Conversation[] {
  const familyOf = new Map<string, Digest[]>();
  for (const digest of digests) {
    const linksOf = ({ path, reader }: Digest) => [path, ...reader.links];
    const family = [digest, ...[...new Set(linksOf(digest).map((link) => familyOf.get(link) ?? []))].flat()];
    for (const link of family.flatMap(linksOf)) familyOf.set(link, family);
  }
  return [...new Set(familyOf.values())]
    .filter((family) => family.some(({ reader, counts }) => reader.author !== 'agent' && counts.events > 0))
    .map((family) => ({
      host: family[0]?.host ?? '',
      at: Math.max(...family.map(({ at }) => at)),
      // Evidence cites the first of its copies, which should be one that still exists.
      digests: family.toSorted((a, b) => Number(a.isGone) - Number(b.isGone) || a.at - b.at),
    }))
    .sort((a, b) => a.at - b.at);
}

/** A remark or a failure, with where it is. */
export type Located<T> = T & { conversation: Conversation; digest: Digest };

/** The remarks or failures of all conversations, each once although forks repeat them. */
export function locatedIn<T>(
  conversations: readonly Conversation[],
  listOf: (digest: Digest) => readonly T[],
  keyOf: (each: T) => string,
): Located<T>[] {
  return conversations.flatMap((conversation) => {
    const byKey = new Map<string, Located<T>>();
    for (const digest of conversation.digests)
      for (const each of listOf(digest))
        if (!byKey.has(keyOf(each))) byKey.set(keyOf(each), { ...each, conversation, digest });
    return [...byKey.values()];
  });
}

export const conversationsAmong = (found: readonly Located<object>[]): number =>
  new Set(found.map(({ conversation }) => conversation)).size;
