import type { Problem } from '../../lib/base/errors.ts';
import { formatTime } from '../../lib/base/time.ts';
import { visibleLine } from '../../lib/text/safe-text.ts';
import { count, plural, score } from '../../lib/text/words.ts';
import { dateOf } from '../../model/grounding/codebase.ts';
import type { Document } from '../../model/lessons/document.ts';
import { shortId } from '../../model/lessons/ids.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { alertsOf } from '../../rules/alerts/alerts.ts';
import type { ReviewContext } from '../../rules/alerts/kind.ts';
import { replayOfRule } from '../../rules/constraints/breaks.ts';
import { recordOf } from '../../rules/conversations/records.ts';
import { tokensOfLesson } from '../../rules/details/facts.ts';
import { trackRecordOf } from '../../rules/detectors/stops.ts';
import { needsPerson } from '../../rules/lists/priority.ts';
import { isDocumentKept } from '../../rules/review/document-review.ts';
import { preferencesOf, rejectionRisk } from '../../rules/scoring/preferences.ts';
import { latestIn } from '../../snapshot/indexes.ts';
import { isPinned } from '../../snapshot/marks.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { type Item, isKnowledge } from '../../snapshot/snapshot.ts';
import { AGENTS_STORE } from '../../stores/agents/lesson-files.ts';
import type { Invocation } from './invocation.ts';
import type { Report } from './output.ts';

export type Listed = Item | Document;

function reviewOf(item: Listed, { snapshot }: ReviewContext): string | null {
  if (item.kind === 'document') return isDocumentKept(snapshot, item) ? 'kept' : 'unreviewed';
  if (item.kind !== 'entry') return item.kind === 'lesson' ? item.review : null;
  if (item.status === 'rejected') return 'rejected';
  return item.approved ? 'approved' : item.objectedAt === null ? 'unreviewed' : 'objected';
}

const gradeIn = (item: Listed) => (isKnowledge(item) ? item : { tier: null, score: null });

const stopsJson = ({ last, ...counts }: ReturnType<typeof trackRecordOf>) => ({
  ...counts,
  last: last === null ? null : formatTime(last),
});

function recordJson(snapshot: Snapshot, lesson: Lesson) {
  const [record, replay] = [recordOf(snapshot, lesson), replayOfRule(snapshot, lesson)];
  if (!record && !replay) return null;
  const { failed = 0, used = null } = record ?? {};
  return {
    conversations: replay?.conversations ?? record?.among.length,
    broken: replay?.breaks.length ?? null,
    failed,
    used,
  };
}

export function itemJson(item: Listed, context: ReviewContext) {
  const { snapshot } = context;
  const { tier, score } = gradeIn(item);
  const date = dateOf(item);
  return {
    id: item.id,
    title: item.title,
    status: item.status,
    tier,
    score,
    path: (item.kind === 'entry' && item.batch) || item.path,
    flags: alertsOf(item, context).map(({ name }) => name),
    type: isKnowledge(item) ? item.type : item.kind === 'document' ? item.class : 'constraint',
    store: item.kind === 'lesson' ? item.store : AGENTS_STORE,
    review: reviewOf(item, context),
    needs_person: item.kind !== 'document' && needsPerson(item),
    date: date === null ? null : formatTime(date),
    ...(item.kind === 'constraint' && { stops: stopsJson(trackRecordOf(snapshot, item)) }),
    ...(isKnowledge(item) && {
      junk: Math.round(1000 * rejectionRisk(item, preferencesOf(snapshot))) / 1000,
    }),
    ...(item.kind === 'lesson' && {
      line: item.lines?.[0] ?? null,
      end_line: item.lines?.[1] ?? null,
      scope: item.scope,
      pinned: isPinned(snapshot, item),
      headings: item.headings ?? [],
      tokens: tokensOfLesson(item),
      loaded: item.loading?.labels ?? [],
      record: recordJson(snapshot, item),
      ...(item.skill && {
        files: item.skill.files,
        mirrors: item.skill.mirrors,
        links: item.skill.links,
        installed_from: item.skill.source ?? null,
      }),
    }),
  };
}

