// The rules by which a sweep rejects items. Each returns its reason with figures.

import { memoize } from '../../lib/base/memo.ts';
import { formatDay } from '../../lib/base/time.ts';
import { toList } from '../../lib/formats/lenient-fields.ts';
import { plural, score } from '../../lib/text/words.ts';
import { withinAgentsFolder } from '../../model/paths.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { isServedByUs } from '../../stores/lookup.ts';
import { type Use, useOf, WEEK } from './use.ts';

/** If several apply, the last one wins. */
export const SWEEP_CODES = [
  'low_score',
  'stale_decay',
  'negative_feedback',
  'superseded',
  'expired',
  'anti_pattern',
] as const;
type SweepCode = (typeof SWEEP_CODES)[number];

/** How many successors a reason names. */
const MAX_CHAIN = 3;

interface RuleInput {
  item: Knowledge;
  use: Use;
  snapshot: Snapshot;
  now: number;
  /** The utility under which an item is weak. */
  threshold: number;
}

function decay({ use, snapshot, now, threshold }: RuleInput): string | null {
  const quietFrom = now - snapshot.config.reject.quiet_weeks * WEEK;
  if (use.utilityNow >= threshold || use.lastUse === null || (use.lastCited ?? 0) > quietFrom) return null;
  if (now - use.lastUse < WEEK) return `utility ${score(use.utilityNow)} is under ${score(threshold)}`;
  const weeks = plural(Math.floor((now - use.lastUse) / WEEK), 'week');
  return `utility ${score(use.utility)} has decayed to ${score(use.utilityNow)} in ${weeks} without use, under ${score(threshold)}`;
}

/** A lack of citations is evidence only for the time in which both the item and the citation log existed. */
const isOldEnough = ({ use, snapshot, now }: RuleInput): boolean =>
  [use.since, snapshot.citations.since].every(
    (time) => time !== null && time <= now - snapshot.config.reject.quiet_weeks * WEEK,
  );

const expiry = ({ use, now }: RuleInput) =>
  use.expiry !== null && use.expiry <= now ? `valid until ${formatDay(use.expiry - 1)}` : null;

const byName = memoize(({ entries, lessons }: Snapshot) => {
  const names = new Map<string, Knowledge>();
  for (const item of [...entries, ...lessons])
    for (const name of [...item.aliases, withinAgentsFolder(item.path), item.id]) names.set(name, item);
  return names;
});

function succession({ item, use, snapshot, now }: RuleInput): string | null {
  const chain: string[] = [];
  for (let next = use.supersededBy; next !== '' && !chain.includes(next); ) {
    const successor = byName(snapshot).get(withinAgentsFolder(next));
    chain.push(successor ? next : `${next} (which is not in this store)`);
    // Items that supersede each other in a circle are all kept, or none would be left.
    if (successor?.id === item.id) return null;
    next = successor ? useOf(successor, snapshot, now).supersededBy : '';
  }
  return chain.length > 0 ? `by ${chain.slice(0, MAX_CHAIN).join(', then by ')}` : null;
}

const RULES: Record<SweepCode, (input: RuleInput) => string | null> = {
  low_score({ item, snapshot: { config } }) {
    if (item.kind !== 'entry' || item.approved || item.broughtInAt !== null || item.score === null)
      return null;
    const { bronze } = config.tiers;
    return item.score < bronze ? `scored ${score(item.score)}, under ${score(bronze)}` : null;
  },
  stale_decay(input) {
    const { item, snapshot, now } = input;
    const { quiet_weeks: weeks } = snapshot.config.reject;
    const isApprovedOrRecentlyKept =
      item.kind === 'entry'
        ? item.approved
        : item.review === 'kept' && (item.mark?.reviewed_at ?? 0) > now - weeks * WEEK;
    const reason = isOldEnough(input) && !isApprovedOrRecentlyKept && decay(input);
    return reason ? `${reason}; not cited in ${plural(weeks, 'week')}` : null;
  },
  negative_feedback: ({ use, snapshot, threshold }) =>
    !use.isOverruled && use.utility < threshold && use.events >= snapshot.config.reject.feedback_events
      ? `utility ${score(use.utility)} after ${plural(use.events, 'feedback event')}, under ${score(threshold)}`
      : null,
  superseded: succession,
  expired: expiry,
  anti_pattern: ({ use, snapshot }) =>
    use.maturity === 'anti-pattern' && use.harmful >= snapshot.config.feedback.anti_pattern_events
      ? `an anti-pattern, found harmful ${plural(use.harmful, 'time')}`
      : null,
};

const ruleInput = (
  item: Knowledge,
  snapshot: Snapshot,
  now: number,
  threshold = snapshot.config.feedback.low_utility,
): RuleInput => ({ item, use: useOf(item, snapshot, now), snapshot, now, threshold });

/** Returns the evidence for the `stale` alert, which needs less than a rejection does. */
export function staleness(item: Knowledge, snapshot: Snapshot, now: number): string | null {
  if (item.kind === 'lesson' && !isServedByUs(item)) return null;
  const input = ruleInput(item, snapshot, now);
  return expiry(input) ?? (isOldEnough(input) ? decay(input) : null);
}

/** Spared items are remembered by entry id or by Library path. */
export const sparedKeyOf = (item: Knowledge): string =>
  item.kind === 'entry' ? item.id : withinAgentsFolder(item.path);

export const sparedCodesOf = ({ marks }: Snapshot, key: string): string[] =>
  Object.hasOwn(marks.spared, key) ? toList((marks.spared[key] as { causes?: unknown } | null)?.causes) : [];

export interface SweepOptions {
  onlyStale?: boolean;
  threshold?: number;
}

/** Returns the causes to sweep the item, except those a person spared or restored it from. The last wins. */
export function causesFor(
  item: Knowledge,
  snapshot: Snapshot,
  now: number,
  { onlyStale, threshold }: SweepOptions = {},
): { code: SweepCode; detail: string }[] {
  const input = ruleInput(item, snapshot, now, threshold);
  const spared = sparedCodesOf(snapshot, sparedKeyOf(item));
  return SWEEP_CODES.flatMap((code) => {
    const detail = (onlyStale && code !== 'stale_decay') || spared.includes(code) ? null : RULES[code](input);
    return detail ? { code, detail } : [];
  });
}
