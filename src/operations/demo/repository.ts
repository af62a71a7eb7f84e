import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { DAY, formatDay, HOUR } from '../../lib/base/time.ts';
import { setKeys } from '../../lib/formats/json-patch.ts';
import { withFrontMatter } from '../../lib/markdown/front-matter.ts';
import { DEFAULT_CONFIG } from '../../model/config.ts';
import { CANDIDATE_PREFIX, contentHashOf } from '../../model/lessons/essence.ts';
import {
  AGENTS_FOLDER,
  CHAIN,
  CONFIG,
  CONSTRAINT_INDEX,
  FINDINGS,
  findingPath,
  LEARN_FILE,
} from '../../model/paths.ts';
import type { Actor } from '../../model/plan/plan.ts';
import { approve, moveToRejected, type Outcome } from '../../rules/review/pool.ts';
import { withScore } from '../../rules/scoring/scores.ts';
import { chainStep, createEntry, rewriteEntry } from '../../stores/agents/entry-files.ts';
import type { ScratchRepository } from '../../workspace/project/scratch-repository.ts';
import { jsonlOf, sampleActivity, sampleLearnings } from './activity.ts';
import { sampleConversations } from './conversations.ts';
import {
  SAMPLE_CONSTRAINTS,
  SAMPLE_ENTRIES,
  type SampleEntry,
  sampleLibrary,
  sampleNotes,
} from './lessons.ts';
import { PROJECT_HISTORY, SAMPLE_JOURNAL } from './project.ts';

function sampleEntry(sample: SampleEntry, now: number, head: string | null): Outcome {
  const actor: Actor = { name: 'demo', via: 'screen', now: now - sample.hoursAgo * HOUR };
  const source = {
    path: `${AGENTS_FOLDER}/forge/${formatDay(actor.now)}-forge.md`,
    position: 0,
    session: '',
    time: actor.now,
  };
  const id = CANDIDATE_PREFIX + contentHashOf(sample.text);
  const created = createEntry(
    { id, type: sample.type, content: sample.text, source, metadata: { commit_hash: head } },
    actor.now,
  );
  const verification = {
    schema_version: SCHEMA_VERSION,
    tests_passed: head ? true : null,
    goals_improved: null,
    commit_hash: head,
    verification_type: 'mechanical',
  };
  const verified = rewriteEntry(created, actor.now, { patches: setKeys(['verification'], verification) });
  const entry = withScore(verified, DEFAULT_CONFIG, actor.now, null);
  const added = chainStep({ ...actor, via: 'command' }, 'add', id, { to_status: 'pending' });
  if (!sample.verdict) return { entry, steps: [added] };
  const decided =
    sample.verdict === 'approved'
      ? approve(entry, actor, 'Tried on a copy of the table')
      : moveToRejected(entry, actor, { code: sample.verdict, detail: '' });
  return { entry: decided.entry, steps: [added, ...decided.steps] };
}

function poolFiles(now: number, head: string | null): [string, string][] {
  const outcomes = SAMPLE_ENTRIES.map((sample) => sampleEntry(sample, now, head));
  const lines = outcomes.flatMap(({ steps }) =>
    steps.flatMap((step) => (step.kind === 'append' ? step.lines : [])),
  );
  return [
    ...outcomes.map(({ entry }): [string, string] => [entry.path, entry.file.text]),
    [CHAIN, jsonlOf(lines)],
  ];
}

function constraintFiles(now: number): [string, string][] {
  const mechanical = { detectability: 'mechanical', compiler_targets: ['constraint'] };
  const constraints = SAMPLE_CONSTRAINTS.map(({ why: _, ...constraint }) => ({
    ...constraint,
    ...mechanical,
    finding_id: constraint.id,
    source: `${FINDINGS}/${constraint.id}.md`,
    source_type: 'finding',
    compiled_at: `${formatDay(now - 20 * DAY)}T09:00:00Z`,
  }));
  const findings = SAMPLE_CONSTRAINTS.map(({ id, title, why, status, ...compiler }): [string, string] => {
    const fields = {
      id,
      type: 'finding',
      date: formatDay(now - 20 * DAY),
      title,
      pattern: why,
      source_lesson:
        id === 'no-float-fares' ? `learnings/${formatDay(now - 35 * DAY)}-fares-in-cents` : undefined,
      status,
      ...mechanical,
      compiler,
    };
    return [findingPath(id), withFrontMatter(fields, `# Finding: ${title}\n\n${why}\n`)];
  });
  return [
    [CONSTRAINT_INDEX, `${JSON.stringify({ schema_version: SCHEMA_VERSION, constraints }, null, 2)}\n`],
    ...findings,
  ];
}

/** An invented project with something to decide on every screen, dated relative to `now`. */
export function demoRepository(now: number): ScratchRepository {
  const day = (daysAgo: number) => formatDay(now - daysAgo * DAY);
  return {
    name: 'spokes',
    commits: PROJECT_HISTORY.map(({ daysAgo, ...commit }) => ({ ...commit, time: now - daysAgo * DAY })),
    sampleHome: (root) => sampleConversations(root, now),
    store: (head) =>
      Object.fromEntries([
        ...poolFiles(now, head),
        ...constraintFiles(now),
        [LEARN_FILE, sampleLearnings(now)],
        ['tasks/lessons.md', SAMPLE_JOURNAL],
        // Invented records must not reach a real server.
        [CONFIG, `${JSON.stringify({ schema_version: SCHEMA_VERSION, learn: { paperclip: false } })}\n`],
        ...Object.entries({ ...sampleLibrary(day), ...sampleNotes(day, head), ...sampleActivity(now) }).map(
          ([path, text]) => [`${AGENTS_FOLDER}/${path}`, text],
        ),
      ]),
  };
}
