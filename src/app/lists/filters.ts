import { includesAll } from '../../lib/base/groups.ts';
import { forEach, type Job } from '../../lib/base/job.ts';
import { memoizeLast } from '../../lib/base/memo.ts';
import { HOUR } from '../../lib/base/time.ts';
import { TIERS } from '../../model/vocabulary.ts';
import { actionableAlertsOf } from '../../rules/alerts/alerts.ts';
import { ALERT_KINDS } from '../../rules/alerts/all.ts';
import type { ReviewContext } from '../../rules/alerts/kind.ts';
import { isOffered } from '../../rules/constraints/drafts.ts';
import { overdueBy } from '../../rules/constraints/lifecycle.ts';
import { detectorFaults } from '../../rules/detectors/detector.ts';
import { isUnsent } from '../../rules/learn/records.ts';
import { needsPerson } from '../../rules/lists/priority.ts';
import { alertsOfProposal, statusOf } from '../../rules/proposals/targets.ts';
import { promotionTime } from '../../rules/review/promotion-time.ts';
import { isPinned } from '../../snapshot/marks.ts';
import { type Item, isKnowledge } from '../../snapshot/snapshot.ts';
import { hasTellingTier, storeOf } from '../../stores/lookup.ts';
import type { FilterId, RowState } from '../state/ids.ts';
import { isItem, type Row } from '../state/rows.ts';
import type { State } from '../state/state.ts';

/** Whether the item was not there on the last visit. */
export const isNew = (row: Row, seen: State['seen']): boolean => isItem(row) && !seen.has(row.id);

type FilterContext = ReviewContext & Pick<State, 'seen'>;
type Candidates = (FilterId | false | null | undefined)[];

function filtersOfItem(item: Item, context: FilterContext): Candidates {
  const { snapshot, seen, now } = context;
  const common: Candidates = [
    needsPerson(item) && 'is:needs-person',
    isNew(item, seen) && 'is:new',
    ...actionableAlertsOf(item, context).map(({ name }): FilterId => `alert:${name}`),
  ];
  if (item.kind === 'constraint')
    return [
      ...common,
      overdueBy(snapshot, item, now) !== null && 'is:overdue',
      detectorFaults(item).length > 0 && 'is:invalid',
      item.detector && `kind:${item.detector.kind}`,
    ];
  common.push(hasTellingTier(item) && item.tier && `tier:${item.tier}`, `type:${item.type}`);
  if (item.kind === 'entry')
    return [
      ...common,
      isOffered(item, snapshot) && 'is:offered',
      !item.approved && promotionTime(item, context) !== null && 'is:goes-live',
      item.approved && 'is:approved',
      item.objectedAt !== null && 'is:objected',
    ];
  const note = storeOf(item).remark?.(item, snapshot);
  return [
    ...common,
    `store:${item.store}`,
    item.part && `file:${item.path}`,
    item.review !== 'unreviewed' && `is:${item.review}`,
    note ? `note:${note}` : null,
    isUnsent(snapshot, item) && 'is:unsent',
    isPinned(snapshot, item) && 'is:pinned',
  ];
}

/** The ids of all filters that a row passes. */
export function filtersMatching(row: Row, context: FilterContext): FilterId[] {
  if (isItem(row)) return filtersOfItem(row, context).filter((id) => typeof id === 'string');
  switch (row.kind) {
    case 'problem':
      return row.fixable ? ['is:fixable'] : [];
    case 'document':
      return [`class:${row.class}`];
    case 'decision':
      return [row.undone ? 'is:undone' : 'is:standing', `action:${row.action}`, `by:${row.reviewer}`];
    case 'suggestion':
      return [`type:${row.type}`];
    case 'proposal':
      return [
        `note:${statusOf(context.snapshot, row)}`,
        `to:${row.change}`,
        `by:${row.by}`,
        ...alertsOfProposal(row).map(({ name }): FilterId => `alert:${name}`),
      ];
    default:
      return [];
  }
}

const STATE_LABELS: Record<string, string> = {
  'needs-person': 'not reviewed',
  objected: 'held back',
  'goes-live': 'goes live',
  offered: 'reads like a rule',
  changed: 'changed since kept',
  overdue: 'review due',
} satisfies Partial<Record<RowState, string>>;

export function filterLabel(id: FilterId): string {
  const [facet = '', value = ''] = id.split(/:(.*)/s);
  if (facet === 'is') return STATE_LABELS[value] ?? value;
  return ['alert', 'tier', 'note'].includes(facet) ? value : `${facet} ${value}`;
}

/** Caches filter results by item until a shared input changes, since a decision changes only a row or two. */
const cacheFor = memoizeLast((..._dependencies: unknown[]) => new WeakMap<Row, boolean>());

/** Returns a test of whether a row has all of these filters. */
export function filterTest(filter: readonly FilterId[], context: FilterContext): (row: Row) => boolean {
  const { config, citations, constraints, findings, containers, outbox, marks } = context.snapshot;
  const inputs = [context.analysis, config, citations, constraints, findings, containers, outbox, marks];
  const cache = cacheFor(filter, Math.floor(context.now / HOUR), ...inputs);
  return (row) => {
    const ids = cache.has(row) ? [] : filtersMatching(row, context);
    const passes = cache.get(row) ?? includesAll(ids, filter);
    if (isKnowledge(row)) cache.set(row, passes);
    return passes;
  };
}

const FIRST_IN_MENU: readonly FilterId[] = [
  'is:needs-person',
  'is:new',
  ...ALERT_KINDS.map(({ name }): FilterId => `alert:${name}`),
  ...TIERS.map((tier): FilterId => `tier:${tier}`),
];

const rankOf = (id: FilterId) =>
  FIRST_IN_MENU.includes(id)
    ? FIRST_IN_MENU.indexOf(id)
    : FIRST_IN_MENU.length + Number(!id.startsWith('is:'));

/** Counts the rows that pass each filter, in menu order. */
export function* filterCounts(
  rows: readonly Row[],
  context: FilterContext,
): Job<[id: FilterId, count: number][]> {
  const counts = new Map<FilterId, number>();
  yield* forEach('Counting', rows, (row) => {
    for (const id of filtersMatching(row, context)) counts.set(id, (counts.get(id) ?? 0) + 1);
  });
  return [...counts].sort(([a], [b]) => rankOf(a) - rankOf(b) || (filterLabel(a) < filterLabel(b) ? -1 : 1));
}
