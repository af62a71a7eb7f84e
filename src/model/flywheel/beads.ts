// The issues of `bd`, which we only read.

import * as z from 'zod';
import { describeBadLines, parseJsonLines } from '../../lib/formats/json-lines.ts';
import { number, parserOf, text, time, word } from '../../lib/formats/lenient-fields.ts';

const parseBead = parserOf(() =>
  z.object({
    id: text,
    title: text,
    description: text,
    acceptance_criteria: text,
    status: word,
    priority: number,
    issue_type: word,
    created_at: time,
    defer_until: time,
    dependencies: z.array(z.object({ depends_on_id: text, type: word })).catch([]),
  }),
);

export type Bead = ReturnType<typeof parseBead>;

export function parseBeads(source: string): { beads: Bead[]; faults: string[] } {
  const { records, badLines } = parseJsonLines(source);
  // Of two lines for one id, the later counts.
  const beads = new Map(records.map((record) => parseBead(record)).map((bead) => [bead.id, bead]));
  return {
    beads: [...beads.values()].filter(({ id, title }) => id !== '' && title !== ''),
    faults: describeBadLines(badLines),
  };
}
