import * as z from 'zod';
import type { Entry } from './entry.ts';
import { block, boolean, list, number, text, time, word } from './lenient.ts';
import { rubricSchema } from './score.ts';

export const verificationSchema = block({
  verified_at: time,
  tests_passed: boolean,
  goals_improved: boolean,
  commit_hash: text,
  signals: z.array(z.object({ name: text, passed: boolean, detail: text })).catch([]),
});

export type Verification = NonNullable<z.infer<typeof verificationSchema>>;

const detailsSchema = z.object({
  candidate: z.object({
    context: text,
    confidence: number,
    valid_until: text,
    tags: list,
    source: z
      .preprocess(
        (source) => (typeof source === 'string' ? { transcript_path: source } : source),
        z.object({ transcript_path: text, message_index: number, session_id: text, timestamp: time }),
      )
      .nullish()
      .catch(null),
    metadata: block({ tags: list, assay: block({ restored_at: time }) }),
  }),
  scoring_result: block({ rubric: rubricSchema }),
  human_review: block({
    reviewed: boolean,
    approved: boolean,
    reviewer: text,
    notes: text,
    reviewed_at: time,
    via: word,
  }),
  verification: verificationSchema,
  index: block({ topics: list, keywords: list }),
  rejection: block({ rejected_at: time, reason: word, detail: text, reviewer: text }),
});

export type EntryDetails = z.infer<typeof detailsSchema>;

/** Read on demand: holding this for every entry would double the time and memory of loading. */
export const detailsOf = (entry: Entry): EntryDetails => detailsSchema.parse(JSON.parse(entry.file.text));

export function tagsOf({ candidate, index }: EntryDetails): string[] {
  return [...new Set([...candidate.tags, ...(candidate.metadata?.tags ?? []), ...(index?.topics ?? [])])];
}
