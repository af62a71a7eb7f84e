// What the sample project tells its agents, and the journal that one of them keeps.

export const SAMPLE_INSTRUCTIONS = `# spokes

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

## Before you finish

1. Run \`npm test\`.
2. Add what surprised you to \`tasks/lessons.md\`.
`;

export const sampleJournal = (day: (daysAgo: number) => string): string => `# Lessons

## ${day(9)} - A broken slot is not a free slot

**Learning:** \`freeSlots()\` in src/docks.js counts slots with a jammed lock, so riders were sent to docks that could not take their bike.
**Action:** Leave out slots whose \`state\` is \`jammed\` whenever you count.

## ${day(2)} - Finished the reservation work

**Learning:** Implemented the expiry. Everything went well.
**Action:** None.
`;
