import * as z from 'zod';
import { Unreadable } from './errors.ts';
import { parseJsonObject } from './json.ts';
import { SCHEMA_VERSION } from './limits.ts';
import { CONFIDENCES } from './stores/learn.ts';

// Built once and shared, as every start of a hook pays for each schema.
const SHARE = z.custom<number>(
  (value) => typeof value === 'number' && value >= 0 && value <= 1,
  'must be a number from 0 to 1',
);
const POSITIVE = z.custom<number>(
  (value) => typeof value === 'number' && value > 0,
  'must be a number above 0',
);

const share = (standard: number) => SHARE.default(standard);
const positive = (standard: number) => POSITIVE.default(standard);

const section = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `is not a setting (there are ${Object.keys(shape).join(', ')})`
        : 'must be an object',
  });

const confidence = z.enum(CONFIDENCES, { error: `must be one of ${CONFIDENCES.join(', ')}` });

const configSchema = section({
  schema_version: z
    .literal(SCHEMA_VERSION, { error: `must be ${SCHEMA_VERSION}; a later one needs a newer assay` })
    .optional(),
  weights: section({
    specificity: share(0.3),
    actionability: share(0.25),
    novelty: share(0.2),
    context: share(0.15),
    confidence: share(0.1),
  })
    .refine((weights) => Math.abs(Object.values(weights).reduce((sum, weight) => sum + weight) - 1) < 1e-6, {
      error: 'must add up to 1',
    })
    .prefault({}),
  tiers: section({ gold: share(0.85), silver: share(0.7), bronze: share(0.5) })
    .refine(({ gold, silver, bronze }) => gold >= silver && silver >= bronze, {
      error: 'must keep gold ≥ silver ≥ bronze',
    })
    .prefault({}),
  promotion: section({
    silver_hours: z
      .number({ error: 'must be a number of hours' })
      .min(0, { error: 'must not be negative' })
      .default(24),
    initial_utility: share(0.5),
  }).prefault({}),
  feedback: section({
    alpha: share(0.1),
    low_utility: share(0.3),
    high_utility: share(0.7),
    candidate_events: positive(3),
    established_events: positive(5),
    anti_pattern_events: positive(5),
  }).prefault({}),
  decay: section({ utility_per_week: share(0.17), confidence_per_week: share(0.1) }).prefault({}),
  reject: section({ quiet_weeks: positive(12), feedback_events: positive(3) }).prefault({}),
  constraints: section({
    budget: positive(50),
    review_days: positive(90),
    replay_commits: positive(100),
    offer_actionability: share(0.8),
  }).prefault({}),
  learn: section({
    tentative_confirmations: positive(3),
    verified_confirmations: positive(5),
    prune_days: positive(90),
    prune_score: share(0.5),
    records_per_run: positive(5),
    paperclip: z.boolean({ error: 'must be true or false' }).default(true),
    floor: confidence.default('UNVERIFIED'),
    floors: z.record(z.string(), confidence, { error: 'must give a confidence for each agent' }).default({}),
  }).prefault({}),
  work: section({ breaker_minutes: positive(60), empty_passes: positive(2) }).prefault({}),
  context: section({ budget: positive(2400) }).prefault({}),
  verify: section({
    test_command: z
      .string({ error: 'must be a command, in quotes' })
      .trim()
      .min(1, { error: 'must not be empty' })
      .optional(),
    timeout_seconds: positive(600),
    goal_timeout_seconds: positive(120),
  }).prefault({}),
});

export type Config = z.infer<typeof configSchema>;

// Parsed once, so that compiling it would only cost time.
const ONCE = { jitless: true };

export const DEFAULT_CONFIG: Config = configSchema.parse({}, ONCE);

export function parseConfig(text: string): Config {
  const result = configSchema.safeParse(parseJsonObject(text), ONCE);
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
