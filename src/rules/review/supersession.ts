import { Refusal } from '../../lib/base/errors.ts';
import { plural, quote } from '../../lib/text/words.ts';
import { shortId } from '../../model/lessons/ids.ts';
import { isRule, type Lesson, placeOf } from '../../model/lessons/lesson.ts';
import { LOST_A_CONFLICT } from '../../model/lessons/reason.ts';
import { type Actor, fileStep, normalizeSteps, type Plan, subjectOf } from '../../model/plan/plan.ts';
import { markSteps, signatureOf } from '../../snapshot/marks.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { storeOf } from '../../stores/lookup.ts';
import { andRetired, dependantsOf } from '../constraints/lifecycle.ts';
import type { Analysis, Conflict } from '../relations/analysis.ts';
import { areCopies } from '../relations/copies.ts';
import { describeDifferences } from '../relations/likeness.ts';
import { profileOf } from '../relations/profile.ts';
import { planDecision } from './decision.ts';

/** Rejects `others` as superseded by `kept`. */
export function planSuperseding(
  snapshot: Snapshot,
  kept: Knowledge,
  others: readonly Knowledge[],
  actor: Actor,
  why = '',
): Plan {
  if (others.length === 0) throw new Refusal(`Nothing else says what ${quote(kept.title)} says.`);
  if (kept.scope === 'personal' && others.some(({ scope }) => scope === 'team'))
    throw new Refusal(
      `${quote(kept.title)} is yours alone, and the team would be left with nothing. Copy it into the pool first (p, or \`assay library share\`), and keep that.`,
    );
  const reason = { code: 'superseded', detail: `by ${kept.id}${why}` };
  const plan = planDecision(snapshot, { verb: 'reject', reason }, others, actor);
  // `kept` must still exist, unchanged, when the others are rejected.
  const guards = [
    (kept.kind === 'lesson' && kept.part && storeOf(kept).withdraw(kept, snapshot).steps[0]) ||
      fileStep(kept.path, kept.file, kept.file),
  ];
  return {
    ...plan,
    action: 'supersede',
    guards,
    summary: `Kept ${quote(kept.title)} and rejected ${plural(others.length, 'other')}${andRetired(dependantsOf(snapshot, others))}`,
  };
}

/** Keeps one side of a conflict, and rejects the other with its copies. */
export const planKeepingSide = (
  snapshot: Snapshot,
  kept: Knowledge,
  losers: readonly Knowledge[],
  actor: Actor,
): Plan => planSuperseding(snapshot, kept, losers, actor, LOST_A_CONFLICT);

/** Combines several plans into one undo step. */
export function combinePlans(first: Plan, others: readonly Plan[], summary: string): Plan {
  const plans = [first, ...others];
  return {
    ...first,
    summary,
    subjects: plans.flatMap(({ subjects }) => subjects),
    guards: plans.flatMap(({ guards = [] }) => guards),
    steps: normalizeSteps(plans.flatMap(({ steps }) => steps)),
  };
}

/** The item with its copies. */
export const sideOf = ({ groupOf }: Analysis, item: Knowledge): Knowledge[] =>
  (groupOf.get(item.id)?.members ?? [item]).filter((other) => other.id === item.id || areCopies(item, other));

/** The conflict's two sides, starting with the one that contains `item`. */
export function sidesFrom(analysis: Analysis, conflict: Conflict, item: Knowledge): [Knowledge, Knowledge] {
  const [a, b] = conflict.sides;
  return (analysis.groupOf.get(a.id)?.members ?? [a]).some(({ id }) => id === item.id) ? [a, b] : [b, a];
}

export function planBothStand(snapshot: Snapshot, { sides, keys }: Conflict, actor: Actor): Plan {
  const mark = { ids: sides.map(({ id }) => id), ...signatureOf(actor) };
  return {
    role: 'decision',
    action: 'both-stand',
    summary: `Let both stand: ${sides.map(({ title }) => quote(title)).join(' and ')}`,
    subjects: sides.map(subjectOf),
    steps: normalizeSteps(keys.flatMap((key) => markSteps(snapshot, 'conflicts', key, mark))),
  };
}

/** Formats a member of a group as one line of a confirmation, with what it says differently. */
export function describeCopy(copy: Knowledge, kept: Knowledge): string {
  const difference = areCopies(copy, kept)
    ? 'the same words'
    : describeDifferences(profileOf(kept), profileOf(copy));
  const name = isRule(copy) ? placeOf(copy as Lesson) : `${copy.status} ${shortId(copy.id, 24)}`;
  return `• ${name}: ${difference}`;
}
