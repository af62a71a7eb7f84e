import type { Document } from '../../model/lessons/document.ts';
import { everythingIn, relevantTo } from '../../rules/context/lookup.ts';
import type { Source } from '../../rules/context/trust.ts';
import { search } from '../../rules/search/search.ts';
import { ALL_AREAS } from '../../snapshot/own-places.ts';
import type { Item } from '../../snapshot/snapshot.ts';
import type { Caller } from '../caller.ts';

/** What holds all the words, in every class of knowledge. */
export async function searchEverything(
  caller: Caller,
  query: string,
  status?: string,
): Promise<(Item | Document)[]> {
  const everything = everythingIn(await caller.read(...ALL_AREAS));
  return search(
    everything.filter((item) => !status || item.status === status),
    query,
  );
}

export const lookUp = async (caller: Caller, query: string): Promise<Source[]> =>
  relevantTo(await caller.read(...ALL_AREAS), query, caller.actor.now);
