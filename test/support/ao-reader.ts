// An independent statement of what makes `ao` skip an entry, to hold our writes against.
import * as z from 'zod';

const time = z.iso.datetime({ offset: true });
const fields = (shape) =>
  z.object(Object.fromEntries(Object.entries(shape).map(([key, type]) => [key, type.nullish()])));
const [text, float, int, bool] = [z.string(), z.number(), z.int(), z.boolean()];

const entry = fields({
  candidate: fields({
    id: text,
    type: text,
    content: text,
    context: text,
    tier: text,
    maturity: text,
    valid_until: text,
    source: fields({ transcript_path: text, message_index: int, timestamp: time, session_id: text }),
    raw_score: float,
    utility: float,
    confidence: float,
    reward_count: int,
    helpful_count: int,
    harmful_count: int,
    provenance_ids: z.array(text),
    metadata: z.record(text, z.unknown()),
    is_current: bool,
    extracted_at: time,
    last_reward_at: time,
    last_decay_at: time,
  }),
  scoring_result: fields({
    raw_score: float,
    tier_assignment: text,
    gate_required: bool,
    scored_at: time,
    rubric: fields({
      specificity: float,
      actionability: float,
      novelty: float,
      context: float,
      confidence: float,
    }),
  }),
  human_review: fields({ reviewed: bool, approved: bool, reviewer: text, notes: text, reviewed_at: time }),
  status: text,
  age: text,
  added_at: time,
  updated_at: time,
});

/** The pool files that `ao` would skip or misfile, each with the cause. */
export function skippedByAo(repo) {
  return ['pending', 'staged', 'rejected'].flatMap((folder) =>
    repo.ids(folder).flatMap((id) => {
      const source = repo.read(`.agents/pool/${folder}/${id}.json`);
      if (!source.startsWith('{')) return [`${id}: does not start with {`];
      if (/"(message_index|\w+_count)":\s*\d+\.\d/.test(source))
        return [`${id}: a fraction in an integer field`];
      const { data, error } = entry.safeParse(JSON.parse(source));
      if (error) return [`${id}: ${error.message}`];
      return data.status === folder && data.candidate.id === id && /^[\w-]{1,128}$/.test(id)
        ? []
        : [`${id}: wrong id or status`];
    }),
  );
}
