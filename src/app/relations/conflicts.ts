// Groups, conflicts, feedback and the reject checklist, on screen.

import { Refusal } from '../../lib/base/errors.ts';
import { plural, quote } from '../../lib/text/words.ts';
import { describeReason } from '../../model/lessons/reason.ts';
import type { Actor, Plan } from '../../model/plan/plan.ts';
import { lapsesOnRejecting } from '../../rules/constraints/lifecycle.ts';
import { assertConfigured } from '../../rules/curation/stages.ts';
import { findRejectable, planSweep } from '../../rules/curation/sweep.ts';
import { holdsSecret } from '../../rules/flags/flags.ts';
import type { Analysis } from '../../rules/relations/analysis.ts';
import {
  describeCopy,
  planBothStand,
  planKeepingSide,
  planSuperseding,
  sideOf,
  sidesFrom,
} from '../../rules/review/supersession.ts';
import { planFeedback, whyNoFeedback } from '../../rules/usage/feedback.ts';
import { staleness } from '../../rules/usage/sweep-causes.ts';
import { curatedPartOf, knowledgeNamed } from '../../snapshot/indexes.ts';
import { isKnowledge, type Knowledge } from '../../snapshot/snapshot.ts';
import { runJob } from '../../workspace/system/slices.ts';
import { inBackground } from '../effects/background.ts';
import { commitWith, confirmIfAny } from '../effects/changes.ts';
import { isExpanded } from '../lists/folding.ts';
import { moveToId, pinCursor } from '../lists/navigation.ts';
import { copiesOf, selectedRow } from '../lists/selectors.ts';
import { type App, notify, openDialog, type State } from '../state/state.ts';

const selectedKnowledge = (state: State) => selectedRow(state) as Knowledge;

/** Asks first if an active constraint goes with the rejected items. */
const rejectingWith = (app: App, rejected: readonly Knowledge[], makePlan: (actor: Actor) => Plan) =>
  confirmIfAny(app, 'Go ahead?', lapsesOnRejecting(app.ui.getState().snapshot, rejected), () =>
    commitWith(app, makePlan),
  );

function lacking(
  state: State,
  has: (analysis: Analysis, id: string) => boolean,
  reason: string,
): string | null {
  const row = selectedRow(state);
  if (!isKnowledge(row)) return 'Nothing is selected.';
  if (!state.analysis) return 'Copies and conflicts are still being looked for.';
  return has(state.analysis, row.id) && row.status !== 'rejected' ? null : `${quote(row.title)} ${reason}`;
}

export const whyNoGroup = (state: State) =>
  lacking(state, ({ groupOf }, id) => groupOf.has(id), 'has no copies.');
export const whyNoFold = (state: State) =>
  lacking(state, (_, id) => copiesOf(state, id).length > 1, 'has no copies on this list.');
export const whyNoConflict = (state: State) =>
  lacking(state, ({ conflictsOf }, id) => conflictsOf.has(id), 'conflicts with nothing.');

export function whyNoFeedbackNow(state: State): string | null {
  const row = selectedRow(state);
  if (!isKnowledge(row)) return 'Feedback is for lessons and entries.';
  const reason = whyNoFeedback(row);
  return reason && `${quote(row.title)} ${reason}`;
}

export function whyNoSecret(state: State): string | null {
  const row = selectedRow(state);
  return isKnowledge(row) && holdsSecret(row) ? null : 'Nothing here is masked.';
}

export function toggleFold(app: App): void {
  const state = app.ui.getState();
  const copies = copiesOf(state, selectedKnowledge(state).id);
  const expanded = new Set(state.expanded);
  const wasExpanded = isExpanded(copies, expanded);
  for (const { id } of copies) {
    if (wasExpanded) expanded.delete(id);
    else expanded.add(id);
  }
  app.ui.setState({ expanded });
  pinCursor(app);
}

