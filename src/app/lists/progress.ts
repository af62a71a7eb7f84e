// Review progress. Items that left a list in this session still count, so a rejection is progress.

import { groupsOf } from '../../lib/base/groups.ts';
import { memoize, memoizeWithArgs } from '../../lib/base/memo.ts';
import { count } from '../../lib/text/words.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { type DecisionTotals, sumOf } from '../../rules/details/outcome.ts';
import { groupNameOf } from '../../rules/lists/grouping.ts';
import { isUnreviewed } from '../../rules/lists/priority.ts';
import { proposalsByStatus } from '../../rules/proposals/targets.ts';
import type { Item } from '../../snapshot/snapshot.ts';
import type { ScreenId } from '../state/ids.ts';
import type { State } from '../state/state.ts';
import { tabOf } from './selectors.ts';

export interface Tally {
  reviewed: number;
  total: number;
}

const sumTotals = memoizeWithArgs(
  (totals: State['decisionTotals'], { decisions }: State['history']): DecisionTotals => {
    const undone = new Set(decisions.flatMap(({ id, undone }) => (undone ? id : [])));
    return sumOf([...totals].flatMap(([id, outcome]) => (undone.has(id) ? [] : outcome)));
  },
);

/** The totals of this session's decisions, without the undone ones. */
export const sessionTotalsOf = ({ decisionTotals, history }: State): DecisionTotals =>
  sumTotals(decisionTotals, history);

const tallyItems = memoize((items: readonly Item[]): Tally => {
  const tally = { reviewed: 0, total: 0 };
  for (const item of items) {
    if (item.status === 'rejected') continue;
    tally.total++;
    if (!isUnreviewed(item)) tally.reviewed++;
  }
  return tally;
});

const lessonsByGroup = memoize((lessons: readonly Lesson[]) => groupsOf(lessons, groupNameOf));

const withGone = ({ reviewed, total }: Tally, gone = 0): Tally => ({
  reviewed: reviewed + Math.max(0, gone),
  total: total + Math.max(0, gone),
});

export const groupTallyOf = (state: State, name: string): Tally =>
  withGone(
    tallyItems(lessonsByGroup(state.snapshot.lessons).get(name) ?? []),
    sessionTotalsOf(state).leftLibrary.get(name),
  );

/** Null for a screen on which nothing is reviewed. */
export function tallyOf(state: State, screen: ScreenId = state.screen): Tally | null {
  const { entries, lessons, constraints } = state.snapshot;
  const { leftPool, leftLibrary, counts } = sessionTotalsOf(state);
  if (screen === state.screen && tabOf(state).id === 'pool/proposals')
    return withGone(
      { reviewed: 0, total: proposalsByStatus(state.snapshot).waiting.length },
      (counts.get('accepted') ?? 0) + (counts.get('declined') ?? 0),
    );
  if (screen === state.screen && tabOf(state).id === 'pool/suggestions') return null;
  if (screen === 'pool') return withGone(tallyItems(entries), leftPool);
  if (screen === 'constraints') return tallyItems(constraints);
  if (screen !== 'library') return null;
  const gone = [...leftLibrary.values()].reduce((sum, number) => sum + number, 0);
  return withGone(tallyItems(lessons), gone);
}

export const isComplete = (tally: Tally | null): boolean =>
  tally !== null && tally.total > 0 && tally.reviewed === tally.total;

export const describeTally = ({ reviewed, total }: Tally): string =>
  `${count(reviewed)} of ${count(total)} reviewed`;
