// How far the property and random tests search. ASSAY_SEEDS=20 makes each try twenty times as many cases.

const FACTOR = Number(process.env.ASSAY_SEEDS ?? 1);
if (!Number.isInteger(FACTOR) || FACTOR < 1) throw new Error('ASSAY_SEEDS must be a whole number from 1 up.');

/** ASSAY_SEED gives other cases. */
export const SEED = Number(process.env.ASSAY_SEED ?? 20_260_615);

export const scaled = (usual) => usual * FACTOR;

/** Options for `fc.assert`. */
export const runs = (usual) => ({ seed: SEED, numRuns: scaled(usual) });

/** For a test that is run once for each seed. */
export const seeds = (usual) => Array.from({ length: scaled(usual) }, (_, at) => at + 1);