/** Keeps the best of the group, across Pool and Library. In an expanded group, the reviewer has picked which. */
export function keepBest(app: App): void {
  const state = app.ui.getState();
  const selected = selectedKnowledge(state);
  const members = sideOf(state.analysis as Analysis, selected)
    .flatMap(({ id }) => knowledgeNamed(state.snapshot, id) ?? [])
    .filter(({ status }) => status !== 'rejected');
  const kept = state.expanded.has(selected.id) ? selected : (members[0] ?? selected);
  const others = members.filter(({ id }) => id !== kept.id);
  openDialog(app, {
    kind: 'confirm',
    title: `Keep one, and reject ${plural(others.length, 'copy', 'copies')} as superseded?`,
    lines: [
      ...lapsesOnRejecting(state.snapshot, others),
      'Keep',
      `• ${kept.status}: ${kept.title}`,
      '',
      'Reject',
      ...others.map((copy) => describeCopy(copy, kept)),
    ],
    scroll: 0,
    async run() {
      await commitWith(app, (actor) => planSuperseding(state.snapshot, kept, others, actor));
      moveToId(app, kept.id);
    },
  });
}

export function openConflict(app: App): void {
  const state = app.ui.getState();
  const { snapshot } = state;
  const analysis = state.analysis as Analysis;
  const selected = selectedKnowledge(state);
  const [conflict] = analysis.conflictsOf.get(selected.id) ?? [];
  if (!conflict) return;
  const [ours, theirs] = sidesFrom(analysis, conflict, selected);
  const keep = (kept: Knowledge, loser: Knowledge) => () => {
    const losers = sideOf(analysis, loser);
    return rejectingWith(app, losers, (actor) => planKeepingSide(snapshot, kept, losers, actor));
  };
  openDialog(app, {
    kind: 'conflict',
    reason: conflict.reason,
    sides: [ours, theirs].map((item) => ({ item, copies: sideOf(analysis, item).length })),
    scroll: 0,
    choices: {
      '1': keep(ours, theirs),
      '2': keep(theirs, ours),
      b: () => commitWith(app, (actor) => planBothStand(snapshot, conflict, actor)),
    },
  });
}

export async function giveFeedback(app: App, isHelpful: boolean): Promise<void> {
  const state = app.ui.getState();
  await commitWith(app, (actor) => planFeedback(state.snapshot, selectedKnowledge(state), isHelpful, actor));
}

export function toggleReveal(app: App): void {
  const state = app.ui.getState();
  const { id } = selectedKnowledge(state);
  app.ui.setState({ revealed: state.revealed === id ? null : id });
  if (state.revealed !== id)
    notify(app, 'info', 'The secrets in this text are shown until you press R or move on.');
}

export function openSweep(app: App): void {
  const { now } = app.ui.getState();
  const snapshot = curatedPartOf(app.ui.getState().snapshot);
  assertConfigured(snapshot);
  const items = [...snapshot.entries, ...snapshot.lessons];
  inBackground(
    app,
    ({ onProgress, signal }) => runJob(findRejectable(items, snapshot, now), { onProgress, signal }),
    (candidates) => {
      if (candidates.length === 0)
        throw new Refusal(
          items.some((item) => item.status !== 'rejected' && staleness(item, snapshot, now))
            ? `No rule would reject anything. What is flagged stale goes only once it and the citation log are ${plural(snapshot.config.reject.quiet_weeks, 'week')} old, and not if you have spared or kept it. x rejects it now.`
            : 'No rule would reject anything: nothing is low-scoring, stale, harmful, superseded or expired.',
        );
      openDialog(app, {
        kind: 'checklist',
        title: 'Reject the ticked items? The others are spared',
        rows: candidates.map(({ item, reason, topic }) => ({
          group: topic,
          label: `${item.status}: ${item.title}`,
          detail: describeReason(reason),
        })),
        ticked: new Set(candidates.flatMap(({ isSuggestion }, index) => (isSuggestion ? [] : index))),
        cursor: 0,
        run(ticked) {
          const chosen = new Set(candidates.filter((_, index) => ticked.has(index)));
          if (chosen.size === 0 && candidates.every(({ isSuggestion }) => isSuggestion)) return;
          return rejectingWith(
            app,
            [...chosen].map(({ item }) => item),
            (actor) => planSweep(snapshot, candidates, (candidate) => chosen.has(candidate), actor),
          );
        },
      });
    },
  );
}
