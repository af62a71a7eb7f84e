// What the detail pane shows of an item. The next row's is worked out between keys, so that moving down only draws.

import { useEffect } from 'react';
import { cursorIndex, shownRows } from '../../src/app/lists/selectors.ts';
import { perSession } from '../../src/app/state/per-session.ts';
import { isItem, type State } from '../../src/app/state/state.ts';
import { derivedWith, memoizeLast, memoizeRecent } from '../../src/lib/base/memo.ts';
import { factsOf, neighbourFacts } from '../../src/rules/details/facts.ts';
import { bodyLines } from '../../src/rules/details/item-text.ts';
import { scorecardOf } from '../../src/rules/details/scorecard.ts';
import type { Item, Snapshot } from '../../src/snapshot/snapshot.ts';
import { useSelected } from './session-context.ts';

const bodiesAt = perSession(() =>
  memoizeLast((width: number) => memoizeRecent((item: Item) => bodyLines(item, width))),
);

const knownIn = derivedWith((snapshot: Snapshot, analysis: State['analysis'], now: number) =>
  memoizeRecent((item: Item) => ({
    facts: factsOf(item, { snapshot, analysis, now }),
    neighbours: analysis && item.kind !== 'constraint' ? neighbourFacts(analysis, item) : [],
    scorecard: scorecardOf(snapshot, item),
  })),
);

type Basis = Pick<State, 'snapshot' | 'analysis' | 'now' | 'revealed' | 'cacheOwner'>;

const sectionsOf = (item: Item, { snapshot, analysis, now, revealed, cacheOwner }: Basis, width: number) => ({
  body: revealed === item.id ? bodyLines(item, width, true) : bodiesAt({ cacheOwner })(width)(item),
  ...knownIn(snapshot, analysis, now)(item),
});

/** A longer text would keep the next key waiting, whichever it is. */
const LONGEST_AHEAD = 5000;

export function useItemParts(item: Item, state: Basis, width: number) {
  const next = useSelected((whole) => shownRows(whole)[cursorIndex(whole) + 1]);
  useEffect(() => {
    if (!next || !isItem(next) || next.body.length > LONGEST_AHEAD) return;
    const timer = setTimeout(() => sectionsOf(next, state, width), 5);
    return () => clearTimeout(timer);
  });
  return sectionsOf(item, state, width);
}
