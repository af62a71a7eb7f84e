// Formats the flywheel's metrics for the screen and the command.

import { count, percent, sparkline } from '../../lib/text/words.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import type { Flywheel } from './metrics.ts';

export interface Figure {
  group: string;
  name: string;
  value: string;
  /** How long its bar is, from 0 to 1. A weekly figure has one for each week. */
  shares: readonly number[];
  meaning: string;
  items: readonly Knowledge[];
}

const MEANINGS: Record<string, string> = {
  pending: 'Entries that wait for a decision.',
  staged: 'Entries that wait for promotion.',
  live: 'Lessons that agents can be given.',
  cited: 'Live lessons that an agent has been given at some time.',
  constrained: 'Live lessons with an active constraint.',
  tier: 'Pending, staged and live items of this tier.',
  maturity: 'Live lessons by their record: one is provisional at first, and helpful feedback moves it up.',
  waiting: 'Pending and staged entries, by how long they have waited.',
  intake: 'Items by the week in which they came, over 12 weeks.',
  rejection: 'Items by the week in which they were rejected, over 12 weeks.',
  use: 'Citations of live lessons in each of 12 weeks.',
};

export function weeklyLine(counts: readonly number[]): string {
  const max = Math.max(1, ...counts);
  // Only a week with nothing gets the lowest bar.
  return `${sparkline(counts.map((number) => (number === 0 ? 0 : Math.max(1 / 8, number / max))))} ${count(counts.reduce((sum, number) => sum + number, 0)).padStart(3)}`;
}

/** The figures that have data behind them. */
export function figuresOf(wheel: Flywheel): Figure[] {
  const counted = (group: string, groups: Flywheel['funnel']) =>
    Object.entries(groups).map(([name, items]) => ({
      group,
      name,
      value: count(items.length),
      shares: [items.length / Math.max(1, ...Object.values(groups).map(({ length }) => length))],
      meaning: MEANINGS[group === 'funnel' ? name : group] ?? '',
      items,
    }));
  const surfaced = new Set<Knowledge>(wheel.surfaced);
  const live = wheel.funnel.live?.length || 1;
  const all: Figure[] = [
    ...counted('funnel', wheel.funnel),
    {
      group: 'use',
      name: 'given',
      value: percent(wheel.sigma),
      shares: [wheel.sigma],
      meaning: 'The share of live lessons that agents were given in the last 7 days.',
      items: wheel.surfaced,
    },
    {
      group: 'use',
      name: 'then used',
      value: percent(wheel.rho),
      shares: [wheel.rho],
      meaning: 'The share of those that were applied, or last called helpful, in that time.',
      items: wheel.used,
    },
    {
      group: 'use',
      name: 'weekly decay',
      value: percent(wheel.delta),
      shares: [wheel.delta],
      meaning:
        'The share of its utility that an unused lesson loses in a week. Use makes up for that when the share given, times the share then used, is more than this. These are the lessons that were not given.',
      items: (wheel.funnel.live ?? []).filter((lesson) => !surfaced.has(lesson)),
    },
    {
      group: 'use',
      name: 'most used',
      value: count(wheel.mostUsed.length),
      shares: [wheel.mostUsed.length / live],
      meaning: 'The lessons with the most citations.',
      items: wheel.mostUsed.map(({ lesson }) => lesson),
    },
    {
      group: 'use',
      name: 'never used',
      value: count(wheel.neverUsed.length),
      shares: [wheel.neverUsed.length / live],
      meaning: 'Live lessons that no agent has been given.',
      items: wheel.neverUsed,
    },
    ...Object.entries(wheel.weekly).map(([name, { counts, events }]) => ({
      group: 'weekly',
      name,
      value: count(counts.reduce((sum, number) => sum + number, 0)),
      shares: counts.map((number) => number / Math.max(1, ...counts)),
      meaning: MEANINGS[name] ?? '',
      items: events,
    })),
    ...counted('tier', wheel.tiers),
    ...counted('maturity', wheel.maturity),
    ...counted('waiting', wheel.backlog),
  ];
  const hasItems = ({ items }: Figure) => items.length > 0;
  return all.filter((figure) => {
    if (figure.group === 'use' || figure.name === 'cited') return wheel.status !== 'no data';
    return figure.group === 'weekly'
      ? hasItems(figure)
      : all.some((other) => other.group === figure.group && hasItems(other));
  });
}

export const funnelLine = ({ funnel, personal }: Flywheel): string =>
  Object.entries(funnel)
    .map(([name, items]) => `${count(items.length)} ${name}`)
    .join(' → ') +
  (personal > 0 ? ` (${count(personal)} that agents load without assay are not counted)` : '');
