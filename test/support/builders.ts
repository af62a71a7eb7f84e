// Files as `ao` and agents write them.

const SCORES = { gold: 0.9, silver: 0.75, bronze: 0.6, discard: 0.3 };

export function entryJson(
  id,
  {
    tier = 'bronze',
    status = 'pending',
    title = `Lesson ${id}`,
    body = `The text of ${id}.`,
    score = SCORES[tier],
    candidate = {},
    ...rest
  } = {},
) {
  return {
    candidate: {
      id,
      type: 'learning',
      content: `# Learning: ${title}\n\n${body}`,
      source: {
        transcript_path: '/somewhere/else/.agents/knowledge/pending/notes.md',
        message_index: 0,
        timestamp: '2026-06-10T00:00:00Z',
        session_id: 'notes',
      },
      raw_score: score,
      tier,
      extracted_at: '2026-06-10T00:00:00Z',
      is_current: true,
      utility: 0.5,
      maturity: 'provisional',
      confidence: 0.6,
      ...candidate,
    },
    scoring_result: {
      raw_score: score,
      tier_assignment: tier,
      rubric: { specificity: 0.8, actionability: 0.6, novelty: 0.4, context: 0.5, confidence: 0.5 },
      gate_required: tier === 'bronze',
      scored_at: '2026-06-10T08:44:32.928759581Z',
    },
    status,
    added_at: '2026-06-10T00:00:00Z',
    updated_at: '2026-06-10T08:44:32.929064592Z',
    ...rest,
  };
}

export const poolPath = (folder, id) => `.agents/pool/${folder}/${id}.json`;

/** One pool file, to spread into a repository's files. */
export const entry = (id, options = {}) => ({
  [poolPath(options.status ?? 'pending', id)]: JSON.stringify(entryJson(id, options), null, 2),
});

export const entries = (...ids) => Object.assign({}, ...ids.map((id) => entry(id)));

export const lesson = (
  stem,
  body = `The text of ${stem}.`,
  { title = `Lesson ${stem}`, fields = 'utility: 0.5', date = '2026-06-01' } = {},
) => ({
  [`.agents/learnings/${stem}.md`]: `---\ntype: learning\ndate: ${date}\n${fields}\n---\n# Learning: ${title}\n\n${body}\n`,
});

export const constraintJson = (id, overrides = {}) => ({
  id,
  finding_id: id,
  title: `Rule ${id}`,
  status: 'draft',
  compiled_at: '2026-06-01T00:00:00Z',
  applies_to: { scope: 'files', path_globs: ['src/*.ts'] },
  detector: { kind: 'content_pattern', mode: 'must_not_contain', pattern: 'eval(' },
  ...overrides,
});

export const INDEX = '.agents/constraints/index.json';
export const CHAIN = '.agents/pool/chain.jsonl';

/** An index of these constraints, with a mechanical finding behind each. */
export const constraints = (...records) => ({
  [INDEX]: JSON.stringify({ schema_version: 1, constraints: records }),
  ...Object.fromEntries(
    records.map(({ id, status }) => [
      `.agents/findings/${id}.md`,
      `---\nid: "${id}"\n\ndetectability: "mechanical"\nstatus: "${status}"\nhit_count: 0\n---\n# Finding: ${id}\n`,
    ]),
  ),
});
