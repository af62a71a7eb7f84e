// Fits the score's model: logistic regression, with each signal held to its direction.

import { bundle } from '../bench/harness.js';

export const scoring = await import(await bundle('test/eval/scoring-parts.ts'));
const { examine, REPORT, SIGNALS, usefulnessOf, wordingScale } = scoring;

/** Wording that fewer owners use says more of them than of lessons. */
const FEWEST_OWNERS = 5;
const FOLDS = 10;
const ROUNDS = 150;
const KINDS = {
  [REPORT]: ['status', 'log', 'task'],
  'reads like talk from a session': ['narration'],
  'says what the code shows anyway': ['obvious'],
  'reads like a platitude': ['platitude'],
  'does not stand alone': ['fragment', 'template', 'empty'],
};

const ownerOf = ({ repo }) => repo.split('/')[0];
const featuresOf = ({ examined }) => examined.pieces[0];

export const prepared = (rows) =>
  rows.filter(({ label }) => label !== 'borderline').map((row) => ({ ...row, examined: examine(row.text) }));

function vocabularyOf(rows) {
  const owners = new Map();
  for (const row of rows)
    for (const each of featuresOf(row).wording)
      owners.set(each, (owners.get(each) ?? new Set()).add(ownerOf(row)));
  return [...owners].flatMap(([each, { size }]) => (size >= FEWEST_OWNERS ? each : [])).sort();
}

/** By Adam, with a penalty of half the squared weights, and both classes counting the same. */
function regress(rows, isPositive, vocabulary, directions = []) {
  const signals = Object.keys(SIGNALS).length;
  const places = new Map(vocabulary.map((each, at) => [each, signals + 1 + at]));
  const positives = rows.filter(isPositive).length;
  const cases = rows.map((row) => {
    const known = [...featuresOf(row).wording].flatMap((each) => places.get(each) ?? []);
    return {
      at: Int32Array.from([...Array(signals + 1).keys(), ...known]),
      values: Float64Array.from([
        ...featuresOf(row).signals,
        1,
        ...known.map(() => wordingScale(known.length)),
      ]),
      target: Number(isPositive(row)),
      share: rows.length / 2 / (isPositive(row) ? positives : rows.length - positives),
    };
  });
  const [weights, mean, variance] = [0, 0, 0].map(() => new Float64Array(signals + 1 + vocabulary.length));
  for (let round = 1; round <= ROUNDS; round++) {
    const slope = weights.with(signals, 0);
    for (const { at, values, target, share } of cases) {
      let odds = 0;
      for (let n = 0; n < at.length; n++) odds += weights[at[n]] * values[n];
      const error = share * (1 / (1 + Math.exp(-odds)) - target);
      for (let n = 0; n < at.length; n++) slope[at[n]] += error * values[n];
    }
    const step = (0.08 * Math.sqrt(1 - 0.999 ** round)) / (1 - 0.9 ** round);
    for (let n = 0; n < weights.length; n++) {
      mean[n] = 0.9 * mean[n] + 0.1 * slope[n];
      variance[n] = 0.999 * variance[n] + 0.001 * slope[n] ** 2;
      weights[n] -= (step * mean[n]) / (Math.sqrt(variance[n]) + 1e-8);
      if (weights[n] * directions[n] < 0) weights[n] = 0;
    }
  }
  const rounded = [...weights].map((weight) => Math.round(weight * 100) / 100);
  return {
    bias: rounded[signals],
    signals: rounded.slice(0, signals),
    wording: new Map(vocabulary.map((each) => [each, rounded[places.get(each)]])),
  };
}

const isUseful = ({ label }) => label === 'useful';
const readable = (rows) => rows.filter((row) => featuresOf(row).details.isEnglish);
const directions = Object.values(SIGNALS).map(({ direction }) => direction);
const usefulnessFrom = (rows) => regress(readable(rows), isUseful, vocabularyOf(readable(rows)), directions);

/** Bronze keeps all but 3.5% of what is useful. 5% of junk gets past silver, and 1% past gold. */
function boundsFrom(rows) {
  const quantile = (some, share) =>
    some.map(({ plain }) => plain).sort((a, b) => a - b)[Math.floor(share * some.length)];
  const [useful, junk] = [readable(rows).filter(isUseful), readable(rows).filter((row) => !isUseful(row))];
  return [quantile(useful, 0.035), quantile(junk, 0.95), quantile(junk, 0.99)].map(
    (bound) => Math.round(bound * 100) / 100,
  );
}

/** Gives each row its `odds`, and the `bounds` of the tiers, from a model that has seen nothing of its owner. */
export function crossValidated(rows) {
  const owners = [...new Set(rows.map(ownerOf))].sort();
  const folds = Array.from({ length: FOLDS }, (_, fold) => {
    const isHeldOut = (row) => owners.indexOf(ownerOf(row)) % FOLDS === fold;
    const usefulness = usefulnessFrom(rows.filter((row) => !isHeldOut(row)));
    const plainOf = (row) => scoring.logOddsOf(usefulness, featuresOf(row));
    return { usefulness, rows: rows.filter(isHeldOut).map((row) => ({ ...row, plain: plainOf(row) })) };
  });
  return folds.flatMap((fold) => {
    const bounds = boundsFrom(folds.filter((other) => other !== fold).flatMap((other) => other.rows));
    return fold.rows.map((row) => ({
      ...row,
      bounds,
      odds: usefulnessOf(row.examined, { ...fold, bounds }),
    }));
  });
}

/** The model as weights.json holds it. Of a kind's wording, only what tells is kept. */
export function fit(rows, validated = crossValidated(rows)) {
  const stored = ({ wording, ...rest }, least = 0) => ({
    ...rest,
    wording: [...wording].flatMap(([each, weight]) => (Math.abs(weight) >= least ? `${each} ${weight}` : [])),
  });
  const usefulness = usefulnessFrom(rows);
  const junk = readable(rows).filter((row) => !isUseful(row));
  const kindOf = (kinds) => regress(junk, ({ kind }) => kinds.includes(kind), [...usefulness.wording.keys()]);
  const meanOf = (_, at) =>
    readable(rows).reduce((sum, row) => sum + featuresOf(row).signals[at], 0) / readable(rows).length;
  return {
    bounds: boundsFrom(validated),
    usual: directions.map(meanOf).map((mean) => Math.round(mean * 100) / 100),
    usefulness: stored(usefulness),
    kinds: Object.fromEntries(
      Object.entries(KINDS).map(([name, kinds]) => [name, stored(kindOf(kinds), 0.3)]),
    ),
  };
}
