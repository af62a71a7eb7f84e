// What record.js has a release do, in its own demo repository.

const words = (lines) =>
  lines
    .trim()
    .split('\n')
    .map((line) => line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', '')));

const memory = (name, text) => `---\nname: ${name}\ndescription: About ${name}\n---\n${text}\n`;

const SETTINGS = {
  schema_version: 1,
  weights: { specificity: 0.3, actionability: 0.25, novelty: 0.2, context: 0.15, confidence: 0.1 },
  tiers: { gold: 0.85, silver: 0.7, bronze: 0.5 },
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
  context: { budget: 2400 },
  constraints: { budget: 50, review_days: 90, replay_commits: 100, offer_actionability: 0.8 },
  learn: {
    tentative_confirmations: 3,
    verified_confirmations: 5,
    records_per_run: 5,
    prune_days: 90,
    prune_score: 0.5,
    paperclip: false,
    floor: 'UNVERIFIED',
    floors: { reviewer: 'VERIFIED' },
  },
  work: { breaker_minutes: 60, empty_passes: 2 },
  verify: { test_command: 'true', timeout_seconds: 600, goal_timeout_seconds: 120 },
};

export const TEAM_FILES = {
  '.agents/assay/config.json': JSON.stringify(SETTINGS),
  '.agents/learnings/windows.md': Buffer.from(
    '# Caf\xe9 docks\r\n\r\nThe \x93caf\xe9\x94 dock \x81 closes at six.\r\n',
    'latin1',
  ),
  '.agents/learnings/wide.md': Buffer.from('\ufeff# Wide\r\n\r\nPowerShell saved this one.\r\n', 'utf16le'),
  '.agents/learnings/damaged.md': Buffer.from(
    '# Damaged\n\nGr\xc3\xb6\xc3\x9fe was cut short: \xc3\n',
    'latin1',
  ),
  'AGENTS.md': '# Agents\n\nRun the tests.\n',
  'draft.md': '# Winter fares\n\nWinter fares start on 1 November.\n',
};

export const PERSONAL_FILES = {
  '{{CLAUDE}}/MEMORY.md': '- [tabs](tabs.md) — About tabs\n- [reviews](reviews.md) — About reviews\n',
  '{{CLAUDE}}/tabs.md': memory('tabs', 'Indent with tabs.'),
  '{{CLAUDE}}/reviews.md': memory('reviews', 'Keep each pull request under 300 lines.'),
  '{{HOME}}/.gstack/projects/shop/learnings.jsonl':
    '{"key":"port","type":"tool","insight":"The mock listens on 4010.","ts":"2026-06-01"}\n',
};

/** These make what is stored. */
export const DECISIONS = words(`
  learn add "Dock firmware counts slots from 1." --key slots --agent builder
  context export
  pool approve ao-cand-9b48e5b6 --note "seen in the logs"
  pool promote ao-cand-aae16fbc
  pool reject ao-cand-52a51a1a --reason duplicate
  library keep learnings/2026-05-11-fares-in-cents claude/reviews
  library edit learnings/2026-05-16-winter-fares --file draft.md
  library reject learnings/windows learnings/wide learnings/damaged --reason outdated
  library reject claude/tabs gstack/port --reason wrong
  constraint activate migrations-roll-back
  library reject learn/learn-lock-timeout --reason wrong
  context review topic-packets
`);

/** These are asked in this order, each with --json. */
export const QUESTIONS = words(`
  --dry-run
  pool list
  pool show ao-cand-5e016a1e --related
  pool show nothing
  pool list --limit many
  gate pending
  library list
  library show learnings/2026-05-11-fares-in-cents --related
  constraint list
  constraint show no-float-fares
  constraint test inject-the-clock
  constraint check src/fares.js src/rides.js
  constraint review
  findings list
  search fares
  lookup --query fares
  duplicates
  conflicts
  curate status
  curate score draft.md
  context assemble --task "round fares to cents"
  context explain --task "round fares to cents" --id ao-cand-5e016a1e
  context explain
  context deliveries
  learn list
  learn search slots
  learn stats
  learn prune
  learn sync
  flywheel status
  work list --all
  work next
  log
  doctor --fix --dry-run
  pool approve ao-cand-9660dc3a ao-cand-d585a7e8 --dry-run
  pool stage ao-cand-9660dc3a --dry-run
  pool promote ao-cand-9b48e5b6 --dry-run
  pool object ao-cand-9660dc3a --dry-run
  pool edit ao-cand-9660dc3a --file draft.md --dry-run
  pool restore ao-cand-52a51a1a --dry-run
  gate reject ao-cand-9660dc3a --reason vague --dry-run
  library split learnings/2026-05-28-rebalancing-post-mortem --dry-run
  library share claude/reviews --dry-run
  duplicates keep ao-cand-5e016a1e --dry-run
  duplicates reject ao-cand-5e016a1e --reason vague --dry-run
  conflicts keep ao-cand-38621461 --yes --dry-run
  conflicts allow ao-cand-38621461 --dry-run
  feedback learnings/2026-05-11-fares-in-cents --helpful --dry-run
  constraint draft learnings/2026-05-16-winter-fares --forbid winter --dry-run
  constraint edit inject-the-clock --forbid "new Date" --dry-run
  constraint activate inject-the-clock --dry-run
  constraint retire no-float-fares --dry-run
  constraint restore old-dock-endpoint --dry-run
  findings add "Fares were rounded twice." --dry-run
  findings compile --dry-run
  findings retire firmware-rollout --dry-run
  context export --remove --dry-run
  init --yes --dry-run
  learn add "Tiles are cached for a day." --key tiles --dry-run
  learn confirm slots --dry-run
  learn export --dry-run
  add "Round each fare in src/fares.js once, because two roundings drift." --dry-run
  curate reject --stale --dry-run
  curate --trust-commands
  undo
  redo
  work add "Price the night fare"
  work claim work-cafe326e --by builder
  work release work-cafe326e
  work done work-cafe326e
  work run --max-cycles 1 -- true
  work stop
  work resume
`);
