import { prepare } from '../context/prepared.ts';
import { storedUseOf } from '../curation/use.ts';
import { itemsOf } from '../model/snapshot.ts';
import type { Work } from '../model/work.ts';
import { forEach } from '../model/work.ts';
import { prepareSearch } from '../search/search.ts';
import { filtersMatching } from './filters.ts';
import type { State } from './state.ts';

/** Does between keys what the first search, filter, context and flywheel would otherwise wait for. */
export function* warmUp(state: State): Work<void> {
  const { entries, lessons, documents } = state.snapshot;
  yield* forEach('', itemsOf(state.snapshot), prepareSearch);
  yield* forEach('', [...lessons, ...documents], prepare);
  yield* forEach('', entries, (entry) => {
    if (entry.status === 'rejected') prepare(entry);
    storedUseOf(entry);
    filtersMatching(entry, state.seen, state);
  });
}
