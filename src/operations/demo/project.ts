// The sample project, a bike rental service: its instruction file, an agent's journal, and its git history.

const SAMPLE_INSTRUCTIONS = `# spokes

A bike rental service: docks, rides and fares. Plain Node, with no build step.

## Commands

| Command | What it does |
|---|---|
| \`npm test\` | Runs every test |
| \`node --test test/fares.test.js\` | Runs one file |

## Code

- Write clean, readable code.
- Prices are set in \`src/pricing.js\`. Change them nowhere else.
- A dock's slots are an array, and an empty slot has \`bike: null\`.
- Leave no \`console.log\` in \`src/\`: the docks' logs are billed by the megabyte.

## Database

- Give each migration in \`db/\` the next number, and never edit one that has shipped.
- Ask before you drop a column.
- Apply a new migration with \`npm run migrate\`.

## Git

- Never run \`git commit --no-verify\`.

## Releasing dock firmware

1. Take the next version from the firmware's changelog, and write down which docks are in the trial group.
2. Build the image on the release machine, as only that one has the signing key.
3. Flash the test dock in the workshop, and rent and return a bike at each of its slots.
4. Send the image to the trial group after midnight, when the fewest rides are open.
5. Watch the trial group's error counts for a whole day, and compare them with the week before.
6. Send the image to one district at a time, with an hour between districts.
7. Tell the support team which districts have it, and what riders may notice.
8. Record the version, the date and the error counts in the firmware's changelog.

## Before you finish

1. Run \`npm test\`.
2. Add what surprised you to \`tasks/lessons.md\`.
`;

// A rule's id follows from its words, so a date in here would change the ids that the guide gives.
export const SAMPLE_JOURNAL = `# Lessons

## A broken slot is not a free slot

**Learning:** \`freeSlots()\` in src/docks.js counts slots with a jammed lock, so riders were sent to docks that could not take their bike.
**Action:** Leave out slots whose \`state\` is \`jammed\` whenever you count.

## Finished the reservation work

**Learning:** Implemented the expiry. Everything went well.
**Action:** None.
`;

export const PROJECT_HISTORY: { message: string; daysAgo: number; files: Record<string, string | null> }[] = [
  {
    message: 'Start the rental service',
    daysAgo: 40,
    files: {
      'README.md': '# spokes\n\nBike rental: docks, rides and fares. A sample project for trying assay.\n',
      'package.json': `${JSON.stringify({ name: 'spokes', private: true, type: 'module', scripts: { test: 'node --test', 'db:migrate': 'node db/migrate.js' } }, null, 2)}\n`,
      'src/fares.js': `export const UNLOCK_CENTS = 100;

export function fareCents(seconds) {
  return UNLOCK_CENTS + Math.ceil(seconds / 60) * 15;
}
`,
      'src/pricing.js': 'export const PRICES = { unlock: 100, minute: 15 };\n',
      'test/fares.test.js': `import assert from 'node:assert';
import test from 'node:test';
import { fareCents } from '../src/fares.js';

test('a started minute is a whole minute', () => assert.equal(fareCents(61), 130));
`,
    },
  },
  {
    message: 'Read dock telemetry',
    daysAgo: 26,
    files: {
      'src/docks.js': `export function freeSlots(dock) {
  console.log('dock', dock);
  return dock.slots.filter((slot) => slot.bike === null).length;
}
`,
    },
  },
  {
    message: 'Time rides with the server clock',
    daysAgo: 12,
    files: {
      'src/rides.js': `// TODO: close rides whose lock never reports back
export function endRide(ride, clock) {
  return { ...ride, seconds: (clock.now() - ride.startedAt) / 1000 };
}
`,
      'db/002_rides.sql':
        'CREATE TABLE rides (id bigint PRIMARY KEY, bike_id bigint, started_at timestamptz);\n',
    },
  },
  {
    message: 'Tell agents how we work',
    daysAgo: 10,
    files: { 'CLAUDE.md': SAMPLE_INSTRUCTIONS },
  },
  {
    message: 'Keep the prices with the settings',
    daysAgo: 6,
    files: {
      'src/pricing.js': null,
      'config/prices.js': 'export const PRICES = { unlock: 100, minute: 15 };\n',
    },
  },
  {
    message: 'Expire reservations',
    daysAgo: 3,
    files: {
      'src/reservations.js': 'export const isExpired = (hold) => Date.now() - hold.placedAt > 10 * 60_000;\n',
    },
  },
];
