import { derived } from '../../lib/base/memo.ts';
import type { State } from './state.ts';

/** A cache that belongs to one sitting at the app, and outlives its snapshots. */
export function perSession<Cache>(create: () => Cache): (state: Pick<State, 'cacheOwner'>) => Cache {
  const cacheOf = derived(create);
  return ({ cacheOwner }) => cacheOf(cacheOwner);
}
