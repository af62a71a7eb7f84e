// Actions on copies, conflicts, feedback and secrets.

import { plural } from '../../lib/text/words.ts';
import { settleConflicts } from '../../operations/relations/conflicts.ts';
import { giveFeedback, markNoSecret } from '../../operations/relations/feedback.ts';
import { keepOneCopy } from '../../operations/relations/groups.ts';
import { redact } from '../../operations/team/redaction.ts';
import { hasSecret } from '../../rules/alerts/alerts.ts';
import type { Analysis } from '../../rules/relations/analysis.ts';
import { withQuotesSwapped } from '../../rules/relations/claims.ts';
import { sideOf, sidesFrom } from '../../rules/review/supersession.ts';
import { whyNoFeedback } from '../../rules/usage/feedback.ts';
import { isKnowledge, type Knowledge } from '../../snapshot/snapshot.ts';
import { withTitle } from '../effects/action.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { moveToId, pinCursor } from '../lists/navigation.ts';
import { copiesOf, selectedKnowledge, selectedRow } from '../lists/selectors.ts';
import { type App, notify } from '../state/app.ts';
import { openPair } from '../state/ask.ts';
import type { State } from '../state/state.ts';
import { isExpanded } from '../tabs/copies.ts';
import { editMerge } from './overlaps.ts';

function whyNoRelation(state: State, has: (analysis: Analysis, id: string) => boolean, reason: string) {
  const row = selectedRow(state);
  if (!isKnowledge(row)) return 'Nothing is selected.';
  if (!state.analysis) return 'Copies and conflicts are still being looked for.';
  return has(state.analysis, row.id) && row.status !== 'rejected' ? null : withTitle(row, reason);
}

export const whyNoGroup = (state: State) =>
  whyNoRelation(state, ({ groupOf }, id) => groupOf.has(id), 'has no copies.');
export const whyNoFold = (state: State) =>
  whyNoRelation(state, (_, id) => copiesOf(state, id).length > 1, 'has no copies on this list.');
export const whyNoConflict = (state: State) =>
  whyNoRelation(state, ({ conflictsOf }, id) => conflictsOf.has(id), 'conflicts with nothing.');

export function whyNoFeedbackNow(state: State): string | null {
  const row = selectedRow(state);
  return isKnowledge(row) ? withTitle(row, whyNoFeedback(row)) : 'Feedback is for lessons and entries.';
}

export function whyNoSecret(state: State): string | null {
  const row = selectedRow(state);
  return isKnowledge(row) && hasSecret(row) ? null : 'Nothing here is masked.';
}

export function toggleFold(app: App, state: State): void {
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

/** Keeps the best copy across Pool and Library, or the selected one in an expanded group. */
export function keepBest(app: App, state: State): Promise<void> {
  const selected = selectedKnowledge(state);
  const keepsBest = !state.expanded.has(selected.id);
  const { kept, ...change } = keepOneCopy(callerOf(app), state.analysis as Analysis, selected, keepsBest);
  return confirmAndCommit(app, change, {
    title: `Keep one, and reject ${plural(change.plan.subjects.length, 'copy', 'copies')} as superseded?`,
    after: () => moveToId(app, kept.id),
  });
}

export function openConflict(app: App, state: State): void {
  const caller = callerOf(app);
  const analysis = state.analysis as Analysis;
  const selected = selectedKnowledge(state);
  const [conflict] = analysis.conflictsOf.get(selected.id) ?? [];
  if (!conflict) return;
  const [ours, theirs] = sidesFrom(analysis, conflict, selected);
  const settle = (how: 'keep' | 'allow', item: Knowledge) => () =>
    confirmAndCommit(app, settleConflicts(caller, analysis, how, item, [conflict]));
  const sides = [ours, theirs].map((item) => ({ item, copies: sideOf(analysis, item).length }));
  const reason = ours === conflict.sides[0] ? conflict.reason : withQuotesSwapped(conflict.reason);
  openPair(app, `Conflict, ${reason}`, sides, {
    '1': settle('keep', ours),
    '2': settle('keep', theirs),
    m: () => editMerge(app, [ours, theirs]),
    b: settle('allow', ours),
  });
}

export const feedbackOnSelected = (isHelpful: boolean) => (app: App, state: State) =>
  confirmAndCommit(app, giveFeedback(callerOf(app), selectedKnowledge(state), isHelpful));

export const clearSelected = (app: App, state: State): Promise<void> =>
  confirmAndCommit(app, markNoSecret(callerOf(app), selectedKnowledge(state)), {
    title: 'Is this no secret?',
  });

export function toggleReveal(app: App, state: State): void {
  const { id } = selectedKnowledge(state);
  app.ui.setState({ revealed: state.revealed === id ? null : id });
  if (state.revealed !== id)
    notify(app, 'info', 'The secrets in this text are shown until you press R or move on.');
}

export async function redactSelected(app: App, state: State): Promise<void> {
  const change = await redact(callerOf(app), selectedKnowledge(state));
  await confirmAndCommit(app, change, { title: 'Take the secret out for good?' });
}
