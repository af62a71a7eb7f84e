// Comparing and merging two overlapping lessons.

import { count, excerpt, percent, quote } from '../../lib/text/words.ts';
import type { Change } from '../../operations/change.ts';
import { editInEditor } from '../../operations/editable.ts';
import { allowBoth, editableMerge, findOverlaps, keepOfPair } from '../../operations/relations/overlaps.ts';
import { type Analysis, neighboursOf } from '../../rules/relations/analysis.ts';
import { type Overlap, overlapOf } from '../../rules/relations/overlaps.ts';
import { pairKeyOf } from '../../rules/relations/profile.ts';
import { sideOf } from '../../rules/review/supersession.ts';
import { isKnowledge, type Knowledge } from '../../snapshot/snapshot.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { pickedItems, selectedKnowledge, selectedRow } from '../lists/selectors.ts';
import { type App, clearPicks, type Effect, notify } from '../state/app.ts';
import { chooseAmong, openPair } from '../state/ask.ts';
import type { State } from '../state/state.ts';

export const editMerge = (app: App, items: readonly Knowledge[], after?: Effect): Promise<void> =>
  editInEditor(callerOf(app), editableMerge(callerOf(app), items), app.terminal.lend, (change) =>
    confirmAndCommit(app, change, { after }),
  );

/** Shows a pair side by side. `after` runs after a decision, and `skip` on Space. */
function openOverlap(
  app: App,
  overlap: Overlap,
  prefix = '',
  { after, skip }: { after?: Effect; skip?: Effect } = {},
): void {
  const caller = callerOf(app);
  const analysis = app.ui.getState().analysis as Analysis;
  const { sides, similarity, hint } = overlap;
  const decide = (change: () => Change) => () => confirmAndCommit(app, change(), { after });
  const choices: Record<string, Effect> = {
    '1': decide(() => keepOfPair(caller, analysis, overlap, sides[0])),
    '2': decide(() => keepOfPair(caller, analysis, overlap, sides[1])),
    m: () => editMerge(app, sides, after),
    b: decide(() => allowBoth(caller, sides)),
  };
  const isSettled = sides.some(({ status }) => status === 'rejected');
  openPair(
    app,
    `${prefix}${percent(similarity)} alike: ${isSettled ? 'the right one was rejected' : hint}`,
    sides.map((item) => ({ item, copies: sideOf(analysis, item).length })),
    isSettled ? {} : { ...choices, ...(skip && { ' ': skip }) },
  );
}

export function whyNoNeighbour(state: State): string | null {
  const row = selectedRow(state);
  if (state.picked.size > 1) return null;
  if (!isKnowledge(row)) return 'Nothing is selected.';
  if (!state.analysis) return 'Lessons are still being compared.';
  if (row.status === 'rejected') return `${quote(row.title)} is rejected. Restore it first.`;
  return neighboursOf(state.analysis, row).length > 0
    ? null
    : `Nothing else is on the subject of ${quote(row.title)}.`;
}

/** Merges the picked items if there are several. Otherwise compares the selected one with a neighbour. */
export function compareOrMerge(app: App, state: State): unknown {
  const picked = pickedItems(state).filter(isKnowledge);
  if (picked.length > 1) return editMerge(app, picked, () => clearPicks(app));
  const selected = selectedKnowledge(state);
  const options = neighboursOf(state.analysis as Analysis, selected).map(({ item, similarity }) => ({
    label: excerpt(item.title, 60),
    hint: `${item.status} ${percent(similarity)}`,
    run: () => openOverlap(app, overlapOf(selected, item, similarity)),
  }));
  return chooseAmong(app, 'Compare with', options);
}

/** Whether a pair shares more than a subject and is not a conflict, which has its own alert. */
export const isNotable = (analysis: Analysis | null, { hint, sides }: Overlap): boolean =>
  hint !== 'same subject' && !sides.every(({ id }) => analysis?.conflictsOf.has(id));

/** Shows each overlap in turn, the most important first. A decision changes the rest, so it searches again. */
export async function walkOverlaps(
  app: App,
  isWanted = (_: Overlap) => true,
  skipped: ReadonlySet<string> = new Set(),
): Promise<void> {
  const keyOf = ({ sides }: Overlap) => pairKeyOf(...sides);
  const all = (await findOverlaps(callerOf(app))).filter(isWanted);
  function show(passed: ReadonlySet<string>): void {
    const left = all.filter((overlap) => !passed.has(keyOf(overlap)));
    const [next] = left;
    if (next)
      openOverlap(app, next, `${count(left.length)} to go · `, {
        after: () => walkOverlaps(app, isWanted, passed),
        skip: () => show(new Set([...passed, keyOf(next)])),
      });
    else if (!app.ui.getState().notice) notify(app, 'info', 'No overlap is left that is worth a look.');
  }
  show(skipped);
}
