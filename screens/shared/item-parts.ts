// The data for an item's detail pane. The next row's is precomputed between keys, so moving down only draws.

import { useEffect } from 'react';
import { cursorIndex, shownRows } from '../../src/app/lists/selectors.ts';
import { isItem } from '../../src/app/state/rows.ts';
import type { State } from '../../src/app/state/state.ts';
import { memoizeLast, memoizeRecent, memoizeWithArgs } from '../../src/lib/base/memo.ts';
import { isRule, type Lesson } from '../../src/model/lessons/lesson.ts';
import { factsOf, neighbourFacts } from '../../src/rules/details/facts.ts';
import { bodyLines } from '../../src/rules/details/item-text.ts';
import { neighbourLines, RULE_MARGIN } from '../../src/rules/details/rule-context.ts';
import { scorecardOf } from '../../src/rules/details/scorecard.ts';
import type { Item, Snapshot } from '../../src/snapshot/snapshot.ts';
import { hasTellingTier } from '../../src/stores/lookup.ts';
import { useSelected } from './session-context.ts';

const linesCache = memoizeLast((width: number) => ({
  bodyOf: memoizeRecent((item: Item) => bodyLines(item, width - (isRule(item) ? RULE_MARGIN : 0))),
  dimmedOf: memoizeRecent((rule: Lesson) => neighbourLines(rule, width - RULE_MARGIN)),
}));

const detailsCache = memoizeWithArgs((snapshot: Snapshot, analysis: State['analysis'], now: number) =>
  memoizeRecent((item: Item) => ({
    facts: factsOf(item, { snapshot, analysis, now }),
    neighbours: analysis && item.kind !== 'constraint' ? neighbourFacts(analysis, item) : [],
    scorecard: item.kind !== 'constraint' && hasTellingTier(item) ? scorecardOf(snapshot, item) : null,
  })),
);

type DetailState = Pick<State, 'snapshot' | 'analysis' | 'now' | 'revealed'>;

export function partsOf(item: Item, { snapshot, analysis, now, revealed }: DetailState, width: number) {
  const { bodyOf, dimmedOf } = linesCache(width);
  return {
    body: revealed === item.id ? bodyLines(item, width - RULE_MARGIN, true) : bodyOf(item),
    dimmedOf,
    ...detailsCache(snapshot, analysis, now)(item),
  };
}

export type ItemParts = ReturnType<typeof partsOf>;

/** Precomputing a longer text would delay the next key. */
const MAX_PRECOMPUTED = 5000;

export function useItemParts(item: Item, state: DetailState, width: number): ItemParts {
  const next = useSelected((current) => shownRows(current)[cursorIndex(current) + 1]);
  useEffect(() => {
    if (!next || !isItem(next) || next.body.length > MAX_PRECOMPUTED) return;
    const timer = setTimeout(() => partsOf(next, state, width), 5);
    return () => clearTimeout(timer);
  });
  return partsOf(item, state, width);
}
