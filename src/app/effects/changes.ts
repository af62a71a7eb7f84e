import { isFinal } from '../../model/plan/actions.ts';
import type { Change } from '../../operations/change.ts';
import { commitChange } from '../../operations/completion.ts';
import { askInApp, type Question } from '../../operations/questions.ts';
import { consequenceOf, totalsOf } from '../../rules/details/outcome.ts';
import { leftToReview } from '../lists/progress.ts';
import { type App, type Effect, notify } from '../state/app.ts';
import { openDialog } from '../state/ask.ts';
import type { Notice } from '../state/state.ts';
import { runWithProgress } from './background.ts';
import { publishOwn } from './publication.ts';

interface AskOptions {
  title?: string;
  /** Shown under the questions. */
  details?: string[];
  /** An answer besides yes and no. */
  other?: { key: string; label: string; run: Effect };
}

/** Asks the questions in one dialog, and runs `then` on yes, or at once if there are none. */
export async function askFirst(
  app: App,
  questions: readonly Question[],
  then: () => Promise<unknown>,
  { title = 'Go ahead?', details = [], other }: AskOptions = {},
): Promise<void> {
  if (questions.length === 0) return void (await then());
  // 'reach' questions go last, so that a long list cannot hide what stops being enforced.
  const asked = questions
    .toSorted((a, b) => Number(a.topic === 'reach') - Number(b.topic === 'reach'))
    .flatMap(({ lines }) => lines);
  const lines = [...asked, ...(asked.length > 0 && details.length > 0 ? [''] : []), ...details];
  const run = () => {
    for (const question of questions) question.remember?.();
    return then();
  };
  openDialog(
    app,
    { kind: 'confirm', title, lines, scroll: 0, others: other && [{ key: other.key, label: other.label }] },
    { choices: { y: run, ...(other && { [other.key]: other.run }) } },
  );
}

const UNDO_HINTS = { undo: ' · U to redo', background: '', decision: ' · u to undo', redo: ' · u to undo' };

/** Commits a change and publishes the new snapshot. Returns the success notice. */
async function commitNow(app: App, change: Change): Promise<Notice> {
  const { plan } = change;
  const onProgress = (done: number, total: number) => {
    if (total > 50) app.ui.setState({ progress: { label: 'Writing', done, total } });
  };
  const before = app.ui.getState();
  try {
    const committed = await commitChange(app.workspace, change, { onProgress });
    if (plan.role === 'decision') {
      const totals = totalsOf(committed.plan, before.snapshot, app.workspace.snapshot);
      app.ui.setState({ decisionTotals: new Map(before.decisionTotals).set(committed.id ?? '', totals) });
    }
  } finally {
    app.ui.setState({ progress: null });
    await publishOwn(app, plan);
  }
  const consequence = consequenceOf(plan, before.snapshot);
  const isFinish =
    plan.role === 'decision' && (leftToReview(before) ?? 0) > 0 && leftToReview(app.ui.getState()) === 0;
  const text = `${plan.summary}${consequence ? `: ${consequence}` : ''}${isFinal(plan) ? '' : UNDO_HINTS[plan.role]}`;
  return { tone: 'done', text, isFinish };
}

/** Asks a change's questions, commits it and shows the result. `after` runs only after a commit. */
export async function confirmAndCommit(
  app: App,
  change: Change,
  { after, ...asking }: AskOptions & { after?: Effect } = {},
): Promise<void> {
  if (change.isNeedless) return notify(app, 'info', change.plan.summary);
  const asked = new Set(change.questions.flatMap(({ lines }) => lines));
  async function commit() {
    const notice = await commitNow(app, change);
    // No await in between, so that the notice and the moved cursor appear in one frame.
    app.ui.setState({
      notice: { ...notice, cautions: change.warnings.filter((warning) => !asked.has(warning)) },
    });
    await after?.();
  }
  // A permission outlasts this change, so it gets a dialog of its own.
  const permissions = change.questions.filter(({ topic }) => topic === 'permission');
  const reach = change.search ? await runWithProgress(app, change.search()) : [];
  const others = [
    ...askInApp('reach', reach),
    ...change.questions.filter(({ topic }) => topic !== 'permission'),
  ];
  await askFirst(app, others, () => askFirst(app, permissions, commit), asking);
}
