import { Refusal } from '../../lib/base/errors.ts';
import { plural } from '../../lib/text/words.ts';
import type { Analysis, Conflict } from '../../rules/relations/analysis.ts';
import { lossesOfReach } from '../../rules/relations/audience.ts';
import {
  combinePlans,
  planBothStand,
  planKeepingSide,
  sideOf,
  sidesFrom,
} from '../../rules/review/supersession.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf, withLosses } from '../change.ts';

/** Resolves an item's conflicts: `keep` rejects the other side, and `allow` keeps both. */
export function settleConflicts(
  caller: Caller,
  analysis: Analysis,
  how: 'keep' | 'allow',
  item: Knowledge,
  conflicts: readonly Conflict[],
): Change {
  const { snapshot, actor } = caller;
  const losersIn = (conflict: Conflict) => sideOf(analysis, sidesFrom(analysis, conflict, item)[1]);
  const [first, ...more] = conflicts.map((conflict) =>
    how === 'allow'
      ? planBothStand(snapshot, conflict, actor)
      : planKeepingSide(snapshot, item, losersIn(conflict), actor),
  );
  if (!first) throw new Refusal(`${item.id} has no such conflict. \`assay conflicts\` lists them.`);
  const summary =
    more.length > 0 ? `Resolved ${plural(conflicts.length, 'conflict')} of ${item.id}` : first.summary;
  const losses = how === 'keep' ? lossesOfReach(snapshot.lessons, item, conflicts.flatMap(losersIn)) : [];
  return changeOf(caller, combinePlans(first, more, summary), withLosses(losses));
}
