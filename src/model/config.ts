import * as z from 'zod';
import { Unreadable } from '../lib/base/errors.ts';
import { SCHEMA_VERSION } from '../lib/base/limits.ts';
import { parseJsonObject } from '../lib/formats/json.ts';
import { CONFIDENCES, type Confidence } from './vocabulary.ts';

/** The ways in which a file that a team names can be read. */
export const SHAPES = ['rules', 'entries', 'files', 'records'] as const;
export type ShapeName = (typeof SHAPES)[number];

const NO_PATTERNS: readonly string[] = [];

export const DEFAULT_CONFIG = {
  weights: { specificity: 0.3, actionability: 0.25, novelty: 0.2, context: 0.15, confidence: 0.1 },
  tiers: { gold: 0.85, silver: 0.7, bronze: 0.5 },
  review: { required: false },
  promotion: { silver_hours: 24, initial_utility: 0.5 },
  feedback: {
    alpha: 0.1,
    low_utility: 0.3,
    high_utility: 0.7,
    candidate_events: 3,
    established_events: 5,
    anti_pattern_events: 5,
  },
  decay: { utility_per_week: 0.17, confidence_per_week: 0.1 },
  reject: { quiet_weeks: 12, feedback_events: 3 },
  constraints: { budget: 50, review_days: 90, replay_commits: 100, offer_actionability: 0.8 },
  learn: {
    tentative_confirmations: 3,
    verified_confirmations: 5,
    prune_days: 90,
    prune_score: 0.5,
    records_per_run: 5,
    paperclip: true,
    floor: 'UNVERIFIED' as Confidence,
    floors: {} as Record<string, Confidence>,
  },
  work: { breaker_minutes: 60, empty_passes: 2 },
  context: { budget: 2400, conversation_budget: 8000 },
  stores: {
    rules: NO_PATTERNS,
    entries: NO_PATTERNS,
    files: NO_PATTERNS,
    records: NO_PATTERNS,
    exclude: NO_PATTERNS,
  },
  verify: { test_command: undefined as string | undefined, timeout_seconds: 600, goal_timeout_seconds: 120 },
};

export type Config = typeof DEFAULT_CONFIG;

const strictly = (shape: z.ZodRawShape) =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `is not a setting (there are ${Object.keys(shape).join(', ')})`
        : 'must be an object',
  });

/** Most repositories have no config, so this is built only for those that do. */
function configSchema() {
  const fraction = z.custom(
    (value) => typeof value === 'number' && value >= 0 && value <= 1,
    'must be a number from 0 to 1',
  );
  const positive = z.custom((value) => typeof value === 'number' && value > 0, 'must be a number above 0');
  const yesOrNo = z.boolean({ error: 'must be true or false' });
  const confidence = z.enum(CONFIDENCES, { error: `must be one of ${CONFIDENCES.join(', ')}` });
  const patterns = z.array(
    z.string({ error: 'must be a pattern, in quotes' }).max(200, { error: 'is too long for a pattern' }),
    {
      error: 'must be a list of patterns, as in ["docs/rules/*.md"]',
    },
  );
  const readable = patterns.refine(
    (globs) => !globs.some((glob) => /[\w*]\.(?!mdc?$|markdown$|txt$|jsonl$)\w+$/i.test(glob)),
    'can only name Markdown, text and JSON Lines files',
  );
  // Of the other settings, one whose default is under 1 is a fraction, and the rest are above 0.
  const special: Record<string, z.ZodType> = {
    silver_hours: z.number({ error: 'must be a number of hours' }).min(0, { error: 'must not be negative' }),
    paperclip: yesOrNo,
    required: yesOrNo,
    floor: confidence,
    exclude: patterns,
    ...Object.fromEntries(SHAPES.map((key) => [key, readable])),
    floors: z.record(z.string(), confidence, { error: 'must give a confidence for each agent' }),
    test_command: z
      .string({ error: 'must be a command, in quotes' })
      .trim()
      .min(1, { error: 'must not be empty' }),
  };
  const section = <Section extends object>(defaults: Section) =>
    strictly(
      Object.fromEntries(
        Object.entries(defaults).map(([key, standard]) => [
          key,
          (special[key] ?? (standard < 1 ? fraction : positive)).default(standard),
        ]),
      ),
    ) as z.ZodType as z.ZodType<Section, object>;
  const sections = {
    ...Object.fromEntries(
      Object.entries(DEFAULT_CONFIG).map(([name, defaults]) => [name, section(defaults)]),
    ),
    weights: section(DEFAULT_CONFIG.weights).refine(
      (weights) => Math.abs(Object.values(weights).reduce((sum, weight) => sum + weight) - 1) < 1e-6,
      { error: 'must add up to 1' },
    ),
    tiers: section(DEFAULT_CONFIG.tiers).refine(
      ({ gold, silver, bronze }) => gold >= silver && silver >= bronze,
      { error: 'must keep gold ≥ silver ≥ bronze' },
    ),
  };
  return strictly({
    schema_version: z
      .literal(SCHEMA_VERSION, { error: `must be ${SCHEMA_VERSION}; a later one needs a newer assay` })
      .optional(),
    ...Object.fromEntries(
      Object.entries(sections).map(([name, schema]) => [name, (schema as z.ZodType).prefault({})]),
    ),
  }) as z.ZodType as z.ZodType<Config>;
}

export function parseConfig(text: string): Config {
  const result = configSchema().safeParse(parseJsonObject(text), { jitless: true });
  if (result.success) return result.data;
  const faults = result.error.issues.flatMap((issue) => {
    const paths =
      issue.code === 'unrecognized_keys' ? issue.keys.map((key) => [...issue.path, key]) : [issue.path];
    return paths.map((path) => `"${path.join('.')}" ${issue.message}`);
  });
  throw new Unreadable(
    `has a wrong setting: ${faults.join('; ')}. Correct it, or remove it to use the default.`,
  );
}
