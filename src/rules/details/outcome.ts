// The effects of a decision, for its notice and the session summary.

import { parseEntryPath } from '../../model/paths.ts';
import { ACTIONS } from '../../model/plan/actions.ts';
import type { Plan } from '../../model/plan/plan.ts';
import { knowledgeNamed, lessonsAt } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { tokensOfLessons } from './facts.ts';

export interface DecisionTotals {
  /** How many items were kept, rejected, merged and so on. */
  counts: ReadonlyMap<string, number>;
  tokensSaved: number;
  paths: string[];
}

const sum = (numbers: readonly number[]) => numbers.reduce((total, n) => total + n, 0);

export function totalsOf(plan: Plan, before: Snapshot, after: Snapshot): DecisionTotals {
  const { action, subjects, steps } = plan;
  const paths = steps.map(({ path }) => path);
  const lessonsIn = (snapshot: Snapshot) =>
    ACTIONS[action].adds ? [] : [...new Set(paths)].flatMap((path) => lessonsAt(snapshot, path));
  const [former, present] = [lessonsIn(before), lessonsIn(after)];
  const rejections = steps.filter(
    (step) => step.kind === 'file' && !step.before && parseEntryPath(step.path)?.folder === 'rejected',
  );
  // The reviewer never saw what curation discards for a low score.
  const rejected = action === 'curate' ? 'discarded' : 'rejected';
  const counts = new Map([[rejected, action === 'merge' || action === 'accept' ? 0 : rejections.length]]);
  if (action === 'curate') {
    const isNew = (path: string) => lessonsAt(before, path).length === 0 && lessonsAt(after, path).length > 0;
    counts.set('promoted', paths.filter(isNew).length);
  }
  const word = ACTIONS[action].countedAs;
  const excluded = word === 'kept' || word === 'approved' ? rejections.length : 0;
  const own = { merge: rejections.length + 1, 'both-stand': 1 }[action as string];
  if (word) counts.set(word, own ?? subjects.length - excluded);
  return {
    counts,
    // What is moved or shared is still there.
    tokensSaved:
      action === 'move' || action === 'reach' ? 0 : tokensOfLessons(former) - tokensOfLessons(present),
    paths,
  };
}

export function sumTotals(outcomes: readonly DecisionTotals[]): DecisionTotals {
  const counts = new Map<string, number>();
  for (const [name, number] of outcomes.flatMap((outcome) => [...outcome.counts]))
    counts.set(name, (counts.get(name) ?? 0) + number);
  return {
    counts,
    tokensSaved: sum(outcomes.map(({ tokensSaved }) => tokensSaved)),
    paths: [...new Set(outcomes.flatMap(({ paths }) => paths))],
  };
}

/** Describes briefly what now happens to the plan's items. Null if its summary says enough. */
export function consequenceOf({ action, subjects: [first] }: Plan, before: Snapshot): string | null {
  const item = knowledgeNamed(before, first?.id ?? '');
  const words = ACTIONS[action].consequence;
  // A rejected lesson is an entry until it is restored.
  const isLesson = item?.kind !== 'entry' || item.original;
  const isConstraint = !item && before.constraints.some(({ id }) => id === first?.id);
  const kind = isConstraint ? 'constraint' : isLesson ? 'lesson' : 'entry';
  return (typeof words === 'string' ? words : words?.[kind]) ?? null;
}
