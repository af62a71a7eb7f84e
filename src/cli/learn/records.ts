import { ulid } from 'ulid';
import { Refusal, retrying } from '../../lib/base/errors.ts';
import { formatTime } from '../../lib/base/time.ts';
import { parseJsonObject } from '../../lib/formats/json.ts';
import { count, excerpt, joinParts, plural } from '../../lib/text/words.ts';
import { resolveId } from '../../model/lessons/ids.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { LEARN_FILE, outboxPath } from '../../model/paths.ts';
import type { Plan } from '../../model/plan/plan.ts';
import { syncLearn, syncWarnings } from '../../operations/learn/sync.ts';
import { sectionSteps } from '../../rules/context/export.ts';
import { LEARN_SECTION, learnExportSteps, mostCertainFirst } from '../../rules/context/learn-export.ts';
import { findPrunable, isPrunedByDefault, planPrune } from '../../rules/learn/prunable.ts';
import type { Observation } from '../../rules/learn/records.ts';
import {
  disputedBy,
  floorFor,
  isUnsent,
  learnLessons,
  learnStats,
  meetsFloor,
  planConfirm,
  planObservation,
} from '../../rules/learn/records.ts';
import { search } from '../../rules/search/search.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { learnIdOf, recordOf } from '../../stores/learn/store.ts';
import { exportTargets, readAgentFile, silencingWarnings } from '../../workspace/project/agent-files.ts';
import { agentName } from '../../workspace/system/environment.ts';
import { readInput } from '../../workspace/system/input.ts';
import type { Invocation } from '../shared/invocation.ts';
import { carryOut, carryOutIfAny, load, loadAnalysis, sync, unchanged } from '../shared/invocation.ts';
import { plainListing, table, tallyLines } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

/** Reads the learn records, brought in step with Paperclip if that answers. */
async function loadRecords(invocation: Invocation, { syncs = true } = {}): Promise<Snapshot> {
  const { workspace } = invocation;
  await load(invocation);
  await workspace.refresh([LEARN_FILE, outboxPath(workspace.stateFolder)]);
  if (syncs) await sync(invocation);
  return workspace.snapshot;
}

/** A file that cannot be read at all must not pass for an empty one. */
async function loadReadable(invocation: Invocation): Promise<Snapshot> {
  const snapshot = await loadRecords(invocation);
  const [fault] = snapshot.faults.get(LEARN_FILE) ?? [];
  if (fault && learnLessons(snapshot).length === 0)
    throw new Refusal(`${LEARN_FILE} ${fault} Nothing was changed.`);
  return snapshot;
}

function recordJson(snapshot: Snapshot, lesson: Lesson) {
  const { first_seen, last_confirmed, contradicts: _target, run_id: _run, ...read } = recordOf(lesson);
  const times = {
    first_seen: first_seen && formatTime(first_seen),
    last_confirmed: last_confirmed && formatTime(last_confirmed),
  };
  return {
    ...parseJsonObject(lesson.file.text),
    ...read,
    ...times,
    paperclip_document_id: read.paperclip_document_id || null,
    unsent: isUnsent(snapshot, lesson),
  };
}

function listOf(invocation: Invocation, lessons: readonly Lesson[], whenEmpty: string): Report {
  const { snapshot } = invocation.workspace;
  const rows = lessons.map((lesson) => {
    const { id, confidence, confirmations, key, insight } = recordOf(lesson);
    return [
      id,
      confidence,
      `${confirmations}×`,
      joinParts([isUnsent(snapshot, lesson) && 'unsent', disputedBy(snapshot, lesson) && 'disputes']),
      `${key}: ${excerpt(insight, 200)}`,
    ];
  });
  return plainListing(
    invocation,
    { items: lessons.map((lesson) => recordJson(snapshot, lesson)) },
    table(rows),
    whenEmpty,
  );
}

export async function listRecords(
  invocation: Invocation,
  { agent, type, limit }: { agent?: string; type?: string; limit?: number },
): Promise<Report> {
  const lessons = learnLessons(await loadReadable(invocation)).filter(
    (lesson) => (!agent || recordOf(lesson).agent_id === agent) && (!type || lesson.type === type),
  );
  return listOf(
    invocation,
    lessons.sort(mostCertainFirst).slice(0, limit),
    'No learnings. `assay learn add` records one.',
  );
}

export async function searchRecords(
  invocation: Invocation,
  words: string[],
  { agent = agentName(), limit }: { agent?: string; limit?: number },
): Promise<Report> {
  const snapshot = await loadReadable(invocation);
  const served = learnLessons(snapshot)
    .filter((lesson) => meetsFloor(lesson, floorFor(snapshot, agent)))
    .sort(mostCertainFirst);
  const found = search(
    served.map((lesson) => ({
      ...lesson,
      description: [recordOf(lesson).key, ...lesson.fields.tags].join(' '),
      lesson,
    })),
    words.join(' '),
  );
  return listOf(
    invocation,
    found.map(({ lesson }) => lesson).slice(0, limit),
    `No learning matches "${words.join(' ')}".`,
  );
}

/** A key names the record that stands under it, rather than those that contradict that one. */
function findRecord(snapshot: Snapshot, name: string): Lesson {
  const lessons = learnLessons(snapshot);
  return resolveId(
    lessons.filter((lesson) => recordOf(lesson).key !== name || !disputedBy(snapshot, lesson)),
    name,
    '`assay learn list` shows the ids and keys.',
  );
}

