// What is left to review, and what this session has decided.

import { groupsOf } from '../../lib/base/groups.ts';
import { memoize, memoizeWithArgs } from '../../lib/base/memo.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { type DecisionTotals, sumTotals } from '../../rules/details/outcome.ts';
import { groupNameOf } from '../../rules/lists/grouping.ts';
import { isUnreviewed } from '../../rules/lists/priority.ts';
import { proposalsByStatus } from '../../rules/proposals/targets.ts';
import type { Item } from '../../snapshot/snapshot.ts';
import type { State } from '../state/state.ts';
import { tabOf } from './selectors.ts';

const totalsInForce = memoizeWithArgs(
  (totals: State['decisionTotals'], { decisions }: State['history']): DecisionTotals => {
    const undone = new Set(decisions.flatMap(({ id, undone }) => (undone ? id : [])));
    return sumTotals([...totals].flatMap(([id, outcome]) => (undone.has(id) ? [] : outcome)));
  },
);

/** The totals of this session's decisions, without the undone ones. */
export const sessionTotalsOf = ({ decisionTotals, history }: State): DecisionTotals =>
  totalsInForce(decisionTotals, history);

export const unreviewedAmong = memoize((items: readonly Item[]): number => items.filter(isUnreviewed).length);

const lessonsByGroup = memoize((lessons: readonly Lesson[]) => groupsOf(lessons, groupNameOf));

export const unreviewedInGroup = ({ snapshot }: State, name: string): number =>
  unreviewedAmong(lessonsByGroup(snapshot.lessons).get(name) ?? []);

/** How much of the screen's list awaits a person. Null where nothing is reviewed. */
export function leftToReview(state: State): number | null {
  const { screen, snapshot } = state;
  const { id } = tabOf(state);
  if (id === 'pool/proposals') return proposalsByStatus(snapshot).waiting.length;
  if (id === 'pool/suggestions' || id === 'constraints/suggested') return null;
  if (screen === 'pool') return unreviewedAmong(snapshot.entries);
  if (screen === 'constraints') return unreviewedAmong(snapshot.constraints);
  return screen === 'library' ? unreviewedAmong(snapshot.lessons) : null;
}
