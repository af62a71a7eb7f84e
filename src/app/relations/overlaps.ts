// Comparing and merging two overlapping lessons.

import { count, excerpt, percent, quote } from '../../lib/text/words.ts';
import type { Change } from '../../operations/change.ts';
import { editInEditor } from '../../operations/editable.ts';
import {
  allowAll,
  editableMerge,
  findOverlapGroups,
  keepOfPair,
} from '../../operations/relations/overlaps.ts';
import { type Analysis, neighboursOf } from '../../rules/relations/analysis.ts';
import type { OverlapGroup } from '../../rules/relations/overlap-groups.ts';
import { describeOverlap, type Overlap, overlapOf } from '../../rules/relations/overlaps.ts';
import { pairKeyOf } from '../../rules/relations/profile.ts';
import { sideOf } from '../../rules/review/supersession.ts';
import { isKnowledge, type Knowledge } from '../../snapshot/snapshot.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { guardTypedAhead } from '../effects/publication.ts';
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
  const { sides, similarity } = overlap;
  const decide = (change: () => Change) => () => confirmAndCommit(app, change(), { after });
  const choices: Record<string, Effect> = {
    '1': decide(() => keepOfPair(caller, analysis, overlap, sides[0])),
    '2': decide(() => keepOfPair(caller, analysis, overlap, sides[1])),
    m: () => editMerge(app, sides, after),
    b: decide(() => allowAll(caller, sides)),
  };
  const isSettled = sides.some(({ status }) => status === 'rejected');
  openPair(
    app,
    prefix +
      (isSettled ? `${percent(similarity)} alike: the right one was rejected` : describeOverlap(overlap)),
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

/** Shows several items on one subject: the first beside all the others. `apart` goes through them pair by pair. */
function openGroup(
  app: App,
  { items }: OverlapGroup,
  prefix: string,
  effects: Record<'after' | 'skip' | 'apart', Effect>,
): void {
  const { after, skip, apart } = effects;
  const [first, second, ...others] = items as [Knowledge, Knowledge, ...Knowledge[]];
  const sides = [
    { item: first, copies: 1 },
    { item: second, copies: 1, others },
  ];
  openPair(app, `${prefix}${items.length} on one subject`, sides, {
    m: () => editMerge(app, items, after),
    b: () => confirmAndCommit(app, allowAll(callerOf(app), items), { after }),
    v: apart,
    ' ': skip,
  });
}

/** What a walk has done so far, by the keys of pairs. */
interface Walk {
  skipped: ReadonlySet<string>;
  unfolded: ReadonlySet<string>;
}

const keyOf = ({ sides }: Overlap) => pairKeyOf(...sides);

/** Shows each subject in turn, the most important first. A decision changes the rest, so it searches again. */
export async function walkOverlaps(
  app: App,
  isWanted = (_: OverlapGroup) => true,
  {
    isInPairs = false,
    start = { skipped: new Set(), unfolded: new Set() },
  }: { isInPairs?: boolean; start?: Walk } = {},
): Promise<void> {
  const all = (await findOverlapGroups(callerOf(app))).filter(isWanted);
  function show(walk: Walk): void {
    const left = all
      .flatMap((group): OverlapGroup[] =>
        isInPairs || group.overlaps.some((each) => walk.unfolded.has(keyOf(each)))
          ? group.overlaps.map((overlap) => ({ items: overlap.sides, overlaps: [overlap] }))
          : [group],
      )
      .filter(({ overlaps }) => !overlaps.every((each) => walk.skipped.has(keyOf(each))));
    const [next] = left;
    if (!next) {
      if (!app.ui.getState().notice)
        notify(
          app,
          'info',
          'No overlap is left that is worth a look. @ on the Overview has your agent find those that are worded differently.',
        );
      return;
    }
    const showAfter = (what: keyof Walk) => () =>
      show({ ...walk, [what]: new Set([...walk[what], ...next.overlaps.map(keyOf)]) });
    const effects = {
      after: () => walkOverlaps(app, isWanted, { isInPairs, start: walk }).then(() => guardTypedAhead(app)),
      skip: showAfter('skipped'),
      apart: showAfter('unfolded'),
    };
    const prefix = `${count(left.length)} to go · `;
    if (next.items.length > 2) openGroup(app, next, prefix, effects);
    else openOverlap(app, next.overlaps[0], prefix, effects);
  }
  show(start);
}
