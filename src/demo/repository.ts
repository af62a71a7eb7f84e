import { withScore } from '../curation/scoring/scores.ts';
import { DEFAULT_CONFIG } from '../model/config.ts';
import { CANDIDATE_PREFIX, contentHashOf } from '../model/essence.ts';
import { withFrontMatter } from '../model/front-matter.ts';
import { setKeys } from '../model/json-patch.ts';
import { SCHEMA_VERSION } from '../model/limits.ts';
import { CHAIN, CONFIG, CONSTRAINT_INDEX, FINDINGS, findingPath, LEARN_FILE, STORE } from '../model/paths.ts';
import type { Actor } from '../model/plan.ts';
import { EMPTY_SNAPSHOT } from '../model/snapshot.ts';
import { DAY, formatDay, HOUR } from '../model/time.ts';
import { chainStep, createEntry, rewriteEntry } from '../review/entry-writing.ts';
import { approve, type Outcome, reject } from '../review/pool.ts';
import { sampleActivity, sampleLearnings } from './activity.ts';
import {
  SAMPLE_CONSTRAINTS,
  SAMPLE_ENTRIES,
  type SampleEntry,
  sampleLibrary,
  sampleNotes,
} from './lessons.ts';
import { PROJECT_HISTORY } from './project.ts';

export interface ScratchRepository {
  name: string;
  commits: { message: string; time: number; files: Record<string, string> }[];
  /** The files of the store, given the last commit. */
  store(head: string | null): Record<string, string>;
}

function sampleEntry(sample: SampleEntry, now: number, head: string | null): Outcome {
  const actor: Actor = { name: 'demo', via: 'screen', now: now - sample.hoursAgo * HOUR };
  const source = {
    path: `${STORE}/forge/${formatDay(actor.now)}-forge.md`,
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
  if (!sample.fate) return { entry, steps: [added] };
  const decided =
    sample.fate === 'approved'
      ? approve(entry, actor, 'Tried on a copy of the table')
      : reject(EMPTY_SNAPSHOT, entry, actor, { code: sample.fate, detail: '' });
  return { entry: decided.entry, steps: [added, ...decided.steps] };
}

function poolFiles(now: number, head: string | null): [string, string][] {
  const outcomes = SAMPLE_ENTRIES.map((sample) => sampleEntry(sample, now, head));
  const lines = outcomes.flatMap(({ steps }) =>
    steps.flatMap((step) => (step.kind === 'append' ? step.lines : [])),
  );
  return [
    ...outcomes.map(({ entry }): [string, string] => [entry.path, entry.file.text]),
    [CHAIN, lines.map((line) => `${JSON.stringify(line)}\n`).join('')],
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
    store: (head) =>
      Object.fromEntries([
        ...poolFiles(now, head),
        ...constraintFiles(now),
        [LEARN_FILE, sampleLearnings(now)],
        // Invented records must not reach a real server.
        [CONFIG, `${JSON.stringify({ schema_version: SCHEMA_VERSION, learn: { paperclip: false } })}\n`],
        ...Object.entries({ ...sampleLibrary(day), ...sampleNotes(day, head), ...sampleActivity(now) }).map(
          ([path, text]) => [`${STORE}/${path}`, text],
        ),
      ]),
  };
}
