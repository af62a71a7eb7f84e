// Which of the eligible items are relevant enough to compete for the budget.

import { lazy } from '../../lib/base/memo.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Eligibility } from './eligibility.ts';
import type { Excluded } from './gates.ts';
import { type Contender, levelOf, meritOf } from './order.ts';
import { type Ranking, type Relevance, rank } from './relevance.ts';
import { classOf, type Source } from './trust.ts';

export interface Shortlist {
  contenders: Contender[];
  /** The nearest misses first. */
  belowFloor: Excluded[];
  floor: number;
  /** How much each of the task's terms counts. */
  weights: Ranking['weights'];
}

export function shortlistFor(
  task: string,
  { eligible, faultOf }: Eligibility,
  snapshot: Snapshot,
  now: number,
): Shortlist {
  const contender = (source: Source, relevance: Relevance | null): Contender => ({
    source,
    relevance,
    level: levelOf(classOf(source), relevance !== null),
    merit: lazy(() => meritOf(source, snapshot, now)),
  });
  if (task.trim() === '')
    return {
      contenders: eligible.map((source) => contender(source, null)),
      belowFloor: [],
      floor: 0,
      weights: new Map(),
    };

  const { relevanceOf, weights, floorGiven } = rank(eligible, task);
  const matches = [...relevanceOf].sort((a, b) => b[1].value - a[1].value);
  // What will not be served must not raise the floor for what could be.
  const floor = floorGiven(matches.find(([source]) => !faultOf(source))?.[1].value ?? 0);
  const miss = (source: Source, why: string): Excluded => ({
    source,
    code: 'floor',
    cause: `below the floor: ${why}`,
  });
  return {
    contenders: matches.filter(([, { value }]) => value >= floor).map((match) => contender(...match)),
    belowFloor: [
      ...matches
        .filter(([, { value }]) => value < floor)
        .map(([source, { value, matched }]) =>
          miss(
            source,
            `relevance ${value.toFixed(2)} is under ${floor.toFixed(2)}; matched ${matched.slice(0, 6).join(', ')}`,
          ),
        ),
      ...eligible
        .filter((source) => !relevanceOf.has(source))
        .map((source) => miss(source, 'it shares no word with the task')),
    ],
    floor,
    weights,
  };
}
