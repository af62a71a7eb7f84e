import { score as formatScore, joinParts } from '../../lib/text/words.ts';
import type { Config } from '../../model/config.ts';
import { detailsOf } from '../../model/lessons/entry-details.ts';
import { isUnscored } from '../../model/lessons/lesson.ts';
import { DIMENSIONS, type Dimension, tierOf } from '../../model/lessons/score.ts';
import { TIERS, type Tier } from '../../model/vocabulary.ts';
import type { Item, Snapshot } from '../../snapshot/snapshot.ts';
import { assessItem, gradeOf } from '../scoring/scores.ts';

export interface Bar {
  dimension: Dimension;
  value: number;
  weight: number;
  evidence: string;
  /** How to raise the value. */
  hint: string;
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

/** Returns null for an unscored item. Stored scores take precedence, with a note where assay's own differ. */
export function scorecardOf({ config }: Pick<Snapshot, 'config'>, item: Item): Scorecard | null {
  if (item.kind === 'constraint' || isUnscored(item)) return null;
  if (item.kind === 'entry' && item.type === 'rule' && item.original) return null;
  const assessment = assessItem(item);
  const ours = gradeOf(assessment, config);
  const stored = item.estimate
    ? null
    : item.kind === 'entry'
      ? detailsOf(item).scoring_result?.rubric
      : item.fields.rubric;
  const score = item.score ?? ours.score;
  const tier = item.tier ?? tierOf(score, config.tiers);
  const bars = DIMENSIONS.map((dimension): Bar => {
    const { value: computed, evidence, hint } = assessment[dimension];
    const value = stored?.[dimension] ?? computed;
    const prefix = Math.abs(value - computed) >= 0.05 ? `assay ${formatScore(computed)}: ` : '';
    return { dimension, value, weight: config.weights[dimension], evidence: prefix + evidence, hint };
  });
  const roomIn = ({ dimension, weight }: Bar) => (1 - ours.rubric[dimension]) * weight;
  const [weakest] = bars.filter(({ hint }) => hint).sort((a, b) => roomIn(b) - roomIn(a));
  const differs = Math.abs(ours.score - score) >= 0.01 || ours.tier !== tier;
  return {
    headline: joinParts([`${formatScore(score)} ${tier}`, distanceToNext(score, tier, config.tiers)]),
    bars,
    notes: [
      ...(differs ? [`a stored score; assay would give ${formatScore(ours.score)} ${ours.tier}`] : []),
      ...(weakest && ours.tier !== 'gold' ? [`to raise it, ${weakest.hint}`] : []),
    ],
  };
}
