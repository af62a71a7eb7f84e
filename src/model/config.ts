import type { Confidence } from './vocabulary.ts';

/** The ways to read a file that the `stores` settings name. */
export const SHAPES = ['rules', 'entries', 'files', 'records'] as const;
export type ShapeName = (typeof SHAPES)[number];

const NO_PATTERNS: readonly string[] = [];

export const DEFAULT_SETTINGS = {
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
  constraints: {
    budget: 50,
    review_days: 90,
    replay_commits: 100,
    offer_actionability: 0.8,
    stop_edits: true,
  },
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
  conversations: { read: true },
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

export type ConfigSection = keyof typeof DEFAULT_SETTINGS;

export type Config = typeof DEFAULT_SETTINGS & {
  /** The sections that contain an invalid setting. */
  invalidSections: readonly string[];
};

export const DEFAULT_CONFIG: Config = { ...DEFAULT_SETTINGS, invalidSections: [] };

/** Fallbacks for protective settings that are invalid, so that nothing is sent on a guess. */
export const SAFE_FALLBACKS = {
  'review.required': true,
  'learn.paperclip': false,
  'learn.floor': 'VERIFIED',
};

/** The config used when the file cannot be read at all. */
export const FALLBACK_CONFIG: Config = {
  ...DEFAULT_CONFIG,
  review: { required: true },
  learn: { ...DEFAULT_CONFIG.learn, paperclip: false, floor: 'VERIFIED' },
  invalidSections: Object.keys(DEFAULT_SETTINGS),
};
