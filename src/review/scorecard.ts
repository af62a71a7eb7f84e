import type { Config } from '../model/config.ts';
import type { Entry } from '../model/entry.ts';
import { detailsOf } from '../model/entry-details.ts';
import type { Lesson } from '../model/lesson.ts';
import { DIMENSIONS, type Dimension, TIERS, type Tier, tierOf } from '../model/score.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { score as formatScore, joinParts } from '../text/words.ts';

export interface Bar {
  dimension: Dimension;
  value: number;
  weight: number;
  evidence: string;
}

export interface Scorecard {
  /** The score, its tier and the distance to the next. */
  headline: string;
  bars: Bar[];
  notes: string[];
}

function distanceToNext(score: number, tier: Tier, bounds: Config['tiers']): string | null {
  const next = TIERS[TIERS.indexOf(tier) - 1];
  if (!next || next === 'discard') return 'top tier';
  const gap = bounds[next] - score;
  return gap > 0 ? `${formatScore(Math.ceil(gap * 100 - 1e-6) / 100)} short of ${next}` : null;
}

export function scorecardOf({ config }: Snapshot, item: Entry | Lesson): Scorecard | null {
  if (item.score === null) return null;
  const tier = item.tier ?? tierOf(item.score, config.tiers);
  const rubric = item.kind === 'entry' ? detailsOf(item).scoring_result?.rubric : item.fields.rubric;
  const bars = rubric
    ? DIMENSIONS.map((dimension) => ({
        dimension,
        value: rubric[dimension],
        weight: config.weights[dimension],
        evidence: '',
      }))
    : [];
  const sum = bars.reduce((total, { value, weight }) => total + value * weight, 0);
  const differs = bars.length > 0 && Math.abs(sum - item.score) >= 0.01;
  return {
    headline: joinParts([
      `${formatScore(item.score)} ${tier}`,
      distanceToNext(item.score, tier, config.tiers),
    ]),
    bars,
    notes: differs ? [`the stored score is not these bars' sum, ${formatScore(sum)}`] : [],
  };
}
