import { Refusal, retrying } from '../../lib/base/errors.ts';
import { formatTime } from '../../lib/base/time.ts';
import { parseJsonObject } from '../../lib/formats/json.ts';
import { count, excerpt, joinParts, plural } from '../../lib/text/words.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { LEARN_FILE, outboxPath } from '../../model/paths.ts';
import type { Change } from '../../operations/change.ts';
import { exportLearnings } from '../../operations/context/exports.ts';
import {
  confirmRecord,
  findRecord,
  observe,
  prunableRecords,
  pruneRecords,
  recordsBy,
  recordsMatching,
} from '../../operations/learn/records.ts';
import { syncLearn, syncWarnings } from '../../operations/learn/sync.ts';
import { isPrunedByDefault } from '../../rules/learn/prunable.ts';
import {
  disputedBy,
  isUnsent,
  learnLessons,
  learnStats,
  type Observation,
} from '../../rules/learn/records.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { learnIdOf, recordOf } from '../../stores/learn/store.ts';
import { readInput } from '../../workspace/system/input.ts';
import { commitAndReport, noChangeReport } from '../shared/changes.ts';
import type { Invocation } from '../shared/invocation.ts';
import { listReport, table, tallyLines } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

async function loadRecords(invocation: Invocation): Promise<void> {
  const { workspace } = invocation;
  await invocation.read();
  await workspace.refresh([LEARN_FILE, outboxPath(workspace.stateFolder)]);
}

/** Loads the learn records and syncs them with Paperclip. Refuses an unreadable file, which would look empty. */
async function loadReadable(invocation: Invocation): Promise<Snapshot> {
  await loadRecords(invocation);
  await invocation.sync();
  const { snapshot } = invocation;
  const [fault] = snapshot.faults.get(LEARN_FILE) ?? [];
  if (fault && learnLessons(snapshot).length === 0)
    throw new Refusal(`${LEARN_FILE} ${fault} Nothing was changed.`);
  return snapshot;
}

function recordJson(snapshot: Snapshot, lesson: Lesson) {
  const { first_seen, last_confirmed, contradicts, run_id, last_run, ...fields } = recordOf(lesson);
  return {
    ...parseJsonObject(lesson.file.text),
    review: lesson.review,
    ...fields,
    first_seen: first_seen && formatTime(first_seen),
    last_confirmed: last_confirmed && formatTime(last_confirmed),
    paperclip_document_id: fields.paperclip_document_id || null,
    unsent: isUnsent(snapshot, lesson),
  };
}

function listOf(invocation: Invocation, lessons: readonly Lesson[], whenEmpty: string): Report {
  const { snapshot } = invocation;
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
  const items = lessons.map((lesson) => recordJson(snapshot, lesson));
  return listReport(invocation, { items }, table(rows), whenEmpty);
}

export async function listRecords(
  invocation: Invocation,
  { agent, type, limit }: { agent?: string; type?: string; limit?: number },
): Promise<Report> {
  const lessons = recordsBy(await loadReadable(invocation), { agent, type });
  return listOf(invocation, lessons.slice(0, limit), 'No learnings. `assay learn add` records one.');
}

export async function searchRecords(
  invocation: Invocation,
  words: string[],
  { agent, limit }: { agent?: string; limit?: number },
): Promise<Report> {
  const query = words.join(' ');
  await loadReadable(invocation);
  const found = recordsMatching(invocation, query, agent);
  return listOf(invocation, found.slice(0, limit), `No learning matches "${query}".`);
}

function changeRecord(invocation: Invocation, operation: (snapshot: Snapshot) => Change): Promise<Report> {
  return retrying(async () => {
    const change = operation(await loadReadable(invocation));
    const report = await commitAndReport(invocation, change);
    const { snapshot } = invocation;
    const changedId = learnIdOf(change.plan.subjects[0]?.id ?? '');
    const lesson = learnLessons(snapshot).find(({ id }) => id === changedId);
    return {
      ...report,
      json: () => ({ ...report.json(), record: lesson ? recordJson(snapshot, lesson) : null }),
    };
  });
}

export async function addRecord(
  invocation: Invocation,
  words: string[],
  options: Omit<Observation, 'insight'>,
): Promise<Report> {
  const insight = words.join(' ') === '-' ? await readInput('-') : words.join(' ');
  return changeRecord(invocation, () => observe(invocation, { ...options, insight }));
}

export const confirm = (invocation: Invocation, name: string): Promise<Report> =>
  changeRecord(invocation, (snapshot) => confirmRecord(invocation, findRecord(snapshot, name)));

export async function prune(
  invocation: Invocation,
  names: string[],
  { delete: deletes }: { delete?: boolean },
): Promise<Report> {
  await loadReadable(invocation);
  const flagged = await prunableRecords(invocation);
  const { snapshot } = invocation;
  const named = [...new Set(names.map((name) => findRecord(snapshot, name)))].map(
    (lesson) => flagged.find((item) => item.lesson === lesson) ?? { lesson, reasons: ['pruned by name'] },
  );
  const chosen = !deletes ? [] : names.length > 0 ? named : flagged.filter(isPrunedByDefault);
  const outcome =
    chosen.length > 0 ? await commitAndReport(invocation, pruneRecords(invocation, chosen)) : null;
  const shown = (names.length > 0 ? named : flagged).map((item) => ({
    ...recordJson(snapshot, item.lesson),
    reasons: item.reasons,
    deleted: chosen.some((other) => other === item) && !invocation.options.dryRun,
  }));
  const whyLeft = deletes
    ? 'VERIFIED and conflicting records were left. Name one to delete it.'
    : 'Nothing was deleted. --delete does that.';
  return {
    json: () => ({ ...outcome?.json(), items: shown }),
    text: () => [
      ...table(
        shown.map(({ id, confidence, key, reasons }) => [id, confidence, `${key}: ${reasons.join('; ')}`]),
      ),
      ...(outcome?.text() ?? []),
      ...(shown.length === 0 ? ['Nothing to prune.'] : []),
      ...(shown.length > chosen.length ? [whyLeft] : []),
    ],
    warnings: outcome?.warnings,
  };
}

export async function exportRecords(
  invocation: Invocation,
  options: Parameters<typeof exportLearnings>[1],
): Promise<Report> {
  await loadReadable(invocation);
  return commitAndReport(invocation, await exportLearnings(invocation, options));
}

export async function stats(invocation: Invocation): Promise<Report> {
  const counts = learnStats(await loadReadable(invocation));
  const { total, unsent, ...groups } = counts;
  const heading = `${plural(total, 'learning')}${unsent > 0 ? `, ${unsent} unsent` : ''}`;
  const lines = total + unsent === 0 ? [] : [heading, ...tallyLines(groups)];
  return listReport(invocation, counts, lines, 'No learnings.');
}

export async function syncNow(invocation: Invocation): Promise<Report> {
  const { workspace, actor, options } = invocation;
  await loadRecords(invocation);
  if (options.dryRun)
    return noChangeReport(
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