function changeRecord(invocation: Invocation, makePlan: (snapshot: Snapshot) => Plan): Promise<Report> {
  return retrying(async () => {
    const plan = makePlan(await loadReadable(invocation));
    const report = await carryOut(invocation, plan);
    const { snapshot } = invocation.workspace;
    const lesson = learnLessons(snapshot).find(({ id }) => id === learnIdOf(plan.subjects[0]?.id ?? ''));
    return {
      ...report,
      json: () => ({ ...report.json(), record: lesson ? recordJson(snapshot, lesson) : null }),
    };
  });
}

export async function observe(
  invocation: Invocation,
  words: string[],
  options: Omit<Observation, 'insight'>,
): Promise<Report> {
  const insight = words.join(' ') === '-' ? await readInput('-') : words.join(' ');
  const seen = {
    agent: agentName(),
    run: process.env.PAPERCLIP_RUN_ID || process.env.ASSAY_WORK_RUN,
    ...options,
    insight,
  };
  return changeRecord(invocation, (snapshot) =>
    planObservation(snapshot, seen, `learn-${ulid(invocation.actor.now)}`, invocation.actor),
  );
}

export const confirmRecord = (invocation: Invocation, name: string): Promise<Report> =>
  changeRecord(invocation, (snapshot) => planConfirm(snapshot, findRecord(snapshot, name), invocation.actor));

export async function prune(
  invocation: Invocation,
  names: string[],
  { delete: deletes }: { delete?: boolean },
): Promise<Report> {
  await loadReadable(invocation);
  const analysis = await loadAnalysis(invocation);
  const { snapshot } = invocation.workspace;
  const flagged = findPrunable(snapshot, analysis, invocation.actor.now);
  const named = [...new Set(names.map((name) => findRecord(snapshot, name)))].map(
    (lesson) => flagged.find((each) => each.lesson === lesson) ?? { lesson, reasons: ['pruned by name'] },
  );
  const chosen = !deletes ? [] : names.length > 0 ? named : flagged.filter(isPrunedByDefault);
  const outcome =
    chosen.length > 0 ? await carryOut(invocation, planPrune(snapshot, chosen, invocation.actor)) : null;
  const shown = (names.length > 0 ? named : flagged).map((each) => ({
    ...recordJson(snapshot, each.lesson),
    reasons: each.reasons,
    deleted: chosen.some((other) => other === each) && !invocation.options.dryRun,
  }));
  const advice =
    shown.length === 0
      ? ['Nothing to prune.']
      : shown.length > chosen.length
        ? [
            deletes
              ? 'VERIFIED and conflicting records were left. Name one to delete it.'
              : 'Nothing was deleted. --delete does that.',
          ]
        : [];
  return {
    json: () => ({ ...outcome?.json(), items: shown }),
    text: () => [
      ...table(
        shown.map(({ id, confidence, key, reasons }) => [id, confidence, `${key}: ${reasons.join('; ')}`]),
      ),
      ...(outcome?.text() ?? []),
      ...advice,
    ],
  };
}

export async function exportRecords(
  invocation: Invocation,
  { file, agent = agentName(), remove }: { file?: string; agent?: string; remove?: boolean },
): Promise<Report> {
  await loadReadable(invocation);
  await invocation.workspace.load(['rejected']);
  const { root, snapshot } = invocation.workspace;
  const files = file ? [readAgentFile(root, file)] : exportTargets(root, LEARN_SECTION);
  const steps = files.flatMap((each) =>
    remove
      ? sectionSteps(each, LEARN_SECTION, {}, null)
      : learnExportSteps(snapshot, each, floorFor(snapshot, agent), invocation.actor.now),
  );
  const names = files.map(({ path }) => path).join(' and ');
  const report = await carryOutIfAny(
    invocation,
    {
      role: 'decision',
      action: 'export',
      summary: `${remove ? 'Removed the learnings from' : 'Exported the learnings to'} ${names}`,
      subjects: [],
      steps,
    },
    `${names} is up to date.`,
  );
  return { ...report, warnings: silencingWarnings(root, files) };
}

export async function stats(invocation: Invocation): Promise<Report> {
  const counts = learnStats(await loadReadable(invocation));
  const { total, unsent, ...groups } = counts;
  return plainListing(
    invocation,
    counts,
    total + unsent === 0
      ? []
      : [`${plural(total, 'learning')}${unsent > 0 ? `, ${unsent} unsent` : ''}`, ...tallyLines(groups)],
    'No learnings.',
  );
}

export async function syncNow(invocation: Invocation): Promise<Report> {
  const { workspace, actor, options } = invocation;
  await loadRecords(invocation, { syncs: false });
  if (options.dryRun)
    return unchanged(
      'sync',
      `Dry run, nothing sent: ${plural(learnStats(workspace.snapshot).unsent, 'learning')} unsent`,
    );
  const result = await syncLearn(workspace, actor);
  if (!result)
    throw new Refusal(
      `Paperclip is not set up, so ${LEARN_FILE} is the store. To use it, set PAPERCLIP_API_URL and PAPERCLIP_COMPANY_ID.`,
    );
  const { unsent } = learnStats(workspace.snapshot);
  return {
    json: () => ({ ...result, unsent }),
    text: () => (result.failure ? [] : [`Sent ${count(result.sent)}, received ${count(result.received)}.`]),
    warnings: syncWarnings({ ...result, failure: undefined }),
    failure: result.failure ?? (unsent > 0 ? `${plural(unsent, 'learning')} could not be sent.` : undefined),
  };
}
