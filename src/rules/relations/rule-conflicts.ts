// Rules that contradict each other. It takes the same words, so most real conflicts are left to a reader.

import { groupsOf, haveSameMembers } from '../../lib/base/groups.ts';
import { memoize } from '../../lib/base/memo.ts';
import { isRule, type Lesson } from '../../model/lessons/lesson.ts';
import { defiedBansAmong, isNever } from './bans.ts';
import { type Claim, type Disagreement, describeDisagreement, disagreementOf, isNegated } from './claims.ts';
import { differInConditions, differingHeadings, hasCondition, ownHeadings, setsScope } from './scopes.ts';
import { type Stance, type Statement, statementsOf } from './stances.ts';

/** Whether a list's lead-in changes what its items say, as "In tests:" and "Do not:" do and "Follow these:" does not. */
const limitsItems = (leadIn: string): boolean =>
  hasCondition(leadIn) || setsScope(leadIn) || isNegated(leadIn);

const hasOwnScope = (one: Statement, other: Statement): boolean =>
  ownHeadings(one.headings, other.headings).some(setsScope);

/** Whether a statement stands under a heading that makes it a special case. A general "Never" allows none, and nor does a general "Always" allow a "Never". */
function mayOverride(one: Statement, other: Statement): boolean {
  const isAbsolute = isNever(other) || (isNever(one) && /^\W*always\b/i.test(other.claim.text));
  return hasOwnScope(one, other) && (!isAbsolute || hasOwnScope(other, one));
}

/** A rule for one folder, glob or kind of work may override the general one on purpose. */
function shareScope(a: Statement, b: Statement): boolean {
  const [ours, theirs] = [a.item.loading, b.item.loading];
  return (
    ours?.folder === theirs?.folder &&
    ours?.globs === theirs?.globs &&
    !differInConditions(a.item, b.item) &&
    !mayOverride(a, b) &&
    !mayOverride(b, a)
  );
}

function shareLeadIn(a: Statement, b: Statement): boolean {
  return (
    a.item.context?.leadIn === b.item.context?.leadIn ||
    (a.isGeneral && b.isGeneral) ||
    ![a, b].some(({ item }) => limitsItems(item.context?.leadInText ?? ''))
  );
}

/** Whether two values are given for one thing, and are not two of a kind. */
function areForOneThing(a: Statement, b: Statement): boolean {
  const both = (test: (statement: Statement) => unknown) => [a, b].every(test);
  if (
    differingHeadings(a.headings, b.headings).length > 0 ||
    a.item.context?.leadIn !== b.item.context?.leadIn
  )
    return both(({ isSentence, item }) => isSentence && !item.context?.isStep);
  // Neighbours often list several of a kind, as "Python 3.9" and "Python 3.10" do.
  const setsValue = ({ claim: { choice, values, text }, subject }: Stance) =>
    choice || (values.length > 0 && (subject.length > 1 || text.includes(':')));
  return (
    a.item.path !== b.item.path ||
    both((each) => each.isGeneral || (!each.item.context?.isStep && setsValue(each)))
  );
}

/** How two statements with one key disagree, if they do. */
function disagreement(a: Stance, b: Stance): Disagreement | null {
  const differing = a.rivals.filter((values, family) => values !== b.rivals[family]);
  const haveSameSubject = haveSameMembers(a.subject, b.subject);
  if (differing.length > 0) {
    // "4 spaces" against "tabs" has a number on one side only. Two numbers may each belong to their own rival.
    const numbers = new Set([a, b].flatMap(({ claim }) => claim.values.join() || []));
    const isOnlyDifference = differing.length === 1 && haveSameSubject && numbers.size < 2;
    return isOnlyDifference && a.claim.isPositive && b.claim.isPositive ? 'a different value' : null;
  }
  // Two tools that are no known rivals may well both be used.
  if (!haveSameSubject && !(a.isGeneral && b.isGeneral)) return null;
  const withRivals = ({ claim, subject, rivals }: Stance): Claim => ({
    ...claim,
    subject: [...subject, ...rivals.filter(Boolean)],
  });
  const how = disagreementOf(withRivals(a), withRivals(b), true);
  return how === 'opposite advice' && !haveSameMembers(a.code, b.code) ? null : how;
}

export interface RuleConflict {
  sides: [Statement, Statement];
  reason: string;
}

/** More statements about one thing than this are a list. */
const MAX_STATEMENTS = 8;

const byPlace = (a: Statement, b: Statement) =>
  a.item.path === b.item.path ? a.line - b.line : a.item.path < b.item.path ? -1 : 1;

type Dispute = [Statement, Statement, Disagreement];

function differentValues(statements: readonly Statement[]): Dispute[] {
  return [...groupsOf(statements, ({ key }) => key)].flatMap(([key, group]) =>
    !key || group.length > MAX_STATEMENTS
      ? []
      : group.flatMap((a, at) =>
          group.slice(at + 1).flatMap((b): Dispute[] => {
            const how = areForOneThing(a, b) && disagreement(a, b);
            return how ? [[a, b, how]] : [];
          }),
        ),
  );
}

/** The conflicts among rules, also those of different clients, and between a rule and a skill. */
export const ruleConflictsIn = memoize((lessons: readonly Lesson[]): RuleConflict[] => {
  const statements = lessons.flatMap(statementsOf);
  const byPair = new Map<string, RuleConflict>();
  const defied = defiedBansAmong(statements).map((pair): Dispute => [...pair, 'opposite advice']);
  for (const [one, other, how] of [...differentValues(statements), ...defied]) {
    const [a, b] = byPlace(one, other) < 0 ? [one, other] : [other, one];
    const pair = `${a.item.id} ${b.item.id}`;
    const isConflict =
      a.item !== b.item && (isRule(a.item) || isRule(b.item)) && shareScope(a, b) && shareLeadIn(a, b);
    if (isConflict && !byPair.has(pair))
      byPair.set(pair, {
        sides: [a, b],
        reason: describeDisagreement(how, a.claim, b.claim),
      });
  }
  return [...byPair.values()];
});
