// Selects the eligible items that compete for the budget.

import { lazy } from '../../lib/base/memo.ts';
import { isPinned } from '../../snapshot/marks.ts';
import type { Snapshot, Source } from '../../snapshot/snapshot.ts';
import { type Candidates, matchTask } from '../retrieval/matching.ts';
import type { Ranking } from '../retrieval/relevance.ts';
import { matchFiles } from '../retrieval/scope.ts';
import { classOf } from '../retrieval/trust.ts';
import type { Eligibility } from './eligibility.ts';
import type { Excluded } from './gates.ts';
import { type Contender, FIRST_LEVEL, levelOf, meritOf } from './order.ts';
import type { ContextRequest } from './request.ts';

export interface Shortlist extends Pick<Candidates, 'maxMatches'> {
  contenders: Contender[];
  /** The nearest misses first. */
  belowFloor: Excluded[];
  /** The sources of the first of those. Set even where no cause is collected. */
  nearMisses: Source[];
  weights: Ranking['weights'];
}

const NEAR_MISSES = 20;

/** Formats its cause lazily: there can be thousands of misses, and few are read. */
class Miss implements Excluded {
  readonly source: Source;
  readonly code = 'floor';
  readonly #why: () => string;

  constructor(source: Source, why: () => string) {
    this.source = source;
    this.#why = why;
  }

  get cause(): string {
    return `not relevant enough: ${this.#why()}`;
  }
}

function candidatesFor({ task, files }: ContextRequest, { eligible, faultOf }: Eligibility): Candidates {
  if (files) return matchFiles(eligible, files);
  if (task.trim() !== '') return matchTask(eligible, task, (source) => !faultOf(source));
  const reason = 'no task was given, so nothing is ranked by relevance';
  return {
    matches: eligible.map((source) => ({ source, relevance: null, reason })),
    misses: [],
    otherwise: '',
    maxMatches: Number.POSITIVE_INFINITY,
  };
}

export function shortlistFor(
  request: ContextRequest,
  eligibility: Eligibility,
  snapshot: Snapshot,
  now: number,
): Shortlist {
  const { matches, misses, otherwise, maxMatches, weights = new Map() } = candidatesFor(request, eligibility);
  const mayGoAhead =
    maxMatches > 0 &&
    !request.files &&
    Object.keys(snapshot.marks.pins).length + (request.carried?.size ?? 0) > 0;
  const ahead = new Map<Source, string>();
  for (const source of mayGoAhead ? eligibility.eligible : []) {
    if (isPinned(snapshot, source)) ahead.set(source, 'pinned, so it is given whatever the task');
    else if (request.carried?.has(source.id)) ahead.set(source, 'the agent that started this one has it');
  }
  const contenders = [
    ...[...ahead].map(([source, reason]) => ({ source, reason, relevance: null, level: FIRST_LEVEL })),
    ...matches
      .filter(({ source }) => !ahead.has(source))
      .map((match) => ({ ...match, level: levelOf(classOf(match.source), match.relevance !== null) })),
  ].map((each) => ({ ...each, merit: lazy(() => meritOf(each.source, snapshot, now)) }));

  const belowFloor = (): Excluded[] => {
    const placed = new Set([...contenders, ...misses].map(({ source }) => source));
    const cause = `not relevant enough: ${otherwise}`;
    return [
      ...misses.filter(({ source }) => !ahead.has(source)).map(({ source, why }) => new Miss(source, why)),
      ...eligibility.eligible
        .filter((source) => !placed.has(source))
        .map((source): Excluded => ({ source, code: 'floor', cause })),
    ];
  };
  return {
    contenders,
    belowFloor: request.isTextOnly ? [] : belowFloor(),
    nearMisses: misses.slice(0, NEAR_MISSES).map(({ source }) => source),
    maxMatches: Math.min(maxMatches, request.maxItems ?? maxMatches),
    weights,
  };
}
