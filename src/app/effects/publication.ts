// Publishing copies the workspace's latest data into the app's state.

import { isDeepStrictEqual } from 'node:util';
import { memoizeWithArgs } from '../../lib/base/memo.ts';
import { plural, quote } from '../../lib/text/words.ts';
import { isRule, RULES_STORE } from '../../model/lessons/lesson.ts';
import { libraryIdOf, parseEntryPath } from '../../model/paths.ts';
import type { Plan } from '../../model/plan/plan.ts';
import { readHistory, readTeamDecisions } from '../../operations/upkeep/history.ts';
import { lessonNamed, lessonsAt } from '../../snapshot/indexes.ts';
import { deliveriesStamp, readDeliveries } from '../../workspace/deliveries.ts';
import { now } from '../../workspace/system/environment.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { pinCursor } from '../lists/navigation.ts';
import { pickedRows, selectedRow } from '../lists/selectors.ts';
import { type App, notify } from '../state/app.ts';
import { isItem, isTextRow, type Row } from '../state/rows.ts';

/** About how long it takes to notice that the screen has changed. */
const REACTION_MS = 700;

const deliveriesAt = memoizeWithArgs(({ stateFolder }: Workspace, _stamp: number) =>
  readDeliveries(stateFolder),
);

export async function publish(app: App): Promise<void> {
  const { workspace, ui } = app;
  const { history } = ui.getState();
  const fresh = readHistory(workspace);
  workspace.chain.refresh();
  ui.setState({
    snapshot: workspace.snapshot,
    problems: [...workspace.problems(), ...workspace.journalProblems()],
    history: isDeepStrictEqual(fresh, history) ? history : fresh,
    ...(ui.getState().screen === 'log' && { teamDecisions: readTeamDecisions(workspace) }),
    deliveries: deliveriesAt(workspace, deliveriesStamp(workspace.stateFolder)),
    now: now(),
  });
  pinCursor(app);
  await app.analyzer.refresh();
}

/** Publishes after the app's own commit, without flagging what it wrote as new, or what it removed as lost. */
export async function publishOwn(app: App, plan: Plan): Promise<void> {
  const fileIds = plan.steps.map(({ path }) => parseEntryPath(path)?.id ?? libraryIdOf(path));
  // A part of a file gets a new id only if the plan wrote its text.
  const written =
    plan.action === 'reject' ? [] : plan.steps.flatMap(({ path }) => lessonsAt(app.workspace.snapshot, path));
  const added = written.filter(({ id }) => !lessonNamed(app.ui.getState().snapshot, id));
  // A rule that is only kept stays unseen, so that an undo brings it back into the queue.
  const subjects = plan.subjects.filter(
    ({ id }) => lessonNamed(app.ui.getState().snapshot, id)?.store !== RULES_STORE,
  );
  const ids = [...fileIds, ...[...subjects, ...added].map(({ id }) => id)];
  const seen = new Set([...app.ui.getState().seen, ...ids]);
  for (const { id } of plan.steps.flatMap(({ path }) => lessonsAt(app.ui.getState().snapshot, path)))
    if (!lessonNamed(app.workspace.snapshot, id)) seen.delete(id);
  app.ui.setState({ seen });
  await publish(app);
  await app.overview.recount();
}

/** Compares what a reviewer reads, ignoring counters that other tools update. */
function looksSame(a: Row, b: Row | undefined): boolean {
  if (a.id !== b?.id) return false;
  if (a.kind === 'constraint' && b.kind === 'constraint')
    return isDeepStrictEqual([a.detector, a.appliesTo], [b.detector, b.appliesTo]);
  if (a.kind === 'proposal' && b.kind === 'proposal') return a.file.text === b.file.text;
  if (a.kind === 'draft' && b.kind === 'draft') return a.source.body === b.source.body;
  if (a.kind === 'suggestion' && b.kind === 'suggestion') return a.title === b.title;
  return !isItem(a) || !isItem(b) || (a.title === b.title && a.body === b.body);
}

/** Publishes other programs' changes. Unpicks changed rows, and briefly blocks decisions on them. */
export const publishOutside = (app: App): Promise<void> => guardingSelection(app, () => publish(app));

/** Runs an update that no key asked for. */
export async function guardingSelection(app: App, update: () => unknown): Promise<void> {
  const before = app.ui.getState();
  const selected = selectedRow(before);
  const wasPicked = new Map(pickedRows(before).map((item) => [item.id, item]));
  await update();
  const after = app.ui.getState();
  const stillPicked = pickedRows(after).filter((item) => looksSame(item, wasPicked.get(item.id)));
  const lost = wasPicked.size - stillPicked.length;
  if (lost > 0) {
    app.ui.setState({ picked: new Set(stillPicked.map(({ id }) => id)) });
    surprise(app, `${plural(lost, 'marked item')} changed on disk, and lost the mark.`);
  }
  const current = selectedRow(after);
  if (!selected) {
    if (current) guardArrival(app);
  } else if (
    (isItem(selected) ||
      selected.kind === 'proposal' ||
      selected.kind === 'suggestion' ||
      selected.kind === 'draft' ||
      (isTextRow(selected) && selected.facts)) &&
    !looksSame(selected, current)
  ) {
    // A rule's id comes from its words, so an edit looks like a removal.
    const what =
      selected.id === current?.id ? 'changed' : isRule(selected) ? 'changed or removed' : 'moved or removed';
    surprise(app, `${quote(selected.title)} was ${what} by another program.`);
  }
}

/** Blocks the decisions that were typed ahead, as the user's own key has brought up another text. */
export function guardTypedAhead(app: Pick<App, 'surprise'>): void {
  app.surprise = { until: performance.now(), text: 'That key was pressed before this one was shown.' };
}

/** Briefly blocks decisions, as something has appeared under the cursor by itself. */
export function guardArrival(app: Pick<App, 'surprise'>): void {
  app.surprise = { until: performance.now() + REACTION_MS, text: 'This has only just arrived.' };
}

function surprise(app: App, text: string): void {
  app.surprise = { until: performance.now() + REACTION_MS, text };
  notify(app, 'info', text);
}

/** Reads the team's decisions whenever the Log opens. Returns a stop function. */
export const watchLog = ({ ui, workspace }: App): (() => void) =>
  ui.subscribe(({ screen }, before) => {
    if (screen === 'log' && before.screen !== 'log')
      ui.setState({ teamDecisions: readTeamDecisions(workspace) });
  });