export const problemJson = ({ path, message, fixable }: Problem) => ({ path, message, fixable });

/** Formats rows as aligned columns. Empty columns are dropped, and the last is not padded. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
  );
  const columns = [...widths.keys()].filter((column) => widths[column]);
  widths[widths.length - 1] = 0;
  return rows.map((row) =>
    visibleLine(columns.map((column) => row[column]?.padEnd(widths[column] ?? 0)).join('  ')),
  );
}

function itemCells(item: Listed, context: ReviewContext): string[] {
  const { id, status, title } = item;
  const { tier, score: value } = gradeIn(item);
  const review = reviewOf(item, context);
  return [
    // Ids are shortened on a terminal, to leave room for titles.
    process.stdout.isTTY ? shortId(id, Math.max(20, Math.floor(process.stdout.columns / 3))) : id,
    status,
    tier ?? '',
    value === null ? '' : score(value),
    review === 'unreviewed' || review === 'rejected' ? '' : (review ?? ''),
    alertsOf(item, context).reduce((text, { name }) => `${text} [${name}]`, title),
  ];
}

export interface ListingOptions {
  limit?: number;
  flag?: string;
}

export function problemWarnings(problems: readonly Problem[]): string[] {
  const first = problems.slice(0, 5).map(({ path, message }) => `${path} ${message}`);
  return problems.length > 5
    ? [...first, `${plural(problems.length - 5, 'more problem')}; \`assay doctor\` lists them.`]
    : first;
}

/** Lists items. Only JSON and --flag load what it takes to find alerts across items. */
export async function itemReport(
  invocation: Invocation,
  matches: readonly Listed[],
  { limit, flag }: ListingOptions,
  whenEmpty: string,
): Promise<Report> {
  const { workspace, options } = invocation;
  const isFull = options.json || flag;
  if (isFull) {
    await invocation.read('pool', 'library');
    await invocation.readConversations();
    await invocation.checkAgainstCode({ isThorough: true });
  }
  const context = invocation.reviewContext(isFull ? await invocation.analyze() : null);
  const checked = isFull ? matches.map((item) => latestIn(invocation.snapshot, item)) : matches;
  const items = flag
    ? checked.filter((item) => alertsOf(item, context).some(({ name }) => name === flag))
    : checked;
  const shown = items.slice(0, limit);
  const problems = workspace.problems();
  const hidden = items.length - shown.length;
  const cutWarning = `Showing ${count(shown.length)} of ${count(items.length)}. Raise --limit to see the other ${count(hidden)}.`;
  return {
    json: () => ({
      items: shown.map((item) => itemJson(item, context)),
      total: items.length,
      problems: problems.map(problemJson),
    }),
    text() {
      if (items.length > 0) return table(shown.map((item) => itemCells(item, context)));
      if (matches.length > 0) return [visibleLine(`None is flagged ${flag}.`)];
      if (problems.length > 0) return ['Nothing to list among the files that could be read.'];
      return [visibleLine(whenEmpty)];
    },
    warnings: [...(hidden > 0 ? [cutWarning] : []), ...problemWarnings(problems)],
  };
}

/** Lists anything other than items, with the workspace's problems. */
export function listReport(
  { workspace }: Invocation,
  json: object,
  lines: string[],
  whenEmpty: string,
): Report {
  const problems = workspace.problems();
  return {
    json: () => ({ ...json, problems: problems.map(problemJson) }),
    text: () => (lines.length > 0 ? lines : [whenEmpty]),
    warnings: problemWarnings(problems),
  };
}

/** One line for each group of counts. */
export const tallyLines = (groups: Record<string, object>): string[] =>
  table(
    Object.entries(groups).map(([name, group]) => [
      name.replaceAll('_', ' '),
      Object.entries(group)
        .map(([what, number]) => `${count(number)} ${what.replace('_', ' ')}`)
        .join(', '),
    ]),
  );
