import type { Document } from '../model/document.ts';
import type { Problem } from '../model/errors.ts';
import { OWN_STORE } from '../model/lesson.ts';
import type { Item } from '../model/snapshot.ts';
import { formatTime } from '../model/time.ts';
import { flagsOf, type Surroundings } from '../review/flags.ts';
import { shortId } from '../review/ids.ts';
import { needsPerson } from '../review/queue.ts';
import { visibleLine } from '../text/visible.ts';
import { count, plural, score } from '../text/words.ts';
import { type Context, loadAnalysis, surroundingsOf } from './context.ts';
import type { Report } from './output.ts';

export type Listed = Item | Document;

function reviewOf(item: Listed): string | null {
  if (item.kind !== 'entry') return item.kind === 'lesson' ? item.review : null;
  if (item.status === 'rejected') return 'rejected';
  return item.approved ? 'approved' : item.objectedAt === null ? 'unreviewed' : 'objected';
}

export function itemJson(item: Listed, surroundings: Surroundings) {
  const {
    type = item.kind === 'document' ? item.class : 'constraint',
    tier = null,
    score = null,
  } = item.kind === 'entry' || item.kind === 'lesson' ? item : {};
  return {
    id: item.id,
    title: item.title,
    status: item.status,
    tier,
    score,
    path: item.path,
    flags: flagsOf(item, surroundings).map(({ name }) => name),
    type,
    store: item.kind === 'lesson' ? item.store : OWN_STORE,
    review: reviewOf(item),
    needs_person: item.kind !== 'document' && needsPerson(item),
    date: item.date === null ? null : formatTime(item.date),
  };
}

export const problemJson = ({ path, message, fixable }: Problem) => ({ path, message, fixable });

/** Aligned columns. The last one is left as long as it is. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widest = (column: number) =>
    rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0);
  const widths = rows[0]?.map((_, column) => widest(column)) ?? [];
  return rows.map((row) =>
    visibleLine(
      row
        .flatMap((cell, column) =>
          widths[column] ? cell.padEnd(column < row.length - 1 ? (widths[column] ?? 0) : 0) : [],
        )
        .join('  '),
    ),
  );
}

function itemCells({
  id,
  status,
  tier,
  score: value,
  review,
  title,
  flags,
}: ReturnType<typeof itemJson>): string[] {
  // A person gets ids that leave room for titles; a script gets them whole.
  const shownId = process.stdout.isTTY
    ? shortId(id, Math.max(20, Math.floor(process.stdout.columns / 3)))
    : id;
  const state = review === 'unreviewed' || review === 'rejected' ? '' : (review ?? '');
  return [
    shownId,
    status,
    tier ?? '',
    value === null ? '' : score(value),
    state,
    [title, ...flags.map((flag) => `[${flag}]`)].join(' '),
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

/** Plain listings show what each item tells by itself. JSON, and a filter by flag, need the facts across items too. */
export async function listing(
  context: Context,
  found: readonly Listed[],
  { limit, flag }: ListingOptions,
  whenEmpty: string,
): Promise<Report> {
  const { workspace, options } = context;
  const surroundings = surroundingsOf(context, options.json || flag ? await loadAnalysis(context) : null);
  const items = flag
    ? found.filter((item) => flagsOf(item, surroundings).some(({ name }) => name === flag))
    : found;
  const shown = items.slice(0, limit).map((item) => itemJson(item, surroundings));
  const problems = workspace.problems();
  const cut =
    shown.length < items.length ? [`Showing ${count(shown.length)} of ${count(items.length)}.`] : [];
  return {
    json: () => ({ items: shown, total: items.length, problems: problems.map(problemJson) }),
    text: () =>
      items.length === 0
        ? [
            visibleLine(
              found.length > 0
                ? `None is flagged ${flag}.`
                : problems.length > 0
                  ? 'Nothing to list among the files that could be read.'
                  : whenEmpty,
            ),
          ]
        : table(shown.map(itemCells)),
    warnings: [...cut, ...problemWarnings(problems)],
  };
}

/** A listing of anything but items, with the problems met on the way. */
export function plainListing(
  { workspace }: Context,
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
