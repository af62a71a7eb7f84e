import * as z from 'zod';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { parserOf } from '../../lib/formats/lenient-fields.ts';

/** The first line of a journal file. The second holds the steps, which can be large. */
export const parseJournalHeader = parserOf(() =>
  z.object({
    schema_version: z.literal(SCHEMA_VERSION),
    id: z.string(),
    at: z.string(),
    reviewer: z.string(),
    via: z.enum(['screen', 'command']),
    agent: z.boolean().optional(),
    role: z.enum(['decision', 'undo', 'redo', 'background']),
    action: z.string(),
    summary: z.string(),
    target: z.string().optional(),
    /** The first few of `count` items. */
    subjects: z.array(z.object({ id: z.string(), title: z.string() })),
    count: z.number(),
  }),
);

export type JournalHeader = ReturnType<typeof parseJournalHeader>;
